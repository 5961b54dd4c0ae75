//! What the setting up of a battle rests on, and how a correction would have changed it.

use crate::base::{Id, Side, Sides};
use crate::dice::StepName;
use crate::game::model::{Battle, Breach, Counts, Due, Event, Month, Season, State, Sum};
use crate::game::shared::manoeuvres::PRE_BATTLE;
use crate::game::shared::{army, attack, cards, draw};
use crate::pack::LeftToPlayers;

/// One way in which a battle would have been set up otherwise.
#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    /// It could not have been declared.
    Attack(Breach),
    Holder(Option<Side>),
    Time(Option<Season>, Option<Month>),
    Cards(Sides<i16>),
    Rerolls(Sides<i16>),
    /// A card that would have served this side.
    Card(Id, Side),
    /// None if a card would have called for another choice.
    Army(Side, Option<Counts>),
    PreBattleGame(bool),
    /// Whether the pack has Muster roll for the day, or for the terrain.
    Rolled(StepName, bool),
    /// A step that is over had another rule.
    Rule(StepName, String),
}

/// Whether the campaign as it is `after` a correction forbids an attack that it allowed `before`.
pub fn forbids(before: &State, after: &State, battle: &Battle) -> bool {
    objection(before, battle).is_none() && objection(after, battle).is_some()
}

fn objection(state: &State, battle: &Battle) -> Option<Breach> {
    state.game.on_map()?;
    // It is itself this round's attack on its region.
    attack::objection(state, battle.attacker?, battle.region.as_ref()?)
        .filter(|&breach| breach != Breach::AttackedThisRound)
}

/// How the part of a battle that has been set up would differ, with the campaign as it is `after` a correction
/// and not as it was `before`. None if the correction is nothing to it, and empty if it puts things back.
pub fn differences(before: &State, after: &State, battle: &Battle) -> Option<Vec<Difference>> {
    let was = premises(before, battle);
    let mut changed = premises(after, battle);
    changed.retain(|premise| !was.contains(premise));
    if changed.is_empty() {
        return None;
    }
    changed.retain(|premise| !is_so(premise, battle));
    Some(changed)
}

fn totals(sum: impl Fn(Side) -> Option<Sum>) -> Sides<i16> {
    Sides::each(|side| sum(side).map_or(0, |sum| sum.total))
}

fn premises(state: &State, battle: &Battle) -> Vec<Difference> {
    use Difference::*;
    let forces = Side::BOTH.map(|side| &battle.forces[side]);
    let mut premises = Vec::from_iter(objection(state, battle).map(Attack));
    premises.extend(
        battle
            .region
            .as_ref()
            .map(|region| Holder(state.holder(region))),
    );
    premises.push(Time(state.calendar.season, state.calendar.month));
    if forces.iter().any(|force| force.cards_due.is_some()) {
        premises.push(Cards(totals(|side| {
            let force = &battle.forces[side];
            force
                .cards_due
                .as_ref()
                .and(draw::cards_due(state, battle, side))
        })));
    }
    if forces.iter().any(|force| force.rerolls_due.is_some()) {
        premises.push(Rerolls(totals(|side| {
            state.game.on_map()?.rerolls_due(state, battle, side)
        })));
    }
    for side in battle
        .sides()
        .into_iter()
        .filter(|&side| battle.forces[side].army.is_some())
    {
        let fitting = state.retained(side).filter(|(card, owner)| {
            state
                .pack
                .card(card)
                .is_some_and(|card| cards::could_serve(state, battle, card, owner))
        });
        premises.extend(fitting.map(|(card, _)| Card(card.clone(), side)));
        premises.push(Army(side, army_of(state, battle, side)));
    }
    let is_past_it = battle.weather.is_some() || battle.is_ready();
    if state.game.on_map().is_some() && (is_past_it || battle.manoeuvres.is_some()) {
        premises.push(PreBattleGame(state.house.has(PRE_BATTLE)));
    }
    if battle.is_ready() && battle.region.is_some() {
        let LeftToPlayers { turns, terrain } = state.pack.left_to_players();
        premises.extend([
            Rolled(StepName::Start, !turns),
            Rolled(StepName::Terrain, !terrain),
        ]);
    }
    let steps = [
        (
            StepName::Recruit,
            forces.iter().any(|force| force.recruits.is_some()),
        ),
        (StepName::Weather, battle.weather.is_some()),
        (StepName::Start, battle.start.is_some()),
        (StepName::Terrain, battle.table.is_some()),
    ];
    let done = steps.into_iter().filter(|&(_, is_done)| is_done);
    premises.extend(done.map(|(step, _)| Rule(step, state.ruleset().rule(step))));
    premises
}

fn army_of(state: &State, battle: &Battle, side: Side) -> Option<Counts> {
    let Due::Record(events) = army::due_of(state, battle, side)? else {
        return None;
    };
    match events.first()? {
        Event::ArmySettled { army, .. } => Some(army.units.clone()),
        _ => None,
    }
}

/// Whether the battle was set up so all the same.
fn is_so(premise: &Difference, battle: &Battle) -> bool {
    match premise {
        Difference::Attack(_) | Difference::Rule(..) => false,
        Difference::Holder(holder) => *holder == battle.holder,
        Difference::Time(season, month) => (*season, *month) == (battle.season, battle.month),
        Difference::Cards(due) => *due == totals(|side| battle.forces[side].cards_due.clone()),
        Difference::Rerolls(due) => *due == totals(|side| battle.forces[side].rerolls_due.clone()),
        Difference::Card(card, side) => battle.served_by(card) == Some(*side),
        Difference::Army(side, units) => {
            units.as_ref() == battle.forces[*side].army.as_ref().map(|army| &army.units)
        }
        Difference::Rolled(StepName::Terrain, is_dealt) => *is_dealt == battle.table.is_some(),
        Difference::Rolled(_, is_rolled) => *is_rolled == battle.start.is_some(),
        Difference::PreBattleGame(is_played) => *is_played == battle.manoeuvres.is_some(),
    }
}
