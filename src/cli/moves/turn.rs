//! The decisions of a turn: `order`, `attack`, `pass`, `defend`, `choose` and `reroll`.

use clap::Args;

use super::{ByRuling, items};
use crate::base::names::fold;
use crate::base::{Error, Result};
use crate::game::{self, Command, State};
use crate::report::commands::NO_REROLL;

/// Name the next seat, or seats, in the year's order of play
#[derive(Args)]
#[command(after_help = "Example:\n  muster order Fairfax Rupert Cromwell Hopton")]
pub struct Order {
    /// The players in order. A seat with only one possible player may be named or left out
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
}

impl Order {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        Ok(Command::Order {
            players: items(&self.players).map(|name| state.find_player(name)).collect::<Result<_>>()?,
        })
    }
}

/// Attack a region
#[derive(Args)]
#[command(after_help = "Examples:\n  muster attack yorkshire\n  muster attack south east --big\n  \
                        muster attack london --ruling \"agreed at the table\"")]
pub struct Attack {
    /// Its name, an alias, or the first few letters
    #[arg(required = true)]
    region: Vec<String>,
    /// Fight it as a big game, with larger armies, a wider table and one more card each
    #[arg(long)]
    big: bool,
    #[command(flatten)]
    ruling: ByRuling,
}

impl Attack {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        state.map_game()?;
        let region =
            state.pack.find_region(&self.region.join(" ")).map_err(|unknown| with_targets(state, unknown))?;
        Ok(Command::Attack { region, big: self.big, ruling: self.ruling.ruling })
    }
}

fn with_targets(state: &State, unknown: Error) -> Error {
    let steps = game::pending(state);
    let targets = steps.iter().flat_map(|step| &step.options).filter_map(|option| match option {
        Command::Attack { region, .. } => Some(state.pack.region_name(region)),
        _ => None,
    });
    match crate::base::text::list(targets, "or") {
        none if none.is_empty() => unknown,
        targets => unknown.hint(format!("Legal targets: {targets}.")),
    }
}

/// Give up the turn without attacking
#[derive(Args)]
#[command(after_help = "Example:\n  muster pass")]
pub struct Pass {
    #[command(flatten)]
    ruling: ByRuling,
}

impl Pass {
    pub(super) fn ask(self) -> Command {
        Command::Pass { ruling: self.ruling.ruling }
    }
}

/// Name the defender of the battle just declared
///
/// With --ruling, it also replaces a defender who has been named already.
#[derive(Args)]
#[command(after_help = "Example:\n  muster defend Hopton")]
pub struct Defend {
    /// Who defends
    #[arg(required = true)]
    player: Vec<String>,
    #[command(flatten)]
    ruling: ByRuling,
}

impl Defend {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        Ok(Command::Defend { player: state.find_player(&self.player.join(" "))?, ruling: self.ruling.ruling })
    }
}

/// Choose between a card's options
#[derive(Args)]
#[command(after_help = "Example:\n  muster choose horse")]
pub struct Choose {
    /// The unit that the option adds, removes or delays
    option: String,
}

impl Choose {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        Ok(Command::Choose { unit: state.pack.find_unit(&self.option)? })
    }
}

/// Pick up one recruiting die to roll again, or stop
#[derive(Args)]
#[command(after_help = "Examples:\n  muster reroll cavalry\n  muster reroll none")]
pub struct Reroll {
    /// The unit whose die is rolled again, or `none`
    unit: String,
}

impl Reroll {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        let stops = fold(&self.unit) == NO_REROLL;
        let find = || state.pack.find_unit(&self.unit).map_err(|unknown| unknown.hint("Or `none`, to stop."));
        Ok(Command::Reroll { unit: (!stops).then(find).transpose()? })
    }
}
