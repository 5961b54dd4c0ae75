//! What undo cannot take back: which entries are void, the rolls so far, and the secrets spent.

use std::collections::BTreeMap;

use ecow::EcoString;

use super::Entry;
use super::revision::{self, REVISION};
use crate::base::{Error, Hint, Id, Result, limits, text};
use crate::dice::{DiceSource, FaceSource, Roll, RollQueue, Roller, StepName};
use crate::game::Event;

/// No battle waits through this many to be fought. The bound keeps a forged ledger from making replay slow.
const ENTRIES_OF_A_BATTLE: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct History {
    /// For each entry, the undo that voided it.
    voided_by: Vec<Option<u32>>,
    /// The live entries that can be voided, oldest first.
    undoable: Vec<u32>,
    /// For each entry, how many rolls there were by its end.
    rolls_by: Vec<u32>,
    /// Each roll that waits, or has waited, because its battle was cleared, with the live ruling that did so.
    cleared_by: BTreeMap<u32, u32>,
    /// For each such ruling, those rolls.
    cleared: BTreeMap<u32, Vec<Roll>>,
    /// Each such ruling, with the battle.
    clearings: Vec<(u32, u32)>,
    /// For each note that has been edited, the entries that did so.
    edits: BTreeMap<u32, Vec<u32>>,
    pub queue: RollQueue,
    pub seal: Option<Seal>,
}

/// Where a sealed campaign stands in its chain of secrets.
#[derive(Clone, Debug)]
pub struct Seal {
    /// The commitment to secret 1 of the master key in use, which identifies that key.
    pub first: EcoString,
    /// Which secret comes next, and the commitment to it.
    pub next: u32,
    pub commitment: EcoString,
    /// The ledger was recovered from a longer one, which may show the secrets to come.
    pub exposed: bool,
}

impl Seal {
    fn new(commitment: &str) -> Self {
        Seal {
            first: commitment.into(),
            next: 1,
            commitment: commitment.into(),
            exposed: false,
        }
    }
}

impl History {
    pub fn voided_by(&self, seq: u32) -> Option<u32> {
        *self.voided_by.get((seq as usize).wrapping_sub(1))?
    }

    /// The live entries that edit this one's note.
    pub fn edits_of(&self, seq: u32) -> impl Iterator<Item = u32> {
        self.edits
            .get(&seq)
            .into_iter()
            .flatten()
            .copied()
            .filter(|&edit| self.voided_by(edit).is_none())
    }

    /// The index of the entry that made a roll.
    pub fn entry_of_roll(&self, number: u32) -> usize {
        self.rolls_by.partition_point(|&rolls| rolls < number)
    }

    /// The dice for the next entry, by the rules of this revision.
    pub fn roller<'a>(&'a self, faces: &'a mut dyn FaceSource, revision: u32) -> Roller<'a> {
        Roller::new(faces, &self.queue).typed_come_back(revision::typed_rolls_come_back(
            revision,
            self.seal.is_some(),
        ))
    }

    /// Takes account of `entries[index]`, having taken account of all before it.
    pub fn absorb(&mut self, entries: &[Entry], index: usize) -> Result<()> {
        let entry = &entries[index];
        for edit in entry.events.iter().filter_map(Event::retelling) {
            self.edits.entry(edit.entry).or_default().push(entry.seq);
        }
        if entry.revision > REVISION {
            return Err(Error::too_new(format!(
                "revision {} of the rules",
                entry.revision
            )));
        }
        if entry.revision == 0 {
            return Err(Error::damaged(
                "This line claims revision 0 of the rules, which never existed.",
            ));
        }
        if entry.events.is_empty() {
            return Err(Error::damaged("This line records nothing."));
        }
        let mut permanent = index == 0;
        for event in &entry.events {
            match event {
                Event::Rolled(roll) => {
                    if roll.number != self.queue.rolls() + 1 {
                        return Err(Error::damaged(format!(
                            "Roll {} is numbered out of its turn.",
                            roll.number
                        )));
                    }
                    if !(1..=roll.sides).contains(&roll.face) {
                        return Err(Error::damaged(format!(
                            "A d{} cannot show {}.",
                            roll.sides, roll.face
                        )));
                    }
                    self.queue.rolled(roll);
                }
                Event::CampaignFounded(founding) if index == 0 => {
                    if let DiceSource::Sealed { commitment } = &founding.dice {
                        self.seal = Some(Seal::new(commitment));
                    }
                }
                Event::SecretRevealed {
                    next_commitment, ..
                } => {
                    let seal = self.sealed()?;
                    (seal.next, seal.commitment) = (seal.next + 1, next_commitment.clone());
                }
                Event::Resealed { commitment, .. } => *self.sealed()? = Seal::new(commitment),
                Event::Recovered { .. } => {
                    self.seal.iter_mut().for_each(|seal| seal.exposed = true)
                }
                Event::EntriesVoided {
                    entries: voided, ..
                } => self.void(entries, voided, entry)?,
                Event::BattleCleared { battle, kept, .. } => {
                    self.clear(entries, entry, *battle, kept)
                }
                _ => {}
            }
            permanent |= matches!(
                event,
                Event::EntriesVoided { .. } | Event::Resealed { .. } | Event::Recovered { .. }
            );
        }
        self.voided_by.push(None);
        self.rolls_by.push(self.queue.rolls());
        if !permanent {
            self.undoable.push(entry.seq);
        }
        Ok(())
    }

