//! `pack` and `templates`: folders for a club to edit.

use std::path::PathBuf;

use serde_json::json;

use super::context::Context;
use super::show;
use crate::app::Request;
use crate::base::Result;
use crate::base::text::count;
use crate::game;
use crate::system::{LocalFiles, export_pack, export_templates};
use crate::words::{NamedFiles, PackAction, PackArgs, TemplatesAction, TemplatesArgs, quoted};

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
            let files = names(&export_pack(game::find(&rules)?.spec(), &dir)?);
            out.json(&json!({"files": files}));
            files.iter().for_each(|file| out.line(file));
            out.line(format!(
                "Edit them, then: muster pack check {}",
                quoted(&dir.to_string_lossy())
            ));
        }
        PackAction::Check { dir } => {
            show::outcome(
                out,
                &context.ask(
                    Request::CheckPack(LocalFiles.pack(&dir)?),
                    &Default::default(),
                )?,
                false,
            )?;
            let dir = quoted(&dir.to_string_lossy());
            out.line(format!(
                "To play with it: muster new NAME --pack {dir} --royalist PLAYERS --parliament PLAYERS"
            ));
        }
    }
    Ok(())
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
    let print = format!("print all --templates {}", quoted(&dir.to_string_lossy()));
    out.line(format!("Next: {}", out.command(&print)));
    Ok(())
}
