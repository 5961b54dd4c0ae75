//! Kinds of unit that a club names as it goes, where its game lets it.

use itertools::Itertools;

use crate::base::names::{fold, slug};
use crate::base::{Error, Id, Result, limits, text};
use crate::game::model::{Event, Transaction};
use crate::pack::Pack;

/// Only by a whole name: "Horse" may well be a new kind, and not short for "Horse artillery".
pub fn known<'a>(pack: &'a Pack, name: &str) -> Option<&'a Id> {
    let by = |same: &dyn Fn(&str) -> bool| {
        pack.units.iter().find(|unit| {
            let others = unit
                .aliases
                .iter()
                .chain(&unit.singular)
                .chain(&unit.plural);
            same(&fold(&unit.id))
                || [&unit.name]
                    .into_iter()
                    .chain(others)
                    .any(|it| same(&fold(it)))
        })
    };
    let wanted = fold(name);
    let found = (pack.unit(name))
        .or_else(|| by(&|own| own == wanted))
        .or_else(|| {
            by(&|own| {
                own.strip_suffix('s') == Some(&wanted) || wanted.strip_suffix('s') == Some(own)
            })
        });
    found.map(|unit| &unit.id)
}

/// The id of a kind of unit, which is put on the record if it is new.
pub fn unit(tx: &mut Transaction, name: &str) -> Result<Id> {
    let (pack, name) = (&tx.state().pack, name.split_whitespace().join(" "));
    if let Some(id) = known(pack, &name) {
        return Ok(id.clone());
    }
    if !tx.state().game.spec().umpired {
        return pack.find_unit(&name);
    }
    text::check("A unit's name", &name, limits::NAME_CHARS)?;
    if fold(&name) == "none" || !name.contains(char::is_alphabetic) {
        return Err(
            Error::refused(format!("A unit cannot be called \"{name}\"."))
                .hint("Give it a word, such as Foot."),
        );
    }
    let id = Id::from(slug(&name));
    tx.record(Event::UnitImprovised {
        unit: id.clone(),
        name: text::capitalised(&name).into(),
    })?;
    Ok(id)
}
