//! All that a page of the editor is made from.

use maud::{Markup, html};

use super::places::{EditVerb, WarPlace};
use crate::app::wars::OpenWar;
use crate::base::Error;
use crate::base::text::sha256_hex;
use crate::pack::draft::{Draft, List, Problem, Subject};
use crate::web::address::Link;
use crate::web::assets::Drawings;
use crate::web::controls::{Form, Forms};
use crate::web::fields::Fields;

pub struct Desk<'a> {
    pub war: OpenWar<'a>,
    pub query: Fields,
    pub forms: Forms,
    /// The fields of the form that was sent which were left as they are, each with the reason.
    pub refused: Vec<(String, Error)>,
}

impl Desk<'_> {
    pub fn draft(&self) -> &Draft {
        &self.war.draft
    }

    pub fn at(&self, place: impl Into<WarPlace>) -> Link {
        place.into().within(&self.war.name)
    }

    pub fn item(&self, list: List, key: &str) -> Link {
        self.at(Subject::Item(list, key.to_owned()))
    }

    /// Its address changes whenever it does.
    pub fn picture(&self, file: &str) -> Link {
        let bytes = self.draft().file(file).unwrap_or_default();
        // Hashing all of a map for every tap would be slow, and its length and its end tell as well.
        let mark = sha256_hex(
            [
                &bytes.len().to_le_bytes()[..],
                &bytes[bytes.len().saturating_sub(4096)..],
            ]
            .concat(),
        );
        self.at(WarPlace::Picture(file.to_owned()))
            .of_edition(&mark)
    }

    /// One of Muster's drawings or of the pack's pictures, by the name that a template would know it by.
    pub fn drawing(&self, folder: Drawings, drawing: &str) -> Markup {
        let own = self
            .draft()
            .pack()
            .own_pictures()
            .find(|(name, ..)| name == drawing);
        let source = own.map_or_else(|| folder.link(drawing), |(_, file, _)| self.picture(file));
        html! { img.art src=(source) alt="" width="120" height="80" loading="lazy"; }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Problem> {
        self.draft()
            .problems()
            .iter()
            .filter(|problem| problem.is_fault)
    }

    /// A form that is only a button.
    pub fn button(&self, verb: EditVerb, words: &str) -> Markup {
        self.forms
            .post(verb, |_| html! { button.second { (words) } })
    }

    /// A form after which the page stays where it is on the screen.
    pub fn staying(&self, verb: EditVerb, fields: impl FnOnce(Form) -> Markup) -> Markup {
        html! { div data-stay { (self.forms.post(verb, fields)) } }
    }
}

/// What a page calls a list.
pub fn title_of(list: List) -> &'static str {
    match list {
        List::Cards => "Cards",
        List::LaterCards => "Later cards",
        List::Units => "Armies",
        List::Regions => "Map",
        List::Terrain => "The terrain deck",
        List::Actions => "Actions",
        List::Events => "Events",
        List::Chance => "Chance cards",
        List::Roster => "Commanders and regiments",
        List::Tables => "Tables to roll on",
    }
}
