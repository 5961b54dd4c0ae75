//! `roll`, `tally`, `next` and `chance`.

use clap::Args;

use super::{PhraseFlag, RulingFlag};
use crate::app::{Move, read_faces};
use crate::base::{Id, Result};
use crate::dice::Expression;
use crate::game::TableInput;

/// Make the one roll or draw that is due, roll on a table, or put any other roll on the record
///
/// With --dice or --cards, Muster takes what fell at the table. When both sides roll, the first side's
/// die comes first. For terrain, --cards are the cards and --dice their facings.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster roll\n  muster roll --dice 3,5\n  muster roll --cards 21,33\n  \
                        muster roll 2d6 --for \"Rupert's charge\" --battle 3\n  \
                        muster roll --table weather --modifier -1 --battle 3",
    group = clap::ArgGroup::new("asked-for").args(["free", "table"])
)]
pub struct RollArgs {
    /// Dice for a roll that no rule asks for, such as 2d6
    #[arg(value_name = "DICE", requires = "purpose")]
    free: Option<String>,
    /// One of the pack's tables, to roll on
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// What is added to the roll on that table
    #[arg(
        long,
        value_name = "N",
        requires = "table",
        allow_negative_numbers = true
    )]
    modifier: Option<i32>,
    /// What the roll is for
    #[arg(
        long = "for",
        value_name = "TEXT",
        requires = "asked-for",
        allow_hyphen_values = true
    )]
    purpose: Option<String>,
    /// The battle that it belongs to
    #[arg(long, requires = "asked-for")]
    battle: Option<String>,
    #[command(flatten)]
    dice: DiceFlag,
    /// The cards as drawn, by number or name
    #[arg(long, value_name = "CARDS", conflicts_with = "asked-for")]
    cards: Option<Vec<Id>>,
    #[command(flatten)]
    ruling: RulingFlag,
    #[command(flatten)]
    pub phrase: PhraseFlag,
}

#[derive(Args)]
pub struct DiceFlag {
    /// The faces as rolled, such as 3,5
    #[arg(long, value_name = "FACES", allow_hyphen_values = true)]
    dice: Option<Vec<String>>,
}

impl DiceFlag {
    pub fn faces(&self) -> Result<Option<Vec<u32>>> {
        self.dice.as_deref().map(read_faces).transpose()
    }
}

impl RollArgs {
    pub fn into_move(self) -> Result<Move> {
        let table = TableInput {
            dice: self.dice.faces()?,
            cards: self.cards,
            ruling: self.ruling.ruling,
        };
        if let Some(name) = self.table {
            let (modifier, purpose) = (self.modifier.unwrap_or(0), self.purpose.map(Into::into));
            return Ok(Move::RollOnTable {
                name,
                modifier,
                purpose,
                battle: self.battle,
                table,
            });
        }
        let Some(dice) = self.free else {
            return Ok(Move::Roll(table));
        };
        Ok(Move::FreeRoll {
            dice: Expression::parse(&dice)?,
            purpose: self.purpose.unwrap_or_default().into(),
            battle: self.battle,
            table,
        })
    }
}

/// Change a named number, such as gold or victory points. Its first use makes it
#[derive(Args)]
#[command(after_help = "Examples:\n  muster tally Gold =10 --for Rupert\n  \
    muster tally Gold +2d6 --for Rupert --why plunder\n  muster tally \"Victory points\" -2 --for blues")]
pub struct TallyArgs {
    /// What is counted
    name: String,
    /// +3 adds, -2 takes away and =10 sets it. Dice will do, as in +2d6
    #[arg(allow_hyphen_values = true)]
    amount: String,
    /// A side, a player, a region or a name on the roster
    #[arg(long = "for", value_name = "OWNER")]
    owner: String,
    /// The reason, for the record
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    why: Option<String>,
    /// It is a new tally, though its name is near to another's
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    dice: DiceFlag,
    #[command(flatten)]
    ruling: RulingFlag,
    #[command(flatten)]
    pub phrase: PhraseFlag,
}

impl TallyArgs {
    pub fn into_move(self) -> Result<Move> {
        Ok(Move::Tally {
            table: TableInput {
                dice: self.dice.faces()?,
                cards: None,
                ruling: self.ruling.ruling,
            },
            name: self.name.into(),
            amount: self.amount,
            owner: self.owner,
            why: self.why.map(Into::into),
            is_new: self.new,
        })
    }
}

/// Make every roll that is due, up to the next decision
#[derive(Args)]
#[command(after_help = "Example:\n  muster next")]
pub struct NextArgs {
    #[command(flatten)]
    pub phrase: PhraseFlag,
}

/// Draw a chance card during a battle that had the pre-battle game
#[derive(Args)]
#[command(after_help = "Examples:\n  muster chance 1 reds\n  muster chance 1 blues --cards rally")]
pub struct ChanceArgs {
    /// A battle's number, or a region for its latest battle
    battle: String,
    /// The side whose turn is starting
    side: String,
    /// The card as drawn at the table
    #[arg(long, value_name = "CARD")]
    cards: Option<Vec<Id>>,
    #[command(flatten)]
    ruling: RulingFlag,
    #[command(flatten)]
    pub phrase: PhraseFlag,
}

impl From<ChanceArgs> for Move {
    fn from(args: ChanceArgs) -> Move {
        let table = TableInput {
            dice: None,
            cards: args.cards,
            ruling: args.ruling.ruling,
        };
        Move::Chance {
            battle: args.battle,
            side: args.side,
            table,
        }
    }
}
