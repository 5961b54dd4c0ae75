//! `print`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::new::GameFlags;
use super::{Globals, NamedFiles, word};
use crate::app::{AuditSubject, Documents, GameChoice, PrintRequest};
use crate::base::{Error, Result};
use crate::print::{Backs, Binding, CardLayout, CardService, Format, Paper};
use crate::template_input::PrintedDeck;

/// Print setup sheets, the map, rosters, cards, the rules in brief, news, the book or an audit
///
/// Files go to output/NAME, in place of any that were printed before.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster print battle\n  muster print map --format png\n  \
                                        muster print all --paper letter"
)]
pub struct PrintArgs {
    #[command(subcommand)]
    documents: DocumentArgs,
    #[command(flatten, next_help_heading = "Printing")]
    pub options: PrintOptions,
}

#[derive(Subcommand)]
enum DocumentArgs {
    /// Setup sheets: every battle that is ready and has no result, or else the latest
    #[command(after_help = "Examples:\n  muster print battle\n  muster print battle 3")]
    Battle {
        /// A number, or a region for its latest battle
        battle: Option<String>,
    },
    /// Who holds what, this round's attacks, the score and who is next
    #[command(after_help = "Example:\n  muster print map --format png")]
    Map {
        /// The map alone, across 2 sheets each way, or up to 4
        #[arg(long, value_name = "SHEETS", num_args = 0..=1, default_missing_value = "2")]
        poster: Option<u8>,
    },
    /// Each side's players, regions, retained cards and the miniatures to bring
    #[command(after_help = "Example:\n  muster print roster")]
    Roster,
    /// The campaign's rules in brief. With --rules or --pack it needs no ledger
    #[command(after_help = "Example:\n  muster print reference --rules marching")]
    Reference(NoLedger),
    /// The campaign book, with the ledger attached
    #[command(after_help = "Examples:\n  muster print book\n  muster print book --at 120")]
    Book {
        /// Two pages to a side, to print on both sides (flipped on the short edge) and fold
        #[arg(long)]
        booklet: bool,
        /// binder: an inside and a cover, for a print service such as Lulu
        #[arg(long = "for", value_name = "SERVICE", conflicts_with = "booklet",
            value_parser = word("service", &["binder"], |it| it))]
        service: Option<&'static str>,
        /// stapled (the default; 4 to 48 pages) or paperback (32 to 800)
        #[arg(long, requires = "service", value_parser = word("binding", Binding::ALL, Binding::id))]
        binding: Option<Binding>,
    },
    /// The last night's news: a picture (png, the default) or text for the club's chat, or a page for its wall (pdf)
    #[command(
        after_help = "Examples:\n  muster print dispatch\n  muster print dispatch --format text --since 40"
    )]
    Dispatch {
        /// Tell of all that came after this entry, or from this day on
        #[arg(long, value_name = "ENTRY|DAY")]
        since: Option<String>,
    },
    /// One battle with its maps, armies, accounts and photographs, as pdf, or as html or markdown for a blog
    #[command(after_help = "Example:\n  muster print report 3 --format html")]
    Report {
        /// A number, or a region for its latest battle
        battle: String,
    },
    /// A sheet for measuring how far your printer moves the backs of cards. It needs no ledger
    #[command(after_help = "Example:\n  muster print offset")]
    Offset {
        /// For a printer that flips the paper on its short edge
        #[arg(long)]
        short_edge: bool,
    },
    /// Every document: the sheets that are due, map, roster, reference, decks, book and audit
    #[command(after_help = "Example:\n  muster print all --backs duplex")]
    All(BackFlags),
    /// A deck of cards, 63 x 88 mm. With --rules or --pack it needs no ledger
    #[command(
        after_help = "Examples:\n  muster print cards --rules populous --backs duplex\n  \
                            muster print cards --deck chance --battle 3"
    )]
    Cards(CardFlags),
    /// The audit of a roll, a battle, a tally or the whole campaign
    #[command(after_help = "Example:\n  muster print audit --roll 12")]
    Audit {
        /// One roll, by its number
        #[arg(long, value_name = "N", conflicts_with = "battle")]
        roll: Option<u32>,
        /// One battle: a number, or a region for its latest
        #[arg(long)]
        battle: Option<String>,
        /// Every change to one tally
        #[arg(long, value_name = "NAME", conflicts_with_all = ["roll", "battle"])]
        tally: Option<String>,
    },
}

