//! `umpire`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Subcommand};
use ecow::EcoString;

use super::{items, result, undo};
use crate::base::names::{self, fold};
use crate::base::text::excerpt;
use crate::base::{Error, Result};
use crate::game::{Command, Counts, Ruling, State};
use crate::pack::{self, Pack, house};

/// Put the campaign right by a ruling, which goes on the record with its reason
#[derive(Args)]
#[command(after_help = "Examples:\n  muster umpire turn Rupert --reason \"Cromwell is away\"\n  \
                        muster umpire --reason \"typed the wrong winner\" result wales parliament")]
pub struct Umpire {
    /// Why. Every ruling needs one
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<EcoString>,
    #[command(subcommand)]
    ruling: Asked,
}

fn example(arguments: &str) -> String {
    format!("Example:\n  muster umpire {arguments} --reason \"agreed at the club\"")
}

#[derive(Subcommand)]
enum Asked {
    /// Hand a region to a side, or to `none`
    #[command(after_help = example("control wales royalist"))]
    Control { region: String, side: String },
    /// Amend a battle's result, or give it one. The map changes unless the region has been fought over since
    #[command(after_help = example("result wales draw"))]
    Result { battle: String, winner: String },
    /// Strike a battle out. Its region goes back, unless it has been fought over since
    #[command(after_help = example("void 14"))]
    Void { battle: String },
    /// Give a side the year's initiative, in place of the roll
    #[command(after_help = example("initiative parliament"))]
    Initiative { side: String },
    /// Set the season or month, in place of that roll if it is due
    #[command(after_help = example("clock autumn"))]
    Clock {
        #[arg(value_name = "SEASON|MONTH")]
        to: String,
    },
    /// Move a player's next unused seat to the front; with none, they take over the seat that is due
    #[command(after_help = example("turn Rupert"))]
    Turn { player: String },
    /// End the year once the open results are in. The first year goes on to consolidation
    #[command(after_help = example("end-year"))]
    EndYear,
    /// Give a side a retained card, or take a card away
    #[command(subcommand, after_help = example("card give parliament 21"))]
    Card(CardRuling),
    /// Set how many of a unit an army has
    #[command(after_help = example("army wales royalist horse=5"))]
    Army {
        battle: String,
        side: String,
        #[arg(required = true, value_name = "UNIT=COUNT")]
        units: Vec<String>,
    },
    /// Add, rename or retire a player
    #[command(subcommand, after_help = example("player add Waller --side parliament"))]
    Player(PlayerRuling),
    /// Change a house rule, at once
    #[command(after_help = example("set last-year=1648"))]
    Set {
        #[arg(value_name = "KEY=VALUE")]
        setting: String,
    },
    /// Play on with another pack, which must keep every id in use
    #[command(after_help = example("pack our-cards"))]
    Pack { dir: PathBuf },
}

#[derive(Subcommand)]
enum CardRuling {
    /// Make it a retained card of that side
    #[command(after_help = example("card give parliament 21"))]
    Give { side: String, card: String },
    /// Discard a card that the side retains, or has in a battle still to be fought
    #[command(after_help = example("card take royalist 41"))]
    Take { side: String, card: String },
}

#[derive(Subcommand)]
enum PlayerRuling {
    /// Add a player, who has seats from the next order of play. A guest or retired player keeps their wins
    #[command(after_help = example("player add Waller --side parliament"))]
    Add {
        name: String,
        /// The side, which may also be given like this
        #[arg(value_name = "SIDE", required_unless_present = "side", conflicts_with = "side")]
        joins: Option<String>,
        /// The side that they play for
        #[arg(long)]
        side: Option<String>,
    },
    /// Change the name that is shown, everywhere
    #[command(after_help = example("player rename Rupert \"Prince Rupert\""))]
    Rename { player: String, name: String },
    /// Pass a player's seats and unfought battles to a team-mate
    #[command(after_help = example("player retire Hopton"))]
    Retire { player: String },
}

