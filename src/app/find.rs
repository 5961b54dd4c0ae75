//! What a person typed for dice, a target, a winner or an army, as faces and ids.

use crate::base::names::{self, Candidate, fold};
use crate::base::text::{excerpt, items, list};
use crate::base::{Error, Hint, Id, Result, Side, Sides};

use crate::game::{self, Command, Counts, LEFT_TO_DICE, State, Winner};
use crate::pack::Pack;

/// Faces as a person writes them, with commas or spaces between them.
pub fn read_faces(written: &[String]) -> Result<Vec<u32>> {
    let face = |typed: &str| {
        typed.parse().map_err(|_| {
            Error::refused(format!("No die can show \"{}\".", excerpt(typed)))
                .hint(Hint::WriteFaces)
        })
    };
    items(written)
        .flat_map(str::split_whitespace)
        .map(face)
        .collect()
}

pub(super) fn target(state: &State, named: &str) -> Result<Id> {
    state.map_game()?;
    state.pack.find_region(named).map_err(|unknown| {
        let options = game::pending(state)
            .into_iter()
            .flat_map(|step| step.options);
        let targets = options.filter_map(|option| match option {
            Command::Attack { region, .. } => Some(state.pack.region_name(&region).to_owned()),
            _ => None,
        });
        match list(targets, "or") {
            none if none.is_empty() => unknown,
            targets => unknown.hint(format!("Legal targets: {targets}.")),
        }
    })
}

pub fn action(state: &State, named: &str) -> Result<Id> {
    let actions = state
        .pack
        .pre_battle
        .actions
        .iter()
        .map(|action| Candidate::id(&action.id, &action.name));
    names::find(
        "action",
        named,
        actions.chain([Candidate::new(
            LEFT_TO_DICE.into(),
            LEFT_TO_DICE,
            LEFT_TO_DICE,
        )]),
    )
}

/// A side, `draw`, or anyone who fought in the battle.
pub(super) fn winner(state: &State, number: u32, named: &str) -> Result<Winner> {
    let battle = state.battle(number)?;
    let mut known: Vec<Candidate<Winner>> = state
        .pack
        .side_candidates(|side| Some(side).into())
        .collect();
    known.push(Candidate::new(
        Winner::Draw,
        Winner::Draw.id(),
        Winner::Draw.id(),
    ));
    for side in Side::BOTH {
        let mut present: Vec<_> = battle.forces[side].people().collect();
        present.sort();
        present.dedup();
        known.extend(
            present
                .into_iter()
                .map(|id| Candidate::new(Some(side).into(), id, state.name(id))),
        );
    }
    let player = state
        .players
        .iter()
        .find(|player| fold(&player.name) == fold(named));
    if let Some(absent) =
        player.filter(|player| known.iter().all(|known| known.id != player.id.as_str()))
    {
        let choices = list(known.iter().map(|known| known.name), "or");
        return Err(
            Error::refused(format!("{} did not fight in battle {number}.", absent.name))
                .hint(format!("The winner is one of: {choices}.")),
        );
    }
    // A player's own name goes before a side's nickname.
    let named = player.map_or(named, |player| &player.id);
    names::find("side or commander in that battle", named, known)
}

/// By its number, a letter (A is 1), or its terrain.
pub(super) fn sector(state: &State, battle: u32, named: &str) -> Result<u8> {
    if let &[letter @ b'a'..=b'f'] = named.trim().to_ascii_lowercase().as_bytes() {
        return Ok(letter - b'a' + 1);
    }
    if let Ok(number) = named.trim().parse() {
        return Ok(number);
    }
    let sectors = state
        .battle(battle)?
        .table
        .iter()
        .flat_map(|table| &table.sectors);
    let known = sectors.zip(1..).map(|(sector, number)| {
        Candidate::new(
            number,
            &sector.terrain,
            state.pack.terrain_name(&sector.terrain),
        )
    });
    names::find("sector", named, known)
        .map_err(|error| error.hint("A sector's number always works."))
}

