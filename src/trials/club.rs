//! A club picked at random: its game, players and house rules, with a ledger on disk.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;
use tempfile::TempDir;

use super::Chance;
use crate::base::{Side, Sides};
use crate::campaign::{Campaign, WriteOptions};
use crate::dice::DiceSource;
use crate::game::CampaignSetup;
use crate::pack::{self, HouseRules, Pack, Rules};

const COMMANDERS: Sides<&str> = Sides {
    royalist: "Rupert Hopton Goring Newcastle Astley Byron Maurice Langdale Wilmot Montrose Lisle Gerard",
    parliament: "Fairfax Cromwell Waller Essex Skippon Ireton Lambert Manchester Brereton Massey Okey Blake",
};

/// Each game alone, and each campaign with the pre-battle game.
const GAMES: [(Rules, bool); 5] = [
    (Rules::Populous, false),
    (Rules::Marching, false),
    (Rules::Populous, true),
    (Rules::Marching, true),
    (Rules::PreBattle, false),
];

pub struct Club {
    pub campaign: Campaign,
    _folder: TempDir,
}

pub fn any_commander(side: Side, chance: &mut Chance) -> String {
    COMMANDERS[side].split(' ').choose(chance).unwrap().to_owned()
}

/// A house rule with any value, as `KEY=VALUE`.
pub fn any_setting(pack: &Pack, chance: &mut Chance) -> Option<String> {
    let rule = pack.rules.house_rules().iter().choose(chance)?;
    let value = match (rule.words().choose(chance), rule.key) {
        (Some(word), _) => word.to_owned(),
        (None, "seats") => (2 * chance.random_range(1..=12)).to_string(),
        (None, _) => chance.random_range(pack.first_year..=pack.last_year + 1).to_string(),
    };
    Some(format!("{}={value}", rule.key))
}

impl Club {
    /// The seed picks the game, so that a few seeds cover all of them.
    pub fn new(seed: u64, chance: &mut Chance) -> Self {
        let (rules, pre_battle) = GAMES[seed as usize % GAMES.len()];
        let pack = pack::builtin(rules);
        let mut settings: Vec<String> =
            (0..chance.random_range(0..12)).filter_map(|_| any_setting(&pack, chance)).collect();
        if rules != Rules::PreBattle {
            settings.push(format!("pre-battle={}", if pre_battle { "on" } else { "off" }));
        }
        let most = if chance.random_ratio(1, 4) { 12 } else { 3 };
        let mut team = |side: Side| {
            COMMANDERS[side].split(' ').take(chance.random_range(1..=most)).map(String::from).collect()
        };
        let setup = CampaignSetup {
            id: seed.to_string(),
            name: "Trial".into(),
            dice: DiceSource::Seeded { seed: seed.to_string() },
            players: Sides { royalist: team(Side::Royalist), parliament: team(Side::Parliament) },
            house_rules: HouseRules::new(&pack, &settings).unwrap(),
            year: None,
            holds: Sides::default(),
            armies: Sides::default(),
            pack: Arc::new(pack),
        };
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("trial.jsonl");
        Campaign::found(&path, setup.founding().unwrap(), &WriteOptions::default()).unwrap();
        Club { campaign: Campaign::lock(&path).unwrap(), _folder: folder }
    }
}
