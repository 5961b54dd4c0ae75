//! Picking actions in secret: together, under seal, or by dice.

use crate::base::text::{list, sha256_hex};
use crate::base::{Error, Hint, Id, Result, Side, Sides};
use crate::dice::{RollPurpose, StepName};
use crate::game::model::{
    Breach, Command, Due, Event, Manoeuvres, Pick, State, Step, Transaction, not_due,
};
use crate::game::shared::flow;
use crate::pack::Pack;

/// What a side picks to leave its action to the solo opponent's die.
pub const LEFT_TO_DICE: &str = "dice";

pub(super) fn manoeuvres(state: &State, battle: u32) -> Result<&Manoeuvres> {
    state.battle(battle)?.manoeuvres.as_deref().ok_or_else(|| {
        Error::refused(format!("Battle {battle} has had no pre-battle game."))
            .hint("Chance decks come with it: see the pre-battle house rule.")
    })
}

/// The actions that may follow a side's last, in the order that the solo die counts them.
pub fn allowed_after(pack: &Pack, last: Option<&Id>) -> Vec<Id> {
    let actions = pack
        .pre_battle
        .actions
        .iter()
        .map(|action| action.id.clone());
    actions.filter(|id| Some(id) != last).collect()
}

fn allowed(state: &State, game: &Manoeuvres, side: Side) -> Vec<Id> {
    allowed_after(
        &state.pack,
        game.turns.last().map(|turn| &turn.actions[side]),
    )
}

fn picks(state: &State, game: &Manoeuvres, side: Side) -> Vec<Id> {
    allowed(state, game, side)
        .into_iter()
        .chain([LEFT_TO_DICE.into()])
        .collect()
}

fn is_sealed(game: &Manoeuvres, side: Side) -> bool {
    matches!(game.picks[side], Some(Pick::Sealed(_)))
}

pub fn commitment(key: &str, pick: &str) -> String {
    sha256_hex(format!("muster-action-v1:{key}:{pick}"))
}

pub fn due(state: &State, battle: u32, game: &Manoeuvres) -> Due {
    let purpose = RollPurpose::new(StepName::SoloAction).battle(battle);
    match (&game.picks.royalist, &game.picks.parliament) {
        (None | Some(Pick::Sealed(_)), _) | (_, None | Some(Pick::Sealed(_))) => {
            Due::Action { battle }
        }
        (Some(Pick::LeftToDice), Some(Pick::LeftToDice)) => Due::Roll(purpose),
        (Some(Pick::LeftToDice), _) => Due::Roll(purpose.side(Side::Royalist)),
        (_, Some(Pick::LeftToDice)) => Due::Roll(purpose.side(Side::Parliament)),
        (Some(Pick::Action(royalist)), Some(Pick::Action(parliament))) => {
            let actions = Sides {
                royalist: royalist.clone(),
                parliament: parliament.clone(),
            };
            let gain = |side: Side| {
                state
                    .pack
                    .pre_battle
                    .action(&actions[side])
                    .map_or(0, |action| action.points)
            };
            let points = Sides::each(|side| game.points[side].saturating_add(gain(side).into()));
            Event::ActionsRevealed {
                battle,
                actions,
                points,
            }
            .into()
        }
    }
}

pub fn steps(state: &State, battle: u32) -> Vec<Step> {
    let Ok(game) = manoeuvres(state, battle) else {
        return Vec::new();
    };
    let step = |side, options: Vec<Command>| {
        Step::new(state, StepName::Action, Some(battle), side, options)
    };
    let waiting: Vec<Side> = Side::BOTH
        .into_iter()
        .filter(|&side| game.picks[side].is_none())
        .collect();
    if waiting.is_empty() {
        let sealed = Side::BOTH.into_iter().filter(|&side| is_sealed(game, side));
        return sealed
            .map(|side| step(Some(side), vec![Command::OpenAction { key: String::new() }]))
            .collect();
    }
    let choices = Sides::each(|side| match waiting.contains(&side) {
        true => picks(state, game, side).into_iter().map(Some).collect(),
        false => vec![None],
    });
    let pairs = choices.royalist.iter().flat_map(|royalist| {
        let pair = |parliament: &Option<Id>| {
            Command::actions(Sides {
                royalist: royalist.clone(),
                parliament: parliament.clone(),
            })
        };
        choices.parliament.iter().map(pair)
    });
    vec![step(
        waiting.first().copied().filter(|_| waiting.len() == 1),
        pairs.collect(),
    )]
}

fn check_allowed(state: &State, game: &Manoeuvres, side: Side, pick: &Id) -> Result<()> {
    let picks = picks(state, game, side);
    if picks.contains(pick) {
        return Ok(());
    }
    // The refused action is not repeated here, in case the other side is watching.
    Err(Error::refused(format!(
        "That action is not open to {} this turn.",
        state.pack.side(side)
    ))
    .hint(format!(
        "The rule: {}",
        state.ruleset().rule(StepName::Action)
    ))
    .hint(format!("Pick {}.", list(picks, "or"))))
}

