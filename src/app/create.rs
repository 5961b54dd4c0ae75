//! Picking a game and its pack, and founding a campaign.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    App, DiceChoice, GameChoice, NewCampaign, NewPack, PackFiles, RequestOptions, card_lists, find,
};
use crate::base::host::{Host, random_hex};
use crate::base::names::fold;
use crate::base::text::{people, sha256_hex};
use crate::base::{Error, Hint, Id, Result, Side, Sides};
use crate::base::{limits, text};
use crate::campaign::Campaign;
use crate::dice::{Deck, DiceSource};
use crate::game::{self, CampaignSetup, Command, Founding, GAMES, Game, Ruling, War};
use crate::pack::starter::{self, Starter};
use crate::pack::{self, HouseRules, Pack, Reading};

const RETAINED: &str = "Retained from the campaign on paper";

#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "a browser goes on to the table")
)]
pub struct Created {
    pub campaign: Campaign,
    /// Where the key of its sealed dice went.
    pub key_place: Option<String>,
    /// What its pack's files hold that the pack does not.
    pub remarks: Vec<String>,
}

pub struct CheckedPack {
    pub pack: Pack,
    pub advice: Vec<String>,
}

impl App<'_> {
    pub fn create(&self, new: &NewCampaign, options: &RequestOptions) -> Result<Created> {
        options.role.must_be_keeper()?;
        let (options, storage) = (self.write_options(options)?, self.storage()?);
        let (founding, remarks) = new.founding_with_remarks(self.host)?;
        let rulings = new.retained_cards(&founding)?;
        let key_place = Campaign::create(&*storage, founding, &rulings, &options)?;
        let mut campaign = Campaign::open(storage.clone(), Some(1 + rulings.len() as u32))?;
        if campaign.state().house.musters_side().is_some() {
            campaign = Campaign::lock(storage)?;
            super::auto::reply(&mut campaign, &options)?;
            campaign.unlock();
        }
        Ok(Created {
            campaign,
            key_place,
            remarks,
        })
    }

    pub fn check_pack(&self, files: &PackFiles) -> Result<CheckedPack> {
        let Reading {
            pack,
            remarks: mut advice,
        } = read_pack(files)?;
        let spec = game::by_id(&pack.rules)?.spec();
        advice.extend(pack::advice(spec, &pack, self.spelling));
        advice.extend(self.cards_that_will_not_fit(&pack)?);
        Ok(CheckedPack { pack, advice })
    }
}

pub fn new_pack(new: NewPack) -> Result<Starter> {
    let (name, made) = match new {
        NewPack::Outlines {
            map,
            regions,
            property,
        } => (
            map.name,
            starter::from_geojson(&map.bytes, &regions, property.as_deref()),
        ),
        NewPack::Drawn {
            map,
            spots,
            borders,
        } => (map.name, starter::from_picture(map.bytes, &spots, &borders)),
    };
    let made = made.and_then(|made| game::read_pack(&made.files).map(|_| made));
    made.map_err(|error| error.at(&name))
}

pub(super) fn read_pack(pack: &PackFiles) -> Result<Reading> {
    game::read_gathered(&pack.files, &pack.gathering).map_err(|faults| faults.at(&pack.origin))
}

/// A club with its own rules can play on any game's map, with its armies and cards.
pub(super) fn for_game(game: &dyn Game, pack: Pack) -> Result<Pack> {
    let (game, made_for) = (&game.profile().pack, game::by_id(&pack.rules)?.spec());
    Ok(if game.umpired && !made_for.umpired {
        pack.for_an_umpire(made_for, game)
    } else {
        pack
    })
}

