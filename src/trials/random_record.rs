//! Any tally, roll on a table or direction of an umpire's, sound or not, and what must hold afterwards.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::Chance;
use crate::base::{Id, Side, Sides};
use crate::campaign::Campaign;
use crate::game::{
    Amount, Command, Direction, Operation, State, StatedArmy, TableInput, TableRoll, TallyChange,
};

const AMOUNTS: [&str; 7] = ["+3", "-2", "=10", "+2d6", "-d3", "=d66", "+9999999"];
const UNITS: [&str; 4] = ["Foot", "Horse", "Elephants", "elephant"];

pub fn any_record(state: &State, chance: &mut Chance) -> Command {
    let battle = (state.battles.len() as u32).saturating_sub(chance.random_range(0..2));
    let side = *Side::BOTH.choose(chance).unwrap();
    let region = state
        .pack
        .regions
        .choose(chance)
        .map(|region| region.id.clone());
    let kinds = if state.game.spec().umpired { 10 } else { 5 };
    match chance.random_range(0..kinds) {
        0 | 1 => Command::Tally(Box::new(TallyChange {
            name: (*["Gold", "gold", "Renown"].choose(chance).unwrap()).into(),
            owner: state
                .owners()
                .take([2, 99][chance.random_range(0..2)])
                .choose(chance)
                .unwrap(),
            amount: Amount::parse(AMOUNTS.choose(chance).unwrap()).unwrap(),
            why: chance.random::<bool>().then(|| "plunder".into()),
            typed: any_dice(chance),
        })),
        2 | 3 => Command::RollOnTable(Box::new(TableRoll {
            table: state
                .pack
                .tables
                .choose(chance)
                .map_or_else(Id::new, |row| row.table.clone()),
            modifier: chance.random_range(-9..9),
            purpose: None,
            battle: chance.random::<bool>().then_some(battle),
            typed: any_dice(chance),
        })),
        4 | 5 => {
            let [attacker, defender] = [side, side.enemy()]
                .map(|side| state.team(side).choose(chance).unwrap().id.clone());
            Command::direct(Direction::Battle {
                place: region
                    .or(Some("the Ford".into()))
                    .filter(|_| chance.random_ratio(3, 4)),
                attacker,
                defender,
                armies: Sides::each(|_| any_army(chance)),
                survivors: chance.random_ratio(1, 3),
            })
        }
        6..9 => {
            let cards = chance.random_range(0..5);
            Command::direct(Direction::Deal {
                battle,
                side,
                cards,
                typed: TableInput::default(),
            })
        }
        _ => Command::direct(Direction::Hold {
            region: region.unwrap_or_default(),
            holder: chance.random_ratio(3, 4).then_some(side),
        }),
    }
}

fn any_dice(chance: &mut Chance) -> TableInput {
    let dice = (0..chance.random_range(1..3))
        .map(|_| chance.random_range(1..=6))
        .collect();
    TableInput {
        dice: chance.random_ratio(1, 4).then_some(dice),
        ..TableInput::default()
    }
}

fn any_army(chance: &mut Chance) -> Option<StatedArmy> {
    let adjusts = chance.random_ratio(1, 3);
    let unit = |_| {
        (
            (*UNITS.choose(chance).unwrap()).into(),
            chance.random_range(-i16::from(adjusts)..6),
        )
    };
    let units = (0..2).map(unit).collect();
    chance
        .random_ratio(3, 4)
        .then_some(StatedArmy { units, adjusts })
}

pub fn each_tally_is_the_sum_of_its_changes(campaign: &Campaign) {
    let mut sums = BTreeMap::new();
    for changed in campaign
        .live()
        .flat_map(|entry| &entry.events)
        .filter_map(|event| event.tally())
    {
        let sum = sums.entry((&changed.name, &changed.owner)).or_insert(0);
        *sum = match changed.operation {
            Operation::Add => *sum + changed.number,
            Operation::Take => *sum - changed.number,
            Operation::Set => changed.number,
        };
    }
    let kept = campaign
        .state()
        .tallies
        .iter()
        .map(|(name, owner, value)| ((name, owner), value));
    assert_eq!(kept.collect::<BTreeMap<_, _>>(), sums);
}
