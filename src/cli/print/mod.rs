//! `print`: which documents were asked for.

mod backs;
mod how;

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};
use serde_json::json;

use super::context::Context;
use super::new::Game;
use super::out::usage_error;
use crate::base::{Error, Result, names};
use crate::campaign::Campaign;
use crate::game::State;
use crate::pack::HouseRules;
use crate::print::{Document, Format, JobBuilder, Printed, Typesetter};
use crate::report::audit::Subject;
use crate::report::next;
use crate::report::paper::{PrintedDeck, sheets_due};
use backs::BackFlags;
use how::{Done, How};

/// Print setup sheets, the map, rosters, cards, the rules in brief, the book or an audit
///
/// Files go to output/NAME, in place of any that were printed before.
#[derive(Parser)]
#[command(
    name = "print",
    after_help = "Examples:\n  muster print battle\n  muster print map --format png\n  \
                                        muster print all --paper letter"
)]
pub struct Print {
    #[command(subcommand)]
    what: What,
    #[command(flatten, next_help_heading = "Printing")]
    how: How,
}

#[derive(Subcommand)]
enum What {
    /// Setup sheets: every battle that is ready and has no result, or else the latest
    #[command(after_help = "Examples:\n  muster print battle\n  muster print battle yorkshire")]
    Battle {
        /// A number, or a region for its latest battle
        battle: Option<String>,
    },
    /// Who holds what, this round's attacks, the score and who is next
    #[command(after_help = "Example:\n  muster print map --format png")]
    Map,
    /// Each side's players, regions, retained cards and the miniatures to bring
    #[command(after_help = "Example:\n  muster print roster")]
    Roster,
    /// The campaign's rules in brief. With --rules or --pack it needs no ledger
    #[command(after_help = "Example:\n  muster print reference --rules marching")]
    Reference(NoLedger),
    /// The campaign book, with the ledger attached
    #[command(after_help = "Examples:\n  muster print book\n  muster print book --at 120")]
    Book,
    /// Every document: the sheets that are due, map, roster, reference, decks, book and audit
    #[command(after_help = "Example:\n  muster print all --backs duplex")]
    All(BackFlags),
    /// A deck of cards, 63 x 88 mm. With --rules or --pack it needs no ledger
    #[command(after_help = "Examples:\n  muster print cards --rules populous --backs duplex\n  \
                            muster print cards --deck chance --battle 3")]
    Cards(CardFlags),
    /// The audit of a roll, a battle or the whole campaign
    #[command(after_help = "Example:\n  muster print audit --roll 12")]
    Audit {
        /// One roll, by its number
        #[arg(long, value_name = "N", conflicts_with = "battle")]
        roll: Option<u32>,
        /// One battle: a number, or a region for its latest
        #[arg(long)]
        battle: Option<String>,
    },
}

#[derive(Args)]
struct NoLedger {
    #[command(flatten)]
    game: Game,
    /// A house rule, with --rules or --pack. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

#[derive(Args)]
struct CardFlags {
    /// campaign (the default), terrain, actions, events or chance
    #[arg(long, value_parser = word("deck", PrintedDeck::ALL, PrintedDeck::id))]
    deck: Option<PrintedDeck>,
    /// The chance decks of this battle, in place of the whole stock
    #[arg(long, conflicts_with_all = ["rules", "pack"])]
    battle: Option<String>,
    /// Only this side's chance deck
    #[arg(long, requires = "battle")]
    side: Option<String>,
    #[command(flatten)]
    backs: BackFlags,
    #[command(flatten)]
    no_ledger: NoLedger,
}

fn word<T: Copy + Send + Sync>(
    what: &'static str,
    all: &'static [T],
    id: fn(T) -> &'static str,
) -> impl Fn(&str) -> Result<T> + Clone + Send + Sync {
    move |typed| names::word(what, typed, all, id)
}

impl Print {
    pub fn run(self, context: &Context) -> Result<()> {
        let done = match &self.what {
            What::Reference(flags) | What::Cards(CardFlags { no_ledger: flags, .. })
                if flags.game.is_given() =>
            {
                if context.globals.ledger.is_some() || context.globals.at.is_some() {
                    return Err(Error::usage("A ledger has its own game and pack.")
                        .hint("Leave out -l and --at, or --rules and --pack."));
                }
                let pack = flags.game.pack()?;
                let house = HouseRules::new(&pack, &flags.set)?;
                self.print(context, &JobBuilder::pack(&pack, &house), None, None)?
            }
            What::Reference(flags) | What::Cards(CardFlags { no_ledger: flags, .. }) => {
                if !flags.set.is_empty() {
                    return Err(Error::usage("A ledger has its own house rules.")
                        .hint("Give --set with --rules or --pack."));
                }
                context
                    .ledger()
                    .map_err(|error| error.hint("Or print for a game with no ledger: --rules populous"))?;
                self.print_campaign(context, &context.open()?, None)?
            }
            _ => self.print_campaign(context, &context.open()?, None)?,
        };
        let files: Vec<_> = done.files.iter().map(|file| file.to_string_lossy()).collect();
        context.out.json(&json!({"files": files, "warnings": done.warnings}));
        Ok(())
    }

