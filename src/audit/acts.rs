//! An entry as the things that were done in it, however they were typed.

use crate::base::Id;
use crate::base::Sides;
use crate::campaign::Entry;
use crate::dice::{Roll, RollPurpose};
use crate::game::{Command, Event, Ruling, Touched, unoffered};
use crate::game::{Direction, TableRoll, TallyChange};

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    /// A draw goes by its card, since its face is only a place in the deck.
    Roll(RollPurpose, Result<Id, u32>),
    /// A decision that was due, without its reasons, notes or photographs.
    Choice(Command),
    /// A decision that nothing asked for, such as the umpire's.
    Intervention(Command),
}

/// Something that one who sees an entry learns, and could make use of after undoing it.
#[derive(Clone, Copy, PartialEq)]
pub enum Shows {
    Nothing,
    /// A side's own secret pick, which bears only on what was decided before it.
    ToEarlierActs,
    Outcome,
}

impl Act {
    pub fn roll(roll: &Roll) -> Self {
        let purpose = RollPurpose {
            step: roll.step,
            battle: roll.battle,
            side: roll.side,
        };
        Act::Roll(purpose, roll.card.clone().ok_or(roll.face))
    }
}

/// The acts in order, each with what it shows. A remark, such as a note, has none.
pub fn acts(entry: &Entry) -> Vec<(Act, Shows)> {
    let command = entry.command.inner();
    let choice = |command| vec![(Act::Choice(command), Shows::Nothing)];
    let intervention = |command| vec![(Act::Intervention(command), Shows::Nothing)];
    let rolls = || entry.rolls().map(|roll| (Act::roll(roll), Shows::Outcome));
    let and_its_rolls = |command| intervention(command).into_iter().chain(rolls()).collect();
    let mut acts = match command {
        Command::Roll(_)
        | Command::Next
        | Command::ResultByDice { .. }
        | Command::Chance { .. } => rolls().collect(),
        Command::RollOnTable(roll) => {
            let roll = TableRoll {
                typed: Default::default(),
                ..(**roll).clone()
            };
            and_its_rolls(Command::RollOnTable(Box::new(roll)))
        }
        // One with no dice shows nothing, and changes nothing in the game.
        Command::Tally(change) if change.amount.dice().is_none() => Vec::new(),
        Command::Tally(change) => {
            let change = TallyChange {
                typed: Default::default(),
                why: None,
                ..(**change).clone()
            };
            and_its_rolls(Command::Tally(Box::new(change)))
        }
        Command::Direct { direction } => match **direction {
            Direction::Deal {
                battle,
                side,
                cards,
                ..
            } => and_its_rolls(Command::direct(Direction::Deal {
                battle,
                side,
                cards,
                typed: Default::default(),
            })),
            Direction::Battle { .. } => choice(command.clone()),
            Direction::Advance { .. } | Direction::Hold { .. } | Direction::End { .. } => {
                Vec::new()
            }
        },
        Command::Order { .. } => entry
            .events
            .iter()
            .filter_map(seat_named)
            .flat_map(choice)
            .collect(),
        Command::Attack { region, big, .. } => choice(Command::Attack {
            region: region.clone(),
            big: *big,
            ruling: None,
        }),
        Command::Pass { .. } => choice(Command::Pass { ruling: None }),
        Command::Defend { player, .. } => choice(Command::Defend {
            player: player.clone(),
            ruling: None,
        }),
        &Command::Result { battle, winner, .. } => choice(Command::Result {
            battle,
            winner,
            report: Box::default(),
        }),
        Command::Choose { .. } | Command::Reroll { .. } | Command::SealAction { .. } => {
            choice(command.clone())
        }
        Command::Action { .. } | Command::OpenAction { .. } => secret_picks(entry),
        Command::Use { battle, card, .. } => intervention(Command::Use {
            battle: *battle,
            card: card.clone(),
            on: None,
        }),
        Command::SwapTerrain { .. } | Command::TurnTerrain { .. } => intervention(command.clone()),
        Command::Umpire { ruling, .. } if matches!(**ruling, Ruling::RenamePlayer { .. }) => {
            Vec::new()
        }
        Command::Umpire {
            ruling, touched, ..
        } => intervention(Command::Umpire {
            reason: Id::new(),
            ruling: ruling.clone(),
            // Release 1.1 let a battle stand without saying so.
            touched: Box::new(Touched {
                stand: Vec::new(),
                again: touched.again.clone(),
            }),
        }),
        // A free roll changes nothing in the game, and does not come back.
        Command::FreeRoll { .. } | Command::Join { .. } | Command::Note { .. } => Vec::new(),
        Command::Describe { .. } | Command::Edit(_) | Command::Roster { .. } => Vec::new(),
        // Who leads an army changes none of its dice.
        Command::Away { .. } | Command::Back { .. } | Command::StandIn { .. } => Vec::new(),
        Command::New { .. }
        | Command::Auto { .. }
        | Command::Undo { .. }
        | Command::Reseal { .. }
        | Command::Recover { .. } => Vec::new(),
    };
    let revealed = entry
        .events
        .iter()
        .any(|event| matches!(event, Event::ActionsRevealed { .. }));
    if let Some((_, shows)) = acts
        .last_mut()
        .filter(|_| revealed || random_pick(entry).is_some())
    {
        *shows = Shows::Outcome;
    }
    acts
}

/// Whether it is a plain option of a step, with no ruling, typed values or story.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn could_be_picked(command: &Command) -> bool {
    use Command::*;
    let is_option = match command {
        Roll(typed) => **typed == Default::default(),
        Result { report, .. } => **report == Default::default(),
        Attack { big, .. } => !big,
        Order { .. }
        | Pass { .. }
        | Defend { .. }
        | Choose { .. }
        | Reroll { .. }
        | StandIn { .. } => true,
        SealAction { .. } | Action { .. } => true,
        Next | OpenAction { .. } | Back { .. } | Direct { .. } | unoffered!() => false,
    };
    is_option && command.ruling().is_none()
}

/// What Muster picked, unless it had no choice.
pub fn random_pick(entry: &Entry) -> Option<&Command> {
    let Command::Auto { picked, .. } = &entry.command else {
        return None;
    };
    let forced = matches!(**picked, Command::Roll(_) | Command::Pass { .. });
    (!forced).then_some(picked)
}

fn seat_named(event: &Event) -> Option<Command> {
    let Event::SeatTaken {
        player,
        forced: false,
        ..
    } = event
    else {
        return None;
    };
    Some(Command::Order {
        players: vec![player.clone()],
    })
}

/// One act a side. A side that leaves it to dice comes first, as the other's pick can inform it.
fn secret_picks(entry: &Entry) -> Vec<(Act, Shows)> {
    let opened = matches!(entry.command.inner(), Command::OpenAction { .. });
    let picks = entry.events.iter().filter_map(|event| {
        let Event::ActionPicked { side, action, .. } = event else {
            return None;
        };
        let pick = Command::actions(Sides::each(|whose| {
            (*side == whose).then(|| action.clone().unwrap_or_default())
        }));
        Some((
            Act::Choice(pick),
            match (opened, action) {
                // The other side's pick was known by then, so a later seal that opens otherwise was changed.
                (true, _) => Shows::Outcome,
                (false, Some(_)) => Shows::ToEarlierActs,
                (false, None) => Shows::Nothing,
            },
        ))
    });
    let mut picks: Vec<_> = picks.collect();
    picks.sort_by_key(|(_, shows)| *shows != Shows::Nothing);
    picks
}
