//! The map status page, and the view of the map that other documents carry too.

use std::collections::BTreeMap;

use itertools::{Itertools, join};
use serde::Serialize;

use crate::atlas::{Arrow, Atlas};
use crate::base::text::capitalised;
use crate::base::{Error, Hint, Id, Result, Side, limits};
use crate::game::Owner;
use crate::game::{self, Battle, BattleKind, Event, Month, Round, Season, State};
use crate::pack::Pack;
use crate::report::annals::{self, Annals};
use crate::report::tallies::{self, TallyLine};
use crate::report::{next, wording};

const LATEST_CHANGES: usize = 5;
/// More would reach the next region's name.
const MARKS_IN_A_REGION: usize = 5;
const YEARS_ON_THE_TRACK: u16 = 6;

/// Who holds what at one moment.
#[derive(Serialize)]
pub struct MapView {
    /// For each region of the atlas.
    pub holders: Vec<Option<Side>>,
    pub contested: Vec<Id>,
    pub attacks: Vec<Attack>,
    pub fields: Vec<Battlefield>,
    pub changed: Vec<ChangeOfHands>,
}

/// The battles in one region.
#[derive(Serialize)]
pub struct Battlefield {
    /// Its place among the atlas's regions.
    region: usize,
    marks: Vec<BattleMark>,
    /// How many there were before those that are marked.
    earlier: usize,
}

#[derive(Serialize)]
struct BattleMark {
    number: u32,
    /// Who won.
    side: Option<Side>,
    open: bool,
}

#[derive(Serialize)]
pub struct ChangeOfHands {
    region: usize,
    from: Option<Side>,
}

#[derive(Serialize)]
pub struct Attack {
    pub side: Side,
    /// It has been fought, and did not take the region.
    pub failed: bool,
    #[serde(flatten)]
    pub arrow: Arrow,
}

#[derive(Serialize)]
pub struct Holding {
    /// None for the free regions.
    pub side: Option<Side>,
    pub name: String,
    pub regions: usize,
    /// Where regions differ in value.
    pub points: Option<u16>,
}

#[derive(Serialize)]
pub struct MapStatus<'a> {
    pub when: String,
    pub over: bool,
    pub atlas: &'a Atlas,
    pub map: MapView,
    pub score: Vec<Holding>,
    pub years: Vec<TrackStep>,
    /// The seasons or the months.
    pub calendar: Vec<TrackStep>,
    pub next: Vec<String>,
    pub changes: Vec<Line>,
    pub retained: Vec<Line>,
    pub attacks_title: String,
    pub attacks: Vec<Line>,
    pub order: Vec<SeatLine>,
    /// Those of the sides and the regions.
    pub tallies: Vec<TallyLine<'a>>,
    pub has_cards: bool,
}

#[derive(Serialize)]
pub struct TrackStep {
    pub name: String,
    pub state: &'static str,
}

#[derive(Serialize)]
pub struct Line {
    pub side: Option<Side>,
    pub text: String,
}

#[derive(Serialize)]
pub struct SeatLine {
    pub side: Side,
    pub player: String,
    pub round: Option<Round>,
    pub state: &'static str,
}

impl MapView {
    pub fn new(pack: &Pack, control: &BTreeMap<Id, Side>) -> Self {
        let holders = pack
            .regions
            .iter()
            .map(|region| control.get(&region.id).copied())
            .collect();
        MapView {
            holders,
            contested: Vec::new(),
            attacks: Vec::new(),
            fields: Vec::new(),
            changed: Vec::new(),
        }
    }

