//! What comes next: each pending step with its options, in words and as commands.

use itertools::join;
use serde::Serialize;

use super::{commands, wording};
use crate::base::text::{capitalised, count};
use crate::base::{Id, Side, Sides};
use crate::dice::{DiceSource, StepName};
use crate::game::{self, Command, LEFT_TO_DICE, State, Step, Winner};
use crate::pack::house::CARDS_BY_DICE;

#[derive(Debug, Serialize)]
pub struct Pending {
    pub step: StepName,
    pub side: Option<Side>,
    pub player: Option<String>,
    pub battle: Option<u32>,
    /// Each is the arguments of a command that will succeed, once given what `needs` lists.
    pub options: Vec<Vec<String>>,
    pub needs: Vec<&'static str>,
    /// The step in a sentence.
    pub says: String,
    /// For an attack: the cards that each side would draw at each target.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Target>,
    /// Each option in words, for a menu.
    #[serde(skip)]
    pub labels: Vec<String>,
    #[serde(skip)]
    pub is_roll: bool,
    /// Its roll is a draw of cards.
    #[serde(skip)]
    pub is_draw: bool,
}

#[derive(Debug, Serialize)]
pub struct Target {
    pub region: Id,
    pub cards_due: Option<Sides<i16>>,
}

pub fn pending(state: &State) -> Vec<Pending> {
    let sealed = matches!(state.founding.dice, DiceSource::Sealed { .. });
    let report = |step: Step| Pending {
        step: step.name,
        side: step.side,
        player: step.player.as_ref().map(|player| state.name(player).to_owned()),
        battle: step.battle,
        options: step.options.iter().map(commands::words).collect(),
        needs: [(sealed && step.is_roll(), "phrase"), (step.needs_key(), "key")]
            .into_iter()
            .filter_map(|(needed, what)| needed.then_some(what))
            .collect(),
        says: says(state, &step),
        targets: step.options.iter().filter_map(|option| target(state, option)).collect(),
        labels: step.options.iter().map(|option| label(state, &step, option)).collect(),
        is_roll: step.is_roll(),
        is_draw: is_draw(state, step.name),
    };
    game::pending(state).into_iter().map(report).collect()
}

fn is_draw(state: &State, step: StepName) -> bool {
    matches!(step, StepName::Terrain | StepName::Event)
        || step == StepName::Cards && !state.house.has(CARDS_BY_DICE)
}

fn target(state: &State, option: &Command) -> Option<Target> {
    let Command::Attack { region, .. } = option else { return None };
    let game = state.game().on_map()?;
    let cards =
        Sides::try_each(|side| game.cards_due(state, side, region, false).map(|due| due.total).ok_or(()));
    Some(Target { region: region.clone(), cards_due: cards.ok() })
}

