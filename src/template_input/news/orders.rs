//! What each player must do or bring next.

use itertools::Itertools;

use crate::base::text::{capitalised, count, list};
use crate::base::{Id, Side};
use crate::dice::StepName;
use crate::game::{self, Battle, BattleKind, Command, State, Step};
use crate::report::{next, waiting, wording};

pub struct Order {
    pub says: String,
    /// What may be attacked.
    pub targets: Option<String>,
    /// What to bring.
    pub armies: Option<String>,
}

/// Of any list, it names no more than `most`.
pub fn orders(state: &State, most: usize) -> Vec<Order> {
    let steps = game::pending(state);
    let is_no_fight =
        |step: &&Step| step.name != StepName::Result || step.is_roll() || step.battle.is_none();
    let first = steps
        .first()
        .filter(is_no_fight)
        .map(|step| of_step(state, step, most));
    let tables = state.battles_after(state.calendar.battles_before_year);
    let tables = tables
        .filter(|battle| battle.is_open() && battle.kind == BattleKind::Table)
        .collect_vec();
    let rest = tables
        .get(most..)
        .filter(|rest| !rest.is_empty())
        .map(|rest| Order {
            says: format!(
                "That leaves {} to be fought.",
                count(rest.len(), "more battle")
            ),
            targets: None,
            armies: None,
        });
    first
        .into_iter()
        .chain(
            tables
                .iter()
                .take(most)
                .map(|battle| of_table(state, battle)),
        )
        .chain(rest)
        .collect()
}

fn of_table(state: &State, battle: &Battle) -> Order {
    let place = wording::whereabouts(state, battle).map(|place| format!(", {place}"));
    let brings = |side| {
        let army = battle.forces[side]
            .army
            .as_ref()
            .filter(|army| !army.units.is_empty())?;
        let army = wording::units(&state.pack, &army.units);
        Some(format!(
            "{} will need {army}.",
            capitalised(wording::commander(state, battle, side))
        ))
    };
    Order {
        says: format!(
            "Battle {}: {}{}.",
            battle.number,
            wording::everyone_in(state, battle),
            place.unwrap_or_default()
        ),
        targets: None,
        armies: Some(battle.sides().into_iter().filter_map(brings).join(" "))
            .filter(|it| battle.is_ready() && !it.is_empty()),
    }
}

fn of_step(state: &State, step: &Step, most: usize) -> Order {
    let players = waiting::waits_for(state, step);
    let is_for_all = step.name == StepName::Action && players.len() > 1;
    let names = list(
        players.iter().take(most.max(2)).map(|id| state.name(id)),
        if is_for_all { "and" } else { "or" },
    );
    let names = if players.is_empty() {
        "The umpire".to_owned()
    } else {
        names
    };
    let says = format!(
        "{names} {} to {}",
        if is_for_all { "are" } else { "is" },
        next::task(state, step)
    );
    let attacker = match step.name {
        StepName::Attack => step.side.filter(|_| {
            step.options
                .iter()
                .any(|it| matches!(it, Command::Attack { .. }))
        }),
        StepName::Clock | StepName::Month => state.order.turn.as_ref().map(|turn| turn.side),
        _ => None,
    };
    let targets = attacker.and_then(|side| targets(state, side, most * 3));
    let then = if targets.is_some() && step.is_roll() {
        ", before any attack"
    } else {
        ""
    };
    Order {
        says: format!("{says}{then}."),
        targets,
        armies: None,
    }
}

fn targets(state: &State, side: Side, most: usize) -> Option<String> {
    let cards = |region: &Id| {
        let attack = Command::Attack {
            region: region.clone(),
            big: false,
            ruling: None,
        };
        next::target(state, &attack)?.cards_due
    };
    let all = game::targets(state, side).collect_vec();
    let named = all.iter().take(most).map(|region| {
        let odds = cards(region).map(|due| format!(" ({} and {})", due[side], due[side.enemy()]));
        format!(
            "{}{}",
            state.pack.region_name(region),
            odds.unwrap_or_default()
        )
    });
    let others = (all.len() > most).then(|| count(all.len() - most, "other"));
    let key = cards(all.first()?)
        .map(|_| ", with the attacker's cards and the defender's")
        .unwrap_or_default();
    Some(format!(
        "Open to attack{key}: {}.",
        list(named.chain(others), "and")
    ))
}
