//! Where a campaign stands. It exists only as the fold of the live events, and is cheap to clone.

use std::collections::BTreeMap;
use std::sync::Arc;

use ecow::EcoVec;
use serde::{Deserialize, Serialize};

use super::terms::{BattleKind, Month, Round, Season, Winner};
use super::{Battle, Founding, Game, Named};
use crate::base::names::{self, Candidate};
use crate::base::text::{count, excerpt};
use crate::base::{Error, Id, Result, Side, Sides, is_default};
use crate::pack::house::PLAYING_CARDS;
use crate::pack::{HouseRules, Pack};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub game: &'static dyn Game,
    /// The campaign as it began: its id, name and dice.
    pub founding: Arc<Founding>,
    pub pack: Arc<Pack>,
    pub house: Arc<HouseRules>,
    pub players: EcoVec<Player>,
    /// A region that is not here is free.
    pub control: Arc<BTreeMap<Id, Side>>,
    /// The cards that are out of the deck, and who retains each, if anyone does.
    pub cards_out: Arc<BTreeMap<Id, Option<CardOwner>>>,
    pub battles: imbl::Vector<Arc<Battle>>,
    /// How many battles have been given a result.
    pub results: u32,
    pub roster: EcoVec<Named>,
    pub tallies: super::Tallies,
    pub calendar: Calendar,
    pub order: TurnOrder,
    pub ending: Option<Arc<Ending>>,
}

/// Where the war stands in time. A game keeps seasons or months, or an umpire's periods, or none of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Calendar {
    pub year: Option<u16>,
    pub season: Option<Season>,
    pub month: Option<Month>,
    pub round: Option<Round>,
    pub period: Option<super::Period>,
    /// The season or the month has been settled for the turn that has begun.
    pub clock_read: bool,
    /// No more turns are taken this year.
    pub year_closed: bool,
    pub battles_before_year: usize,
    pub battles_before_round: usize,
}

/// Who has moved, and who is to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TurnOrder {
    pub initiative: Option<Side>,
    /// The year's order of play, in a game that has one.
    pub seats: EcoVec<Seat>,
    /// Who is to attack, once their turn has begun.
    pub turn: Option<Turn>,
    /// The turns that wait while one that was given back is taken, each with whether its clock was read.
    pub interrupted: EcoVec<(Option<Turn>, bool)>,
    pub last_mover: Option<Side>,
    pub turns_this_year: usize,
    pub turns_this_round: usize,
    /// How many battles each side has had to find a leader for.
    pub battles_led: Sides<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub id: Id,
    pub name: String,
    pub side: Side,
    /// Joins battles, but has no seat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guest: bool,
    #[serde(skip)]
    pub retired: bool,
    #[serde(skip)]
    pub away: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CardOwner {
    pub side: Side,
    /// Who drew it; nobody, if the umpire gave it.
    pub player: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub side: Side,
    pub player: Id,
    /// Taken without asking, as the only possibility.
    pub forced: bool,
    /// The battle of this round that it defends.
    pub defends: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub side: Side,
    pub player: Id,
    pub stand_in: Option<Id>,
}

impl Turn {
    /// Who takes it.
    pub fn mover(&self) -> &Id {
        self.stand_in.as_ref().unwrap_or(&self.player)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub winner: Winner,
    pub regions: Sides<u16>,
    /// What they count, where regions differ in value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Option<Sides<u16>>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub lord_protector: Vec<Id>,
}

#[derive(Clone, Copy, Default)]
pub struct Record {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// The map.
impl State {
    pub fn holder(&self, region: &str) -> Option<Side> {
        self.control.get(region).copied()
    }

    pub fn score(&self) -> Sides<u16> {
        Sides::each(|side| {
            self.control
                .values()
                .filter(|&&holder| holder == side)
                .count() as u16
        })
    }

    /// None where every region counts 1.
    pub fn points(&self) -> Option<Sides<u16>> {
        self.pack
            .has_values()
            .then(|| self.pack.points(&self.control))
    }

    /// Who would win if the war ended now.
    pub fn leader(&self) -> Option<Side> {
        let score = self.score();
        let wiped_out = score.royalist == 0 || score.parliament == 0;
        self.points()
            .filter(|_| !wiped_out)
            .unwrap_or(score)
            .leader()
    }

    pub fn has_free_region(&self) -> bool {
        self.control.len() < self.pack.regions.len()
    }

    /// The regions beside `region` that `side` holds.
    pub fn borders(&self, side: Side, region: &str) -> impl Iterator<Item = &Id> {
        self.pack
            .neighbours(region)
            .iter()
            .filter(move |beside| self.holder(beside) == Some(side))
    }