impl Umpire {
    pub(super) fn ask(self, state: &State) -> Result<Command> {
        let reason = undo::reason_for("A ruling", self.reason)?;
        Ok(Command::Umpire { reason, ruling: Box::new(ruling(state, self.ruling)?) })
    }
}

fn ruling(state: &State, asked: Asked) -> Result<Ruling> {
    let pack = &state.pack;
    Ok(match asked {
        Asked::Control { region, side } => {
            state.map_game()?;
            let free = matches!(fold(&side).as_str(), "none" | "free");
            let find =
                || pack.find_side(&side).map_err(|unknown| unknown.hint("Or `none`, to leave it free."));
            Ruling::Control { region: pack.find_region(&region)?, holder: (!free).then(find).transpose()? }
        }
        Asked::Result { battle, winner } => {
            let battle = state.find_battle(&battle)?;
            Ruling::Result { battle, winner: result::winner(state, battle, &winner)? }
        }
        Asked::Void { battle } => Ruling::Void { battle: state.find_battle(&battle)? },
        Asked::Initiative { side } => Ruling::Initiative { side: pack.find_side(&side)? },
        Asked::Clock { to } => Ruling::Clock {
            to: names::word("time of year", &to, &state.map_game()?.clock_words(), |word| word)?.into(),
        },
        Asked::Turn { player } => Ruling::Turn { player: state.find_player(&player)? },
        Asked::EndYear => Ruling::EndYear,
        Asked::Card(CardRuling::Give { side, card }) => {
            Ruling::GiveCard { side: pack.find_side(&side)?, card: pack.find_card(&card)? }
        }
        Asked::Card(CardRuling::Take { side, card }) => {
            Ruling::TakeCard { side: pack.find_side(&side)?, card: pack.find_card(&card)? }
        }
        Asked::Army { battle, side, units } => Ruling::Army {
            battle: state.find_battle(&battle)?,
            side: pack.find_side(&side)?,
            units: unit_counts(pack, &units)?,
        },
        Asked::Player(PlayerRuling::Add { name, joins, side }) => {
            // No player is called after a side, so the two words can come in either order.
            let (name, side) = match (joins, side) {
                (Some(joins), _) if pack.find_side(&joins).is_err() && pack.find_side(&name).is_ok() => {
                    (joins, name)
                }
                (joins, side) => (name, joins.or(side).unwrap_or_default()),
            };
            Ruling::AddPlayer { side: pack.find_side(&side)?, name }
        }
        Asked::Player(PlayerRuling::Rename { player, name }) => {
            Ruling::RenamePlayer { player: state.find_player(&player)?, name }
        }
        Asked::Player(PlayerRuling::Retire { player }) => {
            Ruling::RetirePlayer { player: state.find_player(&player)? }
        }
        Asked::Set { setting } => {
            let (key, value) = house::read_setting(pack, &setting)?;
            Ruling::Set { key, value }
        }
        Asked::Pack { dir } => {
            let pack = pack::read(&dir)?;
            Ruling::Pack { name: pack.name.clone(), pack: Some(Arc::new(pack)) }
        }
    })
}

/// Any number of `UNIT=COUNT`.
pub fn unit_counts(pack: &Pack, typed: &[String]) -> Result<Counts> {
    let count = |item: &str| {
        let parts = item.split_once('=').and_then(|(unit, count)| Some((unit, count.trim().parse().ok()?)));
        let (unit, count) = parts.ok_or_else(|| {
            let unit = pack.units.first().map_or("horse", |unit| &unit.id);
            Error::refused(format!("\"{}\" is not a unit with a count.", excerpt(item)))
                .hint(format!("Write UNIT=COUNT, such as {unit}=4."))
        })?;
        Ok((pack.find_unit(unit)?, count))
    };
    items(typed).map(count).collect()
}
