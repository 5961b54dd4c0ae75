//! What may be done now, as requests that a front can offer.

use itertools::Itertools;

use super::staleness::Unseen;
use super::{App, Move};
use crate::base::{Error, Id, Result, Side, Sides, keywords};
use crate::campaign::{Campaign, KEY_EXPOSED};
use crate::dice::StepName;
use crate::game::{self, Command, State, Step, unoffered};
use crate::game::{BattleReport, TableInput};
use crate::ledger::Receipt;
use crate::report::next::{self, Label, Target};
use crate::report::{tables, wording};

keywords! {
    /// What a choice lacks.
    Need { Phrase, Key }
}

pub struct NextStep {
    pub step: StepName,
    pub side: Option<Side>,
    /// By name.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only JSON has it"))]
    pub player: Option<String>,
    pub battle: Option<u32>,
    /// Each will succeed, once given what `needs` lists.
    pub choices: Vec<Choice>,
    pub needs: Option<Need>,
    /// The step in a sentence.
    pub says: String,
    /// The players, by id, and what they are to do, such as "pick a region to attack".
    pub waits_for: Vec<Id>,
    pub task: String,
    /// What a newcomer needs to know before choosing.
    pub explains: Option<String>,
    /// For an attack: the cards that each side would draw at each target.
    pub targets: Vec<Target>,
    pub is_roll: bool,
    /// Its roll is a draw of cards.
    pub is_draw: bool,
}

pub struct Choice {
    pub request: Move,
    pub label: Label,
}

impl NextStep {
    /// For people: a result's winners are in the order that its question names them.
    pub fn choices_as_asked(&self, state: &State) -> Vec<&Choice> {
        let mut choices: Vec<&Choice> = self.choices.iter().collect();
        if let Some(battle) = self
            .battle
            .and_then(|number| state.battle(number).ok())
            .filter(|_| self.step == StepName::Result)
        {
            choices.sort_by_key(|choice| {
                battle
                    .possible_winners()
                    .iter()
                    .position(|winner| winner.id() == choice.label.id)
            });
        }
        choices
    }
}

impl App<'_> {
    /// The move that a choice stood for when it was offered. Whether it still stands is judged when it is made.
    pub fn choice_offered(&self, seen: &Receipt, id: &str) -> Result<Move> {
        let mut campaign = self.open(None)?;
        if !Unseen::since(Some(seen), &campaign)?.is_empty() {
            campaign = self.open(Some(seen.entry))?;
        }
        let mut choices = next_steps(&campaign)
            .into_iter()
            .take(1)
            .flat_map(|step| step.choices);
        let chosen = choices.find(|choice| !id.is_empty() && choice.label.id == id);
        chosen
            .map(|choice| choice.request)
            .ok_or_else(|| Error::refused("That is not one of the choices now."))
    }
}

/// A table for each player who is spare in a sitting.
pub fn second_commanders(state: &State) -> Vec<Choice> {
    let spare = game::sittings(state)
        .into_iter()
        .flat_map(|sitting| sitting.spare);
    let offer = |(player, number): (Id, u32)| {
        let (player, battle) = (state.player(&player).ok()?, state.battle(number).ok()?);
        Some(Choice {
            request: Move::Join {
                battle: number.to_string(),
                name: state.handle(&player.id).to_owned(),
                side: player.side.to_string(),
                instead: false,
            },
            label: Label::new(
                &player.id,
                format!("{} joins {}", player.name, wording::battle(state, battle)),
            ),
        })
    };
    spare.filter_map(offer).collect()
}

