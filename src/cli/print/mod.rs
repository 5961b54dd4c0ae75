//! `print`: the progress bar, and where the files go.

mod output;

use std::path::{Path, PathBuf};

use output::Destination;
use serde_json::json;

use super::context::{Context, Setup};
use super::folders;
use super::typeset::Sandbox;
use crate::app::{Documents, Outcome, PrintRequest, Request, RequestOptions};
use crate::base::Result;
use crate::game::GAMES;
use crate::print::Typesetter;
use crate::system::LocalFiles;
use crate::words::PrintArgs;

pub fn run(context: &Context, args: PrintArgs) -> Result<()> {
    let can_do_without = args.can_do_without_ledger();
    let (request, options) = args.into_request(&context.globals, &LocalFiles)?;
    let ledger = request
        .game
        .is_none()
        .then(|| context.ledger())
        .transpose()
        .map_err(|error| match can_do_without {
            true => error.hint(format!(
                "Or print for a game with no ledger: --rules {}",
                GAMES[0].id()
            )),
            false => error,
        })?;
    let fonts = options.fonts.as_deref();
    let sandbox = options
        .templates
        .as_deref()
        .map(|templates| Sandbox::new(templates, fonts))
        .transpose()?;
    let setup = Setup {
        ledger: ledger.as_deref(),
        fonts,
        own_templates: sandbox.as_ref(),
    };
    let (files, warnings) = write(
        context,
        setup,
        request,
        &context.globals.options(),
        options.out.map(Destination::Out),
    )?;
    context
        .out
        .json(&json!({"files": folders::names(&files), "warnings": warnings}));
    Ok(())
}

/// Prints with no flags, into `folder` or the usual one. It gives no JSON; the caller does.
pub fn plainly(
    context: &Context,
    ledger: &Path,
    documents: Documents,
    folder: Option<&Path>,
) -> Result<Vec<PathBuf>> {
    let setup = Setup {
        ledger: Some(ledger),
        ..Setup::default()
    };
    let to = folder.map(|folder| Destination::Folder(folder.to_owned()));
    let written = write(
        context,
        setup,
        documents.into(),
        &RequestOptions::default(),
        to,
    );
    Typesetter::clear_caches();
    written.map(|(files, _)| files)
}

/// Nothing is written unless every document can be set. Gives the files and the warnings.
fn write(
    context: &Context,
    setup: Setup,
    request: PrintRequest,
    options: &RequestOptions,
    to: Option<Destination>,
) -> Result<(Vec<PathBuf>, Vec<String>)> {
    let (format, ledger) = (request.format, setup.ledger);
    let Outcome::Printed { name, documents } =
        context.ask_with(setup, Request::Print(request), options)?
    else {
        return Ok(Default::default());
    };
    let to = to.unwrap_or_else(|| Destination::Folder(output::default_folder(&name)));
    let files = output::write(&documents, format, &to, ledger)?;
    let warnings: Vec<String> = documents
        .into_iter()
        .flat_map(|document| document.warnings)
        .collect();
    files
        .iter()
        .for_each(|file| context.out.line(file.to_string_lossy()));
    warnings
        .iter()
        .for_each(|warning| context.out.warn(warning));
    Ok((files, warnings))
}
