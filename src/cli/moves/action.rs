//! `action`: the secret picks of the pre-battle game.

use clap::Args;
use itertools::join;

use super::ByRuling;
use crate::base::names::{self, Candidate};
use crate::base::text::list;
use crate::base::{Id, Result, Side};
use crate::campaign::{Campaign, WriteOptions, random_hex};
use crate::cli::context::Context;
use crate::cli::out::Out;
use crate::cli::prompt;
use crate::game::{self, Command, LEFT_TO_DICE, State};

/// Pick both sides' secret actions in the pre-battle game
///
/// An action is advance, consolidate or secure, or `dice` to leave it to the solo opponent's die.
/// On a terminal, one that is left out is asked for without showing on the screen.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster action\n  muster action --royalist advance --parliament dice\n  \
                        muster action --seal parliament secure\n  muster action --open 5f0c1a7be2d94c3386a1f0d27b9e4c55"
)]
pub struct Action {
    /// The Royalists' action
    #[arg(long, value_name = "ACTION")]
    royalist: Option<String>,
    /// Parliament's action
    #[arg(long, value_name = "ACTION")]
    parliament: Option<String>,
    /// For play at a distance: record only a salted hash of one side's action, and print its key
    #[arg(long, num_args = 1..=2, value_names = ["SIDE", "ACTION"], conflicts_with_all = ["royalist", "parliament", "ruling"])]
    seal: Option<Vec<String>>,
    /// Reveal a sealed action, once the other side has picked
    #[arg(long, value_name = "KEY", conflicts_with_all = ["royalist", "parliament", "seal", "ruling"])]
    open: Option<String>,
    #[command(flatten)]
    ruling: ByRuling,
}

fn find(state: &State, typed: &str) -> Result<Id> {
    let actions = state.pack.pre_battle.actions.iter().map(|action| Candidate::id(&action.id, &action.name));
    names::find(
        "action",
        typed,
        actions.chain([Candidate::new(LEFT_TO_DICE.into(), LEFT_TO_DICE, LEFT_TO_DICE)]),
    )
}

/// What a side may pick now; nothing, if its pick is not due.
fn open_to(state: &State, side: Side) -> Vec<Id> {
    let mut picks = Vec::new();
    for option in game::pending(state).into_iter().flat_map(|step| step.options) {
        if let Command::Action { royalist, parliament, .. } = option {
            let pick = if side == Side::Royalist { royalist } else { parliament };
            picks.extend(pick.filter(|pick| !picks.contains(pick)));
        }
    }
    picks
}

/// Asks a side for its action without showing it, if one is due. A wrong answer is not repeated aloud.
/// One that `is_other` is given back as it was typed.
pub fn unseen_pick(
    out: &Out,
    state: &State,
    side: Side,
    is_other: fn(&str) -> bool,
) -> Result<Option<String>> {
    let picks = open_to(state, side);
    let menu = join(picks.iter().zip(1..).map(|(pick, number)| format!("{number} {pick}")), ", ");
    let mut question = format!("{}, unseen ({menu}):", state.pack.sides[side].name);
    while !picks.is_empty() {
        let answer = prompt::ask_unseen(out, &question)?;
        if is_other(&answer) {
            return Ok(Some(answer));
        }
        let numbered =
            answer.parse::<usize>().ok().and_then(|number| picks.get(number.wrapping_sub(1)).cloned());
        if let Some(pick) = numbered.or_else(|| find(state, &answer).ok().filter(|pick| picks.contains(pick)))
        {
            return Ok(Some(pick.into()));
        }
        question = format!("Type {}, or its number:", list(&picks, "or"));
    }
    Ok(None)
}

impl Action {
    /// Asks before the ledger is locked, and makes sure that it has not moved on meanwhile.
    pub(super) fn ask_for_missing(&mut self, context: &Context, signature: &mut WriteOptions) -> Result<()> {
        if self.open.is_some() || !prompt::at_a_terminal() {
            return Ok(());
        }
        let campaign = Campaign::open(&context.ledger()?, None)?;
        let state = campaign.state();
        signature.expect.get_or_insert_with(|| campaign.receipt());
        match &mut self.seal {
            Some(words) if words.len() == 1 => {
                words.extend(unseen_pick(&context.out, state, state.pack.find_side(&words[0])?, |_| false)?)
            }
            Some(_) => {}
            None => {
                for (side, pick) in Side::BOTH.into_iter().zip([&mut self.royalist, &mut self.parliament]) {
                    if pick.is_none() {
                        *pick = unseen_pick(&context.out, state, side, |_| false)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Sealing leaves its key in `key`.
    pub(super) fn ask(self, state: &State, key: &mut Option<String>) -> Result<Command> {
        if let Some(key) = self.open {
            return Ok(Command::OpenAction { key: key.trim().to_ascii_lowercase() });
        }
        if let Some(words) = self.seal {
            let pick = find(state, words.get(1).map_or("", String::as_str))?;
            return game::seal_action(
                state,
                state.pack.find_side(&words[0])?,
                &pick,
                key.insert(random_hex(16)),
            );
        }
        let pick = |typed: Option<String>| typed.map(|typed| find(state, &typed)).transpose();
        Ok(Command::Action {
            royalist: pick(self.royalist)?,
            parliament: pick(self.parliament)?,
            ruling: self.ruling.ruling.map(Box::new),
        })
    }
}
