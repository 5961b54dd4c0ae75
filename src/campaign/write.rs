//! Everything that adds an entry: founding a campaign, a move, an undo, a reseal, a recovery.

use std::sync::Arc;

use ecow::EcoString;

use super::faces::FreshFaces;
use super::photos::NewPhoto;
use super::revision::REVISION;
use super::{Campaign, Chain, fold, key};
use crate::base::host::Host;
use crate::base::{Error, Hint, Result, limits, text};
use crate::dice::DiceSource;
use crate::dice::NoFaces;
use crate::game::{self, Command, Decision, Event, Founding};
use crate::ledger::{Attachment, Draft, MemoryStorage, Receipt, Storage};

/// What the writer gives besides the command itself.
#[derive(Clone)]
pub struct WriteOptions<'a> {
    pub host: &'a dyn Host,
    pub by: Option<&'a str>,
    /// Write only if this is still the last entry.
    pub expect: Option<Receipt>,
    pub phrase: Option<&'a str>,
}

impl WriteOptions<'_> {
    fn draft<'a>(
        &'a self,
        command: &'a Command,
        events: &'a [Event],
    ) -> Result<Draft<'a, Command, Event>> {
        for by in self
            .by
            .iter()
            .flat_map(|by| by.splitn(2, super::IN_PLACE_OF))
        {
            let most = limits::NAME_CHARS;
            text::check_saying(
                by,
                most,
                Hint::WriterIsBlank,
                Hint::WriterIsTooLong { most },
            )?;
        }
        Ok(Draft {
            time: self.host.now().to_utc(),
            by: self.by,
            revision: REVISION,
            command,
            events,
        })
    }
}

impl Campaign {
    /// Stores a new ledger, whole or not at all: its founding, and then an entry for each of `rulings`.
    /// For sealed dice it makes the key too, and says where that went.
    pub fn create(
        storage: &dyn Storage,
        founding: Founding,
        rulings: &[Command],
        options: &WriteOptions,
    ) -> Result<Option<String>> {
        let command = Command::New {
            name: founding.name.clone(),
            rules: founding.rules.clone(),
        };
        let store = |founding: Founding| {
            let events = game::open_campaign(game::first_state(&Arc::new(founding))?)?.events;
            let founded =
                Chain::empty(storage.name()).ended_with(&options.draft(&command, &events)?)?;
            let draft = Arc::new(MemoryStorage::new(&storage.name(), founded));
            if !rulings.is_empty() {
                let mut campaign = Campaign::lock(draft.clone())?;
                let options = WriteOptions {
                    expect: None,
                    ..options.clone()
                };
                for ruling in rulings {
                    campaign.run(ruling, &[], &options)?;
                }
            }
            storage.create(&draft.read()?)
        };
        if !matches!(founding.dice, DiceSource::Sealed { .. }) {
            return store(founding).map(|()| None);
        }
        let sealed = |commitment: &str| {
            store(Founding {
                dice: DiceSource::Sealed {
                    commitment: commitment.to_owned(),
                },
                ..founding
            })
        };
        key::create(options.host, sealed).map(Some)
    }

    /// Plays a command, and says whether there was anything to record.
    pub fn run(
        &mut self,
        command: &Command,
        photos: &[NewPhoto],
        options: &WriteOptions,
    ) -> Result<bool> {
        self.expect(options)?;
        let mut fresh = FreshFaces::new(self, options);
        let decision = game::decide(
            self.state.clone(),
            command,
            &mut self.history.roller(&mut fresh, REVISION),
        )?;
        if decision.events.is_empty() {
            return Ok(false);
        }
        let events = fresh
            .disclosure()
            .into_iter()
            .chain(decision.events)
            .collect();
        let photos: Vec<_> = photos
            .iter()
            .map(|new| Attachment {
                path: &new.photo.path,
                bytes: &new.bytes,
            })
            .collect();
        self.append(command, events, &photos, options)?;
        self.state = decision.state;
        Ok(true)
    }

    /// What a command that needs no fresh dice would record.
    pub fn try_without_dice(&self, command: &Command) -> Result<Decision> {
        game::decide(
            self.state.clone(),
            command,
            &mut self.history.roller(&mut NoFaces::default(), REVISION),
        )
    }

    pub fn undo(
        &mut self,
        to: Option<u32>,
        reason: Option<EcoString>,
        options: &WriteOptions,
    ) -> Result<()> {
        self.expect(options)?;
        let voided = self.history.undo(self.entries(), to, &reason)?;
        self.append(&Command::Undo { to, reason }, vec![voided], &[], options)?;
        self.state = fold(&self.ledger, &self.history)?;
        Ok(())
    }

    /// Replaces the key, and says where the new one went.
    pub fn reseal(&mut self, reason: EcoString, options: &WriteOptions) -> Result<String> {
        self.expect(options)?;
        text::check("The reason", &reason, limits::TEXT_CHARS)?;
        if self.history.seal.is_none() {
            return Err(Error::refused(
                "This campaign's dice are not sealed, so it has no key to replace.",
            ));
        }
        key::create(options.host, |commitment| {
            let resealed = Event::Resealed {
                commitment: commitment.into(),
                reason: reason.clone(),
            };
            self.append(&Command::Reseal { reason }, vec![resealed], &[], options)
        })
    }

    /// The bytes of a new ledger: these entries, and one more that says so.
    pub fn recover(self, options: &WriteOptions) -> Result<Vec<u8>> {
        self.expect(options)?;
        let (at, from) = (self.last().seq, self.storage.file_name());
        self.ledger
            .ended_with(&options.draft(&Command::Recover { at }, &[Event::Recovered { at, from }])?)
    }

    pub fn expect(&self, options: &WriteOptions) -> Result<()> {
        match &options.expect {
            Some(expected) if *expected != self.receipt() => {
                Err(Error::stale(Hint::NotTheExpectedEntry {
                    last: self.receipt().to_string(),
                    expected: expected.to_string(),
                })
                .hint(Hint::SomeoneAdded))
            }
            _ => Ok(()),
        }
    }

    fn append(
        &mut self,
        command: &Command,
        mut events: Vec<Event>,
        photos: &[Attachment],
        options: &WriteOptions,
    ) -> Result<()> {
        if let Some(torn) = self.torn() {
            let (file, bytes) = (
                torn.side_file(&self.storage.file_name()),
                torn.bytes.len() as u64,
            );
            events.insert(0, Event::TornLineSaved { file, bytes });
        }
        let writer = self
            .writer
            .as_mut()
            .ok_or_else(|| Error::usage("This campaign is open only for reading."))?;
        writer.append(&mut self.ledger, &options.draft(command, &events)?, photos)?;
        self.history
            .absorb(&self.ledger.entries, self.ledger.entries.len() - 1)
    }
}
