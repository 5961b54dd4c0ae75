//! The answer to a dispute, and every roll, sum and ruling behind it, with what is and is not proved.

mod answer;
mod causes;
mod flags;
mod proof;
mod reason;
mod rolls;
mod sums;
mod tally;

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;

pub(super) use flags::entries_behind;
pub use flags::flags;
pub use flags::{Flag, FlagKind};
use itertools::Itertools;

pub use rolls::RollAudit;
use rolls::RollAuditor;
use serde::Serialize;
pub use sums::SumAudit;

use super::log::{self, Filter};
use super::wording;
use crate::audit::{self, random_pick};
use crate::base::text::count;
use crate::base::time::Moment;
use crate::base::{Error, Hint, Id, Result, Spelling};
use crate::campaign::{Campaign, Entry};
use crate::dice::{Roll, RollSource, StepName};
use crate::game::Event;
use crate::report::annals::Annals;

/// What to audit.
#[derive(Clone, Debug)]
pub enum Subject {
    Campaign,
    Roll(u32),
    Battle(u32),
    Player(Id),
    /// Of one owner, or of all.
    Tally(Id, Option<crate::game::Owner>),
}

#[derive(Debug, Serialize)]
pub struct Audit {
    /// "roll 12", "battle 3 (Wales)", a player's name, or "the whole campaign".
    pub subject: String,
    /// What happened, and whether to believe it, in a few sentences.
    pub answer: Vec<String>,
    /// For a battle: the others in its region.
    pub other_battles: Vec<u32>,
    pub sums: Vec<SumAudit>,
    pub rolls: Vec<RollAudit>,
    /// Those on the subject, and those behind a term of its sums.
    pub rulings: Vec<RulingAudit>,
    /// What is legal, but worth a second look.
    pub flags: Vec<Flag>,
    /// Whether every entry follows from its dice and the rules.
    pub consistent: bool,
    /// What is and is not proved, for each source of dice among the rolls, and then for any ledger.
    pub proof: Vec<String>,
    /// It is of one roll, battle or tally, so its sums are the heart of it.
    #[serde(skip)]
    pub narrow: bool,
}

#[derive(Debug, Serialize)]
pub struct RulingAudit {
    pub entry: u32,
    pub reason: Id,
    pub time: Moment,
    pub by: Option<Id>,
    pub void: bool,
    pub battles: BTreeSet<u32>,
    /// The rules that it set aside.
    pub waives: Vec<&'static str>,
    pub outcome: Vec<String>,
}

impl RulingAudit {
    /// Its reason, with `after_it`, and no more than so many `sentences` of its outcome.
    pub fn in_words(&self, after_it: &str, sentences: usize) -> String {
        let waived = self.waives.iter().map(|rule| format!("Set aside: {rule}"));
        let outcome = self.outcome.iter().take(sentences).cloned();
        let undone = self.void.then(|| "This was later undone.".to_owned());
        let parts = [format!("“{}”{after_it}.", self.reason)].into_iter();
        itertools::join(parts.chain(waived).chain(outcome).chain(undone), " ")
    }
}

impl Audit {
    /// Rolls that were made together. For one battle, the terrain and what was undone go last.
    pub fn groups(&self) -> Vec<&[RollAudit]> {
        let mut groups: Vec<_> = self.rolls.chunk_by(|a, b| a.group == b.group).collect();
        groups.sort_by_key(|group| {
            self.narrow && (group[0].void || group[0].step == StepName::Terrain)
        });
        groups
    }

    /// The sums to set out under the answer, and those to give with their rolls. Each is given once.
    pub fn sums_to_lead_and_follow(&self) -> (Vec<&SumAudit>, LaterSums<'_>) {
        let is_the_subject = |sum: &&SumAudit| self.narrow && (!sum.void || self.rolls.len() == 1);
        let (leading, later): (Vec<_>, Vec<_>) = self.sums.iter().partition(is_the_subject);
        (leading, LaterSums(later.into()))
    }
}

/// In the order of the ledger.
pub struct LaterSums<'a>(VecDeque<&'a SumAudit>);

