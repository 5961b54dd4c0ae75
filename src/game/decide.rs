//! From a command to its events, or a refusal.

use super::flow::Due;
use super::shared::{attack, cards, contest, draw, field, people, remarks, result};
use super::transaction::Transaction;
use super::{Command, Event, State, evolve, marching, populous, pre_battle, umpire};
use crate::base::{Error, Result, Sides, limits, text};
use crate::dice::{RollPurpose, Roller, StepName};

/// A command's events, and the state that they leave.
#[derive(Debug)]
pub struct Decision {
    pub state: State,
    pub events: Vec<Event>,
}

impl Decision {
    pub(super) fn record(&mut self, event: Event) -> Result<()> {
        evolve(&mut self.state, &event).map_err(|fault| Error::refused(fault.message()))?;
        self.events.push(event);
        Ok(())
    }

    pub(super) fn record_all(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        events.into_iter().try_for_each(|event| self.record(event))
    }
}

/// Plays `command` and all that follows from it. No events means that there was nothing to do.
///
/// It takes the state by value because a command may take several steps, each on the last one's
/// outcome. Cloning a state is cheap.
pub fn decide(state: State, command: &Command, roller: &mut Roller) -> Result<Decision> {
    let asked = command.inner();
    let ruling = asked.ruling();
    if let Some(reason) = ruling {
        text::check("The reason for a ruling", reason, limits::TEXT_CHARS)?;
    }
    let mut tx = Transaction::new(state, roller, asked.typed(), ruling.is_some());
    if matches!(command, Command::Auto { .. }) {
        tx.record(Event::PickedAtRandom)?;
    }
    // An older revision of the rules may have stopped short of something that now follows by itself.
    let due = tx.decision.settle()?;
    act(&mut tx, asked, due)?;
    tx.decision.settle()?;
    if let (Some(reason), Some(waives)) = (ruling, tx.waived) {
        tx.decision.events.insert(0, Event::Ruled { reason: reason.clone(), waives });
    }
    Ok(tx.decision)
}

fn act(tx: &mut Transaction, command: &Command, mut due: Due) -> Result<()> {
    match (command, &due) {
        (Command::Roll(_), &Due::Roll(purpose)) => roll(tx, purpose),
        (Command::Roll(_), _) => Err(not_due(tx.state(), &due, "No roll", None)),
        (Command::Next, _) => {
            while let Due::Roll(purpose) = due {
                roll(tx, purpose)?;
                due = tx.decision.settle()?;
            }
            Ok(())
        }
        (Command::Order { players }, _) => populous::order::name_seats(tx, players, due),
        (Command::Attack { region, big, .. }, Due::Attack { side, player }) => {
            attack::declare(tx, *side, player, region, *big)
        }
        (Command::Pass { .. }, Due::Attack { side, player }) => attack::pass(tx, *side, player),
        (Command::Attack { .. } | Command::Pass { .. }, _) => {
            Err(not_due(tx.state(), &due, "No attack", Some(StepName::Attack)))
        }
        (Command::Defend { player, .. }, _) => attack::defend(tx, player, &due),
        (Command::Choose { unit }, Due::Choose { battle, side, card, units }) => {
            cards::choose(tx, *battle, *side, card, units, unit)
        }
        (Command::Choose { .. }, _) => Err(not_due(tx.state(), &due, "No choice", Some(StepName::Choose))),
        (Command::Reroll { unit }, Due::Reroll { battle, side, units }) => {
            marching::recruit::pick_up(tx, *battle, *side, units, unit)
        }
        (Command::Reroll { .. }, _) => Err(not_due(tx.state(), &due, "No re-roll", Some(StepName::Reroll))),
        (Command::Action { royalist, parliament, .. }, &Due::Action { battle }) => {
            let picks = Sides { royalist: royalist.as_ref(), parliament: parliament.as_ref() };
            pre_battle::actions::pick(tx, battle, picks)
        }
        (Command::SealAction { side, commitment }, &Due::Action { battle }) => {
            pre_battle::actions::seal(tx, battle, *side, commitment)
        }
        (Command::OpenAction { key }, &Due::Action { battle }) => pre_battle::actions::open(tx, battle, key),
        (Command::Action { .. } | Command::SealAction { .. } | Command::OpenAction { .. }, _) => {
            Err(not_due(tx.state(), &due, "No action", Some(StepName::Action)))
        }
        (Command::Result { battle, winner, report }, _) => {
            result::record(tx, *battle, Some(*winner), report, &due)
        }
        (Command::ResultByDice { battle, report, .. }, _) => result::record(tx, *battle, None, report, &due),
        (Command::Join { battle, side, name, instead }, _) => {
            people::join(tx, *battle, *side, name, *instead)
        }
        (Command::Use { battle, card, on }, _) => cards::use_card(tx, *battle, card, on),
        (Command::SwapTerrain { battle, sectors }, _) => field::swap(tx, *battle, *sectors),
        (Command::TurnTerrain { battle, sector, quarters }, _) => {
            field::turn(tx, *battle, *sector, *quarters)
        }
        (Command::Chance { battle, side, .. }, _) => pre_battle::decks::draw_chance(tx, *battle, *side),
        (Command::Note { text, battle, photos }, _) => remarks::note(tx, Some(text), *battle, photos),
        (Command::FreeRoll { roll, purpose, battle, .. }, _) => {
            remarks::free_roll(tx, *roll, purpose, *battle)
        }
        (Command::Umpire { ruling, .. }, _) => umpire::rule(tx, ruling, &due),
        (
            Command::New { .. }
            | Command::Auto { .. }
            | Command::Undo { .. }
            | Command::Reseal { .. }
            | Command::Recover { .. },
            _,
        ) => Err(Error::refused("That command is not a move in the game.")),
    }
}

