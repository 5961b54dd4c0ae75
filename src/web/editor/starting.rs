//! What a new war is begun from.

use maud::{Markup, html};

use crate::app::Row;
use crate::app::wars::{Start, Workshop};
use crate::base::{Error, Result, keywords};
use crate::game::{GAMES, War};
use crate::pack::draft::{List, Section};
use crate::web::address::Link;
use crate::web::controls::{Form, Forms, hidden};
use crate::web::fields::Fields;
use crate::web::forms::{copies, new_pack};
use crate::web::parts::layout::View;
use crate::web::site::Site;
use crate::web::vocabulary::{Field, OutsideVerb};

use super::places::WarPlace;

keywords! {
    Source { BuiltIn, Campaign, Picture, Outlines, Pack, Nothing }
}

pub(super) fn workshop<'a>(site: &'a Site) -> Workshop<'a> {
    Workshop {
        app: site.app(None),
        wars: site.wars,
        campaigns: site.shelf,
    }
}

pub fn start_page(site: &Site, forms: &Forms) -> Result<View> {
    let form = |source: Source, fields: &dyn Fn(Form) -> Markup| {
        forms.post_as(
            source.id(),
            OutsideVerb::Begin,
            |form| html! { (hidden(Field::Source, source)) (fields(form)) },
        )
    };
    let name = |form: Form| form.text(Field::Name, "The war's name");
    let pick = |field: Field, value: &str, words: &str| html! { button.second name=(field) value=(value) { (words) } };
    let campaigns = site.shelf.names(Row::InPlay);
    let built_in = form(Source::BuiltIn, &|_| {
        html! {
            div.choices {
                @for game in GAMES { (pick(Field::War, game.id(), game.profile().title)) }
                @for war in War::all() { (pick(Field::War, war.id(), &war.pack().name)) }
            }
        }
    });
    let own = form(Source::Campaign, &|_| {
        html! {
            div.choices { @for name in &campaigns { (pick(Field::Name, name, name)) } }
        }
    });
    let picture = form(Source::Picture, &|form| {
        html! {
            (name(form)) (form.picture(Field::Map, "A photograph or a scan")) button { "Begin with this picture" }
        }
    });
    let outlines = form(Source::Outlines, &|form| {
        html! {
            (name(form))
            (form.files(Field::Map, "Its file: KML or KMZ, as from Google My Maps, or GeoJSON"))
            (form.story(Field::Regions, "The regions to play on, with commas between them; leave it empty for all"))
            (form.text(Field::Property, "The map's property that names them, if Muster guesses wrongly"))
                button { "Begin with this map" }
        }
    });
    let pack = form(
        Source::Pack,
        &|form| html! { (form.pack("Its zip file, or all its files")) button { "Open it" } },
    );
    let nothing = form(
        Source::Nothing,
        &|form| html! { (name(form)) button { "Begin" } },
    );
    let body = html! {
        p.lead { "Begin from whatever is nearest to what you want. All of it can then be changed." }
        div.pair {
            section.panel {
                h2 { "From one of Muster's" }
                p { "To put in the author's own cards, or your own armies and rules." }
                (built_in)
                @if !campaigns.is_empty() { h3 { "Or from a campaign that you are playing" } (own) }
            }
            section.panel {
                h2 { "From a picture of a map" }
                p { "A drawing in pencil will do. It comes with plain armies and cards." }
                (picture)
            }
        }
        (forms.fold(Source::Outlines.id(), "From a downloaded map", outlines))
        (forms.fold(Source::Pack.id(), "From a war that another club has sent", pack))
        (forms.fold(Source::Nothing.id(), "From nothing", nothing))
    };
    Ok(View::titled("A war of your own", body))
}

/// Leads to where there is most to do.
pub fn begin(site: &Site, sent: &Fields) -> Result<Link> {
    let source = sent
        .text(Field::Source)
        .parse()
        .map_err(|_| Error::usage("Muster has no such form."))?;
    let (start, first): (_, WarPlace) = match source {
        Source::Campaign => return of_campaign(site, &sent.text(Field::Name)),
        Source::BuiltIn => (Start::BuiltIn(sent.text(Field::War)), Section::War.into()),
        Source::Picture => (Start::Picture(new_pack::map(sent)?), List::Regions.into()),
        Source::Outlines => (
            Start::Map(new_pack::read_outlines(sent)?),
            List::Regions.into(),
        ),
        Source::Pack => (Start::Pack(copies::read_pack(sent)?), Section::War.into()),
        Source::Nothing => (Start::Nothing, List::Regions.into()),
    };
    Ok(first.within(&workshop(site).begin(start, sent.get(Field::Name))?))
}

pub fn of_campaign(site: &Site, name: &str) -> Result<Link> {
    Ok(WarPlace::from(Section::War).within(&workshop(site).war_of(name)?))
}
