//! Undo cannot buy new dice, but it can show them. This finds the decisions that were changed afterwards.

use std::collections::HashMap;

use crate::campaign::{Entry, History};
use crate::game::{Command, Event};

/// Entry `now` was made in place of the voided entry `before`, when the dice that followed were known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SecondThought {
    pub before: u32,
    pub now: u32,
}

/// A choice that bears on the dice or cards to come, or on the other side's secret.
fn decision(entry: &Entry) -> Option<&Command> {
    use Command::*;
    let command = entry.command.inner();
    let decides = matches!(
        command,
        Order { .. }
            | Attack { .. }
            | Pass { .. }
            | Defend { .. }
            | Choose { .. }
            | Reroll { .. }
            | Action { .. }
            | SealAction { .. }
            | ResultByDice { .. }
            | Result { .. }
    );
    decides.then_some(command)
}

/// The same decision, leaving aside notes and the like. Results are facts, unless dice were tried first.
fn same(before: &Command, now: &Command) -> bool {
    match (before, now) {
        (Command::Result { .. }, _) | (Command::ResultByDice { .. }, Command::ResultByDice { .. }) => true,
        _ => before == now,
    }
}

pub fn second_thoughts(entries: &[Entry]) -> Vec<SecondThought> {
    let rolled = |entry: &Entry| entry.events.iter().any(|event| event.roll().is_some());
    let entry = |seq: u32| &entries[seq as usize - 1];
    // Voided decisions, the next to be made again last, each with whether dice were seen after it.
    let mut awaited: Vec<(u32, bool)> = Vec::new();
    // Making a decision again does not make its maker forget.
    let mut inherited: HashMap<u32, bool> = HashMap::new();
    let (mut found, mut dice_seen) = (Vec::new(), false);
    for now in entries {
        for event in &now.events {
            let Event::EntriesVoided { entries: voided, .. } = event else { continue };
            // Undoing one entry at a time comes to the same as undoing them together.
            for &seq in voided.iter().rev() {
                dice_seen |= rolled(entry(seq)) || inherited.remove(&seq) == Some(true);
                awaited.extend(decision(entry(seq)).map(|_| (seq, dice_seen)));
            }
        }
        if let Some(command) = decision(now)
            && let Some((before, seen)) = awaited.pop()
        {
            inherited.insert(now.seq, seen);
            if seen && decision(entry(before)).is_some_and(|earlier| !same(earlier, command)) {
                found.push(SecondThought { before, now: now.seq });
            }
        }
        // Once the game has rolled on, the voided dice are no longer ahead of it.
        dice_seen &= History::is_own(&now.command) || !rolled(now);
    }
    found
}