impl<'a> LaterSums<'a> {
    /// Those of these rolls, with any before them that have no roll.
    pub fn take_for(&mut self, group: &[RollAudit]) -> impl Iterator<Item = &'a SumAudit> {
        let is_its = |sum: &&SumAudit| {
            sum.roll
                .is_some_and(|number| group.iter().any(|roll| roll.number == number))
        };
        let through = self
            .0
            .iter()
            .take_while(|sum| sum.entry <= group[0].entry)
            .positions(is_its)
            .last();
        self.0.drain(..through.map_or(0, |last| last + 1))
    }

    pub fn rest(self) -> impl Iterator<Item = &'a SumAudit> {
        self.0.into_iter()
    }
}

/// What a subject comes to in the ledger.
#[derive(Default)]
struct Selection {
    entries: BTreeSet<u32>,
    /// Each roll, with its rule as that stood at the time.
    rules: HashMap<u32, Arc<str>>,
    sums: Vec<SumAudit>,
}

pub fn audit(campaign: &Campaign, subject: &Subject, spell: Spelling) -> Result<Audit> {
    let (name, other_battles) = describe(campaign, subject)?;
    let Selection {
        entries,
        rules,
        sums,
    } = select(campaign, subject)?;
    let selected = || entries.iter().filter_map(|&seq| campaign.entry(seq));
    let auditor = RollAuditor::new(campaign);
    let rolls: Vec<RollAudit> = selected()
        .flat_map(|entry| auditor.of_entry(entry, &rules))
        .collect();

    let mut behind = entries.clone();
    behind.extend(
        rolls
            .iter()
            .filter_map(|roll| Some(roll.first.as_ref()?.entry)),
    );
    let mut flags = flags(campaign, true);
    flags.retain(|flag| match subject {
        _ if flag.is_about_everything() => true,
        Subject::Battle(number) => flag.bears_on_battle(campaign, *number, &behind),
        _ => flag.bears_on(campaign, &behind),
    });
    behind.extend(
        flags
            .iter()
            .filter(|flag| flag.battle.is_some())
            .map(|flag| flag.entry),
    );
    behind.extend(sums.iter().flat_map(SumAudit::rulings));
    let rulings = behind
        .iter()
        .filter_map(|&seq| ruling_of(campaign, campaign.entry(seq)?))
        .collect();

    let judgement = audit::judge(campaign);
    let sources: BTreeSet<RollSource> = rolls
        .iter()
        .flat_map(|roll| [roll.source, roll.first_source()])
        .collect();
    let picks = selected()
        .any(|entry| random_pick(entry).is_some())
        .then(|| proof::RANDOM_PICKS.into());
    let proof = [proof::checked(&judgement)]
        .into_iter()
        .chain(sources.into_iter().map(proof::proof))
        .chain(picks)
        .chain([Hint::NeedsAReceipt.into()]);
    let mut audit = Audit {
        subject: name,
        answer: Vec::new(),
        other_battles,
        sums,
        rolls,
        rulings,
        flags,
        consistent: judgement.failures.is_empty(),
        proof: proof.map(|line| line.spelled(spell)).collect(),
        narrow: matches!(
            subject,
            Subject::Roll(_) | Subject::Battle(_) | Subject::Tally(..)
        ),
    };
    audit.answer = answer::answer(campaign, subject, &audit);
    if !audit.other_battles.is_empty() {
        let others = wording::numbered("battle", audit.other_battles.clone());
        audit
            .answer
            .push(format!("The region was also fought over in {others}."));
    }
    Ok(audit)
}

/// Its name, and any other battles that could have been meant.
fn describe(campaign: &Campaign, subject: &Subject) -> Result<(String, Vec<u32>)> {
    let state = campaign.state();
    Ok(match subject {
        Subject::Campaign => ("the whole campaign".to_owned(), Vec::new()),
        Subject::Player(id) => (state.name(id).to_owned(), Vec::new()),
        Subject::Tally(name, Some(owner)) if state.tallies.value(name, owner).is_none() => {
            let owner = super::tallies::owner(state, owner);
            return Err(Error::refused(format!(
                "No tally of {name} has been kept for {owner}."
            )));
        }
        Subject::Tally(name, _) => (format!("the tally {name}"), Vec::new()),
        Subject::Roll(number) if campaign.roll(*number).is_some() => {
            (format!("roll {number}"), Vec::new())
        }
        Subject::Roll(number) => {
            let rolls = count(campaign.history().queue.rolls(), "roll");
            return Err(Error::refused(format!("There is no roll {number}."))
                .hint(Hint::RollsSoFar { rolls }));
        }
        Subject::Battle(number) => {
            let battle = state.battle(*number)?;
            let there = state
                .battles
                .iter()
                .filter(|other| other.region.is_some() && other.region == battle.region);
            (
                wording::battle(state, battle),
                there
                    .map(|other| other.number)
                    .filter(|other| other != number)
                    .collect(),
            )
        }
    })
}

