//! Finds room for every region's name, so that none overlaps another.

use serde::Serialize;

use super::{Point, tidy};

/// About 9.5 points on the map page.
pub(super) const TEXT_SIZE: f64 = 24.0;
/// A generous guess, in ems. The template shrinks any name that still does not fit its box.
const LETTER_WIDTH: f64 = 0.56;
const LINE_HEIGHT: f64 = 1.02;

/// A box, by its centre.
#[derive(Clone, Serialize)]
pub struct Label {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub text_size: f64,
}

impl Label {
    fn new(name: &str, text_size: f64) -> Label {
        let letters = |word: &str| {
            word.chars()
                .map(|c| if c < '\u{2e80}' { 1 } else { 2 })
                .sum::<usize>()
        };
        let words: Vec<usize> = name.split_whitespace().map(letters).collect();
        let measure = words
            .iter()
            .copied()
            .max()
            .unwrap_or(0)
            .max(letters(name) / 3)
            .clamp(7, 16);
        let (mut lines, mut line, mut widest) = (1, 0, 4);
        for word in words {
            if line > 0 && line + 1 + word > measure {
                (lines, line) = (lines + 1, 0);
            }
            line += word + usize::from(line > 0);
            lines += (line - 1) / (measure + 4);
            widest = widest.max(line.min(measure));
        }
        let width = tidy((widest as f64 * LETTER_WIDTH + 0.6) * text_size);
        let height = tidy((f64::from(lines.min(4) as u8) * LINE_HEIGHT + 0.4) * text_size);
        Label {
            x: 0.0,
            y: 0.0,
            width,
            height,
            text_size: tidy(text_size).max(0.1),
        }
    }

    pub fn centre(&self) -> Point {
        [self.x, self.y]
    }

    pub fn overlaps(&self, other: &Label, gap: f64) -> bool {
        (self.x - other.x).abs() < (self.width + other.width) / 2.0 + gap
            && (self.y - other.y).abs() < (self.height + other.height) / 2.0 + gap
    }

    pub fn is_within(&self, width: f64, height: f64) -> bool {
        (self.width / 2.0..=width - self.width / 2.0).contains(&self.x)
            && (self.height / 2.0..=height - self.height / 2.0).contains(&self.y)
    }

    /// Whether a straight line passes through the box.
    pub fn crosses(&self, from: Point, to: Point) -> bool {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (axis, half) in [self.width / 2.0, self.height / 2.0]
            .into_iter()
            .enumerate()
        {
            let run = Some(to[axis] - from[axis])
                .filter(|run| run.abs() > 1e-9)
                .unwrap_or(1e-9);
            let [a, b] = [-half, half].map(|edge| (self.centre()[axis] + edge - from[axis]) / run);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        enters < leaves
    }

    /// The point just outside the box on the way to `aim`.
    pub fn edge_towards(&self, aim: Point) -> Point {
        let (run, rise, clear) = (aim[0] - self.x, aim[1] - self.y, 0.4 * self.text_size);
        let part =
            ((self.width / 2.0 + clear) / run.abs()).min((self.height / 2.0 + clear) / rise.abs());
        [
            self.x + run * part.min(0.45),
            self.y + rise * part.min(0.45),
        ]
    }
}

/// For italics, which are narrower.
pub(super) fn width_of_line(name: &str, text_size: f64) -> f64 {
    let ems: f64 = name
        .chars()
        .map(|c| if c < '\u{2e80}' { 0.48 } else { 1.0 })
        .sum();
    tidy((ems + 0.4) * text_size)
}

/// A label as near as may be to each point, `gap` ems apart, in the largest lettering that allows.
pub(super) fn place(names: &[(&str, Point)], size: Point, largest: f64, gap: f64) -> Vec<Label> {
    // Many regions call for smaller lettering even where they could be squeezed in.
    let mut text_size = largest.min((size[0] * size[1] / names.len() as f64).sqrt() / 8.0);
    loop {
        // At last the names are specks, and any place will do.
        let hopeless = text_size < 1.0;
        let mut placed: Vec<Label> = Vec::new();
        for &(name, [x, y]) in names {
            let label = Label {
                x,
                y,
                ..Label::new(name, text_size)
            };
            let fits = |label: &Label| {
                label.is_within(size[0], size[1])
                    && !placed
                        .iter()
                        .any(|other| label.overlaps(other, gap * text_size))
            };
            let moved = |[right, down]: Point| Label {
                x: tidy(x + right),
                y: tidy(y + down),
                ..label
            };
            match outwards(text_size / 2.0).map(moved).find(fits) {
                Some(label) => placed.push(label),
                None if hopeless => placed.push(label),
                None => break,
            }
        }
        if placed.len() == names.len() {
            return placed;
        }
        text_size *= 0.85;
    }
}

/// Offsets on ever wider diamonds, starting with none.
fn outwards(step: f64) -> impl Iterator<Item = Point> {
    let ring = |far: i32| {
        (0..=far).flat_map(move |x| [[x, x - far], [-x, far - x], [x, far - x], [-x, x - far]])
    };
    (0..36)
        .flat_map(ring)
        .map(move |offset| offset.map(|steps| f64::from(steps) * step))
}