    /// The year in which free regions are shared out, if the war has one.
    pub fn in_land_grab(&self) -> bool {
        !self.pack.all_held && self.calendar.year == Some(self.pack.first_year)
    }

    pub fn last_year(&self) -> u16 {
        self.house.last_year().unwrap_or(self.pack.last_year)
    }

    /// This year and those to come.
    pub fn years_left(&self) -> u32 {
        u32::from(
            self.last_year()
                .saturating_sub(self.calendar.year.unwrap_or(self.pack.first_year)),
        ) + 1
    }

    /// The cards that a side retains, by number.
    pub fn retained(&self, side: Side) -> impl Iterator<Item = (&Id, &CardOwner)> {
        let kept = self
            .cards_out
            .iter()
            .filter_map(|(card, owner)| Some((card, owner.as_ref()?)));
        kept.filter(move |(_, owner)| owner.side == side)
    }

    pub fn owner(&self, card: &str) -> Option<&CardOwner> {
        self.cards_out.get(card)?.as_ref()
    }
}

/// The battles.
impl State {
    pub fn battle(&self, number: u32) -> Result<&Arc<Battle>> {
        self.battles
            .get((number as usize).wrapping_sub(1))
            .ok_or_else(|| {
                Error::refused(format!("There is no battle {number}.")).hint(format!(
                    "The campaign has had {} so far.",
                    count(self.battles.len(), "battle")
                ))
            })
    }

    /// The battles after the first `before`, less any that the umpire has voided.
    pub fn battles_after(&self, before: usize) -> impl DoubleEndedIterator<Item = &Battle> + Clone {
        (before..self.battles.len())
            .map(|index| &*self.battles[index])
            .filter(|battle| !battle.void)
    }

    /// A number, or a region for its latest battle.
    pub fn find_battle(&self, typed: &str) -> Result<u32> {
        if let Ok(number) = typed.trim().trim_start_matches('#').parse() {
            return self.battle(number).map(|battle| battle.number);
        }
        if self.pack.regions.is_empty() && self.game.spec().umpired {
            return self.find_battle_by_place(typed);
        }
        let region = self.pack.find_region(typed)?;
        let there = |battle: &&Battle| battle.region.as_ref() == Some(&region);
        let latest = self.battles_after(0).rev().find(there);
        let latest = latest.or_else(|| {
            self.battles
                .iter()
                .rev()
                .map(|battle| &**battle)
                .find(there)
        });
        latest.map(|battle| battle.number).ok_or_else(|| {
            Error::refused(format!(
                "There has been no battle in {}.",
                self.pack.region_name(&region)
            ))
            .hint("Give a battle's number, or a region that has been attacked.")
        })
    }

    fn find_battle_by_place(&self, typed: &str) -> Result<u32> {
        let latest_first = self.battles_after(0).rev();
        let places = latest_first.filter_map(|battle| Some((battle.number, self.place(battle)?)));
        let places = itertools::Itertools::unique_by(places, |(_, place)| names::fold(place));
        let found = names::find(
            "battle",
            typed,
            places.map(|(number, place)| Candidate::new(number, place, place)),
        );
        found.map_err(|unknown| unknown.hint("A battle's number always works."))
    }

    /// The name of its region, or whatever the umpire called its field.
    pub fn place<'a>(&'a self, battle: &'a Battle) -> Option<&'a str> {
        let region = battle
            .region
            .as_ref()
            .map(|region| self.pack.region_name(region));
        region.or(battle.arranged.as_ref().and_then(|it| it.place.as_deref()))
    }

    /// Tabletop results, for whoever led the army on the day.
    pub fn records(&self) -> BTreeMap<&Id, Record> {
        let mut records: BTreeMap<&Id, Record> = BTreeMap::new();
        for battle in self
            .battles_after(0)
            .filter(|battle| battle.kind == BattleKind::Table)
        {
            let Some(winner) = battle.winner() else {
                continue;
            };
            for side in Side::BOTH {
                let Some(player) = battle.forces[side].commander() else {
                    continue;
                };
                let record = records.entry(player).or_default();
                match winner.side() {
                    None => record.draws += 1,
                    Some(won) if won == side => record.wins += 1,
                    Some(_) => record.losses += 1,
                }
            }
        }
        records
    }

    /// The players who have a win, with how many. These count towards the campaign's title.
    pub fn wins(&self) -> BTreeMap<&Id, u32> {
        let wins = self
            .records()
            .into_iter()
            .map(|(player, record)| (player, record.wins));
        wins.filter(|&(_, wins)| wins > 0).collect()
    }
}

/// The people.
impl State {
    pub fn player(&self, id: &str) -> Result<&Player> {
        let found = self.players.iter().find(|player| player.id == id);
        found.ok_or_else(|| Error::refused(format!("There is no player \"{id}\".")))
    }

