//! Writing the roster.

use crate::base::{Error, Id, Result, limits};
use crate::game::model::{Deed, DeedKind, Named, State};
use crate::pack::StartingName;

pub fn named<'a>(state: &'a mut State, id: &Id) -> Result<&'a mut Named> {
    let found = state
        .roster
        .make_mut()
        .iter_mut()
        .find(|named| named.id == *id);
    found.ok_or_else(|| Error::damaged(format!("There is no \"{id}\" on the roster.")))
}

pub fn add(state: &mut State, named: Named) -> Result<()> {
    if state.roster.len() >= limits::ROSTER_NAMES {
        return Err(Error::damaged(format!(
            "The roster has room for {} names.",
            limits::ROSTER_NAMES
        )));
    }
    if state.named(&named.id).is_some() {
        return Err(Error::damaged("Two names on the roster have the same id."));
    }
    state.roster.push(named);
    Ok(())
}

/// A pack's starting names join the roster, but for those that it has had already.
pub fn take_in_names(
    state: &mut State,
    names: &[StartingName],
    earlier: &[StartingName],
) -> Result<()> {
    for starting in names
        .iter()
        .filter(|new| earlier.iter().all(|old| old.name != new.name))
    {
        if state.on_roster_as(&starting.name).is_none() {
            add(state, state.new_name(starting.clone(), None))?;
        }
    }
    Ok(())
}

pub fn add_deed(state: &mut State, who: &Id, kind: DeedKind, battle: Option<u32>) -> Result<()> {
    let deed = Deed {
        kind,
        battle,
        year: state.calendar.year,
        period: state.calendar.period.clone(),
        results: state.results,
    };
    let deeds = &mut named(state, who)?.deeds;
    if deeds.len() >= limits::DEEDS_OF_A_NAME {
        return Err(Error::damaged(format!(
            "A name has room for {} honours and fates.",
            limits::DEEDS_OF_A_NAME
        )));
    }
    deeds.push(deed);
    Ok(())
}

pub fn retract(state: &mut State, who: &Id, place: usize) -> Result<()> {
    let deeds = &mut named(state, who)?.deeds;
    if !(1..=deeds.len()).contains(&place) {
        return Err(Error::damaged(
            "There is no such honour or fate to take back.",
        ));
    }
    deeds.remove(place - 1);
    Ok(())
}
