//! `auto`.

use clap::Args;

use super::PhraseFlag;
use crate::app::{Move, Skill};
use crate::words::word;

/// Do the next thing that is due, choosing for the players and saying so on the record
///
/// Results are left to the players, except with --to-end and no --side.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster auto\n  muster auto --side blues --skill veteran \
        --to-end\n  muster auto --to-end"
)]
pub struct AutoArgs {
    /// Decide only for this side, as a solo opponent. Rolls are made for both
    #[arg(long)]
    side: Option<String>,
    /// random, or veteran to choose with sense and say why
    #[arg(long, default_value = "random", value_parser = word("skill", Skill::ALL, Skill::id))]
    skill: Skill,
    /// Go on to the end of the campaign; with --side, until it is up to the players
    #[arg(long)]
    to_end: bool,
    #[command(flatten)]
    pub phrase: PhraseFlag,
}

impl From<AutoArgs> for Move {
    fn from(args: AutoArgs) -> Move {
        Move::Auto {
            side: args.side,
            skill: args.skill,
            to_end: args.to_end,
        }
    }
}
