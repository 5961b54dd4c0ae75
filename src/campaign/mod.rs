//! An open ledger: replaying it, running commands on it, undo, the key of sealed dice, `auto` and `simulate`.

pub mod auto;
mod faces;
mod history;
mod key;
pub mod photos;
pub mod revision;
pub mod simulate;
mod stories;
pub mod veteran;
mod write;

use std::sync::Arc;

use itertools::Itertools;

pub use faces::KEY_EXPOSED;
pub use history::{History, Seal};
pub use key::discard_unless_in_doubt;
pub use stories::{ShownPhoto, Story};
pub use write::WriteOptions;

use crate::base::time::{self, Moment, Zone};
use crate::base::{Error, Result};
use crate::dice::Roll;
use crate::game::{self, Command, Event, Photo, State};
use crate::ledger::{self, Receipt, Storage, TornLine, Writer};

pub type Entry = ledger::Entry<Command, Event>;
pub type Chain = ledger::Chain<Command, Event>;

/// What the terminal and the papers call an entry.
pub const ENTRY: &str = "entry";
const IN_PLACE_OF: &str = ", in place of ";

impl Entry {
    /// What `by` holds when a player takes over a team-mate's move.
    pub fn in_place_of(by: &str, owner: &str) -> String {
        format!("{by}{IN_PLACE_OF}{owner}")
    }

    /// Who made it, whoever it was for.
    pub fn maker(&self) -> Option<&str> {
        self.by.as_deref()?.split(IN_PLACE_OF).next()
    }

    /// The earliest entry that it takes back, if it is an undo.
    pub fn first_voided(&self) -> Option<u32> {
        self.events.iter().flat_map(Event::voided).next().copied()
    }

    pub fn rolls(&self) -> impl DoubleEndedIterator<Item = &Roll> {
        self.events.iter().filter_map(Event::roll)
    }
}

pub struct Campaign {
    storage: Arc<dyn Storage>,
    ledger: Chain,
    history: History,
    state: State,
    /// Present while the ledger is locked for writing.
    writer: Option<Writer>,
    zone: Zone,
    noun: &'static str,
}

impl Campaign {
    /// For reading: the campaign as it stands, or as it stood after entry `at`. No lock is kept.
    pub fn open(storage: Arc<dyn Storage>, at: Option<u32>) -> Result<Self> {
        let ledger = Chain::parse(storage.name(), storage.read()?, at)?;
        Campaign::replay(storage, ledger)
    }

    /// For writing: other writers wait until this is dropped.
    pub fn lock(storage: Arc<dyn Storage>) -> Result<Self> {
        let (writer, ledger) = Writer::open(&*storage)?;
        Ok(Campaign {
            writer: Some(writer),
            ..Campaign::replay(storage, ledger)?
        })
    }

    /// For reading: the same campaign as it stood after entry `seq`.
    pub fn as_of(&self, seq: u32) -> Result<Self> {
        let earlier = Campaign::replay(self.storage.clone(), self.ledger.first(seq as usize))?;
        Ok(earlier.in_zone(self.zone).with_noun(self.noun))
    }

    /// Moves a locked campaign on to a copy that begins with all its entries.
    pub fn catch_up(self, longer: &Campaign) -> Result<()> {
        let writer = self
            .writer
            .ok_or_else(|| Error::refused("The campaign is only open for reading."))?;
        writer.catch_up(&self.ledger, &longer.ledger)
    }

    /// Each once, as far as they are not where the entries say.
    pub fn missing_photos(&self) -> Vec<&Photo> {
        let distinct = self.photos().unique_by(|photo| &photo.path);
        distinct
            .filter(|photo| !self.storage.has_photo(&photo.path))
            .collect()
    }

    pub fn unlock(&mut self) {
        self.writer = None;
    }

