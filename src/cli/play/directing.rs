//! The questions for what an umpire directs, for a tally and for a roll on a table. Each is None if the person stops.

use super::more::pick;
use crate::app::{AsGiven, Move};
use crate::base::Side;
use crate::cli::out::Out;
use crate::cli::prompt;
use crate::game::{self, Direction, State, TableInput};
use crate::report::wording;

/// None within is no answer.
fn any(out: &Out, question: &str) -> Option<Option<String>> {
    prompt::ask(out, question)
        .filter(|answer| answer != "q")
        .map(|it| Some(it).filter(|it| !it.is_empty()))
}

fn needed(out: &Out, question: &str) -> Option<String> {
    any(out, question)?
}

fn sides(state: &State) -> [(&str, Option<String>); 2] {
    Side::BOTH.map(|side| (state.pack.sides[side].name.as_str(), Some(side.to_string())))
}

/// Fills in one that a step has offered.
pub fn complete(out: &Out, state: &State, offered: Direction<AsGiven>) -> Option<Move> {
    Some(Move::Direct(match offered {
        Direction::Advance { label } => Direction::Advance {
            label: any(out, &format!("What is it called? [{label}]:"))?.map_or(label, Into::into),
        },
        Direction::Battle { .. } => battle(out, state)?,
        other => other,
    }))
}

fn battle(out: &Out, state: &State) -> Option<Direction<AsGiven>> {
    let place = any(out, "Where? (Enter for nowhere in particular)")?;
    let players = |sides: &[Side]| -> Vec<_> {
        sides
            .iter()
            .flat_map(|&side| state.present(side))
            .map(|player| (&player.name, player))
            .collect()
    };
    let attacker = pick(out, "Who attacks?", players(&Side::BOTH))?;
    let defender = pick(out, "Who defends?", players(&[attacker.side.enemy()]))?;
    let asks_survivors = || {
        any(
            out,
            "Do the sides bring the survivors of the last battle? [y/N]",
        )
    };
    let survivors =
        state.results > 0 && asks_survivors()?.is_some_and(|answer| answer.starts_with(['y', 'Y']));
    let mut armies = Vec::new();
    for side in Side::BOTH {
        let question = format!(
            "The army of {}, such as 4 Foot, 2 Horse (Enter leaves it as it is):",
            state.pack.side(side)
        );
        armies.extend(any(out, &question)?.map(|army| format!("{side}:{army}")));
    }
    let [attacker, defender] =
        [attacker, defender].map(|player| state.handle(&player.id).to_owned());
    Some(Direction::Battle {
        place,
        attacker,
        defender,
        armies,
        survivors,
    })
}

pub fn hold(out: &Out, state: &State) -> Option<Move> {
    let region = needed(out, "Which region?")?;
    let holder = pick(
        out,
        "Who holds it?",
        sides(state).into_iter().chain([("Neither side", None)]),
    )?;
    Some(Move::Direct(Direction::Hold { region, holder }))
}

fn unfought(state: &State) -> Vec<(String, Option<String>)> {
    let open = game::round(state).filter(|battle| battle.is_open());
    open.map(|battle| {
        (
            format!("For {}", wording::battle(state, battle)),
            Some(battle.number.to_string()),
        )
    })
    .collect()
}

pub fn deal(out: &Out, state: &State) -> Option<Move> {
    let (battle, side) = (
        pick(out, "Which battle?", unfought(state))??,
        pick(out, "To whom?", sides(state))??,
    );
    let cards = pick(out, "How many?", (1..=6).map(|cards| (cards, cards)))?;
    Some(Move::Direct(Direction::Deal {
        battle,
        side,
        cards,
        typed: TableInput::default(),
    }))
}

pub fn tally(out: &Out, state: &State) -> Option<Move> {
    let known = state
        .tallies
        .names
        .iter()
        .map(|name| (name.as_str(), Some(name.clone())));
    let known = if state.tallies.names.is_empty() {
        None
    } else {
        pick(out, "Which?", known.chain([("A new one", None)]))?
    };
    Some(Move::Tally {
        is_new: known.is_none(),
        name: known.or_else(|| needed(out, "What is counted, such as Gold?").map(Into::into))?,
        owner: needed(
            out,
            "Whose? A side, a player, a region or a name on the roster:",
        )?,
        amount: needed(
            out,
            "+3 adds, -2 takes away and =10 sets it. Dice will do, as in +2d6:",
        )?,
        why: any(out, "Why? (Enter for no reason)")?.map(Into::into),
        table: TableInput::default(),
    })
}

pub fn roll_on_table(out: &Out, state: &State) -> Option<Move> {
    let tables = state.pack.roll_tables();
    let name = pick(
        out,
        "Which table?",
        tables
            .iter()
            .map(|it| (format!("{} ({})", it.name, it.dice), it.name)),
    )?;
    let mut battles = unfought(state);
    battles.push(("For the campaign".to_owned(), None));
    let battle = if battles.len() > 1 {
        pick(out, "What for?", battles)?
    } else {
        None
    };
    let modifier = loop {
        if let Ok(modifier) =
            any(out, "Any modifier, such as -1 [0]:")?.map_or(Ok(0), |typed| typed.parse())
        {
            break modifier;
        }
    };
    Some(Move::RollOnTable {
        name: name.to_string(),
        modifier,
        purpose: None,
        battle,
        table: TableInput::default(),
    })
}
