//! What the chronicle says of margins, and of the roster's names.

use std::collections::HashMap;

use itertools::Itertools;

use crate::base::text::list;
use crate::game::{Deed, DeedKind, Lot, Margin, State};
use crate::report::service;

/// Sentences to follow each battle's own, by its number.
pub(super) fn of_battles(state: &State) -> HashMap<u32, Vec<String>> {
    let mut remarks: HashMap<u32, Vec<String>> = HashMap::new();
    for battle in state.battles_after(0) {
        if let Some(margin @ (Margin::Narrow | Margin::Crushing)) = battle.margin() {
            remarks
                .entry(battle.number)
                .or_default()
                .push(format!("The victory was {margin}."));
        }
    }
    let records = service::records(state);
    let thirds = records.iter().filter_map(|record| {
        let third = record
            .battles
            .iter()
            .filter(|battle| record.fortune(battle) == "won")
            .nth(2)?;
        Some((third.number, &record.named.name))
    });
    for (battle, names) in thirds.into_group_map() {
        remarks.entry(battle).or_default().push(format!(
            "It was the third victory for {}.",
            list(names, "and")
        ));
    }
    for (name, lot, deed) in misfortunes(state) {
        if let Some(battle) = deed.battle {
            remarks
                .entry(battle)
                .or_default()
                .push(format!("{name} {} there.", service::befell(lot)));
        }
    }
    remarks
}

/// The ends that were met in no battle.
pub(super) fn of_year(state: &State, year: &crate::report::annals::YearAnnals) -> Vec<String> {
    let is_of_it = |lot: Lot, deed: &Deed| {
        matches!(lot, Lot::Killed | Lot::Disbanded)
            && (deed.battle, deed.year, &deed.period) == (None, year.year, &year.period)
    };
    let ends = misfortunes(state).filter(|&(_, lot, deed)| is_of_it(lot, deed));
    let then = if year.year.is_some() {
        "That year"
    } else {
        "In that time"
    };
    ends.map(|(name, lot, _)| format!("{then} {name} {}.", service::befell(lot)))
        .collect()
}

fn misfortunes(state: &State) -> impl Iterator<Item = (&str, Lot, &Deed)> {
    state.roster.iter().flat_map(move |named| {
        state.deeds(named).filter_map(move |deed| match deed.kind {
            DeedKind::Fate(lot) if lot != Lot::Returned => Some((named.name.as_str(), lot, deed)),
            _ => None,
        })
    })
}
