//! An umpire's ruling, from the names that a person gives to ids.

use std::sync::Arc;

use super::AsGiven;
use super::create::read_pack;
use super::find::{self, unit_counts, winner};
use crate::base::{Result, names};
use crate::game::{Replacement, Ruling, Setting, State};

pub fn resolve(state: &State, asked: Ruling<AsGiven>) -> Result<Ruling> {
    let pack = &state.pack;
    Ok(match asked {
        Ruling::Control { region, holder } => {
            state.must_be_a_campaign()?;

            Ruling::Control {
                region: pack.find_region(&region)?,
                holder: find::holder(state, holder)?,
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
