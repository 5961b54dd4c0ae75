//! `recover`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::context::Context;
use super::status;
use crate::base::text::count;
use crate::base::{Error, Result};
use crate::campaign::Campaign;

/// Make a new ledger from a damaged or forked one: its entries 1 to N, and one that says so
///
/// The old file is left as it is. Give N with --at.
#[derive(Args)]
#[command(after_help = "Example:\n  muster recover --at 57 --out recovered.jsonl")]
pub struct Recover {
    /// The new ledger, which must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Recover {
    pub fn run(self, context: &Context) -> Result<()> {
        let at = context.globals.at.ok_or_else(|| {
            Error::usage("Say how much to keep, with --at N.")
                .hint("`muster verify` names the last sound entry.")
        })?;
        let (out, old) = (&context.out, context.open()?);
        let old_path = old.path().to_owned();
        old.recover(&self.out, &context.signature_at_any_entry()?)?;
        let campaign = Campaign::open(&self.out, None)?;
        out.name_ledger(&self.out);
        out.line(format!(
            "{} now holds the first {}, and one that says so.",
            self.out.display(),
            count(at, "entry")
        ));
        out.line(format!(
            "{} is unchanged. To play on without -l, make the new file the only one in ./ledgers.",
            old_path.display()
        ));
        out.line("Photographs are found from the ledger's folder, so keep theirs beside it.");
        if campaign.history().seal.is_some() {
            out.warn(format!(
                "If dice were rolled after entry {at}, their secrets are known. Change the key first: {}",
                out.command("reseal --reason \"recovered\"")
            ));
        }
        status::give_json(out, &campaign, json!({"ledger": self.out.to_string_lossy()}));
        status::show_next(out, campaign.state());
        Ok(())
    }
}
