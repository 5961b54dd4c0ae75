//! `action`: the secret picks of the pre-battle game.

use clap::Args;

use super::RulingFlag;
use crate::app::Move;
use crate::base::Sides;

/// Pick both sides' secret actions in the pre-battle game
///
/// An action is advance, consolidate or secure, or `dice` to leave it to the solo opponent's die.
/// On a terminal, one that is left out is asked for without showing on the screen.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster action\n  muster action --side reds=advance --side blues=dice\n  \
                        muster action --seal blues secure\n  muster action --open 5f0c1a7be2d94c3386a1f0d27b9e4c55"
)]
pub struct ActionArgs {
    /// The first side's action
    #[arg(long, hide = true, value_name = "ACTION")]
    royalist: Option<String>,
    /// The second side's action
    #[arg(long, hide = true, value_name = "ACTION")]
    parliament: Option<String>,
    /// A side's action. Give it for each side
    #[arg(long, value_name = "SIDE=ACTION", conflicts_with_all = ["royalist", "parliament", "seal", "open"])]
    side: Vec<String>,
    /// For play at a distance: record only a salted hash of one side's action, and print its key
    #[arg(long, num_args = 1..=2, value_names = ["SIDE", "ACTION"])]
    #[arg(conflicts_with_all = ["royalist", "parliament", "ruling"])]
    seal: Option<Vec<String>>,
    /// Reveal a sealed action, once the other side has picked
    #[arg(long, value_name = "KEY", conflicts_with_all = ["royalist", "parliament", "seal", "ruling"])]
    open: Option<String>,
    #[command(flatten)]
    ruling: RulingFlag,
}

impl From<ActionArgs> for Move {
    fn from(args: ActionArgs) -> Move {
        if let Some(key) = args.open {
            return Move::OpenAction { key };
        }
        if let Some(words) = args.seal {
            let word = |place: usize| words.get(place).cloned().unwrap_or_default();
            return Move::SealAction {
                side: word(0),
                action: word(1),
            };
        }
        if !args.side.is_empty() {
            return Move::ActionsByName {
                picks: args.side,
                ruling: args.ruling.ruling,
            };
        }
        Move::Action {
            picks: Sides {
                royalist: args.royalist,
                parliament: args.parliament,
            },
            ruling: args.ruling.ruling,
        }
    }
}
