//! `auto`.

use clap::Args;

use super::{Made, Phrase};
use crate::base::{Error, Result};
use crate::campaign::{Campaign, WriteOptions};
use crate::report::next;

/// Do the next thing that is due, picking at random and saying so on the record
///
/// Results are left to the players, except with --to-end and no --side.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster auto\n  muster auto --side parliament --to-end\n  muster auto --to-end"
)]
pub struct Auto {
    /// Decide only for this side, as a solo opponent. Rolls are made for both
    #[arg(long)]
    side: Option<String>,
    /// Go on to the end of the campaign; with --side, until it is up to the players
    #[arg(long)]
    to_end: bool,
    #[command(flatten)]
    phrase: Phrase,
}

impl Auto {
    pub(super) fn make(self, campaign: &mut Campaign, signature: WriteOptions) -> Result<Made> {
        let side = self.side.map(|side| campaign.state().pack.find_side(&side)).transpose()?;
        let mut signature = WriteOptions { phrase: self.phrase.phrase, ..signature };
        let mut recorded = false;
        while let Some(command) = campaign.auto_move(side, self.to_end && side.is_none()) {
            recorded |= campaign.run(&command, &[], &signature)?;
            signature.expect = None;
            if !self.to_end {
                break;
            }
        }
        let waits_for_a_key = |step: &next::Pending| step.needs.contains(&"key");
        match next::pending(campaign.state()).first() {
            Some(step)
                if !recorded && !self.to_end || self.to_end && side.is_none() && waits_for_a_key(step) =>
            {
                Err(Error::refused(format!("What comes next is for the players to do. {}", step.says))
                    .hint("`muster status` gives the commands."))
            }
            None if !recorded && !self.to_end => Err(Error::refused("Nothing is due: the campaign is over.")),
            _ => Ok(Made { recorded, ..Made::default() }),
        }
    }
}
