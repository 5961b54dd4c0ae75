//! The quick reference. Each game's prose is in its own folder; the rest comes from the pack.

use itertools::join;
use serde::Serialize;

use super::cards;
use crate::base::{Id, Side};
use crate::game::{Ruleset, Section, Summary};
use crate::pack::{Card, CardSet, Origin, Pack, Timing, Unit};

#[derive(Serialize)]
pub struct Reference {
    byline: String,
    sections: Vec<Section>,
    army: Option<ArmyTable>,
    house_rules: Vec<HouseRule>,
    borders: Vec<Borders>,
    cards: Vec<Listed>,
    credits: Vec<String>,
}

#[derive(Serialize)]
struct ArmyTable {
    headings: Vec<&'static str>,
    rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub(super) struct HouseRule {
    topic: &'static str,
    setting: String,
    meaning: String,
    changed: bool,
}

#[derive(Serialize)]
struct Borders {
    name: String,
    neighbours: String,
}

#[derive(Serialize)]
struct Listed {
    number: Id,
    detrimental: bool,
    side: Option<Side>,
    title: String,
    text: String,
    /// Its title or effect is Muster's.
    ours: bool,
}

impl Reference {
    pub fn new(ruleset: Ruleset) -> Reference {
        let Ruleset { game, pack, house } = ruleset;
        let Summary { byline, sections } = game.summary(&ruleset);
        let borders = pack.regions.iter().map(|region| Borders {
            name: region.name.clone(),
            neighbours: join(
                region.neighbours.iter().map(|id| pack.region_name(id)),
                ", ",
            ),
        });
        Reference {
            byline,
            sections,
            army: army_table(&pack.units),
            house_rules: house_rules(ruleset),
            borders: borders.collect(),
            cards: pack
                .cards_in_play(house)
                .map(|card| listed(pack, card))
                .collect(),
            credits: pack.credits.clone(),
        }
    }
}

pub(super) fn house_rules(Ruleset { game, pack, house }: Ruleset) -> Vec<HouseRule> {
    let rules = game.spec().house_rules.iter().filter_map(|rule| {
        let value = house.get(rule.key)?;
        Some(HouseRule {
            topic: rule.topic,
            setting: format!("{}={value}", rule.key),
            meaning: rule.meaning(value, pack),
            changed: rule.default_value(pack) != value,
        })
    });
    rules.collect()
}

/// Only the columns that this pack has a use for.
fn army_table(units: &[Unit]) -> Option<ArmyTable> {
    type Cell = fn(&Unit) -> Option<String>;
    let columns: [(&str, Cell); 6] = [
        ("Unit", |unit| Some(unit.name.clone())),
        ("Army", |unit| {
            (unit.army > 0).then(|| unit.army.to_string())
        }),
        ("Big army", |unit| {
            (unit.big_army > 0).then(|| unit.big_army.to_string())
        }),
        ("Recruits", |unit| unit.recruit.map(recruiting_die)),
        ("Coins", |unit| unit.coins.map(|coins| coins.to_string())),
        ("Resolve", |unit| {
            unit.resolve.map(|resolve| resolve.to_string())
        }),
    ];
    let columns: Vec<_> = columns
        .iter()
        .filter(|(_, cell)| units.iter().any(|unit| cell(unit).is_some()))
        .collect();
    let row = |unit| {
        columns
            .iter()
            .map(|(_, cell)| cell(unit).unwrap_or_else(|| "–".to_owned()))
            .collect()
    };
    let headings = columns.iter().map(|(heading, _)| *heading).collect();
    (columns.len() > 1).then(|| ArmyTable {
        headings,
        rows: units.iter().map(row).collect(),
    })
}

fn recruiting_die(added: i8) -> String {
    if added == 0 {
        "D3".to_owned()
    } else {
        format!("D3{}", cards::signed(added.into()))
    }
}

fn listed(pack: &Pack, card: &Card) -> Listed {
    let timing = !matches!(card.timing, Timing::Before | Timing::Negate);
    let timing = timing.then(|| format!("{}.", cards::timing(card)));
    Listed {
        number: card.number.clone(),
        detrimental: card.set == CardSet::Detrimental,
        side: card.set.side(),
        title: card.title.clone(),
        text: join(
            timing
                .into_iter()
                .chain([card.wording(pack)])
                .chain(cards::conditions(pack, card)),
            " ",
        ),
        ours: card.source.is_some_and(|source| source != Origin::Author),
    }
}
