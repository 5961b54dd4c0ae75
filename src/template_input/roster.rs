//! The roster: each side's players and their records, and what it needs for the coming battles.

use itertools::join;
use serde::Serialize;

use super::cards::conditions;
use super::service::{self, Service};
use super::{force, map};
use crate::base::Side;
use crate::base::text::{capitalised, count, list};
use crate::game::Owner;
use crate::game::{Battle, BattleKind, ComingTurn, Player, Record, State};
use crate::pack::Unit;
use crate::pack::house::RETAINED_BY_PLAYER;
use crate::report::annals::Annals;
use crate::report::tables::{self, Tables};
use crate::report::tallies::{self, TallyLine};
use crate::report::wording;

/// The front of the race is all that anyone asks about.
const RUNNERS: usize = 6;

#[derive(Serialize)]
pub struct Roster<'a> {
    when: String,
    race: Option<Race>,
    /// Which results were not fought for.
    not_fought: Vec<String>,
    sittings: Vec<Tables>,
    teams: [Team<'a>; 2],
}

#[derive(Serialize)]
struct Race {
    title: String,
    standing: String,
    runners: Vec<Runner>,
}

#[derive(Serialize)]
struct Runner {
    side: Side,
    name: String,
    wins: u32,
}

#[derive(Serialize)]
struct Team<'a> {
    /// The side's, its players' and its names'.
    tallies: Vec<TallyLine<'a>>,
    side: Side,
    name: String,
    holds: Option<String>,
    players: Vec<PlayerRecord>,
    regions: Option<String>,
    retained: Vec<Retained>,
    armies: Vec<Miniatures>,
    names: Vec<Service>,
}

/// Tabletop battles only, for whoever led the army on the day.
#[derive(Serialize)]
pub(super) struct PlayerRecord {
    name: String,
    remark: &'static str,
    battles: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    next: String,
}

#[derive(Serialize)]
struct Retained {
    name: String,
    text: String,
}

#[derive(Serialize)]
struct Miniatures {
    title: String,
    remark: String,
    units: Vec<UnitCount>,
}

#[derive(Serialize)]
struct UnitCount {
    name: String,
    count: u16,
}

impl<'a> Roster<'a> {
    pub fn new(annals: &Annals<'a>) -> Self {
        let state = annals.state();
        let numbers = |is_one: &dyn Fn(&Battle) -> bool, how: &str| {
            let battles = state.battles_after(0).filter(|battle| is_one(battle));
            let numbers = wording::numbers(battles.map(|battle| battle.number));
            (!numbers.is_empty()).then(|| format!("{how}: {numbers}."))
        };
        let rolled = |battle: &Battle| battle.kind == BattleKind::Dice && battle.outcome.is_some();
        let not_fought = [
            numbers(
                &|battle| annals.was_picked(battle),
                "Battles whose results were picked at random, and count here",
            ),
            numbers(
                &rolled,
                "Battles that were rolled for, and count for no player",
            ),
        ];
        Roster {
            when: map::now(state),
            race: race(state),
            not_fought: not_fought.into_iter().flatten().collect(),
            sittings: tables::tonight(state),
            teams: Side::BOTH.map(|side| team(state, side)),
        }
    }
}

fn race(state: &State) -> Option<Race> {
    let title = state.pack.title.as_ref()?;
    let wins = state.wins();
    let runners = state.players.iter().filter_map(|player| {
        Some(Runner {
            side: player.side,
            name: player.name.clone(),
            wins: *wins.get(&player.id)?,
        })
    });
    let mut runners: Vec<Runner> = runners.collect();
    runners.sort_by_key(|runner| std::cmp::Reverse(runner.wins));
    let most = runners.first().map_or(0, |runner| runner.wins);
    let leaders: Vec<&String> = runners
        .iter()
        .filter(|runner| runner.wins == most)
        .map(|runner| &runner.name)
        .collect();
    let standing = match (&state.ending, &leaders[..]) {
        (Some(ending), _) => wording::ending(state, ending),
        (None, []) => {
            "The title goes to the player with most tabletop wins. Nobody has one yet.".to_owned()
        }
        (None, [leader]) => format!("{leader} leads, with {}.", count(most, "win")),
        (None, level) => {
            format!(
                "{} share the lead, with {} each.",
                count(level.len(), "player"),
                count(most, "win")
            )
        }
    };
    runners.truncate(RUNNERS.max(leaders.len()));
    Some(Race {
        title: title.clone(),
        standing,
        runners,
    })
}

fn team(state: &State, side: Side) -> Team<'_> {
    let pack = &state.pack;
    let held: Vec<&String> = pack
        .regions
        .iter()
        .filter(|region| state.holder(&region.id) == Some(side))
        .map(|region| &region.name)
        .collect();
    let on_map = !pack.regions.is_empty();
    let retained = state.retained(side).filter_map(|(id, owner)| {
        let card = pack.card(id)?;
        let owner = owner
            .player
            .as_ref()
            .filter(|_| state.house.has(RETAINED_BY_PLAYER));
        let owner = owner.map(|player| format!("Kept by {}.", state.name(player)));
        let text = join(
            [card.wording(pack)]
                .into_iter()
                .chain(conditions(pack, card))
                .chain(owner),
            " ",
        );
        Some(Retained {
            name: pack.card_name(id),
            text,
        })
    });
    Team {
        side,
        name: pack.sides[side].name.clone(),
        holds: on_map.then(|| format!("{} of {}", held.len(), count(pack.regions.len(), "region"))),
        regions: on_map.then(|| {
            if held.is_empty() {
                "None.".to_owned()
            } else {
                format!("{}.", list(held, "and"))
            }
        }),
        tallies: tallies::lines(state, |owner| {
            !matches!(owner, Owner::Region(_)) && state.side_of(owner) == Some(side)
        }),
        players: records(state, side),
        retained: retained.collect(),
        armies: miniatures(state, side),
        names: service::of_side(state, side),
    }
}

