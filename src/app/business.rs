//! What each command is about. Who may give it, and which other entries bear on it, both follow from that.

use crate::base::{Id, Side, Sides};
use crate::game::Direction;
use crate::game::{Command, RosterChange, State, TableInput};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Business<'a> {
    /// A note, a free roll or a roll on a table, which changes nothing in the game.
    Remark {
        battle: Option<u32>,
    },
    /// A fought battle's name, day, margin, turns or losses.
    Details {
        battle: u32,
    },
    /// An edit of the note in an entry.
    Retelling {
        entry: u32,
    },
    /// The roster's names, of each side that is marked.
    Names(Sides<bool>),
    /// Something done during a battle: for one side, or with none for the whole table.
    Table {
        battle: u32,
        side: Option<Side>,
    },
    Result {
        battle: u32,
    },
    /// A tally of this side, or of a region that is free.
    Tally(Option<Side>),
    /// Setting up a battle between these players.
    Challenge([&'a Id; 2]),
    /// A second commander, by id. A new guest has only a name.
    Help {
        battle: u32,
        side: Side,
        player: &'a str,
    },
    /// Who is away, or back.
    Turnout {
        players: &'a [Id],
    },
    /// The one roll that is due, made by Muster or at the table.
    Roll {
        is_typed: bool,
    },
    AllRolls,
    /// The decision that is due.
    Turn,
    /// A secret action of each side that is marked.
    SecretPick(Sides<bool>),
    /// Showing a sealed action, which its key alone allows.
    Opening,
    /// It overrules the game, or plays for other people.
    Keepers,
    /// Also the keeper's. It can give a battle's number to another.
    Undo,
}

impl<'a> Business<'a> {
    /// A new command must be placed here, which settles who may give it.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn of(command: &'a Command, state: &State) -> Self {
        use Command::*;
        if command.ruling().is_some() {
            return Business::Keepers;
        }
        match *command {
            Note { battle, .. } | FreeRoll { battle, .. } => Business::Remark { battle },
            RollOnTable(ref roll) => Business::Remark {
                battle: roll.battle,
            },
            Tally(ref change) => Business::Tally(state.side_of(&change.owner)),
            Direct { ref direction } => match **direction {
                Direction::Battle {
                    ref attacker,
                    ref defender,
                    ..
                } => Business::Challenge([attacker, defender]),
                Direction::Deal { battle, side, .. } => Business::Table {
                    battle,
                    side: Some(side),
                },
                Direction::Advance { .. } | Direction::Hold { .. } | Direction::End { .. } => {
                    Business::Keepers
                }
            },
            Describe { battle, .. } => Business::Details { battle },
            Edit(ref edit) => Business::Retelling { entry: edit.entry },
            Roster { ref change } => {
                Business::Names(Sides::each(|side| is_of(state, change, side)))
            }
            SwapTerrain { battle, .. } | TurnTerrain { battle, .. } => {
                Business::Table { battle, side: None }
            }
            Chance { battle, side, .. } => Business::Table {
                battle,
                side: Some(side),
            },
            Use {
                battle, ref card, ..
            } => Business::Table {
                battle,
                side: holder(state, battle, card),
            },
            Result { battle, .. } | ResultByDice { battle, .. } => Business::Result { battle },
            Join { instead: true, .. } => Business::Keepers,
            Join {
                battle,
                side,
                ref name,
                ..
            } => Business::Help {
                battle,
                side,
                player: name,
            },
            Away { ref players } | Back { ref players } => Business::Turnout { players },
            Roll(ref typed) => Business::Roll {
                is_typed: **typed != TableInput::default(),
            },
            Next => Business::AllRolls,
            // The sides name seats by turns.
            Order { ref players } if players.len() > 1 => Business::Keepers,
            Order { .. } | Attack { .. } | Pass { .. } | Defend { .. } => Business::Turn,
            Choose { .. } | Reroll { .. } | StandIn { .. } => Business::Turn,
            Action {
                ref royalist,
                ref parliament,
                ..
            } => Business::SecretPick(Sides {
                royalist: royalist.is_some(),
                parliament: parliament.is_some(),
            }),
            SealAction { side, .. } => Business::secret_pick_of(side),
            OpenAction { .. } => Business::Opening,
            New { .. } | Auto { .. } | Umpire { .. } | Reseal { .. } | Recover { .. } => {
                Business::Keepers
            }
            Undo { .. } => Business::Undo,
        }
    }

    /// It is only told, and changes nothing in the game.
    pub fn is_telling(self) -> bool {
        matches!(
            self,
            Business::Remark { .. }
                | Business::Details { .. }
                | Business::Retelling { .. }
                | Business::Names(_)
                | Business::Tally(_)
        )
    }

    pub fn secret_pick_of(side: Side) -> Self {
        Business::SecretPick(Sides::each(|each| each == side))
    }
}

/// None if nobody holds it, and then the rules will say so.
fn holder(state: &State, battle: u32, card: &Id) -> Option<Side> {
    let forces = &state.battle(battle).ok()?.forces;
    Side::BOTH
        .into_iter()
        .find(|&side| forces[side].hand.iter().any(|held| held.card == *card))
}

fn is_of(state: &State, change: &RosterChange, side: Side) -> bool {
    use RosterChange::*;
    let is_own = |who: &Id| state.named(who).is_some_and(|named| named.side == side);
    match change {
        Add { side: own, .. } => *own == side,
        Serve { who, side: own, .. } => *own == Some(side) || who.iter().any(is_own),
        Rename { who, .. }
        | Give { who, .. }
        | Honour { who, .. }
        | Fate { who, .. }
        | Retract { who } => is_own(who),
    }
}
