//! Sets a job in type, and turns the pages into files.

use std::sync::Arc;

use rayon::prelude::*;
use typst::diag::SourceDiagnostic;
use typst::foundations::Bytes;
use typst::layout::Abs;
use typst::model::Document as _;
use typst::text::Font;
use typst_as_lib::TypstEngine;
use typst_layout::{Page, PagedDocument};
use typst_pdf::{PdfOptions, PdfStandard, PdfStandards};

use super::job::{Job, in_turn};
use super::proof::{self, Faults};
use super::templates::{TemplateFolder, Templates};
use super::world::JobWorld;
use super::{booklet, fonts, one_pass};
use crate::base::fonts::WantedFonts;
use crate::base::host::Host;
use crate::base::text::{excerpt, list};
use crate::base::{Error, Hint, Result, Spelling};
use crate::print::document::Files;
use crate::print::{Document, Format, MAIN, Paper, Press, Printed, Source};

/// Sharp on a phone, and small enough for a chat.
const PNG_DOTS_PER_INCH: f64 = 150.0;
const SERVICE_DOTS_PER_INCH: f64 = 300.0;
/// A poster, as a club's template might ask for. Much more would not fit in memory.
const PNG_PIXELS: f64 = 100e6;

/// The fonts, templates and library that any number of documents share, on any number of threads.
pub struct Typesetter {
    engine: TypstEngine,
    fonts: Vec<Font>,
    spelling: Spelling,
    templates: Templates,
}

impl Typesetter {
    pub fn new(own: Option<Arc<dyn TemplateFolder>>, spelling: Spelling) -> Self {
        let (templates, fonts) = (Templates::new(own), fonts::built_in());
        Typesetter {
            engine: engine(fonts.clone(), &templates),
            fonts,
            spelling,
            templates,
        }
    }

    /// The names of the terrain drawings that the templates have.
    pub fn drawings(&self) -> Vec<String> {
        self.templates.drawings()
    }

    pub fn set(&self, job: &Job, format: Format, host: &dyn Host) -> Result<Printed> {
        let ((files, pages), warnings) = self.with_pages(job, host, |laid_out| {
            Ok((
                laid_out.export(job, format)?,
                laid_out.document.pages().len(),
            ))
        })?;
        Ok(Printed {
            name: job.name.clone(),
            files,
            warnings,
            pages: vec![pages],
            is_folder: false,
        })
    }

    pub(super) fn first_page(&self, job: &Job, host: &dyn Host) -> Result<Vec<u8>> {
        let draw = |laid_out: &LaidOut| {
            Ok(laid_out
                .document
                .pages()
                .first()
                .map(|page| typst_svg::svg(page, &Default::default())))
        };
        Ok(self
            .with_pages(job, host, draw)?
            .0
            .unwrap_or_default()
            .into_bytes())
    }

    pub(super) fn set_as_one(
        &self,
        jobs: &[Job],
        format: Format,
        host: &dyn Host,
    ) -> Result<Vec<u8>> {
        let (mut pages, mut info) = (Vec::new(), Default::default());
        for job in jobs {
            self.with_pages(job, host, |laid_out| {
                pages.extend_from_slice(laid_out.document.pages());
                info = laid_out.document.info().clone();
                Ok(())
            })?;
        }
        let whole = PagedDocument::new(pages.into(), info);
        if format != Format::Pdf {
            return Ok(
                typst_svg::svg_merged(&whole, &Default::default(), Abs::zero()).into_bytes(),
            );
        }
        let options = PdfOptions {
            tagged: false,
            ..Default::default()
        };
        typst_pdf::pdf(&whole, &options).map_err(|_| {
            Error::refused("Those pages cannot be put in one PDF.").hint("Print each by itself.")
        })
    }