    fn sealed(&mut self) -> Result<&mut Seal> {
        self.seal
            .as_mut()
            .ok_or_else(|| Error::damaged("This campaign's dice are not sealed."))
    }

    fn void(&mut self, entries: &[Entry], voided: &[u32], undo: &Entry) -> Result<()> {
        if voided.is_empty() || !self.undoable.ends_with(voided) {
            return Err(Error::damaged(
                "This undo takes back something other than the last moves that stood.",
            ));
        }
        self.undoable.truncate(self.undoable.len() - voided.len());
        let typed_come_back = revision::typed_rolls_come_back(undo.revision, self.seal.is_some());
        self.clearings.truncate(
            self.clearings
                .partition_point(|&(ruling, _)| ruling < voided[0]),
        );
        for index in voided.iter().rev().map(|&seq| seq as usize - 1) {
            for roll in self.cleared.remove(&entries[index].seq).unwrap_or_default() {
                self.cleared_by.remove(&roll.number);
                self.queue.restored(&roll);
            }
            self.voided_by[index] = Some(undo.seq);
            entries[index]
                .rolls()
                .rev()
                .for_each(|roll| self.queue.voided(roll, typed_come_back));
        }
        Ok(())
    }

    /// The ruling that took a roll back, to set its battle up again.
    pub fn cleared_by(&self, roll: u32) -> Option<u32> {
        self.cleared_by.get(&roll).copied()
    }

    /// The last live ruling that cleared a battle.
    pub fn last_cleared(&self, battle: u32) -> Option<u32> {
        self.clearings
            .iter()
            .rfind(|&&(_, cleared)| cleared == battle)
            .map(|&(ruling, _)| ruling)
    }

    /// The rolls that a ruling took back, the last of each battle first.
    pub fn cleared(&self, ruling: u32) -> &[Roll] {
        self.cleared.get(&ruling).map_or(&[], Vec::as_slice)
    }

    /// Sends a battle's rolls to wait, as an undo would, so that setting it up again buys no new dice.
    fn clear(&mut self, entries: &[Entry], ruling: &Entry, battle: u32, kept: &[Id]) {
        let typed_come_back = revision::typed_rolls_come_back(ruling.revision, self.seal.is_some());
        self.clearings.push((ruling.seq, battle));
        let is_its_start = |event: &Event| {
            matches!(
                event,
                Event::BattleDeclared { .. } | Event::BattleCleared { .. }
            ) && event.battles() == [battle]
        };
        let live = self
            .undoable
            .iter()
            .rev()
            .take(ENTRIES_OF_A_BATTLE)
            .map(|&seq| &entries[seq as usize - 1]);
        let events = live.flat_map(|entry| entry.events.iter().rev());
        let rolls = events
            .take_while(|event| !is_its_start(event))
            .filter_map(Event::roll);
        let is_kept = |roll: &Roll| {
            roll.step == StepName::Cards
                && roll.card.as_ref().is_some_and(|card| kept.contains(card))
        };
        for roll in rolls.filter(|roll| {
            roll.battle == Some(battle) && !roll.step.is_asked_for() && !is_kept(roll)
        }) {
            if self.cleared_by.insert(roll.number, ruling.seq).is_none() {
                self.queue.cleared(roll, typed_come_back);
                self.cleared
                    .entry(ruling.seq)
                    .or_default()
                    .push(roll.clone());
            }
        }
    }

    /// The entry that a plain undo would void.
    pub fn last_undoable(&self) -> Option<u32> {
        self.undoable.last().copied()
    }

    /// The event of an undo: of the last live entry, or of all after entry `to`.
    pub fn undo(
        &self,
        entries: &[Entry],
        to: Option<u32>,
        reason: &Option<EcoString>,
    ) -> Result<Event> {
        let length = self.voided_by.len();
        let kept = match to {
            None => self.undoable.len().saturating_sub(1),
            Some(to) if (1..=length).contains(&(to as usize)) => {
                self.undoable.partition_point(|&seq| seq <= to)
            }
            Some(to) => {
                return Err(Error::refused(Hint::NothingToGoBackTo { to })
                    .hint(Hint::FirstIsNotUndone { entries: length }));
            }
        };
        let voided = &self.undoable[kept..];
        if voided.is_empty() {
            return Err(Error::refused("There is nothing to undo.").hint(Hint::SomeAreNeverUndone));
        }
        let rolled = |&&seq: &&u32| entries[seq as usize - 1].rolls().next().is_some();
        match (reason, voided.iter().find(rolled)) {
            (Some(reason), _) => text::check("The reason", reason, limits::TEXT_CHARS)?,
            (None, Some(seq)) => {
                return Err(Error::refused(Hint::UndoVoidsARoll { entry: *seq })
                    .hint(Hint::SayWhyUndone { to }));
            }
            (None, None) => {}
        }
        Ok(Event::EntriesVoided {
            entries: voided.to_vec(),
            reason: reason.clone(),
        })
    }
}
