//! The day and the ground: weather, the hour of battle, and terrain.

use crate::base::{Error, Hint, Id, Result};
use crate::dice::{Deck, RollPurpose, StepName};
use crate::game::model::Sum;
use crate::game::model::{
    Battle, Breach, Due, Event, Ruleset, Sector, Table, Term, TermKind, Transaction,
};
use crate::pack::LeftToPlayers;
use crate::pack::Tabletop;

/// Who devised the terrain cards.
pub const TERRAIN_AUTHOR: &str = "Steven Thomas";

/// The topics of a game's summary that mean nothing without a turn limit.
pub const DAY_TOPICS: [&str; 2] = ["Weather", "Start"];

pub fn due(battle: &Battle) -> Option<Due> {
    let LeftToPlayers { turns, terrain } = battle.left_to_players;
    let steps = [
        (StepName::Weather, turns || battle.weather.is_some()),
        (StepName::Start, turns || battle.start.is_some()),
        (StepName::Terrain, terrain || battle.table.is_some()),
    ];
    let (step, _) = steps.into_iter().find(|(_, done)| !done)?;
    Some(Due::Roll(RollPurpose::new(step).battle(battle.number)))
}

fn row(faces: &[(Id, i16)], face: u32) -> Result<(Id, i16)> {
    let row = faces.get((face as usize).wrapping_sub(1)).cloned();
    row.ok_or_else(|| Error::refused(format!("The pack's table has nothing for a {face}.")))
}

pub fn weather(tx: &mut Transaction, battle: u32) -> Result<()> {
    let face = tx.die(RollPurpose::new(StepName::Weather).battle(battle), 6)?;
    let (weather, _) = row(&tx.state().ruleset().tabletop().weather, face)?;
    tx.record(Event::WeatherSet {
        battle,
        die: face as u8,
        weather,
    })
}

pub fn start(tx: &mut Transaction, number: u32) -> Result<()> {
    let face = tx.die(RollPurpose::new(StepName::Start).battle(number), 6)?;
    let (tabletop, battle) = (tx.state().ruleset().tabletop(), tx.state().battle(number)?);
    let (start, lost) = row(&tabletop.start, face)?;
    let turn_limit = turn_limit(
        tabletop,
        battle,
        Some(Term::of(TermKind::Start, start.clone(), lost)),
    );
    tx.record(Event::StartSet {
        battle: number,
        die: face as u8,
        start,
        turn_limit,
    })
}

pub fn turn_limit(tabletop: &Tabletop, battle: &Battle, start: Option<Term>) -> Sum {
    let weather = battle
        .weather
        .as_ref()
        .and_then(|rolled| row(&tabletop.weather, rolled.0.into()).ok());
    let weather = weather.map_or(0, |(_, turns)| turns);
    let daylight = |kind, time: &str| {
        Term::of(
            kind,
            time,
            tabletop.daylight.get(time).copied().unwrap_or(0),
        )
    };
    let terms = [
        Some(Term::new(TermKind::Base, tabletop.turns)).filter(|base| base.value != 0),
        battle
            .season
            .map(|season| daylight(TermKind::Season, season.id())),
        battle
            .weather
            .clone()
            .map(|(_, name)| Term::of(TermKind::Weather, name, weather)),
        battle
            .month
            .map(|month| daylight(TermKind::Month, month.id()))
            .filter(|month| month.value != 0),
        start,
    ];
    terms.into_iter().flatten().collect()
}

pub fn terrain_rule(rules: &Ruleset) -> String {
    let limits = rules.pack.terrain.iter().filter_map(|kind| {
        Some(format!(
            " Any {} beyond {} is set aside and drawn again.",
            kind.name, kind.most?
        ))
    });
    format!(
        "One terrain card is dealt to each sector from a full deck, and gets a d4 for its facing.{}{}",
        limits.collect::<String>(),
        if rules
            .pack
            .regions
            .iter()
            .any(|region| !region.terrain.is_empty())
        {
            " Terrain that is likelier in the region has twice its cards."
        } else {
            ""
        }
    )
}

