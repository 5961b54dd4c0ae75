//! From a move as a person gives it to the command that the ledger keeps, with ids for names.

use std::sync::Arc;

use ecow::EcoString;

use super::business::Business;
use super::card_lists::{deck_due, table_input};
use super::create::read_pack;
use super::find::{self, action, sector, side_and, target, unit_counts, winner};
use super::{AsGiven, Move, Upload, day, next};
use super::{directions, tallies};
use crate::base::host::Host;
use crate::base::{Error, Hint, Id, Result, Side, Sides, names};
use crate::campaign::Campaign;
use crate::campaign::auto::Remit;
use crate::campaign::photos::NewPhoto;
use crate::dice::Deck;
use crate::dice::Expression;
use crate::game::TableInput;
use crate::game::{Amount, TableRoll, TallyChange};
use crate::game::{
    BattleReport, Command, Photo, Replacement, RosterChange, Ruling, Setting, State,
};

/// A move with no name left to look up. This is what is judged, and then what is done.
pub enum Resolved {
    Command(Command, Vec<NewPhoto>),
    /// Its command will hold only a hash, of a key that is yet to be made.
    Seal {
        side: Side,
        action: Id,
    },
    Auto {
        remit: Remit,
        to_end: bool,
    },
}

impl Resolved {
    pub fn command(&self) -> Option<&Command> {
        if let Resolved::Command(command, _) = self {
            Some(command)
        } else {
            None
        }
    }

    pub fn business(&self, state: &State) -> Business<'_> {
        match self {
            Resolved::Command(command, _) => Business::of(command, state),
            Resolved::Seal { side, .. } => Business::secret_pick_of(*side),
            Resolved::Auto { .. } => Business::Keepers,
        }
    }
}

pub fn resolve(campaign: &Campaign, asked: Move, host: &dyn Host) -> Result<Resolved> {
    Resolver {
        campaign,
        state: campaign.state(),
        host,
        photos: Vec::new(),
    }
    .resolve(asked)
}

struct Resolver<'a> {
    campaign: &'a Campaign,
    state: &'a State,
    host: &'a dyn Host,
    photos: Vec<NewPhoto>,
}

