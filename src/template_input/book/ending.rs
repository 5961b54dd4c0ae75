//! The book's last chapter: the victors, the title, and who beat whom.

use itertools::Itertools;
use serde::Serialize;

use super::turning_points::{TurningPoints, victor};
use crate::base::Side;
use crate::base::text::{count, list};
use crate::game::{BattleKind, State};
use crate::report::annals::Annals;
use crate::report::wording;

#[derive(Serialize)]
pub(super) struct Conclusion {
    title: &'static str,
    lines: Vec<String>,
    victors: Option<Victors>,
    laurels: Option<Laurels>,
    feats: Vec<Feat>,
    meetings: Vec<Meeting>,
}

#[derive(Serialize)]
struct Victors {
    side: Side,
    name: String,
    players: String,
}

/// The campaign's title, and who has won it.
#[derive(Serialize)]
struct Laurels {
    title: String,
    players: String,
    wins: String,
}

#[derive(Serialize)]
struct Feat {
    title: &'static str,
    text: String,
}

/// Two players who have faced each other, in the order of `teams`.
#[derive(Serialize)]
struct Meeting {
    players: [String; 2],
    wins: [usize; 2],
    draws: usize,
}

pub(super) fn conclusion(annals: &Annals, turning_points: &TurningPoints) -> Conclusion {
    let state = annals.state();
    let (title, verdict) = match (
        &state.ending,
        state.leader().filter(|_| !state.game.spec().umpired),
    ) {
        (Some(ending), _) => ("The end", wording::ending(state, ending)),
        (None, Some(side)) => (
            "How matters stand",
            format!(
                "The war goes on, with {} in the lead.",
                state.pack.side(side)
            ),
        ),
        (None, None) => ("How matters stand", "Nothing is decided yet.".to_owned()),
    };
    let won = state.ending.as_ref().and_then(|end| end.winner.side());
    Conclusion {
        title,
        lines: [verdict].into_iter().chain(ways_settled(annals)).collect(),
        victors: won.map(|side| Victors {
            side,
            name: state.pack.sides[side].name.clone(),
            players: list(state.team(side).map(|player| &player.name), "and"),
        }),
        laurels: laurels(state),
        feats: [
            victories(state),
            longest_run(state, turning_points),
            most_fought_over(state),
        ]
        .into_iter()
        .flatten()
        .collect(),
        meetings: meetings(state),
    }
}

fn ways_settled(annals: &Annals) -> Vec<String> {
    let state = annals.state();
    let ways = state
        .battles_after(0)
        .filter(|battle| battle.outcome.is_some() && battle.attacker.is_some())
        .counts_by(|battle| (battle.kind, annals.not_fought(battle).is_some()));
    [
        ("Fought on the tabletop", (BattleKind::Table, false)),
        ("Picked at random", (BattleKind::Table, true)),
        ("Settled by dice", (BattleKind::Dice, true)),
    ]
    .into_iter()
    .filter_map(|(words, way)| Some(format!("{words}: {}.", count(ways.get(&way)?, "battle"))))
    .collect()
}

fn laurels(state: &State) -> Option<Laurels> {
    let holders = &state.ending.as_ref()?.lord_protector;
    let wins = *state.wins().get(holders.first()?)?;
    let each = if holders.len() > 1 { " each" } else { "" };
    Some(Laurels {
        title: state.pack.title.clone()?,
        players: list(holders.iter().map(|player| state.name(player)), "and"),
        wins: format!("with {}{each}", count(wins, "win")),
    })
}

/// Where no map keeps the score.
fn victories(state: &State) -> Option<Feat> {
    let is_mapless =
        state.game.spec().umpired && state.pack.regions.is_empty() && state.results > 0;
    let won = state
        .battles_after(0)
        .filter(|_| is_mapless)
        .filter_map(victor)
        .counts();
    let of = |side| {
        format!(
            "{} {}",
            state.pack.sides[side].name,
            won.get(&side).unwrap_or(&0)
        )
    };
    is_mapless.then(|| Feat {
        title: "Battles won",
        text: Side::BOTH.map(of).join(", "),
    })
}

fn longest_run(state: &State, turning_points: &TurningPoints) -> Option<Feat> {
    let longest = turning_points
        .longest_runs
        .iter()
        .max_set_by_key(|run| run.1);
    let wins = *longest.first().filter(|run| *run.1 > 1)?.1;
    let players = list(longest.iter().map(|run| state.name(run.0)), "and");
    Some(Feat {
        title: "The longest run of wins",
        text: format!("{players}, with {wins} in a row"),
    })
}

fn most_fought_over(state: &State) -> Option<Feat> {
    let battles = state
        .battles_after(0)
        .filter_map(|battle| battle.outcome.as_ref().and(battle.region.as_ref()))
        .counts();
    let most = *battles.values().max().filter(|&&most| most > 1)?;
    let regions = state.pack.regions.iter();
    let regions = regions.filter(|region| battles.get(&region.id) == Some(&most));
    Some(Feat {
        title: "Most fought over",
        text: format!(
            "{}, {most} times",
            list(regions.map(|region| &region.name), "and")
        ),
    })
}

fn meetings(state: &State) -> Vec<Meeting> {
    let place = |id| state.players.iter().position(|player| player.id == id);
    let results = state
        .battles_after(0)
        .filter(|battle| battle.kind == BattleKind::Table && battle.outcome.is_some())
        .filter_map(|battle| {
            let [first, second] =
                Side::BOTH.map(|side| place(battle.forces[side].commander()?.clone()));
            Some(([first?, second?], victor(battle)))
        })
        .into_group_map();
    let meetings = results.into_iter().sorted_by_key(|&(pair, _)| pair);
    let meetings = meetings.map(|(pair, victors)| {
        let times = |side| victors.iter().filter(|&&won| won == side).count();
        Meeting {
            players: pair.map(|place| state.players[place].name.clone()),
            wins: Side::BOTH.map(Some).map(times),
            draws: times(None),
        }
    });
    meetings.collect()
}
