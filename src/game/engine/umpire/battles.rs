//! Rulings on results, armies and cards.

use crate::base::text::list;
use crate::base::{Error, Hint, Id, Result, Side};
use crate::game::model::{
    Army, ArmyChangeCause, Battle, BattleReport, Counts, Due, Event, State, Transaction, Winner,
};
use crate::game::shared::{self, cards, result};

pub fn result(tx: &mut Transaction, number: u32, winner: Winner) -> Result<()> {
    let battle = tx.state().battle(number)?;
    let (name, date) = battle
        .outcome
        .as_ref()
        .map(|old| (old.name.clone(), old.date))
        .unwrap_or_default();
    result::conclude(
        tx,
        number,
        winner,
        battle.kind,
        &BattleReport {
            name,
            date,
            ..BattleReport::default()
        },
    )?;
    // A battle that was not drawn after all is not fought again.
    let refight = tx
        .state()
        .battles
        .last()
        .filter(|last| last.refights == Some(number) && last.is_open());
    match refight
        .filter(|_| winner != Winner::Draw)
        .map(|refight| refight.number)
    {
        Some(refight) => void(tx, refight),
        None => Ok(()),
    }
}

pub fn void(tx: &mut Transaction, number: u32) -> Result<()> {
    let state = tx.state();
    let battle = state.battle(number)?;
    if battle.void {
        return Err(Error::refused(format!("Battle {number} is void already."))
            .hint(Hint::RestoreTheBattle { battle: number }));
    }
    let mut events = vec![Event::BattleVoided { battle: number }];
    if battle.is_open() {
        // A retained card is not spent on a battle that never took place.
        for side in Side::BOTH {
            let served = battle.forces[side]
                .applied()
                .filter(|held| !held.drawn && !held.used);
            let spent = served.filter(|held| state.owner(&held.card).is_none());
            events.extend(spent.map(|held| Event::CardRetained {
                card: held.card.clone(),
                side,
                player: None,
            }));
        }
    } else {
        events.extend(result::handover(state, battle, battle.holder));
        events.extend(cards::cards_changing_sides(state, battle, None));
    }
    tx.record_all(events)
}

pub fn army(tx: &mut Transaction, number: u32, side: Side, units: &Counts) -> Result<()> {
    shared::army::check_counts(units)?;
    let army = tx.state().battle(number)?.forces[side]
        .army
        .as_deref()
        .cloned();
    let mut army = army.ok_or_else(|| {
        Error::refused(format!("Battle {number} has no settled army to change."))
            .hint("Draw its cards and make any choices first.")
    })?;
    for (unit, &count) in units {
        army.set(unit, count.into(), ArmyChangeCause::Umpire, None);
    }
    resettle(tx, number, side, army)
}

fn resettle(tx: &mut Transaction, number: u32, side: Side, army: Army) -> Result<()> {
    tx.record(army.settled(tx.state(), number, side))?;
    // An open battle's deployment is looked at again in the ordinary course; a fought one's is not.
    loop {
        let battle = tx.state().battle(number)?;
        match tx
            .state()
            .game
            .deployment(battle)
            .filter(|_| !battle.is_open() && battle.edge.is_some())
        {
            Some(Due::Record(events)) => tx.record_all(events)?,
            _ => return Ok(()),
        }
    }
}

/// The battle still to be fought in which a side has this card at work.
fn at_work<'a>(state: &'a State, side: Side, card: &Id) -> Option<&'a Battle> {
    cards::round(state)
        .find(|battle| battle.is_open() && battle.forces[side].applied().any(|h| h.card == *card))
}

pub fn give_card(tx: &mut Transaction, side: Side, card: &Id) -> Result<()> {
    let state = tx.state();
    state.must_be_a_campaign()?;
    let name = state.pack.card_name(card);
    if state.owner(card).is_some_and(|owner| owner.side == side) {
        return Err(Error::refused(format!(
            "Card {name} is retained by {} already.",
            state.pack.side(side)
        )));
    }
    if let Some((holder, battle)) = Side::BOTH
        .into_iter()
        .find_map(|s| Some((s, at_work(state, s, card)?)))
    {
        return Err(Error::refused(format!(
            "Card {name} is at work in battle {}.",
            battle.number
        ))
        .hint(Hint::TakeTheCardFirst {
            side: state.pack.side_word(holder),
            card: card.clone(),
        }));
    }
    tx.record(Event::CardRetained {
        card: card.clone(),
        side,
        player: None,
    })
}

pub fn take_card(tx: &mut Transaction, side: Side, card: &Id) -> Result<()> {
    let state = tx.state();
    state.must_be_a_campaign()?;
    let retained = state.owner(card).is_some_and(|owner| owner.side == side);
    let battle = at_work(state, side, card).map(|battle| battle.number);
    if !retained && battle.is_none() {
        let kept = list(
            state
                .retained(side)
                .map(|(card, _)| state.pack.card_name(card)),
            "and",
        );
        let (name, side) = (state.pack.card_name(card), state.pack.side(side));
        return Err(
            Error::refused(format!("Card {name} is not held by {side}.")).hint(format!(
                "Retained by {side}: {}.",
                if kept.is_empty() { "nothing" } else { &kept }
            )),
        );
    }
    tx.record_all(retained.then(|| Event::CardDiscarded { card: card.clone() }))?;
    let Some(number) = battle else {
        return Ok(());
    };
    tx.record(Event::CardTaken {
        battle: number,
        side,
        card: card.clone(),
    })?;
    [side, side.enemy()]
        .into_iter()
        .try_for_each(|side| take_effect_back(tx, number, side, card))
}

fn take_effect_back(tx: &mut Transaction, number: u32, side: Side, card: &Id) -> Result<()> {
    let Some(settled) = tx.state().battle(number)?.forces[side].army.clone() else {
        return Ok(());
    };
    let mut army = Army::clone(&settled);
    army.late.retain(|late| late.card != *card);
    for change in settled
        .changes
        .iter()
        .filter(|c| c.cause == ArmyChangeCause::Card && c.of.as_ref() == Some(card))
    {
        let count = i32::from(army.count(&change.unit)) - i32::from(change.by);
        army.set(&change.unit, count, ArmyChangeCause::Umpire, None);
    }
    if army == *settled {
        Ok(())
    } else {
        resettle(tx, number, side, army)
    }
}
