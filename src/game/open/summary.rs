//! The umpire's own rules, as the quick reference prints them.

use itertools::Itertools;

use super::UMPIRE_MOVES_REGIONS;
use crate::game::model::summary::{rule, section};
use crate::game::model::{Ruleset, Section, Summary};

/// A longer opening is a sentence, and no topic.
const TOPIC_CHARS: usize = 30;

/// A line that starts with # is a heading, and each other line a rule. What stands before a colon is its topic.
pub fn of(ruleset: &Ruleset) -> Summary {
    let mut sections: Vec<Section> = Vec::new();
    for line in ruleset
        .pack
        .own_rules
        .lines()
        .filter(|line| !line.is_empty())
    {
        let heading = line
            .strip_prefix('#')
            .map(|title| title.trim_matches(['#', ' ']));
        if heading.is_some() || sections.is_empty() {
            sections.push(section(heading.unwrap_or("The umpire's rules"), []));
        }
        let topic = line
            .split_once(": ")
            .filter(|(topic, _)| topic.chars().count() <= TOPIC_CHARS);
        let (topic, text) = topic.unwrap_or(("", line));
        if let Some(last) = sections.last_mut().filter(|_| heading.is_none()) {
            last.rules.push(rule(topic, text));
        }
    }
    if sections.is_empty() {
        let has_map = !ruleset.pack.regions.is_empty();
        let record = [
            "The umpire names each period, sets up each battle and ends the campaign.".to_owned(),
            "Muster keeps the battles, the tallies and every roll.".to_owned(),
        ];
        let regions = has_map.then(|| ruleset.house_rule(UMPIRE_MOVES_REGIONS.key()));
        sections.push(section(
            "The record",
            [rule("", record.into_iter().chain(regions).join(" "))],
        ));
    }
    Summary {
        byline: "The club's own rules, as its umpire keeps them".to_owned(),
        sections,
    }
}
