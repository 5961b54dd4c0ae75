//! Tallies and rolls on tables, in words.

use itertools::Itertools;
use serde::Serialize;

use crate::base::{Id, Side};
use crate::game::{Operation, Owner, State, TableRolled, TallyChanged};

/// All the tallies of one name.
#[derive(Serialize)]
pub struct TallyLine<'a> {
    pub name: &'a Id,
    pub values: Vec<TallyValue<'a>>,
}

#[derive(Serialize)]
pub struct TallyValue<'a> {
    pub owner: &'a str,
    pub side: Option<Side>,
    pub value: i32,
}

/// "Gold: Reds 12, Blues 8".
impl std::fmt::Display for TallyLine<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let values = self
            .values
            .iter()
            .map(|it| format!("{} {}", it.owner, it.value));
        write!(f, "{}: {}", self.name, { values }.join(", "))
    }
}

pub fn lines<'a>(state: &'a State, is_wanted: impl Fn(&Owner) -> bool) -> Vec<TallyLine<'a>> {
    lines_of(
        state,
        state
            .tallies
            .iter()
            .filter(|(_, owner, _)| is_wanted(owner)),
    )
}

/// Those of one name must come together.
pub fn lines_of<'a>(
    state: &'a State,
    tallies: impl Iterator<Item = (&'a Id, &'a Owner, i32)>,
) -> Vec<TallyLine<'a>> {
    let value = |(_, owner, value)| TallyValue {
        owner: state.owner_name(owner),
        side: state.side_of(owner),
        value,
    };
    let by_name = tallies.chunk_by(|(name, ..)| *name);
    by_name
        .into_iter()
        .map(|(name, own)| TallyLine {
            name,
            values: own.map(value).collect(),
        })
        .collect()
}

/// Inside a sentence.
pub fn owner<'a>(state: &'a State, owner: &'a Owner) -> &'a str {
    if let Owner::Side(side) = owner {
        state.pack.side(*side)
    } else {
        state.owner_name(owner)
    }
}

/// "plus 5", "less 2" or "set to 10".
pub fn change(changed: &TallyChanged) -> String {
    let how = match changed.operation {
        Operation::Add => "plus",
        Operation::Take => "less",
        Operation::Set => "set to",
    };
    format!("{how} {}", changed.number)
}

/// "2d6+1".
pub fn dice(rolled: &TableRolled) -> String {
    match rolled.modifier {
        0 => rolled.roll.to_string(),
        modifier => format!("{}{modifier:+}", rolled.roll),
    }
}

/// The row's text as a sentence on one line.
pub fn row(rolled: &TableRolled) -> String {
    let text = rolled.text.split_whitespace().join(" ");
    let is_ended = text
        .trim_end_matches(['"', '”', '\'', '’', ')'])
        .ends_with(['.', '!', '?', '…', '。']);
    if is_ended { text } else { text + "." }
}

/// "Weather, for the ford (4 on 1d6)".
pub fn heading(rolled: &TableRolled) -> String {
    let purpose = rolled
        .purpose
        .as_ref()
        .map(|purpose| format!(", for {purpose}"))
        .unwrap_or_default();
    format!(
        "{}{purpose} ({} on {})",
        rolled.table,
        rolled.total,
        dice(rolled)
    )
}
