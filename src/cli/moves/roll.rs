//! `roll`, `next` and `chance`.

use clap::Args;

use super::{Asked, ByRuling, Phrase, items};
use crate::base::text::excerpt;
use crate::base::{Error, Id, Result};
use crate::dice::{Expression, StepName};
use crate::game::{self, Command, State, TableInput};

/// Make the one roll or draw that is due, or put any other roll on the record
///
/// With --dice or --cards, Muster takes what fell at the table. When both sides roll, the Royalist
/// die comes first. For terrain, --cards are the cards and --dice their facings.
#[derive(Args)]
#[command(after_help = "Examples:\n  muster roll\n  muster roll --dice 3,5\n  muster roll --cards 21,33\n  \
                        muster roll 2d6 --for \"Rupert's charge\" --battle wales")]
pub struct Roll {
    /// Dice for a roll that no rule asks for, such as 2d6
    #[arg(value_name = "DICE", requires = "purpose")]
    free: Option<String>,
    /// What that roll is for
    #[arg(long = "for", value_name = "TEXT", requires = "free", allow_hyphen_values = true)]
    purpose: Option<String>,
    /// The battle that it belongs to
    #[arg(long, requires = "free")]
    battle: Option<String>,
    #[command(flatten)]
    dice: TypedDice,
    /// The cards as drawn, by number or name
    #[arg(long, value_name = "CARDS", conflicts_with = "free")]
    cards: Option<Vec<String>>,
    #[command(flatten)]
    ruling: ByRuling,
    #[command(flatten)]
    phrase: Phrase,
}

#[derive(Args)]
pub struct TypedDice {
    /// The faces as rolled, such as 3,5
    #[arg(long, value_name = "FACES", allow_hyphen_values = true)]
    dice: Option<Vec<String>>,
}

impl TypedDice {
    pub fn faces(&self) -> Result<Option<Vec<u32>>> {
        let face = |typed: &str| {
            typed.parse().map_err(|_| {
                Error::refused(format!("No die can show \"{}\".", excerpt(typed)))
                    .hint("Type the faces with commas between them, such as --dice 3,5.")
            })
        };
        self.dice
            .as_deref()
            .map(|dice| items(dice).flat_map(str::split_whitespace).map(face).collect())
            .transpose()
    }
}

/// A title may have a comma in it, so the whole is tried before its parts.
fn cards(
    typed: &Option<Vec<String>>,
    find: impl Fn(&str) -> Result<Id>,
    title: impl Fn(&str) -> bool,
) -> Result<Option<Vec<Id>>> {
    let each = |list: &String| match list {
        _ if list.trim().eq_ignore_ascii_case("none") => Vec::new(),
        _ if title(list) => vec![find(list)],
        _ => items(std::slice::from_ref(list)).map(&find).collect(),
    };
    typed.as_ref().map(|lists| lists.iter().flat_map(each).collect()).transpose()
}

impl Roll {
    pub(super) fn ask(self, state: &State) -> Result<Asked> {
        let pack = &state.pack;
        let due = game::pending(state).into_iter().next().filter(game::Step::is_roll).map(|step| step.name);
        let find = |card: &str| match due {
            Some(StepName::Terrain) => pack.find_terrain(card),
            Some(StepName::Event) => pack.pre_battle.find_event(card),
            Some(StepName::Cards) => pack.find_card(card),
            // The rules will say why no cards are wanted.
            _ => Ok(card.into()),
        };
        let is_title =
            |typed: &str| pack.cards.iter().any(|card| card.title.eq_ignore_ascii_case(typed.trim()));
        let (dice, cards) = (self.dice.faces()?, cards(&self.cards, find, is_title)?);
        let typed = Box::new(TableInput { dice, cards, ruling: self.ruling.ruling });
        let command = match self.free {
            None => Command::Roll(typed),
            Some(roll) => Command::FreeRoll {
                roll: Expression::parse(&roll)?,
                purpose: self.purpose.unwrap_or_default().into(),
                battle: self.battle.map(|battle| state.find_battle(&battle)).transpose()?,
                typed,
            },
        };
        Ok(Asked { phrase: self.phrase, ..command.into() })
    }
}

/// Make every roll that is due, up to the next decision
#[derive(Args)]
#[command(after_help = "Example:\n  muster next")]
pub struct Next {
    #[command(flatten)]
    phrase: Phrase,
}

impl Next {
    pub(super) fn ask(self) -> Asked {
        Asked { phrase: self.phrase, ..Command::Next.into() }
    }
}

/// Draw a chance card during a battle that had the pre-battle game
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster chance 1 royalist\n  muster chance wales parliament --cards rally"
)]
pub struct Chance {
    /// A battle's number, or a region for its latest battle
    battle: String,
    /// The side whose turn is starting
    side: String,
    /// The card as drawn at the table
    #[arg(long, value_name = "CARD")]
    cards: Option<Vec<String>>,
    #[command(flatten)]
    ruling: ByRuling,
    #[command(flatten)]
    phrase: Phrase,
}

impl Chance {
    pub(super) fn ask(self, state: &State) -> Result<Asked> {
        let cards = cards(&self.cards, |card| state.pack.pre_battle.find_chance(card), |_| false)?;
        let command = Command::Chance {
            battle: state.find_battle(&self.battle)?,
            side: state.pack.find_side(&self.side)?,
            typed: Box::new(TableInput { dice: None, cards, ruling: self.ruling.ruling }),
        };
        Ok(Asked { phrase: self.phrase, ..command.into() })
    }
}