    /// Gives what is made of the pages, and any warnings.
    fn with_pages<T>(
        &self,
        job: &Job,
        host: &dyn Host,
        make: impl FnOnce(&LaidOut) -> Result<T>,
    ) -> Result<(T, Vec<String>)> {
        // Typst remembers every paragraph that it has measured, and never forgets as it goes.
        let _sweeping = host.during_long_work(|| comemo::evict(1));
        let mut laid_out = self.lay_out(&self.engine, job)?;
        let wanted = WantedFonts {
            characters: laid_out.faults.missing.clone(),
            families: laid_out.unknown_families(),
        };
        let spare = if wanted.is_empty() {
            Vec::new()
        } else {
            host.spare_fonts(wanted)
        };
        let found: Vec<Font> = spare
            .into_iter()
            .filter_map(|file| Font::new(Bytes::new(file.bytes), file.index))
            .collect();
        let richer;
        if !found.is_empty() {
            richer = engine([self.fonts.clone(), found].concat(), &self.templates);
            laid_out = self.lay_out(&richer, job)?;
        }
        let warnings = [
            job.warnings.clone(),
            laid_out.warnings(&job.name, self.spelling),
        ]
        .concat();
        if let Some(paper) = job.booklet {
            laid_out.document = booklet::imposed(&laid_out.document, paper);
        }
        let made = make(&laid_out)?;
        // Taking the pages apart is a tenth of the work, and nobody need wait for it. WebAssembly has
        // no other thread to do it.
        if !cfg!(target_family = "wasm") {
            let pages = laid_out.document;
            rayon::spawn(move || drop(pages));
        }
        Ok((made, warnings))
    }

    #[cfg(test)]
    pub(in crate::print) fn pages(&self, job: &Job) -> Result<PagedDocument> {
        self.lay_out(&self.engine, job)
            .map(|laid_out| laid_out.document)
    }

    fn lay_out<'a>(&'a self, engine: &'a TypstEngine, job: &'a Job) -> Result<LaidOut<'a>> {
        let shared = engine
            .world_builder(MAIN)
            .build()
            .map_err(|cause| Error::refused(cause.to_string()))?;
        let world = JobWorld::new(shared, &self.templates, job);
        let compiled = match self.templates.are_built_in()
            && ["book", "binder"].contains(&job.template.as_str())
        {
            true => one_pass::compile(&world),
            false => typst::compile::<PagedDocument>(&world),
        };
        let document = compiled.output.map_err(|faults| failure(&world, &faults))?;
        Ok(LaidOut {
            faults: proof::read(&document),
            world,
            document,
            remarks: compiled.warnings.to_vec(),
        })
    }
}

impl Press for Typesetter {
    fn print(
        &self,
        source: &Source,
        document: &Document,
        paper: Paper,
        format: Format,
        host: &dyn Host,
    ) -> Result<Printed> {
        let jobs = source.jobs(document, paper, &self.drawings(), self.spelling)?;
        in_turn(jobs, format, |job| self.set(job, format, host))
    }
}

fn engine(fonts: Vec<Font>, templates: &Templates) -> TypstEngine {
    TypstEngine::builder()
        .fonts(fonts)
        .add_file_resolver(templates.clone())
        .comemo_evict_max_age(None)
        .build()
}

/// The first fault, and any others as hints: every card that is too long, say.
fn failure(world: &JobWorld, faults: &[SourceDiagnostic]) -> Error {
    let mut errors = faults.iter().take(10).map(|fault| world.explain(fault));
    let first = errors
        .next()
        .unwrap_or_else(|| Error::refused("Typst failed, and gave no reason."));
    errors.fold(first, |error, other| error.hint(other.to_string()))
}

/// A job that has been laid out.
struct LaidOut<'a> {
    world: JobWorld<'a>,
    document: PagedDocument,
    faults: Faults,
    remarks: Vec<SourceDiagnostic>,
}

