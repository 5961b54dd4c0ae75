//! `play`: the same commands by prompts and menus, for someone who has never read the manual.

mod directing;
mod menu;
mod more;
mod setup;
mod split;
mod steps;

use std::path::PathBuf;

pub use menu::menu;
use steps::Answer;

use super::context::{Context, Setup, ledgers_here};
use super::out::{BAD, FAINT, GOOD, WARNING};
use super::{correction, print, prompt, show};
use crate::app::{self, Documents, Move, RequestOptions};
use crate::base::Side;
use crate::base::{Error, Result};
use crate::campaign::{Campaign, ENTRY};
use crate::dice::StepName;
use crate::game::State;
use crate::print::CardLayout;
use crate::report::log::{self, Filter};
use crate::report::wording;
use crate::system::LocalFiles;
use crate::template_input::PrintedDeck;
use crate::words::{Command, CommandLine, Outcome, Request, ServeArgs};

const KEYS: &str = "At any prompt: u undo, p print, s status, l log, n note, ? help, q quit. \
     m has more: who is here, a wrong result, a dispute, a tally, an opponent.";

fn help(state: &State) -> Vec<String> {
    let (pack, side) = (&state.pack, Side::Parliament);
    let player = state
        .team(side)
        .next()
        .map_or("PLAYER", |player| state.handle(&player.id));
    let attack = pack
        .regions
        .first()
        .map(|region| format!("  attack {} --big", region.id));
    let others = [
        format!("  join 1 GUEST --side {}", pack.side_word(side)),
        format!("  auto --side {} --to-end", pack.side_word(side)),
        "  audit --battle 1".to_owned(),
        format!("  away {player}"),
        "  umpire --help".to_owned(),
    ];
    [
        KEYS,
        "A command can be typed in full as well. For instance:",
    ]
    .map(String::from)
    .into_iter()
    .chain(attack)
    .chain(others)
    .collect()
}

/// The commands besides moves that can be typed at a prompt. None of them writes to the ledger.
const READERS: [&str; 7] = [
    "status", "log", "audit", "verify", "receipt", "simulate", "print",
];

/// How many entries are listed, of the latest or of those that have vanished.
const ENTRIES_SHOWN: usize = 10;

/// For `muster` alone.
pub fn offer_the_browser(context: &Context) -> Result<()> {
    if !prompt::at_a_terminal() || context.out.json {
        return run(context);
    }
    let places = [
        "In a browser, with the map and the players' phones",
        "Here, by menus",
    ]
    .map(String::from);
    match menu::menu(&context.out, "Where would you like to play?", &places) {
        Some(0) => super::serve::run(context, ServeArgs::default()),
        Some(_) => run(context),
        None => Ok(()),
    }
}

pub fn run(context: &Context) -> Result<()> {
    if !prompt::at_a_terminal() || context.out.json {
        return Err(Error::usage("Guided play needs a terminal to ask its questions at, and there is none.")
                .hint("`muster status` says what comes next, as a line to paste. `muster --help` lists the commands."));
    }
    if context.globals.at.is_some() {
        return Err(Error::usage("--at is only for commands that read.")
            .hint("To go back to an entry: muster undo --to N"));
    }
    let Some(campaign) = find_or_create(context)? else {
        return Ok(());
    };
    let path = campaign.storage().name().into();
    let mut session = Session {
        context,
        path,
        campaign,
        offered: 0,
    };
    context.out.styled(&[(FAINT, KEYS)]);
    loop {
        match session.turn() {
            Ok(true) => {}
            Ok(false) => break,
            Err(error) => context.out.error(&error),
        }
        // This is also what ends the sitting if the ledger has been damaged or swapped.
        session.catch_up()?;
    }
    context.out.line("");
    show::receipt(&context.out, &session.campaign);
    context.out.line(format!(
        "All is saved. To carry on another day: {}",
        context.out.command("play")
    ));
    Ok(())
}

fn find_or_create(context: &Context) -> Result<Option<Campaign>> {
    let path = match (context.named_ledger(), &ledgers_here()[..]) {
        (Some(path), _) if path.exists() => path,
        (Some(_), _) | (None, []) => return setup::new_campaign(context),
        (None, [only]) => only.clone(),
        (None, several) => {
            let names: Vec<String> = several
                .iter()
                .map(|path| path.display().to_string())
                .collect();
            let Some(chosen) = menu::menu(&context.out, "Which campaign?", &names) else {
                return Ok(None);
            };
            context.out.name_ledger(&several[chosen]);
            several[chosen].clone()
        }
    };
    let campaign = context.open(&path)?;
    let checked = context.with_app(Setup::default(), |app| app.own_check(&campaign, &[]))?;
    show::standing(&context.out, &campaign);
    checked
        .alarm
        .inspect(|alarm| context.out.styled(&[(BAD, alarm)]));
    Ok(Some(campaign))
}

