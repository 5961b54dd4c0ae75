//! From a move as a person gives it to the command that the ledger keeps, with ids for names.

use std::sync::Arc;

use chrono::{Datelike, NaiveDate};

use super::create::read_pack;
use super::moves::reason_for;
use super::{FromTable, Move, Story, UmpireRuling, Upload};
use crate::base::host::Host;
use crate::base::names::{self, Candidate, fold};
use crate::base::text::{excerpt, items, list};
use crate::base::{Error, Id, Input, Result, Side, Sides, advice};
use crate::campaign::Campaign;
use crate::campaign::photos::NewPhoto;
use crate::dice::StepName;
use crate::game::{
    self, BattleReport, Command, Counts, LEFT_TO_DICE, Photo, Ruling, State, Step, TableInput,
    Winner,
};
use crate::pack::Pack;

pub fn command(
    campaign: &Campaign,
    asked: Move,
    host: &dyn Host,
) -> Result<(Command, Vec<NewPhoto>)> {
    let mut resolver = Resolver {
        campaign,
        state: campaign.state(),
        host,
        photos: Vec::new(),
    };
    let command = resolver.command(asked)?;
    Ok((command, resolver.photos))
}

struct Resolver<'a> {
    campaign: &'a Campaign,
    state: &'a State,
    host: &'a dyn Host,
    photos: Vec<NewPhoto>,
}

