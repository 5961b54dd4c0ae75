//! What is legal in a pack, but worth a second look.

use crate::base::text::{count, excerpt, list, plain};
use crate::base::{Hint, Side, Spelling};
use crate::pack::{Card, Effect, Pack, PackSpec, Timing};

/// Remarks on a sound pack, each a sentence or two. The built-in packs draw none.
pub fn advice(spec: &PackSpec, pack: &Pack, spell: Spelling) -> Vec<String> {
    let mut remarks = (spec.advice)(pack);
    remarks.extend(remark_on_cards(
        pack,
        "no effect and no text, so nothing happens",
        |card| card.effect.is_none() && card.text.is_empty(),
    ));
    remarks.extend(remark_on_cards(
        pack,
        "a change to the army is made before the battle, though the timing is once",
        |card| card.timing == Timing::Once && !card.options().is_empty(),
    ));
    remarks.extend(remark_on_cards(
        pack,
        "the card to be negated is the same side's, so the enemy never plays it",
        |card| {
            let Some(Effect::Negate(other)) = &card.effect else {
                return false;
            };
            card.set.side().is_some() && pack.card(other).is_some_and(|other| other.set == card.set)
        },
    ));
    remarks.extend(remark_on_cards(
        pack,
        "marks such as ** and <b> are printed as they are typed",
        |card| {
            ["**", "__", "<b>", "<i>", "</", "[b]", "[i]", "{{"]
                .iter()
                .any(|mark| card.text.contains(mark) || card.title.contains(mark))
        },
    ));
    remarks.extend(super::tables::short_ends(pack));
    if spec.has_years() {
        let held = Side::BOTH.map(|side| {
            pack.regions
                .iter()
                .filter(|r| r.start == Some(side))
                .count()
        });
        if held[0] != held[1] {
            let [royalist, parliament] = Side::BOTH.map(|side| pack.side(side));
            let holdings = format!(
                "{} for {royalist} and {} for {parliament}",
                count(held[0], "region"),
                held[1]
            );
            remarks.push(spell(&Hint::UnevenStart { holdings }));
        }
    }
    if pack.credits.is_empty() {
        remarks.push("There are no credits. Say who made what, for the book's last page.".into());
    }
    remarks
        .iter()
        .map(|remark| plain(remark).into_owned())
        .collect()
}

/// One remark about all the cards that it applies to.
pub fn remark_on_cards(
    pack: &Pack,
    remark: &str,
    applies: impl Fn(&Card) -> bool,
) -> Option<String> {
    let numbers: Vec<_> = pack
        .cards
        .iter()
        .filter(|card| card.copy_of.is_none() && applies(card))
        .map(|card| &card.number)
        .collect();
    let cards = if numbers.len() == 1 { "Card" } else { "Cards" };
    (!numbers.is_empty()).then(|| format!("{cards} {}: {remark}.", excerpt(&list(&numbers, "and"))))
}
