//! The built-in packs hold what the rules say.

use super::{all_rules, built_in};
use crate::base::Side;
use crate::pack::{CardSet, Pack, Retain, Scale};

#[test]
fn every_pack_survives_the_ledger() {
    for rules in all_rules() {
        let pack = built_in(rules);
        assert_eq!(pack.rules, rules);
        assert_eq!(pack.validated(), Ok(()));
        assert_eq!(
            serde_json::from_str::<Pack>(&serde_json::to_string(&pack).unwrap()).unwrap(),
            pack
        );
        assert_eq!(pack.credits[0].contains("unofficial"), rules != "open");
    }
}

#[test]
fn the_map_has_13_regions_and_23_borders() {
    for rules in ["populous", "marching"] {
        let pack = built_in(rules);
        assert_eq!(
            pack.regions
                .iter()
                .filter(|region| region.shape.is_some())
                .count(),
            13
        );
        assert_eq!(
            pack.regions
                .iter()
                .map(|region| region.neighbours.len())
                .sum::<usize>(),
            2 * 23
        );
        let starts: Vec<_> = pack
            .regions
            .iter()
            .filter_map(|it| Some((it.id.as_str(), it.start?)))
            .collect();
        assert_eq!(
            starts,
            [
                ("north-midlands", Side::Royalist),
                ("thames-valley", Side::Parliament)
            ]
        );
        assert_eq!((pack.first_year, pack.last_year), (1642, 1646));
        assert_eq!(pack.terrain.iter().map(|kind| kind.copies).sum::<u8>(), 36);
        assert_eq!(pack.terrain_kind("stream").unwrap().most, Some(1));
    }
}

#[test]
fn populous_has_its_armies_capitals_and_deck() {
    let pack = built_in("populous");
    assert_eq!(pack.units.iter().map(|unit| unit.army).sum::<u16>(), 14);
    assert_eq!(pack.units.iter().map(|unit| unit.big_army).sum::<u16>(), 19);
    assert_eq!(
        pack.units
            .iter()
            .map(|unit| unit.army * u16::from(unit.coins.unwrap()))
            .sum::<u16>(),
        54
    );
    let capitals: Vec<_> = pack
        .regions
        .iter()
        .filter_map(|it| Some((it.id.as_str(), it.capital?)))
        .collect();
    assert_eq!(
        capitals,
        [
            ("west-midlands", Side::Royalist),
            ("thames-valley", Side::Parliament)
        ]
    );
    assert_eq!(pack.cards.iter().position(|card| card.later), Some(48));
    assert_eq!(pack.cards.iter().filter(|card| card.later).count(), 4);
    let scots = pack.card("21").unwrap();
    assert_eq!(scots.wording(&pack), "Add 2 Pike+Shot.");
    assert_eq!((scots.regions.len(), scots.retain), (4, Some(Retain::Yes)));
    assert_eq!(pack.card("93").unwrap().retain, Some(Retain::UntilBeaten));
    assert_eq!(
        pack.pre_battle
            .actions
            .as_array::<3>()
            .unwrap()
            .each_ref()
            .map(|it| it.unit.as_str()),
        ["cannon", "dragoon", "dragoon"]
    );
}

#[test]
fn marching_recruits_and_splits_its_cards() {
    let pack = built_in("marching");
    let dice: Vec<_> = pack
        .units
        .iter()
        .map(|unit| (unit.id.as_str(), unit.recruit.unwrap()))
        .collect();
    assert_eq!(
        dice,
        [
            ("cavalry", 2),
            ("infantry", 2),
            ("dragoons", 0),
            ("artillery", -1)
        ]
    );
    for set in [CardSet::Royalist, CardSet::Parliament] {
        assert_eq!(pack.cards.iter().filter(|card| card.set == set).count(), 12);
    }
    assert_eq!(pack.title, None);
}

#[test]
fn pre_battle_has_its_decks_and_no_campaign() {
    let pack = built_in("pre-battle");
    assert!(pack.regions.is_empty() && pack.cards.is_empty() && pack.terrain.is_empty());
    assert_eq!(
        pack.units.iter().map(|unit| unit.army).collect::<Vec<_>>(),
        [4, 4, 2, 2]
    );
    let game = &pack.pre_battle;
    assert_eq!(
        game.actions.as_array::<3>().unwrap().each_ref().map(|it| (
            it.id.as_str(),
            it.points,
            it.scale,
            it.advances,
            it.redraws
        )),
        [
            ("advance", 2, Scale::Halved, true, false),
            ("consolidate", 1, Scale::Doubled, false, false),
            ("secure", 0, Scale::Halved, false, true),
        ]
    );
    assert_eq!(
        game.chance
            .iter()
            .map(|card| card.copies)
            .collect::<Vec<_>>(),
        [2, 2, 2, 2, 2, 5]
    );
    assert_eq!(
        (
            game.events.len(),
            game.events.iter().filter(|card| card.disadvantage).count()
        ),
        (10, 5)
    );
    assert_eq!(
        game.event_effect(&game.events[0]),
        "one No Effect card becomes Confusion"
    );
    assert_eq!(
        game.event_effect(game.event("clubmen").unwrap()),
        "-1 point"
    );
}
