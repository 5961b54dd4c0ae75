//! Packs: one to download and edit, and a look at one that has been brought back.

use maud::{Markup, html};

use crate::app::{Outcome, Request, RequestOptions};
use crate::base::Result;
use crate::base::text::count;
use crate::game::{self, GAMES, Ruleset, War};
use crate::pack::HouseRules;
use crate::report::paper::{Atlas, Cards, MapView, PrintedDeck};
use crate::web::forms::Forms;
use crate::web::layout::View;
use crate::web::spelling::plain;
use crate::web::{HttpResponse, Site, archive, drawing, problem};

pub fn page(site: &Site, forms: &mut Forms) -> View {
    let brought = forms.was_sent("pack").then(|| look(site, forms));
    let brought = brought.and_then(|look| look.map_err(|error| forms.refusal = Some(error)).ok());
    let body = html! {
        @if let Some(brought) = brought { (brought) }
        div .pair {
            section .panel {
                h2 { "Take one away" }
                p { "A pack is a map, cards and armies, as files that a spreadsheet opens." }
                div .choices { @for game in GAMES { a .button .second href={ "/packs/" (game.id()) } download { (game.profile().title) } } @for war in War::all() { a .button .second href={ "/packs/" (war.id()) } download { (war.pack().name) } } }
                p { "Or " a href="/new-pack" { "start one from a map of your own" } "." }
            }
            section .panel {
                h2 { "Bring it back" }
                (forms.post("pack", "look", |form| html! { (form.pack("All its files, or a zip file of them")) button { "Check it" } }))
            }
        }
    };
    View::titled("Your own cards or map", body)
}

fn look(site: &Site, forms: &Forms) -> Result<Markup> {
    let files = archive::pack(forms.sent.files("pack"))?;
    let Outcome::PackChecked { pack, advice } = site
        .app(None)
        .handle(Request::CheckPack(files), &RequestOptions::default())?
    else {
        unreachable!("a check was asked for")
    };
    let game = game::by_id(&pack.rules)?;
    let house = HouseRules::new(game.spec(), &pack, &[])?;
    let deck = Cards::deck(
        Ruleset {
            game,
            pack: &pack,
            house: &house,
        },
        PrintedDeck::Campaign,
        &[],
    )
    .ok();
    let start = pack
        .regions
        .iter()
        .filter_map(|region| Some((region.id.clone(), region.start?)))
        .collect();
    Ok(html! {
        p .lead .good role="status" { (pack.name) " has no faults: " (count(pack.regions.len(), "region")) " and " (count(pack.cards.len(), "card")) "." }
        @for line in &advice { p .notice { (plain(line)) } }
        p { a .button href={ "/new?game=" (game.id()) "&own=yes" } { "Start a campaign with it" } }
        div .pair {
            @if let Some(atlas) = Atlas::new(&pack) { (drawing::map(&pack, &atlas, &MapView::new(&pack, &start), &[])) }
            ul .hand {
                @for face in deck.iter().flat_map(|deck| &deck.cards) {
                    li .card {
                        b { @if let Some(number) = &face.number { span .number .dark[face.detrimental] { (number) } " " } (face.title) }
                        @if let Some(text) = &face.text { span { (text) } }
                    }
                }
            }
        }
    })
}

pub fn download(game: &str) -> Result<HttpResponse> {
    let (id, files) = game::built_in_files(game)?;
    Ok(problem::download(
        "application/zip",
        &format!("{id}-pack.zip"),
        archive::zipped(files)?,
    ))
}
