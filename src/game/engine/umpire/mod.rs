//! The umpire, who can put right whatever really happened. No ruling leaves a campaign stuck.

mod battles;
mod people;
mod touched;

use crate::base::{Error, Hint, Result};
use crate::game::model::{
    ClockCause, Due, Event, Replacement, Round, Ruling, Setting, State, Touched, Transaction,
};
use crate::game::shared::year;
use crate::pack::house::unplayable;

pub fn rule(tx: &mut Transaction, ruling: &Ruling, touched: &Touched, due: &Due) -> Result<()> {
    let state = &tx.state().clone();
    let in_play = || match due {
        Due::Nothing => Err(Error::refused(
            "The campaign is over, so it has no turn or clock to change.",
        )
        .hint(Hint::ExtendTheWar)),
        _ => state.map_game(),
    };
    match ruling {
        Ruling::Control { region, holder } => {
            state.must_be_a_campaign()?;
            let (region, from) = (region.clone(), state.holder(region));
            tx.record(Event::ControlChanged {
                region,
                from,
                holder: *holder,
                battle: None,
            })
        }
        Ruling::Initiative { side } => {
            in_play()?;
            if state.order.turns_this_year > 0 {
                return Err(Error::refused(
                    "The year's first turn has been taken, so its initiative is past.",
                )
                .hint(Hint::GiveTheTurn));
            }
            tx.record(Event::InitiativeWon { side: *side })
        }
        Ruling::Clock { to } => tx.record(in_play()?.set_clock(state, to)?),
        Ruling::Turn { player } => {
            tx.record_all(in_play()?.give_turn(state, people::seated(state, player)?, player)?)
        }
        Ruling::EndYear => tx.record(in_play().and_then(|_| end_year(state))?),
        Ruling::Set(Setting { key, value }) => {
            let (key, value) = state
                .game
                .spec()
                .read_setting(&state.pack, &format!("{key}={value}"))?;
            tx.record(Event::HouseRuleSet { key, value })
        }
        Ruling::Pack(Replacement { pack, .. }) => {
            let pack = pack
                .clone()
                .ok_or_else(|| Error::refused("The new pack is missing."))?;
            let clash = state
                .house
                .iter()
                .find_map(|(key, value)| unplayable(key, value, &pack));
            clash.map_or_else(|| tx.record(Event::PackReplaced { pack }), Err)
        }
        Ruling::Result { battle, winner } => battles::result(tx, *battle, *winner),
        Ruling::Void { battle } => battles::void(tx, *battle),
        Ruling::Army {
            battle,
            side,
            units,
        } => battles::army(tx, *battle, *side, units),
        Ruling::GiveCard { side, card } => battles::give_card(tx, *side, card),
        Ruling::TakeCard { side, card } => battles::take_card(tx, *side, card),
        Ruling::AddPlayer { side, name } => people::add(tx, *side, name),
        Ruling::RenamePlayer { player, name } => people::rename(tx, player, name),
        Ruling::RetirePlayer { player } => people::retire(tx, player),
    }?;
    touched::settle(tx, state, ruling, touched)?;
    tx.record_all(year::reconsider(tx.state()))
}

fn end_year(state: &State) -> Result<Event> {
    if state.calendar.round == Some(Round::Consolidation) {
        return Err(
            Error::refused("The year ends by itself once no region is free.")
                .hint(Hint::HandOutARegion),
        );
    }
    Ok(Event::YearClosed {
        cause: ClockCause::Umpire,
    })
}
