//! The commands that append one entry. Each turns what was typed into a canonical command.

mod action;
mod auto;
mod result;
mod roll;
mod table;
mod turn;
mod umpire;
mod undo;

use std::path::PathBuf;

pub use action::unseen_pick;
use clap::{Args, Parser, Subcommand};
use serde::Serialize;
pub use umpire::unit_counts;

use super::context::Context;
use super::out::{self, FAINT, Out, PLAIN, STRONG, WARNING};
use super::status;
use crate::base::Result;
use crate::base::text::list;
use crate::campaign::photos::Import;
use crate::campaign::{Campaign, WriteOptions};
use crate::game::{Command, Event, State};
use crate::report::{log, stale};

#[derive(Subcommand)]
pub enum Move {
    Roll(roll::Roll),
    Next(roll::Next),
    Order(turn::Order),
    Attack(turn::Attack),
    Pass(turn::Pass),
    Defend(turn::Defend),
    Choose(turn::Choose),
    Reroll(turn::Reroll),
    Action(action::Action),
    Result(result::Outcome),
    Join(table::Join),
    Use(table::Use),
    Terrain(table::Terrain),
    Chance(roll::Chance),
    Note(result::Note),
    Auto(auto::Auto),
    Undo(undo::Undo),
    Umpire(umpire::Umpire),
    Reseal(undo::Reseal),
}

#[derive(Args, Default)]
pub struct Phrase {
    /// With sealed dice: an opponent's answer to the latest receipt
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    phrase: Option<String>,
}

#[derive(Args, Default)]
pub struct ByRuling {
    /// Accept what the rules would refuse, and put this reason on the record
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    ruling: Option<ecow::EcoString>,
}

/// A command in canonical form, with what goes with it but not into the ledger.
struct Asked {
    command: Command,
    photos: Vec<Import>,
    phrase: Phrase,
}

impl From<Command> for Asked {
    fn from(command: Command) -> Self {
        Asked { command, photos: Vec::new(), phrase: Phrase::default() }
    }
}

/// What a move has to report besides its entry.
#[derive(Default, Serialize)]
pub struct Made {
    /// False when there was nothing to do.
    pub recorded: bool,
    /// The key of an action that has just been sealed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_file: Option<PathBuf>,
}

impl Move {
    /// Reads the arguments that would follow `muster`.
    pub fn from_words(words: impl IntoIterator<Item = String>) -> Result<Self> {
        #[derive(Parser)]
        #[command(name = "muster", no_binary_name = true)]
        struct Words {
            #[command(subcommand)]
            asked: Move,
        }
        Words::try_parse_from(words).map(|words| words.asked).map_err(|wrong| out::usage_error(&wrong))
    }

    pub fn make(self, campaign: &mut Campaign, signature: WriteOptions) -> Result<Made> {
        let (state, mut key) = (campaign.state(), None);
        let Asked { command, photos, phrase } = match self {
            Move::Undo(undo) => return undo.make(campaign, &signature),
            Move::Reseal(reseal) => return reseal.make(campaign, &signature),
            Move::Auto(auto) => return auto.make(campaign, signature),
            Move::Roll(roll) => roll.ask(state)?,
            Move::Next(next) => next.ask(),
            Move::Chance(chance) => chance.ask(state)?,
            Move::Result(outcome) => outcome.ask(campaign, &signature)?,
            Move::Note(note) => note.ask(campaign)?,
            Move::Order(order) => order.ask(state)?.into(),
            Move::Attack(attack) => attack.ask(state)?.into(),
            Move::Pass(pass) => pass.ask().into(),
            Move::Defend(defend) => defend.ask(state)?.into(),
            Move::Choose(choose) => choose.ask(state)?.into(),
            Move::Reroll(reroll) => reroll.ask(state)?.into(),
            Move::Action(action) => action.ask(state, &mut key)?.into(),
            Move::Join(join) => join.ask(state)?.into(),
            Move::Use(used) => used.ask(state)?.into(),
            Move::Terrain(terrain) => terrain.ask(state)?.into(),
            Move::Umpire(umpire) => umpire.ask(state)?.into(),
        };
        let recorded =
            campaign.run(&command, &photos, &WriteOptions { phrase: phrase.phrase, ..signature })?;
        Ok(Made { recorded, key, key_file: None })
    }

