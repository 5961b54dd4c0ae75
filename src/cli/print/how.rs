//! How documents are printed, whichever they are: the flags, the progress bar and the files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::ProgressStyle;
use rayon::prelude::*;

use super::word;
use crate::base::Result;
use crate::cli::context::Context;
use crate::cli::typeset;
use crate::print::{self, Destination, Document, Format, JobBuilder, Paper, Printed, Typesetter};

#[derive(Args)]
pub struct How {
    /// a4 or letter
    #[arg(long, global = true, default_value = "a4", value_parser = word("paper", Paper::ALL, Paper::id))]
    paper: Paper,
    /// pdf, png, svg, or typst for a folder of Typst source
    #[arg(long, global = true, default_value = "pdf", value_parser = word("format", Format::ALL, Format::id))]
    pub format: Format,
    /// The file to write when one file results, otherwise the folder
    #[arg(long, global = true, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// A folder of your own templates, from `muster templates export`
    #[arg(long, global = true, value_name = "DIR")]
    pub templates: Option<PathBuf>,
    /// A folder of fonts, for letters that the built-in ones lack or for your templates
    #[arg(long, global = true, value_name = "DIR")]
    fonts: Option<PathBuf>,
}

/// What was printed.
pub struct Done {
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl How {
    /// Nothing is written unless every document can be set.
    pub fn print(
        &self,
        context: &Context,
        jobs: &JobBuilder,
        documents: &[Document],
        folder: Option<&Path>,
    ) -> Result<Done> {
        let bar = context.out.progress("Printing", documents.len() as u64);
        // One long book moves no bar, so show that time is passing.
        if let Ok(style) = ProgressStyle::with_template("{spinner} {msg} [{bar:30}] {pos}/{len} {elapsed}")
            && !bar.is_hidden()
        {
            bar.set_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        let printed = self.set(jobs, documents, || bar.inc(1));
        bar.finish_and_clear();
        let printed = printed?;

        let usual =
            || Destination::Folder(folder.map_or_else(|| print::default_folder(jobs.name()), Path::to_owned));
        let to = self.out.clone().map_or_else(usual, Destination::Out);
        let files = print::write(&printed, self.format, &to, jobs.ledger_path())?;
        let warnings: Vec<String> = printed.into_iter().flat_map(|document| document.warnings).collect();
        files.iter().for_each(|file| context.out.line(file.to_string_lossy()));
        warnings.iter().for_each(|warning| context.out.warn(warning));
        Ok(Done { files, warnings })
    }

    pub fn set(
        &self,
        jobs: &JobBuilder,
        documents: &[Document],
        one_done: impl Fn() + Sync,
    ) -> Result<Vec<Printed>> {
        let typesetter = Typesetter::new(self.templates.as_deref(), self.fonts.as_deref())?;
        let drawings = typesetter.drawings();
        let set = |document| {
            let job = jobs.job(document, self.paper, &drawings)?;
            let printed = match &self.templates {
                Some(templates) => typeset::in_child(&job, self.format, templates, self.fonts.as_deref()),
                None => typesetter.print(&job, self.format),
            };
            printed.inspect(|_| one_done())
        };
        // One at a time, a template that runs away is stopped once, and has only one allowance of memory.
        if self.templates.is_some() || documents.len() == 1 {
            return documents.iter().map(set).collect();
        }
        // The long documents come last in a list, and must start first if the cores are to end together.
        let queue = documents.iter().enumerate().rev().par_bridge();
        let mut printed: Vec<_> = queue.map(|(place, document)| (place, set(document))).collect();
        printed.sort_by_key(|(place, _)| *place);
        printed.into_iter().map(|(_, printed)| printed).collect()
    }
}