fn roll(tx: &mut Transaction, purpose: RollPurpose) -> Result<()> {
    match (purpose.step, purpose.battle, purpose.side) {
        (StepName::Initiative, ..) => contest::initiative(tx),
        (StepName::Clock, ..) => populous::clock::roll(tx),
        (StepName::Month, ..) => marching::roll_month(tx),
        (StepName::Consolidation, Some(battle), _) => result::consolidate(tx, battle),
        (StepName::Cards, Some(battle), Some(side)) => draw::cards(tx, battle, side),
        (StepName::Recruit, Some(battle), Some(side)) => marching::recruit::roll(tx, battle, side),
        (StepName::RerollDie, Some(battle), Some(side)) => marching::recruit::reroll(tx, battle, side),
        (StepName::SoloAction, Some(battle), _) => pre_battle::actions::roll(tx, battle),
        (StepName::Event, Some(battle), Some(side)) => pre_battle::decks::draw_event(tx, battle, side),
        (StepName::Edge, Some(battle), _) => contest::edge(tx, battle),
        (StepName::Weather, Some(battle), _) => field::weather(tx, battle),
        (StepName::Start, Some(battle), _) => field::start(tx, battle),
        (StepName::Terrain, Some(battle), _) => field::terrain(tx, battle),
        (step, ..) => Err(Error::refused(format!("The {step} step is not a roll."))),
    }?;
    tx.nothing_left_over(purpose)
}

/// `what` is the start of the refusal, such as "No attack".
pub(super) fn not_due(state: &State, due: &Due, what: &str, step: Option<StepName>) -> Error {
    let instead = match due {
        Due::Nothing | Due::Record(_) => "the campaign is over".to_owned(),
        Due::Roll(purpose) => format!("the roll for {} comes first", purpose.step.purpose()),
        Due::Order { side, .. } => format!("{} must name a seat first", state.pack.side(*side)),
        Due::Attack { player, .. } => format!("it is for {} to attack", state.name(player)),
        Due::Defend { battle, .. } => format!("battle {battle} needs a defender first"),
        Due::Choose { card, .. } => format!("card {card} needs a choice first"),
        Due::Reroll { side, .. } => format!("{} may re-roll first", state.pack.side(*side)),
        Due::Action { .. } => "both sides must pick their actions first".to_owned(),
        Due::Results(_) => "there is a battle to fight".to_owned(),
    };
    let error = Error::refused(format!("{what} is due now: {instead}."));
    match step {
        Some(step) if *due != Due::Nothing => error.hint(format!("The rule: {}", state.game().rule(step))),
        _ => error,
    }
}
