//! The quick reference. Each game's prose is in its own file; the rest comes from the pack.

mod marching;
mod populous;
mod pre_battle;

use itertools::join;
use serde::Serialize;

use super::cards;
use crate::base::{Id, Side};
use crate::dice::StepName;
use crate::game::game;
use crate::pack::house::PRE_BATTLE;
use crate::pack::{Card, CardSet, HouseRules, Origin, Pack, Rules, Timing, Unit};

#[derive(Serialize)]
pub struct Reference {
    byline: &'static str,
    sections: Vec<Section>,
    army: Option<ArmyTable>,
    house_rules: Vec<HouseRule>,
    borders: Vec<Borders>,
    cards: Vec<Listed>,
    credits: Vec<String>,
}

#[derive(Serialize)]
struct Section {
    title: String,
    rules: Vec<Rule>,
}

#[derive(Serialize)]
struct Rule {
    topic: String,
    text: String,
    /// What Muster settles where the author does not.
    ruling: Option<String>,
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

/// What a game's prose is written from.
struct Played<'a> {
    pack: &'a Pack,
    house: &'a HouseRules,
}

impl Reference {
    pub fn new(pack: &Pack, house: &HouseRules) -> Reference {
        let played = Played { pack, house };
        let (byline, mut sections) = match pack.rules {
            Rules::Populous => (populous::BYLINE, populous::sections(&played)),
            Rules::Marching => (marching::BYLINE, marching::sections(&played)),
            Rules::PreBattle => (pre_battle::BYLINE, pre_battle::alone(&played)),
        };
        if house.has(PRE_BATTLE) {
            sections.extend(pre_battle::in_campaign(&played));
        }
        let borders = pack.regions.iter().map(|region| Borders {
            name: region.name.clone(),
            neighbours: join(region.neighbours.iter().map(|id| pack.region_name(id)), ", "),
        });
        Reference {
            byline,
            sections,
            army: army_table(&pack.units),
            house_rules: house_rules(pack, house),
            borders: borders.collect(),
            cards: cards::in_play(pack, house).map(|card| listed(pack, card)).collect(),
            credits: pack.credits.clone(),
        }
    }
}

impl Played<'_> {
    /// The rule of a step, as the program words it everywhere.
    fn rule(&self, step: StepName) -> &'static str {
        game(self.pack.rules).rule(step)
    }

    /// What a house rule comes to in this campaign.
    fn house_rule(&self, key: &str) -> String {
        let rule = self.pack.rules.house_rules().iter().find(|rule| rule.key == key);
        rule.zip(self.house.get(key)).map(|(rule, value)| rule.meaning(value)).unwrap_or_default()
    }
}

fn section(title: impl Into<String>, rules: impl IntoIterator<Item = Rule>) -> Section {
    Section { title: title.into(), rules: rules.into_iter().collect() }
}

fn rule(topic: impl Into<String>, text: impl Into<String>) -> Rule {
    Rule { topic: topic.into(), text: text.into(), ruling: None }
}

impl Rule {
    fn ruling(self, ruling: impl Into<String>) -> Rule {
        Rule { ruling: Some(ruling.into()), ..self }
    }
}

pub(super) fn house_rules(pack: &Pack, house: &HouseRules) -> Vec<HouseRule> {
    let rules = pack.rules.house_rules().iter().filter_map(|rule| {
        let value = house.get(rule.key)?;
        Some(HouseRule {
            topic: rule.topic,
            setting: format!("{}={value}", rule.key),
            meaning: rule.meaning(value),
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
        ("Army", |unit| (unit.army > 0).then(|| unit.army.to_string())),
        ("Big army", |unit| (unit.big_army > 0).then(|| unit.big_army.to_string())),
        ("Recruits", |unit| unit.recruit.map(recruiting_die)),
        ("Coins", |unit| unit.coins.map(|coins| coins.to_string())),
        ("Resolve", |unit| unit.resolve.map(|resolve| resolve.to_string())),
    ];
    let columns: Vec<_> =
        columns.iter().filter(|(_, cell)| units.iter().any(|unit| cell(unit).is_some())).collect();
    let row = |unit| columns.iter().map(|(_, cell)| cell(unit).unwrap_or_else(|| "–".to_owned())).collect();
    let headings = columns.iter().map(|(heading, _)| *heading).collect();
    (columns.len() > 1).then(|| ArmyTable { headings, rows: units.iter().map(row).collect() })
}

fn recruiting_die(added: i8) -> String {
    if added == 0 { "D3".to_owned() } else { format!("D3{}", cards::signed(added.into())) }
}

fn listed(pack: &Pack, card: &Card) -> Listed {
    let timing = !matches!(card.timing, Timing::Before | Timing::Negate);
    let timing = timing.then(|| format!("{}.", cards::timing(card)));
    Listed {
        number: card.number.clone(),
        detrimental: card.set == CardSet::Detrimental,
        side: card.set.side(),
        title: card.title.clone(),
        text: join(timing.into_iter().chain([card.wording(pack)]).chain(cards::conditions(pack, card)), " "),
        ours: card.source.is_some_and(|source| source != Origin::Author),
    }
}
