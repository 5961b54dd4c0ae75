//! The club's side of a campaign: how long it will take, who meets whom, and tonight's tables.

use serde::Serialize;

use super::wording;
use crate::base::Side;
use crate::base::text::{capitalised, count, list};
use crate::game::{self, Round, SECOND_COMMANDERS, State};

#[derive(Debug, Serialize)]
pub struct Outlook {
    /// On the table. Passes and a side that is wiped out make it fewer.
    pub battles: u32,
    /// At one sitting a night.
    pub nights: u32,
    pub says: String,
    /// For uneven teams.
    pub offer: Option<Offer>,
}

#[derive(Debug, Serialize)]
pub struct Offer {
    /// A house rule, as `KEY=VALUE`.
    pub set: String,
    pub battles: u32,
    pub nights: u32,
    pub says: String,
}

pub fn outlook(state: &State) -> Outlook {
    let length = |state: &State| {
        state
            .game
            .on_map()
            .map_or([u32::from(!state.game.spec().umpired); 2], |game| {
                game.battles_and_nights(state)
            })
    };
    let in_words = |[battles, nights]: [u32; 2]| {
        format!(
            "{} over {}",
            count(battles, "battle"),
            count(nights, "club night")
        )
    };
    let own @ [battles, nights] = length(state);
    let [royalists, parliament] = Side::BOTH.map(|side| state.team(side).count());
    let mut shared = state.clone();
    std::sync::Arc::make_mut(&mut shared.house).adopt(SECOND_COMMANDERS);
    let other = length(&shared);
    let offer = (other != own).then(|| Offer {
        set: SECOND_COMMANDERS.to_string(),
        battles: other[0],
        nights: other[1],
        says: format!(
            "With {royalists} players against {parliament}, some fight twice in a round while others wait. \
             If the spare players take turns as second commanders, everyone plays every night, and it is {}.",
            in_words(other)
        ),
    });
    let about = if state.game.on_map().is_some() {
        "about "
    } else {
        ""
    };
    Outlook {
        battles,
        nights,
        says: match state.game.spec().umpired {
            true => "It runs for as long as its umpire says.".to_owned(),
            false => format!("That makes {about}{}.", in_words(own)),
        },
        offer,
    }
}

/// One sitting, in words.
#[derive(Serialize)]
pub struct Tables {
    pub title: String,
    /// "Table 1. Battle 3 (Wales): Rupert with Goring against Fairfax".
    pub tables: Vec<String>,
    pub spare: Option<String>,
}

pub fn tonight(state: &State) -> Vec<Tables> {
    let sittings = game::sittings(state);
    let table = |&number: &u32| {
        let battle = state.battle(number).ok()?;
        let (_, table) = game::table_of(state, number)?;
        Some(format!(
            "Table {table}. {}: {}",
            capitalised(&wording::battle(state, battle)),
            wording::everyone_in(state, battle)
        ))
    };
    let told = sittings.iter().map(|sitting| {
        let spare = list(
            sitting.spare.iter().map(|(player, _)| state.name(player)),
            "and",
        );
        Tables {
            title: if sittings.len() == 1 && sitting.number == 1 {
                "Tonight's tables".to_owned()
            } else {
                format!("Tonight's tables, sitting {}", sitting.number)
            },
            tables: sitting.battles.iter().filter_map(table).collect(),
            spare: match sitting.spare.len() {
                0 => None,
                1 => Some(format!(
                    "{spare} is spare, and could be a second commander."
                )),
                _ => Some(format!(
                    "{spare} are spare, and could be second commanders."
                )),
            },
        }
    });
    told.collect()
}

/// "Away: Hopton. Nobody is here for Parliament."
#[cfg(not(target_family = "wasm"))]
pub fn absences(state: &State) -> Option<String> {
    let away = state
        .players
        .iter()
        .filter(|player| player.away && !player.retired);
    let names = list(away.map(|player| &player.name), "and");
    let deserted = Side::BOTH
        .into_iter()
        .filter(|&side| state.present(side).next().is_none());
    let deserted: String = deserted
        .map(|side| format!(" Nobody is here for {}.", state.pack.side(side)))
        .collect();
    (!names.is_empty()).then(|| format!("Away: {names}.{deserted}"))
}

/// For a seat, by its index, that has yet to attack: "attacks in the early round, against Hopton or Goring".
pub fn meeting(state: &State, seat: usize) -> Option<String> {
    let game = state
        .game
        .on_map()
        .filter(|_| seat >= state.order.turns_this_year && !state.calendar.year_closed)?;
    let round = game
        .round_of_seat(state, seat)
        .filter(|_| state.calendar.round != Some(Round::Consolidation))?;
    let defenders = game.defenders_against(state, seat);
    let against = list(defenders.iter().map(|player| state.name(player)), "or");
    Some(format!(
        "attacks in the {round} round{}{against}",
        if against.is_empty() { "" } else { ", against " }
    ))
}

/// What naming the next seat means.
pub fn seat_explained(state: &State) -> Option<String> {
    let seat = state.order.seats.len();
    let attacks = meeting(state, seat)?;
    Some(format!(
        "A seat is a place in the year's order of play. Seat {} {attacks}, and defends in the other round. \
         Each attack is met by an enemy from the other half of the order.",
        seat + 1
    ))
}
