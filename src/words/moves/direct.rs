//! A campaign under the club's own rules: `advance`, `battle`, `deal`, `hold` and `end`.

use clap::Args;

use super::{NONE, PhraseFlag, RulingFlag};
use crate::app::Move;
use crate::base::Id;
use crate::base::names::fold;
use crate::game::{Direction, TableInput};

/// Under the club's own rules: begin the next period, which is a chapter of the book
#[derive(Args)]
#[command(after_help = "Examples:\n  muster advance Spring 1813\n  muster advance \"Turn 4\"")]
pub struct AdvanceArgs {
    /// What it is called
    #[arg(required = true)]
    label: Vec<String>,
}

impl From<AdvanceArgs> for Move {
    fn from(args: AdvanceArgs) -> Move {
        Move::Direct(Direction::Advance {
            label: args.label.join(" ").into(),
        })
    }
}

/// Under the club's own rules: set a battle up
///
/// A side has the pack's army, unless --army or --survivors says otherwise. Its units need not be in the pack.
/// Numbers with a sign change the army that it would have had.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster battle Old Mill --attacker Rupert --defender Fairfax\n  \
    muster battle --attacker Rupert --defender Waller --army Reds:Foot=4,Horse=2\n  \
    muster battle --attacker Essex --defender Byron --survivors --army Reds:Gun=+1"
)]
pub struct BattleArgs {
    /// A region, or any name if there is no map
    place: Vec<String>,
    /// The player who attacks
    #[arg(long, value_name = "PLAYER")]
    attacker: String,
    /// A player of the other side
    #[arg(long, value_name = "PLAYER")]
    defender: String,
    /// One side's army. May be repeated
    #[arg(long, value_name = "SIDE:UNIT=N,...")]
    army: Vec<String>,
    /// Each side has its last army, less its losses
    #[arg(long)]
    survivors: bool,
}

impl From<BattleArgs> for Move {
    fn from(
        BattleArgs {
            place,
            attacker,
            defender,
            army,
            survivors,
        }: BattleArgs,
    ) -> Move {
        let place = (!place.is_empty()).then(|| place.join(" "));
        Move::Direct(Direction::Battle {
            place,
            attacker,
            defender,
            armies: army,
            survivors,
        })
    }
}

/// Under the club's own rules: deal a side campaign cards for a battle
#[derive(Args)]
#[command(after_help = "Examples:\n  muster deal 3 reds 2\n  muster deal 3 blues 1 --cards 21")]
pub struct DealArgs {
    /// A battle's number, or a place for its latest battle
    battle: String,
    /// The side that gets them
    side: String,
    /// How many
    #[arg(value_name = "N")]
    count: u32,
    /// The cards as drawn at the table, by number or name
    #[arg(long, value_name = "CARDS")]
    cards: Option<Vec<Id>>,
    #[command(flatten)]
    ruling: RulingFlag,
    #[command(flatten)]
    pub phrase: PhraseFlag,
}

impl From<DealArgs> for Move {
    fn from(args: DealArgs) -> Move {
        let typed = TableInput {
            dice: None,
            cards: args.cards,
            ruling: args.ruling.ruling,
        };
        Move::Direct(Direction::Deal {
            battle: args.battle,
            side: args.side,
            cards: args.count,
            typed,
        })
    }
}

/// Under the club's own rules: give a region to a side, or free it
#[derive(Args)]
#[command(after_help = "Examples:\n  muster hold saltpans reds\n  muster hold saltpans none")]
pub struct HoldArgs {
    /// Its name, an alias, or the first few letters
    region: String,
    /// A side, or `none`
    side: String,
}

impl From<HoldArgs> for Move {
    fn from(HoldArgs { region, side }: HoldArgs) -> Move {
        Move::Direct(Direction::Hold {
            region,
            holder: Some(side).filter(|side| fold(side) != NONE),
        })
    }
}

/// Under the club's own rules: end the campaign
#[derive(Args)]
#[command(after_help = "Examples:\n  muster end reds\n  muster end draw")]
pub struct EndArgs {
    /// A side, or `draw`
    #[arg(required = true)]
    winner: Vec<String>,
}

impl From<EndArgs> for Move {
    fn from(args: EndArgs) -> Move {
        Move::Direct(Direction::End {
            winner: args.winner.join(" "),
        })
    }
}
