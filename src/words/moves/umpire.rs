//! `umpire`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use ecow::EcoString;

use super::NONE;
use crate::app::Move;
use crate::base::Result;
use crate::base::names::fold;
use crate::game::Ruling;
use crate::words::NamedFiles;

/// Put the campaign right by a ruling, which goes on the record with its reason
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster umpire turn Rupert --reason \"Cromwell is away\"\n  \
                        muster umpire --reason \"typed the wrong winner\" result 3 blues"
)]
pub struct UmpireArgs {
    /// Why. Every ruling needs one
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<EcoString>,
    /// Set up again an unfought battle that the ruling touches, with the same dice. May be repeated. Others stand
    #[arg(long, global = true, value_name = "BATTLE")]
    pub again: Vec<String>,
    /// Only show what it would change
    #[arg(long, global = true)]
    pub preview: bool,
    #[command(subcommand)]
    ruling: RulingArgs,
}

fn example(arguments: &str) -> String {
    format!("Example:\n  muster umpire {arguments} --reason \"agreed at the club\"")
}

#[derive(Subcommand)]
enum RulingArgs {
    /// Hand a region to a side, or to `none`
    #[command(after_help = example("control highlands reds"))]
    Control { region: String, side: String },
    /// Amend a battle's result, or give it one. The map changes unless the region has been fought over since
    #[command(after_help = example("result 3 draw"))]
    Result { battle: String, winner: String },
    /// Strike a battle out. Its region goes back, unless it has been fought over since
    #[command(after_help = example("void 14"))]
    Void { battle: String },
    /// Give a side the year's initiative, in place of the roll
    #[command(after_help = example("initiative blues"))]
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
    #[command(subcommand, after_help = example("card give blues 21"))]
    Card(CardRuling),
    /// Set how many of a unit an army has
    #[command(after_help = example("army 3 reds horse=5"))]
    Army {
        battle: String,
        side: String,
        #[arg(required = true, value_name = "UNIT=COUNT")]
        units: Vec<String>,
    },
    /// Add, rename or retire a player
    #[command(subcommand, after_help = example("player add Waller --side blues"))]
    Player(PlayerRuling),
    /// Change a house rule, at once
    #[command(after_help = example("set seats=6"))]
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
    #[command(after_help = example("card give blues 21"))]
    Give { side: String, card: String },
    /// Discard a card that the side retains, or has in a battle still to be fought
    #[command(after_help = example("card take reds 41"))]
    Take { side: String, card: String },
}

#[derive(Subcommand)]
enum PlayerRuling {
    /// Add a player, who has seats from the next order of play. A guest or retired player keeps their wins
    #[command(after_help = example("player add Waller --side blues"))]
    Add {
        name: String,
        /// The side, which may also be given like this
        #[arg(
            value_name = "SIDE",
            required_unless_present = "side",
            conflicts_with = "side"
        )]
        joins: Option<String>,
        /// The side that they play for
        #[arg(long)]
        side: Option<String>,
    },
    /// Change the name that is shown, everywhere
    #[command(after_help = example("player rename Fairfax \"Black Tom\""))]
    Rename { player: String, name: String },
    /// Pass a player's seats and unfought battles to a team-mate
    #[command(after_help = example("player retire Hopton"))]
    Retire { player: String },
}

impl UmpireArgs {
    pub fn into_move(self, files: &dyn NamedFiles) -> Result<Move> {
        let ruling = match self.ruling {
            RulingArgs::Control { region, side } => {
                let free = matches!(fold(&side).as_str(), NONE | "free");
                Ruling::Control {
                    region,
                    holder: (!free).then_some(side),
                }
            }
            RulingArgs::Result { battle, winner } => Ruling::Result { battle, winner },
            RulingArgs::Void { battle } => Ruling::Void { battle },
            RulingArgs::Initiative { side } => Ruling::Initiative { side },
            RulingArgs::Clock { to } => Ruling::Clock { to },
            RulingArgs::Turn { player } => Ruling::Turn { player },
            RulingArgs::EndYear => Ruling::EndYear,
            RulingArgs::Card(CardRuling::Give { side, card }) => Ruling::GiveCard { side, card },
            RulingArgs::Card(CardRuling::Take { side, card }) => Ruling::TakeCard { side, card },
            RulingArgs::Army {
                battle,
                side,
                units,
            } => Ruling::Army {
                battle,
                side,
                units,
            },
            RulingArgs::Player(PlayerRuling::Add { name, joins, side }) => Ruling::AddPlayer {
                name,
                side: joins.or(side).unwrap_or_default(),
            },
            RulingArgs::Player(PlayerRuling::Rename { player, name }) => {
                Ruling::RenamePlayer { player, name }
            }
            RulingArgs::Player(PlayerRuling::Retire { player }) => Ruling::RetirePlayer { player },
            RulingArgs::Set { setting } => Ruling::Set(setting),
            RulingArgs::Pack { dir } => Ruling::Pack(files.pack(&dir)?),
        };
        Ok(Move::Umpire {
            ruling,
            reason: self.reason,
        })
    }
}