    fn replay(storage: Arc<dyn Storage>, ledger: Chain) -> Result<Self> {
        let mut history = History::default();
        for (index, entry) in ledger.entries.iter().enumerate() {
            history
                .absorb(&ledger.entries, index)
                .map_err(|fault| ledger.fault(entry.line, index, fault))?;
        }
        let state = fold(&ledger, &history)?;
        Ok(Campaign {
            storage,
            ledger,
            history,
            state,
            writer: None,
            zone: time::UTC,
            noun: ENTRY,
        })
    }

    /// Its times are shown in this zone from now on.
    pub fn in_zone(self, zone: Zone) -> Self {
        Campaign { zone, ..self }
    }

    /// Sentences about it call an entry this from now on.
    pub fn with_noun(self, noun: &'static str) -> Self {
        Campaign { noun, ..self }
    }

    /// What the reader calls an entry.
    pub fn noun(&self) -> &'static str {
        self.noun
    }

    pub fn when(&self, entry: &Entry) -> Moment {
        Moment((self.zone)(entry.time))
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Every entry, voided ones too. There is always at least one.
    pub fn entries(&self) -> &[Entry] {
        &self.ledger.entries
    }

    pub fn entry(&self, seq: u32) -> Option<&Entry> {
        self.entries().get((seq as usize).wrapping_sub(1))
    }

    /// A roll, with the entry that made it.
    pub fn roll(&self, number: u32) -> Option<(&Entry, &Roll)> {
        let entry = self.entries().get(self.history.entry_of_roll(number))?;
        Some((entry, entry.rolls().find(|roll| roll.number == number)?))
    }

    pub fn last(&self) -> &Entry {
        &self.entries()[self.entries().len() - 1]
    }

    pub fn is_void(&self, seq: u32) -> bool {
        self.history.voided_by(seq).is_some()
    }

    /// The entries that have not been voided.
    pub fn live(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries()
            .iter()
            .filter(|entry| !self.is_void(entry.seq))
    }

    /// Every photograph that an entry names, voided ones too.
    pub fn photos(&self) -> impl Iterator<Item = &Photo> {
        self.entries()
            .iter()
            .flat_map(|entry| &entry.events)
            .flat_map(Event::photos)
    }

    pub fn receipt(&self) -> Receipt {
        self.last().receipt()
    }

    /// Whether the entry that a receipt was given for is still there, voided or not.
    pub fn holds(&self, receipt: &Receipt) -> bool {
        self.entry(receipt.entry)
            .is_some_and(|entry| entry.receipt() == *receipt)
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    pub fn torn(&self) -> Option<&TornLine> {
        self.ledger.torn.as_ref()
    }

    /// Gives a fault in an entry its line, and says how to carry on from before it.
    pub fn fault(&self, seq: u32, fault: Error) -> Error {
        self.ledger.fault(
            self.entry(seq).map_or(seq, |entry| entry.line),
            seq.saturating_sub(1) as usize,
            fault,
        )
    }

    /// The entries as a clean file, to attach to the book.
    pub fn clean_copy(&self) -> Vec<u8> {
        self.ledger.clean_copy()
    }
}

/// The state is the fold of the live events, and is kept nowhere else.
fn fold(ledger: &Chain, history: &History) -> Result<State> {
    let mut state = None;
    for (index, entry) in ledger.entries.iter().enumerate() {
        if history.voided_by(entry.seq).is_none() {
            apply(&mut state, entry).map_err(|fault| ledger.fault(entry.line, index, fault))?;
        }
    }
    state.ok_or_else(|| ledger.fault(1, 0, unfounded()))
}

/// Applies an entry's events to a state, which the first event of all creates.
pub fn apply(state: &mut Option<State>, entry: &Entry) -> Result<()> {
    for event in &entry.events {
        match (&mut *state, event) {
            (Some(state), _) => game::evolve(state, event)?,
            (None, Event::CampaignFounded(founding)) if entry.seq == 1 => {
                *state = Some(game::first_state(founding)?)
            }
            (None, _) => return Err(unfounded()),
        }
    }
    Ok(())
}

fn unfounded() -> Error {
    Error::damaged("The record does not begin by founding a campaign.")
}
