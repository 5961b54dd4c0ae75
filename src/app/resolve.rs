//! From a move as a person gives it to the command that the ledger keeps, with ids for names.

use std::sync::Arc;

use super::create::read_pack;
use super::find::{
    action, any_card, card_due, sector, side_and, table_input, target, unit_counts, winner,
};
use super::moves::reason_for;
use super::{Move, Story, UmpireRuling, Upload, day};
use crate::base::host::Host;
use crate::base::{Error, Result, Sides, names};
use crate::campaign::Campaign;
use crate::campaign::photos::NewPhoto;
use crate::game::{BattleReport, Command, Photo, Ruling, State};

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
                mut table,
            } => Command::FreeRoll {
                typed: {
                    table.dice = table.dice.map(|faces| dice.faces_meant(&faces));
                    table_input(state, table, any_card)?
                },
                roll: dice,
                purpose,
                battle: any_battle(battle)?,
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
            Move::ActionsByName {
                picks: written,
                ruling,
            } => {
                let mut picks = Sides::<Option<String>>::default();
                for pick in &written {
                    let (side, action) = side_and(pack, pick, "ACTION")?;
                    if picks[side].replace(action.to_owned()).is_some() {
                        return Err(Error::refused(format!(
                            "That is two actions for {}.",
                            pack.side(side)
                        )));
                    }
                }
                self.command(Move::Action { picks, ruling })?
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
                name: state
                    .player_called(&name)
                    .map_or(name, |player| player.id.to_string()),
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
            .map(|date| day::read(&date, self.host.now().date_naive()))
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
            let pack = read_pack(&files)?.pack;
            Ruling::Pack {
                name: pack.name.clone(),
                pack: Some(Arc::new(pack)),
            }
        }
    })
}