#[derive(Args)]
struct NoLedger {
    #[command(flatten)]
    game: GameFlags,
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
    /// Pictures for a service: mpc (MakePlayingCards), gamecrafter, or tts (Tabletop Simulator)
    #[arg(long = "for", value_name = "SERVICE", conflicts_with_all = ["battle", "backs", "back_offset"],
        value_parser = word("service", CardService::ALL, CardService::id))]
    service: Option<CardService>,
    /// Only this side's chance deck
    #[arg(long, requires = "battle")]
    side: Option<String>,
    #[command(flatten)]
    backs: BackFlags,
    #[command(flatten)]
    no_ledger: NoLedger,
}

#[derive(Args)]
pub struct PrintOptions {
    /// a4 or letter
    #[arg(long, global = true, default_value = "a4", value_parser = word("paper", Paper::ALL, Paper::id))]
    paper: Paper,
    /// pdf, png, svg, or typst for a folder of Typst source; text for the dispatch; html or markdown for a report. If
    /// left out, it goes by the name in --out, or is pdf
    #[arg(long, global = true, value_parser = word("format", Format::ALL, Format::id))]
    format: Option<Format>,
    /// The file to write when one file results, otherwise the folder
    #[arg(long, global = true, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// A folder of your own templates, from `muster templates export`
    #[arg(long, global = true, value_name = "DIR")]
    pub templates: Option<PathBuf>,
    /// A folder of fonts, for letters that the built-in ones lack or for your templates
    #[arg(long, global = true, value_name = "DIR")]
    pub fonts: Option<PathBuf>,
}

#[derive(Args)]
pub struct BackFlags {
    /// none, duplex (overleaf, flipped on the long edge), duplex-short (on the short edge) or fold (beside the fronts)
    #[arg(long, default_value = "none", value_parser = word("kind of back", Backs::ALL, Backs::id))]
    backs: Backs,
    /// Millimetres right and down to move duplex backs, if your printer misaligns them
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = back_offset)]
    back_offset: Option<[f64; 2]>,
}

fn back_offset(typed: &str) -> Result<[f64; 2]> {
    let most = CardLayout::MOST_OFFSET;
    let length = |part: &str| part.trim().trim_end_matches("mm").trim().parse().ok();
    let within = |part| length(part).filter(|mm: &f64| mm.abs() <= most);
    typed
        .split_once(',')
        .and_then(|(x, y)| Some([within(x)?, within(y)?]))
        .ok_or_else(|| {
            Error::usage(format!(
                "Give two numbers of millimetres, each within {most}, such as 0.5,-1."
            ))
        })
}

impl BackFlags {
    pub fn layout(&self) -> Result<CardLayout> {
        if self.back_offset.is_some() && !self.backs.are_overleaf() {
            return Err(
                Error::usage("--back-offset moves only duplex backs.").hint("Add --backs duplex.")
            );
        }
        Ok(CardLayout {
            backs: self.backs,
            back_offset: self.back_offset.unwrap_or_default(),
        })
    }
}

impl PrintArgs {
    /// Whether `--rules` or `--pack` could stand in for a ledger.
    pub fn can_do_without_ledger(&self) -> bool {
        matches!(
            self.documents,
            DocumentArgs::Reference(_) | DocumentArgs::Cards(_)
        )
    }

