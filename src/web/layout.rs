//! What surrounds every page.

use maud::{DOCTYPE, Markup, html};

use super::roles::Role;
use super::visit::Visit;
use super::{drawing, pages, routes};
use crate::base::text::{count, sha256_hex};

pub struct View {
    title: String,
    body: Markup,
}

impl View {
    pub fn new(title: impl Into<String>, body: Markup) -> Self {
        View {
            title: title.into(),
            body,
        }
    }

    /// With its title as its heading.
    pub fn titled(title: impl Into<String>, body: Markup) -> Self {
        let title = title.into();
        View {
            body: html! { h1 { (title) } (body) },
            title,
        }
    }

    pub fn after(self, notice: Markup) -> Self {
        View {
            body: html! { (notice) (self.body) },
            ..self
        }
    }
}

fn document(title: &str, page: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href=(routes::asset_address("icon.svg"));
                link rel="stylesheet" href=(routes::asset_address("muster.css"));
                @for script in ["muster.js", "map-maker.js"] { script type="module" src=(routes::asset_address(script)) {} }
            }
            body { div #alarms role="alert" {} (page) }
        }
    }
}

/// A page that is of no one campaign.
pub fn outside(View { title, body }: View) -> Markup {
    let page = html! {
        div #page {
            header { a .brand href="/" { "Muster" } }
            main tabindex="-1" { (body) }
        }
    };
    document(&format!("{title} · Muster"), page)
}

/// A browser may clear its storage at any time, so it is no place for the only copy.
fn unsaved(visit: &Visit) -> Markup {
    let copied = visit
        .site
        .shelf
        .entries_copied(visit.name)
        .filter(|_| visit.name != pages::campaigns::EXAMPLE);
    let unsaved = copied.map_or(0, |copied| visit.campaign.last().seq.saturating_sub(copied));
    html! {
        @if unsaved > 0 {
            p .unsaved {
                span { (count(unsaved, "entry")) " not yet in a saved copy." }
                a .button .second href=(visit.at("copy")) download { "Save a copy" }
            }
        }
    }
}

/// `here` is the first part of the place.
pub fn inside(visit: &Visit, here: &str, View { title, body }: View) -> Markup {
    let (state, keeper) = (visit.state(), visit.role == Role::Keeper);
    let places = [
        ("", "Table", true),
        ("battles", "Battles", true),
        ("history", "History", true),
        ("disputes", "Disputes", true),
        ("print", "Print", true),
        ("forecast", "Forecast", true),
        ("right", "Put right", keeper),
        ("share", "Share", keeper && visit.site.network.is_some()),
    ];
    let here = match here {
        "check" | "dice" => "disputes",
        "undo" => "right",
        here => here,
    };
    let who = match &visit.role {
        Role::Keeper => "You are the keeper".to_owned(),
        Role::Player(id) => format!("You are {}", state.name(id)),
        Role::Onlooker => "You are looking on".to_owned(),
    };
    // The example is made afresh at each start, so a device has nothing to remember of it.
    let live = (visit.name != pages::campaigns::EXAMPLE).then(|| visit.at("latest"));
    let page = html! {
        div #page data-latest=[live] data-receipt=(visit.forms.receipt) data-campaign=(state.founding.id) {
            link rel="stylesheet" href=(visit.at(&format!("colours?{}", &sha256_hex(drawing::colours(&state.pack))[..8])));
            header {
                a .brand href="/" { "Muster" }
                span .campaign { (state.founding.name) }
                span .who { (who) }
                nav aria-label="Places" {
                    @for (place, words, _) in places.into_iter().filter(|place| place.2) {
                        a href=(visit.at(place)) aria-current=[(place == here).then_some("page")] { (words) }
                    }
                }
            }
            main tabindex="-1" {
                (unsaved(visit))
                (visit.forms.refusal(Some(visit.name), keeper))
                @if visit.campaign.torn().is_some() {
                    p .notice { "The ledger's last line is unfinished, as after a crash, and is left out. Make that move again." }
                }
                (body)
            }
            footer { "Receipt " code { (visit.forms.receipt) } }
        }
    };
    document(&format!("{title} · {}", state.founding.name), page)
}
