//! What is legal in a pack, but worth a second look.

use crate::base::Side;
use crate::base::text::{count, excerpt, list, plain};
use crate::pack::{Card, CardSet, Change, Effect, Pack, Rules, Timing};

/// Remarks for `pack check`, each a sentence or two. The built-in packs draw none.
pub fn advice(pack: &Pack) -> Vec<String> {
    let mut remarks = Vec::new();
    match pack.rules {
        Rules::Populous => populous(pack, &mut remarks),
        Rules::Marching => marching(pack, &mut remarks),
        Rules::PreBattle => {}
    }
    remarks.extend(about(pack, "no effect and no text, so nothing happens", |card| {
        card.effect.is_none() && card.text.is_empty()
    }));
    remarks.extend(about(
        pack,
        "a change to the army is made before the battle, though the timing is once",
        |card| card.timing == Timing::Once && !card.options().is_empty(),
    ));
    remarks.extend(about(
        pack,
        "the card to be negated is the same side's, so the enemy never plays it",
        |card| {
            let Some(Effect::Negate(other)) = &card.effect else { return false };
            card.set.side().is_some() && pack.card(other).is_some_and(|other| other.set == card.set)
        },
    ));
    if pack.rules != Rules::PreBattle {
        let held = Side::BOTH.map(|side| pack.regions.iter().filter(|r| r.start == Some(side)).count());
        if held[0] != held[1] {
            let [royalist, parliament] = Side::BOTH.map(|side| pack.side(side));
            remarks.push(format!(
                "The start is uneven: {} for {royalist} and {} for {parliament}. \
                 `muster simulate` shows how much that matters.",
                count(held[0], "region"),
                held[1]
            ));
        }
    }
    if pack.credits.is_empty() {
        remarks
            .push("There are no credits. Say in pack.toml who made what, for the book's last page.".into());
    }
    remarks.iter().map(|remark| plain(remark).into_owned()).collect()
}

fn populous(pack: &Pack, remarks: &mut Vec<String>) {
    let deck: Vec<&Card> = pack.cards.iter().filter(|card| !card.later).collect();
    let in_set = |set| deck.iter().filter(|card| card.set == set).count();
    let helpful = deck.iter().filter(|card| helps(card)).count();
    if deck.len() < 12 {
        remarks.push(format!(
            "The deck has {}. A round's battles share it, so a side may draw fewer than it is due.",
            count(deck.len(), "card")
        ));
    }
    if !deck.is_empty() && !(65..=85).contains(&(100 * helpful / deck.len())) {
        remarks.push(format!(
            "The deck helps with {helpful} of its {}. The game's author advises about three in four.",
            count(deck.len(), "card")
        ));
    }
    let (royalist, parliament) = (in_set(CardSet::Royalist), in_set(CardSet::Parliament));
    if royalist != parliament {
        remarks.push(format!(
            "The royalist set has {} and the parliament set {parliament}, so one side draws more blanks.",
            count(royalist, "card")
        ));
    }
    remarks.extend(about(
        pack,
        "the game's author advises that a card tied to regions gives two units",
        |card| {
            let other_than_two = |option: &Change| matches!(option, Change::Add { count, .. } if *count != 2);
            !card.regions.is_empty() && card.options().iter().any(other_than_two)
        },
    ));
    remarks.extend(about(pack, "the populous rules have no recruiting dice to re-roll", |card| {
        card.effect == Some(Effect::Reroll)
    }));
    remarks.extend(about(pack, "the timing year belongs to the marching rules", |card| {
        card.timing == Timing::Year
    }));
    let rolled = |card: &&Card| matches!(card.number.as_bytes(), [b'1'..=b'8', b'1'..=b'6']);
    if !deck.iter().all(rolled) {
        let remark =
            "Not every card's number is a d8 and a d6 (11 to 86), as the house rule card-draw=dice needs.";
        remarks.push(remark.into());
    }
}

fn marching(pack: &Pack, remarks: &mut Vec<String>) {
    for side in Side::BOTH {
        let cards = pack.cards.iter().filter(|card| card.set.side() == Some(side)).count();
        if cards < 2 {
            let (cards, side) = (count(cards, "card"), pack.side(side));
            remarks
                .push(format!("The pack has {cards} for {side}, and a side draws two for a summer battle."));
        }
    }
    let remote = pack.regions.iter().filter(|region| region.neighbours.len() < 2).count();
    if 4 * remote > pack.regions.len() {
        remarks.push(format!(
            "Regions with a single border: {remote} of {}. \
             After the first year they cannot be attacked without the house rule borders-needed=1.",
            pack.regions.len()
        ));
    }
    remarks.extend(about(pack, "retaining and negating belong to the populous rules", |card| {
        card.retain.is_some() || card.timing == Timing::Negate
    }));
}

fn helps(card: &Card) -> bool {
    let harms = |option: &Change| !matches!(option, Change::Add { .. });
    card.set != CardSet::Detrimental && (card.options().is_empty() || !card.options().iter().all(harms))
}

/// One remark about all the cards that it applies to.
fn about(pack: &Pack, remark: &str, applies: impl Fn(&Card) -> bool) -> Option<String> {
    let numbers: Vec<_> = pack.cards.iter().filter(|card| applies(card)).map(|card| &card.number).collect();
    let cards = if numbers.len() == 1 { "Card" } else { "Cards" };
    (!numbers.is_empty()).then(|| format!("{cards} {}: {remark}.", excerpt(&list(&numbers, "and"))))
}
