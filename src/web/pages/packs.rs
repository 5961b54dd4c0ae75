//! The wars that a club is making, and packs as files: one to download, and a look at one that is brought back.

use maud::{Markup, html};

use crate::app::wars::ListedWar;
use crate::app::{self, CheckedPack, NewPack, archive};
use crate::atlas::Atlas;
use crate::base::text::count;
use crate::base::{Error, Result};
use crate::game::{self, GAMES, Ruleset, War};
use crate::pack::HouseRules;
use crate::template_input::{Cards, MapView, PrintedDeck};
use crate::web::address::{Address, Link, Outside};
use crate::web::controls::Forms;
use crate::web::forms::copies;
use crate::web::parts::layout::View;
use crate::web::parts::map::map;
use crate::web::response::{self, HttpResponse, ZIP};
use crate::web::site::Site;
use crate::web::spelling::plain;
use crate::web::vocabulary::{Field, OutsideVerb, YES};

pub fn page(site: &Site, forms: &mut Forms) -> View {
    let brought = (forms.sent.verb() == Some(OutsideVerb::Look)).then(|| look(site, forms));
    let brought = brought.and_then(|look| forms.unless_refused(look));
    let take = |id: &str, name: &str| {
        html! {
            a.button.second href=(Link::to(Address::Pack(id.to_owned()))) download { (name) }
        }
    };
    let (put_away, in_use): (Vec<_>, Vec<_>) = site
        .wars
        .listed()
        .into_iter()
        .partition(|war| war.is_put_away);
    let body = html! {
        @if let Some(brought) = brought { (brought) }
        p.lead { "Put in your own cards and armies, or make a whole war from a map that you have drawn." }
        (tiles(&in_use))
        p { a.button href=(Link::outside(Outside::NewPack)) { "Change a war, or make one" } }
        @if !put_away.is_empty() { details #put-away { summary { "Put away" } (tiles(&put_away)) } }
        (forms.fold("download", "Download one of Muster's wars as files", html! {
            p { "It comes as a pack: the map, the cards and the armies, as files that a spreadsheet opens." }
            div.choices {
                @for game in GAMES { (take(game.id(), game.profile().title)) }
                @for war in War::all() { (take(war.id(), &war.pack().name)) }
            }
        }))
        (forms.fold("pack", "Check a war's files", copies::look_at_pack(forms)))
    };
    View::titled("Our wars", body)
}

fn tiles(wars: &[ListedWar]) -> Markup {
    html! {
        div.tiles {
            @for war in wars {
                a.panel.row href=(Link::to(Address::War(war.name.clone(), Vec::new()))) {
                    b { (war.title) }
                    @if let Some(campaign) = &war.campaign { span.quiet { "For the campaign " (campaign) } }
                }
            }
        }
    }
}

fn look(site: &Site, forms: &Forms) -> Result<Markup> {
    let CheckedPack { pack, advice } = site
        .app(None)
        .check_pack(&copies::read_pack(&forms.sent)?)?;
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
    let found = Link::outside(Outside::New)
        .with(Field::Game, game.id())
        .with(Field::Own, YES);
    Ok(html! {
        p.lead.good role="status" {
            (pack.name)
            " has no faults: "
            (count(pack.regions.len(), "region"))
            " and "
            (count(pack.cards.len(), "card"))
            "."
        }
        @for line in &advice {
            p.notice { (plain(line)) }
        }
        p {
            a.button href=(found) { "Start a campaign with it" }
        }
        div.pair {
            @if let Some(atlas) = Atlas::new(&pack) { (map(&pack, &atlas, &MapView::new(&pack, &start), &[])) }
            ul.hand {
                @for face in deck.iter().flat_map(|deck| &deck.cards) {
                    li.card {
                        b {
                            @if let Some(number) = &face.number {
                                span.number.dark[face.detrimental] { (number) }
                                " "
                            }
                            (face.title)
                        }
                        @if let Some(text) = &face.text {
                            span { (text) }
                        }
                    }
                }
            }
        }
    })
}

pub fn download(game: &str) -> Result<HttpResponse> {
    let (id, files) = game::built_in_files(game)?;
    Ok(response::download(
        ZIP,
        &format!("{id}-pack.zip"),
        archive::zipped(files)?,
    ))
}

pub fn of_map(new: NewPack) -> Result<HttpResponse> {
    Error::unless_left_out("Making a war from a map")?;
    let mut made = app::new_pack(new)?;
    made.files.push((
        "read-me.txt".to_owned(),
        made.remarks.join("\r\n").into_bytes(),
    ));
    Ok(response::download(
        ZIP,
        "our-war.zip",
        archive::zipped(made.files)?,
    ))
}
