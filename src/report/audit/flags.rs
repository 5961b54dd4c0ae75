//! What is legal, but worth a second look.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::audit;
use crate::campaign::Campaign;
use crate::game::Event;
use crate::report::log;

#[derive(Debug, Serialize)]
pub struct Flag {
    pub entry: u32,
    pub kind: &'static str,
    pub says: String,
}

/// Whatever touches the `wanted` entries, and every reseal and recovery.
pub fn flags(campaign: &Campaign, wanted: &HashSet<u32>) -> Vec<Flag> {
    let mut flags = Vec::new();
    let mut phrases = HashMap::new();
    for entry in campaign.entries() {
        for event in &entry.events {
            let said = || log::narrator(campaign, entry).sentence(event, &[]).unwrap_or_default();
            let (kind, says) = match event {
                Event::Resealed { .. } => (
                    "reseal",
                    format!("{} A keeper who has seen the faces can escape them this way.", said()),
                ),
                Event::Recovered { .. } => ("recovery", said()),
                Event::EntriesVoided { entries, .. } if entries.iter().any(|seq| wanted.contains(seq)) => {
                    ("undo", said())
                }
                Event::SecretRevealed { phrase, .. } => match phrases.insert(phrase, entry.seq) {
                    Some(earlier) if wanted.contains(&entry.seq) => (
                        "repeated-phrase",
                        format!(
                            "The phrase was used before, in entry {earlier}, so the keeper could have foreseen these dice."
                        ),
                    ),
                    _ => continue,
                },
                _ => continue,
            };
            flags.push(Flag { entry: entry.seq, kind, says });
        }
    }
    for thought in audit::second_thoughts(campaign.entries()) {
        if [thought.before, thought.now].iter().any(|seq| wanted.contains(seq))
            || wanted_dice_came_back(campaign, wanted, thought.now)
        {
            let gist = |seq| campaign.entry(seq).map(|entry| log::gist(campaign, entry)).unwrap_or_default();
            let [before, now] = [thought.before, thought.now].map(gist);
            let says = format!(
                "A decision was changed after its dice were seen. In entry {}: {before} Then: {now}",
                thought.before
            );
            flags.push(Flag { entry: thought.now, kind: "changed-after-dice", says });
        }
    }
    flags.sort_by_key(|flag| flag.entry);
    flags
}

/// Whether the first dice after entry `seq` are among those asked about.
fn wanted_dice_came_back(campaign: &Campaign, wanted: &HashSet<u32>, seq: u32) -> bool {
    let mut later = campaign.entries()[seq as usize..].iter().take(100);
    later
        .find(|entry| entry.events.iter().any(|event| event.roll().is_some()))
        .is_some_and(|e| wanted.contains(&e.seq))
}
