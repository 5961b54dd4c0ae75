//! A whole sum in one sentence, as it would be explained across the table.

use itertools::Itertools;

use super::sums::{Cause, SumKind, TermAudit};
use crate::base::text::{capitalised, list, plural};
use crate::campaign::Entry;
use crate::game::{Breach, Event, Term, TermKind};
use crate::pack::Pack;
use crate::report::wording;

fn in_words(number: impl Into<i32>) -> String {
    let number = number.into();
    let words = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    let word = usize::try_from(number)
        .ok()
        .and_then(|number| words.get(number));
    word.map_or_else(|| number.to_string(), |&word| word.to_owned())
}

fn counted(number: i16, noun: &str) -> String {
    match number {
        0 => format!("no {}", plural(noun)),
        1 => format!("one {noun}"),
        _ => format!("{} {}", in_words(number), plural(noun)),
    }
}

/// "Fairfax drew five cards". `which` is the battle, if there is one.
pub fn opening(
    noun: &str,
    entry: &Entry,
    event: &Event,
    who: &str,
    which: &str,
    total: i16,
) -> String {
    match event {
        Event::CardsDrawn { cards, .. } => {
            let drawn = cards.len() as i16;
            let is_allowed = |event: &Event| match event {
                Event::Ruled { waives, .. } => waives.contains(&Breach::CardCount),
                _ => false,
            };
            let due = format!(
                "though {} {} due",
                in_words(total),
                if total == 1 { "was" } else { "were" }
            );
            let why = match entry.events.iter().any(is_allowed) {
                _ if drawn == total => String::new(),
                true => format!(
                    " because the ruling of {noun} {} allowed it, {due}",
                    entry.seq
                ),
                false => format!(", all that were left to draw, {due}"),
            };
            format!("{who} drew {}{why}", counted(drawn, "card"))
        }
        Event::RerollsGranted { .. } => format!("{who} had {}", counted(total, "re-roll")),
        Event::DiceOpposed { step, .. } => {
            format!("{who} made {} for {}", in_words(total), step.purpose())
        }
        _ => format!("{} had {}", capitalised(which), counted(total, "turn")),
    }
}

pub fn sentence(
    pack: &Pack,
    noun: &str,
    kind: SumKind,
    opening: String,
    terms: &[TermAudit],
) -> String {
    let alike = terms.chunk_by(|a, b| a.why == b.why && a.value == b.value);
    let mut parts: Vec<String> = alike.map(|alike| part(pack, noun, kind, alike)).collect();
    if let ([only], [term]) = (&mut parts[..], terms)
        && (kind, term.why, term.value) == (SumKind::Cards, TermKind::Base, 1)
    {
        only.insert_str(0, "the ");
    }
    if let [_, .., last] = &mut parts[..]
        && !last.starts_with("less")
    {
        last.insert_str(0, "and ");
    }
    let of_rule = terms
        .iter()
        .flat_map(|term| &term.causes)
        .filter(|cause| cause.is_of_rule);
    let of_rule: String = of_rule.map(|cause| format!("; {}", cause.says)).collect();
    let gap = if parts.iter().any(|part| part.contains(", which")) && parts.len() > 2 {
        "; "
    } else {
        ", "
    };
    let colon = if parts.is_empty() { "" } else { ": " };
    format!("{opening}{colon}{}{of_rule}.", parts.join(gap))
}

/// Terms of one kind: "four for bordering regions, one of them Wales, which the ruling of entry 9 gave to Parliament".
fn part(pack: &Pack, noun: &str, kind: SumKind, alike: &[TermAudit]) -> String {
    let (why, value) = (
        alike[0].why,
        alike
            .iter()
            .fold(0, |total: i32, term| total.saturating_add(term.value)),
    );
    let amount = match value {
        ..0 => format!("less {}", in_words(value.saturating_abs())),
        _ => in_words(value),
    };
    let causes = alike.iter().flat_map(|term| &term.causes);
    let ruled: Vec<&Cause> = causes
        .filter(|cause| cause.origin.ruling && !cause.is_of_rule)
        .collect();
    let names = || {
        list(
            alike
                .iter()
                .filter_map(|term| Some(pack.region_name(term.of.as_ref()?))),
            "and",
        )
    };
    let is_several = alike.len() > 1 || why == TermKind::RegionsHeld;
    let what = match why {
        TermKind::Base if kind == SumKind::Cards => "that every army has".to_owned(),
        TermKind::Base => "in a full day".to_owned(),
        TermKind::Border if is_several && ruled.is_empty() => {
            format!("for the bordering regions of {}", names())
        }
        TermKind::Border if is_several => "for bordering regions".to_owned(),
        TermKind::Border => format!("for the bordering region of {}", names()),
        TermKind::Capital if is_several => format!("for the capitals, {}", names()),
        _ => {
            let each = alike.iter().map(|term| Term {
                why,
                of: term.of.clone(),
                value: 0,
            });
            list(each.map(|term| wording::term(pack, &term)), "and")
        }
    };
    let clauses = ruled.iter().map(|cause| {
        let ruling = format!("the ruling of {noun} {}", cause.origin.entry);
        match &cause.handed {
            Some((regions, gave)) if is_several => {
                format!(
                    ", {} of them {}, which {ruling} {gave}",
                    in_words(regions.len() as i16),
                    list(regions, "and")
                )
            }
            Some((_, gave)) => format!(", which {ruling} {gave}"),
            None => format!(", by {ruling}"),
        }
    });
    format!("{amount} {what}{}", clauses.unique().join(""))
}
