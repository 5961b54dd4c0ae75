//! Picking a game and its pack, and founding a campaign.

use std::sync::Arc;

use super::{
    App, DiceChoice, GameChoice, NewCampaign, Outcome, PackFiles, RequestOptions, resolve,
};
use crate::base::host::{Host, random_hex};
use crate::base::text::sha256_hex;
use crate::base::{Error, Input, Result, Sides, advice};
use crate::campaign::Campaign;
use crate::dice::DiceSource;
use crate::game::{self, CampaignSetup, Founding, GAMES, Game};
use crate::pack::{self, HouseRules, Pack};

impl App<'_> {
    pub(super) fn create(&self, new: &NewCampaign, options: &RequestOptions) -> Result<Outcome> {
        let (options, storage) = (self.write_options(options)?, self.storage()?);
        let key_place = Campaign::create(&*storage, new.founding(self.host)?, &options)?;
        let mut campaign = Campaign::open(storage.clone(), Some(1))?;
        if campaign.state().house.musters_side().is_some() {
            campaign = Campaign::lock(storage)?;
            super::auto::reply(&mut campaign, &options)?;
            campaign.unlock();
        }
        Ok(Outcome::Created {
            campaign,
            key_place,
        })
    }

    pub(super) fn check_pack(&self, files: &PackFiles) -> Result<Outcome> {
        let pack = read_pack(files)?;
        let advice = pack::advice(game::by_id(&pack.rules)?.spec(), &pack, self.spelling);
        Ok(Outcome::PackChecked { pack, advice })
    }
}

pub(super) fn read_pack(pack: &PackFiles) -> Result<Pack> {
    game::read_pack(&pack.files).map_err(|faults| faults.at(&pack.origin))
}

impl GameChoice {
    pub(super) fn resolve(&self) -> Result<(&'static dyn Game, Pack, HouseRules)> {
        let named = self.rules.as_deref().map(game::find).transpose()?;
        let pack = match &self.pack {
            Some(files) => read_pack(files)?,
            None => named.unwrap_or(GAMES[0]).spec().built_in(),
        };
        let game = game::by_id(&pack.rules)?;
        if let Some((other, files)) = named.filter(|&named| named != game).zip(self.pack.as_ref()) {
            return Err(Error::refused(format!(
                "The pack in {} is for {}, not {}.",
                files.origin,
                game.id(),
                other.id()
            ))
            .hint(advice![
                "Leave out ",
                Input::Rules,
                ": a pack says which game it is for."
            ]));
        }
        let house = HouseRules::new(game.spec(), &pack, &self.house_rules)?;
        Ok((game, pack, house))
    }
}

impl NewCampaign {
    /// Two players a side, for a demonstration or a forecast.
    pub fn example(name: &str, game: GameChoice, seed: u64) -> Self {
        let team = |names: [&str; 2]| names.map(String::from).to_vec();
        let players = Sides {
            royalist: team(["Rupert", "Hopton"]),
            parliament: team(["Fairfax", "Cromwell"]),
        };
        NewCampaign {
            name: name.to_owned(),
            players,
            game,
            dice: DiceChoice::Seeded(seed),
            ..NewCampaign::default()
        }
    }

    pub fn founding(&self, host: &dyn Host) -> Result<Founding> {
        let (game, pack, house_rules) = self.game.resolve()?;
        let (id, dice) = match self.dice {
            // With the clock fixed too, a seeded campaign comes out the same to the byte.
            DiceChoice::Seeded(seed) => {
                let hash = sha256_hex(format!("{seed}:{}:{}", self.name, host.now().to_utc()));
                (
                    hash[..32].to_owned(),
                    DiceSource::Seeded {
                        seed: seed.to_string(),
                    },
                )
            }
            DiceChoice::Sealed => (
                random_hex(host),
                DiceSource::Sealed {
                    commitment: String::new(),
                },
            ),
            DiceChoice::Program => (random_hex(host), DiceSource::Program),
        };
        let regions = |names: &Vec<String>| {
            names
                .iter()
                .map(|region| pack.find_region(region))
                .collect()
        };
        let army = |units: &Vec<String>| resolve::unit_counts(&pack, units);
        let setup = CampaignSetup {
            game,
            id,
            name: self.name.clone(),
            dice,
            players: self.players.clone(),
            house_rules,
            year: self.year.map(|year| year.try_into().unwrap_or(u16::MAX)),
            holds: Sides::try_each(|side| self.holds[side].as_ref().map(regions).transpose())?,
            armies: Sides::try_each(|side| self.armies[side].as_ref().map(army).transpose())?,
            pack: Arc::new(pack),
        };
        setup.founding()
    }
}
