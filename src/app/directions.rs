//! An umpire's direction, from the names that a person gives to ids, and back.

use itertools::Itertools;

use super::AsGiven;
use super::card_lists::table_input;
use crate::base::names::{self, Candidate, fold};
use crate::base::text::{excerpt, items};
use crate::base::{Error, Id, Result, Sides, limits};
use crate::dice::Deck;
use crate::game::{self, Direction, State, StatedArmy, Winner};

pub(super) fn resolve(state: &State, asked: Direction<AsGiven>) -> Result<Direction> {
    let pack = &state.pack;
    Ok(match asked {
        Direction::Advance { label } => Direction::Advance { label },
        Direction::Battle {
            place,
            attacker,
            defender,
            armies: written,
            survivors,
        } => Direction::Battle {
            place: match place {
                Some(region) if !pack.regions.is_empty() => Some(pack.find_region(&region)?),
                name => name.map(Id::from),
            },
            attacker: state.find_player(&attacker)?,
            defender: state.find_player(&defender)?,
            armies: armies(state, &written)?,
            survivors,
        },
        Direction::Deal {
            battle,
            side,
            cards,
            typed,
        } => Direction::Deal {
            battle: state.find_battle(&battle)?,
            side: state.find_side(&side)?,
            cards,
            typed: *table_input(state, typed, Some(Deck::Campaign))?,
        },
        Direction::Hold { region, holder } => Direction::Hold {
            region: pack.find_region(&region)?,
            holder: super::find::holder(state, holder)?,
        },
        Direction::End { winner } => {
            let draw = Candidate::new(Winner::Draw, Winner::Draw.id(), Winner::Draw.id());
            let sides = pack.side_candidates(|side| Some(side).into()).chain([draw]);
            let by_player = state
                .player_called(&winner)
                .map(|player| Some(player.side).into());
            Direction::End {
                winner: by_player.map_or_else(|| names::find("side", &winner, sides), Ok)?,
            }
        }
    })
}

/// None for one that no step offers.
pub(super) fn as_given(state: &State, offered: &Direction) -> Option<Direction<AsGiven>> {
    Some(match offered {
        Direction::Advance { label } => Direction::Advance {
            label: label.clone(),
        },
        Direction::Battle {
            attacker, defender, ..
        } => Direction::Battle {
            place: None,
            attacker: state.handle(attacker).to_owned(),
            defender: state.handle(defender).to_owned(),
            armies: Vec::new(),
            survivors: false,
        },
        Direction::End { winner } => {
            let word = winner
                .side()
                .map_or(winner.to_string(), |side| state.pack.side_word(side).into());
            Direction::End { winner: word }
        }
        Direction::Deal { .. } | Direction::Hold { .. } => return None,
    })
}

/// Any number of `SIDE:UNIT=COUNT,…`. A player's name will do for the side.
fn armies(state: &State, written: &[String]) -> Result<Sides<Option<StatedArmy>>> {
    let mut armies = Sides::<Option<StatedArmy>>::default();
    for list in written {
        let (whose, units) = super::find::whose_army(&state.pack, list)?;
        let side = state
            .player_called(whose)
            .map_or_else(|| state.find_side(whose), |player| Ok(player.side))?;
        let lines = units.lines().map(String::from).collect_vec();
        let mut units = items(&lines)
            .flat_map(parted_by_and)
            .filter(|item| fold(item) != "none")
            .take(limits::UNIT_KINDS + 1)
            .peekable();
        let adjusts = units
            .peek()
            .is_some_and(|first| count_of(first).is_ok_and(|(.., is_signed)| is_signed));
        let army = armies[side].get_or_insert(StatedArmy {
            adjusts,
            ..StatedArmy::default()
        });
        for item in units {
            let (name, count, is_signed) = count_of(item)?;
            if is_signed != army.adjusts {
                let error =
                    Error::refused("Some of that army's numbers have a sign, and some have none.");
                return Err(error.hint(
                    "Give the whole army with no signs, or only the changes, each with + or -.",
                ));
            }
            let unit = game::known_unit(&state.pack, name)
                .cloned()
                .unwrap_or(name.into());
            if army.units.keys().any(|other| fold(other) == fold(&unit)) {
                let unit = excerpt(state.pack.unit_name(&unit));
                return Err(Error::refused(format!("{unit} is counted twice."))
                    .hint("Give each side's units once."));
            }
            army.units.insert(unit, count);
        }
    }
    Ok(armies)
}

/// "2 Horse and 1 Elephant" is two kinds, and "4 Pike and Shot" is one.
fn parted_by_and(item: &str) -> Vec<&str> {
    let item = item.strip_prefix("and ").unwrap_or(item);
    let is_figure = |c: char| c.is_ascii_digit() || "+-−".contains(c);
    let mut joints: Vec<_> = [" and ", " & ", " + "]
        .into_iter()
        .flat_map(|word| item.match_indices(word))
        .collect();
    joints.retain(|&(at, word)| {
        item[..at].ends_with(is_figure) || item[at + word.len()..].starts_with(is_figure)
    });
    joints.sort();
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, word) in joints {
        parts.extend(item.get(start..at));
        start = at + word.len();
    }
    parts.push(&item[start..]);
    parts
}

/// "Foot=4", "4 Foot", "4 x Foot" or "Foot 4", with whether the number has a sign. A name alone is one unit.
fn count_of(item: &str) -> Result<(&str, i16, bool)> {
    let is_count = |word: &str| {
        word.trim_start_matches(['+', '-', '−'])
            .trim_end_matches(['x', '×'])
            .parse::<f64>()
            .is_ok()
    };
    let is_count = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && is_count(word);
    let leading = item
        .split_once(' ')
        .filter(|(count, _)| is_count(count))
        .map(|(count, name)| {
            (
                name.trim_start()
                    .strip_prefix(['x', '×'])
                    .filter(|rest| rest.starts_with(' '))
                    .unwrap_or(name),
                count,
            )
        });
    let trailing = item
        .rsplit_once([' ', ':'])
        .filter(|(_, count)| is_count(count));
    let (name, count) = item
        .split_once('=')
        .or(leading)
        .or(trailing)
        .unwrap_or((item, "1"));
    let count = count.trim().trim_end_matches(['x', '×']).replace('−', "-");
    let most = limits::UNITS_OF_A_KIND;
    let number = count
        .parse::<i16>()
        .ok()
        .filter(|number| number.unsigned_abs() <= most)
        .ok_or_else(|| {
            Error::refused(format!(
                "\"{}\" is not a unit with a count of up to {most}.",
                excerpt(item)
            ))
            .hint("Write it like Foot=4, or 4 Foot.")
        })?;
    Ok((
        name.trim().trim_end_matches(':'),
        number,
        count.starts_with(['+', '-']),
    ))
}
