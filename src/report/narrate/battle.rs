//! Sentences about preparing and fighting a battle.

use itertools::join;

use super::campaign::only_choice;
use super::{Narrator, faces};
use crate::base::Side;
use crate::base::text::{capitalised, count, list};
use crate::dice::Roll;
use crate::game::{Army, BattleKind, EdgeCause, Event, Table};
use crate::report::wording::{self, spaced};

impl Narrator<'_> {
    pub(super) fn of_battle(&self, event: &Event, rolls: &[&Roll]) -> Option<String> {
        let (pack, cards) = (&self.state.pack, &self.state.pack.pre_battle);
        let subject = |side: &Side| wording::side(pack, *side);
        let battle = event
            .battles()
            .first()
            .map(|&number| self.battle(number))
            .unwrap_or_default();
        Some(match event {
            Event::CardsDrawn {
                side, due, cards, ..
            } => {
                let hand = cards.iter().map(|drawn| {
                    format!(
                        "{} ({})",
                        pack.card_name(&drawn.card),
                        wording::fate(drawn.fate)
                    )
                });
                let hand = if cards.is_empty() {
                    if due.total > 0 {
                        "nothing, as the deck had run out or a ruling allowed it"
                    } else {
                        "nothing"
                    }
                    .to_owned()
                } else {
                    join(hand, "; ")
                };
                let by_dice = rolls.iter().any(|roll| roll.card.is_none());
                let dice = if by_dice {
                    format!(" The dice showed {}.", faces(rolls))
                } else {
                    String::new()
                };
                if due
                    .terms
                    .iter()
                    .all(|term| term.why == crate::game::TermKind::Dealt)
                {
                    return Some(format!(
                        "In {battle}, the cards dealt to {} were {hand}.",
                        pack.side(*side)
                    ));
                }
                let (total, why) = (count(due.total, "card"), self.arithmetic(due));
                format!(
                    "In {battle}, with {total} due{why}, {} drew {hand}.{dice}",
                    pack.side(*side)
                )
            }
            Event::CardRetained { card, side, .. } => {
                format!("{} retained card {}.", subject(side), pack.card_name(card))
            }
            Event::CardServed { side, card, .. } => {
                format!(
                    "The retained card {} served {} in {battle}.",
                    pack.card_name(card),
                    pack.side(*side)
                )
            }
            Event::CardDiscarded { card } => {
                format!("Card {} was discarded.", pack.card_name(card))
            }
            Event::CardNegated { card, by, .. } => {
                format!(
                    "Card {} negated card {}, and both were discarded.",
                    pack.card_name(by),
                    pack.card_name(card)
                )
            }
            Event::CardTaken { side, card, .. } => {
                format!(
                    "Card {} was taken from {} in {battle}.",
                    pack.card_name(card),
                    pack.side(*side)
                )
            }
            Event::CardUsed { side, card, on, .. } => {
                let on = on
                    .as_ref()
                    .map(|on| format!(", on {on}"))
                    .unwrap_or_default();
                format!(
                    "{} used card {} in {battle}{on}.",
                    subject(side),
                    pack.card_name(card)
                )
            }
            Event::CardsReturned { cards } => {
                format!("{} went back into the deck.", count(cards.len(), "card"))
            }
            Event::OptionChosen {
                side,
                card,
                unit,
                forced,
                ..
            } => {
                let option = pack
                    .card(card)
                    .and_then(|card| card.option_phrase(pack, unit));
                let option = option.unwrap_or_else(|| format!("take {unit}"));
                format!(
                    "For card {}, {} chose to {option}{}.",
                    pack.card_name(card),
                    pack.side(*side),
                    only_choice(*forced)
                )
            }

            Event::RerollsGranted { due, .. } if due.total == 0 => return None,
            Event::RerollsGranted { side, due, .. } => {
                format!(
                    "{} had {}{}.",
                    subject(side),
                    count(due.total, "re-roll"),
                    self.arithmetic(due)
                )
            }
            Event::Recruited {
                side, dice, units, ..
            } => {
                let (dice, units) = (join(dice.values(), ", "), wording::units(pack, units));
                format!(
                    "With dice of {dice}, {} recruited {units} for {battle}.",
                    pack.side(*side)
                )
            }
            Event::RerollPicked {
                side, unit: None, ..
            } => format!("{} stopped re-rolling.", subject(side)),
            Event::RerollPicked {
                side,
                unit: Some(unit),
                ..
            } => {
                format!(
                    "{} picked up the {} die.",
                    subject(side),
                    pack.unit_name(unit)
                )
            }
            Event::Rerolled {
                side,
                unit,
                face,
                count,
                ..
            } => {
                format!(
                    "The re-roll showed {face}, giving {} {}.",
                    pack.side(*side),
                    pack.units_of(unit, *count)
                )
            }
            Event::ArmySettled { army, .. } if army.units.is_empty() => return None,
            Event::ArmySettled { side, army, .. } => {
                format!("In {battle}, {} had {}.", pack.side(*side), self.army(army))
            }
            Event::TacticalAttackerSettled { side, .. } => {
                format!("{} became tactical attacker.", subject(side))
            }

            Event::ManoeuvresBegan { .. } => format!("The pre-battle game began for {battle}."),
            Event::ActionSealed { side, .. } => format!("{} sealed an action.", subject(side)),
            Event::ActionPicked {
                side, action: None, ..
            } => {
                format!("{} left the action to dice.", subject(side))
            }
            Event::ActionPicked {
                side,
                action: Some(action),
                ..
            } => match rolls {
                [] => format!("{} picked {}.", subject(side), cards.action_name(action)),
                _ => format!(
                    "A {} on the die picked {} for {}.",
                    faces(rolls),
                    cards.action_name(action),
                    pack.side(*side)
                ),
            },
            Event::ActionsRevealed { points, .. } => {
                let points = Side::BOTH.map(|side| format!("{} {}", pack.side(side), points[side]));
                format!("The actions brought the points to: {}.", join(points, ", "))
            }
            Event::EventCardDrawn {
                side,
                card,
                discarded,
                ..
            } => {
                let effect = cards
                    .event(card)
                    .map(|card| cards.event_effect(card))
                    .unwrap_or_default();
                let effect = if *discarded {
                    "a disadvantage, and discarded"
                } else {
                    &effect
                };
                format!(
                    "{} drew the event {}: {effect}.",
                    subject(side),
                    cards.event_name(card)
                )
            }
            Event::ManoeuvresEnded { .. } => "The pre-battle game ended.".to_owned(),
            Event::ChanceDrawn {
                side,
                card,
                reshuffled,
                ..
            } => {
                let whole = if *reshuffled {
                    "The chance deck was made whole again. "
                } else {
                    ""
                };
                let text = cards.chance_card(card).map_or("", |card| &card.text);
                let drew = format!(
                    "{whole}{} drew the chance card {} in {battle}. {text}",
                    subject(side),
                    cards.chance_name(card)
                );
                drew.trim_end().to_owned()
            }

            Event::WeatherSet { die, weather, .. } => {
                format!(
                    "The weather die for {battle} showed {die}: {}.",
                    spaced(weather)
                )
            }
            Event::StartSet {
                die,
                start,
                turn_limit,
                ..
            } => {
                let (turns, why) = (count(turn_limit.total, "turn"), self.arithmetic(turn_limit));
                format!(
                    "The start die showed {die}: {}. That gave {turns}{why}.",
                    spaced(start)
                )
            }
            Event::TerrainDealt { table, .. } => {
                let drawn = rolls.iter().filter(|roll| roll.card.is_some()).count();
                let spare = drawn.saturating_sub(table.sectors.len());
                let spare = if spare > 0 {
                    format!(", with {} set aside", count(spare, "card"))
                } else {
                    String::new()
                };
                format!(
                    "The terrain for {battle} was {}{spare}.",
                    self.terrain(table)
                )
            }
            Event::TerrainAdjusted { table, .. } => {
                format!("The terrain of {battle} became {}.", self.terrain(table))
            }
            Event::EdgeSettled { edge, .. } => {
                let why = match edge.cause {
                    EdgeCause::TacticalDefender => "As tactical defender",
                    EdgeCause::SmallerArmy => "With the smaller army",
                    EdgeCause::MorePoints => "With more points",
                    EdgeCause::Dice => "With the higher die",
                };
                let first = edge
                    .deploys_first
                    .map(|side| format!(" {} had to deploy first.", subject(&side)));
                format!(
                    "{why}, {} had the choice of table edge.{}",
                    pack.side(edge.chooser),
                    first.unwrap_or_default()
                )
            }

            Event::ResultRecorded {
                winner,
                kind,
                name,
                date,
                ..
            } => {
                let name = name
                    .as_ref()
                    .map(|name| format!(", \"{name}\""))
                    .unwrap_or_default();
                let how = if *kind == BattleKind::Dice {
                    " by dice"
                } else {
                    ""
                };
                let date = date
                    .map(|date| format!(", played on {}", wording::day(date)))
                    .unwrap_or_default();
                match winner.side() {
                    Some(side) => format!("{} won {battle}{how}{name}{date}.", subject(&side)),
                    None => format!("{} was drawn{name}{date}.", capitalised(&battle)),
                }
            }
            Event::BattleVoided { .. } => format!("{} was struck out.", capitalised(&battle)),
            Event::BattleLetStand { .. } => format!(
                "{} was let stand as it had been set up.",
                capitalised(&battle)
            ),
            Event::BattleCleared { .. } => {
                format!(
                    "The setting up of {battle} was taken back. Its dice and cards come back as they fell."
                )
            }
            Event::TurnGivenBack { .. } => {
                format!("Whoever attacked in {battle} was given the turn back.")
            }
            _ => return None,
        })
    }

    fn army(&self, army: &Army) -> String {
        let pack = &self.state.pack;
        let coins = army.coins.map(|coins| count(coins, "coin"));
        let break_point = army.break_point.map(|units| format!("break point {units}"));
        let totals = join(
            [count(army.total, "unit")]
                .into_iter()
                .chain(coins)
                .chain(break_point),
            ", ",
        );
        let late = army.late.iter().map(|late| {
            format!(
                "{} on turn {}",
                pack.units_of(&late.unit, late.count),
                late.turn
            )
        });
        let late = if army.late.is_empty() {
            String::new()
        } else {
            format!("; arriving late, {}", list(late, "and"))
        };
        format!("{} ({totals}){late}", wording::units(pack, &army.units))
    }

    fn terrain(&self, table: &Table) -> String {
        let name = |id| self.state.pack.terrain_name(id);
        list(
            table
                .sectors
                .iter()
                .map(|sector| format!("{} (facing {})", name(&sector.terrain), sector.facing)),
            "and",
        )
    }
}