fn says(state: &State, step: &Step) -> String {
    let pack = &state.pack;
    let battle = step.battle.and_then(|number| state.battle(number).ok());
    let which = battle.map(|battle| wording::battle(state, battle)).unwrap_or_default();
    let side = step.side.map_or("both sides", |side| pack.side(side));
    let who =
        step.player.as_ref().map_or(side.to_owned(), |player| format!("{} ({side})", state.name(player)));
    let force = battle.zip(step.side).map(|(battle, side)| &battle.forces[side]);
    match step.name {
        StepName::Order => {
            format!("A player is to be named for seat {}, by {side}.", state.order.seats.len() + 1)
        }
        StepName::Attack if matches!(step.options[..], [Command::Pass { .. }]) => {
            format!("{who} has no target, and must pass.")
        }
        StepName::Attack => format!("{who} picks a region to attack."),
        StepName::Defend => format!("A defender is to be named for {which}, by {side}."),
        StepName::Choose => {
            format!(
                "{who} chooses for card {} in {which}.",
                pack.card_name(step.card.as_deref().unwrap_or_default())
            )
        }
        StepName::Reroll => {
            let due = force.and_then(|force| {
                Some(i64::from(force.rerolls_due.as_ref()?.total) - force.rerolls.len() as i64)
            });
            format!("{who} has {} left in {which}.", count(due.unwrap_or(0), "re-roll"))
        }
        StepName::Action if step.needs_key() => format!("{who} opens the sealed action for {which}."),
        StepName::Action => {
            let turn =
                battle.and_then(|battle| battle.manoeuvres.as_ref()).map_or(0, |game| game.turns.len()) + 1;
            format!("Turn {turn} before {which}: a secret action is due from {who}.")
        }
        StepName::Result => match battle {
            Some(battle) => {
                format!("Fight {which}, {}, and record who won.", wording::opponents(state, battle))
            }
            None => "The rules have something to record.".to_owned(),
        },
        StepName::Cards => {
            let due = battle.zip(step.side).and_then(|(battle, side)| {
                state.game().on_map()?.cards_due(state, side, battle.region.as_ref()?, battle.big)
            });
            format!("Draw {} for {who} in {which}.", count(due.map_or(0, |due| due.total), "card"))
        }
        name => {
            let verb = if is_draw(state, name) { "Draw" } else { "Roll" };
            let whose = step.side.map(|_| format!(" of {who}")).unwrap_or_default();
            let place = battle.map(|_| format!(" in {which}")).unwrap_or_default();
            format!("{verb} for {}{whose}{place}.", name.purpose())
        }
    }
}

fn label(state: &State, step: &Step, option: &Command) -> String {
    let pack = &state.pack;
    let force = || Some(&state.battle(step.battle?).ok()?.forces[step.side?]);
    match option {
        Command::Order { players } => join(players.iter().map(|player| state.name(player)), ", "),
        Command::Defend { player, .. } => state.name(player).to_owned(),
        Command::Attack { region, .. } => {
            let name = pack.region_name(region);
            let first = step.side.unwrap_or(Side::Royalist);
            let each = |word: &str, number: &dyn Fn(Side) -> String| {
                let both =
                    [first, first.enemy()].map(|side| format!("{} {}", pack.sides[side].name, number(side)));
                format!("{name} ({word}: {})", join(both, ", "))
            };
            match target(state, option).and_then(|target| target.cards_due) {
                Some(cards) => each("cards", &|side| cards[side].to_string()),
                None => each("regions beside it", &|side| state.borders(side, region).count().to_string()),
            }
        }
        Command::Pass { .. } => "Pass".to_owned(),
        Command::Choose { unit } => {
            let options =
                step.card.as_ref().and_then(|card| pack.card(card)).map_or(&[][..], |card| card.options());
            options
                .iter()
                .find(|option| option.unit() == unit)
                .map_or(unit.to_string(), |o| capitalised(&o.phrase(pack)))
        }
        Command::Reroll { unit: None } => "Keep the dice as they are".to_owned(),
        Command::Reroll { unit: Some(unit) } => {
            let now = force().and_then(|force| {
                Some((force.recruit_dice.as_ref()?.get(unit)?, force.recruits.as_ref()?.get(unit)?))
            });
            let (face, units) = now.unwrap_or((&0, &0));
            format!("{} (the die shows {face}, for {})", pack.unit_name(unit), count(units, "unit"))
        }
        Command::Action { royalist, parliament, .. } => {
            let name = |pick: &Id| {
                if pick == LEFT_TO_DICE {
                    "Leave it to dice".into()
                } else {
                    pack.pre_battle.action_name(pick).to_owned()
                }
            };
            join([royalist, parliament].into_iter().flatten().map(name), " and ")
        }
        Command::Result { winner: Winner::Draw, .. } => "A draw".to_owned(),
        Command::Result { battle, winner, .. } => {
            let side = winner.side().unwrap_or(Side::Royalist);
            let commander = state.battle(*battle).ok().and_then(|battle| battle.forces[side].commander());
            format!("{} ({})", pack.sides[side].name, commander.map_or("", |player| state.name(player)))
        }
        _ => String::new(),
    }
}
