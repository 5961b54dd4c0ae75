//! Starting a campaign.

use maud::html;

use crate::app::RequestOptions;
use crate::app::Row;
use crate::base::text::capitalised;
use crate::base::{Error, Result, Side, Sides, names};
use crate::game::{self, GAMES, War};
use crate::pack::SideName;
use crate::report::wording;
use crate::web::address::{Link, Outside, Page};
use crate::web::controls::Forms;
use crate::web::fields::Fields;
use crate::web::forms::copies;
use crate::web::forms::founding::{self, Chosen};
use crate::web::parts::drawing::flag;
use crate::web::parts::layout::View;
use crate::web::parts::map::thumbnail;
use crate::web::site::Site;
use crate::web::vocabulary::Field;

pub fn page(site: &Site, query: &Fields, forms: &mut Forms) -> Result<View> {
    let ours = query
        .get(Field::Ours)
        .map(|name| site.wars.files(name).map(|files| (name, files)))
        .transpose()?;
    let our_pack = ours
        .as_ref()
        .map(|(_, files)| game::read_pack(&files.files))
        .transpose()?
        .map(|read| read.pack);
    let named = our_pack
        .as_ref()
        .map(|pack| pack.rules.as_str())
        .or(query.get(Field::Game));
    let Some(game) = named.map(game::find).transpose()? else {
        return Ok(which_game(site));
    };
    let war = query.get(Field::War).map(War::find).transpose()?;
    let mut pack =
        our_pack.unwrap_or_else(|| war.map_or_else(|| game.spec().built_in(), War::pack));
    let is_own = query.has(Field::Own);
    if is_own {
        let side = |place: &str| SideName {
            name: format!("Your {place} side"),
            in_sentence: format!("the {place} side"),
            ..SideName::default()
        };
        pack.sides = Sides {
            royalist: side("first"),
            parliament: side("second"),
        };
    }
    let outlook = founding::is_estimate(&forms.sent)
        .then(|| site.app(None).outlook(&founding::read(&forms.sent)?));
    let outlook = outlook.and_then(|outlook| forms.unless_refused(outlook));
    let chosen = Chosen {
        game,
        war,
        pack: &pack,
        is_own,
        ours: ours
            .as_ref()
            .map(|(name, files)| copies::our_war(name, files)),
        flags: Sides::each(|side| flag(&pack, side)),
    };
    let body = html! {
        @if let Some(outlook) = outlook {
            div.notice role="status" {
                p.lead { (outlook.says) }
                @if let Some(offer) = outlook.offer {
                    p { (offer.says) " It is under House rules." }
                }
            }
        }
        @if game.spec().umpired {
            p.lead {
                @if !chosen.names_its_sides() { (pack.name) ". " }
                "Your umpire keeps the rules. Muster keeps the battles, the dice and the tallies, and prints the \
                 sheets and the book."
            }
            @if chosen.names_its_sides() {
                p.quiet {
                    "It needs no more than this. For a map, armies or tables to roll on, "
                    a href=(Link::outside(Outside::NewPack)) { "make a war" } " first, or add them as you go."
                }
            }
        } @else { p.lead { @if ours.is_some() {
                (pack.name) ". The rules are those of "
            } @else if war.is_some() {
                (pack.name)
                ": Muster's own war, which no club has played yet. The rules are those of "
            }
            (game.profile().title)
            ", by "
            (game.profile().author)
            "."
        } }
        (founding::form(forms, &chosen))
    };
    Ok(View::titled("A new campaign", body))
}

fn which_game(site: &Site) -> View {
    let of_game = |game: &str| Link::outside(Outside::New).with(Field::Game, game);
    let body = html! {
        p.quiet { "If you are not sure, take the first." }
        div.tiles {
            @for game in GAMES {
                a.panel.row href=(of_game(game.id())) {
                    (thumbnail(&game.spec().built_in(), None))
                    b { (game.profile().title) }
                    span { (capitalised(game.profile().kind)) "." }
                    @if game.spec().umpired {
                        span.quiet { "Muster keeps the record, and your umpire the rules" }
                    } @else {
                        span.quiet { "The English Civil War, by " (game.profile().author) }
                    }
                }
            }
            @for war in War::all() {
                @let pack = war.pack();
                a.panel.row href=(of_game(&pack.rules).with(Field::War, war.id())) {
                    (thumbnail(&pack, None))
                    b { (pack.name) }
                    span {
                        (wording::side(&pack, Side::Royalist))
                        " against "
                        (pack.side(Side::Parliament))
                        ", "
                        (pack.first_year)
                        " to "
                        (pack.last_year)
                        "."
                    }
                    span.quiet { "Muster's own, and not yet played by a club" }
                }
            }
            @for war in site.wars.listed().into_iter().filter(|war| !war.is_put_away) {
                a.panel.row href=(Link::outside(Outside::New).with(Field::Ours, &war.name)) {
                    b { (war.title) }
                    span.quiet { "Your club's own" }
                }
            }
            a.panel.row href=(Link::outside(Outside::NewPack)) {
                b { "A war of your own" }
                span { "Change one of these, or start from a picture of a map." }
            }
        }
        p.quiet { "Muster is unofficial. Its maps and cards are reconstructed, and partly its own." }
    };
    View::titled("Which game?", body)
}

/// Leads to the new campaign, and gives any remarks on its pack. A second tap finds its name taken.
pub fn found(site: &Site, sent: &Fields) -> Result<(Link, Vec<String>)> {
    let new = founding::read(sent)?;
    let wanted = names::file_name(&new.name);
    // Names that differ can come to the same name for a file.
    let alike = site
        .shelf
        .names(Row::InPlay)
        .into_iter()
        .filter(|name| name.starts_with(&wanted));
    let mut founded = alike.filter_map(|name| site.app(site.ledger(&name)).open(Some(1)).ok());
    if founded.any(|other| other.state().founding.name == new.name) {
        return Err(Error::refused(format!(
            "There is a campaign called \"{}\" already.",
            new.name
        ))
        .hint("Choose another name."));
    }
    let (name, storage) = site.shelf.new_ledger(&wanted)?;
    let created = site
        .app(Some(storage))
        .create(&new, &RequestOptions::default())?;
    let mut remarks = created.remarks;
    if let Some(war) = sent.get(Field::Ours) {
        // The editor has shown these. The campaign has begun even if its war cannot be marked as its own.
        remarks.clear();
        drop(site.wars.tie(war, &name, &created.campaign));
    }
    Ok((Link::within(&name, Page::Table), remarks))
}

pub fn founded(table: &Link, remarks: &[String]) -> View {
    let body = html! {
        p.lead { "Not all that is in your files is used." }
        @for remark in remarks {
            p.notice { (remark) }
        }
        p {
            a.button href=(table) { "Go to the campaign" }
        }
    };
    View::titled("The campaign has begun", body)
}