impl LaidOut<'_> {
    fn unknown_families(&self) -> std::collections::BTreeSet<String> {
        let named = self
            .remarks
            .iter()
            .filter_map(|remark| remark.message.strip_prefix("unknown font family: "));
        named.map(str::to_lowercase).collect()
    }

    fn warnings(&self, name: &str, spell: Spelling) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.faults.missing.is_empty() {
            let named = self
                .faults
                .missing
                .iter()
                .map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
            warnings.push(spell(&Hint::NoFontHas {
                letters: list(named, "or"),
                document: name.to_owned(),
            }));
        }
        if let Some((page, text)) = &self.faults.overflow {
            warnings.push(format!(
                "On page {page} of {name}, \"{}\" runs off the paper.",
                excerpt(text)
            ));
        }
        for remark in &self.remarks {
            let place = self
                .world
                .explain(remark)
                .place()
                .map(|place| format!("{place}: "));
            warnings.push(format!("{}{}.", place.unwrap_or_default(), remark.message));
        }
        warnings
    }

    /// What is tagged is PDF/UA-1, unless a missing letter or a club's own template keeps it from that.
    fn pdf(&self, job: &Job) -> Result<Vec<u8>> {
        let export = |standards| {
            typst_pdf::pdf(
                &self.document,
                &PdfOptions {
                    tagged: job.tagged,
                    standards,
                    ..Default::default()
                },
            )
        };
        let accessible = PdfStandards::new(&[PdfStandard::Ua_1])
            .ok()
            .filter(|_| job.tagged && self.faults.missing.is_empty());
        let pdf = accessible
            .and_then(|standards| export(standards).ok())
            .map_or_else(|| export(PdfStandards::default()), Ok);
        let pdf = pdf.map_err(|faults| failure(&self.world, &faults))?;
        Ok(job
            .sides
            .and_then(|sides| sides.noted_in(&pdf))
            .unwrap_or(pdf))
    }

    fn export(&self, job: &Job, format: Format) -> Result<Files> {
        let (name, pages) = (&job.name, self.document.pages());
        let digits = pages.len().to_string().len();
        let pictures = |draw: &(dyn Fn(&Page) -> Result<Vec<u8>> + Sync)| {
            let file = |index: usize| match pages.len() {
                1 => format!("{name}.{format}"),
                _ => format!("{name}-page-{:0digits$}.{format}", index + 1),
            };
            pages
                .par_iter()
                .enumerate()
                .map(|(index, page)| Ok((file(index), draw(page)?)))
                .collect()
        };
        match format {
            Format::Pdf => Ok([(format!("{name}.pdf"), self.pdf(job)?)].into()),
            Format::Png => pictures(&|page| png(page, job.is_for_a_service)),
            Format::Svg => {
                pictures(&|page| Ok(typst_svg::svg(page, &Default::default()).into_bytes()))
            }
            Format::Typst => Ok(self.world.sources()),
            Format::Text | Format::Html | Format::Markdown => {
                Err(Error::refused(format!("Pages cannot be {format}.")))
            }
        }
    }
}

fn png(page: &Page, is_for_a_service: bool) -> Result<Vec<u8>> {
    let dots = if is_for_a_service {
        SERVICE_DOTS_PER_INCH
    } else {
        PNG_DOTS_PER_INCH
    };
    let inches = |length: Abs| length.to_inches().max(1.0);
    if inches(page.frame.width()) * inches(page.frame.height()) * dots.powi(2) > PNG_PIXELS {
        return Err(
            Error::refused("A page is too large to make a PNG of.").hint("Print it as PDF or SVG.")
        );
    }
    let pixel_per_pt = (dots / 72.0).into();
    let picture = typst_render::render(
        page,
        &typst_render::RenderOptions {
            pixel_per_pt,
            ..Default::default()
        },
    );
    let failed =
        |cause: png::EncodingError| Error::refused(format!("Could not make a PNG: {cause}."));
    if !is_for_a_service {
        return picture.encode_png().map_err(failed);
    }
    let (mut bytes, per_metre) = (Vec::new(), (dots / 0.0254).round() as u32);
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let pixels: Vec<u8> = picture
        .data()
        .as_chunks::<4>()
        .0
        .iter()
        .flat_map(|&[red, green, blue, _]| [red, green, blue])
        .collect();
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .map_err(failed)?;
    Ok(bytes)
}
