//! The book's prose: a year, or the manoeuvres before a battle, told as a story.

use itertools::join;

use super::turning_points::{Significance, TurningPoints, victor};
use crate::base::text::{capitalised, count, list, ordinal};
use crate::base::{Side, Sides};
use crate::dice::StepName;
use crate::game::{Battle, BattleKind, Event, Manoeuvre, Round, State};
use crate::pack::Pack;
use crate::report::annals::{Annals, YearAnnals, score};
use crate::report::tallies;
use crate::report::{log, wording};

/// Sentences on their way to becoming paragraphs.
#[derive(Default)]
struct Prose<'a> {
    paragraphs: Vec<String>,
    sentences: Vec<String>,
    /// These are each told in one sentence, once they are all known.
    seats: Vec<&'a str>,
    passes: Vec<&'a str>,
    consolidated: Sides<Vec<&'a str>>,
    /// A date is given only when it has changed.
    date: String,
}

/// A paragraph of more battles than this is a wall.
const SENTENCES_IN_A_PARAGRAPH: usize = 6;

impl<'a> Prose<'a> {
    fn tell(&mut self, state: &'a State, battle: &'a Battle, significance: &Significance) {
        let rolled_for = battle.round == Some(Round::Consolidation) && !battle.void;
        match (rolled_for, victor(battle).zip(battle.region.as_ref())) {
            (true, Some((side, region))) => {
                self.consolidated[side].push(state.pack.region_name(region))
            }
            (true, None) => {}
            (false, _) => {
                let Some(told) = cited(state, battle, significance) else {
                    return;
                };
                let date = battle.month.map(|month| capitalised(month.id()));
                let date = date
                    .or(battle.season.map(|season| season.to_string()))
                    .unwrap_or_default();
                let opening = if date == self.date {
                    String::new()
                } else {
                    format!("In {date} ")
                };
                self.date = date;
                self.say(state, format!("{opening}{told}"));
            }
        }
        // They stay in the paragraph of the battle that they are about.
        for remark in &significance.remarks {
            self.catch_up(state);
            self.sentences.push(remark.clone());
        }
    }

    fn say(&mut self, state: &State, sentence: String) {
        self.catch_up(state);
        if self.sentences.len() >= SENTENCES_IN_A_PARAGRAPH {
            self.end_paragraph(state);
        }
        self.sentences.push(sentence);
    }

    fn catch_up(&mut self, state: &State) {
        if !self.seats.is_empty() {
            self.sentences.push(format!(
                "The order of play was {}.",
                list(self.seats.drain(..), "and")
            ));
        }
        if !self.passes.is_empty() {
            self.sentences.push(format!(
                "{} made no attack.",
                list(self.passes.drain(..), "and")
            ));
        }
        let taken = std::mem::take(&mut self.consolidated);
        let shares = Side::BOTH
            .into_iter()
            .filter(|&side| !taken[side].is_empty());
        let shares = join(
            shares.map(|side| {
                format!(
                    "{} for {}",
                    list(&taken[side], "and"),
                    state.pack.side(side)
                )
            }),
            "; ",
        );
        if !shares.is_empty() {
            self.sentences.push(format!(
                "The country that was still free declared itself without a battle: {shares}."
            ));
        }
    }

    fn end_paragraph(&mut self, state: &State) {
        self.catch_up(state);
        if !self.sentences.is_empty() {
            self.paragraphs.push(join(self.sentences.drain(..), " "));
        }
    }
}

