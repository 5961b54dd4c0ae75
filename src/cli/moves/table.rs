//! What happens at the table: `join`, `use` and `terrain`.

use clap::{Args, Subcommand};
use ecow::EcoString;

use crate::base::Result;
use crate::base::names::{self, Candidate};
use crate::game::{Command, State};

/// Add a second commander or a guest to a battle, or a stand-in
#[derive(Args)]
#[command(after_help = "Examples:\n  muster join wales Skippon --side parliament\n  \
                        muster join 4 Hopton --side royalist --instead")]
pub struct Join {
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

impl Join {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        let side = state.pack.find_side(&self.side)?;
        let name = state.find_player(&self.name).map_or(self.name, String::from);
        Ok(Command::Join { battle: state.find_battle(&self.battle)?, side, name, instead: self.instead })
    }
}

/// Record that a card was used on the table, or the unit that it was named for
///
/// A card that is kept until it is used goes on being retained until this is recorded.
#[derive(Args)]
#[command(after_help = "Example:\n  muster use wales 56 --on \"the Royalist cannon\"")]
pub struct Use {
    /// A battle's number, or a region for its latest battle
    battle: String,
    /// The card's number or title
    card: String,
    /// The unit or commander
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    on: Option<EcoString>,
}

impl Use {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        Ok(Command::Use {
            battle: state.find_battle(&self.battle)?,
            card: state.pack.find_card(&self.card)?,
            on: self.on,
        })
    }
}

/// Record that two terrain cards were swapped, or one was turned
///
/// Sectors count from 1 at the top left of the sheet's diagram, row by row. A letter (A is 1) or the
/// name of the terrain does as well.
#[derive(Args)]
#[command(after_help = "Examples:\n  muster terrain wales swap 1 4\n  muster terrain wales turn stream")]
pub struct Terrain {
    /// A battle's number, or a region for its latest battle
    battle: String,
    #[command(subcommand)]
    change: Change,
}

#[derive(Subcommand)]
enum Change {
    /// Swap the cards of two sectors
    #[command(after_help = "Example:\n  muster terrain wales swap 1 4")]
    Swap {
        /// One sector
        a: String,
        /// The other
        b: String,
    },
    /// Turn a sector's card clockwise
    #[command(after_help = "Example:\n  muster terrain wales turn 2")]
    Turn {
        /// The sector
        a: String,
        /// By how many quarters
        #[arg(default_value_t = 1)]
        quarters: u8,
    },
}

impl Terrain {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        let battle = state.find_battle(&self.battle)?;
        let sectors = state.battle(battle)?.table.as_ref().map_or(&[][..], |table| &table.sectors);
        let sector = |typed: &str| match typed.trim().to_ascii_lowercase().as_bytes() {
            &[letter @ b'a'..=b'f'] => Ok(letter - b'a' + 1),
            _ => typed.trim().parse().or_else(|_| {
                let known = sectors
                    .iter()
                    .zip(1..)
                    .map(|(s, n)| Candidate::new(n, &s.terrain, state.pack.terrain_name(&s.terrain)));
                names::find("sector", typed, known)
                    .map_err(|error| error.hint("A sector's number always works."))
            }),
        };
        Ok(match self.change {
            Change::Swap { a, b } => Command::SwapTerrain { battle, sectors: [sector(&a)?, sector(&b)?] },
            Change::Turn { a, quarters } => Command::TurnTerrain { battle, sector: sector(&a)?, quarters },
        })
    }
}
