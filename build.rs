//! Turns the players' guide into HTML for the app, which then needs no reader of Markdown.

use std::path::Path;
use std::{env, fs, io};

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

const GUIDE: &str = "docs/guide";

/// The guide's first page, in which each item of the list of pages becomes a fold that holds its page.
fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={GUIDE}");
    let read = |page: &str| fs::read_to_string(Path::new(GUIDE).join(page));
    let first = read("README.md")?;
    let (opening, contents) = first.split_at(first.find("1. [").expect("it lists its pages"));
    let mut written = for_the_app(opening);
    for item in contents.lines() {
        let link = item.split_once('[').map(|(_, link)| link);
        let link = link.and_then(|link| link.strip_suffix(')')?.split_once("]("));
        let (title, page) = link.expect("each item is a link");
        let id = fold_of(page).expect("it leads to a page of the guide");
        let body = for_the_app(&read(page)?);
        written += &format!("<details id=\"{id}\"><summary>{title}</summary>{body}</details>");
    }
    let folder = env::var_os("OUT_DIR").expect("Cargo names a folder");
    fs::write(Path::new(&folder).join("guide.html"), written)
}

/// None for a link that leaves the guide.
fn fold_of(link: &str) -> Option<String> {
    let (page, _) = link.split_once(".md").filter(|_| !link.contains('/'))?;
    Some(format!("guide-{page}"))
}

/// Without the page's title and its pictures of the app. A link to what the app does not hold says where that is.
fn for_the_app(markdown: &str) -> String {
    let (mut is_left_out, mut is_linked) = (false, false);
    let kept = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(
            Tag::Image { .. }
            | Tag::Heading {
                level: HeadingLevel::H1,
                ..
            },
        )
        | Event::End(TagEnd::Image | TagEnd::Heading(HeadingLevel::H1)) => {
            is_left_out = !is_left_out;
            None
        }
        Event::Start(Tag::Link { dest_url, .. }) => {
            let fold = fold_of(&dest_url);
            is_linked = fold.is_some();
            fold.map(|id| Event::InlineHtml(format!("<a href=\"#{id}\">").into()))
        }
        Event::End(TagEnd::Link) if !is_linked => Some(Event::Text(
            " (in the manual that comes with Muster's source code)".into(),
        )),
        event => (!is_left_out).then_some(event),
    });
    let mut written = String::new();
    html::push_html(&mut written, kept);
    written
}
