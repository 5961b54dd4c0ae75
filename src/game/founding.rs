//! The first entry: everything that a ledger needs to replay and print by itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::shared::people;
use super::{Counts, Decision, Event, Player, State, flow};
use crate::base::{Error, Id, Result, Side, Sides, is_default, limits, text};
use crate::dice::DiceSource;
use crate::pack::{HouseRules, Pack, Rules, house};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Founding {
    pub format: u32,
    pub id: String,
    pub name: String,
    pub rules: Rules,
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

impl CampaignSetup {
    pub fn founding(self) -> Result<Founding> {
        text::check("The campaign's name", &self.name, limits::NAME_CHARS)?;
        let mut players = Vec::new();
        for side in Side::BOTH {
            for name in &self.players[side] {
                players.push(people::enlist(&players, &self.pack, name, side, false)?);
            }
        }
        let mut founding = Founding {
            format: FORMAT,
            id: self.id.clone(),
            name: self.name.trim().to_owned(),
            rules: self.pack.rules,
            dice: self.dice.clone(),
            players,
            house_rules: Arc::new(self.house_rules.clone()),
            year: None,
            control: Arc::default(),
            armies: None,
            pack: self.pack.clone(),
        };
        flow::game(founding.rules).set_out(&self, &mut founding)?;
        Ok(founding)
    }
}

/// The events of the first entry, up to the first thing that is due.
pub fn found(founding: Arc<Founding>) -> Result<Decision> {
    let state = State::new(&founding)?;
    let mut decision = Decision { state, events: vec![Event::CampaignFounded(founding)] };
    decision.settle()?;
    Ok(decision)
}

impl State {
    /// The state that the founding event leaves. It may come from anyone, so it is checked.
    pub fn new(founding: &Arc<Founding>) -> Result<State> {
        let Founding { format, pack, house_rules, players, control, .. } = &**founding;
        if *format != FORMAT {
            return Err(Error::too_new(format!("format {format}")));
        }
        if pack.rules != founding.rules {
            return Err(Error::damaged("The pack is for another game."));
        }
        check_pack(pack)?;
        for (key, value) in house_rules.iter() {
            check_house_rule(pack, key, value)?;
        }
        if let Some(region) = control.keys().find(|region| pack.region(region).is_none()) {
            return Err(Error::damaged(format!("There is no region \"{region}\".")));
        }
        let state = State {
            founding: founding.clone(),
            pack: pack.clone(),
            house: house_rules.clone(),
            players: players.iter().cloned().collect(),
            control: control.clone(),
            cards_out: Arc::default(),
            battles: imbl::Vector::new(),
            calendar: Default::default(),
            order: Default::default(),
            ending: None,
        };
        people::check_teams(&state)?;
        Ok(state)
    }
}

pub(super) fn check_pack(pack: &Pack) -> Result<()> {
    pack.validate().map_err(|fault| Error::damaged(format!("The pack is not sound. {fault}")))
}

pub(super) fn check_house_rule(pack: &Pack, key: &str, value: &str) -> Result<()> {
    match house::is_known(pack, key, value) {
        true => Ok(()),
        false => Err(Error::too_new(text::excerpt(&format!("the house rule {key}={value}")))),
    }
}
