//! Reads set pages back: what they say, and where on the paper it stands. Lengths are in millimetres.

use typst::layout::{Abs, Frame, FrameItem, Point, Transform};
use typst::text::TextItem;
use typst::visualize::Geometry;
use typst_layout::PagedDocument;

use crate::print::Paper;
use crate::print::typeset::proof;

/// Few home printers reach nearer to the edge.
const UNPRINTABLE: f64 = 4.9;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    fn between(a: Point, b: Point, to_page: Transform) -> Area {
        let (a, b) = (a.transform(to_page), b.transform(to_page));
        let (low, high) = (a.min(b), a.max(b));
        Area {
            left: low.x.to_mm(),
            top: low.y.to_mm(),
            right: high.x.to_mm(),
            bottom: high.y.to_mm(),
        }
    }

    pub fn size(self) -> [f64; 2] {
        [self.right - self.left, self.bottom - self.top]
    }

    pub fn inset(self, by: f64) -> Area {
        Area {
            left: self.left + by,
            top: self.top + by,
            right: self.right - by,
            bottom: self.bottom - by,
        }
    }

    pub fn holds(self, inner: Area) -> bool {
        self.left <= inner.left
            && self.top <= inner.top
            && inner.right <= self.right
            && inner.bottom <= self.bottom
    }

    pub fn overlaps(self, other: Area) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// Text in one style on one line.
#[derive(Debug)]
pub struct Run {
    pub text: String,
    /// From the baseline to the top of a capital.
    pub area: Area,
    pub points: f64,
}

pub struct Page {
    pub paper: Area,
    pub runs: Vec<Run>,
    /// Every rectangle, line and curve that is drawn.
    pub shapes: Vec<Area>,
}

pub struct Pages(pub Vec<Page>);

impl Run {
    fn new(text: &TextItem, to_page: Transform) -> Run {
        let area = Area::between(
            Point::zero(),
            Point::new(text.width(), -0.65 * text.size),
            to_page,
        );
        Run {
            text: text.text.as_str().replace(['\u{200b}', '\u{2060}'], ""),
            area,
            points: text.size.to_pt(),
        }
    }
}

fn find_shapes(frame: &Frame, outer: Transform, found: &mut Vec<Area>) {
    for (at, item) in frame.items() {
        let here = outer.pre_concat(Transform::translate(at.x, at.y));
        match item {
            FrameItem::Group(group) => {
                find_shapes(&group.frame, here.pre_concat(group.transform), found)
            }
            FrameItem::Shape(shape, _) => found.push(match &shape.geometry {
                Geometry::Line(to) => Area::between(Point::zero(), *to, here),
                Geometry::Rect(size) => Area::between(Point::zero(), size.to_point(), here),
                Geometry::Curve(curve) => {
                    Area::between(curve.bbox(None).min, curve.bbox(None).max, here)
                }
            }),
            _ => {}
        }
    }
}

impl Page {
    fn read(frame: &Frame) -> Page {
        let (mut runs, mut shapes, unmoved) = (Vec::new(), Vec::new(), Transform::identity());
        proof::each_text(frame, unmoved, &mut |text, to_page| {
            runs.push(Run::new(text, to_page))
        });
        find_shapes(frame, unmoved, &mut shapes);
        Page {
            paper: Area::between(Point::zero(), frame.size().to_point(), unmoved),
            runs,
            shapes,
        }
    }

    /// The text within an area, in reading order, with a line for each line of type.
    pub fn text_in(&self, area: Area) -> String {
        let (mut text, mut last) = (String::new(), None::<Area>);
        for run in self.runs.iter().filter(|run| area.holds(run.area)) {
            match last {
                Some(last) if (last.bottom - run.area.bottom).abs() > 1.5 => text.push('\n'),
                Some(last) if (run.area.left - last.right).abs() > 0.4 => text.push(' '),
                _ => {}
            }
            text += &run.text;
            last = Some(run.area);
        }
        text.lines()
            .map(|line| flowing(&line.replace(" . .", "").replace(" . ", " ")) + "\n")
            .collect()
    }

    pub fn text(&self) -> String {
        self.text_in(self.paper)
    }
}

pub fn flowing(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Pages {
    pub fn read(document: &PagedDocument) -> Pages {
        assert!(
            proof::read(document).missing.is_empty(),
            "the built-in fonts lack a character"
        );
        Pages::in_any_letters(document)
    }

    pub fn in_any_letters(document: &PagedDocument) -> Pages {
        Pages(
            document
                .pages()
                .iter()
                .map(|page| Page::read(&page.frame))
                .collect(),
        )
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Without the receipt's hash, which any change to a pack or an event would alter.
    pub fn text(&self) -> String {
        let text = self
            .0
            .iter()
            .map(Page::text)
            .collect::<Vec<_>>()
            .join("--------\n");
        let is_hash = |word: &&str| word.len() == 32;
        match text.split(|c: char| !c.is_ascii_hexdigit()).find(is_hash) {
            Some(hash) => text.replace(hash, "HASH"),
            None => text,
        }
    }

    /// Wherever the lines happen to break.
    pub fn has(&self, words: &str) -> bool {
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        unspaced(&self.text()).contains(&unspaced(words))
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.has(words), "expected \"{words}\" in:\n{}", self.text());
        self
    }

    /// The paper is the right size, all ink is where a printer can put it, and no text touches other text.
    #[track_caller]
    pub fn assert_clean(&self, paper: Paper) {
        let size = match paper {
            Paper::A4 => [210.0, 297.0],
            Paper::Letter => [Abs::inches(8.5).to_mm(), Abs::inches(11.0).to_mm()],
        };
        for (page, number) in self.0.iter().zip(1..) {
            assert!(
                near(page.paper.size(), size),
                "page {number} is {:?}",
                page.paper
            );
            let printable = page.paper.inset(UNPRINTABLE);
            for &shape in &page.shapes {
                assert!(
                    printable.holds(shape),
                    "on page {number}, {shape:?} cannot be printed"
                );
            }
            let inked: Vec<&Run> = page
                .runs
                .iter()
                .filter(|run| !run.text.trim().is_empty())
                .collect();
            for (index, run) in inked.iter().enumerate() {
                assert!(
                    printable.holds(run.area),
                    "on page {number}, {run:?} cannot be printed"
                );
                let touched = inked[..index]
                    .iter()
                    .find(|other| other.area.overlaps(run.area.inset(0.2)));
                assert!(
                    touched.is_none(),
                    "on page {number}, {run:?} overlaps {touched:?}"
                );
            }
        }
    }
}

pub fn near<const N: usize>(a: [f64; N], b: [f64; N]) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.01)
}
