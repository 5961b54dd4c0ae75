//! A tally and its owner, as a person names them.

use crate::base::names::{self, Candidate, fold};
use crate::base::text::{excerpt, list};
use crate::base::{Error, Hint, Id, Result};
use crate::game::{Owner, State};

/// A slip of the pen would split one tally in two, so a name that is near to another has to be meant.
pub(super) fn name(state: &State, typed: &str, is_new: bool) -> Result<Id> {
    if let Some(known) = state.tallies.called(typed) {
        return Ok(known.clone());
    }
    let is_near = |known: &&Id| {
        !is_new && !typed.trim().is_empty() && names::are_alike(known, &excerpt(typed))
    };
    match list(state.tallies.names.iter().filter(is_near), "or") {
        none if none.is_empty() => Ok(typed.into()),
        near => Err(Error::refused(format!(
            "There is no tally called \"{}\". Did you mean {near}?",
            excerpt(typed)
        ))
        .hint(Hint::SayTheTallyIsNew)),
    }
}

pub(super) fn existing(state: &State, typed: &str) -> Result<Id> {
    names::find(
        "tally",
        typed,
        state
            .tallies
            .names
            .iter()
            .map(|name| Candidate::id(name, name)),
    )
}

pub(super) fn owner(state: &State, typed: &str) -> Result<Owner> {
    let all: Vec<Owner> = state.owners().collect();
    if let Some(owner) = all.iter().find(|owner| owner.handle() == typed) {
        return Ok(owner.clone());
    }
    let kind = typed
        .split_once(':')
        .filter(|(kind, _)| all.iter().any(|owner| owner.kind() == fold(kind)));
    let (kind, name) = kind.map_or((None, typed), |(kind, name)| (Some(fold(kind)), name));
    let owners = all
        .iter()
        .filter(|owner| kind.as_ref().is_none_or(|kind| kind == owner.kind()));
    let namesakes: Vec<&Owner> = owners
        .clone()
        .filter(|owner| fold(state.owner_name(owner)) == fold(name))
        .collect();
    match namesakes[..] {
        [only] => return Ok(only.clone()),
        [] => {}
        _ => {
            let spellings = list(namesakes.iter().map(|owner| owner.handle()), "or");
            let error = Error::refused(format!(
                "More than one owner is called \"{}\".",
                excerpt(name)
            ));
            return Err(error.hint(format!("Write {spellings}.")));
        }
    }
    let known = owners.map(|owner| {
        let aliases = match owner {
            Owner::Side(side) => &state.pack.sides[*side].aliases[..],
            Owner::Region(id) => state
                .pack
                .region(id)
                .map_or(&[][..], |region| &region.aliases),
            Owner::Player(_) | Owner::Name(_) => &[],
        };
        Candidate::new(owner.clone(), owner.id(), state.owner_name(owner)).or(aliases)
    });
    names::find("side, player, region or name on the roster", name, known)
}