fn already_picked(state: &State, side: Side) -> Error {
    Error::refused(format!(
        "The action of {} is picked already.",
        state.pack.side(side)
    ))
}

fn picked(battle: u32, side: Side, pick: &Id) -> Event {
    Event::ActionPicked {
        battle,
        side,
        action: Some(pick.clone()).filter(|pick| pick != LEFT_TO_DICE),
    }
}

pub fn pick(tx: &mut Transaction, battle: u32, picks: Sides<Option<&Id>>) -> Result<()> {
    let game = manoeuvres(tx.state(), battle)?.clone();
    let undecided = |side: Side| picks[side].is_none() && game.picks[side].is_none();
    let gives_away = |side: Side| {
        picks[side].is_some_and(|pick| pick != LEFT_TO_DICE) && undecided(side.enemy())
    };
    if let Some(side) = Side::BOTH
        .into_iter()
        .find(|&side| gives_away(side) && game.picks[side].is_some())
    {
        let next = Hint::OtherSidePicks {
            side: tx.state().pack.side_word(side.enemy()),
        };
        return Err(already_picked(tx.state(), side).hint(next));
    }
    if picks == Sides::default() || Side::BOTH.into_iter().any(gives_away) {
        return Err(Error::refused(
            "An action cannot go on the record until the other side has picked too.",
        )
        .hint(Hint::GiveBothActions {
            sides: Side::BOTH.map(|side| tx.state().pack.side_word(side)),
        })
        .hint(Hint::OrSealTheAction));
    }
    for side in Side::BOTH {
        let Some(pick) = picks[side] else { continue };
        if is_sealed(&game, side) {
            tx.breach(Breach::SealedAction, |state| {
                already_picked(state, side).hint(Hint::OpenTheAction)
            })?;
        } else if game.picks[side].is_some() {
            return Err(already_picked(tx.state(), side).hint("Give only the other side's."));
        }
        check_allowed(tx.state(), &game, side, pick)?;
        tx.record(picked(battle, side, pick))?;
    }
    Ok(())
}

/// The command that seals `pick` under `key`. Only here can the pick be judged, as the ledger never sees it.
pub fn seal_action(state: &State, side: Side, pick: &Id, key: &str) -> Result<Command> {
    match flow::due(state) {
        Due::Action { battle } => check_allowed(state, manoeuvres(state, battle)?, side, pick)?,
        due => return Err(not_due(state, &due, "No action", Some(StepName::Action))),
    }
    Ok(Command::SealAction {
        side,
        commitment: commitment(key, pick),
    })
}

pub fn seal(tx: &mut Transaction, battle: u32, side: Side, commitment: &str) -> Result<()> {
    if manoeuvres(tx.state(), battle)?.picks[side].is_some() {
        return Err(already_picked(tx.state(), side).hint(Hint::TakeTheActionBack));
    }
    tx.record(Event::ActionSealed {
        battle,
        side,
        commitment: commitment.to_owned(),
    })
}

pub fn open(tx: &mut Transaction, battle: u32, key: &str) -> Result<()> {
    let state = tx.state();
    let game = manoeuvres(state, battle)?;
    if let Some(side) = Side::BOTH
        .into_iter()
        .find(|&side| game.picks[side].is_none())
    {
        return Err(Error::refused(format!(
            "Nothing is opened before the action of {} is in.",
            state.pack.side(side)
        ))
        .hint(Hint::PickFirst {
            side: state.pack.side_word(side),
        }));
    }
    let opened = Side::BOTH.into_iter().find_map(|side| {
        let fits = |pick: &Id| game.picks[side] == Some(Pick::Sealed(commitment(key, pick)));
        picks(state, game, side)
            .into_iter()
            .find(fits)
            .map(|pick| picked(battle, side, &pick))
    });
    let sealed = Side::BOTH.into_iter().filter(|&side| is_sealed(game, side));
    tx.record(opened.ok_or_else(|| {
        let wrong = Error::refused("That key opens no sealed action.").hint(Hint::UseThisTurnsKey);
        sealed.fold(wrong, |error, side| {
            error.hint(Hint::StateTheAction {
                side: state.pack.side_word(side),
            })
        })
    })?)
}

pub fn roll(tx: &mut Transaction, battle: u32) -> Result<()> {
    let mut rolled = false;
    for side in Side::BOTH {
        let game = manoeuvres(tx.state(), battle)?;
        // When both sides are left to dice, their dice may be typed one at a time.
        let out_of_typed_dice = rolled && tx.dice_in_hand() == Some(0);
        if game.picks[side] != Some(Pick::LeftToDice) || out_of_typed_dice {
            continue;
        }
        let allowed = allowed(tx.state(), game, side);
        let face = tx.die(
            RollPurpose::new(StepName::SoloAction)
                .battle(battle)
                .side(side),
            6,
        )? as usize;
        let action = allowed.get((face - 1) * allowed.len() / 6).cloned();
        tx.record(Event::ActionPicked {
            battle,
            side,
            action,
        })?;
        rolled = true;
    }
    Ok(())
}
