//! `cards.csv` and `later-cards.csv`.

use std::fmt::Display;

use super::headings::Columns;
use super::place::{File, Place};
use super::sheet::{Row, word};
use super::values::{self, Names};
use super::{Reader, effect, pictures};
use crate::base::names::fold;
use crate::base::picture::Setting;
use crate::base::text::{excerpt, list};
use crate::base::{Id, Side, Sides, limits};
use crate::pack::check::Part;
use crate::pack::house::LATER_CARDS;
use crate::pack::{ART, Card, CardSet, Effect, Origin, Retain, SideName, Timing};

pub fn columns() -> Columns {
    Columns::new(
        &["number", "set", "title", "timing", "effect"],
        &["regions", "retain", "text", "source"],
        &["copies", "art"],
    )
    .or("number", "id,no,#,card number,card no,card id")
    .or("set", "deck,suit,side,faction,type")
    .or("title", "name,card name,card title,card")
    .or("timing", "when,duration,phase")
    .or("effect", "effects")
    .or(
        "text",
        "rules text,rule text,card text,rules,description,desc,ability,body",
    )
    .or("copies", "qty,count,quantity,amount")
    .or("art", "image,picture,artwork,illustration,icon,img")
}

/// What the cells of a card may refer to.
pub struct Known<'a> {
    pub sides: &'a Sides<SideName>,
    pub regions: &'a Names,
    pub units: &'a Names,
}

impl Reader<'_> {
    pub(super) fn cards(&mut self, known: &Known) -> Vec<Card> {
        let mut rows = Vec::new();
        for file in [File::Cards, File::LaterCards] {
            let later = file == File::LaterCards;
            let before = rows.len();
            self.sheet(file, &columns(), &mut rows, |row| {
                (
                    card(row, later, known),
                    row.count("copies").unwrap_or(1),
                    row.place.clone(),
                )
            });
            let without_later = self
                .game
                .filter(|game| game.house_rule(LATER_CARDS.key()).is_none());
            if let Some(game) = without_later.filter(|_| later && rows.len() > before) {
                let cause = format!(
                    "The {} rules have no later cards. Move these to cards.csv, or delete the file.",
                    game.id
                );
                self.faults.add(file.whole(), cause);
                rows.truncate(before);
            }
        }
        let mut cards = Vec::new();
        for (mut card, copies, place) in rows {
            if copies == 0 {
                self.remark(
                    place.clone(),
                    format_args!("\"{}\" has 0 copies, and is left out.", card.title),
                );
            }
            card.art = card
                .art
                .take()
                .and_then(|typed| self.art(place.column("art"), &typed, pictures::CARD));
            // One too many is enough for the checks to refuse.
            for copy in (0..copies).take((limits::CARDS + 1).saturating_sub(cards.len())) {
                self.places
                    .insert((Part::Cards, cards.len()), place.clone());
                cards.push(copy_of(&card, copy));
            }
        }
        cards
    }

    /// Art that is not to be had is no fault: a sheet from another program names files that stayed there.
    pub(super) fn art(&mut self, place: Place, typed: &str, setting: Setting) -> Option<Id> {
        if let Some(name) = self
            .picture_named(&place, typed)
            .filter(|name| self.picture_bytes(name).is_some())
        {
            return self.picture(place, &name, setting);
        }
        let drawing = word(typed, &ART).map(Id::from);
        if drawing.is_none() {
            let remark = "is neither one of Muster's drawings nor a JPEG, PNG or WebP file in the \
                pack, so a drawing is picked for it";
            self.remark(place, format_args!("\"{}\" {remark}.", excerpt(typed)));
        }
        drawing
    }
}

/// Each copy needs a number of its own, as a ledger knows where every card is: 11, 11b, 11c.
fn copy_of(card: &Card, copy: u8) -> Card {
    let number = match copy {
        0 => return card.clone(),
        1..26 => format!("{}{}", card.number, char::from(b'a' + copy)),
        _ => format!("{}-{}", card.number, copy + 1),
    };
    Card {
        number: number.into(),
        copy_of: Some(card.number.clone()),
        ..card.clone()
    }
}

