//! `demo`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::context::{Context, Setup};
use super::out::{GOOD, PLAIN, STRONG};
use super::{folders, print, show};
use crate::app::{Documents, GameChoice, NewCampaign, Upload, Verified};
use crate::base::text::count;
use crate::base::{Error, Result};
use crate::game::Event;
use crate::report::log;
use crate::system::files;
use crate::words::{DemoArgs, json};

const NAME: &str = "The Great Rebellion (a demonstration)";

const OTHER_NAME: &str = "Alarms and Marches (a demonstration)";

/// Woodcuts of three shapes, in place of a club's photographs.
const PICTURES: [&[u8]; 3] = [
    include_bytes!("battle-lines.png"),
    include_bytes!("siege.png"),
    include_bytes!("pursuit.png"),
];

pub fn run(context: &Context, args: DemoArgs) -> Result<()> {
    let (out, options) = (&context.out, context.globals.options());
    let folder = args.out.unwrap_or_else(|| Path::new("output").join("demo"));
    let path = folder.join("demo.jsonl");
    let game = GameChoice {
        rules: args.rules,
        war: args.war,
        ..GameChoice::default()
    };
    let mut new = NewCampaign::demonstration(NAME, game, args.seed)?;
    if new.game.war.is_some() || new.game.pack.is_some() {
        OTHER_NAME.clone_into(&mut new.name);
    }
    // Tried in memory first, so that a demo which is refused leaves the last one alone.
    context.try_out(&new, &options)?;
    clear_earlier_demo(context, &path)?;
    let pictures = PICTURES.map(|bytes| Upload {
        name: "A picture".to_owned(),
        bytes: bytes.into(),
    });
    let Verified { found, failure } = context.with_app(Setup::writing(&path), |app| {
        app.create(&new, &options)?;
        app.play_example(&pictures, &options)?;
        app.verify(&[], Vec::new(), None)
    })?;
    failure.map_or(Ok(()), Err)?;

    let campaign = context.open(&path)?;
    for (event, sentence) in campaign
        .entries()
        .iter()
        .flat_map(|entry| log::told(&campaign, entry))
    {
        match event {
            Event::CampaignFounded(_)
            | Event::YearBegan { .. }
            | Event::PeriodBegan { .. }
            | Event::CampaignEnded(_) => out.styled(&[(STRONG, &sentence)]),
            Event::ResultRecorded { .. } => out.line(format!("  {sentence}")),
            _ => {}
        }
    }
    let size = format!(
        "{}, with {} and {}.",
        path.display(),
        count(found.entries, "entry"),
        count(found.rolls, "roll")
    );
    out.line("");
    out.line("Its regiments, stories, losses and honours are made up, to show what a club's own book can hold.");
    out.styled(&[(GOOD, "The ledger verifies: "), (PLAIN, &size)]);
    let files = print::plainly(context, &path, Documents::Archive, Some(&folder))?;

    out.json(&json::status_with(
        &campaign,
        json!({"ledger": path.to_string_lossy(), "files": folders::names(&files)}),
    ));
    out.line("");
    out.styled(&[
        (STRONG, "Next: "),
        (
            PLAIN,
            "Open the book and a setup sheet, or start a campaign of your own.",
        ),
    ]);
    show::offer(out, &[("By menus".into(), "play".into())]);
    out.name_ledger(&path);
    show::offer(out, &[("Disputes".into(), "audit --battle 1".into())]);
    Ok(())
}

/// Only a demo's own ledger is ever replaced. Its PDFs go with it, since another war has other battles.
fn clear_earlier_demo(context: &Context, path: &Path) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let earlier = context.with_app(Setup::reading(path), |app| app.open(Some(1)));
    if !earlier
        .is_ok_and(|earlier| [NAME, OTHER_NAME].contains(&earlier.state().founding.name.as_str()))
    {
        return Err(Error::already_there(path.display()));
    }
    let names = context
        .with_app(Setup::reading(path), |app| {
            app.document_names(&Documents::Archive, None)
        })
        .unwrap_or_default();
    let pdfs = names
        .iter()
        .map(|name| path.with_file_name(format!("{name}.pdf")));
    let left: Vec<PathBuf> = pdfs
        .filter(|pdf| pdf.is_file())
        .chain([path.to_owned()])
        .collect();
    left.iter().try_for_each(|file| {
        std::fs::remove_file(file).map_err(|cause| files::failed("replace", file, &cause))
    })
}
