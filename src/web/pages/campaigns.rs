//! The campaigns that there are, and getting one back from damage.

use maud::{Markup, html};

use crate::app::{self, App, RequestOptions, Role, Row};
use crate::base::Side;
use crate::base::{Advice, Error, Hint, Result, names};
use crate::campaign::Campaign;
use crate::game::GAMES;
use crate::report::wording;
use crate::web::address::{Link, Outside, Page};
use crate::web::controls::Forms;
use crate::web::fields::Fields;
use crate::web::forms::copies;
use crate::web::parts::drawing::{self, flag};
use crate::web::parts::layout::{self, View};
use crate::web::parts::{map, refusal};
use crate::web::site::Site;
use crate::web::visit::EXAMPLE;
use crate::web::vocabulary::OutsideVerb;

pub fn page(site: &Site, forms: &Forms) -> View {
    let names = site.shelf.names(Row::InPlay);
    let start = html! {
        a.button href=(Link::outside(Outside::New)) { "Start a campaign" }
    };
    let example = Link::within(EXAMPLE, Page::Table);
    let body = html! {
        @if names.is_empty() {
            section.hero {
                p.when { "For tabletop wargamers" }
                h1 { "Run a map campaign, and keep its story" }
                p.lead {
                    "Muster says whose turn it is, rolls the dice or takes yours, and sets up each battle. "
                    "You fight it on the table, under your own rules."
                }
                p.buttons { (start) }
                p {
                    "Or "
                    a href=(example) { "look round a finished one" }
                    " first."
                }
            }
            (samples())
        } @else {
            h1 { "Campaigns" }
            (tiles(site, &names))
            p.buttons {
                (start)
                a.button.second href=(example) { "Look round a finished one" }
            }
        }
        div.prose {
            (copies::bring(forms))
            (copies::put_away(forms, &names))
            (copies::bring_back(forms, &site.shelf.names(Row::PutAway)))
            ul.plain {
                li {
                    a.row href=(Link::outside(Outside::Guide)) {
                        b { "How it works" }
                        span { "The players' guide, from the first night to the book." }
                    }
                }
                li {
                    a.row href=(Link::outside(Outside::Packs)) {
                        b { "Your own cards or map" }
                        span { "Change ours, or make a war of your own." }
                    }
                }
            }
            @match site.shelf.place() {
                Some(folder) => p.quiet {
                    "Campaigns are kept on the keeper's computer, in "
                    code { (folder) }
                    "."
                },
                None => p.quiet {
                    "Campaigns are kept in this browser, and nothing leaves this device. "
                    "A browser may clear what it keeps, so save a copy after each night. "
                    "On an iPad or iPhone, first add this page to the Home Screen, and play from there."
                },
            }
        }
    };
    View::new("Campaigns", body)
}

/// For a phone that has links to several.
pub fn own(site: &Site, names: &[String]) -> View {
    View::titled("Your campaigns", tiles(site, names))
}

fn tiles(site: &Site, names: &[String]) -> Markup {
    let opened: Vec<_> = names
        .iter()
        .map(|name| (name, site.app(site.ledger(name)).open(None).ok()))
        .collect();
    let twin = |name: &String, campaign: &Campaign| {
        let mut others = opened.iter().filter(|(other, _)| *other != name);
        others.find_map(|(other, copy)| app::kinship(campaign, other, copy.as_ref()?))
    };
    html! {
        div.tiles {
            @for (name, campaign) in &opened {
                a.panel.row href=(Link::within(name, Page::Table)) {
                    @match campaign {
                        Some(campaign) => (summary(name, campaign, twin(name, campaign))),
                        None => { b { (name) } span.bad { "It cannot be read. See why." } }
                    }
                }
            }
        }
    }
}

/// What Muster prints, in little, from the drawings that the papers have.
fn samples() -> Markup {
    let pack = GAMES[0].spec().built_in();
    let art = |drawing| drawing::art(&pack, drawing);
    let sheet = html! {
        span.title { "The battle" }
        div.sample { (flag(&pack, Side::Royalist)) (flag(&pack, Side::Parliament)) (art("horse")) (art("pike")) }
        div.lines {}
    };
    let cards = html! {
        div.sample.deck {
            @for drawing in ["gun", "pulpit", "purse", "ship"] { (art(drawing)) }
        }
    };
    let book = html! {
        span.title { "A True Relation of the War" }
        (art("swords"))
        div.lines {}
    };
    let halves = pack
        .regions
        .iter()
        .enumerate()
        .map(|(nth, region)| (region.id.clone(), Side::BOTH[nth * 2 / pack.regions.len()]));
    let samples = [
        (
            sheet,
            "Setup sheets",
            "Both armies, the field and the weather",
        ),
        (
            map::thumbnail(&pack, Some(&halves.collect())),
            "The map",
            "Who holds what, for the club's wall",
        ),
        (cards, "Cards", "To cut out and play with"),
        (book, "The book", "Your stories and photographs"),
    ];
    html! {
        section.samples aria-label="What Muster prints" {
            @for (drawn, title, purpose) in samples {
                figure {
                    div.leaf aria-hidden="true" { (drawn) }
                    figcaption {
                        b { (title) }
                        (purpose)
                    }
                }
            }
        }
    }
}

/// A campaign that has a `twin` goes by the name of its file.
fn summary(name: &str, campaign: &Campaign, twin: Option<String>) -> Markup {
    let (state, played) = (campaign.state(), campaign.when(campaign.last()).day());
    html! {
        (map::thumbnail(&state.pack, Some(&state.control)))
        b { (if twin.is_some() { name } else { layout::title_of(name, campaign) }) }
        @if let Some(twin) = &twin { span.bad { (twin) } }
        span { (app::prompt(state, &app::next_steps(campaign), &Role::Onlooker).says) }
        span.quiet { (state.game.profile().title) " · last played " (wording::day(played)) }
    }
}

pub fn unreadable(error: &Error, role: &Role, forms: &Forms) -> View {
    let sound = error.advice().iter().find_map(|sentence| match sentence {
        Advice::Hint(Hint::SoundUpTo { entry }) => Some(*entry),
        _ => None,
    });
    let bring = Link::outside(Outside::Campaigns).at(OutsideVerb::Bring);
    let body = html! {
        (refusal::alone(forms.refusal.as_ref().unwrap_or(error), &forms.sent))
        p { "Muster has changed nothing. If the file was only being copied, this page will mend itself." }
        @if role.must_be_keeper().is_ok() {
            @if let Some(at) = sound { (copies::recover(forms, at)) }
            p {
                a.button.second href=(bring) { "Open a saved copy instead" }
            }
        }
    };
    View::titled("The campaign cannot be read", body)
}

/// Leads to the new campaign.
pub fn recover(site: &Site, app: &App, name: &str, role: &Role, sent: &Fields) -> Result<Link> {
    let options = RequestOptions {
        role: role.clone(),
        ..RequestOptions::default()
    };
    let ledger = app.recover(copies::read_recovery(sent)?, &options)?;
    let (name, storage) = site
        .shelf
        .new_ledger(&names::file_name(&format!("{name} recovered")))?;
    storage.create(&ledger)?;
    Ok(Link::within(&name, Page::Table))
}
