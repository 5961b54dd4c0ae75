use super::pages::{Area, Page, Pages, flowing, near};
use super::*;
use crate::base::Side;
use crate::print::{Backs, CardLayout};
use crate::template_input::PrintedDeck;

fn deck(
    pack: &Pack,
    deck: PrintedDeck,
    backs: Backs,
    back_offset: [f64; 2],
    paper: Paper,
) -> Result<Pages> {
    let house = house_rules(pack, &[]);
    set(
        &without_ledger(pack, &house),
        Document::Cards(deck, CardLayout { backs, back_offset }),
        paper,
    )
}

fn fronts(pack: &Pack, which: PrintedDeck) -> Result<Pages> {
    deck(pack, which, Backs::None, [0.0; 2], Paper::A4)
}

/// Each card, found by its frame, which stands 3 mm inside the cut. No text may cross that frame.
fn cards(page: &Page) -> Vec<Area> {
    let is_frame = |shape: &&Area| {
        [[57.0, 82.0], [82.0, 57.0], [57.0, 57.0]]
            .into_iter()
            .any(|size| near(shape.size(), size))
    };
    let frames: Vec<Area> = page.shapes.iter().filter(is_frame).copied().collect();
    for (frame, run) in frames
        .iter()
        .flat_map(|frame| page.runs.iter().map(move |run| (frame, run)))
    {
        let clear = frame.inset(1.0).holds(run.area) || !frame.inset(-3.0).overlaps(run.area);
        assert!(clear, "{run:?} crosses the edge of a card");
    }
    frames.iter().map(|frame| frame.inset(-3.0)).collect()
}

fn faces(pages: &Pages) -> Vec<String> {
    let faces = |page: &Page| {
        cards(page)
            .iter()
            .map(|&card| flowing(&page.text_in(card)))
            .collect::<Vec<_>>()
    };
    pages.0.iter().flat_map(faces).collect()
}

#[test]
fn campaign_cards_are_63_by_88_and_nine_to_a_page() {
    let pages = fronts(&built_in("populous"), PrintedDeck::Campaign).unwrap();
    assert_eq!(
        pages
            .0
            .iter()
            .map(|page| cards(page).len())
            .collect::<Vec<_>>(),
        [9, 9, 9, 9, 9, 3]
    );
    let first = cards(&pages.0[0]);
    assert!(near(
        [first[1].left - first[0].left, first[3].top - first[0].top],
        [63.0, 88.0]
    ));
    insta::assert_snapshot!(faces(&pages).join("\n"));
}

#[test]
fn the_other_decks_hold_what_the_rules_say() {
    let (marching, pre_battle) = (built_in("marching"), built_in("pre-battle"));
    let decks = [
        (&marching, PrintedDeck::Campaign),
        (&marching, PrintedDeck::Terrain),
        (&pre_battle, PrintedDeck::Actions),
        (&pre_battle, PrintedDeck::Events),
        (&pre_battle, PrintedDeck::Chance),
    ];
    let decks = decks.map(|(pack, which)| faces(&fronts(pack, which).unwrap()));
    // Eight of the ten events bring a spare chance card into a deck of fifteen.
    assert_eq!(decks.each_ref().map(Vec::len), [24, 36, 6, 10, 15 + 15 + 8]);
    let tally = |faces: &Vec<String>| -> String {
        faces
            .chunk_by(|a, b| a == b)
            .map(|same| format!("{} x {}\n", same.len(), same[0]))
            .collect()
    };
    insta::assert_snapshot!(decks.each_ref().map(tally).join("\n"));
}

/// Ten cards, so that the second page is part-filled, with backs that differ in no regular order.
fn mixed_pack() -> Pack {
    let mut pack = built_in("marching");
    pack.cards = [0, 12, 13, 1, 2, 14, 15, 3, 4, 16]
        .map(|index| pack.cards[index].clone())
        .into();
    pack
}

/// Each back is where `behind` says that its front is, and names the same side.
fn assert_backs(front: &Page, back: &Page, behind: impl Fn(Area) -> Area, sides: &[&str]) {
    assert_eq!(cards(back).len(), cards(front).len());
    for card in cards(front) {
        let expected = behind(card);
        let there = |back: &Area| near([back.left, back.top], [expected.left, expected.top]);
        assert!(cards(back).iter().any(there), "nothing is behind {card:?}");
        let side = |text: String| sides.iter().position(|side| text.contains(side)).unwrap();
        assert_eq!(side(back.text_in(expected)), side(front.text_in(card)));
    }
}

#[test]
fn each_duplex_back_lands_behind_its_front() {
    let pack = mixed_pack();
    let sides = Side::BOTH.map(|side| pack.sides[side].name.as_str());
    for (paper, [right, down]) in [
        (Paper::A4, [0.0, 0.0]),
        (Paper::Letter, [0.0, 0.0]),
        (Paper::A4, [1.5, -2.0]),
    ] {
        let pages = deck(
            &pack,
            PrintedDeck::Campaign,
            Backs::Duplex,
            [right, down],
            paper,
        )
        .unwrap();
        assert_eq!(pages.count(), 4);
        for leaf in pages.0.chunks(2) {
            let width = leaf[0].paper.right;
            let flipped = |card: Area| Area {
                left: width - card.right + right,
                right: width - card.left + right,
                top: card.top + down,
                bottom: card.bottom + down,
            };
            assert_backs(&leaf[0], &leaf[1], flipped, &sides);
        }
    }
}

