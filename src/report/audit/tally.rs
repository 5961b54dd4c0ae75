//! Why a tally stands as it does: every change to it, as the terms of one sum.

use std::collections::{BTreeMap, HashSet};

use super::causes::Origin;
use super::sums::{Cause, SumAudit, SumKind, TermAudit};
use crate::base::Id;
use crate::base::text::{capitalised, count, list};
use crate::campaign::{Campaign, Entry};
use crate::game::{Operation, Owner, TallyChanged, TermKind};
use crate::report::{tallies, wording};

/// More are summed up in the answer, and left to the terms.
const CHANGES_NAMED: usize = 4;

type Change<'a> = (&'a Entry, &'a TallyChanged);

/// Undone ones too.
pub fn changes<'a>(
    campaign: &'a Campaign,
    name: &'a Id,
    owner: &'a Option<Owner>,
) -> impl Iterator<Item = Change<'a>> {
    let all = campaign.entries().iter().flat_map(|entry| {
        entry
            .events
            .iter()
            .filter_map(move |it| Some((entry, it.tally()?)))
    });
    let folded = crate::base::names::fold(name);
    all.filter(move |(_, it)| {
        (it.name == *name || crate::base::names::fold(&it.name) == folded)
            && owner.as_ref().is_none_or(|owner| it.owner == *owner)
    })
}

pub fn rolls<'a>(changes: impl Iterator<Item = Change<'a>>) -> HashSet<u32> {
    changes
        .flat_map(|(entry, _)| entry.rolls())
        .map(|roll| roll.number)
        .collect()
}

/// One for each owner.
pub fn sums<'a>(campaign: &Campaign, changes: impl Iterator<Item = Change<'a>>) -> Vec<SumAudit> {
    let mut by_owner: BTreeMap<&Owner, Vec<Change>> = BTreeMap::new();
    changes.for_each(|change| by_owner.entry(&change.1.owner).or_default().push(change));
    by_owner
        .into_values()
        .filter_map(|changes| sum(campaign, &changes))
        .collect()
}

fn sum(campaign: &Campaign, changes: &[Change]) -> Option<SumAudit> {
    let (state, noun) = (campaign.state(), campaign.noun());
    let live: Vec<&Change> = changes
        .iter()
        .filter(|(entry, _)| !campaign.is_void(entry.seq))
        .collect();
    let &&(
        last,
        TallyChanged {
            name, owner, value, ..
        },
    ) = live.last()?;
    let says = format!(
        "{name} of {} stands at {value}",
        tallies::owner(state, owner)
    );
    let mut before = 0;
    let terms = changes.iter().map(|&(entry, changed)| {
        let (is_void, rolls) = (
            campaign.is_void(entry.seq),
            entry.rolls().map(|roll| roll.number),
        );
        let dice = changed
            .roll
            .as_ref()
            .map(|dice| format!(" on {dice} (see {})", wording::rolls(rolls)));
        let why = changed.why.as_ref().map(|why| format!(", for \"{why}\""));
        let by = entry.by.as_ref().map(|by| format!(", by {by}"));
        let then = if is_void {
            ". This was undone".to_owned()
        } else {
            format!(", making {}", changed.value)
        };
        let told: String = [dice, why, by].into_iter().flatten().collect();
        let origin = Origin {
            entry: entry.seq,
            roll: entry.rolls().next().map(|roll| roll.number),
            ..Origin::START
        };
        TermAudit {
            why: TermKind::Tally,
            of: Some(name.clone()),
            value: if is_void {
                0
            } else {
                changed.value - std::mem::replace(&mut before, changed.value)
            },
            says: format!(
                "{} {}: {}{told}{then}.",
                capitalised(noun),
                entry.seq,
                tallies::change(changed)
            ),
            causes: vec![Cause::new(
                origin,
                format!("it came in {noun} {}", entry.seq),
            )],
        }
    });
    Some(SumAudit {
        kind: SumKind::Tally,
        entry: last.seq,
        battle: None,
        side: state.side_of(owner),
        total: *value,
        void: false,
        reason: format!("{says}: {}.", in_brief(&live, noun)),
        says,
        terms: terms.collect(),
        roll: None,
    })
}

/// Nothing from before it was last set counts.
fn in_brief(live: &[&Change], noun: &str) -> String {
    let set = live
        .iter()
        .rposition(|(_, changed)| changed.operation == Operation::Set);
    let (start, rest) = live[set.unwrap_or(0)..].split_at(usize::from(set.is_some()));
    let named = |(entry, changed): &&Change| {
        let why = changed
            .why
            .as_ref()
            .map_or(format!("in {noun} {}", entry.seq), |why| {
                format!("for \"{why}\"")
            });
        format!("{} {why}", tallies::change(changed))
    };
    let together = [(Operation::Add, "plus"), (Operation::Take, "less")]
        .into_iter()
        .filter_map(|(operation, word)| {
            let own: Vec<i64> = rest
                .iter()
                .filter(|it| it.1.operation == operation)
                .map(|it| it.1.number.into())
                .collect();
            (!own.is_empty()).then(|| {
                format!(
                    "{word} {} in {}",
                    own.iter().sum::<i64>(),
                    count(own.len(), "change")
                )
            })
        });
    let rest: Vec<String> = if rest.len() > CHANGES_NAMED {
        together.collect()
    } else {
        rest.iter().map(named).collect()
    };
    list(start.iter().map(named).chain(rest), "and")
}
