//! The pre-battle game, by Peter of *Grid based wargaming - but not always*: alone, or before each
//! battle of a campaign.

pub mod actions;
pub mod decks;

use std::sync::Arc;

pub use actions::{LEFT_TO_DICE, seal_action};

use super::flow::{Due, Game};
use super::shared::people;
use super::{
    Army, ArmyChangeCause, Battle, BattleKind, CampaignSetup, Counts, Edge, EdgeCause, Ending, Event,
    Founding, Manoeuvres, State,
};
use crate::base::{Error, Result, Side, Sides, limits};
use crate::dice::{RollPurpose, StepName};
use crate::pack::Scale;
use crate::pack::house::PRE_BATTLE;

const TURNS: usize = 3;
const ADVANCES: usize = 2;

/// What the pre-battle game needs, where the house rules call for one. A game once begun is played
/// out, and a battle whose weather is rolled is past having one.
pub fn in_campaign(state: &State, battle: &Battle) -> Option<Due> {
    let wanted = state.house.has(PRE_BATTLE) && battle.weather.is_none();
    (wanted || battle.manoeuvres.is_some()).then(|| due(state, battle)).flatten()
}

fn due(state: &State, battle: &Battle) -> Option<Due> {
    let Some(game) = &battle.manoeuvres else {
        let deck =
            state.pack.pre_battle.chance.iter().map(|card| (card.id.clone(), card.copies.into())).collect();
        return Some(Event::ManoeuvresBegan { battle: battle.number, chance_deck: Arc::new(deck) }.into());
    };
    if game.ended {
        return edge(battle, game);
    }
    let all_actions = game.turns.iter().flat_map(|turn| Side::BOTH.map(|side| &turn.actions[side]));
    let advances =
        all_actions.filter(|id| state.pack.pre_battle.action(id).is_some_and(|action| action.advances));
    let over = game.turns.len() >= TURNS || advances.count() >= ADVANCES;
    Some(decks::event_due(state, battle.number, game).unwrap_or_else(|| match over {
        true => Due::Record(outcome(state, battle, game)),
        false => actions::due(state, battle.number, game),
    }))
}

/// Each side's last action changes its army.
fn outcome(state: &State, battle: &Battle, game: &Manoeuvres) -> Vec<Event> {
    let armies = Side::BOTH.into_iter().filter_map(|side| {
        let action = state.pack.pre_battle.action(&game.turns.last()?.actions[side])?;
        let mut army = Army::clone(battle.forces[side].army.as_ref()?);
        let now = i32::from(army.count(&action.unit));
        let count = match action.scale {
            Scale::Halved => now / 2,
            Scale::Doubled => now * 2,
        };
        army.set(&action.unit, count, ArmyChangeCause::Action, Some(&action.id));
        Some(army.settled(state, battle.number, side))
    });
    [Event::ManoeuvresEnded { battle: battle.number }].into_iter().chain(armies).collect()
}

fn edge(battle: &Battle, game: &Manoeuvres) -> Option<Due> {
    if battle.edge.is_some_and(|edge| edge.deploys_first.is_some()) {
        return None;
    }
    Some(match game.points.leader() {
        Some(side) => {
            let edge =
                Edge { chooser: side, cause: EdgeCause::MorePoints, deploys_first: Some(side.enemy()) };
            Event::EdgeSettled { battle: battle.number, edge }.into()
        }
        None => Due::Roll(RollPurpose::new(StepName::Edge).battle(battle.number)),
    })
}

/// The pre-battle game alone, and the one battle after it.
pub struct OneOff;

impl Game for OneOff {
    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
        if setup.year.is_some() || setup.holds != Default::default() {
            return Err(
                Error::refused("A one-off battle has no year and no regions.").hint("Leave them out.")
            );
        }
        let army = |side: Side| -> Result<Counts> {
            let stated = setup.armies[side].as_ref();
            let count = |unit: &crate::pack::Unit| {
                stated.and_then(|army| army.get(&unit.id)).copied().unwrap_or(unit.army)
            };
            let army: Counts = setup.pack.units.iter().map(|unit| (unit.id.clone(), count(unit))).collect();
            super::shared::army::check_counts(&army).map(|()| army)
        };
        founding.armies = Some(Sides::try_each(army)?);
        Ok(())
    }

    fn due(&self, state: &State) -> Due {
        if let Some(winner) = state.battles_after(0).find_map(Battle::winner) {
            let ending = Ending { winner, regions: Sides::default(), lord_protector: Vec::new() };
            return Event::CampaignEnded(Arc::new(ending)).into();
        }
        let Some(battle) = state.battles.last().filter(|battle| battle.is_open()) else {
            return Event::BattleDeclared {
                battle: state.battles.len() as u32 + 1,
                kind: BattleKind::Table,
                region: None,
                attacker: None,
                player: None,
                big: false,
                refights: None,
            }
            .into();
        };
        let stated = |side: Side| {
            let mut army =
                state.founding.armies.as_ref().map(|armies| armies[side].clone()).unwrap_or_default();
            army.retain(|unit, count| state.pack.unit(unit).is_some() && *count <= limits::UNITS_OF_A_KIND);
            army
        };
        (people::leader_in_rotation(state, battle).map(Due::from))
            .or_else(|| super::shared::army::due(state, battle, stated))
            .or_else(|| due(state, battle))
            .unwrap_or_else(|| Due::Results(vec![battle.number]))
    }

    fn deployment(&self, _: &Battle) -> Option<Due> {
        None
    }

    fn own_rule(&self, step: StepName) -> Option<&'static str> {
        (step == StepName::Result)
            .then_some("The result ends the game. Left to dice, it is a d6 each until one is higher.")
    }
}
