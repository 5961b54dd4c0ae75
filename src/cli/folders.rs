//! `pack` and `templates`: folders for a club to edit.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::context::Context;
use super::out::Out;
use super::show;
use crate::app::{NewPack, Outcome, Request, Upload};
use crate::base::text::{count, items};
use crate::base::{Result, Side, limits};
use crate::game;
use crate::system::{LocalFiles, export_pack, export_templates, files};
use crate::words::{NamedFiles, PackAction, PackArgs, TemplatesAction, TemplatesArgs, quoted_path};

pub fn names(files: &[PathBuf]) -> Vec<String> {
    files
        .iter()
        .map(|file| file.display().to_string())
        .collect()
}

pub fn pack(context: &Context, args: PackArgs) -> Result<()> {
    let out = &context.out;
    match args.action {
        PackAction::Export { rules, dir } => {
            let files = names(&export_pack(&game::built_in_files(&rules)?.1, &dir)?);
            out.json(&json!({"files": files}));
            written(out, &files, &dir);
        }
        PackAction::New {
            dir,
            map,
            regions,
            property,
        } => {
            let map = Upload {
                name: map.display().to_string(),
                bytes: files::read(&map, limits::MAP_FILE_BYTES)?,
            };
            let new = NewPack::Outlines {
                map,
                regions: items(&regions).map(String::from).collect(),
                property,
            };
            if let Outcome::PackMade(made) =
                context.ask(Request::NewPack(new), &Default::default())?
            {
                let files: Vec<_> = made
                    .files
                    .iter()
                    .map(|(name, bytes)| (name.as_str(), &bytes[..]))
                    .collect();
                let files = names(&export_pack(&files, &dir)?);
                out.json(&json!({"files": files, "advice": made.remarks}));
                made.remarks.iter().for_each(|remark| out.line(remark));
                written(out, &files, &dir);
            }
        }
        PackAction::Check { dir } => {
            let checked = context.ask(
                Request::CheckPack(LocalFiles.pack(&dir)?),
                &Default::default(),
            )?;
            show::outcome(out, &checked, None)?;
            if let Outcome::PackChecked { pack, .. } = checked {
                let [first, second] = Side::BOTH.map(|side| match pack.side_word(side) {
                    id if id == side.id() => format!("--{id} PLAYERS"),
                    word => format!("--side {word}=PLAYERS"),
                });
                out.line(format!(
                    "To play with it: muster new NAME --pack {} {first} {second}",
                    quoted_path(&dir)
                ));
            }
        }
    }
    Ok(())
}

fn written(out: &Out, files: &[String], dir: &Path) {
    files.iter().for_each(|file| out.line(file));
    out.line(format!(
        "Edit them, then: muster pack check {}",
        quoted_path(dir)
    ));
}

pub fn templates(context: &Context, args: TemplatesArgs) -> Result<()> {
    let (out, TemplatesAction::Export { dir }) = (&context.out, args.action);
    let files = names(&export_templates(&dir)?);
    out.json(&json!({"files": files}));
    out.line(format!(
        "Wrote {} to {}. Colours and fonts are in theme.typ.",
        count(files.len(), "file"),
        dir.display()
    ));
    let print = format!("print all --templates {}", quoted_path(&dir));
    out.line(format!("Next: {}", out.command(&print)));
    Ok(())
}
