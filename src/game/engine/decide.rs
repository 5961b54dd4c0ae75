//! From a command to its events, or a refusal.

use super::umpire;
use crate::game::shared::tallies;

use crate::base::{Error, Result, Sides, limits, text};
use crate::dice::{RollPurpose, Roller, StepName};
use crate::game::model::{Command, Decision, Due, Event, State, Transaction, not_due};
use crate::game::shared::{
    attack, cards, field, flow, manoeuvres, people, remarks, result, roster, turnout,
};

/// Plays `command` and all that follows from it. No events means that there was nothing to do.
///
/// It takes the state by value because a command may take several steps, each on the last one's
/// outcome. Cloning a state is cheap.
pub fn decide(state: State, command: &Command, roller: &mut Roller) -> Result<Decision> {
    let asked = command.inner();
    let ruling = asked.ruling();
    if let Some(reason) = ruling {
        text::check("The reason for a ruling", reason, limits::TEXT_CHARS)?;
    }
    let mut tx = Transaction::new(state, roller, asked.typed(), ruling.is_some());
    if let Command::Auto { why, .. } = command {
        tx.record(
            why.clone()
                .map_or(Event::PickedAtRandom, |why| Event::PickedWithSkill { why }),
        )?;
    }
    // An older revision of the rules may have stopped short of something that now follows by itself.
    let due = flow::settle(&mut tx.decision)?;
    act(&mut tx, asked, due)?;
    flow::settle(&mut tx.decision)?;
    if let (Some(reason), Some(waives)) = (ruling, tx.waived) {
        tx.decision.events.insert(
            0,
            Event::Ruled {
                reason: reason.clone(),
                waives,
            },
        );
    }
    Ok(tx.decision)
}

fn act(tx: &mut Transaction, command: &Command, mut due: Due) -> Result<()> {
    match (command, &due) {
        (Command::Roll(_), &Due::Roll(purpose)) => roll(tx, purpose),
        (Command::Roll(_), _) => Err(not_due(tx.state(), &due, "No roll", None)),
        (Command::Next, _) => {
            while let Due::Roll(purpose) = due {
                roll(tx, purpose)?;
                due = flow::settle(&mut tx.decision)?;
            }
            Ok(())
        }
        (Command::Order { .. }, _) => own_move(tx, command, &due, "No seat", StepName::Order),
        (Command::Attack { region, big, .. }, Due::Attack { side, player }) => {
            attack::declare(tx, *side, player, region, *big)
        }
        (Command::Pass { .. }, Due::Attack { side, player }) => attack::pass(tx, *side, player),
        (Command::Attack { .. } | Command::Pass { .. }, _) => Err(not_due(
            tx.state(),
            &due,
            "No attack",
            Some(StepName::Attack),
        )),
        (Command::Defend { player, .. }, _) => attack::defend(tx, player, &due),
        (
            Command::Choose { unit },
            Due::Choose {
                battle,
                side,
                card,
                units,
            },
        ) => cards::choose(tx, *battle, *side, card, units, unit),
        (Command::Choose { .. }, _) => Err(not_due(
            tx.state(),
            &due,
            "No choice",
            Some(StepName::Choose),
        )),
        (Command::Reroll { .. }, _) => own_move(tx, command, &due, "No re-roll", StepName::Reroll),
        (
            Command::Action {
                royalist,
                parliament,
                ..
            },
            &Due::Action { battle },
        ) => {
            let picks = Sides {
                royalist: royalist.as_ref(),
                parliament: parliament.as_ref(),
            };
            manoeuvres::actions::pick(tx, battle, picks)
        }
        (Command::SealAction { side, commitment }, &Due::Action { battle }) => {
            manoeuvres::actions::seal(tx, battle, *side, commitment)
        }
        (Command::OpenAction { key }, &Due::Action { battle }) => {
            manoeuvres::actions::open(tx, battle, key)
        }
        (Command::Action { .. } | Command::SealAction { .. } | Command::OpenAction { .. }, _) => {
            Err(not_due(
                tx.state(),
                &due,
                "No action",
                Some(StepName::Action),
            ))
        }
        (
            Command::Result {
                battle,
                winner,
                report,
            },
            _,
        ) => result::record(tx, *battle, Some(*winner), report, &due),
        (Command::ResultByDice { battle, report, .. }, _) => {
            result::record(tx, *battle, None, report, &due)
        }
        (
            Command::Join {
                battle,
                side,
                name,
                instead,
            },
            _,
        ) => people::join(tx, *battle, *side, name, *instead),
        (Command::Away { players }, _) => turnout::leave(tx, players),
        (Command::Back { players }, _) => turnout::come_back(tx, players),
        (Command::StandIn { player }, _) => turnout::stand_in(tx, player, &due),
        (Command::Use { battle, card, on }, _) => cards::use_card(tx, *battle, card, on),
        (Command::SwapTerrain { battle, sectors }, _) => field::swap(tx, *battle, *sectors),
        (
            Command::TurnTerrain {
                battle,
                sector,
                quarters,
            },
            _,
        ) => field::turn(tx, *battle, *sector, *quarters),
        (Command::Chance { battle, side, .. }, _) => {
            manoeuvres::decks::draw_chance(tx, *battle, *side)
        }
        (
            Command::Note {
                text,
                battle,
                photos,
                captions,
                chapter,
            },
            _,
        ) => remarks::note(
            tx,
            remarks::Note {
                words: Some(text),
                photos,
                captions,
            },
            *battle,
            *chapter,
        ),
        (Command::Describe { battle, report }, _) => remarks::describe(tx, *battle, report),
        (Command::Edit(retelling), _) => remarks::retell(tx, retelling),
        (Command::Tally(change), _) => tallies::change(tx, change),
        (Command::RollOnTable(roll), _) => tallies::roll_on_table(tx, roll),
        (Command::Direct { .. }, _) => {
            tx.state().must_be_umpired()?;
            own_move(tx, command, &due, "No direction", StepName::Umpire)
        }
        (Command::Roster { change }, _) => roster::change(tx, change),
        (
            Command::FreeRoll {
                roll,
                purpose,
                battle,
                ..
            },
            _,
        ) => remarks::free_roll(tx, roll, purpose, *battle),
        (
            Command::Umpire {
                ruling, touched, ..
            },
            _,
        ) => umpire::rule(tx, ruling, touched, &due),
        (
            Command::New { .. }
            | Command::Auto { .. }
            | Command::Undo { .. }
            | Command::Reseal { .. }
            | Command::Recover { .. },
            _,
        ) => Err(Error::refused("That command is not a move in the game.")),
    }
}

/// A decision that only some games have. `what` starts the refusal if it is not due.
fn own_move(
    tx: &mut Transaction,
    command: &Command,
    due: &Due,
    what: &str,
    step: StepName,
) -> Result<()> {
    let game = tx.state().game;
    game.own_move(tx, command, due)
        .unwrap_or_else(|| Err(not_due(tx.state(), due, what, Some(step))))
}

fn roll(tx: &mut Transaction, purpose: RollPurpose) -> Result<()> {
    let roll = tx
        .state()
        .game
        .step(purpose.step)
        .and_then(|step| step.roll);
    let roll =
        roll.ok_or_else(|| Error::refused(format!("The {} step is not a roll.", purpose.step)))?;
    roll(tx, purpose)?;
    tx.nothing_left_over(purpose)
}
