//! Each roll: what it showed, where it came from, and what came of it.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use crate::base::text::{capitalised, count};
use crate::base::time::Moment;
use crate::base::{Id, Side};
use crate::campaign::{Campaign, Entry};
use crate::dice::{Deck, Roll, RollSource, StepName, derive};
use crate::game::{Event, Sum};
use crate::report::log::{self, Undone};
use crate::report::narrate::{Narrator, RollGroup, roll_groups};
use crate::report::wording;

#[derive(Debug, Serialize)]
pub struct RollAudit {
    pub number: u32,
    pub entry: u32,
    pub step: StepName,
    pub battle: Option<u32>,
    pub side: Option<Side>,
    pub sides: u32,
    pub face: u32,
    pub deck: Option<Deck>,
    pub card: Option<Id>,
    pub source: RollSource,
    pub void: bool,
    pub undone: Option<Undone>,
    pub reuses: Option<u32>,
    pub reused_as: Option<u32>,
    pub replaces: Option<u32>,
    /// How a reused roll first came about.
    pub first: Option<FirstMade>,
    #[serde(flatten)]
    pub seal: Option<SealAudit>,
    pub time: Moment,
    pub by: Option<Id>,
    /// "the weather in battle 3 (Wales)".
    pub purpose: String,
    /// "4 on a d6", or the card and how many it was drawn from.
    pub shows: String,
    /// Where the face came from, and what became of it if it was undone, in words.
    pub origin: String,
    /// The sum that the roll went into, on one line.
    pub modifiers: Option<String>,
    /// As it stood when the roll was made.
    pub rule: Arc<str>,
    /// What came of it. Rolls that were made together share this, and the `group`, their first number.
    pub outcome: Arc<[String]>,
    pub group: u32,
    /// The outcome without its arithmetic, for a page that sets the sums out apart.
    #[serde(skip)]
    pub outcome_in_brief: Arc<[String]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SealAudit {
    pub secret: Id,
    pub phrase: Id,
    /// The commitment to this secret, which the ledger held before the phrase was known.
    pub commitment: String,
}

#[derive(Debug, Serialize)]
pub struct FirstMade {
    pub number: u32,
    pub entry: u32,
    pub source: RollSource,
    pub by: Option<Id>,
    /// The reason given, if that entry was a ruling.
    pub ruling: Option<Id>,
    #[serde(flatten)]
    pub seal: Option<SealAudit>,
}

impl RollAudit {
    /// Where its face was first got.
    pub fn first_source(&self) -> RollSource {
        self.first
            .as_ref()
            .map_or(self.source, |first| first.source)
    }

    pub fn first_seal(&self) -> Option<&SealAudit> {
        self.first
            .as_ref()
            .map_or(&self.seal, |first| &first.seal)
            .as_ref()
    }
}

pub struct RollAuditor<'a> {
    campaign: &'a Campaign,
    reused_as: HashMap<u32, u32>,
}

impl<'a> RollAuditor<'a> {
    pub fn new(campaign: &'a Campaign) -> Self {
        let rolls = campaign.entries().iter().flat_map(Entry::rolls);
        RollAuditor {
            campaign,
            reused_as: rolls
                .filter_map(|roll| Some((roll.reuses?, roll.number)))
                .collect(),
        }
    }

    /// Those of an entry's rolls that `rules` has, by number, with the rule of each.
    pub fn of_entry(&self, entry: &Entry, rules: &HashMap<u32, Arc<str>>) -> Vec<RollAudit> {
        let narrator = log::narrator(self.campaign, entry);
        let groups = roll_groups(&entry.events);
        let groups = groups.iter().filter(|group| {
            group
                .rolls
                .iter()
                .any(|roll| rules.contains_key(&roll.number))
        });
        let audits = groups.flat_map(|group| {
            let outcomes = [narrator, narrator.in_brief()].map(|narrator| outcome(narrator, group));
            let wanted = group
                .rolls
                .iter()
                .filter_map(|&roll| Some((roll, rules.get(&roll.number)?.clone())));
            wanted.map(move |(roll, rule)| self.audit(entry, group, roll, rule, outcomes.clone()))
        });
        audits.collect()
    }

