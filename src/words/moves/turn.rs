//! The decisions of a turn: `order`, `attack`, `pass`, `defend`, `choose` and `reroll`.

use clap::Args;

use super::RulingFlag;
use crate::app::Move;
use crate::base::names::fold;
use crate::base::text::people;

/// What stands for no unit, and for no side.
pub const NONE: &str = "none";

/// Name the next seat, or seats, in the year's order of play
#[derive(Args)]
#[command(after_help = "Example:\n  muster order Fairfax Rupert Cromwell Hopton")]
pub struct OrderArgs {
    /// The players in order. A seat with only one possible player may be named or left out
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
}

impl From<OrderArgs> for Move {
    fn from(args: OrderArgs) -> Move {
        Move::Order {
            players: people(&args.players),
        }
    }
}

/// Attack a region
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster attack highlands\n  muster attack river country --big\n  \
                        muster attack coast --ruling \"agreed at the table\""
)]
pub struct AttackArgs {
    /// Its name, an alias, or the first few letters
    #[arg(required = true)]
    region: Vec<String>,
    /// Fight it as a big game, with larger armies, a wider table and one more card each
    #[arg(long)]
    big: bool,
    #[command(flatten)]
    ruling: RulingFlag,
}

impl From<AttackArgs> for Move {
    fn from(args: AttackArgs) -> Move {
        Move::Attack {
            region: args.region.join(" "),
            big: args.big,
            ruling: args.ruling.ruling,
        }
    }
}

/// Give up the turn without attacking
#[derive(Args)]
#[command(after_help = "Example:\n  muster pass")]
pub struct PassArgs {
    #[command(flatten)]
    ruling: RulingFlag,
}

impl From<PassArgs> for Move {
    fn from(args: PassArgs) -> Move {
        Move::Pass {
            ruling: args.ruling.ruling,
        }
    }
}

/// Name the defender of the battle just declared
///
/// With --ruling, it also replaces a defender who has been named already.
#[derive(Args)]
#[command(after_help = "Example:\n  muster defend Hopton")]
pub struct DefendArgs {
    /// Who defends
    #[arg(required = true)]
    player: Vec<String>,
    #[command(flatten)]
    ruling: RulingFlag,
}

impl From<DefendArgs> for Move {
    fn from(args: DefendArgs) -> Move {
        Move::Defend {
            player: args.player.join(" "),
            ruling: args.ruling.ruling,
        }
    }
}

/// Choose between a card's options
#[derive(Args)]
#[command(after_help = "Example:\n  muster choose horse")]
pub struct ChooseArgs {
    /// The unit that the option adds, removes or delays
    option: String,
}

impl From<ChooseArgs> for Move {
    fn from(args: ChooseArgs) -> Move {
        Move::Choose {
            option: args.option,
        }
    }
}

/// Pick up one recruiting die to roll again, or stop
#[derive(Args)]
#[command(after_help = "Examples:\n  muster reroll cavalry\n  muster reroll none")]
pub struct RerollArgs {
    /// The unit whose die is rolled again, or `none`
    unit: String,
}

impl From<RerollArgs> for Move {
    fn from(args: RerollArgs) -> Move {
        Move::Reroll {
            unit: Some(args.unit).filter(|unit| fold(unit) != NONE),
        }
    }
}
