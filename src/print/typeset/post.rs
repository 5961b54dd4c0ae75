//! A battle's report as a folder for a blog: its words, its drawings and its photographs.

use super::attachments;
use crate::base::Result;
use crate::base::host::Host;
use crate::print::{Document, Format, Paper, Press, Printed, Source, built_in_drawings};
use crate::template_input::news::BattleWriteUp;

pub fn post(
    press: &dyn Press,
    source: &Source,
    number: u32,
    format: Format,
    host: &dyn Host,
) -> Result<Printed> {
    let annals = source.annals()?;
    let mut report = BattleWriteUp::new(annals, number, &built_in_drawings())?;
    let mut printed = Printed {
        name: source.file_name(&Document::Report(number)),
        ..Printed::default()
    };
    let figures = report.figures();
    if !figures.is_empty() {
        let pages = press.print(
            source,
            &Document::Figures(number),
            Paper::A4,
            Format::Png,
            host,
        )?;
        printed.files.extend(
            figures
                .into_iter()
                .map(String::from)
                .zip(pages.files.into_values()),
        );
        printed.warnings = pages.warnings;
    }
    attachments::photographs(
        annals.campaign,
        report.pictures(),
        super::photos::FOR_HOME,
        &mut printed.files,
        &mut printed.warnings,
    );
    let post = report.post(format!(
        "From {}, as recorded in Muster at {}.",
        source.name(),
        annals.campaign.receipt()
    ));
    let words = if format == Format::Html {
        post.html()
    } else {
        post.markdown()
    };
    printed
        .files
        .insert(format!("report.{}", format.extension()), words.into_bytes());
    Ok(printed)
}
