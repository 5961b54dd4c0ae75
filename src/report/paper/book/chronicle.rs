//! The book's prose: a year, or the manoeuvres before a battle, told as a story.

use itertools::join;

use crate::base::text::{capitalised, count, list};
use crate::base::{Side, Sides};
use crate::dice::StepName;
use crate::game::{Battle, BattleKind, Event, Manoeuvre, Round, State};
use crate::report::paper::annals::{Annals, YearAnnals, score};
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
}

/// A paragraph of more battles than this is a wall.
const SENTENCES_IN_A_PARAGRAPH: usize = 6;

impl Prose<'_> {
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

pub(super) fn year(annals: &Annals, year: &YearAnnals, closed: bool) -> Vec<String> {
    let (state, pack) = (annals.state(), &annals.state().pack);
    let mut prose = Prose::default();
    let (mut last_date, mut consolidating) = (String::new(), false);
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
            Event::BattleDeclared { battle, .. } => match state.battle(*battle) {
                Ok(battle) if battle.round == Some(Round::Consolidation) && !battle.void => {
                    if let Some((side, region)) = battle
                        .winner()
                        .and_then(|w| w.side())
                        .zip(battle.region.as_ref())
                    {
                        prose.consolidated[side].push(pack.region_name(region));
                    }
                    None
                }
                Ok(battle) => attack(state, battle, &mut last_date),
                Err(_) => None,
            },
            Event::Passed { player, .. } if !consolidating => {
                let name = state.name(player);
                prose
                    .passes
                    .extend((!prose.passes.contains(&name)).then_some(name));
                None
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
    if !pack.regions.is_empty() {
        let held = score(&year.control);
        let first = held.leader().unwrap_or(Side::Royalist);
        let (when, hold) = if closed {
            ("At the year's end", "were")
        } else {
            ("So far", "are")
        };
        let [first, second] = [first, first.enemy()].map(|side| (held[side], pack.side(side)));
        let regions = count(first.0, "region");
        let hold = if first.0 == 1 {
            if closed { "was" } else { "is" }
        } else {
            hold
        };
        prose.say(
            state,
            format!(
                "{when}, {regions} {hold} held by {} and {} by {}.",
                first.1, second.0, second.1
            ),
        );
    }
    prose.end_paragraph(state);
    prose.paragraphs
}

/// One battle in one sentence. The date is given only when it has changed.
fn attack(state: &State, battle: &Battle, last_date: &mut String) -> Option<String> {
    let (pack, side) = (&state.pack, battle.attacker?);
    let region = pack.region_name(battle.region.as_ref()?);
    let name = |side: Side| {
        battle.forces[side]
            .commander()
            .map_or(pack.side(side), |id| state.name(id))
    };
    let (attacker, defender) = (name(side), name(side.enemy()));
    let date = battle
        .month
        .map(|month| capitalised(month.id()))
        .or(battle.season.map(|season| season.to_string()));
    let date = date.unwrap_or_default();
    let opening = if date == *last_date {
        String::new()
    } else {
        format!("In {date} ")
    };
    *last_date = date;
    let marched = match (battle.refights, battle.holder) {
        (Some(_), _) => "tried again for",
        (None, Some(_)) => "invaded",
        (None, None) => "marched into",
    };
    let odds = |side: Side| match battle.units() {
        Some(units) if units[side] + 2 <= units[side.enemy()] => format!(
            ", with only {} to {}",
            count(units[side], "unit"),
            units[side.enemy()]
        ),
        _ => String::new(),
    };
    let name = battle
        .outcome
        .as_ref()
        .and_then(|outcome| outcome.name.as_ref());
    let name = name.map(|name| format!(", “{name}”")).unwrap_or_default();
    let end = match battle.winner().map(|winner| winner.side()) {
        _ if battle.void => "but the umpire struck the battle out".to_owned(),
        None => format!("where the battle with {defender} is still to be fought"),
        Some(Some(winner)) if battle.kind == BattleKind::Dice => {
            format!("and the dice gave it to {}", pack.side(winner))
        }
        Some(None) => format!("and fought {defender} to a standstill"),
        Some(Some(winner)) if winner == side && battle.holder == Some(side.enemy()) => {
            format!("and took it from {defender}{}", odds(side))
        }
        Some(Some(winner)) if winner == side => format!("and beat {defender} for it{}", odds(side)),
        Some(Some(winner)) if battle.holder == Some(winner) => {
            format!("but {defender} held it{}", odds(winner))
        }
        Some(Some(winner)) => format!("but lost it to {defender}{}", odds(winner)),
    };
    let attacker = if opening.is_empty() && battle.forces[side].commander().is_none() {
        capitalised(attacker)
    } else {
        attacker.to_owned()
    };
    Some(format!(
        "{opening}{attacker} {marched} {region}, {end} (battle {}{name}).",
        battle.number
    ))
}

/// The pre-battle game, a turn to a sentence or two.
pub(super) fn manoeuvres(state: &State, battle: &Battle) -> Option<String> {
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
    let name = |side: Side| {
        battle.forces[side]
            .commander()
            .map_or(state.pack.side(side), |id| state.name(id))
    };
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