pub(super) fn records(state: &State, side: Side) -> Vec<PlayerRecord> {
    let results = state.records();
    let open: Vec<&Battle> = state
        .battles_after(0)
        .filter(|battle| battle.is_open())
        .collect();
    let records = state
        .players
        .iter()
        .filter(|player| player.side == side)
        .map(|player| {
            let Record {
                wins,
                draws,
                losses,
            } = results.get(&player.id).copied().unwrap_or_default();
            let remark = if player.retired {
                "retired"
            } else if player.guest {
                "guest"
            } else if player.away {
                "away"
            } else {
                ""
            };
            let (name, next) = (player.name.clone(), next(state, &open, player));
            PlayerRecord {
                name,
                remark,
                battles: wins + draws + losses,
                wins,
                draws,
                losses,
                next,
            }
        });
    records.collect()
}

/// A player's coming battles, or failing those their coming turn.
fn next(state: &State, open: &[&Battle], player: &Player) -> String {
    let sides = open
        .iter()
        .flat_map(|battle| Side::BOTH.map(|side| (*battle, side)));
    let battles = sides.filter(|(battle, side)| {
        let force = &battle.forces[*side];
        force.commander() == Some(&player.id) || force.seconds().any(|second| *second == player.id)
    });
    let battles = battles.map(|(battle, side)| {
        let enemy = wording::commander(state, battle, side.enemy());
        format!("against {enemy} in {}", wording::battle(state, battle))
    });
    let all: Vec<String> = battles.collect();
    capitalised(&if all.is_empty() {
        coming_turn(state, player).unwrap_or_default()
    } else {
        join(all, "; ")
    })
}

fn coming_turn(state: &State, player: &Player) -> Option<String> {
    let game = state.game.on_map().filter(|_| state.ending.is_none())?;
    if state
        .order
        .turn
        .as_ref()
        .is_some_and(|turn| *turn.mover() == player.id)
    {
        return Some("attacks now".to_owned());
    }
    Some(match game.coming_turn(state, &player.id)? {
        ComingTurn::AttacksIn(round) => format!("attacks in the {round} round"),
        ComingTurn::DefendsIn(round) => format!("defends in the {round} round"),
        ComingTurn::DefendsAgainst(attacker) => {
            format!("defends against {}", state.name(&attacker))
        }
    })
}

fn miniatures(state: &State, side: Side) -> Vec<Miniatures> {
    let pack = &state.pack;
    let settled = state
        .battles_after(0)
        .filter(|battle| battle.is_open())
        .filter_map(|battle| {
            let army = battle.forces[side]
                .army
                .as_ref()
                .filter(|army| !army.units.is_empty())?;
            let units = army.units.iter().filter(|(_, count)| **count > 0);
            let leader = force::players(state, &battle.forces[side]);
            let settling = if battle.is_ready() {
                ""
            } else {
                "; may yet change"
            };
            Some(Miniatures {
                title: capitalised(&wording::battle(state, battle)),
                remark: format!(
                    "{}{settling}",
                    join(
                        [leader, count(army.total, "unit")]
                            .iter()
                            .filter(|part| !part.is_empty()),
                        ", "
                    )
                ),
                units: units
                    .map(|(id, &count)| UnitCount {
                        name: pack
                            .unit(id)
                            .map_or(id.as_str(), |unit| unit.called(count))
                            .to_owned(),
                        count,
                    })
                    .collect(),
            })
        });
    let settled: Vec<Miniatures> = settled.collect();
    let has_no_army =
        state.game.spec().umpired && pack.units.iter().all(|unit| unit.levy(side).army == 0);
    if !settled.is_empty() || state.ending.is_some() || has_no_army {
        return settled;
    }
    let recruited = pack
        .units
        .iter()
        .any(|unit| unit.levy(side).recruit.is_some() && !state.game.spec().umpired);
    let most = |unit: &Unit| {
        let levy = unit.levy(side);
        levy.recruit.map_or(levy.army, |_| levy.recruits(3))
    };
    let units = pack.units.iter().map(|unit| UnitCount {
        name: unit.called(most(unit)).to_owned(),
        count: most(unit),
    });
    vec![Miniatures {
        title: if recruited {
            "The most that the dice can recruit"
        } else {
            "The standard army"
        }
        .to_owned(),
        remark: match state.game.spec().umpired {
            true => "unless the umpire gives a battle another",
            false => "no army is settled yet, and cards may add to this",
        }
        .to_owned(),
        units: units.filter(|unit| unit.count > 0).collect(),
    }]
}
