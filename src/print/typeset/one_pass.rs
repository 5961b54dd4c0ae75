//! Lays a document out just once.
//!
//! Typst lays out again whatever has been measured, in case it asked where something fell. The built-in book measures
//! everything and asks nothing, and a long one has been forgotten by then, so the second pass would double its time.

use typst::diag::{SourceResult, Warned};
use typst::engine::Engine;
use typst::foundations::{Content, Output, StyleChain, Target};
use typst::introspection::{EmptyIntrospector, Introspector};
use typst_layout::PagedDocument;

struct OnePass(PagedDocument);

impl Output for OnePass {
    fn target() -> Target {
        PagedDocument::target()
    }

    fn create(engine: &mut Engine, content: &Content, styles: StyleChain) -> SourceResult<Self> {
        PagedDocument::create(engine, content, styles).map(OnePass)
    }

    /// The first pass began with this, so Typst finds that nothing has changed.
    fn introspector(&self) -> &dyn Introspector {
        &EmptyIntrospector
    }
}

pub(super) fn compile(world: &dyn typst::World) -> Warned<SourceResult<PagedDocument>> {
    let Warned { output, warnings } = typst::compile::<OnePass>(world);
    Warned {
        output: output.map(|document| document.0),
        warnings,
    }
}