/// In another war, an organiser will write the sides' own names.
pub fn set(text: &str, sides: &Sides<SideName>) -> Option<CardSet> {
    // With pack.toml unread, any name may be a side's.
    let is_named = |side: &SideName| {
        side.name.is_empty() || side.spellings().any(|name| fold(name) == fold(text))
    };
    let side = Side::BOTH.into_iter().find(|&side| is_named(&sides[side]));
    word(text, CardSet::ALL).or_else(|| {
        CardSet::ALL
            .iter()
            .copied()
            .find(|set| side.is_some() && set.side() == side)
    })
}

/// A keyword, or a phrase as the author's cards or Muster's print it.
fn phrase<T: Copy + Display>(text: &str, all: &[T], phrases: &[(T, &str)]) -> Option<T> {
    let printed = || {
        phrases
            .iter()
            .find(|(_, phrase)| fold(phrase) == fold(text))
            .map(|phrase| phrase.0)
    };
    word(text, all).or_else(printed)
}

pub fn timing(text: &str) -> Option<Timing> {
    let phrases = [
        (Timing::Before, "Before the battle"),
        (Timing::Entire, "For the entire battle"),
        (Timing::Entire, "The entire battle"),
        (Timing::Once, "Once during the battle"),
        (Timing::Once, "Once in the battle"),
        (Timing::Year, "For the rest of the year"),
        (Timing::Negate, "Negation"),
    ];
    phrase(text, Timing::ALL, &phrases)
}

pub fn retain(text: &str) -> Option<Option<Retain>> {
    let phrases = [
        (Retain::Yes, "Retain until used"),
        (Retain::UntilBeaten, "Retain until beaten"),
    ];
    let ticked = values::yes_or_no(text).map(|yes| yes.then_some(Retain::Yes));
    ticked.or_else(|| phrase(text, Retain::ALL, &phrases).map(Some))
}

/// The items of a list such as "But only if fighting in A, B or C". A region's own name may have any word in it.
pub fn regions(items: Vec<String>, known: &Names) -> Vec<Id> {
    let without = |item: &str, lead: &str| {
        let (start, rest) = item.split_at_checked(lead.len())?;
        start.eq_ignore_ascii_case(lead).then(|| rest.to_owned())
    };
    let each = |item: String| {
        let leads = [
            "but only if fighting in ",
            "only if fighting in ",
            "only in ",
            "or ",
        ];
        let bare = leads
            .iter()
            .find_map(|lead| without(&item, lead))
            .filter(|_| !known.knows(&item));
        let bare = bare.unwrap_or(item);
        let or = bare
            .to_ascii_lowercase()
            .rfind(" or ")
            .filter(|_| !known.knows(&bare));
        let names = or.map_or(vec![bare.as_str()], |at| {
            vec![&bare[..at], &bare[at + " or ".len()..]]
        });
        let id = |name: &str| {
            known.id(&without(name, "the ")
                .filter(|_| !known.knows(name))
                .unwrap_or(name.to_owned()))
        };
        names.into_iter().map(id).collect::<Vec<_>>()
    };
    items.into_iter().flat_map(each).collect()
}

fn card(row: &mut Row, later: bool, known: &Known) -> Card {
    let effect =
        effect::parse(&row.text("effect"), known.units, row.sight()).unwrap_or_else(|cause| {
            row.fault("effect", cause);
            None
        });
    let set = row.needed("set", list(CardSet::ALL, "or"), |text| {
        set(text, known.sides)
    });
    let timing = row.needed("timing", list(Timing::ALL, "or"), timing);
    let negates = matches!(effect, Some(Effect::Negate(_)));
    let retain = row.optional("retain", "yes or until-beaten, or leave it empty", retain);
    Card {
        number: row.id("number"),
        set: set.unwrap_or(CardSet::Royalist),
        title: row.text("title"),
        timing: timing.unwrap_or(if negates {
            Timing::Negate
        } else {
            Timing::Before
        }),
        effect,
        regions: regions(row.names("regions"), known.regions),
        retain: retain.flatten(),
        text: row.lines("text"),
        source: row.optional(
            "source",
            format_args!("{}, or leave it empty", list(Origin::ALL, "or")),
            |text| word(text, Origin::ALL),
        ),
        later,
        art: row.any_text("art").map(Id::from),
        copy_of: None,
    }
}