impl Resolver<'_> {
    fn resolve(mut self, asked: Move) -> Result<Resolved> {
        let (state, pack) = (self.state, &self.state.pack);
        let any_battle =
            |battle: Option<String>| battle.map(|battle| state.find_battle(&battle)).transpose();
        let find_players = |names: Vec<String>| {
            names
                .iter()
                .map(|name| state.find_player(name))
                .collect::<Result<Vec<_>>>()
        };
        let command = match asked {
            Move::Roll(table) => Command::Roll(table_input(state, table, deck_due(state))?),
            Move::Next => Command::Next,
            Move::FreeRoll {
                dice,
                purpose,
                battle,
                table,
            } => Command::FreeRoll {
                typed: faces_for(state, Some(&dice), table)?,
                roll: dice,
                purpose,
                battle: any_battle(battle)?,
            },
            Move::RollOnTable {
                name,
                modifier,
                purpose,
                battle,
                table,
            } => {
                let rolled_on = pack.find_table(&name)?;
                Command::RollOnTable(Box::new(TableRoll {
                    table: rolled_on.name.clone(),
                    modifier,
                    purpose,
                    battle: any_battle(battle)?,
                    typed: *faces_for(state, Some(rolled_on.dice), table)?,
                }))
            }
            Move::Tally {
                name,
                amount,
                owner,
                why,
                is_new,
                table,
            } => {
                let amount = Amount::parse(&amount)?;
                Command::Tally(Box::new(TallyChange {
                    name: tallies::name(state, &name, is_new)?,
                    owner: tallies::owner(state, &owner)?,
                    typed: *faces_for(state, amount.dice(), table)?,
                    amount,
                    why,
                }))
            }
            Move::Direct(direction) => {
                state.must_be_umpired()?;
                Command::direct(directions::resolve(state, direction)?)
            }
            Move::Chance {
                battle,
                side,
                table,
            } => Command::Chance {
                typed: table_input(state, table, Some(Deck::Chance))?,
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
            Move::Choose { option } => match next::option_chosen(state, &option) {
                Some(offered) => offered,
                // It may be a unit by another name. If not, the rules say best why it will not do.
                None => Command::Choose {
                    unit: pack.find_unit(&option)?,
                },
            },
            Move::Reroll { unit } => {
                let find = |unit: String| {
                    pack.find_unit(&unit)
                        .map_err(|unknown| unknown.hint(Hint::OrStopRerolling))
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
                return self.resolve(Move::Action { picks, ruling });
            }
            Move::SealAction {
                side,
                action: named,
            } => {
                let action = action(state, &named)?;
                return Ok(Resolved::Seal {
                    side: state.find_side(&side)?,
                    action,
                });
            }
            Move::SecretAction {
                side,
                action: named,
            } => {
                let (side, action) = (state.find_side(&side)?, action(state, &named)?);
                if !next::open_actions(state, side.enemy()).is_empty() {
                    return Ok(Resolved::Seal { side, action });
                }
                Command::actions(Sides::each(|each| (each == side).then(|| action.clone())))
            }
            Move::OpenAction { key } => Command::OpenAction {
                key: key.trim().to_ascii_lowercase(),
            },
            Move::Result {
                battle,
                winner: named,
                story,
            } => {
                let battle = state.find_battle(&battle)?;
                Command::Result {
                    battle,
                    report: self.report(battle, story)?,
                    winner: winner(state, battle, &named)?,
                }
            }
            Move::ResultByDice {
                battle,
                table,
                story,
            } => Command::ResultByDice {
                battle: state.find_battle(&battle)?,
                report: self.report(state.find_battle(&battle)?, story)?,
                typed: table_input(state, table, None)?,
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
                captions,
                chapter,
            } => Command::Note {
                text,
                battle: any_battle(battle)?,
                photos: self.photos(photos)?,
                captions,
                chapter,
            },
            Move::Describe { story, .. } if story == BattleReport::default() => {
                return Err(nothing_to_say());
            }
            Move::Describe { battle, story } => {
                let battle = state.find_battle(&battle)?;
                Command::Describe {
                    battle,
                    report: self.report(battle, story)?,
                }
            }
            Move::Edit(edit) if edit.changes_nothing() => return Err(nothing_to_say()),
            Move::Edit(edit) => Command::Edit(Box::new(self.campaign.retelling(edit)?)),
            Move::Roster(change) => Command::Roster {
                change: Box::new(roster_change(state, change)?),
            },
            Move::Umpire {
                ruling: asked,
                reason,
            } => Command::umpire(reason_for("A ruling", reason)?, ruling(state, asked)?),
            Move::Undo { to, reason } => Command::Undo { to, reason },
            Move::Reseal { reason } => Command::Reseal {
                reason: reason_for("A reseal", reason)?,
            },
            Move::Auto {
                side,
                skill,
                to_end,
            } => {
                state.game.spec().must_know_the_rules("opponent")?;
                let side = side.map(|side| state.find_side(&side)).transpose()?;
                let remit = Remit {
                    side,
                    skill,
                    gives_results: to_end && side.is_none(),
                };
                return Ok(Resolved::Auto { remit, to_end });
            }
        };
        Ok(Resolved::Command(command, self.photos))
    }

    fn photos(&mut self, uploads: Vec<Upload>) -> Result<Vec<Photo>> {
        let check = |Upload { name, bytes }| NewPhoto::new(&name, bytes, self.campaign.storage());
        self.photos = uploads.into_iter().map(check).collect::<Result<_>>()?;
        Ok(self.photos.iter().map(|new| new.photo.clone()).collect())
    }

    fn report(&mut self, battle: u32, story: BattleReport<AsGiven>) -> Result<Box<BattleReport>> {
        let BattleReport {
            name,
            date,
            note,
            photos,
            captions,
            margin,
            turns,
            losses,
        } = story;
        let (photos, losses) = (
            self.photos(photos)?,
            find::losses(self.state, battle, &losses)?,
        );
        let date = date
            .map(|date| day::read(&date, self.host.now().date_naive()))
            .transpose()?;
        Ok(Box::new(BattleReport {
            name,
            date,
            note,
            photos,
            captions,
            margin,
            turns,
            losses,
        }))
    }
}

/// Faces as real `dice` show them.
fn faces_for(
    state: &State,
    dice: Option<&Expression>,
    mut table: TableInput,
) -> Result<Box<TableInput>> {
    if let Some(dice) = dice {
        table.dice = table.dice.map(|faces| dice.faces_meant(&faces));
    }
    table_input(state, table, None)
}

fn nothing_to_say() -> Error {
    Error::usage("That would change nothing.").hint("Say what is to be added or changed.")
}

fn roster_change(state: &State, asked: RosterChange<AsGiven>) -> Result<RosterChange> {
    use RosterChange::*;
    let find = |who: String| state.find_named(&who);
    let any_player =
        |player: Option<String>| player.map(|player| state.find_player(&player)).transpose();
    let any_battle =
        |battle: Option<String>| battle.map(|battle| state.find_battle(&battle)).transpose();
    Ok(match asked {
        Add {
            name,
            side,
            unit,
            player,
        } => Add {
            name,
            side: state.find_side(&side)?,
            unit: match state.game.spec().umpired {
                true => crate::game::known_unit(&state.pack, &unit)
                    .cloned()
                    .unwrap_or(unit.into()),
                false => state.pack.find_unit(&unit)?,
            },
            player: any_player(player)?,
        },
        Rename { who, name } => Rename {
            who: find(who)?,
            name,
        },
        Give { who, player } => Give {
            who: find(who)?,
            player: any_player(player)?,
        },
        Serve { battle, who, side } => Serve {
            battle: state.find_battle(&battle)?,
            who: who.into_iter().map(find).collect::<Result<_>>()?,
            side: side.map(|side| state.find_side(&side)).transpose()?,
        },
        Honour { who, text, battle } => Honour {
            who: find(who)?,
            text,
            battle: any_battle(battle)?,
        },
        Fate { who, fate, battle } => Fate {
            who: find(who)?,
            fate,
            battle: any_battle(battle)?,
        },
        Retract { who } => Retract { who: find(who)? },
    })
}

fn reason_for(what: &str, reason: Option<EcoString>) -> Result<EcoString> {
    reason.ok_or_else(|| {
        Error::refused(format!("{what} needs a reason, for the record.")).hint(Hint::GiveAReason)
    })
}

fn ruling(state: &State, asked: Ruling<AsGiven>) -> Result<Ruling> {
    let pack = &state.pack;
    Ok(match asked {
        Ruling::Control { region, holder } => {
            state.must_be_a_campaign()?;
            let find = |side: String| {
                state
                    .find_side(&side)
                    .map_err(|unknown| unknown.hint(Hint::OrLeaveItFree))
            };
            Ruling::Control {
                region: pack.find_region(&region)?,
                holder: holder.map(find).transpose()?,
            }
        }
        Ruling::Result {
            battle,
            winner: named,
        } => {
            let battle = state.find_battle(&battle)?;
            Ruling::Result {
                battle,
                winner: winner(state, battle, &named)?,
            }
        }
        Ruling::Void { battle } => Ruling::Void {
            battle: state.find_battle(&battle)?,
        },
        Ruling::Initiative { side } => Ruling::Initiative {
            side: state.find_side(&side)?,
        },
        Ruling::Clock { to } => Ruling::Clock {
            to: names::word(
                "time of year",
                &to,
                &state.map_game()?.clock_words(),
                |word| word,
            )?
            .into(),
        },
        Ruling::Turn { player } => Ruling::Turn {
            player: state.find_player(&player)?,
        },
        Ruling::EndYear => Ruling::EndYear,
        Ruling::GiveCard { side, card } => Ruling::GiveCard {
            side: state.find_side(&side)?,
            card: state.find_card(&card)?,
        },
        Ruling::TakeCard { side, card } => Ruling::TakeCard {
            side: state.find_side(&side)?,
            card: state.find_card(&card)?,
        },
        Ruling::Army {
            battle,
            side,
            units,
        } => Ruling::Army {
            battle: state.find_battle(&battle)?,
            side: state.find_side(&side)?,
            units: unit_counts(pack, &units)?,
        },
        Ruling::AddPlayer { name, side } => {
            match (pack.find_side(&side), pack.find_side(&name)) {
                // No player is called after a side, so the two can come in either order.
                (Err(_), Ok(named)) => Ruling::AddPlayer {
                    side: named,
                    name: side,
                },
                (side, _) => Ruling::AddPlayer { side: side?, name },
            }
        }
        Ruling::RenamePlayer { player, name } => Ruling::RenamePlayer {
            player: state.find_player(&player)?,
            name,
        },
        Ruling::RetirePlayer { player } => Ruling::RetirePlayer {
            player: state.find_player(&player)?,
        },
        Ruling::Set(setting) => {
            let (key, value) = state.game.spec().read_setting(pack, &setting)?;
            Ruling::Set(Setting { key, value })
        }
        Ruling::Pack(files) => {
            let read = super::create::for_game(state.game, read_pack(&files)?.pack)?;
            let pack = read
                .with_originals_of(pack, &files.files)
                .without_pictures_of(pack);
            Ruling::Pack(Replacement {
                name: pack.name.clone(),
                pack: Some(Arc::new(pack)),
            })
        }
    })
}
