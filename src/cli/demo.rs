//! `demo`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::context::Context;
use super::moves::Move;
use super::new::{Game, New};
use super::out::{GOOD, PLAIN, STRONG};
use super::{print, status};
use crate::base::text::count;
use crate::base::{Error, Result, files};
use crate::campaign::{Campaign, WriteOptions};
use crate::game::Event;
use crate::print::{CardLayout, Document, JobBuilder};
use crate::report::{log, verify};

const NAME: &str = "The Great Rebellion (a demonstration)";

/// Play a whole campaign at random, and print everything
///
/// Its ledger and every PDF go to output/demo, in place of any earlier demo.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster demo\n  muster demo --rules marching --seed 7 --out marching-demo"
)]
pub struct Demo {
    /// The game: populous (the default), marching or pre-battle
    #[arg(long)]
    rules: Option<String>,
    /// Another number gives another war
    #[arg(long, value_name = "N", default_value_t = 1642)]
    seed: u64,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Demo {
    pub fn run(self, context: &Context) -> Result<()> {
        let (out, signature) = (&context.out, context.signature()?);
        let folder = self.out.unwrap_or_else(|| Path::new("output").join("demo"));
        let path = folder.join("demo.jsonl");
        let new = New {
            seed: Some(self.seed),
            ..New::example(NAME, Game { rules: self.rules, pack: None }, Vec::new())
        };
        let founding = new.founding(&signature)?;
        clear_earlier_demo(&path)?;
        Campaign::found(&path, founding, &signature)?;
        let campaign = play(&path, signature)?;

        for entry in campaign.entries() {
            for (event, sentence) in log::told(&campaign, entry) {
                match event {
                    Event::CampaignFounded(_) | Event::YearBegan { .. } | Event::CampaignEnded(_) => {
                        out.styled(&[(STRONG, &sentence)])
                    }
                    Event::ResultRecorded { .. } => out.line(format!("  {sentence}")),
                    _ => {}
                }
            }
        }
        let checked = verify::verify(&campaign, Vec::new(), None);
        if let Some(failure) = checked.failures.first() {
            return Err(campaign.fault(failure.entry, Error::damaged(&failure.says)));
        }
        let size = format!(
            "{}, with {} and {}.",
            path.display(),
            count(checked.entries, "entry"),
            count(checked.rolls, "roll")
        );
        out.line("");
        out.styled(&[(GOOD, "The ledger verifies: "), (PLAIN, &size)]);
        let jobs = JobBuilder::campaign(&campaign);
        let files = print::print_plainly(context, &jobs, &documents(&campaign, &jobs), &folder)?;

        let files: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        status::give_json(out, &campaign, json!({"ledger": path.to_string_lossy(), "files": files}));
        out.line("");
        out.styled(&[
            (STRONG, "Next: "),
            (PLAIN, "Open the book and a setup sheet, or start a campaign of your own."),
        ]);
        status::offer(out, &[("By menus".into(), "play".into())]);
        out.name_ledger(&path);
        status::offer(out, &[("A dispute".into(), "audit --battle 1".into())]);
        Ok(())
    }
}

fn play(path: &Path, signature: WriteOptions) -> Result<Campaign> {
    let mut campaign = Campaign::lock(path)?;
    Move::from_words(["auto", "--to-end"].map(String::from))?.make(&mut campaign, signature)?;
    campaign.unlock();
    Ok(campaign)
}

/// Those of `print all`, but with a sheet for every battle that has one.
fn documents(campaign: &Campaign, jobs: &JobBuilder) -> Vec<Document> {
    let ready = campaign.state().battles_after(0).filter(|battle| battle.is_ready());
    let mut others = jobs.everything(CardLayout::default());
    others.retain(|document| !matches!(document, Document::Battle(_)));
    ready.map(|battle| Document::Battle(battle.number)).chain(others).collect()
}

/// Only a demo's own ledger is ever replaced. Its PDFs go with it, since another war has other battles.
fn clear_earlier_demo(path: &Path) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let earlier = Campaign::open(path, None).or_else(|_| Campaign::open(path, Some(1))).ok();
    let earlier = earlier
        .filter(|earlier| earlier.state().founding.name == NAME)
        .ok_or_else(|| files::already_there(path))?;
    let jobs = JobBuilder::campaign(&earlier);
    let pdf = |document: &Document| path.with_file_name(format!("{}.pdf", jobs.file_name(document)));
    let mut left: Vec<PathBuf> =
        documents(&earlier, &jobs).iter().map(pdf).filter(|pdf| pdf.is_file()).collect();
    left.push(path.to_owned());
    left.iter()
        .try_for_each(|file| std::fs::remove_file(file).map_err(|cause| Error::io("replace", file, &cause)))
}