    fn from_words(words: &[&str]) -> Result<Self> {
        Print::try_parse_from(["print"].iter().chain(words)).map_err(|wrong| usage_error(&wrong))
    }

    fn print_campaign(&self, context: &Context, campaign: &Campaign, folder: Option<&Path>) -> Result<Done> {
        self.print(context, &JobBuilder::campaign(campaign), Some(campaign.state()), folder)
    }

    fn print(
        &self,
        context: &Context,
        jobs: &JobBuilder,
        state: Option<&State>,
        folder: Option<&Path>,
    ) -> Result<Done> {
        self.how.print(context, jobs, &self.what.documents(jobs, state)?, folder)
    }
}

impl What {
    fn documents(&self, jobs: &JobBuilder, state: Option<&State>) -> Result<Vec<Document>> {
        let state = || state.ok_or_else(|| Error::refused("That document needs a ledger."));
        Ok(vec![match self {
            What::All(backs) => return Ok(jobs.everything(backs.layout()?)),
            What::Battle { battle: None } => return due_sheets(state()?),
            What::Battle { battle: Some(battle) } => Document::Battle(state()?.find_battle(battle)?),
            What::Map => Document::Map,
            What::Roster => Document::Roster,
            What::Reference(_) => Document::Reference,
            What::Book => Document::Book,
            What::Cards(CardFlags { deck, battle: None, backs, .. }) => {
                Document::Cards(deck.unwrap_or(PrintedDeck::Campaign), backs.layout()?)
            }
            What::Cards(CardFlags {
                deck: None | Some(PrintedDeck::Chance),
                battle: Some(battle),
                side,
                backs,
                ..
            }) => {
                let state = state()?;
                let side = side.as_deref().map(|side| state.pack.find_side(side)).transpose()?;
                Document::ChanceDecks(state.find_battle(battle)?, side, backs.layout()?)
            }
            What::Cards(_) => {
                return Err(
                    Error::usage("Only the chance deck differs by battle.").hint("Leave out --battle.")
                );
            }
            What::Audit { roll: Some(roll), .. } => Document::Audit(Subject::Roll(*roll)),
            What::Audit { battle: Some(battle), .. } => {
                Document::Audit(Subject::Battle(state()?.find_battle(battle)?))
            }
            What::Audit { .. } => Document::Audit(Subject::Campaign),
        }])
    }
}

fn due_sheets(state: &State) -> Result<Vec<Document>> {
    let due = sheets_due(state);
    if due.is_empty() {
        let next = next::pending(state).into_iter().take(1).map(|step| format!("Next: {}", step.says));
        return Err(next.fold(Error::refused("No battle is ready for the table yet."), Error::hint));
    }
    Ok(due.into_iter().map(Document::Battle).collect())
}

/// Does `muster print WORDS…` for `play`: says where each file went, and gives the paths.
/// `folder` stands for `output/NAME`. It gives no JSON; the caller does.
pub fn print_words(
    context: &Context,
    campaign: &Campaign,
    words: &[&str],
    folder: Option<&Path>,
) -> Result<Vec<PathBuf>> {
    let done = Print::from_words(words)?.print_campaign(context, campaign, folder);
    Typesetter::clear_caches();
    done.map(|done| done.files)
}

/// Prints these documents into a folder, with no flags, for `demo`.
pub fn print_plainly(
    context: &Context,
    jobs: &JobBuilder,
    documents: &[Document],
    folder: &Path,
) -> Result<Vec<PathBuf>> {
    Ok(Print::from_words(&["all"])?.how.print(context, jobs, documents, Some(folder))?.files)
}

/// What `muster print WORDS…` would write, for the library.
pub fn render(campaign: &Campaign, words: &[&str]) -> Result<(Vec<Printed>, Format)> {
    let Print { what, how } = Print::from_words(words)?;
    let other_game = matches!(&what, What::Reference(flags) | What::Cards(CardFlags { no_ledger: flags, .. })
        if flags.game.is_given() || !flags.set.is_empty());
    // Only the `muster` program can start the child process that keeps a template within bounds.
    if how.out.is_some() || how.templates.is_some() || other_game {
        return Err(Error::usage(
            "--out, --templates, --rules, --pack and --set are for the command line only.",
        ));
    }
    let jobs = JobBuilder::campaign(campaign);
    let printed = how.set(&jobs, &what.documents(&jobs, Some(campaign.state()))?, || ());
    Typesetter::clear_caches();
    Ok((printed?, how.format))
}
