//! `undo` and `reseal`.

use clap::Args;
use ecow::EcoString;

use super::Made;
use crate::base::{Error, Result};
use crate::campaign::{Campaign, WriteOptions};

/// Void the last live entry, or all after entry N
///
/// Nothing is removed: voided entries stay in the log and the audit. Undo never buys new dice, as
/// voided rolls come back when their step is next due.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster undo\n  muster undo --to 31 --reason \"attacked the wrong region\""
)]
pub struct Undo {
    /// The last entry to keep, from `muster log`
    #[arg(long, value_name = "N")]
    to: Option<u32>,
    /// Why. It is needed when a roll is voided
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<EcoString>,
}

impl Undo {
    pub(super) fn make(self, campaign: &mut Campaign, signature: &WriteOptions) -> Result<Made> {
        campaign.undo(self.to, self.reason, signature).map(|()| Made { recorded: true, ..Made::default() })
    }
}

/// Replace the lost key of a sealed campaign
///
/// The audit points out every reseal. With --key, the new key is written to that file.
#[derive(Args)]
#[command(after_help = "Example:\n  muster reseal --reason \"new laptop\"")]
pub struct Reseal {
    /// Why
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<EcoString>,
}

impl Reseal {
    pub(super) fn make(self, campaign: &mut Campaign, signature: &WriteOptions) -> Result<Made> {
        let file = campaign.reseal(reason_for("A reseal", self.reason)?, signature)?;
        Ok(Made { recorded: true, key: None, key_file: Some(file) })
    }
}

pub(super) fn reason_for(what: &str, reason: Option<EcoString>) -> Result<EcoString> {
    reason.ok_or_else(|| {
        Error::refused(format!("{what} needs a reason, for the record.")).hint("Add --reason \"why\".")
    })
}