impl Resolver<'_> {
    fn command(&mut self, asked: Move) -> Result<Command> {
        let (state, pack) = (self.state, &self.state.pack);
        let any_battle =
            |battle: Option<String>| battle.map(|battle| state.find_battle(&battle)).transpose();
        let find_players = |names: Vec<String>| {
            names
                .iter()
                .map(|name| state.find_player(name))
                .collect::<Result<Vec<_>>>()
        };
        Ok(match asked {
            Move::Roll(table) => Command::Roll(table_input(state, table, card_due(state))?),
            Move::Next => Command::Next,
            Move::FreeRoll {
                dice,
                purpose,
                battle,
                table,
            } => Command::FreeRoll {
                roll: dice,
                purpose,
                battle: any_battle(battle)?,
                typed: table_input(state, table, any_card)?,
            },
            Move::Chance {
                battle,
                side,
                table,
            } => Command::Chance {
                typed: table_input(state, table, |state, card| {
                    state.pack.pre_battle.find_chance(card)
                })?,
                battle: state.find_battle(&battle)?,
                side: state.find_side(&side)?,
            },
            Move::Order { players } => Command::Order {
                players: find_players(players)?,
            },
            Move::Away { players } => Command::Away {
                players: find_players(players)?,
            },
            Move::Back { players } => Command::Back {
                players: find_players(players)?,
            },
            Move::StandIn { player } => Command::StandIn {
                player: state.find_player(&player)?,
            },
            Move::Attack {
                region,
                big,
                ruling,
            } => Command::Attack {
                region: target(state, &region)?,
                big,
                ruling,
            },
            Move::Pass { ruling } => Command::Pass { ruling },
            Move::Defend { player, ruling } => Command::Defend {
                player: state.find_player(&player)?,
                ruling,
            },
            Move::Choose { unit } => Command::Choose {
                unit: pack.find_unit(&unit)?,
            },
            Move::Reroll { unit } => {
                let find = |unit: String| {
                    pack.find_unit(&unit)
                        .map_err(|unknown| unknown.hint("Or `none`, to stop."))
                };
                Command::Reroll {
                    unit: unit.map(find).transpose()?,
                }
            }
            Move::Action { picks, ruling } => {
                let Sides {
                    royalist,
                    parliament,
                } = Sides::try_each(|side| {
                    picks[side]
                        .as_ref()
                        .map(|pick| action(state, pick))
                        .transpose()
                })?;
                Command::Action {
                    royalist,
                    parliament,
                    ruling: ruling.map(Box::new),
                }
            }
            Move::Result {
                battle,
                winner: named,
                story,
            } => {
                let battle = state.find_battle(&battle)?;
                Command::Result {
                    battle,
                    report: self.report(story)?,
                    winner: winner(state, battle, &named)?,
                }
            }
            Move::ResultByDice {
                battle,
                table,
                story,
            } => Command::ResultByDice {
                battle: state.find_battle(&battle)?,
                report: self.report(story)?,
                typed: table_input(state, table, any_card)?,
            },
            Move::Join {
                battle,
                name,
                side,
                instead,
            } => Command::Join {
                side: state.find_side(&side)?,
                name: state.find_player(&name).map_or(name, String::from),
                battle: state.find_battle(&battle)?,
                instead,
            },
            Move::Use { battle, card, on } => Command::Use {
                battle: state.find_battle(&battle)?,
                card: state.find_card(&card)?,
                on,
            },
            Move::SwapTerrain {
                battle,
                sectors: [a, b],
            } => {
                let battle = state.find_battle(&battle)?;
                Command::SwapTerrain {
                    battle,
                    sectors: [sector(state, battle, &a)?, sector(state, battle, &b)?],
                }
            }
            Move::TurnTerrain {
                battle,
                sector: named,
                quarters,
            } => {
                let battle = state.find_battle(&battle)?;
                Command::TurnTerrain {
                    battle,
                    sector: sector(state, battle, &named)?,
                    quarters,
                }
            }
            Move::Note {
                text,
                battle,
                photos,
            } => Command::Note {
                text,
                battle: any_battle(battle)?,
                photos: self.photos(photos)?,
            },
            Move::Umpire {
                ruling: asked,
                reason,
            } => Command::Umpire {
                reason: reason_for("A ruling", reason)?,
                ruling: Box::new(ruling(state, asked)?),
            },
            Move::Auto { .. }
            | Move::Undo { .. }
            | Move::Reseal { .. }
            | Move::SealAction { .. }
            | Move::OpenAction { .. } => {
                return Err(Error::usage(
                    "That move is more than a command of the game.",
                ));
            }
        })
    }

    fn photos(&mut self, uploads: Vec<Upload>) -> Result<Vec<Photo>> {
        let check = |Upload { name, bytes }| NewPhoto::new(&name, bytes, self.campaign.storage());
        self.photos = uploads.into_iter().map(check).collect::<Result<_>>()?;
        Ok(self.photos.iter().map(|new| new.photo.clone()).collect())
    }

    fn report(
        &mut self,
        Story {
            name,
            note,
            date,
            photos,
        }: Story,
    ) -> Result<Box<BattleReport>> {
        let photos = self.photos(photos)?;
        let date = date
            .map(|date| day(&date, self.host.now().date_naive()))
            .transpose()?;
        Ok(Box::new(BattleReport {
            name,
            date,
            note,
            photos,
        }))
    }
}

