//! A club picked at random: its game, players and house rules, with a ledger in memory.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Chance;
use super::packs::any_pack;
use crate::app::tests::TestClub;
use crate::base::{Side, Sides};
use crate::campaign::Campaign;
use crate::dice::DiceSource;
use crate::game::{self, CampaignSetup, GAMES, Game, PRE_BATTLE, War};
use crate::pack::{HouseRules, Pack};

const COMMANDERS: Sides<&str> = Sides {
    royalist: "Rupert Hopton Goring Newcastle Astley Byron Maurice Langdale Wilmot Montrose Lisle Gerard",
    parliament: "Fairfax Cromwell Waller Essex Skippon Ireton Lambert Manchester Brereton Massey Okey Blake",
};

/// Each game alone, and each campaign with the pre-battle game.
fn games() -> Vec<(&'static dyn Game, Option<&'static str>)> {
    let settings = |game: &dyn Game| match game.profile().pack.house_rule(PRE_BATTLE.key()) {
        Some(_) => vec![Some("pre-battle=off"), Some("pre-battle=on")],
        None => vec![None],
    };
    GAMES
        .iter()
        .flat_map(|&game| {
            settings(game)
                .into_iter()
                .map(move |setting| (game, setting))
        })
        .collect()
}

pub fn any_commander(side: Side, chance: &mut Chance) -> String {
    COMMANDERS[side]
        .split(' ')
        .choose(chance)
        .unwrap()
        .to_owned()
}

/// A house rule with any value, as `KEY=VALUE`.
pub fn any_setting(pack: &Pack, chance: &mut Chance) -> Option<String> {
    let rule = game::by_id(&pack.rules)
        .unwrap()
        .spec()
        .house_rules
        .iter()
        .choose(chance)?;
    let word = rule
        .words()
        .next()
        .and_then(|_| rule.offers(pack).into_iter().choose(chance));
    let value = match (word, rule.key) {
        (Some(word), _) => word,
        (None, "seats") => (2 * chance.random_range(1..=12)).to_string(),
        (None, _) => chance
            .random_range(pack.first_year..=pack.last_year + 1)
            .to_string(),
    };
    Some(format!("{}={value}", rule.key))
}

/// The seed picks the game, so that a few seeds cover all of them.
pub fn any_club(seed: u64, dice: DiceSource, chance: &mut Chance) -> TestClub {
    let (game, pre_battle) = games()[seed as usize % games().len()];
    let example = game::read_pack(&game::example_files()).unwrap().pack;
    let mut pack = match (game.spec().umpired, seed as usize / games().len() % 3) {
        (true, 0) => GAMES[0]
            .spec()
            .built_in()
            .for_an_umpire(GAMES[0].spec(), game.spec()),
        (true, 1) => example.clone(),
        _ => game.spec().built_in(),
    };
    pack.tables = example.tables;
    club_of(pack, pre_battle, seed, dice, chance)
}

/// The seed picks one of the built-in wars, or else a pack made at random for either map game.
pub fn another_war(seed: u64, chance: &mut Chance) -> Campaign {
    let rules = GAMES[seed as usize % 2].id();
    let pack = War::all()
        .nth(seed as usize % 8)
        .map_or_else(|| any_pack(rules, chance), War::pack);
    let dice = DiceSource::Seeded {
        seed: seed.to_string(),
    };
    Campaign::lock(club_of(pack, None, seed, dice, chance).storage).unwrap()
}

fn club_of(
    pack: Pack,
    pre_battle: Option<&str>,
    seed: u64,
    dice: DiceSource,
    chance: &mut Chance,
) -> TestClub {
    let game = game::by_id(&pack.rules).unwrap();
    let mut settings: Vec<String> = (0..chance.random_range(0..12))
        .filter_map(|_| any_setting(&pack, chance))
        .collect();
    settings.extend(pre_battle.map(String::from));
    let most = if chance.random_ratio(1, 4) { 12 } else { 3 };
    let mut team = |side: Side| {
        COMMANDERS[side]
            .split(' ')
            .take(chance.random_range(1..=most))
            .map(String::from)
            .collect()
    };
    let setup = CampaignSetup {
        game,
        id: seed.to_string(),
        name: "Trial".into(),
        dice,
        players: Sides {
            royalist: team(Side::Royalist),
            parliament: team(Side::Parliament),
        },
        house_rules: HouseRules::new(game.spec(), &pack, &settings).unwrap(),
        year: None,
        holds: Sides::default(),
        armies: Sides::default(),
        pack: Arc::new(pack),
    };
    let club = TestClub::empty(seed);
    Campaign::create(
        &*club.storage,
        setup.founding().unwrap(),
        &[],
        &club.host.writing(),
    )
    .unwrap();
    club
}

/// A club with seeded dice, and its campaign open for writing.
pub fn seeded_campaign(seed: u64, chance: &mut Chance) -> Campaign {
    Campaign::lock(
        any_club(
            seed,
            DiceSource::Seeded {
                seed: seed.to_string(),
            },
            chance,
        )
        .storage,
    )
    .unwrap()
}