#[test]
fn over_the_short_edge_each_back_is_behind_its_front_too() {
    let pack = mixed_pack();
    let sides = Side::BOTH.map(|side| pack.sides[side].name.as_str());
    let pages = deck(
        &pack,
        PrintedDeck::Campaign,
        Backs::DuplexShort,
        [0.0; 2],
        Paper::A4,
    )
    .unwrap();
    let height = pages.0[0].paper.bottom;
    let flipped = |card: Area| Area {
        top: height - card.bottom,
        bottom: height - card.top,
        ..card
    };
    for leaf in pages.0.chunks(2) {
        assert_backs(&leaf[0], &leaf[1], flipped, &sides);
    }
}

#[test]
fn a_folded_back_meets_its_front_across_the_middle_of_the_page() {
    let pack = mixed_pack();
    for &paper in Paper::ALL {
        let pages = deck(&pack, PrintedDeck::Campaign, Backs::Fold, [0.0; 2], paper).unwrap();
        assert_eq!(
            pages
                .0
                .iter()
                .map(|page| cards(page).len())
                .collect::<Vec<_>>(),
            [8, 8, 4]
        );
        let pairs = pages.0.iter().flat_map(|page| {
            cards(page)
                .chunks(2)
                .map(|pair| (page, pair[0], pair[1]))
                .collect::<Vec<_>>()
        });
        for ((page, front, back), card) in pairs.zip(&pack.cards) {
            let fold = page.paper.right / 2.0;
            assert!(near(
                [front.right, back.left, back.top],
                [fold, fold, front.top]
            ));
            let side = &pack.sides[card.set.side().unwrap()].name;
            assert!(
                [front, back]
                    .iter()
                    .all(|&half| page.text_in(half).contains(side))
            );
        }
    }
}

#[test]
fn a_battles_chance_deck_is_the_one_that_its_events_left() {
    let war = War::new("pre-battle", TWO, &[]).play(sheets::AUTHORS_MANOEUVRES);
    let document = Document::ChanceDecks(1, Some(Side::Royalist), CardLayout::default());
    let faces = faces(&war.print(document, Paper::A4));
    assert_eq!(
        faces
            .chunk_by(|a, b| a == b)
            .map(<[_]>::len)
            .collect::<Vec<_>>(),
        [2, 3, 2, 2, 2, 4]
    );
}

fn one_card(title: &str, text: &str) -> Result<Pages> {
    let mut pack = built_in("populous");
    pack.cards.retain(|card| card.number == "22");
    (pack.cards[0].title, pack.cards[0].text) = (title.into(), text.into());
    fronts(&pack, PrintedDeck::Campaign)
}

#[test]
fn long_text_shrinks_to_a_readable_size_and_past_that_the_card_is_named() {
    let sermon = |times| "The minister preaches at length. ".repeat(times);
    let pages = one_card("A long sermon", &sermon(20)).unwrap();
    assert_eq!(faces(&pages)[0].matches("preaches").count(), 20);
    let body = pages.0[0]
        .runs
        .iter()
        .find(|run| run.text.contains("preaches"))
        .unwrap();
    assert!((7.0..12.0).contains(&body.points), "{body:?}");

    let refusal = one_card("A long sermon", &sermon(60)).err().unwrap();
    assert!(
        refusal
            .message()
            .contains("\"22 A long sermon\" has more text than fits"),
        "{refusal}"
    );
}

#[test]
fn a_wide_word_stays_on_its_card() {
    for word in ["W".repeat(22), "W".repeat(60)] {
        assert_eq!(
            faces(&one_card(&word, &word).unwrap())[0]
                .matches('W')
                .count(),
            2 * word.len()
        );
    }
}

/// The runs of type on the first card, once it has this text.
fn runs_of(text: &str) -> Vec<super::pages::Run> {
    let mut pack = built_in("populous");
    pack.cards.truncate(1);
    (pack.cards[0].text, pack.cards[0].effect) = (text.to_owned(), None);
    let (house, document) = (
        house_rules(&built_in("populous"), &[]),
        Document::Card(pack.cards[0].number.clone()),
    );
    let job = without_ledger(&pack, &house)
        .job(&document, Paper::A4, &[], spell)
        .unwrap();
    Pages::in_any_letters(&TYPESETTER.pages(&job).unwrap())
        .0
        .remove(0)
        .runs
}

#[test]
fn text_without_spaces_wraps_at_the_usual_size() {
    for sentence in ["敌军在夜里渡过了河", "よるのうちにかわをわたる"] {
        let mut runs = runs_of(&sentence.repeat(5));
        runs.retain(|run| run.text.contains(|letter| sentence.contains(letter)));
        assert!(
            runs.len() > 1 && runs.iter().all(|run| run.points >= 10.0),
            "{runs:?}"
        );
    }
}

#[test]
fn text_runs_the_way_of_its_first_letter() {
    for (text, is_from_the_right) in [
        ("הטל D6 שוב", true),
        ("2 הטל D6 שוב", true),
        ("Roll הטל D6 שוב", false),
    ] {
        let runs = runs_of(text);
        let [first, last] = ["הטל", "שוב"].map(|word| {
            runs.iter()
                .find(|run| run.text.contains(word))
                .unwrap()
                .area
                .left
        });
        assert_eq!(first > last, is_from_the_right, "{runs:?}");
    }
}
