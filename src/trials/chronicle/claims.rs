//! Every form of sentence that the chronicle has, with what makes it true.

use std::collections::BTreeSet;

use regex::Captures;

use super::{Reader, is_capture};
use crate::base::text::ordinal;
use crate::base::{Id, Side};
use crate::game::{BattleKind, Event};
use crate::report::wording;

type Check = fn(&Reader, &Captures) -> bool;

/// `A` is the attacker, `D` the defender and `R` the region of the battle that the sentence cites.
pub(super) const DEEDS: [(&str, Check); 19] = [
    (
        "{A} attacked {D}(?: at {R})?, but the umpire struck the battle out",
        |at, _| at.battle().void,
    ),
    (
        "{A} attacked {D}(?: at {R})?, in a battle that is still to be fought",
        |at, _| at.battle().is_open(),
    ),
    ("{A} and {D} fought to a standstill(?: at {R})?", |at, _| {
        at.battle().outcome.is_some() && at.victor().is_none()
    }),
    (
        "{A} attacked {D}(?: at {R})?, and the dice gave the day to (.+?)(, taking the place)?",
        |at, said| {
            at.battle().kind == BattleKind::Dice
                && at.victor() == Some(at.side(&said[1]))
                && at.took() == said.get(2).is_some()
        },
    ),
    (
        "{A} fell on {D}(?: at {R})?, and won(, taking the place)?",
        |at, said| at.victor() == at.battle().attacker && at.took() == said.get(1).is_some(),
    ),
    (
        "{D} beat off {A}(?: at {R})?(, taking the place)?",
        |at, said| at.victor() == at.defender() && at.took() == said.get(1).is_some(),
    ),
    (
        "{A} marched on {R}, but the umpire struck the battle out",
        |at, _| at.battle().void,
    ),
    (
        "{A} marched on {R}, where the battle is still to be fought",
        |at, _| at.battle().is_open(),
    ),
    (
        "{A} marched on {R}, and the dice gave it to (.+)",
        |at, said| {
            at.battle().kind == BattleKind::Dice
                && at
                    .victor()
                    .is_some_and(|side| at.state().pack.side(side) == &said[1])
        },
    ),
    ("{A} and {D} fought to a standstill in {R}", |at, _| {
        at.battle().outcome.is_some() && at.victor().is_none()
    }),
    ("{A} beat {D} for {R}", |at, _| {
        at.victor() == at.battle().attacker && at.battle().holder != at.defender()
    }),
    ("{A} marched on {R}, but lost it to {D}", |at, _| {
        at.victor() == at.defender() && at.battle().holder != at.defender()
    }),
    ("{A} took {R}, the enemy's capital, from {D}", |at, _| {
        let region = at
            .state()
            .pack
            .region(at.battle().region.as_ref().unwrap())
            .unwrap();
        is_capture(at.battle()) && region.capital == at.defender()
    }),
    (
        r"{A} carried {R} against {D}, at the (\w+) attempt",
        |at, said| is_capture(at.battle()) && at.attempt() == said[1],
    ),
    ("{A} won back {R} from {D}", |at, _| {
        is_capture(at.battle()) && at.was_lost()
    }),
    ("{A} drove {D} out of {R}", |at, _| is_capture(at.battle())),
    (
        r"{D} threw back the (\w+) attack on {R}, led by {A}",
        |at, said| at.held() && at.attempt() == said[1],
    ),
    ("{A} tried to win back {R}, but {D} kept it", |at, _| {
        at.held() && at.was_lost()
    }),
    ("{D} held {R} against {A}", |at, _| at.held()),
];

