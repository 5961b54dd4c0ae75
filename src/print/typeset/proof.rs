//! Reads the set pages for the faults that Typst passes over in silence.

use std::collections::BTreeSet;

use typst::layout::{Abs, Frame, FrameItem, GroupItem, Point, Transform};
use typst::text::TextItem;
use typst_layout::PagedDocument;

/// Visits every run of text, with the transform that takes the start of its baseline to the page.
pub fn each_text(frame: &Frame, outer: Transform, visit: &mut impl FnMut(&TextItem, Transform)) {
    each_text_but(|_| false, frame, outer, visit);
}

fn each_text_but(
    is_left: fn(&GroupItem) -> bool,
    frame: &Frame,
    outer: Transform,
    visit: &mut impl FnMut(&TextItem, Transform),
) {
    for (at, item) in frame.items() {
        let here = || outer.pre_concat(Transform::translate(at.x, at.y));
        match item {
            FrameItem::Group(group) if !is_left(group) => each_text_but(
                is_left,
                &group.frame,
                here().pre_concat(group.transform),
                visit,
            ),
            FrameItem::Text(text) => visit(text, here()),
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct Faults {
    /// Characters that came out as a box.
    pub missing: BTreeSet<char>,
    /// The first page on which text runs off the paper, and that text.
    pub overflow: Option<(usize, String)>,
}

pub fn read(document: &PagedDocument) -> Faults {
    let mut faults = Faults::default();
    for (number, page) in (1..).zip(document.pages()) {
        let size = page.frame.size();
        let on_paper = |at: Point| {
            (Abs::zero()..=size.x).contains(&at.x) && (Abs::zero()..=size.y).contains(&at.y)
        };
        each_text(&page.frame, Transform::identity(), &mut |text, _| {
            for glyph in text.glyphs.iter().filter(|glyph| glyph.id == 0) {
                let cluster = text.text.get(glyph.range()).unwrap_or_default();
                let lacks = |c: &char| !text.font.font().info().coverage.contains((*c).into());
                faults
                    .missing
                    .extend(cluster.chars().filter(lacks).filter(|&c| !is_invisible(c)));
            }
        });
        // What is cut off on purpose, as on a poster, is no fault.
        each_text_but(
            |group| group.clip.is_some(),
            &page.frame,
            Transform::identity(),
            &mut |text, to_page| {
                let ends = [Point::zero(), Point::with_x(text.width())];
                if faults.overflow.is_none()
                    && !ends.into_iter().all(|end| on_paper(end.transform(to_page)))
                {
                    faults.overflow = Some((number, text.text.to_string()));
                }
            },
        );
    }
    faults
}

/// Joiners and variation selectors ride along with an emoji, and need no glyph of their own.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}
