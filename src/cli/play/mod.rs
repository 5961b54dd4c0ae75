//! `play`: the same commands by prompts and menus, for someone who has never read the manual.

mod setup;
mod steps;
mod words;

use clap::Args;
use steps::Answer;

use super::context::{Context, ledgers_here};
use super::moves::Move;
use super::out::{FAINT, GOOD, WARNING};
use super::{log, print, prompt, status};
use crate::base::{Error, Result};
use crate::campaign::{Campaign, WriteOptions};
use crate::dice::StepName;
use crate::report::log::{Filter, gist};
use crate::report::{self, next};

/// Be guided through the game by prompts and menus
///
/// Muster with no command does the same. Each answer is saved at once, so Ctrl-C loses nothing.
#[derive(Args)]
#[command(after_help = "Example:\n  muster play")]
pub struct Play;

const HELP: [&str; 8] = [
    "At any prompt: u undo, p print, s status, l log, n note, ? help, q quit.",
    "A command can be typed in full as well. For instance:",
    "  attack wales --big",
    "  join wales Skippon --side parliament",
    "  auto --side parliament --to-end",
    "  audit --battle wales",
    "  umpire turn Rupert --reason \"Cromwell is away\"",
    "  umpire --help",
];

/// The commands besides moves that can be typed at a prompt. None of them writes to the ledger.
const READERS: [&str; 6] = ["status", "log", "audit", "verify", "receipt", "simulate"];

impl Play {
    pub fn run(self, context: &Context) -> Result<()> {
        if !prompt::at_a_terminal() || context.out.json {
            return Err(Error::usage("Guided play needs a terminal to ask its questions at, and there is none.")
                .hint("`muster status` says what comes next, as a line to paste. `muster --help` lists the commands."));
        }
        let signature = context.signature()?;
        let Some(campaign) = find_or_found(context)? else { return Ok(()) };
        let mut evening = Evening { context, campaign, signature, offered: 0 };
        context.out.styled(&[(FAINT, HELP[0])]);
        loop {
            match evening.turn() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => context.out.error(&error),
            }
            // This is also what ends the sitting if the ledger has been damaged.
            evening.catch_up()?;
        }
        context.out.line("");
        context.out.line(format!("All is saved. To carry on another day: {}", context.out.command("play")));
        Ok(())
    }
}

fn find_or_found(context: &Context) -> Result<Option<Campaign>> {
    let path = match (context.named_ledger(), &ledgers_here()[..]) {
        (Some(path), _) if path.exists() => path,
        (Some(_), _) | (None, []) => return setup::found(context),
        (None, [only]) => only.clone(),
        (None, several) => {
            let names: Vec<String> = several.iter().map(|path| path.display().to_string()).collect();
            let Some(chosen) = setup::menu(&context.out, "Which campaign?", &names) else { return Ok(None) };
            context.out.name_ledger(&several[chosen]);
            several[chosen].clone()
        }
    };
    let campaign = Campaign::open(&path, None)?;
    context.warn_if_torn(&campaign);
    status::show_standing(&context.out, &campaign);
    Ok(Some(campaign))
}

/// One sitting. It holds no lock: `campaign` is only what was last shown.
struct Evening<'a> {
    context: &'a Context,
    campaign: Campaign,
    signature: WriteOptions,
    /// The last battle whose sheet has been offered.
    offered: u32,
}