    pub fn into_request(
        self,
        globals: &Globals,
        files: &dyn NamedFiles,
    ) -> Result<(PrintRequest, PrintOptions)> {
        let documents = self.documents.documents()?;
        let game = match self.documents {
            DocumentArgs::Reference(flags)
            | DocumentArgs::Cards(CardFlags {
                no_ledger: flags, ..
            }) => flags.into_choice(globals, files)?,
            DocumentArgs::Offset { .. } => Some(GameChoice::default()),
            _ => None,
        };
        let PrintOptions {
            paper,
            format,
            ref out,
            ..
        } = self.options;
        let ending = out.as_ref().and_then(|out| out.extension());
        let named = [Format::Pdf, Format::Png, Format::Svg, Format::Text]
            .into_iter()
            .find(|format| {
                ending.is_some_and(|ending| ending.eq_ignore_ascii_case(format.extension()))
            });
        let is_dispatch = matches!(documents, Documents::Dispatch { .. });
        let named = named.filter(|&format| is_dispatch || format != Format::Text);
        let format = format
            .or(named)
            .unwrap_or(PrintRequest::from(documents.clone()).format);
        if documents == Documents::Booklet && format == Format::Typst {
            return Err(Error::usage(
                "A booklet's pages are arranged after Typst has set them, so it \
                has no source of its own.",
            )
            .hint("Leave out --booklet, or --format typst."));
        }
        Ok((
            PrintRequest {
                documents,
                game,
                paper,
                format,
            },
            self.options,
        ))
    }
}

impl NoLedger {
    fn into_choice(self, globals: &Globals, files: &dyn NamedFiles) -> Result<Option<GameChoice>> {
        match self.game.is_given() {
            true if globals.names_a_ledger() => {
                Err(Error::usage("A ledger has its own game and pack.")
                    .hint("Leave out -l and --at, or --rules and --pack."))
            }
            true => self.game.into_choice(self.set, files).map(Some),
            false if self.set.is_empty() => Ok(None),
            false => Err(Error::usage("A ledger has its own house rules.")
                .hint("Give --set with --rules or --pack.")),
        }
    }
}

impl DocumentArgs {
    fn documents(&self) -> Result<Documents> {
        Ok(match self {
            DocumentArgs::All(backs) => Documents::All(backs.layout()?),
            DocumentArgs::Battle { battle } => battle
                .clone()
                .map_or(Documents::SheetsDue, Documents::Sheet),
            DocumentArgs::Dispatch { since } => Documents::Dispatch {
                since: since.clone(),
            },
            DocumentArgs::Report { battle } => Documents::Report(battle.clone()),
            DocumentArgs::Map { poster } => poster.map_or(Documents::Map, Documents::Poster),
            DocumentArgs::Roster => Documents::Roster,
            DocumentArgs::Reference(_) => Documents::Reference,
            DocumentArgs::Book {
                service: Some(_),
                binding,
                ..
            } => Documents::ForBinder(binding.unwrap_or(Binding::Stapled)),
            DocumentArgs::Book { booklet: false, .. } => Documents::Book,
            DocumentArgs::Book { booklet: true, .. } => Documents::Booklet,
            DocumentArgs::Cards(CardFlags {
                deck,
                service: Some(service),
                ..
            }) => Documents::ForService(deck.unwrap_or(PrintedDeck::Campaign), *service),
            DocumentArgs::Offset { short_edge } => Documents::Offset(CardLayout {
                backs: if *short_edge {
                    Backs::DuplexShort
                } else {
                    Backs::Duplex
                },
                ..CardLayout::default()
            }),
            DocumentArgs::Cards(CardFlags {
                deck,
                battle,
                side,
                backs,
                ..
            }) => match (deck, battle.clone()) {
                (_, None) => {
                    Documents::Cards(deck.unwrap_or(PrintedDeck::Campaign), backs.layout()?)
                }
                (None | Some(PrintedDeck::Chance), Some(battle)) => Documents::ChanceDecks {
                    battle,
                    side: side.clone(),
                    layout: backs.layout()?,
                },
                _ => {
                    return Err(Error::usage("Only the chance deck differs by battle.")
                        .hint("Leave out --battle."));
                }
            },
            DocumentArgs::Audit {
                roll,
                battle,
                tally,
            } => {
                let subject = roll
                    .map(AuditSubject::Roll)
                    .or(battle.clone().map(AuditSubject::Battle))
                    .or(tally.clone().map(|name| AuditSubject::Tally(name, None)));
                Documents::Audit(subject.unwrap_or(AuditSubject::Campaign))
            }
        })
    }
}