    pub fn contesting<'b>(self, battles: impl IntoIterator<Item = &'b Battle>) -> Self {
        MapView {
            contested: battles
                .into_iter()
                .filter_map(|battle| battle.region.clone())
                .collect(),
            ..self
        }
    }

    pub(super) fn marking(self, pack: &Pack, battles: &[&Battle]) -> Self {
        let standing = battles.iter().filter(|battle| !battle.void);
        let by_region = standing.into_group_map_by(|battle| battle.region.as_ref());
        let fields = pack
            .regions
            .iter()
            .enumerate()
            .filter_map(|(region, named)| {
                let battles = by_region.get(&Some(&named.id))?;
                let earlier = battles.len().saturating_sub(MARKS_IN_A_REGION);
                let marks = battles[earlier..].iter().map(|battle| BattleMark {
                    number: battle.number,
                    side: battle.winner().and_then(game::Winner::side),
                    open: battle.is_open(),
                });
                Some(Battlefield {
                    region,
                    marks: marks.collect(),
                    earlier,
                })
            });
        MapView {
            fields: fields.collect(),
            ..self
        }
    }

    /// Shows what has changed hands since the map was as `before`.
    pub(super) fn since(self, pack: &Pack, before: &BTreeMap<Id, Side>) -> Self {
        let holders = MapView::new(pack, before).holders.into_iter().enumerate();
        let changed = holders.filter(|&(region, from)| from != self.holders[region]);
        let changed = changed.map(|(region, from)| ChangeOfHands { region, from });
        MapView {
            changed: changed.collect(),
            ..self
        }
    }

    /// Each arrow starts from a region that the attacker held when the battle was declared.
    fn with_arrows(self, annals: &Annals, battles: &[&Battle]) -> Self {
        let attacks = battles.iter().filter_map(|battle| {
            let (side, target) = battle.attacker.zip(battle.region.as_ref())?;
            let beside = annals.state().pack.neighbours(target).iter();
            let bases =
                beside.filter(|region| annals.of(battle).control.get(*region) == Some(&side));
            Some(Attack {
                side,
                failed: battle
                    .winner()
                    .is_some_and(|winner| winner.side() != Some(side)),
                arrow: annals.atlas()?.arrow(bases, target)?,
            })
        });
        MapView {
            attacks: attacks.collect(),
            ..self
        }
    }
}

pub(super) fn holdings(pack: &Pack, control: &BTreeMap<Id, Side>) -> Vec<Holding> {
    let score = annals::score(control);
    let held = Side::BOTH.map(|side| Holding {
        side: Some(side),
        name: pack.sides[side].name.clone(),
        regions: score[side],
        points: pack.has_values().then(|| pack.points(control)[side]),
    });
    let free = pack.regions.len().saturating_sub(control.len());
    held.into_iter()
        .chain((free > 0).then(|| Holding {
            side: None,
            name: "Free".to_owned(),
            regions: free,
            points: None,
        }))
        .collect()
}

/// Where the campaign stands in time.
pub fn now(state: &State) -> String {
    match (&state.ending, state.calendar.year) {
        (Some(_), Some(year)) => format!("At the end of the war, {year}"),
        (Some(_), None) if state.game.spec().umpired => "At the end of the war".to_owned(),
        _ => capitalised(&wording::now(state)),
    }
}

impl<'a> MapStatus<'a> {
    pub fn new(annals: &'a Annals) -> Result<Self> {
        let state = annals.state();
        let atlas = annals
            .atlas()
            .ok_or_else(|| match state.game.spec().umpired {
                true => {
                    Error::refused("This campaign has no map.").hint("The roster has its tallies.")
                }
                false => Error::refused("A one-off battle has no map.").hint(Hint::SheetHasItAll),
            })?;
        let mut battles: Vec<&Battle> = game::round(state).collect();
        battles.drain(..battles.len().saturating_sub(limits::SEATS.into()));
        let open = battles.iter().copied().filter(|battle| battle.is_open());
        Ok(MapStatus {
            when: now(state),
            over: state.ending.is_some(),
            atlas,
            map: MapView::new(&state.pack, &state.control)
                .contesting(open)
                .marking(&state.pack, &state.battles_after(0).collect_vec())
                .with_arrows(
                    annals,
                    if state.ending.is_some() {
                        &[]
                    } else {
                        &battles
                    },
                ),
            score: holdings(&state.pack, &state.control),
            years: years(state),
            calendar: calendar(state),
            next: next(state),
            changes: changes(annals),
            retained: retained(state),
            attacks_title: state
                .calendar
                .round
                .map_or("The latest attack".to_owned(), |round| {
                    format!("Attacks of the {round} round")
                }),
            attacks: battles.iter().map(|battle| attack(state, battle)).collect(),
            order: order(state),
            tallies: tallies::lines(state, |owner| {
                matches!(owner, Owner::Side(_) | Owner::Region(_))
            }),
            has_cards: !state.pack.cards.is_empty(),
        })
    }
}

fn step<T: Ord>(state: &State, name: String, this: T, now: T) -> TrackStep {
    let state = match this.cmp(&now) {
        std::cmp::Ordering::Greater => "future",
        std::cmp::Ordering::Equal if state.ending.is_none() => "now",
        _ => "past",
    };
    TrackStep { name, state }
}

