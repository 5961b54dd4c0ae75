//! Who is here: stand-ins for those who are away, and tables for those who would be idle.

use super::cards;
use crate::base::text::list;
use crate::base::{Error, Hint, Id, Result, Side};
use crate::dice::StepName;
use crate::game::model::{Battle, BattleKind, Due, Event, State, Transaction, not_due};

/// The battles that are still to be fought on a table.
pub fn unfought(state: &State) -> impl Iterator<Item = &Battle> + Clone {
    cards::round(state).filter(|battle| battle.is_open() && battle.kind == BattleKind::Table)
}

fn absent_commander<'a>(state: &State, battle: &'a Battle, side: Side) -> Option<&'a Id> {
    battle.forces[side]
        .commander()
        .filter(|player| state.is_away(player))
}

/// What is due, once absences are allowed for. The games themselves know nothing of them.
pub fn due(state: &State, by_the_rules: Due) -> Due {
    if matches!(by_the_rules, Due::Record(_) | Due::Nothing)
        || !state.players.iter().any(|player| player.away)
    {
        return by_the_rules;
    }
    let commands = unfought(state).flat_map(|battle| {
        let vacancy = move |side| {
            Some((
                Some(battle.number),
                side,
                absent_commander(state, battle, side)?,
            ))
        };
        battle.sides().into_iter().filter_map(vacancy)
    });
    let turn = state
        .order
        .turn
        .iter()
        .filter(|turn| state.is_away(turn.mover()));
    let mut vacancies = commands.chain(turn.map(|turn| (None, turn.side, turn.mover())));
    let stand_in = vacancies.find_map(|(battle, side, absent)| {
        let mut players: Vec<Id> = state
            .present(side)
            .map(|player| player.id.clone())
            .collect();
        players.sort_by_key(|player| commands_of(state, player));
        match &players[..] {
            [] => None,
            [only] => Some(named(state, battle, side, only, absent, true).into()),
            _ => Some(Due::StandIn {
                battle,
                side,
                absent: absent.clone(),
                players,
            }),
        }
    });
    stand_in.unwrap_or_else(|| unless_deserted(state, by_the_rules))
}

fn unless_deserted(state: &State, due: Due) -> Due {
    let Some(side) = Side::BOTH
        .into_iter()
        .find(|&side| state.present(side).next().is_none())
    else {
        return due;
    };
    // A guest may have taken the command.
    let can_be_fought = |number: u32| {
        let led = |battle: &Battle, side| {
            battle.forces[side]
                .commander()
                .is_some_and(|player| !state.is_away(player))
        };
        state
            .battle(number)
            .is_ok_and(|battle| Side::BOTH.into_iter().all(|side| led(battle, side)))
    };
    let (battle, whose) = due.subject();
    match due {
        Due::Umpire => Due::Umpire,
        Due::Results(mut battles) if battles.iter().any(|&battle| can_be_fought(battle)) => {
            battles.retain(|&battle| can_be_fought(battle));
            Due::Results(battles)
        }
        due if battle.is_some_and(can_be_fought) => due,
        due => match whose {
            Some(whose) if state.present(whose).next().is_some() => due,
            _ => Due::Wait {
                side: whose.unwrap_or(side),
            },
        },
    }
}

/// How many of the unfought battles a player commands in.
pub fn commands_of(state: &State, player: &Id) -> usize {
    let commands = |battle: &&Battle| {
        Side::BOTH
            .iter()
            .any(|&side| battle.forces[side].commander() == Some(player))
    };
    unfought(state).filter(commands).count()
}

fn named(
    state: &State,
    battle: Option<u32>,
    side: Side,
    player: &Id,
    absent: &Id,
    forced: bool,
) -> Event {
    let seconded = unfought(state)
        .filter(|other| Some(other.number) != battle && other.forces[side].allies.contains(player));
    Event::StandInNamed {
        battle,
        side,
        player: player.clone(),
        absent: absent.clone(),
        leaves: seconded.map(|other| other.number).collect(),
        forced,
    }
}

