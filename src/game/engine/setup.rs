//! From what an organiser asks for to the events of a campaign's first entry.

use std::sync::Arc;

use crate::base::{Result, Side, limits, text};
use crate::game::model::{CampaignSetup, Decision, Event, FORMAT, Founding, State};
use crate::game::shared::{flow, people};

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
            rules: self.pack.rules.clone(),
            dice: self.dice.clone(),
            players,
            house_rules: Arc::new(self.house_rules.clone()),
            year: None,
            control: Arc::default(),
            armies: None,
            pack: self.pack.clone(),
        };
        self.game.set_out(&self, &mut founding)?;
        Ok(founding)
    }
}

/// The events of the first entry, up to the first thing that is due. `state` is as just founded.
pub fn open_campaign(state: State) -> Result<Decision> {
    let events = vec![Event::CampaignFounded(state.founding.clone())];
    let mut decision = Decision { state, events };
    flow::settle(&mut decision)?;
    Ok(decision)
}
