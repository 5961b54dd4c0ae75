//! From a move as a person gives it to the command that the ledger keeps, with ids for names.

use ecow::EcoString;

use super::business::Business;
use super::card_lists::{deck_due, table_input};
use super::find::{self, action, sector, side_and, target, winner};
use super::{AsGiven, Move, Upload, day, next};
use super::{directions, roster_changes, rulings, tallies};
use crate::base::host::Host;
use crate::base::{Error, Hint, Id, Result, Side, Sides};
use crate::campaign::Campaign;
use crate::campaign::auto::Remit;
use crate::campaign::photos::NewPhoto;
use crate::dice::Deck;
use crate::dice::Expression;
use crate::game::TableInput;
use crate::game::{Amount, TableRoll, TallyChange};
use crate::game::{BattleReport, Command, Photo, State};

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
                battle: find::any_battle(state, battle)?,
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
                    battle: find::any_battle(state, battle)?,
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
                battle: find::any_battle(state, battle)?,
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
                change: Box::new(roster_changes::resolve(state, change)?),
            },
            Move::Umpire {
                ruling: asked,
                reason,
            } => Command::umpire(
                reason_for("A ruling", reason)?,
                rulings::resolve(state, asked)?,
            ),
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

fn reason_for(what: &str, reason: Option<EcoString>) -> Result<EcoString> {
    reason.ok_or_else(|| {
        Error::refused(format!("{what} needs a reason, for the record.")).hint(Hint::GiveAReason)
    })
}
