//! Drawing campaign cards, from the deck or by dice.

use super::cards;
use crate::base::text::count;
use crate::base::{Error, Id, Result, Side};
use crate::dice::{Deck, RollPurpose, StepName};
use crate::game::model::{
    Battle, Breach, Drawn, Due, Event, Fate, RuleText, State, StepRule, Sum, Transaction,
};
use crate::pack::Card;
use crate::pack::house::CARDS_BY_DICE;

/// The step, with a game's own words for how many are drawn.
pub const fn step(text: RuleText) -> StepRule {
    let step = StepRule::cards(
        StepName::Cards,
        |tx, roll| cards(tx, roll.in_battle()?, roll.of_side()?),
        text,
    );
    StepRule {
        draws: |house| !house.has(CARDS_BY_DICE),
        ..step
    }
}

pub fn cards_due(state: &State, battle: &Battle, side: Side) -> Option<Sum> {
    state
        .game
        .on_map()?
        .cards_due(state, side, battle.region.as_ref()?, battle.big)
}

/// The draw that a battle still waits for, the attacker's first.
pub fn due(state: &State, battle: &Battle) -> Option<Due> {
    let waits = |&side: &Side| {
        battle.forces[side].cards_due.is_none() && cards_due(state, battle, side).is_some()
    };
    let side = battle.sides().into_iter().find(waits)?;
    Some(Due::Roll(
        RollPurpose::new(StepName::Cards)
            .battle(battle.number)
            .side(side),
    ))
}

/// Every card that a side may draw in this campaign, wherever it is now.
pub fn deck_of(state: &State, side: Side) -> impl Iterator<Item = &Card> {
    let in_play = state.pack.cards_in_play(&state.house);
    in_play.filter(move |card| state.game.spec().draws_from(side, card))
}

/// The cards that a side could draw: those in the deck, and the discards.
pub fn stock(state: &State, side: Side) -> (Vec<Id>, Vec<Id>) {
    let hands = cards::round(state).flat_map(|battle| {
        Side::BOTH
            .iter()
            .flat_map(|&side| &battle.forces[side].hand)
    });
    let in_battles: Vec<&Id> = hands.map(|held| &held.card).collect();

    let (mut deck, mut discards) = (Vec::new(), Vec::new());
    for Card { number, .. } in deck_of(state, side) {
        match state.cards_out.get(number) {
            None => deck.push(number.clone()),
            Some(None) if !in_battles.contains(&number) => discards.push(number.clone()),
            Some(_) => {}
        }
    }
    (deck, discards)
}

fn cards(tx: &mut Transaction, number: u32, side: Side) -> Result<()> {
    let battle = tx.state().battle(number)?;
    let due =
        cards_due(tx.state(), battle, side).ok_or_else(|| Error::refused("No cards are due."))?;
    // A battle that is set up again may have kept some.
    let kept = battle.forces[side]
        .hand
        .iter()
        .filter(|held| held.drawn)
        .count();
    let wanted = (due.total.max(0) as usize).saturating_sub(kept);
    deal(tx, number, side, due, wanted)
}

/// Draws the cards that are `wanted` of those that are `due`.
pub fn deal(tx: &mut Transaction, number: u32, side: Side, due: Sum, wanted: usize) -> Result<()> {
    let purpose = RollPurpose::new(StepName::Cards).battle(number).side(side);
    let drawn = match tx.state().is_draw(StepName::Cards) {
        true => from_deck(tx, purpose, side, wanted)?,
        false => by_dice(tx, purpose, side, wanted)?,
    };

    let state = tx.state();
    let battle = state.battle(number)?;
    let (mut cards, mut retained) = (Vec::new(), Vec::new());
    for (place, id) in drawn.iter().enumerate() {
        let in_enemy_hand = battle.forces[side.enemy()]
            .hand
            .iter()
            .any(|held| held.card == *id);
        let card = state
            .pack
            .card(id)
            .filter(|_| !in_enemy_hand && !drawn[..place].contains(id));
        let card = card.ok_or_else(|| {
            Error::refused(format!(
                "Card {id} cannot be drawn twice for one battle: there is only one."
            ))
        })?;
        let fate = cards::fate(card, side, battle.region.as_ref());
        let serves_and_stays = fate == Fate::Applied && cards::lasts(card);
        if fate == Fate::Retained || serves_and_stays {
            let player = battle.forces[side].leader.clone();
            retained.push(Event::CardRetained {
                card: id.clone(),
                side,
                player,
            });
        }
        cards.push(Drawn {
            card: id.clone(),
            fate,
        });
    }
    tx.record(Event::CardsDrawn {
        battle: number,
        side,
        due,
        cards: cards.into(),
    })?;
    tx.record_all(retained)
}

/// How many cards to draw: what the rules allow, or by a ruling as many as were typed.
fn how_many(tx: &mut Transaction, side: Side, allowed: usize) -> Result<usize> {
    let typed = tx.cards_in_hand().unwrap_or(allowed);
    if typed != allowed {
        wrong_count(tx, side, allowed, typed)?;
    }
    Ok(typed)
}

fn wrong_count(tx: &mut Transaction, side: Side, allowed: usize, drawn: usize) -> Result<()> {
    tx.breach(Breach::CardCount, |state| {
        let (side, due) = (state.pack.side(side), count(allowed, "card"));
        Error::refused(format!(
            "The draw for {side} is {due}, but you gave {drawn}."
        ))
        .hint(state.ruleset().rule(StepName::Cards))
    })
}

fn from_deck(
    tx: &mut Transaction,
    purpose: RollPurpose,
    side: Side,
    wanted: usize,
) -> Result<Vec<Id>> {
    let (mut deck, mut discards) = stock(tx.state(), side);
    let mut drawn = Vec::new();
    for _ in 0..how_many(tx, side, wanted.min(deck.len() + discards.len()))? {
        if deck.is_empty() && !discards.is_empty() {
            deck = std::mem::take(&mut discards);
            tx.record(Event::CardsReturned {
                cards: deck.clone(),
            })?;
        }
        let card = tx.draw(purpose, Deck::Campaign, &deck)?;
        deck.retain(|other| *other != card);
        discards.retain(|other| *other != card);
        drawn.push(card);
    }
    Ok(drawn)
}

fn by_dice(
    tx: &mut Transaction,
    purpose: RollPurpose,
    side: Side,
    wanted: usize,
) -> Result<Vec<Id>> {
    let (deck, discards) = stock(tx.state(), side);

    let mut open: Vec<Id> = deck
        .into_iter()
        .chain(discards)
        .filter(|number| Card::is_on_the_dice(number))
        .collect();
    open.sort();
    let allowed = wanted.min(open.len());
    let as_typed = tx.waived.is_some() && tx.dice_in_hand().is_some();
    let goal = how_many(tx, side, allowed)?;
    let mut drawn = Vec::new();
    // Under a ruling, typed dice are taken as they fell, however many cards that makes.
    let is_done = |tx: &Transaction, drawn: usize| match as_typed {
        true => tx.dice_in_hand() == Some(0),
        false => drawn >= goal,
    };
    while !is_done(tx, drawn.len()) {
        let card = match tx.cards_in_hand() {
            Some(_) => Some(tx.draw(purpose, Deck::Campaign, &open)?),
            None => Some(format!("{}{}", tx.die(purpose, 8)?, tx.die(purpose, 6)?).into())
                .filter(|n| open.contains(n)),
        };
        open.retain(|other| Some(other) != card.as_ref());
        drawn.extend(card);
    }
    if drawn.len() != goal {
        wrong_count(tx, side, allowed, drawn.len())?;
    }
    Ok(drawn)
}