impl GameChoice {
    pub(super) fn resolve(&self) -> Result<(&'static dyn Game, Reading, HouseRules)> {
        let named = self.rules.as_deref().map(game::find).transpose()?;
        let built_in = |pack| Reading {
            pack,
            remarks: Vec::new(),
        };
        let (origin, mut reading) =
            match (&self.pack, self.war.as_deref().map(War::find).transpose()?) {
                (Some(files), _) => (files.origin.as_str(), read_pack(files)?),
                (None, Some(war)) => (war.id(), built_in(war.pack())),
                (None, None) => ("", built_in(named.unwrap_or(GAMES[0]).spec().built_in())),
            };
        if let Some(game) = named {
            reading.pack = for_game(game, reading.pack)?;
        }
        let game = game::by_id(&reading.pack.rules)?;
        if let Some(other) = named.filter(|&named| named != game) {
            return Err(Error::refused(format!(
                "The pack in {origin} is for {}, not {}.",
                game.id(),
                other.id()
            ))
            .hint(Hint::PackNamesItsGame));
        }
        let house = HouseRules::new(game.spec(), &reading.pack, &self.house_rules)?;
        Ok((game, reading, house))
    }
}

impl NewCampaign {
    /// Two players a side, for a demonstration or a forecast.
    pub fn example(name: &str, game: GameChoice, seed: u64) -> Self {
        NewCampaign {
            name: name.to_owned(),
            example_players: true,
            game,
            dice: DiceChoice::Seeded(seed),
            ..NewCampaign::default()
        }
    }

    /// A game with no rules of its own is shown by a campaign of Muster's making.
    #[cfg(not(target_family = "wasm"))]
    pub fn demonstration(name: &str, mut game: GameChoice, seed: u64) -> Result<Self> {
        if game
            .rules
            .as_deref()
            .map(game::find)
            .transpose()?
            .is_some_and(|game| game.spec().umpired)
        {
            if game.war.is_some() {
                let error =
                    Error::refused("The demonstration of a club's own rules has a war of its own.");
                return Err(error.hint("Leave the war out."));
            }
            game.pack = Some(super::example_of_own_rules::pack());
        }
        Ok(NewCampaign::example(name, game, seed))
    }

    pub fn founding(&self, host: &dyn Host) -> Result<Founding> {
        self.founding_with_remarks(host)
            .map(|(founding, _)| founding)
    }

    /// Adds any number of `SIDE=REGIONS`, `SIDE=CARDS` and `SIDE:UNITS`, where a side goes by its name in the war.
    #[cfg(not(target_family = "wasm"))]
    pub fn with_sides_by_name(
        mut self,
        holds: &[String],
        retains: &[String],
        armies: &[String],
    ) -> Result<Self> {
        if holds.is_empty() && retains.is_empty() && armies.is_empty() {
            return Ok(self);
        }
        let (_, Reading { pack, .. }, _) = self.game.resolve()?;
        for written in holds {
            let (side, regions) = find::side_and(&pack, written, "REGIONS")?;
            let regions = [regions.to_owned()];
            self.holds[side]
                .get_or_insert_default()
                .extend(text::items(&regions).map(String::from));
        }
        for written in retains {
            let (side, cards) = find::side_and(&pack, written, "CARDS")?;
            self.retains[side].push(cards.to_owned());
        }
        for written in armies {
            let (side, units) = find::whose_army(&pack, written)?;
            self.armies[pack.find_side(side)?]
                .get_or_insert_default()
                .push(units.to_owned());
        }
        Ok(self)
    }

    /// The rulings that give each side its cards.
    fn retained_cards(&self, founding: &Founding) -> Result<Vec<Command>> {
        let mut given: Vec<(Side, Id)> = Vec::new();
        if self.retains != Sides::default() {
            let state = game::first_state(&Arc::new(founding.clone()))?;
            state.must_be_a_campaign()?;
            for side in Side::BOTH {
                for written in &self.retains[side] {
                    let cards = card_lists::read(&state, Deck::Campaign, written)?;
                    given.extend(cards.into_iter().map(|card| (side, card)));
                }
            }
            if let Some(card) = given.iter().map(|(_, card)| card).duplicates().next() {
                let card = state.pack.card_name(card);
                return Err(Error::refused(format!(
                    "Card {card} is retained twice, and there is only one."
                )));
            }
        }
        let ruling = |(side, card)| Command::umpire(RETAINED, Ruling::GiveCard { side, card });
        Ok(given.into_iter().map(ruling).collect())
    }

