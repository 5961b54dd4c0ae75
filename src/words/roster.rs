//! `roster`.

use clap::{Args, Subcommand};
use ecow::EcoString;

use super::moves::NONE;
use super::{Request, word};
use crate::app::Move;
use crate::game::{Lot, RosterChange};

/// Named commanders and regiments, with their service records
///
/// Alone, it lists them. None of it changes an army or a roll.
#[derive(Args)]
#[command(after_help = "Example:\n  muster roster")]
pub struct RosterArgs {
    #[command(subcommand)]
    change: Option<Change>,
}

#[derive(Subcommand)]
enum Change {
    /// Put a commander or a regiment on the roster
    #[command(
        after_help = "Example:\n  muster roster add Bluecoats --side reds --unit foot --player Rupert"
    )]
    Add {
        /// What it is called
        name: EcoString,
        /// The side that it serves
        #[arg(long)]
        side: String,
        /// Its kind of unit
        #[arg(long)]
        unit: String,
        /// The player in whose battles it serves, unless someone says otherwise
        #[arg(long)]
        player: Option<String>,
    },
    /// Give one another name
    #[command(after_help = "Example:\n  muster roster rename Bluecoats \"The Old Bluecoats\"")]
    Rename {
        /// Its name now
        name: String,
        /// Its new one
        new: EcoString,
    },
    /// Pass one to another player
    #[command(after_help = "Example:\n  muster roster give Bluecoats Hopton")]
    Give {
        /// The commander or regiment
        name: String,
        /// A player of its side, or `none`
        player: String,
    },
    /// Say who serves in a battle, in place of its players' own
    #[command(after_help = "Example:\n  muster roster serve 3 Bluecoats Lifeguard")]
    Serve {
        /// A battle's number, or a region for its latest battle
        battle: String,
        /// These serve for their sides, and no others
        #[arg(required_unless_present = "side", value_name = "NAME")]
        names: Vec<String>,
        /// A side for which none serves but those named
        #[arg(long)]
        side: Option<String>,
    },
    /// Record an honour
    #[command(
        after_help = "Example:\n  muster roster honour Bluecoats \"Held the bridge\" --battle 3"
    )]
    Honour {
        /// The commander or regiment
        name: String,
        /// What it did
        #[arg(allow_hyphen_values = true)]
        text: EcoString,
        /// The battle in which it did so
        #[arg(long)]
        battle: Option<String>,
    },
    /// Record what became of one
    #[command(after_help = "Example:\n  muster roster fate Bluecoats captured --battle 3")]
    Fate {
        /// The commander or regiment
        name: String,
        /// wounded, captured, killed, disbanded or returned
        #[arg(value_parser = word("fate", Lot::ALL, Lot::id))]
        fate: Lot,
        /// The battle in which it happened
        #[arg(long)]
        battle: Option<String>,
    },
    /// Take back one's latest honour or fate, as a mistake
    #[command(after_help = "Example:\n  muster roster retract Bluecoats")]
    Retract {
        /// The commander or regiment
        name: String,
    },
}

impl From<RosterArgs> for Request {
    fn from(args: RosterArgs) -> Request {
        let Some(change) = args.change else {
            return Request::Roster;
        };
        Request::Move(Move::Roster(match change {
            Change::Add {
                name,
                side,
                unit,
                player,
            } => RosterChange::Add {
                name,
                side,
                unit,
                player,
            },
            Change::Rename { name, new } => RosterChange::Rename {
                who: name,
                name: new,
            },
            Change::Give { name, player } => RosterChange::Give {
                who: name,
                player: Some(player).filter(|it| !it.eq_ignore_ascii_case(NONE)),
            },
            Change::Serve {
                battle,
                names,
                side,
            } => RosterChange::Serve {
                battle,
                who: names,
                side,
            },
            Change::Honour { name, text, battle } => RosterChange::Honour {
                who: name,
                text,
                battle,
            },
            Change::Fate { name, fate, battle } => RosterChange::Fate {
                who: name,
                fate,
                battle,
            },
            Change::Retract { name } => RosterChange::Retract { who: name },
        }))
    }
}
