//! A pack, and its regions, units and terrain.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::house::{LATER_CARDS, PLAYING_CARDS};
use super::{Card, Colours, HouseRules, LeftToPlayers, Picture, PreBattle, Tabletop};
use crate::base::names::{self, Candidate};
use crate::base::{Id, Result, Side, Sides, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// None leaves it as in the game's built-in pack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tabletop: Option<Tabletop>,
    /// Its own defaults.
    #[serde(default, skip_serializing_if = "is_default")]
    pub house_rules: IndexMap<Id, Id>,
    /// Every region is held from the start, so the first year is like any other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all_held: bool,
    /// By their files' names, in lower case.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pictures: BTreeMap<Id, Picture>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub map_picture: Option<Id>,
    /// Land that is drawn, but not fought over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub backdrop: Vec<Polygon>,
    /// The headings of the club's own columns in the table of units, such as Move and Save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Vec<String>,
    /// Only in a replacement: the pictures that it leaves out, as the campaign has them already.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept_pictures: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roster: Vec<StartingName>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Vec<super::TableRow>,
    /// The umpire's, for a game that has none of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_rules: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub landmarks: Landmarks,
}

/// What a map shows besides its regions, in longitude and latitude.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Landmarks {
    /// Where two would crowd each other, the earlier is drawn.
    pub towns: Vec<Town>,
    pub rivers: Vec<Vec<[f64; 2]>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Town {
    pub name: String,
    pub place: [f64; 2],
}

/// A commander or a regiment that is on the roster from the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartingName {
    pub name: Id,
    pub side: Side,
    pub unit: Id,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideName {
    /// As a heading: "Royalists".
    pub name: String,
    /// Inside a sentence: "the Royalists".
    pub in_sentence: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub colours: Colours,
    /// Names for example players.
    #[serde(default, skip_serializing_if = "is_default")]
    pub commanders: Vec<String>,
}

impl SideName {
    pub fn spellings(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.aliases)
    }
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
    /// From the top left of the drawn map, or of a diagram.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Option<[u32; 2]>,
    /// Its corners on the drawn map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline: Vec<[u32; 2]>,
    /// What it counts towards victory, if not 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<u8>,
    /// Terrain whose cards count twice here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: Vec<Id>,
}

/// As in GeoJSON: an outer ring and then its holes.
pub type Polygon = Vec<Vec<[f64; 2]>>;

/// A region's outline. Points are longitude and latitude.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// A point well inside, where the name goes.
    pub label: [f64; 2],
    pub polygons: Vec<Polygon>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// In place of `army`, `big_army` and `recruit`, where the sides differ.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_side: Option<Sides<Levy>>,
    /// What one is called and what several are, where that is not the name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub singular: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plural: Option<String>,
    /// A drawing, or one of the pack's pictures.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: Option<Id>,
    /// What it has under each of the pack's own headings. A blank is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: BTreeMap<String, String>,
    /// It was first named in the course of a campaign, and is in no file.
    #[serde(skip)]
    pub is_improvised: bool,
}

/// What one side has of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Levy {
    pub army: u16,
    pub big_army: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub recruit: Option<i8>,
}

impl Unit {
    pub fn levy(&self, side: Side) -> Levy {
        self.by_side.map_or(self.shared_levy(), |own| own[side])
    }

    pub fn shared_levy(&self) -> Levy {
        Levy {
            army: self.army,
            big_army: self.big_army,
            recruit: self.recruit,
        }
    }

    /// What this many are called.
    pub fn called(&self, count: u16) -> &str {
        if count == 1 {
            &self.singular
        } else {
            &self.plural
        }
        .as_ref()
        .unwrap_or(&self.name)
    }
}

impl Levy {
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
    /// One of the pack's pictures, in place of a drawing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Id>,
    /// How much of the table it covers, in the organiser's words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<String>,
}

/// Looking things up by id. A name falls back to the id, which a voided entry may be left with.
impl Pack {
    pub fn region(&self, id: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.id == id)
    }

    pub fn unit(&self, id: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    /// Those that its files have.
    pub fn listed_units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| !unit.is_improvised)
    }

    pub fn card(&self, id: &str) -> Option<&Card> {
        self.cards.iter().find(|card| card.number == id)
    }

    pub fn terrain_kind(&self, id: &str) -> Option<&Terrain> {
        self.terrain.iter().find(|kind| kind.id == id)
    }

    /// The campaign cards that the house rules leave in.
    pub fn cards_in_play(&self, house: &HouseRules) -> impl Iterator<Item = &Card> + use<'_> {
        let later = house.has(LATER_CARDS) && !house.has(PLAYING_CARDS);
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

    /// "1 Dragoon", "3 Commanders".
    pub fn units_of(&self, id: &str, count: u16) -> String {
        format!(
            "{count} {}",
            self.unit(id).map_or(id, |unit| unit.called(count))
        )
    }

    pub fn left_to_players(&self) -> LeftToPlayers {
        self.tabletop
            .as_ref()
            .map(|own| own.left_to_players)
            .unwrap_or_default()
    }

    /// Whether some region counts for more or less than another.
    pub fn has_values(&self) -> bool {
        self.regions.iter().any(|region| region.value.is_some())
    }

    /// What the regions that each side holds count towards victory.
    pub fn points(&self, control: &BTreeMap<Id, Side>) -> Sides<u16> {
        Sides::each(|side| {
            let held = self
                .regions
                .iter()
                .filter(|region| control.get(&region.id) == Some(&side));
            held.map(|region| u16::from(region.value.unwrap_or(1)))
                .sum()
        })
    }

    /// A side as one word to type: its id where that is its name, as it is in the Civil War.
    pub fn side_word(&self, side: Side) -> Id {
        let word = names::slug(&self.sides[side].name);
        let means_it = !word.starts_with(side.id()) && self.find_side(&word) == Ok(side);
        if means_it {
            word.into()
        } else {
            side.id().into()
        }
    }

    /// Two players for a demonstration or a forecast, or to suggest in a question.
    pub fn example_players(&self, side: Side) -> [String; 2] {
        let SideName {
            name, commanders, ..
        } = &self.sides[side];
        let titles = ["General", "Colonel"];
        [0, 1].map(|n| {
            commanders
                .get(n)
                .cloned()
                .unwrap_or_else(|| format!("{} of {name:.80}", titles[n]))
        })
    }

    /// Fills in `{royalist}` and `{parliament}`, once, whatever the names hold.
    pub fn with_sides(&self, text: &str) -> String {
        let named = |side: Side| Some((text.split_once(&format!("{{{side}}}"))?, side));
        match Side::BOTH.into_iter().find_map(named) {
            Some(((before, after), side)) => [
                &self.with_sides(before),
                self.side(side),
                &self.with_sides(after),
            ]
            .concat(),
            None => text.to_owned(),
        }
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
