//! `pack export` and `pack check`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;

use super::context::Context;
use super::new::find_rules;
use super::out::{GOOD, PLAIN, WARNING, quoted};
use crate::base::Result;
use crate::base::text::count;
use crate::pack;

/// Make or check a pack: your own map, cards and armies, as files for a spreadsheet
#[derive(Args)]
#[command(after_help = "Examples:\n  muster pack export populous our-cards\n  muster pack check our-cards")]
pub struct Pack {
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Write a built-in pack to a folder, to edit
    #[command(after_help = "Example:\n  muster pack export populous our-cards")]
    Export {
        /// populous, marching or pre-battle
        rules: String,
        /// The folder. Files that are there already are never replaced
        dir: PathBuf,
    },
    /// Read a pack, and list every fault with its file, row and column
    #[command(after_help = "Example:\n  muster pack check our-cards")]
    Check {
        /// The pack's folder
        dir: PathBuf,
    },
}

impl Pack {
    pub fn run(self, context: &Context) -> Result<()> {
        #[derive(Serialize)]
        struct Checked<'a> {
            #[serde(flatten)]
            pack: &'a pack::Pack,
            advice: &'a [String],
        }
        let out = &context.out;
        match self.job {
            Job::Export { rules, dir } => {
                let files: Vec<String> = pack::export(find_rules(&rules)?, &dir)?
                    .iter()
                    .map(|f| f.display().to_string())
                    .collect();
                out.json(&json!({"files": files}));
                files.iter().for_each(|file| out.line(file));
                out.line(format!("Edit them, then: muster pack check {}", quoted(&dir.to_string_lossy())));
            }
            Job::Check { dir } => {
                let pack = pack::read(&dir)?;
                let advice = pack::advice(&pack);
                out.json(&Checked { pack: &pack, advice: &advice });
                let (regions, cards) = (count(pack.regions.len(), "region"), count(pack.cards.len(), "card"));
                out.styled(&[
                    (GOOD, "Sound: "),
                    (PLAIN, &format!("\"{}\", for {}, with {regions} and {cards}.", pack.name, pack.rules)),
                ]);
                advice.iter().for_each(|advice| out.styled(&[(WARNING, "Advice: "), (PLAIN, advice)]));
                let dir = quoted(&dir.to_string_lossy());
                out.line(format!(
                    "To play with it: muster new NAME --pack {dir} --royalist PLAYERS --parliament PLAYERS"
                ));
            }
        }
        Ok(())
    }
}
