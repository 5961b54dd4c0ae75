//! The players' guide, as `build.rs` wrote it from `docs/guide`, and a campaign's own rules.

use maud::{Markup, PreEscaped, html};

use crate::web::parts::layout::View;
use crate::web::visit::Visit;

const GUIDE: PreEscaped<&str> = PreEscaped(include_str!(concat!(env!("OUT_DIR"), "/guide.html")));

/// For someone with no campaign yet.
pub fn guide() -> View {
    View::new(
        "How it works",
        html! {
            article.prose {
                h1 { "How it works" }
                (GUIDE)
            }
        },
    )
}

pub fn page(visit: &Visit) -> View {
    let body = html! {
        article.prose {
            h1 { "How to play" }
            (GUIDE)
            (rules(visit))
        }
    };
    View::new("How to play", body)
}

/// As the printed quick reference has them, house rules and all.
fn rules(visit: &Visit) -> Markup {
    let summary = visit.state().game.summary(&visit.state().ruleset());
    html! {
        h2 #rules { "The rules of this campaign" }
        p.quiet { (summary.byline) }
        @for table in visit.state().pack.roll_tables() {
            details {
                summary { "The table " (table.name) " (" (table.dice) ")" }
                dl { @for (_, row) in &table.rows { dt { (row.roll) } dd { (row.text) } } }
            }
        }
        @for section in &summary.sections {
            details {
                summary { (section.title) }
                dl {
                    @for rule in &section.rules {
                        dt { (rule.topic) }
                        dd {
                            (rule.text)
                            @if let Some(ruling) = &rule.ruling {
                                " "
                                i { "Muster's ruling: " (ruling) }
                            }
                        }
                    }
                }
            }
        }
    }
}
