//! The history in plain sentences, voided entries included.

use serde::Serialize;

use super::narrate::{Narrator, roll_groups};
use crate::base::Id;
use crate::base::names::fold;
use crate::base::time::Moment;
use crate::campaign::{Campaign, Entry};
use crate::game::{Battle, Event, State};

#[derive(Debug, Serialize)]
pub struct Log {
    pub entries: Vec<LogEntry>,
}

#[derive(Debug, Serialize)]
pub struct LogEntry {
    pub entry: u32,
    pub time: Moment,
    pub by: Option<Id>,
    pub receipt: String,
    pub void: bool,
    pub undone: Option<Undone>,
    pub ruling: bool,
    pub sentences: Vec<String>,
}

/// Who voided an entry, and why.
#[derive(Clone, Debug, Serialize)]
pub struct Undone {
    pub entry: u32,
    pub by: Option<Id>,
    pub reason: Option<Id>,
}

impl Undone {
    pub fn of(campaign: &Campaign, seq: u32) -> Option<Self> {
        let undo = campaign.entry(campaign.history().voided_by(seq)?)?;
        let reason = undo.events.iter().find_map(|event| match event {
            Event::EntriesVoided { reason, .. } => reason.clone(),
            _ => None,
        });
        Some(Undone {
            entry: undo.seq,
            by: undo.by.clone(),
            reason,
        })
    }

    /// To follow "voided": `in entry 9 by Fairfax: "wrong region"`.
    pub fn phrase(&self, noun: &str) -> String {
        let by = self
            .by
            .as_ref()
            .map(|by| format!(" by {by}"))
            .unwrap_or_default();
        let why = self
            .reason
            .as_ref()
            .map(|why| format!(": \"{why}\""))
            .unwrap_or_default();
        format!("in {noun} {}{by}{why}", self.entry)
    }
}

/// Which part of the history to tell. Empty, it is all of it.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Notes are given as they are now told, and not as they were written.
    pub is_retold: bool,
    pub battle: Option<u32>,
    pub player: Option<Id>,
    pub year: Option<u16>,
}

impl Filter {
    /// Whether an event belongs, leaving the year aside.
    pub fn admits(&self, state: &State, entry: &Entry, event: &Event) -> bool {
        let in_battle = |battle| event.battles().contains(&battle);
        self.battle.is_none_or(in_battle)
            && self
                .player
                .as_ref()
                .is_none_or(|id| concerns(state, entry, event, id))
    }
}

fn concerns(state: &State, entry: &Entry, event: &Event, id: &Id) -> bool {
    let named = match event {
        Event::SeatTaken { player, .. }
        | Event::SeatMoved { player, .. }
        | Event::SeatTakenOver { player, .. }
        | Event::TurnBegan { player, .. }
        | Event::Passed { player, .. }
        | Event::LeaderNamed { player, .. }
        | Event::PlayerRenamed { player, .. }
        | Event::PlayerRetired { player }
        | Event::PlayerLeft { player }
        | Event::PlayerReturned { player }
        | Event::StandInNamed { player, .. }
        | Event::PlayerEnlisted { player, .. }
        | Event::PlayerJoined { player, .. } => Some(player),
        Event::BattleDeclared { player, .. } => player.as_ref(),
        Event::NameGiven { player, .. } => player.as_ref(),
        Event::NameAdded(named) => named.player.as_ref(),
        Event::PlayerAdded(player) => Some(&player.id),
        Event::TallyChanged(changed) => match &changed.owner {
            crate::game::Owner::Player(player) => Some(player),
            _ => None,
        },
        _ => None,
    };
    let fought_in = |battle: &Battle| battle.fighters().any(|fighter| fighter == id);
    named == Some(id)
        || event
            .battles()
            .iter()
            .any(|&number| state.battle(number).is_ok_and(|battle| fought_in(battle)))
        || entry
            .maker()
            .is_some_and(|by| fold(by) == fold(state.name(id)))
}