    pub(super) fn run(mut self, context: &Context) -> Result<()> {
        let mut signature = context.signature()?;
        if let Move::Action(action) = &mut self {
            action.ask_for_missing(context, &mut signature)?;
        }
        let campaign = self.make_and_tell(context, &context.ledger()?, signature)?;
        status::show_next(&context.out, campaign.state());
        Ok(())
    }

    /// Makes the move under the lock, lets the lock go, and only then says what happened.
    pub(super) fn make_and_tell(
        self,
        context: &Context,
        path: &std::path::Path,
        signature: WriteOptions,
    ) -> Result<Campaign> {
        let out = &context.out;
        let mut campaign = Campaign::lock(path)?;
        let (before, first) = (campaign.state().clone(), campaign.entries().len());
        let made = self.make(&mut campaign, signature);
        campaign.unlock();
        context.warn_if_torn(&campaign);
        let added = &campaign.entries()[first..];
        let happened: Vec<String> = added.iter().flat_map(|entry| log::sentences(&campaign, entry)).collect();
        happened.iter().for_each(|sentence| out.line(sentence));
        let made = made?;
        if !made.recorded {
            out.line("There was nothing to do, so nothing was recorded.");
        }
        if let Some(key) = &made.key {
            out.styled(&[
                (STRONG, "Keep this key from the other side until they have picked: "),
                (PLAIN, key),
            ]);
        }
        if let Some(file) = &made.key_file {
            out.line(format!("The new key is in {}. Keep it to yourself.", file.display()));
        }
        let out_of_date = if made.recorded { aftermath(out, &campaign, &before) } else { Vec::new() };
        status::give_json(out, &campaign, Told { made, happened, out_of_date });
        Ok(campaign)
    }
}

#[derive(Serialize)]
struct Told {
    #[serde(flatten)]
    made: Made,
    happened: Vec<String>,
    out_of_date: Vec<String>,
}

/// Says what an undo took back, the score if it moved, and which papers a correction has outdated.
fn aftermath(out: &Out, campaign: &Campaign, before: &State) -> Vec<String> {
    let (entry, state) = (campaign.last(), campaign.state());
    for event in &entry.events {
        let Event::EntriesVoided { entries, .. } = event else { continue };
        for voided in entries.iter().take(10).filter_map(|&seq| campaign.entry(seq)) {
            let first = log::gist(campaign, voided);
            out.styled(&[(FAINT, &format!("  Void, entry {}: {first}", voided.seq))]);
        }
    }
    if before.control != state.control {
        status::show_score(out, state);
    }
    let corrects = entry.command.ruling().is_some()
        || matches!(
            entry.command,
            Command::Undo { .. }
                | Command::Join { .. }
                | Command::ResultByDice { .. }
                | Command::SwapTerrain { .. }
                | Command::TurnTerrain { .. }
        );
    let mut papers = Vec::new();
    if corrects {
        let withdrawn = stale::withdrawn(before, state);
        for battle in &withdrawn {
            out.styled(&[
                (WARNING, "Out of date: "),
                (PLAIN, &format!("the setup sheet of battle {battle} no longer stands.")),
            ]);
        }
        papers = stale::papers(before, state, &entry.events);
        match papers.is_empty() {
            true if withdrawn.is_empty() => out.line("No printed paper is out of date."),
            true => {}
            false => {
                let commands = list(
                    papers.iter().map(|paper| format!("`{}`", out.command(&format!("print {paper}")))),
                    "and",
                );
                out.styled(&[(WARNING, "Out of date, if printed: "), (PLAIN, &commands)]);
            }
        }
    }
    out.styled(&[(FAINT, &format!("Receipt: {}", campaign.receipt()))]);
    papers
}

/// Items separated by commas, however they are spaced.
pub fn items(typed: &[String]) -> impl Iterator<Item = &str> {
    typed.iter().flat_map(|list| list.split([',', ';'])).map(str::trim).filter(|item| !item.is_empty())
}
