//! Rulings on results, armies and cards.

use crate::base::text::list;
use crate::base::{Error, Id, Result, Side};
use crate::game::flow::Due;
use crate::game::play::Play;
use crate::game::shared::{self, cards, result};
use crate::game::{Army, Battle, Cause, Counts, Event, Report, State, Winner};

pub fn result(play: &mut Play, number: u32, winner: Winner) -> Result<()> {
    let battle = play.state().battle(number)?;
    let (name, date) = battle.outcome.as_ref().map(|old| (old.name.clone(), old.date)).unwrap_or_default();
    result::conclude(play, number, winner, battle.kind, &Report { name, date, ..Report::default() })?;
    // A battle that was not drawn after all is not fought again.
    let refight = play.state().battles.last().filter(|last| last.refights == Some(number) && last.is_open());
    match refight.filter(|_| winner != Winner::Draw).map(|refight| refight.number) {
        Some(refight) => void(play, refight),
        None => Ok(()),
    }
}

pub fn void(play: &mut Play, number: u32) -> Result<()> {
    let state = play.state();
    let battle = state.battle(number)?;
    if battle.void {
        return Err(Error::refused(format!("Battle {number} is void already."))
            .hint(format!("To restore it: muster umpire result {number} WINNER --reason \"why\"")));
    }
    let mut events = vec![Event::BattleVoided { battle: number }];
    if battle.is_open() {
        // A retained card is not spent on a battle that never took place.
        for side in Side::BOTH {
            let served = battle.forces[side].applied().filter(|held| !held.drawn && !held.used);
            let spent = served.filter(|held| state.keeper(&held.card).is_none());
            events.extend(spent.map(|held| Event::CardRetained {
                card: held.card.clone(),
                side,
                player: None,
            }));
        }
    } else {
        events.extend(result::handover(state, battle, battle.holder));
        events.extend(cards::turncoats(state, battle, None));
    }
    play.record_all(events)
}

pub fn army(play: &mut Play, number: u32, side: Side, units: &Counts) -> Result<()> {
    shared::army::check_counts(units)?;
    let army = play.state().battle(number)?.forces[side].army.as_deref().cloned();
    let mut army = army.ok_or_else(|| {
        Error::refused(format!("Battle {number} has no settled army to change."))
            .hint("Draw its cards and make any choices first.")
    })?;
    for (unit, &count) in units {
        army.set(unit, count.into(), Cause::Umpire, None);
    }
    resettle(play, number, side, army)
}

fn resettle(play: &mut Play, number: u32, side: Side, army: Army) -> Result<()> {
    play.record(army.settled(play.state(), number, side))?;
    // An open battle's deployment is looked at again in the ordinary course; a fought one's is not.
    loop {
        let battle = play.state().battle(number)?;
        match play.state().game().deployment(battle).filter(|_| !battle.is_open() && battle.edge.is_some()) {
            Some(Due::Record(events)) => play.record_all(events)?,
            _ => return Ok(()),
        }
    }
}

/// The battle still to be fought in which a side has this card at work.
fn at_work<'a>(state: &'a State, side: Side, card: &Id) -> Option<&'a Battle> {
    cards::round(state)
        .find(|battle| battle.is_open() && battle.forces[side].applied().any(|h| h.card == *card))
}

pub fn give_card(play: &mut Play, side: Side, card: &Id) -> Result<()> {
    let state = play.state();
    state.map_game()?;
    let name = state.pack.card_name(card);
    if state.keeper(card).is_some_and(|keeper| keeper.side == side) {
        return Err(Error::refused(format!("Card {name} is retained by {} already.", state.pack.side(side))));
    }
    if let Some((holder, battle)) = Side::BOTH.into_iter().find_map(|s| Some((s, at_work(state, s, card)?))) {
        return Err(Error::refused(format!("Card {name} is at work in battle {}.", battle.number))
            .hint(format!("Take it first: muster umpire card take {holder} {card} --reason \"why\"")));
    }
    play.record(Event::CardRetained { card: card.clone(), side, player: None })
}

pub fn take_card(play: &mut Play, side: Side, card: &Id) -> Result<()> {
    let state = play.state();
    state.map_game()?;
    let retained = state.keeper(card).is_some_and(|keeper| keeper.side == side);
    let battle = at_work(state, side, card).map(|battle| (battle.number, battle.forces[side].army.clone()));
    if !retained && battle.is_none() {
        let kept = list(state.retained(side).map(|(card, _)| state.pack.card_name(card)), "and");
        let (name, side) = (state.pack.card_name(card), state.pack.side(side));
        return Err(Error::refused(format!("Card {name} is not held by {side}."))
            .hint(format!("Retained by {side}: {}.", if kept.is_empty() { "nothing" } else { &kept })));
    }
    play.record_all(retained.then(|| Event::CardDiscarded { card: card.clone() }))?;
    let Some((number, army)) = battle else { return Ok(()) };
    play.record(Event::CardTaken { battle: number, side, card: card.clone() })?;
    let Some(settled) = army else { return Ok(()) };
    let mut army = Army::clone(&settled);
    army.late.retain(|late| late.card != *card);
    for change in settled.changes.iter().filter(|c| c.cause == Cause::Card && c.of.as_ref() == Some(card)) {
        let count = i32::from(army.count(&change.unit)) - i32::from(change.by);
        army.set(&change.unit, count, Cause::Umpire, None);
    }
    if army == *settled { Ok(()) } else { resettle(play, number, side, army) }
}
