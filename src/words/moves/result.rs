//! `result`, `describe`, `note` and `edit`.

use clap::Args;
use ecow::EcoString;

use super::photos::Photos;
use super::roll::DiceFlag;
use super::{PhraseFlag, RulingFlag};
use crate::app::{AsGiven, Move};
use crate::base::Result;
use crate::game::{BattleReport, Chapter, Margin, Retelling, TableInput};
use crate::words::{NamedFiles, word};

/// Record who won a battle
#[derive(Args)]
#[command(after_help = "Examples:\n  muster result 2 Fairfax\n  \
                        muster result 3 draw --name \"Mill Ridge\" --date 2026-03-05 --photo table.jpg\n  \
                        muster result 4 --by-dice")]
pub struct ResultArgs {
    /// A battle's number, or a region for its latest battle
    battle: String,
    /// A side, a player, or `draw`
    #[arg(required_unless_present = "by_dice", conflicts_with_all = ["by_dice", "dice", "ruling"])]
    winner: Option<String>,
    /// Settle it without a game: a d6 each plus bordering regions, until one side wins
    #[arg(long)]
    by_dice: bool,
    #[command(flatten)]
    story: StoryFlags,
    #[command(flatten)]
    dice: DiceFlag,
    #[command(flatten)]
    ruling: RulingFlag,
    #[command(flatten)]
    pub phrase: PhraseFlag,
}

#[derive(Args)]
struct StoryFlags {
    /// A name for the battle
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<EcoString>,
    /// How it went, for the book
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<EcoString>,
    /// The day that it was really played: 2026-03-05, "5 March 2026", today or yesterday
    #[arg(long, value_name = "DAY")]
    date: Option<String>,
    /// Of the victory: narrow, clear or crushing
    #[arg(long, value_parser = word("margin", Margin::ALL, Margin::id))]
    margin: Option<Margin>,
    /// The units that a side lost, or SIDE:none. May be repeated
    #[arg(long, value_name = "SIDE:UNIT=N,...")]
    losses: Vec<String>,
    /// How many turns were played
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    #[command(flatten)]
    photos: Photos,
}

impl StoryFlags {
    fn read(self, files: &dyn NamedFiles) -> Result<BattleReport<AsGiven>> {
        let StoryFlags {
            name,
            note,
            date,
            margin,
            losses,
            turns,
            photos,
        } = self;
        let (photos, captions) = (photos.read(files)?, photos.captions);
        Ok(BattleReport {
            name,
            note,
            date,
            photos,
            captions,
            margin,
            turns,
            losses,
        })
    }
}

impl ResultArgs {
    pub fn into_move(self, files: &dyn NamedFiles) -> Result<Move> {
        let story = self.story.read(files)?;
        if let Some(winner) = self.winner {
            return Ok(Move::Result {
                battle: self.battle,
                winner,
                story,
            });
        }
        let table = TableInput {
            dice: self.dice.faces()?,
            cards: None,
            ruling: self.ruling.ruling,
        };
        Ok(Move::ResultByDice {
            battle: self.battle,
            table,
            story,
        })
    }
}

/// Add to what is told of a battle that has been fought
///
/// What is left out stays as it was. With --by, a note is that player's own account.
#[derive(Args)]
#[command(
    after_help = "Example:\n  muster describe 3 --margin narrow --losses reds:horse=2,foot=1 --turns 8"
)]
pub struct DescribeArgs {
    /// A battle's number, or a region for its latest battle
    battle: String,
    #[command(flatten)]
    story: StoryFlags,
}

impl DescribeArgs {
    pub fn into_move(self, files: &dyn NamedFiles) -> Result<Move> {
        Ok(Move::Describe {
            battle: self.battle,
            story: self.story.read(files)?,
        })
    }
}

/// Put a note, and any photographs, on the record
#[derive(Args)]
#[command(
    after_help = "Example:\n  muster note \"Rupert's horse never came back\" --battle 3 --photo rout.jpg"
)]
pub struct NoteArgs {
    /// What to say, in quotes
    #[arg(allow_hyphen_values = true)]
    text: EcoString,
    /// The battle that it is about
    #[arg(long)]
    battle: Option<String>,
    /// The year whose chapter of the book it goes in, if not this one
    #[arg(long, conflicts_with = "battle")]
    year: Option<u16>,
    /// It goes at the front of the book
    #[arg(long, conflicts_with_all = ["battle", "year"])]
    foreword: bool,
    #[command(flatten)]
    photos: Photos,
}

impl NoteArgs {
    pub fn into_move(self, files: &dyn NamedFiles) -> Result<Move> {
        Ok(Move::Note {
            photos: self.photos.read(files)?,
            captions: self.photos.captions,
            text: self.text,
            battle: self.battle,
            chapter: self
                .year
                .map(Chapter::Year)
                .or(self.foreword.then_some(Chapter::Foreword)),
        })
    }
}

/// Correct a note or a story, or one of its photographs
///
/// The pages and the book then show it as corrected. The log keeps the earlier words.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster edit 12 --text \"The horse came back at dusk\"\n  \
                        muster edit 12 --photo-number 2 --caption \"The bridge\" --cover"
)]
pub struct EditArgs {
    /// The entry that has the note, as `log` numbers it
    entry: u32,
    /// Its words, in place of all that it said
    #[arg(long, allow_hyphen_values = true)]
    text: Option<EcoString>,
    /// The photograph that the other flags are about, from 1
    #[arg(long, value_name = "N")]
    photo_number: Option<usize>,
    /// The photograph's caption. An empty one takes it away
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    caption: Option<EcoString>,
    /// Keep the note, or that photograph, off the pages and out of print. The ledger still holds it
    #[arg(long)]
    hide: bool,
    /// Show it again
    #[arg(long, conflicts_with = "hide")]
    show: bool,
    /// Turn the photograph clockwise, by so many quarters
    #[arg(long, value_name = "QUARTERS", num_args = 0..=1, default_missing_value = "1")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=3))]
    turn: Option<u8>,
    /// Put the photograph on the book's cover
    #[arg(long)]
    cover: bool,
    /// Take it off the cover
    #[arg(long, conflicts_with = "cover")]
    no_cover: bool,
}

impl From<EditArgs> for Move {
    fn from(args: EditArgs) -> Move {
        Move::Edit(Retelling {
            entry: args.entry,
            text: args.text,
            photo: args.photo_number,
            caption: args.caption,
            hidden: (args.hide || args.show).then_some(args.hide),
            quarters: args.turn.unwrap_or(0),
            cover: (args.cover || args.no_cover).then_some(args.cover),
        })
    }
}
