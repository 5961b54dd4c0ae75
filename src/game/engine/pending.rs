//! What may be done now, as commands that will succeed. Every player, human or not, goes by this.

use crate::base::Id;
use crate::dice::StepName;
use crate::game::model::{Command, Decision, Due, State, Step, Winner};
use crate::game::shared::{attack, flow, manoeuvres};

/// First things first. Empty only when the campaign is over.
pub fn pending(state: &State) -> Vec<Step> {
    match flow::due(state) {
        // Only a ledger from an older revision of the rules can stop here.
        Due::Record(_) => {
            let mut ahead = Decision {
                state: state.clone(),
                events: Vec::new(),
            };
            match flow::settle(&mut ahead) {
                Ok(Due::Nothing) | Err(_) => {
                    vec![Step::new(
                        state,
                        StepName::Result,
                        None,
                        None,
                        [Command::Next],
                    )]
                }
                Ok(due) => steps(&ahead.state, due),
            }
        }
        due => steps(state, due),
    }
}

fn steps(state: &State, due: Due) -> Vec<Step> {
    let step = match due {
        Due::Record(_) | Due::Nothing => return Vec::new(),
        Due::Action { battle } => return manoeuvres::actions::steps(state, battle),
        Due::Results(battles) => {
            let results = battles.into_iter().map(|battle| result(state, battle));
            return results.chain(directions(state)).collect();
        }
        Due::Umpire => return Vec::from_iter(directions(state)),
        Due::Roll(purpose) => Step::new(
            state,
            purpose.step,
            purpose.battle,
            purpose.side,
            [Command::roll()],
        ),
        Due::Order { side, players } => {
            let options = players.into_iter().map(|player| Command::Order {
                players: vec![player],
            });
            Step::new(state, StepName::Order, None, Some(side), options)
        }
        Due::Attack { side, player } => {
            let attack = |region: &Id| Command::Attack {
                region: region.clone(),
                big: false,
                ruling: None,
            };
            let attacks = attack::targets(state, side).map(attack);
            let mut step = Step::new(state, StepName::Attack, None, Some(side), attacks);
            if step.options.is_empty() || attack::may_pass_by_choice(state) {
                step.options.push(Command::Pass { ruling: None });
            }
            Step {
                player: Some(player),
                ..step
            }
        }
        Due::Defend {
            battle,
            side,
            players,
        } => {
            let options = players.into_iter().map(|(player, _)| Command::Defend {
                player,
                ruling: None,
            });
            Step::new(state, StepName::Defend, Some(battle), Some(side), options)
        }
        Due::StandIn {
            battle,
            side,
            absent,
            players,
        } => {
            let options = players
                .into_iter()
                .map(|player| Command::StandIn { player });
            Step {
                player: Some(absent),
                ..Step::new(state, StepName::StandIn, battle, Some(side), options)
            }
        }
        Due::Wait { side } => {
            let options = state.team(side).map(|player| Command::Back {
                players: vec![player.id.clone()],
            });
            Step::new(state, StepName::Wait, None, Some(side), options)
        }
        Due::Choose {
            battle,
            side,
            card,
            units,
        } => {
            let options = units.into_iter().map(|unit| Command::Choose { unit });
            Step {
                card: Some(card),
                ..Step::new(state, StepName::Choose, Some(battle), Some(side), options)
            }
        }
        Due::Reroll {
            battle,
            side,
            units,
        } => {
            let options = units
                .into_iter()
                .map(Some)
                .chain([None])
                .map(|unit| Command::Reroll { unit });
            Step::new(state, StepName::Reroll, Some(battle), Some(side), options)
        }
    };
    vec![step]
}

fn directions(state: &State) -> Option<Step> {
    let options = state
        .game
        .directions(state)
        .into_iter()
        .map(Command::direct);
    Some(Step::new(state, StepName::Umpire, None, None, options))
        .filter(|step| !step.options.is_empty())
}

fn result(state: &State, battle: u32) -> Step {
    let options = Winner::ALL.iter().map(|&winner| Command::Result {
        battle,
        winner,
        report: Box::default(),
    });
    Step::new(state, StepName::Result, Some(battle), None, options)
}
