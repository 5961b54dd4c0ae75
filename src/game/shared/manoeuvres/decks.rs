//! Event cards before the battle, and chance cards during it.

use std::sync::Arc;

use super::actions::manoeuvres;
use crate::base::{Error, Id, Result, Side};
use crate::dice::{Deck, RollPurpose, StepName};
use crate::game::model::{Counts, Due, Event, Manoeuvres, State, Transaction};
use crate::pack::Swap;

fn event_deck(state: &State, game: &Manoeuvres) -> Vec<Id> {
    let drawn = |id: &Id| {
        game.turns.iter().any(|turn| {
            Side::BOTH
                .iter()
                .any(|&side| turn.events[side].iter().any(|e| e.card == *id))
        })
    };
    state
        .pack
        .pre_battle
        .events
        .iter()
        .map(|card| card.id.clone())
        .filter(|id| !drawn(id))
        .collect()
}

pub fn event_due(state: &State, battle: u32, game: &Manoeuvres) -> Option<Due> {
    let turn = game.turns.last()?;
    let side = Side::BOTH
        .into_iter()
        .find(|&side| turn.events[side].iter().all(|draw| draw.discarded))?;
    let purpose = RollPurpose::new(StepName::Event).battle(battle).side(side);
    (!event_deck(state, game).is_empty()).then_some(Due::Roll(purpose))
}

pub fn draw_event(tx: &mut Transaction, battle: u32, side: Side) -> Result<()> {
    let deck = event_deck(tx.state(), manoeuvres(tx.state(), battle)?);
    let id = tx.draw(
        RollPurpose::new(StepName::Event).battle(battle).side(side),
        Deck::Events,
        &deck,
    )?;
    let (cards, game) = (&tx.state().pack.pre_battle, manoeuvres(tx.state(), battle)?);
    let first_draw = game
        .turns
        .last()
        .filter(|turn| turn.events[side].is_empty());
    let may_redraw = first_draw
        .and_then(|turn| cards.action(&turn.actions[side]))
        .is_some_and(|a| a.redraws);
    let kept = cards
        .event(&id)
        .filter(|card| !(may_redraw && card.disadvantage));
    let points = game.points[side].saturating_add(kept.map_or(0, |card| card.points.into()));
    let chance_deck = kept
        .and_then(|card| swapped(&game.chance_decks[side], card.swap.as_ref()?))
        .map(Arc::new);
    tx.record(Event::EventCardDrawn {
        battle,
        side,
        card: id.clone(),
        discarded: kept.is_none(),
        points,
        chance_deck,
    })
}

/// None if the deck has no such card to give up.
fn swapped(deck: &Counts, Swap { from, to }: &Swap) -> Option<Counts> {
    let mut deck = deck.clone();
    let copies = deck.get_mut(from)?;
    *copies = copies.checked_sub(1)?;
    let copies = deck.entry(to.clone()).or_default();
    *copies = copies.saturating_add(1);
    Some(deck)
}

pub fn draw_chance(tx: &mut Transaction, battle: u32, side: Side) -> Result<()> {
    let game = manoeuvres(tx.state(), battle)?;
    if !game.ended || !tx.state().battle(battle)?.is_open() {
        return Err(
            Error::refused(format!("Battle {battle} is not being fought."))
                .hint("Chance cards are drawn after the pre-battle game and before the result."),
        );
    }
    let without = |drawn: &[Id]| -> Vec<Id> {
        let left = |(card, &copies): (&Id, &u16)| {
            let gone = drawn.iter().filter(|other| *other == card).count();
            vec![card.clone(); usize::from(copies).saturating_sub(gone)]
        };
        game.chance_decks[side].iter().flat_map(left).collect()
    };
    let left = without(&game.chance_drawn[side]);
    let reshuffled = left.is_empty();
    let deck = if reshuffled { without(&[]) } else { left };
    let purpose = RollPurpose::new(StepName::Chance).battle(battle).side(side);
    let card = tx.draw(purpose, Deck::Chance, &deck)?;
    tx.nothing_left_over(purpose)?;
    tx.record(Event::ChanceDrawn {
        battle,
        side,
        card,
        reshuffled,
    })
}