/// A long war shows only the years around the present.
fn years(state: &State) -> Vec<TrackStep> {
    let Some(now) = state.calendar.year else {
        return Vec::new();
    };
    let last = state.last_year().max(now);
    let first = now
        .saturating_sub(2)
        .min(last.saturating_sub(YEARS_ON_THE_TRACK - 1))
        .max(state.pack.first_year.min(now));
    (first..=last)
        .take(YEARS_ON_THE_TRACK.into())
        .map(|year| step(state, year.to_string(), year, now))
        .collect()
}

fn calendar(state: &State) -> Vec<TrackStep> {
    match (state.calendar.season, state.calendar.month) {
        (Some(now), _) => Season::ALL
            .iter()
            .map(|&season| step(state, capitalised(season.id()), season, now))
            .collect(),
        (_, Some(now)) => Month::ALL
            .iter()
            .map(|&month| step(state, capitalised(&month.id()[..3]), month, now))
            .collect(),
        (None, None) => Vec::new(),
    }
}

fn next(state: &State) -> Vec<String> {
    let mut pending = game::pending(state);
    // The umpire can always go on, which is no news while there are battles to fight.
    pending.truncate(
        pending
            .iter()
            .filter(|step| step.name != crate::dice::StepName::Umpire)
            .count()
            .max(1),
    );
    match (&state.ending, pending.len()) {
        (Some(ending), _) => vec![wording::ending(state, ending)],
        // The attacks are listed already.
        (None, 3..) => {
            let battles = wording::numbers(pending.iter().filter_map(|step| step.battle));
            vec![format!("Fight battles {battles}, and record who won.")]
        }
        (None, _) => {
            let turn = state
                .order
                .turn
                .as_ref()
                .filter(|_| pending.iter().all(|step| step.player.is_none()));
            let turn = turn.map(|turn| format!("It is the turn of {}.", state.name(turn.mover())));
            turn.into_iter()
                .chain(pending.iter().map(|step| next::says(state, step)))
                .collect()
        }
    }
}

fn changes(annals: &Annals) -> Vec<Line> {
    let pack = &annals.state().pack;
    let latest_first = annals.years.iter().rev().flat_map(|year| {
        year.events
            .iter()
            .rev()
            .map(move |&(entry, event)| (year, entry, event))
    });
    let changes = latest_first.filter_map(|(year, entry, event)| {
        let Event::ControlChanged {
            region,
            holder,
            battle,
            ..
        } = event
        else {
            return None;
        };
        let to = holder.map_or("set free".to_owned(), |side| {
            format!("to {}", pack.side(side))
        });
        let by = if entry.command.ruling().is_some() {
            "ruling"
        } else {
            "by the umpire"
        };
        let why = battle.map_or(by.to_owned(), |number| format!("battle {number}"));
        let time = year
            .year
            .map(|year| year.to_string())
            .or(year.period.as_ref().map(|it| it.label.to_string()));
        let when = join(time.into_iter().chain([why]), ", ");
        Some(Line {
            side: *holder,
            text: format!("{} {to} ({when})", pack.region_name(region)),
        })
    });
    changes.take(LATEST_CHANGES).collect()
}

fn retained(state: &State) -> Vec<Line> {
    let line = |side, card: &Id| Line {
        side: Some(side),
        text: state.pack.card_name(card),
    };
    Side::BOTH
        .into_iter()
        .flat_map(|side| state.retained(side).map(move |(card, _)| line(side, card)))
        .collect()
}

fn attack(state: &State, battle: &Battle) -> Line {
    let outcome = match (battle.winner().map(game::Winner::side), battle.kind) {
        (Some(Some(side)), _) => format!("Won by {}.", state.pack.side(side)),
        (Some(None), _) => "Drawn.".to_owned(),
        (None, BattleKind::Table) => "To be fought.".to_owned(),
        (None, BattleKind::Dice) => "To be rolled for.".to_owned(),
    };
    let (name, opponents) = (
        capitalised(&wording::battle(state, battle)),
        wording::opponents(state, battle),
    );
    Line {
        side: battle.attacker,
        text: format!("{name}: {opponents}. {outcome}"),
    }
}

fn order(state: &State) -> Vec<SeatLine> {
    let seats = state.order.seats.iter().enumerate().map(|(index, seat)| {
        let up = index == state.order.turns_this_year && state.order.turn.is_some();
        let when = if index < state.order.turns_this_year {
            "past"
        } else if up {
            "now"
        } else {
            "future"
        };
        SeatLine {
            side: seat.side,
            player: state.name(&seat.player).to_owned(),
            round: state
                .game
                .on_map()
                .and_then(|game| game.round_of_seat(state, index)),
            state: when,
        }
    });
    seats.collect()
}
