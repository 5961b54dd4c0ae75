//! A pack, and its regions, units and terrain.

use serde::{Deserialize, Serialize};

use super::house::LATER_CARDS;
use super::{Card, HouseRules, PreBattle};
use crate::base::names::{self, Candidate};
use crate::base::{Id, Result, Side, Sides, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: String,
    /// The id of the game that it is for.
    pub rules: Id,
    /// Who made what, a paragraph each, for the book's last page.
    pub credits: Vec<String>,
    pub sides: Sides<SideName>,
    pub first_year: u16,
    pub last_year: u16,
    /// What the player with most wins is called, in a game that has such a title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<String>,
    pub regions: Vec<Region>,
    pub units: Vec<Unit>,
    /// In the order that a draw counts them.
    pub cards: Vec<Card>,
    pub terrain: Vec<Terrain>,
    pub pre_battle: PreBattle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideName {
    /// As a heading: "Royalists".
    pub name: String,
    /// Inside a sentence: "the Royalists".
    pub in_sentence: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub id: Id,
    pub name: String,
    pub neighbours: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    /// Who holds it when the war begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<Side>,
    /// Whose capital it is. A capital gives its holder an extra card in battles in or beside it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub capital: Option<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Option<Shape>,
}

/// A region's outline. Points are longitude and latitude.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// A point well inside, where the name goes.
    pub label: [f64; 2],
    /// As a GeoJSON `MultiPolygon`: each polygon is an outer ring and then its holes.
    pub polygons: Vec<Vec<Vec<[f64; 2]>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: Id,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    /// How many an army starts with, where armies are not recruited.
    #[serde(default, skip_serializing_if = "is_default")]
    pub army: u16,
    /// The same, in a big game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub big_army: u16,
    /// What is added to this unit's recruiting D3. A unit without it gets no die.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recruit: Option<i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub coins: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resolve: Option<u8>,
}

impl Unit {
    /// How many a recruiting die gives.
    pub fn recruits(&self, face: u16) -> u16 {
        face.saturating_add_signed(self.recruit.unwrap_or(0).into())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub id: Id,
    pub name: String,
    pub copies: u8,
    /// The most that one table may have; any more are set aside and drawn again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: Option<u8>,
    /// The drawing to use, when it is not the one called `id`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symbol: Option<Id>,
}

/// Looking things up by id. A name falls back to the id, which a voided entry may be left with.
impl Pack {
    pub fn region(&self, id: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.id == id)
    }

    pub fn unit(&self, id: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    pub fn card(&self, id: &str) -> Option<&Card> {
        self.cards.iter().find(|card| card.number == id)
    }

    pub fn terrain_kind(&self, id: &str) -> Option<&Terrain> {
        self.terrain.iter().find(|kind| kind.id == id)
    }

    /// The campaign cards that the house rules leave in.
    pub fn cards_in_play(&self, house: &HouseRules) -> impl Iterator<Item = &Card> + use<'_> {
        let later = house.has(LATER_CARDS);
        self.cards.iter().filter(move |card| later || !card.later)
    }

    pub fn neighbours(&self, id: &str) -> &[Id] {
        self.region(id).map_or(&[], |region| &region.neighbours)
    }

    pub fn region_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.region(id).map_or(id, |region| &region.name)
    }

    pub fn unit_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.unit(id).map_or(id, |unit| &unit.name)
    }

    pub fn terrain_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.terrain_kind(id).map_or(id, |kind| &kind.name)
    }

    /// "21 Scots send aid".
    pub fn card_name(&self, id: &str) -> String {
        self.card(id)
            .map_or_else(|| id.to_owned(), |card| format!("{id} {}", card.title))
    }

    /// A side's name inside a sentence.
    pub fn side(&self, side: Side) -> &str {
        &self.sides[side].in_sentence
    }
}

/// Looking things up by what a person typed.
impl Pack {
    pub fn find_region(&self, typed: &str) -> Result<Id> {
        names::find(
            "region",
            typed,
            self.regions
                .iter()
                .map(|r| Candidate::id(&r.id, &r.name).or(&r.aliases)),
        )
    }

    pub fn find_unit(&self, typed: &str) -> Result<Id> {
        names::find(
            "unit",
            typed,
            self.units
                .iter()
                .map(|u| Candidate::id(&u.id, &u.name).or(&u.aliases)),
        )
    }

    pub fn find_card(cards: Vec<&Card>, typed: &str) -> Result<Id> {
        // Half a number is a slip of the finger, not a prefix.
        let number = typed.trim();
        let by_number = number.bytes().all(|b| b.is_ascii_digit());
        if by_number && cards.iter().all(|card| card.number != number) {
            let numbers = itertools::join(cards.iter().map(|card| &card.number), ", ");
            let error =
                crate::base::Error::refused(format!("There is no card {number} in this campaign."));
            return Err(if numbers.is_empty() {
                error
            } else {
                error.hint(format!("The cards are {numbers}."))
            });
        }
        names::find(
            "card",
            typed,
            cards
                .iter()
                .map(|card| Candidate::id(&card.number, &card.title)),
        )
    }

    pub fn find_terrain(&self, typed: &str) -> Result<Id> {
        names::find(
            "terrain card",
            typed,
            self.terrain
                .iter()
                .map(|kind| Candidate::id(&kind.id, &kind.name)),
        )
    }

    pub fn find_side(&self, typed: &str) -> Result<Side> {
        names::find("side", typed, self.side_candidates(|side| side))
    }

    pub fn side_candidates<T>(
        &self,
        value: impl Fn(Side) -> T,
    ) -> impl Iterator<Item = Candidate<'_, T>> {
        Side::BOTH.into_iter().map(move |side| {
            Candidate::new(value(side), side.id(), &self.sides[side].name)
                .or(&self.sides[side].aliases)
        })
    }
}