pub(super) fn year(
    annals: &Annals,
    turning_points: &TurningPoints,
    year: &YearAnnals,
    closed: bool,
) -> Vec<String> {
    let (state, pack) = (annals.state(), &annals.state().pack);
    let mut prose = Prose::default();
    let (mut picked, mut consolidating) = (Vec::new(), false);
    for &(entry, event) in &year.events {
        let sentence = match event {
            Event::DiceOpposed {
                step: StepName::Initiative,
                sums,
                winner: Some(side),
                ..
            } => {
                let (won, lost) = (sums[*side].total, sums[side.enemy()].total);
                Some(format!(
                    "{} seized the initiative, by {won} to {lost}.",
                    wording::side(pack, *side)
                ))
            }
            Event::SeatTaken { player, .. } => {
                prose.seats.push(state.name(player));
                None
            }
            Event::RoundBegan { round } => {
                consolidating = *round == Round::Consolidation;
                prose.end_paragraph(state);
                None
            }
            Event::BattleDeclared { battle, .. } => {
                if let Ok(battle) = state.battle(*battle) {
                    let plain = Significance::default();
                    let significance = turning_points.battles.get(&battle.number);
                    prose.tell(state, battle, significance.unwrap_or(&plain));
                    let on_map = battle.region.is_some();
                    picked.extend((on_map && annals.was_picked(battle)).then_some(battle.number));
                }
                None
            }
            Event::Passed { player, .. } if !consolidating => {
                let name = state.name(player);
                prose
                    .passes
                    .extend((!prose.passes.contains(&name)).then_some(name));
                None
            }
            Event::TableRolled(rolled) if rolled.battle.is_none() => {
                let purpose = rolled
                    .purpose
                    .as_ref()
                    .map(|purpose| format!(", for {purpose}"))
                    .unwrap_or_default();
                Some(format!(
                    "{}{purpose}: “{}”",
                    rolled.table,
                    tallies::row(rolled)
                ))
            }
            Event::ControlChanged { battle: None, .. } if entry.command.ruling().is_none() => {
                log::narrator(annals.campaign, entry).sentence(event, &[])
            }
            Event::YearBegan { .. } | Event::CardNegated { .. } => {
                log::narrator(annals.campaign, entry).sentence(event, &[])
            }
            _ => None,
        };
        sentence
            .into_iter()
            .for_each(|sentence| prose.say(state, sentence));
    }
    let is_declared = |(_, event): &(_, &Event)| matches!(event, Event::BattleDeclared { .. });
    if year.period.is_some() && !year.events.iter().any(is_declared) {
        prose.say(
            state,
            format!(
                "No battle {} fought.",
                if closed { "was" } else { "has yet been" }
            ),
        );
    }
    for sentence in super::fortunes::of_year(state, year) {
        prose.say(state, sentence);
    }
    let is_umpired = state.game.spec().umpired;
    if !pack.regions.is_empty() && (!is_umpired || year.control != year.first_control) {
        let end = if is_umpired {
            "its end"
        } else {
            "the year's end"
        };
        prose.say(
            state,
            standing(pack, score(&year.control), closed.then_some(end)),
        );
    }
    prose.sentences.extend(picked_at_random(picked));
    prose.end_paragraph(state);
    prose.paragraphs
}

/// How many regions each side holds, now or at some `end`.
pub fn standing(pack: &Pack, held: Sides<usize>, end: Option<&str>) -> String {
    let first = held.leader().unwrap_or(Side::Royalist);
    let when = end.map_or("So far".to_owned(), |end| format!("At {end}"));
    let hold = match (end, held[first]) {
        (Some(_), 1) => "was",
        (Some(_), _) => "were",
        (None, 1) => "is",
        (None, _) => "are",
    };
    let (regions, others) = (count(held[first], "region"), held[first.enemy()]);
    let [first, second] = [first, first.enemy()].map(|side| pack.side(side));
    format!("{when}, {regions} {hold} held by {first} and {others} by {second}.")
}

pub fn picked_at_random(battles: Vec<u32>) -> Option<String> {
    let which = match &battles[..] {
        [] => return None,
        [one] => format!("The result of battle {one} was"),
        _ => format!("The results of battles {} were", wording::numbers(battles)),
    };
    Some(format!("{which} picked at random, and not fought for."))
}

/// One battle on the map in a sentence, with its number and any name.
pub fn cited(state: &State, battle: &Battle, significance: &Significance) -> Option<String> {
    let name = battle
        .outcome
        .as_ref()
        .and_then(|outcome| outcome.name.as_ref());
    let name = name.map(|name| format!(", “{name}”")).unwrap_or_default();
    Some(format!(
        "{} (battle {}{name}).",
        deed(state, battle, significance)?,
        battle.number
    ))
}

/// Who did what in one battle. The verb follows from what had gone before in that region.
fn deed(state: &State, battle: &Battle, significance: &Significance) -> Option<String> {
    if battle.arranged.is_some() {
        return Some(deed_under_own_rules(state, battle));
    }
    let (pack, side, id) = (&state.pack, battle.attacker?, battle.region.as_ref()?);
    let region = pack.region_name(id);
    let name = |side: Side| {
        battle.forces[side]
            .commander()
            .map_or(wording::side(pack, side), |id| state.name(id).to_owned())
    };
    let (attacker, defender) = (name(side), name(side.enemy()));
    let marched = format!("{attacker} marched on {region}");
    let winner = match battle.winner().map(|winner| winner.side()) {
        _ if battle.void => {
            return Some(format!("{marched}, but the umpire struck the battle out"));
        }
        None => return Some(format!("{marched}, where the battle is still to be fought")),
        Some(None) => {
            return Some(format!(
                "{attacker} and {defender} fought to a standstill in {region}"
            ));
        }
        Some(Some(winner)) => winner,
    };
    if battle.kind == BattleKind::Dice {
        return Some(format!(
            "{marched}, and the dice gave it to {}",
            pack.side(winner)
        ));
    }
    let is_capital = pack
        .region(id)
        .is_some_and(|region| region.capital == Some(side.enemy()));
    let (again, nth) = (significance.attempt > 1, ordinal(significance.attempt));
    let deed = match (winner == side, battle.holder == Some(side.enemy())) {
        (true, false) => format!("{attacker} beat {defender} for {region}"),
        (false, false) => format!("{marched}, but lost it to {defender}"),
        (true, true) if is_capital => {
            format!("{attacker} took {region}, the enemy's capital, from {defender}")
        }
        (true, true) if again => {
            format!("{attacker} carried {region} against {defender}, at the {nth} attempt")
        }
        (true, true) if significance.lost_before => {
            format!("{attacker} won back {region} from {defender}")
        }
        (true, true) => format!("{attacker} drove {defender} out of {region}"),
        (false, true) if again => {
            format!("{defender} threw back the {nth} attack on {region}, led by {attacker}")
        }
        (false, true) if significance.lost_before => {
            format!("{attacker} tried to win back {region}, but {defender} kept it")
        }
        (false, true) => format!("{defender} held {region} against {attacker}"),
    };
    let odds = battle
        .units()
        .map(|units| (units[winner], units[winner.enemy()]));
    Some(match odds {
        Some((few, many)) if few + 2 <= many => {
            // The victor is not always the sentence's subject.
            let whose = if deed.starts_with(&marched) {
                "who had"
            } else {
                "with"
            };
            format!("{deed}, {whose} only {} to {many}", count(few, "unit"))
        }
        _ => deed,
    })
}