pub(super) const REMARKS: [(&str, Check); 16] = [
    ("The victory was (narrow|crushing)", |at, said| {
        let told = at.events().filter_map(|event| match event {
            Event::BattleDescribed {
                battle, details, ..
            } if *battle == at.battle => details.margin,
            _ => None,
        });
        at.victor().is_some() && told.last().is_some_and(|margin| margin.id() == &said[1])
    }),
    ("It was the third victory for (.+)", |at, said| {
        said[1]
            .replace(" and ", ", ")
            .split(", ")
            .all(|name| at.victories(name).get(2) == Some(&at.battle))
    }),
    (
        r"(.+) (suffered wounds|fell into the enemy's hands|perished|disbanded) there",
        |at, said| {
            !at.battle().void
                && at
                    .met(&said[1], &said[2])
                    .any(|(battle, _)| battle == Some(at.battle))
        },
    ),
    (
        r"(?:That year|In that time) (.+) (perished|disbanded)",
        |at, said| {
            at.met(&said[1], &said[2])
                .any(|when| when == (None, at.year))
        },
    ),
    (
        r"It was the (\w+) time that (.+) had changed hands in battle",
        |at, said| {
            let region = at
                .state()
                .pack
                .region_name(at.battle().region.as_ref().unwrap());
            is_capture(at.battle())
                && region == &said[2]
                && ordinal(
                    at.earlier_here()
                        .filter(|battle| is_capture(battle))
                        .count()
                        + 1,
                ) == said[1]
        },
    ),
    (r"That made (\d+) wins in a row for (.+)", |at, said| {
        at.run(&said[2], at.battle().number).to_string() == said[1]
    }),
    (r"So ended a run of (\d+) wins for (.+)", |at, said| {
        let number = at.battle().number;
        at.run(&said[2], number) == 0 && at.run(&said[2], number - 1).to_string() == said[1]
    }),
    (
        r"The card “(.+)” had tipped the numbers the victor's way, at (\d+) units? to (\d+)",
        |at, said| {
            let (won, units) = (at.victor().unwrap(), at.battle().units().unwrap());
            let mut cards = at
                .state()
                .pack
                .cards
                .iter()
                .filter(|card| card.title == said[1]);
            let without = |side: Side, card: &Id| {
                let changes = at.battle().forces[side]
                    .army
                    .iter()
                    .flat_map(|army| &army.changes);
                let by: i16 = changes
                    .filter(|change| change.of.as_ref() == Some(card))
                    .map(|change| change.by)
                    .sum();
                units[side] as i16 - by
            };
            [units[won], units[won.enemy()]].map(|units| units.to_string()) == [&said[2], &said[3]]
                && units[won] > units[won.enemy()]
                && cards
                    .any(|card| without(won, &card.number) <= without(won.enemy(), &card.number))
        },
    ),
    (
        concat!(
            r"The lead now passed to (.+), by (\d+) (?:region|point)s? to (\d+)",
            "(, and this proved the turning point of the war)?"
        ),
        |at, said| {
            let side = at.side(&said[1]);
            let claimed = [&said[2], &said[3]];
            let scores = || {
                at.maps
                    .iter()
                    .map(|(_, control)| at.state().pack.points(control))
            };
            let mut since_enemy_led =
                scores().skip_while(|score| score.leader() != Some(side.enemy()));
            let won = at
                .state()
                .ending
                .as_ref()
                .and_then(|ending| ending.winner.side());
            since_enemy_led.any(|score| {
                score.leader() == Some(side)
                    && [score[side], score[side.enemy()]].map(|n| n.to_string()) == claimed
            }) && (said.get(4).is_none() || won == Some(side))
        },
    ),
    (
        r"(?:At the year's end|At its end|So far), (\d+) regions? \w+ held by (.+) and (\d+) by (.+)",
        |at, said| {
            let (_, control) = at.maps.iter().rfind(|(year, _)| *year == at.year).unwrap();
            let held = |name| {
                control
                    .values()
                    .filter(|&&side| side == at.side(name))
                    .count()
                    .to_string()
            };
            held(&said[2]) == said[1] && held(&said[4]) == said[3]
        },
    ),
    (
        r"The results? of battles? (.+) \w+ picked at random, and not fought for",
        |at, said| {
            let picked = at.this_year().filter(|battle| {
                let is_result = |event: &Event| match event {
                    Event::ResultRecorded { battle: number, .. } => *number == battle.number,
                    _ => false,
                };
                let last = at
                    .campaign
                    .live()
                    .rfind(|entry| entry.events.iter().any(is_result));
                battle.kind == BattleKind::Table
                    && last.is_some_and(|entry| entry.events.contains(&Event::PickedAtRandom))
            });
            wording::numbers(picked.map(|battle| battle.number)) == said[1]
        },
    ),
    (
        "The country that was still free declared itself without a battle: (.+)",
        |at, said| {
            said[1].split("; ").all(|share| {
                let (regions, side) = share.rsplit_once(" for ").unwrap();
                let won = at.this_year().filter(|battle| {
                    battle.kind == BattleKind::Dice
                        && battle.winner() == Some(Some(at.side(side)).into())
                });
                let won: Vec<&str> = won
                    .map(|battle| at.state().pack.region_name(battle.region.as_ref().unwrap()))
                    .collect();
                regions
                    .replace(" and ", ", ")
                    .split(", ")
                    .all(|region| won.iter().any(|name| name.contains(region)))
            })
        },
    ),
    (
        r"(.+) seized the initiative, by (\d+) to (\d+)",
        |at, said| {
            let side = at.side(&said[1]);
            at.events().any(|event| matches!(event, Event::DiceOpposed { sums, winner, .. }
            if *winner == Some(side)
                && [side, side.enemy()].map(|side| sums[side].total.to_string()) == [&said[2], &said[3]]))
        },
    ),
    ("No battle (?:was|has yet been) fought", |at, _| {
        at.this_year().next().is_none()
    }),
    ("(.+): “(.+)”", |at, said| {
        let mut rolled = at.events().filter_map(Event::table_roll);
        rolled.any(|it| it.table == said[1] && it.battle.is_none() && it.text.starts_with(&said[2]))
    }),
    (
        "The order of play was (.+)|(.+) made no attack",
        |at, said| {
            let named = at.events().filter_map(|event| match (event, said.get(1)) {
                (Event::SeatTaken { player, .. }, Some(_))
                | (Event::Passed { player, .. }, None) => Some(at.state().name(player)),
                _ => None,
            });
            let named: BTreeSet<&str> = named.collect();
            let names = said
                .get(1)
                .or(said.get(2))
                .unwrap()
                .as_str()
                .replace(" and ", ", ");
            names.split(", ").all(|name| named.contains(name))
        },
    ),
];