impl Evening<'_> {
    /// Asks one question and acts on the answer. False means that the players have finished.
    fn turn(&mut self) -> Result<bool> {
        let (out, state) = (&self.context.out, self.campaign.state());
        let pending = next::pending(state);
        out.line("");
        let to_fight =
            pending.iter().filter(|step| step.step == StepName::Result).filter_map(|step| step.battle).max();
        if let Some(battle) = to_fight.filter(|&battle| battle > self.offered) {
            self.offered = battle;
            let Some(answer) = prompt::ask(out, "Ready to fight. Print the setup sheets now? [Y/n]") else {
                return Ok(false);
            };
            return match answer.to_lowercase().as_str() {
                "" | "y" | "yes" => self.print(&["battle"]).map(|()| true),
                "n" | "no" => Ok(true),
                _ => self.act(Answer::Other(answer)),
            };
        }
        if state.ending.is_some() {
            out.styled(&[(GOOD, "The campaign is over.")]);
        }
        let answer = steps::ask(out, &self.campaign, &pending)?;
        self.act(answer)
    }

    fn act(&mut self, answer: Answer) -> Result<bool> {
        let out = &self.context.out;
        let typed = match answer {
            Answer::Quit => return Ok(false),
            Answer::Move(words) => return self.make(words).map(|()| true),
            Answer::Other(typed) => typed,
        };
        let mut words = words::split(&typed)?;
        if words.first().is_some_and(|word| word == "muster") {
            words.remove(0);
        }
        let rest: Vec<&str> = words.iter().skip(1).map(String::as_str).collect();
        match (words.first().map(|word| word.to_lowercase()).as_deref(), &rest[..]) {
            (None, _) => {}
            (Some("q" | "quit" | "exit"), _) => return Ok(false),
            (Some("?" | "h" | "help"), _) => HELP.iter().for_each(|line| out.line(line)),
            (Some(first), [.., "--help" | "-h"]) if first != "p" => self.read(&words)?,
            (Some("s" | "status"), []) => status::show_standing(out, &self.campaign),
            (Some("l" | "log"), []) => {
                let entries = report::log::log(&self.campaign, &Filter::default()).entries;
                entries[entries.len().saturating_sub(10)..].iter().for_each(|entry| log::show(out, entry));
            }
            (Some("u" | "undo"), []) => self.undo()?,
            (Some("n" | "note"), []) => {
                if let Some(note) =
                    prompt::ask(out, "The note (Enter for none):").filter(|note| !note.is_empty())
                {
                    self.make(vec!["note".into(), "--".into(), note])?;
                }
            }
            (Some("p" | "print"), []) => {
                let papers = ["battle", "map", "roster", "reference", "cards", "book", "all"];
                let names = [
                    "Setup sheets",
                    "The map",
                    "The roster",
                    "The quick reference",
                    "The cards",
                    "The campaign book",
                    "Everything",
                ];
                if let Some(chosen) = setup::menu(out, "Print what?", &names.map(String::from)) {
                    self.print(&[papers[chosen]])?;
                }
            }
            (Some("p" | "print"), what) => self.print(what)?,
            (Some(first), _) if READERS.contains(&first) => self.read(&words)?,
            _ => self.make(words)?,
        }
        Ok(true)
    }

    /// Writes only if the ledger is still as it was when the question was put.
    fn make(&mut self, words: Vec<String>) -> Result<()> {
        let signature = WriteOptions { expect: Some(self.campaign.receipt()), ..self.signature.clone() };
        self.campaign =
            Move::from_words(words)?.make_and_tell(self.context, self.campaign.path(), signature)?;
        self.offered = self.offered.min(
            self.campaign.state().battles.iter().rposition(|b| b.is_ready()).map_or(0, |i| i as u32 + 1),
        );
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let out = &self.context.out;
        let mut words = vec!["undo".to_owned()];
        if let Some(entry) = self.campaign.history().last_undoable().and_then(|seq| self.campaign.entry(seq))
        {
            out.line(format!("Entry {}: {}", entry.seq, gist(&self.campaign, entry)));
            let reason = prompt::ask(out, "Why undo it? (Enter to keep it)").unwrap_or_default();
            if reason.is_empty() {
                return Ok(());
            }
            words.extend(["--reason".to_owned(), reason]);
        }
        self.make(words)
    }

    fn read(&self, words: &[String]) -> Result<()> {
        self.context.out.flush();
        super::run_on(self.campaign.path(), words)
    }

    fn print(&self, what: &[&str]) -> Result<()> {
        print::print_words(self.context, &self.campaign, what, None).map(drop)
    }

    /// Shows any entries that someone else has added meanwhile.
    fn catch_up(&mut self) -> Result<()> {
        let now = Campaign::open(self.campaign.path(), None)?;
        if now.receipt() != self.campaign.receipt() {
            let out = &self.context.out;
            out.styled(&[(WARNING, "Meanwhile, the ledger has changed:")]);
            let added = now.entries().get(self.campaign.entries().len()..).unwrap_or_default();
            added
                .iter()
                .flat_map(|entry| report::log::sentences(&now, entry))
                .for_each(|told| out.line(format!("  {told}")));
            self.campaign = now;
        }
        Ok(())
    }
}
