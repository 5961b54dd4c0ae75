//! Sentences about the years, the turns, the map, the people and the ledger itself, and who tells each other event.

use itertools::join;

use super::{Narrator, faces};
use crate::base::Side;
use crate::base::names;
use crate::base::text::{capitalised, count, list};
use crate::dice::{DiceSource, Roll};
use crate::game::{BattleKind, ClockCause, Event, Founding};
use crate::report::wording;

impl Narrator<'_> {
    /// `rolls` are those that led straight to the event. A few events need no telling.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn sentence(&self, event: &Event, rolls: &[&Roll]) -> Option<String> {
        let pack = &self.state.pack;
        let (die, subject) = (faces(rolls), |side: &Side| wording::side(pack, *side));
        Some(match event {
            Event::CampaignFounded(founding) => self.founding(founding),
            Event::CampaignEnded(ending) => wording::ending(self.state, ending),
            Event::CampaignResumed => "The campaign's ending no longer stood.".to_owned(),
            Event::DiceOpposed {
                step,
                battle,
                sums,
                winner,
            } => {
                let throw = |side| {
                    let sum = &sums[side];
                    let terms = if sum.terms.len() > 1 {
                        self.arithmetic(sum)
                    } else {
                        String::new()
                    };
                    format!("{} {}{terms}", pack.side(side), sum.total)
                };
                let of = battle
                    .map(|battle| format!(" in {}", self.battle(battle)))
                    .unwrap_or_default();
                let tie = if winner.is_none() {
                    " A tie, to be rolled again."
                } else {
                    ""
                };
                format!(
                    "Rolled for {}{of}: {}.{tie}",
                    step.purpose(),
                    join(Side::BOTH.map(throw), "; ")
                )
            }
            Event::FreeRollMade {
                roll,
                purpose,
                total,
                ..
            } => {
                let total = if !roll.is_one_die() {
                    format!(", making {total}")
                } else {
                    String::new()
                };
                format!("Rolled {roll} for \"{purpose}\": {die}{total}.")
            }

            Event::YearBegan {
                year,
                season: Some(season),
                ..
            } => {
                format!("The year {year} opened in {season}.")
            }
            Event::YearBegan { year, .. } => format!("The year {year} opened."),
            Event::InitiativeWon { side } => format!("{} had the initiative.", subject(side)),
            Event::SeatTaken { player, forced, .. } => {
                format!(
                    "{} took the next seat{}.",
                    self.name(player),
                    only_choice(*forced)
                )
            }
            Event::SeatMoved { player, from, to } => {
                format!("{} moved from seat {from} to seat {to}.", self.name(player))
            }
            Event::SeatTakenOver { seat, player, .. } => {
                format!("{} took over seat {seat}.", self.name(player))
            }
            Event::RoundBegan { round } => format!("The {round} round began."),
            Event::TurnBegan { player, .. } => format!("The turn came to {}.", self.name(player)),
            Event::SeasonSet {
                from,
                season,
                cause,
            } => match cause {
                ClockCause::Roll if *from == Some(*season) => {
                    format!("The clock die showed {die}: it stayed {season}.")
                }
                ClockCause::Roll => format!("The clock die showed {die}: {season} came."),
                ClockCause::TwoBattles => {
                    format!("The season had had two battles, so {season} came.")
                }
                ClockCause::Umpire => format!("The clock was set to {season}."),
            },
            Event::MonthSet { from, month, cause } => {
                let (from, month) = (
                    capitalised(from.map_or("", |from| from.id())),
                    capitalised(month.id()),
                );
                match cause {
                    ClockCause::Roll => {
                        format!("The month die showed {die}: from {from} to {month}.")
                    }
                    ClockCause::TwoBattles | ClockCause::Umpire => {
                        format!("The month was set to {month}.")
                    }
                }
            }
            Event::YearClosed { cause } => match cause {
                ClockCause::Roll => format!("The die showed {die}, and the year ran out."),
                ClockCause::TwoBattles => {
                    "Winter had had two battles, and the year ran out.".to_owned()
                }
                ClockCause::Umpire => "The year was closed to further turns.".to_owned(),
            },
            Event::Passed { player, .. } => format!("{} passed.", self.name(player)),
            Event::BattleDeclared {
                battle,
                kind,
                region: Some(region),
                player: Some(player),
                big,
                ..
            } => {
                let how = match (kind, big) {
                    (BattleKind::Dice, _) => ", to be settled by dice",
                    (_, true) => ", a big game",
                    _ => "",
                };
                format!(
                    "{} attacked {}: battle {battle}{how}.",
                    self.name(player),
                    pack.region_name(region)
                )
            }
            Event::BattleDeclared {
                battle,
                refights: Some(drawn),
                ..
            } => {
                format!("The drawn battle {drawn} was to be fought again, as battle {battle}.")
            }
            Event::BattleDeclared {
                battle,
                player: Some(player),
                ..
            } => {
                format!("{} attacked: {}.", self.name(player), self.battle(*battle))
            }
            Event::BattleDeclared { battle, .. } => format!("Battle {battle} was declared."),
            Event::LeaderNamed {
                battle,
                side,
                player,
                ..
            } => {
                format!(
                    "{} was to lead {} in {}.",
                    self.name(player),
                    pack.side(*side),
                    self.battle(*battle)
                )
            }
            Event::ControlChanged {
                region,
                from,
                holder,
                ..
            } => {
                let region = pack.region_name(region);
                match (from.filter(|_| from != holder), holder) {
                    (Some(from), Some(to)) => {
                        format!(
                            "{region} passed from {} to {}.",
                            pack.side(from),
                            pack.side(*to)
                        )
                    }
                    (None, Some(to)) => format!("{region} went to {}.", pack.side(*to)),
                    (_, None) => format!("{region} was left free."),
                }
            }

            Event::PlayerAdded(player) if player.guest => {
                let others = self
                    .state
                    .players
                    .iter()
                    .take_while(|other| other.id != player.id);
                let alike = others
                    .map(|other| &other.name)
                    .filter(|other| names::are_alike(other, &player.name));
                match list(alike, "or") {
                    none if none.is_empty() => format!("{} came as a guest.", player.name),
                    alike => format!(
                        "{} came as a guest, and is not taken to be {alike}.",
                        player.name
                    ),
                }
            }
            Event::PlayerAdded(player) => {
                format!("{} joined {}.", player.name, pack.side(player.side))
            }
            Event::PlayerEnlisted { player, side } => {
                format!("{} joined {}.", self.name(player), pack.side(*side))
            }
            Event::PlayerLeft { player } => format!("{} was away.", self.name(player)),
            Event::PlayerReturned { player } => format!("{} was back.", self.name(player)),
            Event::StandInNamed {
                battle,
                player,
                absent,
                leaves,
                forced,
                ..
            } => {
                let place = battle.map_or("for the turn".to_owned(), |battle| {
                    format!("in {}", self.battle(battle))
                });
                let left: String = leaves
                    .iter()
                    .map(|&battle| format!(" That took them from {}.", self.battle(battle)))
                    .collect();
                format!(
                    "{} stood in for {} {place}{}.{left}",
                    self.name(player),
                    self.name(absent),
                    only_choice(*forced)
                )
            }
            Event::PlayerRenamed { from, name, .. } => format!("{from} was renamed {name}."),
            Event::PlayerRetired { player } => format!("{} retired.", self.name(player)),
            Event::PlayerJoined {
                battle,
                side,
                player,
                instead,
            } => {
                let how = if *instead {
                    "took command of"
                } else {
                    "joined"
                };
                format!(
                    "{} {how} {} in {}.",
                    self.name(player),
                    pack.side(*side),
                    self.battle(*battle)
                )
            }
            Event::HouseRuleSet { key, value } => {
                let rule = self.state.game.spec().house_rule(key);
                format!(
                    "A house rule was changed: {}",
                    rule.map_or(format!("{key} is {value}."), |rule| rule
                        .meaning(value, pack))
                )
            }
            Event::PackReplaced { pack } => self.replacement(pack),

            Event::Ruled { reason, waives } => {
                let waived: String = waives
                    .iter()
                    .map(|rule| format!(" Set aside: {}", rule.rule()))
                    .collect();
                format!("A ruling: \"{reason}\".{waived}")
            }
            Event::PickedWithSkill { why } => format!("Muster chose, as a veteran. {why}"),
            Event::PickedAtRandom => "Muster picked at random.".to_owned(),
            Event::EntriesVoided { entries, reason } => {
                let which = capitalised(&wording::numbered(
                    self.campaign.noun(),
                    entries.iter().copied(),
                ));
                let was = if entries.len() == 1 { "was" } else { "were" };
                let why = reason
                    .as_ref()
                    .map(|reason| format!(": \"{reason}\""))
                    .unwrap_or_default();
                format!("{which} {was} undone{why}.")
            }
            Event::SecretRevealed { phrase, .. } => {
                format!("The seal was opened with the phrase \"{phrase}\".")
            }
            Event::Resealed { reason, .. } => {
                format!("The dice were resealed under a new key: \"{reason}\".")
            }
            Event::TornLineSaved { file, bytes } => {
                format!(
                    "An unfinished last line ({}) was moved to {file}.",
                    count(bytes, "byte")
                )
            }
            Event::Recovered { at, from } => {
                format!(
                    "This record was recovered from {from}, up to {} {at}. Anything after that was left behind.",
                    self.campaign.noun()
                )
            }
            Event::Rolled(_) => return None,
            Event::CardsDrawn { .. }
            | Event::CardRetained { .. }
            | Event::CardServed { .. }
            | Event::CardDiscarded { .. }
            | Event::CardNegated { .. }
            | Event::CardTaken { .. }
            | Event::CardUsed { .. }
            | Event::CardsReturned { .. }
            | Event::OptionChosen { .. }
            | Event::RerollsGranted { .. }
            | Event::Recruited { .. }
            | Event::RerollPicked { .. }
            | Event::Rerolled { .. }
            | Event::ArmySettled { .. }
            | Event::TacticalAttackerSettled { .. }
            | Event::ManoeuvresBegan { .. }
            | Event::ActionSealed { .. }
            | Event::ActionPicked { .. }
            | Event::ActionsRevealed { .. }
            | Event::EventCardDrawn { .. }
            | Event::ManoeuvresEnded { .. }
            | Event::ChanceDrawn { .. }
            | Event::WeatherSet { .. }
            | Event::StartSet { .. }
            | Event::TerrainDealt { .. }
            | Event::TerrainAdjusted { .. }
            | Event::EdgeSettled { .. }
            | Event::ResultRecorded { .. }
            | Event::BattleLetStand { .. }
            | Event::BattleCleared { .. }
            | Event::TurnGivenBack { .. }
            | Event::BattleVoided { .. } => return self.of_battle(event, rolls),
            Event::Noted { .. }
            | Event::NoteEdited(_)
            | Event::BattleDescribed { .. }
            | Event::NameAdded(_)
            | Event::NameChanged { .. }
            | Event::NameGiven { .. }
            | Event::NamesServed { .. }
            | Event::NameHonoured { .. }
            | Event::FateMet { .. }
            | Event::DeedRetracted { .. } => return self.of_telling(event),
            Event::TableRolled(_)
            | Event::TallyChanged(_)
            | Event::PeriodBegan { .. }
            | Event::UnitImprovised { .. }
            | Event::BattleArranged(_)
            | Event::BattleReadied { .. } => return self.of_direction(event, rolls),
        })
    }

    fn founding(&self, founding: &Founding) -> String {
        let team = |side| {
            let players = founding.players.iter().filter(|player| player.side == side);
            format!(
                "{} for {}",
                list(players.map(|player| &player.name), "and"),
                founding.pack.side(side)
            )
        };
        let dice = match &founding.dice {
            DiceSource::Program => String::new(),
            DiceSource::Seeded { seed } => format!(" and dice from seed {seed}"),
            DiceSource::Sealed { .. } => " and sealed dice".to_owned(),
        };
        format!(
            "\"{}\" began, with {}{dice}: {}.",
            founding.name,
            match self.state.game.spec().umpired {
                true => "the club's own rules".to_owned(),
                false => format!("the rules of {}", self.state.game.profile().title),
            },
            join(Side::BOTH.map(team), "; ")
        )
    }
}

pub(super) fn only_choice(forced: bool) -> &'static str {
    if forced { ", the only choice" } else { "" }
}
