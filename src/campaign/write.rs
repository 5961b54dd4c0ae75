//! Everything that adds an entry: founding a campaign, a move, an undo, a reseal, a recovery.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Utc};
use ecow::EcoString;
use rand::RngExt;

use super::faces::FreshFaces;
use super::photos::Import;
use super::{Campaign, Chain, fold, key};
use crate::base::{Error, Result, files, limits, text};
use crate::dice::{DiceSource, Roller};
use crate::game::{self, Command, Event, Founding, REVISION};
use crate::ledger::{Draft, Receipt};

/// What the writer gives besides the command itself.
#[derive(Clone, Debug, Default)]
pub struct WriteOptions {
    pub by: Option<String>,
    /// The time to record, in place of the clock's.
    pub time: Option<DateTime<Utc>>,
    /// Write only if this is still the last entry.
    pub expect: Option<Receipt>,
    pub phrase: Option<String>,
    /// The key file of a sealed campaign, if it is not in the usual place.
    pub key: Option<PathBuf>,
}

impl WriteOptions {
    pub fn now(&self) -> DateTime<Utc> {
        self.time.unwrap_or_else(Utc::now)
    }

    fn draft<'a>(&'a self, command: &'a Command, events: &'a [Event]) -> Result<Draft<'a, Command, Event>> {
        if let Some(by) = &self.by {
            text::check("The name after --by", by, limits::NAME_CHARS)?;
        }
        Ok(Draft { time: self.now(), by: self.by.as_deref(), revision: REVISION, command, events })
    }
}

pub fn random_hex(bytes: usize) -> String {
    hex::encode(rand::rng().random_iter::<u8>().take(bytes).collect::<Vec<_>>())
}

impl Campaign {
    /// Writes a new ledger. For sealed dice it makes the key first, and says where that went.
    pub fn found(path: &Path, mut founding: Founding, signature: &WriteOptions) -> Result<Option<PathBuf>> {
        let command = Command::New { name: founding.name.clone(), rules: founding.rules };
        // Tried first, so that a campaign which is refused leaves no key behind.
        signature.draft(&command, &game::found(Arc::new(founding.clone()))?.events)?;
        if path.exists() {
            return Err(files::already_there(path));
        }
        let mut key_file = None;
        if let DiceSource::Sealed { commitment } = &mut founding.dice {
            let (file, first) = key::create(signature.key.as_deref())?;
            (key_file, *commitment) = (Some(file), first);
        }
        let events = game::found(Arc::new(founding))?.events;
        Chain::create(path, None, &signature.draft(&command, &events)?).map(|()| key_file)
    }

    /// Plays a command, and says whether there was anything to record.
    pub fn run(&mut self, command: &Command, photos: &[Import], signature: &WriteOptions) -> Result<bool> {
        self.expect(signature)?;
        let (dice, seal) = (&self.state.founding.dice, self.history.seal.as_ref());
        let mut fresh = FreshFaces { dice, seal, signature, receipt: self.receipt(), revealed: None };
        let decision =
            game::decide(self.state.clone(), command, &mut Roller::new(&mut fresh, &self.history.queue))?;
        if decision.events.is_empty() {
            return Ok(false);
        }
        let events = fresh.revealed.map(|(_, event)| event).into_iter().chain(decision.events).collect();
        photos.iter().try_for_each(|photo| photo.copy_beside(self.path()))?;
        self.append(command, events, signature)?;
        self.state = decision.state;
        Ok(true)
    }

    pub fn undo(
        &mut self,
        to: Option<u32>,
        reason: Option<EcoString>,
        signature: &WriteOptions,
    ) -> Result<()> {
        self.expect(signature)?;
        let voided = self.history.undo(self.entries(), to, &reason)?;
        self.append(&Command::Undo { to, reason }, vec![voided], signature)?;
        self.state = fold(&self.ledger, &self.history)?;
        Ok(())
    }

    /// Replaces a lost key, and says where the new one went.
    pub fn reseal(&mut self, reason: EcoString, signature: &WriteOptions) -> Result<PathBuf> {
        self.expect(signature)?;
        text::check("The reason", &reason, limits::TEXT_CHARS)?;
        if self.history.seal.is_none() {
            return Err(Error::refused("This campaign's dice are not sealed, so it has no key to replace."));
        }
        let (file, commitment) = key::create(signature.key.as_deref())?;
        let resealed = Event::Resealed { commitment: commitment.into(), reason: reason.clone() };
        self.append(&Command::Reseal { reason }, vec![resealed], signature).map(|()| file)
    }

    /// Makes a new ledger at `out` from these entries, with one more that says so.
    pub fn recover(self, out: &Path, signature: &WriteOptions) -> Result<()> {
        self.expect(signature)?;
        let at = self.last().seq;
        let from = self.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (command, events) = (Command::Recover { at }, [Event::Recovered { at, from }]);
        Chain::create(out, Some(self.ledger), &signature.draft(&command, &events)?)
    }

    fn expect(&self, signature: &WriteOptions) -> Result<()> {
        match &signature.expect {
            Some(expected) if *expected != self.receipt() => Err(Error::refused(format!(
                "The ledger's last entry is {}, not {expected}, so nothing was recorded.",
                self.receipt()
            ))
            .hint("Someone has added to it, or this is another copy. Look at `muster log`, then try again.")),
            _ => Ok(()),
        }
    }

    fn append(&mut self, command: &Command, mut events: Vec<Event>, signature: &WriteOptions) -> Result<()> {
        if let Some(torn) = self.torn() {
            let file =
                torn.side_file(self.path()).file_name().unwrap_or_default().to_string_lossy().into_owned();
            events.insert(0, Event::TornLineSaved { file, bytes: torn.bytes.len() as u64 });
        }
        let writer =
            self.writer.as_mut().ok_or_else(|| Error::usage("This campaign is open only for reading."))?;
        writer.append(&mut self.ledger, &signature.draft(command, &events)?)?;
        self.history.absorb(&self.ledger.entries, self.ledger.entries.len() - 1)
    }
}
