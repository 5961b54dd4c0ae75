//! The life of a campaign card once it is drawn: its fate, retention, negation and use.

use ecow::EcoString;

use crate::base::text::{self, list};
use crate::base::{Error, Hint, Id, Result, Side, limits};
use crate::dice::StepName;
use crate::game::model::{Battle, CardOwner, Event, Fate, State, Transaction};
use crate::pack::house::RETAINED_BY_PLAYER;
use crate::pack::{Card, Effect, Retain, Timing};

/// The battles that share the deck now.
pub fn round(state: &State) -> impl Iterator<Item = &Battle> + Clone {
    state.battles_after(state.battles_before_round())
}

/// Puts back in the deck every card that is out and not retained.
pub fn gather(state: &State) -> Option<Event> {
    let loose = state.cards_out.iter().filter(|(_, owner)| owner.is_none());
    let cards: Vec<Id> = loose.map(|(card, _)| card.clone()).collect();
    (!cards.is_empty()).then_some(Event::CardsReturned { cards })
}

/// What becomes of a card that `side` has just drawn.
pub fn fate(card: &Card, side: Side, region: Option<&Id>) -> Fate {
    let kept = card.retain.is_some() || card.timing == Timing::Year;
    if card.set.side() == Some(side.enemy()) {
        Fate::Blank
    } else if kept && (card.timing == Timing::Negate || !card.works_in(region)) {
        Fate::Retained
    } else if card.works_in(region) {
        Fate::Applied
    } else {
        Fate::Elsewhere
    }
}

/// Whether serving in a battle leaves the card with its side.
pub fn lasts(card: &Card) -> bool {
    matches!(
        (card.timing, card.retain),
        (Timing::Year, _) | (_, Some(Retain::UntilBeaten)) | (Timing::Once, Some(_))
    )
}

/// The next retained card that joins a side's hand, before its army is settled.
pub fn serve(state: &State, battle: &Battle) -> Option<Vec<Event>> {
    let sides = battle
        .sides()
        .into_iter()
        .filter(|&side| battle.forces[side].army.is_none());
    let mut retained = sides.flat_map(|side| state.retained(side));
    retained.find_map(|(id, owner)| {
        let card = state.pack.card(id)?;
        let at_work = |battle: &Battle| battle.served_by(id).is_some();
        // A card that lasts serves once a round, and any other once.
        let has_served = if lasts(card) {
            round(state).any(at_work)
        } else {
            at_work(battle)
        };
        let serves = could_serve(state, battle, card, owner) && !has_served;
        serves.then(|| {
            let served = Event::CardServed {
                battle: battle.number,
                side: owner.side,
                card: id.clone(),
            };
            let spent = (!lasts(card)).then(|| Event::CardDiscarded { card: id.clone() });
            [served].into_iter().chain(spent).collect()
        })
    })
}

/// Whether a retained card fits a battle.
pub fn could_serve(state: &State, battle: &Battle, card: &Card, owner: &CardOwner) -> bool {
    card.timing != Timing::Negate
        && card.works_in(battle.region.as_ref())
        && is_leaders(state, battle, owner)
}

/// A card kept by a player who has left, or by nobody in particular, serves the whole side.
fn is_leaders(state: &State, battle: &Battle, owner: &CardOwner) -> bool {
    !state.house.has(RETAINED_BY_PLAYER)
        || owner.player == battle.forces[owner.side].leader
        || !state
            .team(owner.side)
            .any(|player| Some(&player.id) == owner.player.as_ref())
}

/// A card and its negation, if the two sides hold them.
pub fn negation(state: &State) -> Option<Event> {
    let held = |side: Side| {
        let unsettled = round(state)
            .filter(move |battle| battle.is_open() && battle.forces[side].army.is_none());
        let in_hand =
            unsettled.flat_map(move |battle| battle.forces[side].applied().map(|held| &held.card));
        state.retained(side).map(|(card, _)| card).chain(in_hand)
    };
    let mut negators = state
        .pack
        .cards
        .iter()
        .filter_map(|card| match &card.effect {
            Some(Effect::Negate(target)) if state.cards_out.contains_key(&card.number) => {
                Some((&card.number, target))
            }
            _ => None,
        })
        .flat_map(|(by, target)| {
            let copies = state
                .pack
                .cards
                .iter()
                .filter(move |card| card.copy_of.as_ref() == Some(target));
            [target]
                .into_iter()
                .chain(copies.map(|card| &card.number))
                .map(move |card| (by, card))
        });
    let (by, card) = negators.find(|&(by, card)| {
        state.cards_out.contains_key(card)
            && Side::BOTH
                .iter()
                .any(|&side| held(side).any(|c| c == by) && held(side.enemy()).any(|c| c == card))
    })?;
    let has_either = |battle: &&Battle| {
        let mut hands = Side::BOTH
            .iter()
            .flat_map(|&side| &battle.forces[side].hand);
        battle.is_open() && hands.any(|held| [card, by].contains(&&held.card))
    };
    let battles = round(state)
        .filter(has_either)
        .map(|battle| battle.number)
        .collect();
    Some(Event::CardNegated {
        card: card.clone(),
        by: by.clone(),
        battles,
    })
}

