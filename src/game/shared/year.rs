//! How a campaign on the map starts, passes from year to year, and ends.

use std::sync::Arc;

use crate::base::text::list;
use crate::base::{Error, Hint, Result, Side};
use crate::game::model::Winner;
use crate::game::model::{CampaignSetup, Ending, Event, Founding, MapGame, State};
use crate::pack::Pack;

pub fn set_out(setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
    let pack = &setup.pack;
    if Side::BOTH.iter().any(|&side| setup.armies[side].is_some()) {
        return Err(
            Error::refused("Armies are given only for a one-off battle.")
                .hint(Hint::ArmiesAreForOneBattle),
        );
    }
    let (first, last) = (
        pack.first_year,
        setup.house_rules.last_year().unwrap_or(pack.last_year),
    );
    let year = setup.year.unwrap_or(first);
    if !(first..=last).contains(&year) {
        return Err(Error::refused(format!(
            "The campaign runs from {first} to {last}, so it cannot be {year}."
        ))
        .hint(Hint::GiveAYearOfTheWar));
    }
    share_out(setup, founding)?;
    let control = &founding.control;
    if let Some(side) = Side::BOTH
        .into_iter()
        .find(|side| !control.values().any(|holder| holder == side))
    {
        return Err(
            Error::refused(format!("No region is held by {}.", pack.side(side))).hint(
                Hint::GiveHoldsToo {
                    side: pack.side_word(side),
                },
            ),
        );
    }
    let free: Vec<_> = pack
        .regions
        .iter()
        .filter(|region| !control.contains_key(&region.id))
        .collect();
    if (year > first || pack.all_held) && !free.is_empty() {
        let free = list(free.iter().map(|region| &region.name), "and");
        return Err(Error::refused(format!(
            "No region is free after {first}, but nobody holds {free}."
        ))
        .hint(Hint::ShareOutEveryRegion));
    }
    founding.year = Some(year);
    Ok(())
}

/// Gives each side the regions that it starts with.
pub fn share_out(setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
    let (pack, control) = (&setup.pack, Arc::make_mut(&mut founding.control));
    if setup.holds == Default::default() {
        control.extend(
            pack.regions
                .iter()
                .filter_map(|region| Some((region.id.clone(), region.start?))),
        );
    }
    for side in Side::BOTH {
        for region in setup.holds[side].iter().flatten() {
            if control.insert(region.clone(), side) == Some(side.enemy()) {
                return Err(Error::refused(format!(
                    "Both sides cannot hold {}.",
                    pack.region_name(region)
                )));
            }
        }
    }
    Ok(())
}

/// The first year's opening, if it is still to come.
pub fn opening(game: &dyn MapGame, state: &State) -> Option<Event> {
    let year = state.founding.year.unwrap_or(state.pack.first_year);
    state
        .calendar
        .year
        .is_none()
        .then(|| game.year_begins(state, year))
}

pub fn next(game: &dyn MapGame, state: &State) -> Event {
    match state.calendar.year.filter(|&year| year < state.last_year()) {
        Some(year) => game.year_begins(state, year + 1),
        None => end(state),
    }
}

/// Who wins, for the quick reference.
pub fn victory(pack: &Pack) -> String {
    let valued = pack
        .regions
        .iter()
        .filter_map(|region| Some(format!("{} counts {}", region.name, region.value?)));
    match list(valued, "and") {
        none if none.is_empty() => "The side with more regions wins.".to_owned(),
        valued => format!("The side with more points wins: {valued}, and any other region 1."),
    }
}

/// A side with no region left has lost.
pub fn wipe_out(state: &State) -> Option<Event> {
    let score = state.score();
    (score.royalist == 0 || score.parliament == 0).then(|| end(state))
}

fn end(state: &State) -> Event {
    end_with(state, state.leader().into())
}

pub fn end_with(state: &State, winner: Winner) -> Event {
    let regions = state.score();
    let wins = state
        .pack
        .title
        .as_ref()
        .map(|_| state.wins())
        .unwrap_or_default();
    let most = wins.values().max();
    let best = state
        .players
        .iter()
        .filter(|player| most.is_some() && wins.get(&player.id) == most);
    let lord_protector = best.map(|player| player.id.clone()).collect();
    Event::CampaignEnded(Arc::new(Ending {
        winner,
        points: state.points(),
        regions,
        lord_protector,
    }))
}

/// After a ruling on a finished campaign: takes back the ending, unless it still stands.
pub fn reconsider(state: &State) -> Option<Event> {
    let ending = state.ending.clone()?;
    // An umpire's verdict stands, but the title follows the results.
    if state.game.spec().umpired {
        return Some(end_with(state, ending.winner))
            .filter(|now| *now != Event::CampaignEnded(ending));
    }
    let unended = State {
        ending: None,
        ..state.clone()
    };
    (super::flow::due(&unended) != Event::CampaignEnded(ending).into())
        .then_some(Event::CampaignResumed)
}
