//! The quick reference. Each game's prose is in its own folder; the rest comes from the pack.

use itertools::join;
use serde::Serialize;

use super::cards;
use crate::base::text::capitalised;
use crate::base::{Id, Side};
use crate::game::{Ruleset, Section, Summary};
use crate::pack::{Card, Levy, Origin, Pack, Timing, Unit};

#[derive(Serialize)]
pub struct Reference {
    byline: String,
    sections: Vec<Section>,
    army: Option<ArmyTable>,
    /// The club's own columns.
    stats: Option<ArmyTable>,
    tables: Vec<PrintedTable>,
    /// No rule is an author's or Muster's.
    umpired: bool,
    house_rules: Vec<HouseRule>,
    borders: Vec<Borders>,
    cards: Vec<Listed>,
    credits: Vec<String>,
}

#[derive(Serialize)]
struct ArmyTable {
    headings: Vec<String>,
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
struct PrintedTable {
    name: Id,
    dice: String,
    /// Each a roll, and its text.
    rows: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct Borders {
    name: String,
    neighbours: String,
}

#[derive(Serialize)]
struct Listed {
    number: Id,
    playing: Option<String>,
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
        let borders = pack
            .regions
            .iter()
            .filter(|region| !region.neighbours.is_empty())
            .map(|region| Borders {
                name: region.name.clone(),
                neighbours: join(
                    region.neighbours.iter().map(|id| pack.region_name(id)),
                    ", ",
                ),
            });
        Reference {
            byline,
            sections,
            army: army_table(pack),
            stats: stats_table(pack),
            tables: (pack.roll_tables().into_iter())
                .map(|table| PrintedTable {
                    name: table.name.clone(),
                    dice: table.dice.to_string(),
                    rows: table
                        .rows
                        .iter()
                        .map(|(_, row)| [row.roll.to_string(), row.text.clone()])
                        .collect(),
                })
                .collect(),
            umpired: game.spec().umpired,
            house_rules: house_rules(ruleset),
            borders: borders.collect(),
            cards: pack
                .cards_in_play(house)
                .map(|card| listed(ruleset, card))
                .collect(),
            credits: pack.credits.clone(),
        }
    }
}

pub(super) fn house_rules(Ruleset { game, pack, house }: Ruleset) -> Vec<HouseRule> {
    // An umpire's only house rule is about regions.
    let rules = game
        .spec()
        .house_rules
        .iter()
        .filter(|_| !(game.spec().umpired && pack.regions.is_empty()));
    let rules = rules.filter_map(|rule| {
        let value = house.get(rule.key)?;
        Some(HouseRule {
            topic: rule.topic,
            setting: rule.shown(value, pack),
            meaning: rule.meaning(value, pack),
            changed: rule.default_value(pack) != value,
        })
    });
    rules.collect()
}

/// Only the columns that this pack has a use for.
fn army_table(pack: &Pack) -> Option<ArmyTable> {
    type Cell = fn(Levy) -> Option<String>;
    let of_levy: [(&str, Cell); 3] = [
        ("army", |levy| {
            (levy.army > 0).then(|| levy.army.to_string())
        }),
        ("big army", |levy| {
            (levy.big_army > 0).then(|| levy.big_army.to_string())
        }),
        ("recruits", |levy| levy.recruit.map(recruiting_die)),
    ];
    let column = |heading: &str, cell: &dyn Fn(&Unit) -> Option<String>| {
        (
            capitalised(heading),
            pack.listed_units().map(cell).collect::<Vec<_>>(),
        )
    };
    let sides = join(Side::BOTH.map(|side| &pack.sides[side].name), " / ");
    let differ = pack.units.iter().any(|unit| unit.by_side.is_some());
    let first = if differ {
        format!("unit ({sides})")
    } else {
        "unit".to_owned()
    };
    let mut columns = vec![column(&first, &|unit| Some(unit.name.clone()))];
    for (heading, cell) in of_levy {
        columns.push(column(
            heading,
            &|unit| match Side::BOTH.map(|side| cell(unit.levy(side))) {
                [None, None] => None,
                [shared, _] if !differ => shared,
                own => Some(join(own.map(|own| own.unwrap_or("–".to_owned())), " / ")),
            },
        ));
    }
    columns.push(column("coins", &|unit| {
        unit.coins.map(|coins| coins.to_string())
    }));
    columns.push(column("resolve", &|unit| {
        unit.resolve.map(|resolve| resolve.to_string())
    }));
    columns.retain(|(_, cells)| cells.iter().any(Option::is_some));
    let row = |unit: usize| {
        columns
            .iter()
            .map(|(_, cells)| cells[unit].as_deref().unwrap_or("–").to_owned())
            .collect()
    };
    (columns.len() > 1).then(|| ArmyTable {
        headings: columns.iter().map(|(heading, _)| heading.clone()).collect(),
        rows: (0..pack.listed_units().count()).map(row).collect(),
    })
}

fn stats_table(pack: &Pack) -> Option<ArmyTable> {
    let row = |unit: &Unit| {
        let stats = pack
            .stats
            .iter()
            .map(|heading| unit.stats.get(heading).map_or("–", String::as_str));
        [unit.name.as_str()]
            .into_iter()
            .chain(stats)
            .map(String::from)
            .collect()
    };
    let rows: Vec<_> = pack
        .units
        .iter()
        .filter(|unit| !unit.stats.is_empty())
        .map(row)
        .collect();
    (!rows.is_empty()).then(|| ArmyTable {
        headings: [&["Unit".to_owned()], &pack.stats[..]].concat(),
        rows,
    })
}

fn recruiting_die(added: i8) -> String {
    if added == 0 {
        "D3".to_owned()
    } else {
        format!("D3{}", cards::signed(added.into()))
    }
}

fn listed(rules: Ruleset, card: &Card) -> Listed {
    let pack = rules.pack;
    let timing = !matches!(card.timing, Timing::Before | Timing::Negate);
    let timing = timing.then(|| format!("{}.", cards::timing(card)));
    Listed {
        number: card.number.clone(),
        playing: rules.playing_card(card),
        detrimental: card.harms(),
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
