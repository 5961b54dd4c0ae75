//! Where the type stands on what goes to a print service. The files themselves are in `tests/all/printing_services.rs`.

use itertools::Itertools;

use super::pages::near;
use super::*;
use crate::print::{Binding, CardService};
use crate::template_input::{Cards, PrintedDeck};

const INCH: f64 = 25.4;

fn pages(source: &Source, document: Document, paper: Paper) -> Pages {
    Pages::read(
        &TYPESETTER
            .pages(
                &source
                    .job(&document, paper, &TYPESETTER.drawings(), spell)
                    .unwrap(),
            )
            .unwrap(),
    )
}

#[track_caller]
fn assert_within(pages: &Pages, size: [f64; 2], margin: f64) {
    for page in &pages.0 {
        assert!(near(page.paper.size(), size), "{:?}", page.paper);
        for run in &page.runs {
            assert!(page.paper.inset(margin).holds(run.area), "{run:?}");
        }
    }
}

#[test]
fn every_word_and_frame_of_a_card_is_inside_the_safe_area() {
    let (pack, pixels) = (built_in("populous"), |count: f64| count / 300.0 * INCH);
    let house = house_rules(&pack, &[]);
    for (deck, service, size, margin) in [
        (
            PrintedDeck::Campaign,
            CardService::Gamecrafter,
            [825.0, 1125.0],
            75.0,
        ),
        (
            PrintedDeck::Terrain,
            CardService::Gamecrafter,
            [825.0, 1125.0],
            75.0,
        ),
        (
            PrintedDeck::Actions,
            CardService::Mpc,
            [822.0, 1122.0],
            72.0,
        ),
    ] {
        let cards = pages(
            &without_ledger(&pack, &house),
            Document::ForService(deck, service),
            Paper::A4,
        );
        assert_within(&cards, size.map(pixels), pixels(margin));
        // A frame's line is under half a millimetre wide.
        assert!(cards.0.iter().all(|page| {
            page.shapes
                .iter()
                .all(|&it| page.paper.inset(pixels(margin) + 0.25).holds(it))
        }));
    }
}

#[test]
fn no_two_cards_of_a_built_in_deck_have_one_scene() {
    for pack in game::War::all()
        .map(|war| war.pack())
        .chain(["populous", "marching"].map(built_in))
    {
        let house = house_rules(&pack, &[]);
        for deck in [PrintedDeck::Campaign, PrintedDeck::Events] {
            let cards = Cards::deck(without_ledger(&pack, &house).ruleset, deck, &[])
                .unwrap()
                .cards;
            let different = cards.iter().unique_by(|card| (&card.number, &card.title));
            assert!(
                different
                    .map(|card| card.scene.as_ref().unwrap())
                    .array_combinations()
                    .all(|[a, b]| a != b)
            );
        }
    }
}

#[test]
fn a_binders_book_keeps_half_an_inch_clear_and_has_the_receipt_once() {
    let war = War::in_1644("populous", FOUR, &["last-year=1644"]).play("auto --to-end");
    let source = Source::campaign(&war.campaign);
    for (paper, [width, height]) in [(Paper::A4, [210.0, 297.0]), (Paper::Letter, [215.9, 279.4])] {
        let inside = pages(&source, Document::Inside(Binding::Stapled), paper);
        assert_within(&inside, [width, height], INCH / 2.0);
        assert_eq!(
            (inside.count() % 4, inside.text().matches("HASH").count()),
            (0, 1)
        );
        assert!(!inside.has("Every roll") && !inside.has("attached"));
        for (binding, count, inches, titles) in [
            (Binding::Stapled, 48, 0.0, 1),
            (Binding::Paperback, 80, 80.0 / 444.0 + 0.06, 1),
            (Binding::Paperback, 444, 1.06, 2),
        ] {
            let cover = pages(
                &source,
                Document::Cover {
                    binding,
                    volume: 0,
                    pages: count,
                },
                paper,
            );
            assert_within(&cover, [2.0 * width + inches * INCH, height], INCH / 2.0);
            assert_eq!(
                (cover.count(), cover.text().matches("Thursday Club").count()),
                (1, titles)
            );
        }
    }
}

#[test]
fn a_book_that_does_not_suit_its_binding_is_told_the_way_out() {
    for (binding, pages, way_out) in [
        (Binding::Stapled, 52, "--binding paperback"),
        (Binding::Paperback, 28, "--binding stapled"),
        (Binding::Paperback, 804, "as it stood in an earlier year"),
    ] {
        let error = binding.must_take(pages).unwrap_err().spelled(spell);
        assert!(
            error
                .message()
                .starts_with(&format!("This book has {pages} pages"))
                && error.hints()[0].contains(way_out),
            "{error}"
        );
    }
}

#[test]
fn a_poster_has_the_whole_map_across_its_sheets() {
    let war = War::in_1644("populous", TWO, &[]);
    for sheets in [2, 3] {
        let poster = pages(
            &Source::campaign(&war.campaign),
            Document::Poster(sheets),
            Paper::A4,
        );
        assert_eq!(poster.count(), usize::from(sheets * sheets));
        poster.says("Yorkshire").says("Cornwall").says("Dover");
    }
}
