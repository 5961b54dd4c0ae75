//! Finding the ledger, and setting `app` up on this computer to answer a request.

use std::cell::Cell;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Utc};

use super::out::{self, Out};
use crate::app::{App, NewCampaign, Notice, RequestOptions};
use crate::base::time::Moment;
use crate::base::{Error, Result};
use crate::campaign::Campaign;
use crate::ledger::{MemoryStorage, Storage};
use crate::print::Press;
use crate::system::{FileShelf, FileStorage, SystemHost, ledgers_in};
use crate::words::{self, Globals, Outcome, Request, quoted_path};

pub const LEDGERS: &str = "ledgers";
const TIME_VARIABLE: &str = "SOURCE_DATE_EPOCH";

/// What one request has to work with.
#[derive(Default)]
pub struct Setup<'a> {
    pub ledger: Option<&'a Path>,
    pub fonts: Option<&'a Path>,
    pub own_templates: Option<&'a dyn Press>,
    /// It dates something, so a time that has been fixed counts.
    pub writes: bool,
    /// What to call the work, on a bar that shows how far it has got.
    pub progress: Option<&'static str>,
}

impl<'a> Setup<'a> {
    pub fn reading(ledger: &'a Path) -> Self {
        Setup {
            ledger: Some(ledger),
            ..Setup::default()
        }
    }

    pub fn writing(ledger: &'a Path) -> Self {
        Setup {
            writes: true,
            ..Setup::reading(ledger)
        }
    }
}

pub struct Context {
    pub globals: Globals,
    pub out: Out,
    warned_of_time: Cell<bool>,
}

impl Context {
    pub fn new(globals: Globals) -> Self {
        let out = Out::new(globals.json);
        if let Some(path) = &globals.ledger {
            out.name_ledger(path);
        }
        Context {
            globals,
            out,
            warned_of_time: Cell::new(false),
        }
    }

    /// The ledger that was named, by flag or by variable.
    pub fn named_ledger(&self) -> Option<PathBuf> {
        let variable = || {
            std::env::var_os("MUSTER_LEDGER")
                .filter(|path| !path.is_empty())
                .map(PathBuf::from)
        };
        self.globals.ledger.clone().or_else(variable)
    }

    /// That ledger, or else all those here.
    pub fn shelf(&self) -> FileShelf {
        self.named_ledger()
            .map_or(FileShelf::Folder(LEDGERS.into()), FileShelf::Ledger)
    }

    pub fn ledger(&self) -> Result<PathBuf> {
        if let Some(path) = self.named_ledger() {
            return Ok(path);
        }
        match &ledgers_here()[..] {
            [only] => Ok(only.clone()),
            [] => Err(Error::refused("There is no ledger in ./ledgers.")
                .hint("Start one by menus: muster play")
                .hint("Or in one line: muster new NAME --side Royalists=Rupert --side Parliament=Fairfax")
                .hint("Or open a saved copy: muster open FILE")
                .hint("Or name one that is elsewhere, with -l FILE.")),
            several => Err(several.iter().fold(
                Error::refused(
                    "There are several ledgers in ./ledgers. Name one, or set MUSTER_LEDGER.",
                ),
                |error, path| error.hint(format!("-l {}", quoted_path(path))),
            )),
        }
    }

    pub fn ask(
        &self,
        ledger: &Path,
        request: Request,
        options: &RequestOptions,
    ) -> Result<Outcome> {
        let setup = Setup {
            writes: request.writes(),
            ..Setup::reading(ledger)
        };
        self.with_app(setup, |app| request.ask(app, options))
    }

    pub fn with_app<T>(&self, setup: Setup, work: impl FnOnce(&App) -> Result<T>) -> Result<T> {
        let mut host = SystemHost::new(self.globals.key.as_deref(), setup.fonts)?;
        if setup.writes {
            host.time = self.time_to_record()?;
        }
        let bar = self.out.progress(setup.progress);
        let notify = |notice| match notice {
            Notice::Progress { done, total } => {
                bar.set_length(total);
                bar.inc(done);
            }
            notice => bar.suspend(|| warn_of(notice)),
        };
        let done = work(&App {
            own_templates: setup.own_templates,
            notify: &notify,
            ..app(&host, setup.ledger.map(storage))
        });
        bar.finish_and_clear();
        done
    }

    /// Whether a campaign could be founded. Nothing is kept.
    pub fn try_out(&self, new: &NewCampaign, options: &RequestOptions) -> Result<()> {
        let nowhere = Arc::new(MemoryStorage::new("", Vec::new()));
        fixed_time()?;
        app(&SystemHost::default(), Some(nowhere))
            .create(new, options)
            .map(drop)
    }

    /// The campaign as it stands.
    pub fn open(&self, ledger: &Path) -> Result<Campaign> {
        self.out.flush();
        app(&SystemHost::default(), Some(storage(ledger))).open(None)
    }

    /// None for the clock's. A build tool's shell can set one too, which would date a real result 1980.
    pub fn time_to_record(&self) -> Result<Option<DateTime<Utc>>> {
        let time = fixed_time()?;
        let watched = std::io::stderr().is_terminal() || std::io::stdout().is_terminal();
        if let Some(time) = time.filter(|_| watched && !self.warned_of_time.replace(true)) {
            self.out.warn(format!(
                "{TIME_VARIABLE} is set, so what is recorded is dated {}. Unset it to use the clock.",
                Moment(time.fixed_offset())));
        }
        Ok(time)
    }
}

fn app(host: &SystemHost, storage: Option<Arc<dyn Storage>>) -> App<'_> {
    App {
        host,
        storage,
        spelling: words::spell,
        noun: crate::campaign::ENTRY,
        own_templates: None,
        notify: &warn_of,
    }
}

fn storage(path: &Path) -> Arc<dyn Storage> {
    let mut storage = FileStorage::new(path);
    storage.on_wait = |path| {
        out::warn(&format!(
            "Another program has {} locked. Waiting for it.",
            path.display()
        ))
    };
    Arc::new(storage)
}

fn warn_of(notice: Notice) {
    match notice {
        Notice::Progress { .. } => {}
        Notice::Unused(remark) => out::warn(&remark),
        Notice::TornLine { ledger, line } => out::warn(&format!(
            "{ledger}, line {line}: the last line is unfinished, as after a crash or a cut copy, and is left out. \
             The next command that writes moves it to a side file."
        )),
    }
}

fn fixed_time() -> Result<Option<DateTime<Utc>>> {
    const YEAR_10000: i64 = 253_402_300_800;
    let Some(seconds) = std::env::var(TIME_VARIABLE)
        .ok()
        .filter(|seconds| !seconds.is_empty())
    else {
        return Ok(None);
    };
    let seconds = seconds
        .trim()
        .parse()
        .ok()
        .filter(|seconds| (0..YEAR_10000).contains(seconds));
    let time = seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    time.map(Some).ok_or_else(|| {
        Error::usage(format!("{TIME_VARIABLE} is not a time."))
            .hint("Give the seconds since 1970, or unset it.")
    })
}

pub fn ledgers_here() -> Vec<PathBuf> {
    ledgers_in(Path::new(LEDGERS))
}