pub fn choose(
    tx: &mut Transaction,
    battle: u32,
    side: Side,
    card: &Id,
    offered: &[Id],
    unit: &Id,
) -> Result<()> {
    let state = tx.state();
    if !offered.contains(unit) {
        let (name, unit) = (state.pack.card_name(card), state.pack.unit_name(unit));
        return Err(
            Error::refused(format!("Card {name} does not offer {unit} here."))
                .hint(format!(
                    "The rule: {}",
                    state.ruleset().rule(StepName::Choose)
                ))
                .hint(format!("Choose {}.", list(offered, "or"))),
        );
    }
    tx.record(Event::OptionChosen {
        battle,
        side,
        card: card.clone(),
        unit: unit.clone(),
        forced: false,
    })
}

/// Records what the players did with a card on the table, before or after the result.
pub fn use_card(tx: &mut Transaction, number: u32, id: &Id, on: &Option<EcoString>) -> Result<()> {
    let state = tx.state();
    let battle = state.battle(number)?;
    if let Some(on) = on {
        let most = limits::NAME_CHARS;
        text::check_saying(on, most, Hint::UnitIsBlank, Hint::UnitIsTooLong { most })?;
    }
    let hands = Side::BOTH
        .into_iter()
        .flat_map(|side| battle.forces[side].applied().map(move |held| (side, held)));
    let usable: Vec<_> = hands
        .filter_map(|(side, held)| Some((side, held, state.pack.card(&held.card)?)))
        .filter(|(.., card)| {
            !battle.void && !matches!(card.timing, Timing::Before | Timing::Negate)
        })
        .collect();
    let name = state.pack.card_name(id);
    let Some(&(side, held, card)) = usable.iter().find(|(_, held, _)| held.card == *id) else {
        let names = list(
            usable
                .iter()
                .map(|(_, held, _)| state.pack.card_name(&held.card)),
            "and",
        );
        return Err(Error::refused(format!(
            "Card {name} is not one to use on the table in battle {number}."
        ))
        .hint(format!(
            "That battle has {}.",
            if names.is_empty() {
                "no such cards"
            } else {
                &names
            }
        )));
    };
    if held.used {
        return Err(Error::refused(format!(
            "Card {name} has been used in battle {number} already."
        ))
        .hint(Hint::UndoTheMistake));
    }
    let spent = card.timing == Timing::Once && card.retain == Some(Retain::Yes);
    let serves = |later: &&Battle| {
        later.forces[side]
            .applied()
            .any(|held| held.card == *id && !held.drawn)
    };
    if let Some(later) = state
        .battles_after(number as usize)
        .find(serves)
        .filter(|_| spent)
    {
        return Err(Error::refused(format!(
            "Card {name} has since gone on to battle {}.",
            later.number
        ))
        .hint(Hint::TakeTheCardNow {
            side: state.pack.side_word(side),
            card: id.clone(),
        }));
    }
    let spent = spent && state.owner(id).is_some_and(|owner| owner.side == side);
    tx.record(Event::CardUsed {
        battle: number,
        side,
        card: id.clone(),
        on: on.clone(),
    })?;
    tx.record_all(spent.then(|| Event::CardDiscarded { card: id.clone() }))
}

/// The cards of a battle that go over to its winner, each with the side that this result leaves it to.
pub fn spoils<'a>(
    state: &'a State,
    battle: &'a Battle,
    winner: Option<Side>,
) -> impl Iterator<Item = (&'a Id, Side)> {
    Side::BOTH.into_iter().flat_map(move |side| {
        let cards = battle.forces[side]
            .applied()
            .filter_map(|held| state.pack.card(&held.card));
        cards
            .filter(|card| card.retain == Some(Retain::UntilBeaten))
            .map(move |card| (&card.number, winner.unwrap_or(side)))
    })
}

/// Where a battle's result, or its being amended, leaves those cards, unless they have served since.
pub fn cards_changing_sides(state: &State, battle: &Battle, winner: Option<Side>) -> Vec<Event> {
    let has_served_since = |card| {
        state
            .battles_after(battle.number as usize)
            .any(|later| later.served_by(card).is_some())
    };
    spoils(state, battle, winner)
        .filter(|&(card, owner)| {
            state.owner(card).is_some_and(|now| now.side != owner) && !has_served_since(card)
        })
        .map(|(card, side)| Event::CardRetained {
            card: card.clone(),
            side,
            player: battle.forces[side].leader.clone(),
        })
        .collect()
}
