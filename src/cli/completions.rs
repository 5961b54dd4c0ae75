//! `completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use serde_json::json;

use super::Cli;
use super::context::Context;
use crate::base::Result;

/// Print a script that makes the Tab key complete Muster's commands
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster completions bash >> ~/.bashrc\n  muster completions powershell >> $PROFILE"
)]
pub struct Completions {
    /// Your shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "muster", &mut script);
        match context.out.json {
            true => context.out.json(&json!({"script": String::from_utf8_lossy(&script)})),
            false => context.out.raw(&script),
        }
        Ok(())
    }
}