/// First things first. Empty only when the campaign is over.
pub fn next_steps(campaign: &Campaign) -> Vec<NextStep> {
    let state = campaign.state();
    let describe = |step: Step| {
        let choice = |option| {
            Some(Choice {
                request: request_for(state, option)?,
                label: next::label(state, &step, option),
            })
        };
        let needs_phrase = step.is_roll() && campaign.needs_phrase(&Command::roll());
        let next = NextStep {
            step: step.name,
            side: step.side,
            player: step
                .player
                .as_ref()
                .map(|player| state.name(player).to_owned()),
            battle: step.battle,
            choices: step.options.iter().filter_map(choice).collect(),
            needs: needs_phrase
                .then_some(Need::Phrase)
                .or(step.needs_key().then_some(Need::Key)),
            says: next::says(state, &step),
            waits_for: crate::report::waiting::waits_for(state, &step),
            task: next::task(state, &step),
            explains: (step.name == StepName::Order)
                .then(|| tables::seat_explained(state))
                .flatten(),
            targets: step
                .options
                .iter()
                .filter_map(|option| next::target(state, option))
                .collect(),
            is_roll: step.is_roll(),
            is_draw: state.is_draw(step.name),
        };
        let exposed = campaign
            .history()
            .seal
            .as_ref()
            .is_some_and(|seal| seal.exposed);
        if needs_phrase && exposed {
            reseal_first(next)
        } else {
            next
        }
    };
    game::pending(state).into_iter().map(describe).collect()
}

fn reseal_first(roll: NextStep) -> NextStep {
    let choice = Choice {
        request: Move::Reseal {
            reason: Some("recovered".into()),
        },
        label: Label::new("reseal", "Change the key"),
    };
    NextStep {
        choices: vec![choice],
        needs: None,
        task: "ask the keeper to change the key of the sealed dice".to_owned(),
        says: format!("{KEY_EXPOSED} The keeper must change the key before any more are rolled."),
        is_roll: false,
        is_draw: false,
        ..roll
    }
}

/// The option that [`Move::Choose`] with this word stands for, if one is offered.
pub(super) fn option_chosen(state: &State, word: &str) -> Option<Command> {
    let mut options = game::pending(state)
        .into_iter()
        .flat_map(|step| step.options);
    options.find(|option| matches!(request_for(state, option), Some(Move::Choose { option }) if option == word))
}

/// None for a command that no step offers.
#[deny(clippy::wildcard_enum_match_arm)]
fn request_for(state: &State, option: &Command) -> Option<Move> {
    let name = |id: &Id| id.to_string();
    let handle = |id: &Id| state.handle(id).to_owned();
    Some(match option {
        Command::Roll(_) => Move::Roll(TableInput::default()),
        Command::Order { players } => Move::Order {
            players: players.iter().map(handle).collect(),
        },
        Command::Attack { region, .. } => Move::Attack {
            region: name(region),
            big: false,
            ruling: None,
        },
        Command::StandIn { player } => Move::StandIn {
            player: handle(player),
        },
        Command::Back { players } => Move::Back {
            players: players.iter().map(handle).collect(),
        },
        Command::Pass { .. } => Move::Pass { ruling: None },
        Command::Defend { player, .. } => Move::Defend {
            player: handle(player),
            ruling: None,
        },
        Command::Choose { unit } => Move::Choose { option: name(unit) },
        Command::Reroll { unit } => Move::Reroll {
            unit: unit.as_ref().map(name),
        },
        Command::Action {
            royalist,
            parliament,
            ..
        } => {
            let picks = Sides {
                royalist: royalist.as_ref().map(name),
                parliament: parliament.as_ref().map(name),
            };
            Move::Action {
                picks,
                ruling: None,
            }
        }
        Command::OpenAction { .. } => Move::OpenAction { key: String::new() },
        Command::Result { battle, winner, .. } => Move::Result {
            battle: battle.to_string(),
            winner: winner.to_string(),
            story: BattleReport::default(),
        },
        Command::Next => Move::Next,
        Command::Direct { direction } => {
            Move::Direct(super::directions::as_given(state, direction)?)
        }
        Command::SealAction { .. } | unoffered!() => return None,
    })
}

/// The secret actions that a side may pick now; none, if its pick is not due.
pub fn open_actions(state: &State, side: Side) -> Vec<Id> {
    let options = game::pending(state)
        .into_iter()
        .flat_map(|step| step.options);
    let picks = options.filter_map(|option| match (option, side) {
        (Command::Action { royalist: pick, .. }, Side::Royalist)
        | (
            Command::Action {
                parliament: pick, ..
            },
            Side::Parliament,
        ) => pick,
        _ => None,
    });
    picks.unique().collect()
}
