//! Every roll and ruling, with what is and is not proved about it.

mod flags;
mod proof;

use std::collections::{BTreeSet, HashMap, HashSet};

use chrono::{DateTime, Utc};
pub(super) use flags::{Flag, flags};
pub(super) use proof::needs_a_receipt;
use proof::{checked, proof};
use serde::Serialize;

use super::log::{self, Filter, Undone};
use super::narrate::roll_groups;
use super::paper::Annals;
use super::wording;
use crate::audit;
use crate::base::text::count;
use crate::base::{Error, Id, Result, Side, Spelling};
use crate::campaign::{Campaign, Entry};
use crate::dice::{Deck, Roll, RollSource, StepName, derive};
use crate::game::{Event, Sum};

/// What to audit.
#[derive(Clone, Debug)]
pub enum Subject {
    Campaign,
    Roll(u32),
    Battle(u32),
    Player(Id),
}

#[derive(Debug, Serialize)]
pub struct Audit {
    /// "roll 12", "battle 3 (Wales)", a player's name, or "the whole campaign".
    pub subject: String,
    pub rolls: Vec<RollAudit>,
    pub rulings: Vec<RulingAudit>,
    /// Undos, reseals, recoveries and changes of mind: legal, but worth a second look.
    pub flags: Vec<Flag>,
    /// Whether every entry follows from its dice and the rules.
    pub consistent: bool,
    /// What is and is not proved, for each source of dice among the rolls, and then for any ledger.
    pub proof: Vec<String>,
}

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
    #[serde(flatten)]
    pub seal: Option<SealAudit>,
    pub time: DateTime<Utc>,
    pub by: Option<Id>,
    /// "the weather in battle 3 (Wales)".
    pub purpose: String,
    /// "4 on a d6", or the card and how many it was drawn from.
    pub shows: String,
    /// Where the face came from, and what became of it if it was undone, in words.
    pub origin: String,
    /// The sum that the roll went into, with where each term came from.
    pub modifiers: Option<String>,
    pub rule: &'static str,
    /// What came of it. Rolls that were made together share this, and the `group`, their first number.
    pub outcome: std::sync::Arc<[String]>,
    pub group: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct SealAudit {
    pub secret: Id,
    pub phrase: Id,
    /// The commitment to this secret, which the ledger held before the phrase was known.
    pub commitment: String,
}

#[derive(Debug, Serialize)]
pub struct RulingAudit {
    pub entry: u32,
    pub reason: Id,
    pub time: DateTime<Utc>,
    pub by: Option<Id>,
    pub void: bool,
    pub battles: BTreeSet<u32>,
    /// The rules that it set aside.
    pub waives: Vec<&'static str>,
    pub outcome: Vec<String>,
}

pub fn audit(campaign: &Campaign, subject: &Subject, spell: Spelling) -> Result<Audit> {
    let state = campaign.state();
    let (name, filter) = match subject {
        Subject::Campaign => ("the whole campaign".to_owned(), Filter::default()),
        Subject::Roll(number) => (format!("roll {number}"), Filter::default()),
        Subject::Battle(number) => (
            wording::battle(state, state.battle(*number)?),
            Filter { battle: Some(*number), ..Filter::default() },
        ),
        Subject::Player(id) => {
            (state.name(id).to_owned(), Filter { player: Some(id.clone()), ..Filter::default() })
        }
    };
    let by_number: HashSet<u32> = match subject {
        Subject::Roll(number) => [*number].into(),
        Subject::Battle(number) => {
            Annals::new(campaign).rolls_behind(state.battle(*number)?).into_iter().collect()
        }
        _ => HashSet::new(),
    };
    let wanted = |entry: &Entry, event: &Event| {
        event.roll().is_some_and(|roll| by_number.contains(&roll.number))
            || !matches!(subject, Subject::Roll(_)) && filter.admits(state, entry, event)
    };
    let all_rolls = campaign.entries().iter().flat_map(|entry| entry.events.iter().filter_map(Event::roll));
    let reused_as: HashMap<u32, u32> =
        all_rolls.filter_map(|roll| Some((roll.reuses?, roll.number))).collect();
    let (mut rolls, mut rulings, mut entries) = (Vec::new(), Vec::new(), HashSet::new());
    for entry in
        campaign.entries().iter().filter(|entry| entry.events.iter().any(|event| wanted(entry, event)))
    {
        let numbers = entry
            .events
            .iter()
            .filter(|event| wanted(entry, event))
            .filter_map(Event::roll)
            .map(|r| r.number);
        rolls.extend(rolls_of(campaign, entry, &numbers.collect(), &reused_as));
        rulings.extend(ruling_of(campaign, entry));
        entries.insert(entry.seq);
    }
    if let (Subject::Roll(number), []) = (subject, &rolls[..]) {
        return Err(Error::refused(format!("There is no roll {number}.")).hint(format!(
            "The ledger has {}, counted from 1.",
            count(campaign.history().queue.rolls(), "roll")
        )));
    }
    let judgement = audit::judge(campaign);
    let sources: BTreeSet<RollSource> = rolls.iter().map(|roll| roll.source).collect();
    let proof = [checked(&judgement)].into_iter().chain(sources.into_iter().map(proof));
    Ok(Audit {
        subject: name,
        flags: flags(campaign, &entries),
        consistent: judgement.failures.is_empty(),
        proof: proof.chain([needs_a_receipt()]).map(|line| line.spelled(spell)).collect(),
        rolls,
        rulings,
    })
}