fn ruling(state: &State, asked: UmpireRuling) -> Result<Ruling> {
    let pack = &state.pack;
    Ok(match asked {
        UmpireRuling::Control { region, holder } => {
            state.map_game()?;
            let find = |side: String| {
                state
                    .find_side(&side)
                    .map_err(|unknown| unknown.hint("Or `none`, to leave it free."))
            };
            Ruling::Control {
                region: pack.find_region(&region)?,
                holder: holder.map(find).transpose()?,
            }
        }
        UmpireRuling::Result {
            battle,
            winner: named,
        } => {
            let battle = state.find_battle(&battle)?;
            Ruling::Result {
                battle,
                winner: winner(state, battle, &named)?,
            }
        }
        UmpireRuling::Void { battle } => Ruling::Void {
            battle: state.find_battle(&battle)?,
        },
        UmpireRuling::Initiative { side } => Ruling::Initiative {
            side: state.find_side(&side)?,
        },
        UmpireRuling::Clock { to } => Ruling::Clock {
            to: names::word(
                "time of year",
                &to,
                &state.map_game()?.clock_words(),
                |word| word,
            )?
            .into(),
        },
        UmpireRuling::Turn { player } => Ruling::Turn {
            player: state.find_player(&player)?,
        },
        UmpireRuling::EndYear => Ruling::EndYear,
        UmpireRuling::GiveCard { side, card } => Ruling::GiveCard {
            side: state.find_side(&side)?,
            card: state.find_card(&card)?,
        },
        UmpireRuling::TakeCard { side, card } => Ruling::TakeCard {
            side: state.find_side(&side)?,
            card: state.find_card(&card)?,
        },
        UmpireRuling::Army {
            battle,
            side,
            units,
        } => Ruling::Army {
            battle: state.find_battle(&battle)?,
            side: state.find_side(&side)?,
            units: unit_counts(pack, &units)?,
        },
        UmpireRuling::AddPlayer { name, side } => {
            match (pack.find_side(&side), pack.find_side(&name)) {
                // No player is called after a side, so the two can come in either order.
                (Err(_), Ok(named)) => Ruling::AddPlayer {
                    side: named,
                    name: side,
                },
                (side, _) => Ruling::AddPlayer { side: side?, name },
            }
        }
        UmpireRuling::RenamePlayer { player, name } => Ruling::RenamePlayer {
            player: state.find_player(&player)?,
            name,
        },
        UmpireRuling::RetirePlayer { player } => Ruling::RetirePlayer {
            player: state.find_player(&player)?,
        },
        UmpireRuling::Set { setting } => {
            let (key, value) = state.game.spec().read_setting(pack, &setting)?;
            Ruling::Set { key, value }
        }
        UmpireRuling::Pack(files) => {
            let pack = read_pack(&files)?;
            Ruling::Pack {
                name: pack.name.clone(),
                pack: Some(Arc::new(pack)),
            }
        }
    })
}

/// Faces as a person writes them, with commas or spaces between them.
pub fn read_faces(written: &[String]) -> Result<Vec<u32>> {
    let face = |typed: &str| {
        typed.parse().map_err(|_| {
            Error::refused(format!("No die can show \"{}\".", excerpt(typed))).hint(advice![
                "Type the faces with commas between them, such as ",
                Input::Dice,
                " 3,5."
            ])
        })
    };
    items(written)
        .flat_map(str::split_whitespace)
        .map(face)
        .collect()
}

type FindCard = fn(&State, &str) -> Result<Id>;

/// The rules will say why no cards are wanted.
fn any_card(_: &State, card: &str) -> Result<Id> {
    Ok(card.into())
}

fn card_due(state: &State) -> FindCard {
    match game::pending(state)
        .into_iter()
        .next()
        .filter(Step::is_roll)
        .map(|step| step.name)
    {
        Some(StepName::Terrain) => |state, card| state.pack.find_terrain(card),
        Some(StepName::Event) => |state, card| state.pack.pre_battle.find_event(card),
        Some(StepName::Cards) => State::find_card,
        _ => any_card,
    }
}

fn table_input(
    state: &State,
    FromTable {
        dice,
        cards,
        ruling,
    }: FromTable,
    find: FindCard,
) -> Result<Box<TableInput>> {
    let each = |written: &String| {
        let is = |word: &str| word.eq_ignore_ascii_case(written.trim());
        if is("none") {
            return Vec::new();
        }
        // A title may have a comma in it, so the whole is tried before its parts.
        if state.pack.cards.iter().any(|card| is(&card.title)) {
            return vec![find(state, written)];
        }
        items(std::slice::from_ref(written))
            .map(|card| find(state, card))
            .collect()
    };
    let cards = cards
        .map(|lists| lists.iter().flat_map(each).collect())
        .transpose()?;
    Ok(Box::new(TableInput {
        dice,
        cards,
        ruling,
    }))
}

fn target(state: &State, named: &str) -> Result<Id> {
    state.map_game()?;
    state.pack.find_region(named).map_err(|unknown| {
        let options = game::pending(state)
            .into_iter()
            .flat_map(|step| step.options);
        let targets = options.filter_map(|option| match option {
            Command::Attack { region, .. } => Some(state.pack.region_name(&region).to_owned()),
            _ => None,
        });
        match list(targets, "or") {
            none if none.is_empty() => unknown,
            targets => unknown.hint(format!("Legal targets: {targets}.")),
        }
    })
}

