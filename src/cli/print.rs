//! `print`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::Context;
use crate::base::{Error, Result};
use crate::campaign::Campaign;

/// Print a document
#[derive(Args)]
pub struct Print {
    what: Vec<String>,
}

impl Print {
    pub fn run(self, context: &Context) -> Result<()> {
        let words: Vec<&str> = self.what.iter().map(String::as_str).collect();
        print_words(context, &context.open()?, &words, None).map(drop)
    }
}

/// Does `muster print WORDS…` for `play` and `demo`: says where each file went, and gives the paths.
/// `folder` stands for `output/NAME`. It gives no JSON; the caller does.
pub fn print_words(
    _: &Context,
    _: &Campaign,
    _words: &[&str],
    _folder: Option<&Path>,
) -> Result<Vec<PathBuf>> {
    Err(Error::refused("This build cannot print yet."))
}
