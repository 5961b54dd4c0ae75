//! A sentence for every event, in the past tense and with its arithmetic.

mod battle;
mod campaign;
mod direction;
mod telling;

use std::sync::Arc;

use itertools::Itertools;

use super::wording;
use crate::campaign::{Campaign, Entry};
use crate::dice::Roll;
use crate::game::{Event, State, Sum};
use crate::pack::{self, Pack};

/// Enough for every card of a usual deck.
const CHANGES_TOLD: usize = 60;

/// Some rolls and what came of them. An entry is a run of these; its first may have no rolls.
pub struct RollGroup<'a> {
    pub rolls: Vec<&'a Roll>,
    pub events: Vec<&'a Event>,
}

pub fn roll_groups(events: &[Event]) -> Vec<RollGroup<'_>> {
    let mut roll_groups = vec![RollGroup {
        rolls: Vec::new(),
        events: Vec::new(),
    }];
    for event in events {
        // The deck can run out in the middle of a draw.
        let still_rolling = |group: &RollGroup| {
            group
                .events
                .iter()
                .all(|e| matches!(e, Event::CardsReturned { .. }))
        };
        match (event.roll(), roll_groups.last_mut()) {
            (Some(roll), Some(group)) if still_rolling(group) => group.rolls.push(roll),
            (None, Some(group)) => group.events.push(event),
            (roll, _) => roll_groups.push(RollGroup {
                rolls: roll.into_iter().collect(),
                events: Vec::new(),
            }),
        }
    }
    roll_groups
}

/// Tells events with the campaign's present names.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    campaign: &'a Campaign,
    state: &'a State,
    /// An undo can give a voided battle's number to another, so a voided entry gets no region names.
    void: bool,
    shows_arithmetic: bool,
    /// The entry, if its note is to be given as it is now told.
    retold: Option<&'a Entry>,
}

impl<'a> Narrator<'a> {
    pub fn new(campaign: &'a Campaign, void: bool) -> Self {
        Narrator {
            campaign,
            state: campaign.state(),
            void,
            shows_arithmetic: true,
            retold: None,
        }
    }

    pub fn retelling(self, entry: &'a Entry) -> Self {
        Narrator {
            retold: Some(entry),
            ..self
        }
    }

    /// For a page that sets the sums out apart.
    pub fn in_brief(self) -> Self {
        Narrator {
            shows_arithmetic: false,
            ..self
        }
    }

    /// A sum's terms in brackets, to follow its total.
    fn arithmetic(&self, sum: &Sum) -> String {
        if self.shows_arithmetic {
            format!(" ({})", wording::sum(&self.state.pack, sum))
        } else {
            String::new()
        }
    }

    fn came_back(&self, rolls: &[&Roll]) -> String {
        let firsts = rolls
            .iter()
            .filter_map(|roll| self.campaign.roll(roll.reuses?));
        match firsts
            .map(|(_, first)| wording::source(first.source))
            .unique()
            .join(", or ")
        {
            none if none.is_empty() => none,
            sources => format!(" (What was undone came back. It was first {sources}.)"),
        }
    }

    /// Each sentence, with the event that it tells.
    pub fn group<'e>(&self, group: &RollGroup<'e>) -> Vec<(&'e Event, String)> {
        let outcome = group
            .events
            .iter()
            .position(|event| !matches!(event, Event::CardsReturned { .. }));
        let told = group
            .events
            .iter()
            .enumerate()
            .filter_map(|(place, &event)| {
                let rolls = if Some(place) == outcome {
                    &group.rolls[..]
                } else {
                    &[]
                };
                Some((event, self.sentence(event, rolls)? + &self.came_back(rolls)))
            });
        told.collect()
    }

    pub fn battle(&self, number: u32) -> String {
        match self.state.battle(number) {
            Ok(battle) if !self.void => wording::battle(self.state, battle),
            _ => format!("battle {number}"),
        }
    }

    /// What a new pack changed. An undone one is only named, since what it replaced may have been undone too.
    fn replacement(&self, pack: &Arc<Pack>) -> String {
        let replacements = self
            .campaign
            .live()
            .flat_map(|entry| &entry.events)
            .filter_map(|event| match event {
                Event::PackReplaced { pack } => Some(pack),
                _ => None,
            });
        let packs = [&self.state.founding.pack].into_iter().chain(replacements);
        let Some((old, _)) = packs
            .tuple_windows()
            .find(|(_, new)| Arc::ptr_eq(new, pack))
        else {
            return format!("The pack was replaced by \"{}\".", pack.name);
        };
        let mut changes = pack::changes(old, pack);
        if changes.is_empty() {
            return "The war was brought in afresh, with nothing changed.".to_owned();
        }
        if changes.len() > CHANGES_TOLD + 1 {
            let rest = changes.drain(CHANGES_TOLD..).count();
            changes.push(format!("There are {rest} more changes."));
        }
        format!("The war was changed. {}", changes.join(" "))
    }

    fn name<'n>(&self, player: &'n str) -> &'n str
    where
        'a: 'n,
    {
        self.state.name(player)
    }
}

fn faces(rolls: &[&Roll]) -> String {
    itertools::join(rolls.iter().map(|roll| roll.face), ", ")
}