pub fn action(state: &State, named: &str) -> Result<Id> {
    let actions = state
        .pack
        .pre_battle
        .actions
        .iter()
        .map(|action| Candidate::id(&action.id, &action.name));
    names::find(
        "action",
        named,
        actions.chain([Candidate::new(
            LEFT_TO_DICE.into(),
            LEFT_TO_DICE,
            LEFT_TO_DICE,
        )]),
    )
}

/// A side, `draw`, or anyone who fought in the battle.
fn winner(state: &State, number: u32, named: &str) -> Result<Winner> {
    let battle = state.battle(number)?;
    let mut known: Vec<Candidate<Winner>> = state
        .pack
        .side_candidates(|side| Some(side).into())
        .collect();
    known.push(Candidate::new(
        Winner::Draw,
        Winner::Draw.id(),
        Winner::Draw.id(),
    ));
    for side in Side::BOTH {
        let force = &battle.forces[side];
        let mut present: Vec<_> = force
            .leader
            .iter()
            .chain(&force.stand_in)
            .chain(&force.allies)
            .collect();
        present.sort();
        present.dedup();
        known.extend(
            present
                .into_iter()
                .map(|id| Candidate::new(Some(side).into(), id, state.name(id))),
        );
    }
    let player = state
        .players
        .iter()
        .find(|player| fold(&player.name) == fold(named));
    if let Some(absent) =
        player.filter(|player| known.iter().all(|known| known.id != player.id.as_str()))
    {
        let choices = list(known.iter().map(|known| known.name), "or");
        return Err(
            Error::refused(format!("{} did not fight in battle {number}.", absent.name))
                .hint(format!("The winner is one of: {choices}.")),
        );
    }
    // A player's own name goes before a side's nickname.
    let named = player.map_or(named, |player| &player.id);
    names::find("side or commander in that battle", named, known)
}

/// By its number, a letter (A is 1), or its terrain.
fn sector(state: &State, battle: u32, named: &str) -> Result<u8> {
    if let &[letter @ b'a'..=b'f'] = named.trim().to_ascii_lowercase().as_bytes() {
        return Ok(letter - b'a' + 1);
    }
    if let Ok(number) = named.trim().parse() {
        return Ok(number);
    }
    let sectors = state
        .battle(battle)?
        .table
        .iter()
        .flat_map(|table| &table.sectors);
    let known = sectors.zip(1..).map(|(sector, number)| {
        Candidate::new(
            number,
            &sector.terrain,
            state.pack.terrain_name(&sector.terrain),
        )
    });
    names::find("sector", named, known)
        .map_err(|error| error.hint("A sector's number always works."))
}

fn day(written: &str, today: NaiveDate) -> Result<NaiveDate> {
    let formats = ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%B %d %Y", "%B %d, %Y"];
    let day = match fold(written).as_str() {
        "today" => Some(today),
        "yesterday" => today.pred_opt(),
        _ => formats
            .iter()
            .find_map(|format| NaiveDate::parse_from_str(written.trim(), format).ok()),
    };
    day.filter(|day| (1000..=9999).contains(&day.year()))
        .ok_or_else(|| {
            Error::refused(format!(
                "\"{}\" is not a day that can be read only one way.",
                excerpt(written)
            ))
            .hint("Write it like 2026-03-05 or \"5 March 2026\", or say today or yesterday.")
        })
}

/// Any number of `UNIT=COUNT`.
pub fn unit_counts(pack: &Pack, written: &[String]) -> Result<Counts> {
    let count = |item: &str| {
        let parts = item
            .split_once('=')
            .and_then(|(unit, count)| Some((unit, count.trim().parse().ok()?)));
        let (unit, count) = parts.ok_or_else(|| {
            let unit = pack.units.first().map_or("horse", |unit| &unit.id);
            Error::refused(format!("\"{}\" is not a unit with a count.", excerpt(item)))
                .hint(format!("Write UNIT=COUNT, such as {unit}=4."))
        })?;
        Ok((pack.find_unit(unit)?, count))
    };
    items(written).map(count).collect()
}