pub fn stand_in(tx: &mut Transaction, player: &Id, due: &Due) -> Result<()> {
    let state = tx.state();
    let Due::StandIn {
        battle,
        side,
        absent,
        players,
    } = due
    else {
        return Err(not_due(state, due, "No stand-in", Some(StepName::StandIn)));
    };
    if !players.contains(player) {
        let names = list(players.iter().map(|player| state.name(player)), "or");
        return Err(Error::refused(format!(
            "{} cannot stand in for {}.",
            state.name(player),
            state.name(absent)
        ))
        .hint(format!(
            "The rule: {}",
            state.ruleset().rule(StepName::StandIn)
        ))
        .hint(format!("It may be {names}.")));
    }
    tx.record(named(state, *battle, *side, player, absent, false))
}

pub fn leave(tx: &mut Transaction, players: &[Id]) -> Result<()> {
    for id in players {
        let player = tx.state().player(id)?;
        if player.away {
            let error = Error::refused(format!("{} is away already.", player.name));
            return Err(error.hint(Hint::WhenTheyReturn));
        }
        tx.record(Event::PlayerLeft { player: id.clone() })?;
    }
    Ok(())
}

/// Whatever a stand-in has not yet played goes back to its owner.
pub fn come_back(tx: &mut Transaction, players: &[Id]) -> Result<()> {
    for id in players {
        let player = tx.state().player(id)?.clone();
        if !player.away {
            return Err(Error::refused(format!("{} is not away.", player.name)));
        }
        tx.record(Event::PlayerReturned { player: id.clone() })?;
        let (state, side) = (tx.state(), player.side);
        let lent = unfought(state).filter(|battle| {
            let force = &battle.forces[side];
            force.covers_absence && force.leader.as_ref() == Some(id)
        });
        let battles = lent.map(|battle| Event::PlayerJoined {
            battle: battle.number,
            side,
            player: id.clone(),
            instead: true,
        });
        let turn = state
            .order
            .turn
            .iter()
            .filter(|turn| turn.player == *id && turn.stand_in.is_some());
        let events: Vec<Event> = battles
            .chain(turn.map(|_| Event::TurnBegan {
                side,
                player: id.clone(),
            }))
            .collect();
        tx.record_all(events)?;
    }
    Ok(())
}

/// Sends the next player who has no seat and no table in this round to one of its battles.
pub fn second_commander(state: &State) -> Option<Event> {
    let has_vacancy = |battle: &Battle| {
        Side::BOTH
            .iter()
            .any(|&side| absent_commander(state, battle, side).is_some())
    };
    let is_idle = |player: &Id| {
        let seated = state.order.seats.iter().any(|seat| seat.player == *player);
        !seated
            && !cards::round(state).any(|battle| {
                Side::BOTH
                    .iter()
                    .any(|&side| battle.forces[side].has_place_for(player))
            })
    };
    let mut present = Side::BOTH.into_iter().flat_map(|side| state.present(side));
    let player = present.find(|player| is_idle(&player.id))?;
    // An idle player may be wanted as a stand-in first.
    let battles = unfought(state).filter(|_| !unfought(state).any(has_vacancy));
    let battle = least_helped(state, battles, player.side)?;
    Some(Event::PlayerJoined {
        battle,
        side: player.side,
        player: player.id.clone(),
        instead: false,
    })
}

/// The battle in which a side has fewest players, and of those the one whose commander has had least help.
pub fn least_helped<'a>(
    state: &State,
    battles: impl Iterator<Item = &'a Battle>,
    side: Side,
) -> Option<u32> {
    let help = |battle: &&Battle| {
        let own = &battle.forces[side];
        let past = state
            .battles_after(0)
            .rev()
            .take(BATTLES_RECALLED)
            .map(|battle| &battle.forces[side]);
        (
            own.allies.len(),
            past.filter(|force| force.commander() == own.commander() && !force.allies.is_empty())
                .count(),
        )
    };
    battles.min_by_key(help).map(|battle| battle.number)
}

/// Enough to be fair by, without making a long war slow.
const BATTLES_RECALLED: usize = 200;