/// One sitting. It holds no lock: `campaign` is only what was last shown.
struct Session<'a> {
    context: &'a Context,
    path: PathBuf,
    campaign: Campaign,
    /// The last battle whose sheet has been offered.
    offered: u32,
}

impl Session<'_> {
    /// Asks one question and acts on the answer. False means that the players have finished.
    fn turn(&mut self) -> Result<bool> {
        let (out, state) = (&self.context.out, self.campaign.state());
        let pending = app::next_steps(&self.campaign);
        out.line("");
        let to_fight = pending
            .iter()
            .filter(|step| step.step == StepName::Result)
            .filter_map(|step| step.battle)
            .max();
        if let Some(battle) = to_fight.filter(|&battle| battle > self.offered) {
            self.offered = battle;
            show::tonight(out, state);
            let Some(answer) =
                prompt::ask(out, "Ready to fight. Print the setup sheets now? [Y/n]")
            else {
                return Ok(false);
            };
            return match answer.to_lowercase().as_str() {
                "" | "y" | "yes" => self.print(Documents::SheetsDue).map(|()| true),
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
            Answer::Move(asked, phrase) => return self.make(*asked, phrase).map(|()| true),
            Answer::Other(typed) => typed,
        };
        let mut words = split::words(&typed)?;
        if words.first().is_some_and(|word| word == "muster") {
            words.remove(0);
        }
        let rest: Vec<&str> = words.iter().skip(1).map(String::as_str).collect();
        match (
            words.first().map(|word| word.to_lowercase()).as_deref(),
            &rest[..],
        ) {
            (None, _) => {}
            (Some("q" | "quit" | "exit"), _) => return Ok(false),
            (Some("?" | "h" | "help"), _) => help(self.campaign.state())
                .iter()
                .for_each(|line| out.line(line)),

            (Some("s" | "status"), []) => show::standing(out, &self.campaign),
            (Some("l" | "log"), []) => {
                let entries = log::log(&self.campaign, &Filter::default()).entries;
                entries[entries.len().saturating_sub(ENTRIES_SHOWN)..]
                    .iter()
                    .for_each(|entry| show::log_entry(out, entry));
            }
            (Some("m" | "more"), []) => match more::ask(out, self.campaign.state()) {
                Some(Request::Move(asked)) => {
                    let is_sealed = self.campaign.history().seal.is_some();
                    let may_roll = matches!(
                        asked,
                        Move::Tally { .. } | Move::RollOnTable { .. } | Move::Direct(_)
                    );
                    let phrase = (is_sealed && may_roll)
                        .then(|| prompt::ask(out, "An opponent's phrase, if it takes dice:"));
                    self.make(asked, phrase.flatten().filter(|phrase| !phrase.is_empty()))?
                }
                Some(request) => show::outcome(
                    out,
                    &self
                        .context
                        .ask(&self.path, request, &RequestOptions::default())?,
                    None,
                )?,
                None => {}
            },
            (Some("u" | "undo"), []) => self.undo()?,
            (Some("n" | "note"), []) => {
                if let Some(note) =
                    prompt::ask(out, "The note (Enter for none):").filter(|note| !note.is_empty())
                {
                    self.make(Move::note(note, None), None)?;
                }
            }
            (Some("p" | "print"), []) => self.print_from_menu()?,
            (Some("p"), rest) => self.command([&["print"], rest].concat())?,
            _ => self.command(words.iter().map(String::as_str).collect())?,
        }
        Ok(true)
    }

    /// A command typed in full.
    fn command(&mut self, words: Vec<&str>) -> Result<()> {
        let CommandLine {
            command,
            mut globals,
        } = match CommandLine::read(&words) {
            Ok(line) => line,
            Err(wrong) => return super::help_or_usage(&self.context.out, &wrong),
        };
        match command {
            Some(Command::Move(args)) if globals.ledger.is_none() && !args.is_preview() => {
                let by = globals.by.clone().or(self.context.globals.by.clone());
                let options = args.options(RequestOptions {
                    by,
                    ..globals.options()
                });
                self.record(args.into_move(&LocalFiles)?, options)
            }
            Some(command)
                if READERS.contains(&words[0])
                    || matches!(&command, Command::Move(args) if args.is_preview()) =>
            {
                globals.ledger.get_or_insert_with(|| self.path.clone());
                self.context.out.flush();
                let done = super::dispatch(&Context::new(globals), command);
                crate::print::forget_all_but(0);
                done
            }
            _ => Err(Error::usage("That cannot be done from here.")
                .hint("Type q to leave first, or ? for help.")),
        }
    }

    fn make(&mut self, asked: Move, phrase: Option<String>) -> Result<()> {
        self.record(
            asked,
            RequestOptions {
                phrase,
                ..self.context.globals.options()
            },
        )
    }

    /// Writes only if the ledger is still as it was when the question was put.
    fn record(&mut self, asked: Move, options: RequestOptions) -> Result<()> {
        let options = RequestOptions {
            expect: Some(self.campaign.receipt().to_string()),
            ..options
        };
        if !asked.can_be_previewed() {
            return self.write(asked, &options);
        }
        match correction::agree(self.context, &self.path, &asked, options)? {
            Some(options) => self.write(asked, &options),
            None => {
                self.context.out.line("Nothing was recorded.");
                Ok(())
            }
        }
    }

    fn write(&mut self, asked: Move, options: &RequestOptions) -> Result<()> {
        let outcome = self
            .context
            .ask(&self.path, Request::Move(asked), options)?;
        let shown = show::outcome(&self.context.out, &outcome, None);
        if let Outcome::Moved(moved) = outcome {
            self.campaign = moved.campaign;
        }
        // An undo can take back a battle whose sheet was offered.
        let latest_ready = self
            .campaign
            .state()
            .battles
            .iter()
            .rfind(|battle| battle.is_ready());
        self.offered = self
            .offered
            .min(latest_ready.map_or(0, |battle| battle.number));
        shown
    }

    fn undo(&mut self) -> Result<()> {
        let out = &self.context.out;
        let options = RequestOptions {
            expect: Some(self.campaign.receipt().to_string()),
            ..self.context.globals.options()
        };
        let undo = |reason: &str| Move::Undo {
            to: None,
            reason: Some(reason.into()),
        };
        let preview = self.context.with_app(Setup::writing(&self.path), |app| {
            app.preview(undo("…"), &options)
        })?;
        show::preview(out, &preview);
        match prompt::ask(out, "Why undo it? (Enter to keep it)")
            .filter(|reason| !reason.is_empty())
        {
            Some(reason) => self.write(undo(&reason), &options),
            None => Ok(()),
        }
    }

    fn print_from_menu(&self) -> Result<()> {
        let papers = [
            ("Setup sheets", Documents::SheetsDue),
            ("The map", Documents::Map),
            ("The roster", Documents::Roster),
            ("The quick reference", Documents::Reference),
            (
                "The cards",
                Documents::Cards(PrintedDeck::Campaign, CardLayout::default()),
            ),
            ("The campaign book", Documents::Book),
            ("Everything", Documents::All(CardLayout::default())),
            (
                "The dispatch, for the club's chat",
                Documents::Dispatch { since: None },
            ),
        ];
        let names = papers.each_ref().map(|(name, _)| name.to_string());
        menu::menu(&self.context.out, "Print what?", &names)
            .map_or(Ok(()), |chosen| self.print(papers[chosen].1.clone()))
    }

    fn print(&self, documents: Documents) -> Result<()> {
        print::plainly(self.context, &self.path, documents, None).map(drop)
    }

    /// Shows what has become of the ledger meanwhile.
    fn catch_up(&mut self) -> Result<()> {
        let (out, now) = (&self.context.out, self.context.open(&self.path)?);
        let Some(changes) = app::prompts::changes(&self.campaign, &now) else {
            return Ok(());
        };
        if !changes.vanished.is_empty() {
            let entries =
                wording::numbered(ENTRY, changes.vanished.iter().map(|(entry, _)| *entry));
            out.styled(&[(
                WARNING,
                &format!("The ledger has been replaced by another copy, which lacks {entries}:"),
            )]);
            for (entry, gist) in changes.vanished.iter().take(ENTRIES_SHOWN) {
                out.line(format!("  Entry {entry}: {gist}"));
            }
        }
        if !changes.added.is_empty() {
            out.styled(&[(WARNING, "Meanwhile, the ledger has changed:")]);
            changes
                .added
                .iter()
                .for_each(|sentence| out.line(format!("  {sentence}")));
        }
        if !changes.vanished.is_empty() {
            out.line(format!(
                "A sync program may have kept the other copy. It has the receipt {}.",
                self.campaign.receipt()
            ));
            let answer =
                prompt::ask(out, "Play on without what is missing? [y/N]").unwrap_or_default();
            if !matches!(answer.to_lowercase().as_str(), "y" | "yes") {
                return Err(
                    Error::stale("Play has stopped, and nothing more was recorded.")
                        .hint("Put the right copy back, and carry on with: muster play"),
                );
            }
        }
        self.campaign = now;
        Ok(())
    }
}
