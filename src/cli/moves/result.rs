//! `result` and `note`.

use std::path::PathBuf;

use chrono::{Datelike, Local, NaiveDate};
use clap::Args;
use ecow::EcoString;

use super::roll::TypedDice;
use super::{Asked, ByRuling, Phrase};
use crate::base::names::{self, Candidate, fold};
use crate::base::text::excerpt;
use crate::base::{Error, Result, Side};
use crate::campaign::photos::Import;
use crate::campaign::{Campaign, WriteOptions};
use crate::game::{BattleReport, Command, Photo, State, TableInput, Winner};

/// Record who won a battle
#[derive(Args)]
#[command(after_help = "Examples:\n  muster result yorkshire Fairfax\n  \
                        muster result 3 draw --name \"Edgehill\" --date 2026-03-05 --photo table.jpg\n  \
                        muster result wales --by-dice")]
pub struct Outcome {
    /// A battle's number, or a region for its latest battle
    battle: String,
    /// A side, a player, or `draw`
    #[arg(required_unless_present = "by_dice", conflicts_with_all = ["by_dice", "dice", "ruling"])]
    winner: Option<String>,
    /// Settle it without a game: a d6 each plus bordering regions, until one side wins
    #[arg(long)]
    by_dice: bool,
    /// A name for the battle
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<EcoString>,
    /// How it went, for the book
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<EcoString>,
    /// The day that it was really played: 2026-03-05, "5 March 2026", today or yesterday
    #[arg(long, value_name = "DAY")]
    date: Option<String>,
    #[command(flatten)]
    photos: Photos,
    #[command(flatten)]
    dice: TypedDice,
    #[command(flatten)]
    ruling: ByRuling,
    #[command(flatten)]
    phrase: Phrase,
}

#[derive(Args)]
struct Photos {
    /// A photograph for the book, which is copied beside the ledger. May be repeated
    #[arg(long, value_name = "FILE")]
    photo: Vec<PathBuf>,
}

impl Photos {
    fn import(&self, campaign: &Campaign) -> Result<(Vec<Photo>, Vec<Import>)> {
        let import =
            |file: &PathBuf| Import::new(file, campaign.path()).map(|import| (import.photo.clone(), import));
        self.photo.iter().map(import).collect()
    }
}

/// A side, `draw`, or anyone who fought in the battle.
pub(super) fn winner(state: &State, number: u32, typed: &str) -> Result<Winner> {
    let battle = state.battle(number)?;
    let mut known: Vec<Candidate<Winner>> = state.pack.side_candidates(|side| Some(side).into()).collect();
    known.push(Candidate::new(Winner::Draw, Winner::Draw.id(), Winner::Draw.id()));
    for side in Side::BOTH {
        let force = &battle.forces[side];
        let mut present: Vec<_> = force.leader.iter().chain(&force.stand_in).chain(&force.allies).collect();
        present.sort();
        present.dedup();
        known.extend(present.into_iter().map(|id| Candidate::new(Some(side).into(), id, state.name(id))));
    }
    let absent = |player: &&crate::game::Player| {
        fold(&player.name) == fold(typed) && known.iter().all(|known| known.id != player.id.as_str())
    };
    if let Some(player) = state.players.iter().find(absent) {
        let choices = crate::base::text::list(known.iter().map(|known| known.name), "or");
        return Err(Error::refused(format!("{} did not fight in battle {number}.", player.name))
            .hint(format!("The winner is one of: {choices}.")));
    }
    names::find("side or commander in that battle", typed, known)
}

fn day(typed: &str, signature: &WriteOptions) -> Result<NaiveDate> {
    let today = signature.time.map_or_else(|| Local::now().date_naive(), |fixed| fixed.date_naive());
    let formats = ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%B %d %Y", "%B %d, %Y"];
    let day = match fold(typed).as_str() {
        "today" => Some(today),
        "yesterday" => today.pred_opt(),
        _ => formats.iter().find_map(|format| NaiveDate::parse_from_str(typed.trim(), format).ok()),
    };
    day.filter(|day| (1000..=9999).contains(&day.year())).ok_or_else(|| {
        Error::refused(format!("\"{}\" is not a day that can be read only one way.", excerpt(typed)))
            .hint("Write it like 2026-03-05 or \"5 March 2026\", or say today or yesterday.")
    })
}

impl Outcome {
    pub(super) fn ask(self, campaign: &Campaign, signature: &WriteOptions) -> Result<Asked> {
        let state = campaign.state();
        let battle = state.find_battle(&self.battle)?;
        let (photos, imports) = self.photos.import(campaign)?;
        let date = self.date.map(|date| day(&date, signature)).transpose()?;
        let report = Box::new(BattleReport { name: self.name, date, note: self.note, photos });
        let command = match self.winner {
            Some(typed) => Command::Result { battle, winner: winner(state, battle, &typed)?, report },
            None => {
                let typed = Box::new(TableInput {
                    dice: self.dice.faces()?,
                    cards: None,
                    ruling: self.ruling.ruling,
                });
                Command::ResultByDice { battle, typed, report }
            }
        };
        Ok(Asked { command, photos: imports, phrase: self.phrase })
    }
}

/// Put a note, and any photographs, on the record
#[derive(Args)]
#[command(
    after_help = "Example:\n  muster note \"Rupert's horse never came back\" --battle wales --photo rout.jpg"
)]
pub struct Note {
    /// What to say, in quotes
    #[arg(allow_hyphen_values = true)]
    text: EcoString,
    /// The battle that it is about
    #[arg(long)]
    battle: Option<String>,
    #[command(flatten)]
    photos: Photos,
}

impl Note {
    pub(super) fn ask(self, campaign: &Campaign) -> Result<Asked> {
        let battle = self.battle.map(|battle| campaign.state().find_battle(&battle)).transpose()?;
        let (photos, imports) = self.photos.import(campaign)?;
        Ok(Asked { photos: imports, ..Command::Note { text: self.text, battle, photos }.into() })
    }
}