    fn audit(
        &self,
        entry: &Entry,
        group: &RollGroup,
        roll: &Roll,
        rule: Arc<str>,
        [outcome, outcome_in_brief]: [Arc<[String]>; 2],
    ) -> RollAudit {
        let (campaign, pack) = (self.campaign, &self.campaign.state().pack);
        let stated = group
            .events
            .iter()
            .find_map(|event| Some(format!("\"{}\"", event.stated_purpose()?)));
        let purpose = stated.unwrap_or_else(|| roll.step.purpose().to_owned());
        let whose = roll
            .side
            .map(|side| format!(" of {}", pack.side(side)))
            .unwrap_or_default();
        let place = roll
            .battle
            .map(|number| format!(" in {}", log::narrator(campaign, entry).battle(number)))
            .unwrap_or_default();
        let (undone, reused_as) = (
            Undone::of(campaign, entry.seq),
            self.reused_as.get(&roll.number).copied(),
        );
        let first = roll
            .reuses
            .and_then(|number| campaign.roll(number))
            .map(|(entry, roll)| FirstMade {
                number: roll.number,
                entry: entry.seq,
                source: roll.source,
                by: entry.by.clone(),
                ruling: entry.command.ruling().cloned(),
                seal: seal(entry, roll),
            });
        let sum = group.events.iter().find_map(|event| sum_of(event, roll));
        RollAudit {
            number: roll.number,
            entry: entry.seq,
            step: roll.step,
            battle: roll.battle,
            side: roll.side,
            sides: roll.sides,
            face: roll.face,
            deck: roll.deck,
            card: roll.card.clone(),
            source: roll.source,
            void: undone.is_some() || campaign.history().cleared_by(roll.number).is_some(),
            origin: origin(campaign, roll, first.as_ref(), undone.as_ref(), reused_as),
            undone,
            reuses: roll.reuses,
            reused_as,
            replaces: roll.replaces,
            first,
            seal: seal(entry, roll),
            time: campaign.when(entry),
            by: entry.by.clone(),
            purpose: format!("{purpose}{whose}{place}"),
            shows: match roll.card {
                Some(_) => format!(
                    "{}, from {}",
                    wording::value(pack, roll),
                    count(roll.sides, "card")
                ),
                None => format!("{} on a d{}", roll.face, roll.sides),
            },
            modifiers: sum.map(|sum| format!("{} = {}", wording::sum(pack, sum), sum.total)),
            rule,
            outcome,
            group: group.rolls[0].number,
            outcome_in_brief,
        }
    }
}

fn outcome(narrator: Narrator, group: &RollGroup) -> Arc<[String]> {
    // What follows by itself in the next battle owes nothing to these rolls.
    let belongs = |event: &Event| {
        let elsewhere = group.rolls[0]
            .battle
            .is_some_and(|own| !event.battles().is_empty() && !event.battles().contains(&own));
        !elsewhere || matches!(event, Event::CardNegated { .. })
    };
    narrator
        .group(group)
        .into_iter()
        .take_while(|(event, _)| belongs(event))
        .map(|(_, sentence)| sentence)
        .collect()
}

fn seal(entry: &Entry, roll: &Roll) -> Option<SealAudit> {
    let (secret, phrase) = entry
        .events
        .iter()
        .find_map(Event::disclosure)
        .filter(|_| roll.source == RollSource::Sealed)?;
    Some(SealAudit {
        secret: secret.clone(),
        phrase: phrase.clone(),
        commitment: derive::commitment(secret),
    })
}

fn sum_of<'a>(event: &'a Event, roll: &Roll) -> Option<&'a Sum> {
    match event {
        Event::DiceOpposed { sums, .. } => {
            Some(&sums[roll.side?]).filter(|sum| sum.terms.len() > 1)
        }
        Event::StartSet { turn_limit, .. } => Some(turn_limit),
        Event::CardsDrawn { due, .. } => Some(due),
        _ => None,
    }
}

fn origin(
    campaign: &Campaign,
    roll: &Roll,
    first: Option<&FirstMade>,
    undone: Option<&Undone>,
    reused_as: Option<u32>,
) -> String {
    let noun = campaign.noun();
    let source = match first {
        Some(first) => {
            let ruling = first
                .ruling
                .as_ref()
                .map(|why| match campaign.is_void(first.entry) {
                    true => format!(", under a ruling that is now void: \"{why}\""),
                    false => format!(", under a ruling: \"{why}\""),
                })
                .unwrap_or_default();
            format!(
                "Reused: it is roll {}, which was undone and came back. In {noun} {} it was {}{ruling}.",
                first.number,
                first.entry,
                wording::source(first.source)
            )
        }
        None => format!("{}.", capitalised(wording::source(roll.source))),
    };
    let replaces = roll
        .replaces
        .map(|old| format!(" It took the place of the voided roll {old}."));
    let void = undone.map(|undone| format!(" Voided {}.", undone.phrase(noun)));
    let cleared = campaign.history().cleared_by(roll.number);
    let void =
        void.or(cleared.map(|ruling| format!(" The ruling of {noun} {ruling} took it back.")));
    let again = reused_as.map(|again| format!(" It came back as roll {again}."));
    [Some(source), replaces, void, again]
        .into_iter()
        .flatten()
        .collect()
}
