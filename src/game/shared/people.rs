//! Players and guests: their names, their ids, and joining a battle.

use super::year;
use crate::base::names::{fold, player_id};
use crate::base::{Error, Hint, Id, Result, Side, limits, text};
use crate::game::model::{Battle, Event, Player, Round, State, Transaction, Winner};
use crate::pack::Pack;

/// Refuses a name that could be taken for someone else's, for a side, or for a draw.
pub fn check_name<'a>(
    others: impl IntoIterator<Item = &'a Player>,
    pack: &Pack,
    name: &str,
) -> Result<()> {
    text::check("A player's name", name, limits::NAME_CHARS)?;
    let folded = fold(name);
    let sides = Side::BOTH
        .into_iter()
        .flat_map(|side| [side.id(), pack.sides[side].name.as_str()]);
    if sides
        .chain([Winner::Draw.id()])
        .any(|word| fold(word) == folded)
    {
        return Err(Error::refused(format!(
            "A player cannot be called \"{name}\": a result could not tell."
        ))
        .hint("Choose another name."));
    }
    match others.into_iter().find(|other| fold(&other.name) == folded) {
        Some(other) => Err(Error::refused(format!("The name \"{name}\" is taken by {}.", other.name)).hint(
            "Every player needs a name of their own. Playing alone, give each side its own commander.",
        )),
        None => Ok(()),
    }
}

/// A new player, with an id that will stay theirs whatever they are called later.
pub fn enlist(
    others: &[Player],
    pack: &Pack,
    name: &str,
    side: Side,
    guest: bool,
) -> Result<Player> {
    let name = name.trim();
    check_name(others, pack, name)?;
    let team = others
        .iter()
        .filter(|other| other.side == side && !other.guest && !other.retired);
    if !guest && team.count() >= limits::PLAYERS_A_SIDE {
        return Err(Error::refused(format!(
            "A side has at most {} players.",
            limits::PLAYERS_A_SIDE
        ))
        .hint(Hint::OthersAreGuests));
    }
    let plain = Some(player_id(name)).filter(|id| !id.is_empty());
    let mut ids = plain
        .into_iter()
        .chain((others.len() + 1..).map(|n| format!("player-{n}")));
    let id = ids
        .find(|id| others.iter().all(|other| other.id != id.as_str()))
        .unwrap_or_default();
    Ok(Player {
        id: id.into(),
        name: name.to_owned(),
        side,
        guest,
        retired: false,
        away: false,
    })
}

/// Whose battle comes next, where a side's players take them in rotation.
pub fn next_in_rotation(state: &State, side: Side) -> Id {
    let next = state
        .team(side)
        .cycle()
        .nth(state.order.battles_led[side] % state.team(side).count().max(1));
    next.map(|player| player.id.clone()).unwrap_or_default()
}

pub fn join(
    tx: &mut Transaction,
    number: u32,
    side: Side,
    name: &str,
    instead: bool,
) -> Result<()> {
    let state = tx.state();
    let battle = state.battle(number)?.clone();
    if battle.void || battle.round == Some(Round::Consolidation) {
        return Err(Error::refused(format!(
            "Battle {number} is not fought on a table, so nobody joins it."
        )));
    }
    let known = state.player(name).ok().or(state.player_called(name));
    let player = match known.cloned() {
        Some(player) => player,
        None => {
            let guest = enlist(&state.players, &state.pack, name, side, true)?;
            tx.record(Event::PlayerAdded(guest.clone()))
                .map(|()| guest)?
        }
    };
    if player.side != side && !player.guest {
        let own = tx.state().pack.side(player.side);
        return Err(
            Error::refused(format!("{} plays for {own}.", player.name)).hint(Hint::JoinOwnSide {
                side: tx.state().pack.side_word(player.side),
            }),
        );
    }
    let present = |side: Side| battle.forces[side].has_place_for(&player.id);
    let promoted = instead && battle.forces[side].commander() != Some(&player.id);
    if !instead && battle.forces[side].absent.contains(&player.id) {
        let name = &player.name;
        return Err(match battle.is_open() && player.away {
            true => Error::refused(format!(
                "{name} has a place in battle {number}, but is away."
            ))
            .hint(Hint::WhenTheyReturn),
            false => Error::refused(format!(
                "{name} had a place in battle {number}, and left it."
            )),
        });
    }
    if present(side.enemy()) || (present(side) && !promoted) {
        return Err(Error::refused(format!(
            "{} is in battle {number} already.",
            player.name
        )));
    }
    tx.record(Event::PlayerJoined {
        battle: number,
        side,
        player: player.id,
        instead,
    })?;
    tx.record_all(year::reconsider(tx.state()))
}

/// Names the next leader that a battle lacks.
pub fn leader_in_rotation(state: &State, battle: &Battle) -> Option<Event> {
    let side = battle
        .sides()
        .into_iter()
        .find(|&side| battle.forces[side].leader.is_none())?;
    let player = next_in_rotation(state, side);
    Some(Event::LeaderNamed {
        battle: battle.number,
        side,
        player,
        seat: None,
        forced: true,
    })
}
