//! A sentence for every event, in the past tense and with its arithmetic.

mod battle;
mod campaign;

use crate::dice::{Roll, RollSource};
use crate::game::{Event, State};

/// Some rolls and what came of them. An entry is a run of these; its first may have no rolls.
pub struct RollGroup<'a> {
    pub rolls: Vec<&'a Roll>,
    pub events: Vec<&'a Event>,
}

pub fn roll_groups(events: &[Event]) -> Vec<RollGroup<'_>> {
    let mut roll_groups = vec![RollGroup { rolls: Vec::new(), events: Vec::new() }];
    for event in events {
        // The deck can run out in the middle of a draw.
        let still_rolling =
            |group: &RollGroup| group.events.iter().all(|e| matches!(e, Event::CardsReturned { .. }));
        match (event.roll(), roll_groups.last_mut()) {
            (Some(roll), Some(group)) if still_rolling(group) => group.rolls.push(roll),
            (None, Some(group)) => group.events.push(event),
            (roll, _) => {
                roll_groups.push(RollGroup { rolls: roll.into_iter().collect(), events: Vec::new() })
            }
        }
    }
    roll_groups
}

/// Tells events with the campaign's present names.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub state: &'a State,
    /// An undo can give a voided battle's number to another, so a voided entry gets no region names.
    pub void: bool,
}

impl<'a> Narrator<'a> {
    /// Each sentence, with the event that it tells.
    pub fn group<'e>(&self, group: &RollGroup<'e>) -> Vec<(&'e Event, String)> {
        let outcome = group.events.iter().position(|event| !matches!(event, Event::CardsReturned { .. }));
        let told = group.events.iter().enumerate().filter_map(|(place, &event)| {
            let rolls = if Some(place) == outcome { &group.rolls[..] } else { &[] };
            let again = rolls.iter().any(|roll| roll.source == RollSource::Reused);
            let again = if again { " (What was undone came back.)" } else { "" };
            Some((event, self.sentence(event, rolls)? + again))
        });
        told.collect()
    }

    /// `rolls` are those that led straight to the event. A few events need no telling.
    pub fn sentence(&self, event: &Event, rolls: &[&Roll]) -> Option<String> {
        self.of_campaign(event, rolls).or_else(|| self.of_battle(event, rolls))
    }

    pub fn battle(&self, number: u32) -> String {
        match self.state.battle(number) {
            Ok(battle) if !self.void => super::wording::battle(self.state, battle),
            _ => format!("battle {number}"),
        }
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
