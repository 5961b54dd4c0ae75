//! Keeping the roster. It changes no army and no roll, so it needs no ruling.

use itertools::Itertools;

use crate::base::text::capitalised;
use crate::base::{Error, Id, Result, Side, limits, text};
use crate::game::model::{
    Battle, BattleKind, DeedKind, Event, Lot, Named, RosterChange, State, Transaction,
};
use crate::pack::StartingName;

pub fn change(tx: &mut Transaction, change: &RosterChange) -> Result<()> {
    let kind = match change {
        RosterChange::Add { unit, .. } => super::improvise::unit(tx, unit)?,
        _ => Id::new(),
    };
    let state = tx.state();
    let events = match change {
        RosterChange::Add {
            name, side, player, ..
        } => {
            let starting = StartingName {
                name: free_name(state, name, None)?,
                side: *side,
                unit: kind,
            };
            check_owner(state, *side, player)?;
            vec![Event::NameAdded(Box::new(
                state.new_name(starting, player.clone()),
            ))]
        }
        RosterChange::Rename { who, name } => {
            let (from, name) = (
                named(state, who)?.name.clone(),
                free_name(state, name, Some(who))?,
            );
            Vec::from_iter((from != name).then(|| Event::NameChanged {
                who: who.clone(),
                from,
                name,
            }))
        }
        RosterChange::Give { who, player } => {
            let named = named(state, who)?;
            check_owner(state, named.side, player)?;
            Vec::from_iter((named.player != *player).then(|| Event::NameGiven {
                who: who.clone(),
                player: player.clone(),
            }))
        }
        RosterChange::Serve { battle, who, side } => {
            let names: Vec<&Named> = who
                .iter()
                .unique()
                .map(|id| named(state, id))
                .try_collect()?;
            let sides = Side::BOTH
                .into_iter()
                .filter(|&own| *side == Some(own) || names.iter().any(|it| it.side == own));
            let own = |side| {
                names
                    .iter()
                    .copied()
                    .filter(|named| named.side == side)
                    .collect_vec()
            };
            sides
                .map(|side| serve(state, *battle, side, &own(side)))
                .try_collect()?
        }
        RosterChange::Honour { who, text, battle } => {
            text::check("The honour", text, limits::HONOUR_CHARS)?;
            let honoured = Event::NameHonoured {
                who: who.clone(),
                text: text.trim().into(),
                battle: *battle,
            };
            was_there(state, named(state, who)?, *battle)?
                .into_iter()
                .chain([honoured])
                .collect()
        }
        &RosterChange::Fate {
            ref who,
            fate,
            battle,
        } => {
            let named = named(state, who)?;
            check_fate(state, named, fate, battle)?;
            was_there(state, named, battle)?
                .into_iter()
                .chain([Event::FateMet {
                    who: who.clone(),
                    fate,
                    battle,
                }])
                .collect()
        }
        RosterChange::Retract { who } => vec![retraction(state, named(state, who)?)?],
    };
    tx.record_all(events)
}

/// Fixes who served, as a battle gets its result.
pub fn as_they_served<'a>(
    state: &'a State,
    battle: &'a Battle,
) -> impl Iterator<Item = Event> + 'a {
    let fixed = move |side| {
        let who: Box<[Id]> = state
            .serving(battle, side)
            .into_iter()
            .map(|named| named.id.clone())
            .collect();
        let sent = battle.forces[side].names.as_deref().unwrap_or_default();
        (battle.is_open() && *who != *sent).then_some(Event::NamesServed {
            battle: battle.number,
            side,
            who,
        })
    };
    Side::BOTH.into_iter().filter_map(fixed)
}

fn named<'a>(state: &'a State, id: &Id) -> Result<&'a Named> {
    state
        .named(id)
        .ok_or_else(|| Error::refused(format!("There is no \"{id}\" on the roster.")))
}

fn free_name(state: &State, name: &str, own: Option<&Id>) -> Result<Id> {
    text::check("The name", name, limits::NAME_CHARS)?;
    match state
        .on_roster_as(name)
        .filter(|other| Some(&other.id) != own)
    {
        Some(other) => Err(
            Error::refused(format!("{} is on the roster already.", other.name))
                .hint("Choose another name."),
        ),
        None => Ok(name.split_whitespace().join(" ").into()),
    }
}

fn check_owner(state: &State, side: Side, player: &Option<Id>) -> Result<()> {
    match player
        .as_ref()
        .map(|id| state.player(id))
        .transpose()?
        .filter(|it| it.side != side || it.retired)
    {
        Some(other) => Err(Error::refused(format!(
            "{} does not play for {}.",
            other.name,
            state.pack.side(side)
        ))
        .hint("Name a player of that side, or none.")),
        None => Ok(()),
    }
}