    /// With no pack to name them, the sides are called whatever the club calls them. Gives each side's players.
    fn name_sides(&self, pack: &mut Pack) -> Result<Option<Sides<Vec<String>>>> {
        let teams: Vec<(&str, Vec<String>)> = match &self.sides {
            Some(names) => Side::BOTH
                .map(|side| (names[side].as_str(), self.players[side].clone()))
                .into(),
            None => {
                let teams = self
                    .teams
                    .iter()
                    .map(|team| team.split_once('=').unwrap_or((team, "")));
                let teams = teams.into_grouping_map_by(|(side, _)| fold(side));
                let teams = teams.fold(Vec::new(), |all, _, (_, names)| {
                    [all, people(&[names.to_owned()])].concat()
                });
                let sides = self
                    .teams
                    .iter()
                    .filter_map(|team| team.split('=').next())
                    .unique_by(|side| fold(side));
                sides
                    .map(|side| (side, teams[&fold(side)].clone()))
                    .collect()
            }
        };
        let [first, second] = match &teams[..] {
            [] => return Ok(None),
            [first, second] if !first.1.is_empty() && !second.1.is_empty() => [first, second],
            _ => {
                return Err(
                    Error::refused("A campaign has two sides, each with a player.")
                        .hint(Hint::NameBothSides),
                );
            }
        };
        let [firsts, _] = pack.sides_for([first.0, second.0]);
        let teams = Sides::each(|side| if side == firsts { first } else { second });
        pack.name_sides(Sides::each(|side| teams[side].0))?;
        pack.name = self.name.trim().to_owned();
        let others = |side| self.players[side].iter().filter(|_| self.sides.is_none());
        Ok(Some(Sides::each(|side| {
            others(side).chain(&teams[side].1).cloned().collect()
        })))
    }

    fn players(&self, pack: &Pack) -> Result<Sides<Vec<String>>> {
        if self.example_players {
            return Ok(Sides::each(|side| pack.example_players(side).into()));
        }
        let mut players = self.players.clone();
        for team in &self.teams {
            let (side, names) = find::side_and(pack, team, "PLAYERS")?;
            players[side].extend(people(&[names.to_owned()]));
        }
        match Side::BOTH
            .into_iter()
            .find(|&side| players[side].is_empty() && !self.teams.is_empty())
        {
            Some(side) => Err(
                Error::refused(format!("Nobody plays for {}.", pack.side(side))).hint(
                    Hint::NameAPlayer {
                        side: pack.side_word(side),
                    },
                ),
            ),
            None => Ok(players),
        }
    }

    fn founding_with_remarks(&self, host: &dyn Host) -> Result<(Founding, Vec<String>)> {
        let (game, Reading { mut pack, remarks }, house_rules) = self.game.resolve()?;
        text::check("The campaign's name", &self.name, limits::NAME_CHARS)?;
        let is_nameless =
            game.spec().umpired && self.game.pack.is_none() && self.game.war.is_none();
        let named = if is_nameless {
            self.name_sides(&mut pack)?
        } else {
            None
        };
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
        let army = |units: &Vec<String>| find::unit_counts(&pack, units);
        let setup = CampaignSetup {
            game,
            id,
            name: self.name.clone(),
            dice,
            players: named.map_or_else(|| self.players(&pack), Ok)?,
            house_rules,
            year: self.year.map(|year| year.try_into().unwrap_or(u16::MAX)),
            holds: Sides::try_each(|side| self.holds[side].as_ref().map(regions).transpose())?,
            armies: Sides::try_each(|side| self.armies[side].as_ref().map(army).transpose())?,
            pack: Arc::new(pack),
        };
        Ok((setup.founding()?, remarks))
    }
}