    /// Falls back to the id, which a voided entry may be left with.
    pub fn name<'a>(&'a self, player: &'a str) -> &'a str {
        self.players
            .iter()
            .find(|known| known.id == player)
            .map_or(player, |known| &known.name)
    }

    /// How many places a player has in this year's order.
    pub fn seats_of(&self, player: &Id) -> usize {
        self.order
            .seats
            .iter()
            .filter(|seat| seat.player == *player)
            .count()
    }

    /// The players of a side who take seats, in the order that they were given.
    pub fn team(&self, side: Side) -> impl Iterator<Item = &Player> + Clone {
        self.players
            .iter()
            .filter(move |player| player.side == side && !player.guest && !player.retired)
    }

    /// Those of them who are here.
    pub fn present(&self, side: Side) -> impl Iterator<Item = &Player> {
        self.team(side).filter(|player| !player.away)
    }

    pub fn is_away(&self, player: &str) -> bool {
        self.players
            .iter()
            .any(|known| known.away && known.id == player)
    }

    /// A side's nickname, such as "King", is refused if it is also the name of one of its enemies.
    pub fn find_side(&self, typed: &str) -> Result<Side> {
        let side = self.pack.find_side(typed)?;
        let namesake = self
            .players
            .iter()
            .find(|player| player.side != side && names::fold(&player.name) == names::fold(typed));
        match namesake.filter(|_| typed != side.id()) {
            None => Ok(side),
            Some(player) => Err(Error::refused(format!(
                "\"{}\" could mean {}, or the player who fights for {}.",
                player.name,
                self.pack.side(side),
                self.pack.side(player.side)
            ))
            .hint("Give the side's own name.")),
        }
    }

    /// A card that is out of play can be named, for a ruling, but is not suggested.
    pub fn find_card(&self, typed: &str) -> Result<Id> {
        self.find_card_by_one_name(typed)
            .or_else(|unknown| self.find_card_as_shown(typed).unwrap_or(Err(unknown)))
    }

    /// A number or a playing card, and then the title or its start. None if it is not of that form.
    fn find_card_as_shown(&self, typed: &str) -> Option<Result<Id>> {
        let is_gap = |c: char| c.is_whitespace() || ":.-–—".contains(c);
        let by_label = |label: &str| match self.pack.card(label) {
            Some(card) => Some(Ok(card.number.clone())),
            None => self
                .pack
                .find_playing_card(label)
                .filter(|_| self.house.has(PLAYING_CARDS)),
        };
        // The longest label is "the queen of hearts".
        let typed = typed.trim();
        let mut splits = typed
            .match_indices(is_gap)
            .take(4)
            .map(|(at, _)| typed.split_at(at));
        let (card, title) = splits.find_map(|(label, title)| Some((by_label(label)?, title)))?;
        let title = title.trim_start_matches(is_gap);
        Some(card.and_then(|number| {
            let own = self.pack.card(&number).map_or("", |card| &card.title);
            if names::fold(own).starts_with(&names::fold(title)) {
                return Ok(number);
            }
            Err(Error::refused(format!(
                "Card {number} is {own}, not \"{}\".",
                excerpt(title)
            ))
            .hint("Give only its number or only its title, with a comma before any other card."))
        }))
    }

    fn find_card_by_one_name(&self, typed: &str) -> Result<Id> {
        if let Some(card) = self
            .pack
            .find_playing_card(typed)
            .filter(|_| self.house.has(PLAYING_CARDS))
        {
            return card;
        }
        let in_play = || Pack::find_card(self.pack.cards_in_play(&self.house).collect(), typed);
        in_play().or_else(|unknown| {
            Pack::find_card(self.pack.cards.iter().collect(), typed).map_err(|_| unknown)
        })
    }

    /// By their whole name, or else by their id to the letter.
    pub fn player_called(&self, typed: &str) -> Option<&Player> {
        let folded = names::fold(typed);
        let by_name = self
            .players
            .iter()
            .find(|player| names::fold(&player.name) == folded);
        by_name.or_else(|| self.players.iter().find(|player| player.id == typed))
    }

    /// A word that means this player: their id, unless someone else has since taken it as a name.
    pub fn handle<'a>(&'a self, id: &'a str) -> &'a str {
        match self.player_called(id) {
            Some(other) if other.id != id => self.name(id),
            _ => id,
        }
    }

    pub fn find_player(&self, typed: &str) -> Result<Id> {
        if let Some(player) = self.player_called(typed) {
            return Ok(player.id.clone());
        }
        names::find(
            "player",
            typed,
            self.players
                .iter()
                .map(|player| Candidate::id(&player.id, &player.name)),
        )
    }
}