fn select(campaign: &Campaign, subject: &Subject) -> Result<Selection> {
    let state = campaign.state();
    let (filter, by_number): (_, HashSet<u32>) = match subject {
        Subject::Campaign => (Some(Filter::default()), HashSet::new()),
        Subject::Player(id) => (
            Some(Filter {
                player: Some(id.clone()),
                ..Filter::default()
            }),
            HashSet::new(),
        ),
        Subject::Roll(number) => (None, [*number].into()),
        Subject::Tally(name, owner) => (None, tally::rolls(tally::changes(campaign, name, owner))),
        Subject::Battle(number) => {
            let behind = Annals::new(campaign).rolls_behind(state.battle(*number)?);
            (
                Some(Filter {
                    battle: Some(*number),
                    ..Filter::default()
                }),
                behind.into_iter().collect(),
            )
        }
    };
    let (mut selection, touches) = (Selection::default(), audit::touches(campaign));
    // A long campaign has thousands of rolls under a handful of rules.
    let mut rules: HashSet<Arc<str>> = HashSet::new();
    // A wanted roll whose sum is still to come.
    let mut wanted_roll: Option<&Roll> = None;
    causes::walk(campaign, |entry, event, then| {
        let admitted = filter
            .as_ref()
            .is_some_and(|filter| filter.admits(state, entry, event));
        if let Some(roll) = event
            .roll()
            .filter(|roll| admitted || by_number.contains(&roll.number))
        {
            let rule = then.state.ruleset().rule(roll.step);
            let rule = rules
                .get(rule.as_str())
                .cloned()
                .unwrap_or_else(|| rule.into());
            rules.insert(rule.clone());
            selection.rules.insert(roll.number, rule);
            selection.entries.insert(entry.seq);
            wanted_roll = Some(roll).filter(|_| !admitted);
        } else if admitted {
            selection.entries.insert(entry.seq);
        }
        let of_wanted_roll = wanted_roll.take_if(|roll| {
            settles(event, roll.step) && event.battles().first() == roll.battle.as_ref()
        });
        if admitted || of_wanted_roll.is_some() {
            selection
                .sums
                .extend(sums::sums_in(campaign, &touches, entry, event, then));
        }
    });
    if let Subject::Tally(name, owner) = subject {
        let changes = || tally::changes(campaign, name, owner);
        selection
            .entries
            .extend(changes().map(|(entry, _)| entry.seq));
        selection.sums = tally::sums(campaign, changes());
    }
    Ok(selection)
}

/// Whether an event holds the sum that a roll for this step belongs to.
fn settles(event: &Event, rolled: StepName) -> bool {
    match event {
        Event::DiceOpposed { step, .. } => *step == rolled,
        Event::CardsDrawn { .. } => rolled == StepName::Cards,
        Event::StartSet { .. } => matches!(rolled, StepName::Weather | StepName::Start),
        _ => false,
    }
}

pub fn ruling_of(campaign: &Campaign, entry: &Entry) -> Option<RulingAudit> {
    let (reason, waives) = entry.events.iter().find_map(|event| match event {
        Event::Ruled { reason, waives } => Some((reason, waives)),
        _ => None,
    })?;
    let told = log::told(campaign, entry)
        .into_iter()
        .filter(|(event, _)| !matches!(event, Event::Ruled { .. }));
    Some(RulingAudit {
        entry: entry.seq,
        reason: reason.clone(),
        time: campaign.when(entry),
        by: entry.by.clone(),
        void: campaign.is_void(entry.seq),
        battles: entry
            .events
            .iter()
            .flat_map(Event::battles)
            .copied()
            .collect(),
        waives: waives.iter().map(|breach| breach.rule()).collect(),
        outcome: told.map(|(_, sentence)| sentence).collect(),
    })
}
