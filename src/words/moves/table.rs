//! What happens at the table: `join`, `use` and `terrain`.

use clap::{Args, Subcommand};
use ecow::EcoString;

use crate::app::Move;

/// Add a second commander or a guest to a battle, or a stand-in
#[derive(Args)]
#[command(after_help = "Examples:\n  muster join 3 Skippon --side blues\n  \
                        muster join 4 Hopton --side reds --instead")]
pub struct JoinArgs {
    /// A battle's number, or a region for its latest battle
    battle: String,
    /// A player, or a new name for a guest
    name: String,
    /// The side that they fight for
    #[arg(long)]
    side: String,
    /// They take the place of the side's player, and get any win
    #[arg(long)]
    instead: bool,
}

impl From<JoinArgs> for Move {
    fn from(args: JoinArgs) -> Move {
        Move::Join {
            battle: args.battle,
            name: args.name,
            side: args.side,
            instead: args.instead,
        }
    }
}

/// Record that a card was used on the table, or the unit that it was named for
///
/// A card that is kept until it is used goes on being retained until this is recorded.
#[derive(Args)]
#[command(after_help = "Example:\n  muster use 3 56 --on \"the Lifeguard\"")]
pub struct UseArgs {
    /// A battle's number, or a region for its latest battle
    battle: String,
    /// The card's number or title
    card: String,
    /// The unit or commander
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    on: Option<EcoString>,
}

impl From<UseArgs> for Move {
    fn from(args: UseArgs) -> Move {
        Move::Use {
            battle: args.battle,
            card: args.card,
            on: args.on,
        }
    }
}

/// Record that two terrain cards were swapped, or one was turned
///
/// Sectors count from 1 at the top left of the sheet's diagram, row by row. A letter (A is 1) or the
/// name of the terrain does as well.
#[derive(Args)]
#[command(after_help = "Examples:\n  muster terrain 3 swap 1 4\n  muster terrain 3 turn stream")]
pub struct TerrainArgs {
    /// A battle's number, or a region for its latest battle
    battle: String,
    #[command(subcommand)]
    change: Change,
}

#[derive(Subcommand)]
enum Change {
    /// Swap the cards of two sectors
    #[command(after_help = "Example:\n  muster terrain 3 swap 1 4")]
    Swap {
        /// One sector
        a: String,
        /// The other
        b: String,
    },
    /// Turn a sector's card clockwise
    #[command(after_help = "Example:\n  muster terrain 3 turn 2")]
    Turn {
        /// The sector
        a: String,
        /// By how many quarters
        #[arg(default_value_t = 1)]
        quarters: u8,
    },
}

impl From<TerrainArgs> for Move {
    fn from(args: TerrainArgs) -> Move {
        let battle = args.battle;
        match args.change {
            Change::Swap { a, b } => Move::SwapTerrain {
                battle,
                sectors: [a, b],
            },
            Change::Turn { a, quarters } => Move::TurnTerrain {
                battle,
                sector: a,
                quarters,
            },
        }
    }
}