/// Any number of `UNIT=COUNT`.
pub fn unit_counts(pack: &Pack, written: &[String]) -> Result<Counts> {
    let count = |item: &str| {
        let parts = item
            .split_once('=')
            .and_then(|(unit, count)| Some((unit, count.trim().parse().ok()?)));
        let (unit, count) = parts.ok_or_else(|| {
            let unit = pack.units.first().map_or("horse", |unit| &unit.id);
            Error::refused(format!("\"{}\" is not a unit with a count.", excerpt(item)))
                .hint(Hint::WriteAUnitCount { unit: unit.into() })
        })?;
        Ok((pack.find_unit(unit)?, count))
    };
    items(written).map(count).collect()
}

/// Any number of `SIDE:UNIT=COUNT,…`, or `SIDE:none`. A commander's name will do for the side.
pub(super) fn losses(
    state: &State,
    battle: u32,
    written: &[String],
) -> Result<Sides<Option<Counts>>> {
    let mut losses = Sides::<Option<Counts>>::default();
    for list in written {
        let unsaid = || {
            let (side, unit) = (
                state.pack.side_word(Side::Royalist),
                state.pack.units.last().map_or("", |it| &it.id),
            );
            Error::refused(format!(
                "\"{}\" does not say whose losses they are.",
                excerpt(list)
            ))
            .hint(format!("Write them like {side}:{unit}=1."))
        };
        let (whose, units) = list.split_once(':').ok_or_else(unsaid)?;
        let side = winner(state, battle, whose.trim())?
            .side()
            .ok_or_else(unsaid)?;
        let own = losses[side].get_or_insert_default();
        if units.trim().eq_ignore_ascii_case("none") {
            let army = state.battle(battle)?.forces[side]
                .army
                .iter()
                .flat_map(|army| army.units.keys());
            own.extend(army.map(|unit| (unit.clone(), 0)));
            continue;
        }
        for item in items(&[units.to_owned()]) {
            for (unit, lost) in unit_counts(&state.pack, &[item.to_owned()])? {
                if own.insert(unit.clone(), lost).is_some() {
                    let unit = state.pack.unit_name(&unit);
                    return Err(Error::refused(format!("{unit} is counted twice."))
                        .hint("Give each side's units once."));
                }
            }
        }
    }
    Ok(losses)
}

/// `SIDE=…`, where `what` stands for the rest in a message.
pub(super) fn side_and<'t>(
    pack: &Pack,
    written: &'t str,
    what: &'static str,
) -> Result<(Side, &'t str)> {
    let (side, rest) = written.split_once('=').ok_or_else(|| {
        Error::refused(format!(
            "\"{}\" does not say which side it is for.",
            excerpt(written)
        ))
        .hint(Hint::WriteTheSide {
            side: pack.side_word(Side::Royalist),
            what,
        })
    })?;
    Ok((pack.find_side(side)?, rest))
}

/// `SIDE:UNITS`, in its two parts.
pub fn whose_army<'t>(pack: &Pack, written: &'t str) -> Result<(&'t str, &'t str)> {
    written.split_once(':').ok_or_else(|| {
        let side = pack.side_word(Side::Royalist);
        let unit = pack.listed_units().next().map_or("Foot", |unit| &unit.id);
        Error::refused(format!(
            "\"{}\" does not say whose army it is.",
            excerpt(written)
        ))
        .hint(format!("Write it like {side}:{unit}=4."))
    })
}

pub fn any_battle(state: &State, named: Option<String>) -> Result<Option<u32>> {
    named.map(|battle| state.find_battle(&battle)).transpose()
}

/// The side that a region is given to. None leaves it free.
pub fn holder(state: &State, named: Option<String>) -> Result<Option<Side>> {
    let side = named.map(|side| state.find_side(&side)).transpose();
    side.map_err(|unknown| unknown.hint(Hint::OrLeaveItFree))
}