/// It claims no more than the record holds, since only the umpire knows what a victory meant.
fn deed_under_own_rules(state: &State, battle: &Battle) -> String {
    let [attacker, defender] = battle
        .sides()
        .map(|side| wording::commander(state, battle, side));
    let there = state
        .place(battle)
        .map(|place| format!(" at {place}"))
        .unwrap_or_default();
    let Some(winner) = battle.winner().filter(|_| !battle.void) else {
        let how = if battle.void {
            "but the umpire struck the battle out"
        } else {
            "in a battle that is still to be fought"
        };
        return format!("{attacker} attacked {defender}{there}, {how}");
    };
    let deed = match winner.side() {
        None => return format!("{attacker} and {defender} fought to a standstill{there}"),
        Some(side) if battle.kind == BattleKind::Dice => {
            format!(
                "{attacker} attacked {defender}{there}, and the dice gave the day to {}",
                state.pack.side(side)
            )
        }
        Some(side) if Some(side) == battle.attacker => {
            format!("{attacker} fell on {defender}{there}, and won")
        }
        Some(_) => format!("{defender} beat off {attacker}{there}"),
    };
    match crate::game::moves_region(state, battle) && battle.holder != winner.side() {
        true => format!("{deed}, taking the place"),
        false => deed,
    }
}

/// The pre-battle game, a turn to a sentence or two.
pub fn manoeuvres(state: &State, battle: &Battle) -> Option<String> {
    let (pack, played) = (&state.pack, battle.manoeuvres.as_ref()?);
    let openings = ["As the armies drew near,", "Next,", "At the last,"];
    let turns = played
        .turns
        .iter()
        .zip(openings)
        .map(|(turn, opening)| manoeuvre(state, battle, turn, opening));
    let end = battle.edge.filter(|_| played.ended).map(|edge| {
        let (own, enemy) = (
            played.points[edge.chooser],
            played.points[edge.chooser.enemy()],
        );
        let how = match own == enemy {
            true => format!("With {} each, the dice", count(own, "point")),
            false => format!("A lead of {} to {enemy}", count(own, "point")),
        };
        format!(
            "{how} gave {} the choice of ground.",
            pack.side(edge.chooser)
        )
    });
    Some(join(turns.chain(end), " ")).filter(|story| !story.is_empty())
}

fn manoeuvre(state: &State, battle: &Battle, turn: &Manoeuvre, opening: &str) -> String {
    let cards = &state.pack.pre_battle;
    let name = |side: Side| wording::commander(state, battle, side);
    let [first, second] = battle.sides();
    let action = |side: Side| cards.action_name(&turn.actions[side]);
    let orders = match turn.actions[first] == turn.actions[second] {
        true => format!("{opening} both commanders resolved to {}.", action(first)),
        false => format!(
            "{opening} {} resolved to {}, and {} to {}.",
            name(first),
            action(first),
            name(second),
            action(second)
        ),
    };
    let news = battle.sides().into_iter().filter_map(|side| {
        let events = turn.events[side].iter().map(|draw| {
            let scare = if draw.discarded {
                " (a false alarm)"
            } else {
                ""
            };
            format!("“{}”{scare}", cards.event_name(&draw.card))
        });
        (!turn.events[side].is_empty())
            .then(|| format!("to {} of {}", name(side), list(events, "and then")))
    });
    let news = join(news, ", and ");
    if news.is_empty() {
        orders
    } else {
        format!("{orders} Word came {news}.")
    }
}