pub fn terrain(tx: &mut Transaction, battle: u32) -> Result<()> {
    let purpose = RollPurpose::new(StepName::Terrain).battle(battle);
    let pack = tx.state().pack.clone();
    let (tabletop, fought) = (tx.state().ruleset().tabletop(), tx.state().battle(battle)?);
    let ([width, depth], columns) = (tabletop.size(fought.big), tabletop.columns(fought.big));
    let mut table = Table {
        width,
        depth,
        measure: tabletop.measure.clone(),
        columns,
        sectors: Default::default(),
    };
    let sectors = usize::from(columns) * 2;
    let likely = fought
        .region
        .as_ref()
        .and_then(|id| pack.region(id))
        .map_or(&[][..], |region| &region.terrain);
    let copies = pack.terrain.iter().flat_map(|kind| {
        let times = if likely.contains(&kind.id) { 2 } else { 1 };
        std::iter::repeat_n(&kind.id, times * usize::from(kind.copies))
    });
    let mut deck: Vec<Id> = copies.cloned().collect();
    let mut dealt: Vec<Id> = Vec::new();
    while dealt.len() < sectors {
        if deck.is_empty() && tx.cards_in_hand().is_none() {
            return Err(Error::refused(format!(
                "The pack's terrain cannot fill {sectors} sectors."
            ))
            .hint(Hint::AddTerrainCards));
        }
        let card = tx.draw(purpose, Deck::Terrain, &deck)?;
        if let Some(place) = deck.iter().position(|other| *other == card) {
            deck.remove(place);
        }
        let most = pack
            .terrain_kind(&card)
            .and_then(|kind| kind.most)
            .map_or(sectors, usize::from);
        if dealt.iter().filter(|other| **other == card).count() >= most {
            if tx
                .cards_in_hand()
                .is_none_or(|left| left >= sectors - dealt.len())
            {
                continue;
            }
            tx.breach(Breach::TooMuchTerrain, |_| {
                Error::refused(format!(
                    "The table has all the {} cards that it may.",
                    pack.terrain_name(&card)
                ))
                .hint(Hint::DrawAnother)
            })?;
        }
        dealt.push(card);
    }
    for terrain in dealt {
        table.sectors.push(Sector {
            terrain,
            facing: tx.die(purpose, 4)? as u8,
        });
    }
    tx.record(Event::TerrainDealt { battle, table })
}

pub fn swap(tx: &mut Transaction, battle: u32, [a, b]: [u8; 2]) -> Result<()> {
    let mut table = dealt(tx, battle)?;
    let (a, b) = (sector(&table, a)?, sector(&table, b)?);
    if a == b {
        return Err(
            Error::refused("A sector cannot be swapped with itself.").hint("Name two sectors.")
        );
    }
    table.sectors.make_mut().swap(a, b);
    tx.record(Event::TerrainAdjusted { battle, table })
}

pub fn turn(tx: &mut Transaction, battle: u32, number: u8, quarters: u8) -> Result<()> {
    let mut table = dealt(tx, battle)?;
    if !(1..=3).contains(&quarters) {
        return Err(Error::refused(
            "A card is turned by 1, 2 or 3 quarters, clockwise.",
        ));
    }
    let index = sector(&table, number)?;
    let facing = &mut table.sectors.make_mut()[index].facing;
    *facing = (*facing - 1 + quarters) % 4 + 1;
    tx.record(Event::TerrainAdjusted { battle, table })
}

fn dealt(tx: &Transaction, number: u32) -> Result<Table> {
    let battle = tx.state().battle(number)?;
    let table = battle.table.clone().filter(|_| !battle.void);
    table.ok_or_else(|| Error::refused(format!("Battle {number} has no terrain to adjust.")))
}

fn sector(table: &Table, number: u8) -> Result<usize> {
    let sectors = table.sectors.len();
    usize::from(number)
        .checked_sub(1)
        .filter(|&index| index < sectors)
        .ok_or_else(|| {
            Error::refused(format!("There is no sector {number}.")).hint(format!(
                "They count from 1 at the top left to {sectors} at the bottom right."
            ))
        })
}