pub fn narrator<'a>(campaign: &'a Campaign, entry: &'a Entry) -> Narrator<'a> {
    Narrator::new(campaign, campaign.is_void(entry.seq)).retelling(entry)
}

/// Each event of an entry that has something to tell, with its sentence.
pub fn told<'e>(campaign: &Campaign, entry: &'e Entry) -> Vec<(&'e Event, String)> {
    told_by(narrator(campaign, entry), campaign, entry)
}

fn told_by<'e>(
    narrator: Narrator,
    campaign: &Campaign,
    entry: &'e Entry,
) -> Vec<(&'e Event, String)> {
    roll_groups(&entry.events)
        .iter()
        .flat_map(|group| narrator.group(group))
        .map(|(event, sentence)| match event {
            // A day's grace, for a reader in another time zone.
            Event::ResultRecorded {
                date: Some(day), ..
            } if (*day - campaign.when(entry).day()).num_days() > 1 => (
                event,
                format!("{sentence} That day is still to come: if it is a slip, undo this."),
            ),
            _ => (event, sentence),
        })
        .collect()
}

pub fn sentences(campaign: &Campaign, entry: &Entry) -> Vec<String> {
    told(campaign, entry)
        .into_iter()
        .map(|(_, sentence)| sentence)
        .collect()
}

/// The sentence that best stands for a whole entry.
pub fn gist(campaign: &Campaign, entry: &Entry) -> String {
    let preamble = |event: &Event| {
        event.is_label()
            || matches!(
                event,
                Event::SecretRevealed { .. } | Event::TornLineSaved { .. }
            )
    };
    told(campaign, entry)
        .into_iter()
        .find(|(event, _)| !preamble(event))
        .map(|(_, gist)| gist)
        .unwrap_or_default()
}

pub fn log(campaign: &Campaign, filter: &Filter) -> Log {
    let state = campaign.state();
    let mut entries: Vec<LogEntry> = Vec::new();
    // The year before each entry, so that an undo can go back to it.
    let mut years = Vec::with_capacity(campaign.entries().len());
    let mut year = state.founding.year;
    for entry in campaign.entries() {
        years.push(year);
        let mut wanted = Vec::new();
        for event in &entry.events {
            let admitted = match event {
                Event::EntriesVoided {
                    entries: voided, ..
                } => {
                    year = voided
                        .first()
                        .map_or(year, |&first| years[first as usize - 1]);
                    entries.last().is_some_and(|shown| {
                        voided.first().is_some_and(|&first| shown.entry >= first)
                    })
                }
                Event::YearBegan { year: next, .. } => {
                    year = Some(*next);
                    false
                }
                _ => false,
            };
            let in_year = filter.year.is_none_or(|wanted| year == Some(wanted));
            if admitted || (in_year && filter.admits(state, entry, event)) {
                wanted.push(std::ptr::from_ref(event));
            }
        }
        if wanted.is_empty() {
            continue;
        }
        // What an entry is, such as a ruling, is said of any part of it that is shown.
        let whole = wanted.len() == entry.events.len();
        let shown = |event: &Event| {
            whole || wanted.contains(&std::ptr::from_ref(event)) || event.is_label()
        };
        let undone = Undone::of(campaign, entry.seq);
        let as_written = Narrator::new(campaign, undone.is_some());
        let narrator = if filter.is_retold {
            as_written.retelling(entry)
        } else {
            as_written
        };
        entries.push(LogEntry {
            entry: entry.seq,
            time: campaign.when(entry),
            by: entry.by.clone(),
            receipt: entry.receipt().to_string(),
            void: undone.is_some(),
            undone,
            ruling: entry.command.inner().ruling().is_some(),
            sentences: told_by(narrator, campaign, entry)
                .into_iter()
                .filter(|(event, _)| shown(event))
                .map(|(_, s)| s)
                .collect(),
        });
    }
    Log { entries }
}