fn rolls_of(
    campaign: &Campaign,
    entry: &Entry,
    wanted: &BTreeSet<u32>,
    reused_as: &HashMap<u32, u32>,
) -> Vec<RollAudit> {
    let (state, narrator) = (campaign.state(), log::narrator(campaign, entry));
    let undone = Undone::of(campaign, entry.seq);
    let seal = entry.events.iter().find_map(|event| match event {
        Event::SecretRevealed { secret, phrase, .. } => Some(SealAudit {
            secret: secret.clone(),
            phrase: phrase.clone(),
            commitment: derive::commitment(secret),
        }),
        _ => None,
    });
    let mut audits = Vec::new();
    for group in roll_groups(&entry.events)
        .iter()
        .filter(|group| group.rolls.iter().any(|roll| wanted.contains(&roll.number)))
    {
        // What follows by itself in the next battle owes nothing to these rolls.
        let elsewhere = |event: &Event| {
            group.rolls[0]
                .battle
                .is_some_and(|own| !event.battles().is_empty() && !event.battles().contains(&own))
        };
        let told = narrator
            .group(group)
            .into_iter()
            .take_while(|(event, _)| matches!(event, Event::CardNegated { .. }) || !elsewhere(event));
        let outcome: std::sync::Arc<[String]> = told.map(|(_, sentence)| sentence).collect();
        for &roll in group.rolls.iter().filter(|roll| wanted.contains(&roll.number)) {
            let purpose = group.events.iter().find_map(|event| match event {
                Event::FreeRollMade { purpose, .. } => Some(format!("\"{purpose}\"")),
                _ => None,
            });
            let purpose = purpose.unwrap_or_else(|| roll.step.purpose().to_owned());
            let whose = roll.side.map(|side| format!(" of {}", state.pack.side(side))).unwrap_or_default();
            let place =
                roll.battle.map(|number| format!(" in {}", narrator.battle(number))).unwrap_or_default();
            let reused_as = reused_as.get(&roll.number).copied();
            audits.push(RollAudit {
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
                void: undone.is_some(),
                undone: undone.clone(),
                reuses: roll.reuses,
                reused_as,
                replaces: roll.replaces,
                seal: seal.clone().filter(|_| roll.source == RollSource::Sealed),
                time: entry.time,
                by: entry.by.clone(),
                purpose: format!("{purpose}{whose}{place}"),
                shows: match roll.deck.zip(roll.card.as_ref()) {
                    Some((deck, card)) => format!(
                        "{}, from {}",
                        wording::card(&state.pack, deck, card),
                        count(roll.sides, "card")
                    ),
                    None => format!("{} on a d{}", roll.face, roll.sides),
                },
                origin: origin(roll, undone.as_ref(), reused_as),
                modifiers: group
                    .events
                    .iter()
                    .find_map(|event| sum_of(event, roll))
                    .map(|sum| format!("{} = {}", wording::sum(&state.pack, sum), sum.total)),
                rule: state.game.rule(roll.step),
                outcome: outcome.clone(),
                group: group.rolls[0].number,
            });
        }
    }
    audits
}

fn sum_of<'a>(event: &'a Event, roll: &Roll) -> Option<&'a Sum> {
    match event {
        Event::DiceOpposed { sums, .. } => Some(&sums[roll.side?]).filter(|sum| sum.terms.len() > 1),
        Event::StartSet { turn_limit, .. } => Some(turn_limit),
        Event::CardsDrawn { due, .. } => Some(due),
        _ => None,
    }
}

fn origin(roll: &Roll, undone: Option<&Undone>, reused_as: Option<u32>) -> String {
    let source = match roll.source {
        RollSource::Program => "Rolled by the program.".to_owned(),
        RollSource::Table => "Rolled or drawn at the table, and typed in.".to_owned(),
        RollSource::Seeded => "Derived from the campaign's seed.".to_owned(),
        RollSource::Sealed => "Derived from the keeper's secret and an opponent's phrase.".to_owned(),
        RollSource::Reused => {
            format!("Reused: it is roll {}, which was undone and came back.", roll.reuses.unwrap_or(0))
        }
    };
    let replaces = roll.replaces.map(|old| format!(" It took the place of the voided roll {old}."));
    let void = undone.map(|undone| format!(" Voided {}.", undone.phrase()));
    let again = reused_as.map(|again| format!(" It came back as roll {again}."));
    [Some(source), replaces, void, again].into_iter().flatten().collect()
}

pub fn ruling_of(campaign: &Campaign, entry: &Entry) -> Option<RulingAudit> {
    let (reason, waives) = entry.events.iter().find_map(|event| match event {
        Event::Ruled { reason, waives } => Some((reason, waives)),
        _ => None,
    })?;
    let told =
        log::told(campaign, entry).into_iter().filter(|(event, _)| !matches!(event, Event::Ruled { .. }));
    Some(RulingAudit {
        entry: entry.seq,
        reason: reason.clone(),
        time: entry.time,
        by: entry.by.clone(),
        void: campaign.is_void(entry.seq),
        battles: entry.events.iter().flat_map(Event::battles).copied().collect(),
        waives: waives.iter().map(|breach| breach.rule()).collect(),
        outcome: told.map(|(_, sentence)| sentence).collect(),
    })
}