fn serve(state: &State, number: u32, side: Side, names: &[&Named]) -> Result<Event> {
    let battle = state.battle(number)?;
    let army = battle.forces[side]
        .army
        .as_ref()
        .filter(|_| battle.kind == BattleKind::Table && !battle.void);
    let army = army.ok_or_else(
        || match battle.is_open() && battle.kind == BattleKind::Table {
            true => Error::refused(format!("Battle {number} has no armies yet."))
                .hint("Say who serves once it is set up."),
            false => Error::refused(format!(
                "Battle {number} was not fought on a table, so nobody served in it."
            )),
        },
    )?;
    let there = state.serving(battle, side);
    for named in names.iter().filter(|named| !there.contains(named)) {
        if let Some(lot) = state.lot_before(named, battle) {
            return Err(out_of_the_war(
                named,
                lot,
                &format!("cannot serve in battle {number}"),
            ));
        }
    }
    for named in names.iter().filter(|_| battle.is_open()) {
        if let Some(other) = state.posted_elsewhere(named, number) {
            return Err(Error::refused(format!(
                "{} is at the table of battle {other}.",
                named.name
            ))
            .hint("Give that its result first, or say who serves there instead."));
        }
    }
    let wanted = names.iter().map(|named| &named.unit).counts();
    if let Some(named) = names
        .iter()
        .find(|named| wanted[&named.unit] > army.count(&named.unit).into())
    {
        let (side, has) = (
            capitalised(state.pack.side(side)),
            state.pack.units_of(&named.unit, army.count(&named.unit)),
        );
        let those = text::list(
            names
                .iter()
                .filter(|it| it.unit == named.unit)
                .map(|it| &it.name),
            "and",
        );
        return Err(Error::refused(format!(
            "{side} fielded {has} in battle {number}, which is too few for {those}."
        ))
        .hint("Name fewer of that kind."));
    }
    if let Some(gone) = there
        .iter()
        .find(|it| !names.contains(it) && it.deeds.iter().any(|deed| deed.battle == Some(number)))
    {
        return Err(Error::refused(format!(
            "{} has an honour or a fate from battle {number}.",
            gone.name
        ))
        .hint("Keep that name in, or take its honour or fate back first."));
    }
    Ok(Event::NamesServed {
        battle: number,
        side,
        who: names.iter().map(|named| named.id.clone()).collect(),
    })
}

fn out_of_the_war(named: &Named, lot: Lot, so: &str) -> Error {
    let error = Error::refused(format!("{} was {lot}, and {so}.", named.name));
    match lot {
        Lot::Killed => error.hint("If that was a mistake, take the fate back."),
        _ => error.hint("Record its return first."),
    }
}

/// To win an honour or meet a fate in a battle is to have served in it.
fn was_there(state: &State, named: &Named, battle: Option<u32>) -> Result<Option<Event>> {
    let Some(battle) = battle.map(|number| state.battle(number)).transpose()? else {
        return Ok(None);
    };
    let mut names = state.serving(battle, named.side);
    if names.contains(&named) && battle.forces[named.side].names.is_some() {
        return Ok(None);
    }
    names.extend((!names.contains(&named)).then_some(named));
    serve(state, battle.number, named.side, &names).map(Some)
}

fn check_fate(state: &State, named: &Named, fate: Lot, battle: Option<u32>) -> Result<()> {
    let place = |battle: &Battle| battle.outcome.as_ref().map(|outcome| outcome.place);
    let then = battle
        .map(|number| state.battle(number))
        .transpose()?
        .and_then(|battle| place(battle));
    let served_since = |later: &&Battle| {
        then.is_some() && place(later) > then && state.serving(later, named.side).contains(&named)
    };
    match (state.lot_of(named), fate) {
        (Some(Lot::Killed), _) => Err(out_of_the_war(named, Lot::Killed, "can meet no other fate")),
        (None, Lot::Returned) => Err(Error::refused(format!(
            "{} is serving already.",
            named.name
        ))),
        (Some(_), Lot::Returned) if battle.is_some() => {
            Err(Error::refused("A return belongs to no battle.").hint("Leave the battle out."))
        }
        (Some(lot), _) if lot == fate => Err(Error::refused(format!(
            "{} has been {lot} already.",
            named.name
        ))),
        (_, Lot::Killed | Lot::Disbanded) => {
            state
                .battles_after(0)
                .find(served_since)
                .map_or(Ok(()), |later| {
                    Err(Error::refused(format!(
                        "{} went on to serve in battle {}.",
                        named.name, later.number
                    ))
                    .hint("If that is wrong, first say who did serve there."))
                })
        }
        _ => Ok(()),
    }
}

fn retraction(state: &State, named: &Named) -> Result<Event> {
    let none = || {
        Error::refused(format!(
            "{} has no honour or fate to take back.",
            named.name
        ))
    };
    let last = state.deeds(named).next_back().ok_or_else(none)?;
    Ok(Event::DeedRetracted {
        who: named.id.clone(),
        place: 1 + named
            .deeds
            .iter()
            .position(|deed| std::ptr::eq(deed, last))
            .ok_or_else(none)?,
        fate: if let DeedKind::Fate(lot) = last.kind {
            Some(lot)
        } else {
            None
        },
    })
}
