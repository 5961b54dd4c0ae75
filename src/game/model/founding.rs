//! The first entry: everything that a ledger needs to replay and print by itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Counts, Game, Player, State};
use crate::base::{Error, Id, Result, Side, Sides, is_default, limits, text};
use crate::dice::DiceSource;
use crate::pack::{HouseRules, Pack};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Founding {
    pub format: u32,
    pub id: String,
    pub name: String,
    pub rules: Id,
    pub dice: DiceSource,
    pub players: Vec<Player>,
    pub house_rules: Arc<HouseRules>,
    /// The year in which the ledger takes up the campaign. A one-off battle has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub year: Option<u16>,
    pub control: Arc<BTreeMap<Id, Side>>,
    /// The armies of a one-off battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armies: Option<Sides<Counts>>,
    pub pack: Arc<Pack>,
}

/// What the organiser asks for. Whatever is left out comes from the pack.
pub struct CampaignSetup {
    pub game: &'static dyn Game,
    pub id: String,
    pub name: String,
    pub dice: DiceSource,
    pub players: Sides<Vec<String>>,
    pub house_rules: HouseRules,
    pub year: Option<u16>,
    pub holds: Sides<Option<Vec<Id>>>,
    pub armies: Sides<Option<Counts>>,
    pub pack: Arc<Pack>,
}

impl State {
    /// The state that the founding event leaves. It may come from anyone, so it is checked.
    pub fn new(game: &'static dyn Game, founding: &Arc<Founding>) -> Result<State> {
        let Founding {
            format,
            pack,
            house_rules,
            players,
            control,
            ..
        } = &**founding;
        if *format != FORMAT {
            return Err(Error::too_new(format!("format {format}")));
        }
        if pack.rules != founding.rules {
            return Err(Error::damaged("The pack is for another game."));
        }
        check_pack(game, pack)?;
        for (key, value) in house_rules.iter() {
            check_house_rule(game, pack, key, value)?;
        }
        if let Some(region) = control.keys().find(|region| pack.region(region).is_none()) {
            return Err(Error::damaged(format!("There is no region \"{region}\".")));
        }
        let mut state = State {
            game,
            founding: founding.clone(),
            pack: pack.clone(),
            house: house_rules.clone(),
            players: players.iter().cloned().collect(),
            control: control.clone(),
            cards_out: Arc::default(),
            battles: imbl::Vector::new(),
            results: 0,
            roster: Default::default(),
            tallies: Default::default(),
            calendar: Default::default(),
            order: Default::default(),
            ending: None,
        };
        check_teams(&state)?;
        super::evolve::take_in_names(&mut state, &pack.roster, &[])?;
        Ok(state)
    }
}

pub(super) fn check_pack(game: &dyn Game, pack: &Pack) -> Result<()> {
    pack.validate(&game.profile().pack)
        .map_err(|fault| Error::damaged(format!("The pack is not sound. {fault}")))
}

pub(super) fn check_house_rule(game: &dyn Game, pack: &Pack, key: &str, value: &str) -> Result<()> {
    match game.profile().pack.knows_setting(pack, key, value) {
        true => Ok(()),
        false => Err(Error::too_new(text::excerpt(&format!(
            "the house rule {key}={value}"
        )))),
    }
}

/// What must hold of the players at all times, for a turn always to have someone to take it.
pub(super) fn check_teams(state: &State) -> Result<()> {
    let players = &state.players;
    if players.len() > limits::PEOPLE {
        return Err(Error::damaged(format!(
            "A campaign has at most {} players and guests.",
            limits::PEOPLE
        )));
    }
    if (1..players.len()).any(|i| players[..i].iter().any(|other| other.id == players[i].id)) {
        return Err(Error::damaged("Two players have the same id."));
    }
    match Side::BOTH
        .into_iter()
        .find(|&side| !(1..=limits::PLAYERS_A_SIDE).contains(&state.team(side).count()))
    {
        Some(side) => Err(Error::damaged(format!(
            "There must be 1 to {} players for {}.",
            limits::PLAYERS_A_SIDE,
            state.pack.side(side)
        ))),
        None => Ok(()),
    }
}
