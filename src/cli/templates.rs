//! `templates`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;

use super::context::Context;
use super::out::quoted;
use crate::base::Result;
use crate::base::text::count;
use crate::print::export_templates;

/// Restyle the printed documents
#[derive(Args)]
#[command(after_help = "Example:\n  muster templates export club-style")]
pub struct Templates {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Copy the built-in Typst templates into a folder, to change and then use with --templates
    #[command(after_help = "Example:\n  muster templates export club-style")]
    Export {
        /// The folder. No file in it is overwritten
        dir: PathBuf,
    },
}

impl Templates {
    pub fn run(self, context: &Context) -> Result<()> {
        let (out, Action::Export { dir }) = (&context.out, self.action);
        let files = export_templates(&dir)?;
        out.json(&json!({"files": files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>()}));
        out.line(format!(
            "Wrote {} to {}. Colours and fonts are in theme.typ.",
            count(files.len(), "file"),
            dir.display()
        ));
        let print = format!("print all --templates {}", quoted(&dir.to_string_lossy()));
        out.line(format!("Next: {}", out.command(&print)));
        Ok(())
    }
}
