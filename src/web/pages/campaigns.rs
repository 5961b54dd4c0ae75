//! The campaigns that there are, and the ways of getting one back: from a copy, or from damage.

use std::sync::{Arc, OnceLock};

use maud::{Markup, html};

use crate::app::{self, App, GameChoice, NewCampaign, Outcome, Request, RequestOptions};
use crate::base::text::sha256_hex;
use crate::base::{Error, Mention, Piece, Remedy, Result, names};
use crate::game::Event;
use crate::ledger::{MemoryStorage, Storage};
use crate::report::wording;
use crate::web::fields::Fields;
use crate::web::forms::Forms;
use crate::web::layout::View;
use crate::web::{Site, address, archive, drawing, spelling};

/// No file that Muster makes is called so.
pub const EXAMPLE: &str = "~example";

pub fn page(site: &Site, forms: &Forms) -> View {
    let line = |name: &String| {
        let opened = site.app(site.shelf.ledger(name)).open(None);
        html! {
            a .panel .row href=(address::of(name, "")) {
                @match &opened {
                    Ok(campaign) => {
                        @let state = campaign.state();
                        (drawing::thumbnail(&state.pack, Some(&state.control)))
                        b { (state.founding.name) }
                        span { (app::next_steps(campaign).first().map_or("The campaign is over.", |step| &step.says)) }
                        span .quiet { (state.game.profile().title) " · last played " (wording::day(campaign.when(campaign.last()).day())) }
                    },
                    Err(_) => { b { (name) } span .bad { "It cannot be read. See why." } },
                }
            }
        }
    };
    let names = site.shelf.names();
    let body = html! {
        @if names.is_empty() {
            p .lead { "Muster keeps the record of a map campaign. It says what comes next, rolls the dice or takes yours, and prints the sheets for each battle." }
        }
        @if site.network.is_none() { p .quiet { "Campaigns are kept in this browser, and nothing leaves this device. A browser may clear what it keeps, so save a copy after each night." } }
        div .tiles { @for name in &names { (line(name)) } }
        p .buttons {
            a .button href="/new" { "Start a campaign" }
            a .button .second href=(address::of(EXAMPLE, "")) { "Look round a finished one" }
            a .button .second href="/packs" { "Your own cards or map" }
        }
        (forms.folded("bring", "bring", "Open a saved copy", |form| html! { (form.files("copy", "The copy, a ledger or a campaign book", ".zip,.jsonl,.pdf")) button { "Open it" } }))
    };
    View::titled("Campaigns", body)
}

/// A whole war, played at random and kept only in memory.
pub fn example(site: &Site) -> Result<Arc<dyn Storage>> {
    static PLAYED: OnceLock<Result<MemoryStorage>> = OnceLock::new();
    let play = || {
        let storage = MemoryStorage::new("example.jsonl", Vec::new());
        let (app, options) = (
            site.app(Some(Arc::new(storage.clone()))),
            RequestOptions::default(),
        );
        app.handle(
            Request::New(Box::new(NewCampaign::example(
                "The Great Rebellion (an example)",
                GameChoice::default(),
                1642,
            ))),
            &options,
        )?;
        app.play_example(&[], &options)?;
        Ok(storage)
    };
    Ok(Arc::new(PLAYED.get_or_init(play).clone()?))
}

/// Puts a saved copy beside the other campaigns, never in place of one, and gives its name there.
pub fn bring(site: &Site, form: &Fields) -> Result<String> {
    let files = archive::campaign(form.files("copy"))?;
    let ledger = archive::ledger(&files)?;
    let campaign = site
        .app(Some(Arc::new(MemoryStorage::new(
            &ledger.name,
            ledger.bytes.clone(),
        ))))
        .open(None)?;
    let (name, storage) = site
        .shelf
        .new_ledger(&names::file_name(&campaign.state().founding.name))?;
    for photo in campaign
        .entries()
        .iter()
        .flat_map(|entry| &entry.events)
        .flat_map(Event::photos)
    {
        let is_it = |file: &&app::Upload| {
            archive::last_part(&file.name) == archive::last_part(&photo.path)
                && sha256_hex(&file.bytes) == photo.sha256
        };
        files.iter().find(is_it).map_or(Ok(()), |file| {
            site.shelf.keep_photo(&photo.path, &file.bytes)
        })?;
    }
    storage.create(&ledger.bytes)?;
    site.shelf.note_copy(&name, campaign.last().seq);
    Ok(name)
}

pub fn unreadable(error: &Error, keeper: bool, forms: &Forms) -> View {
    let sound = error
        .advice()
        .iter()
        .flat_map(|sentence| &sentence.0)
        .find_map(|piece| match piece {
            Piece::Mention(Mention::Try(Remedy::Recover { at })) => Some(*at),
            _ => None,
        });
    let body = html! {
        section .refusal role="alert" { (spelling::explained(forms.refusal.as_ref().unwrap_or(error), None)) }
        p { "Muster has changed nothing." }
        @if keeper {
            @if let Some(at) = sound { (recover_form(forms, at)) }
            p { a .button .second href="/#bring" { "Open a saved copy instead" } }
        }
    };
    View::titled("The ledger cannot be read", body)
}

pub fn recover_form(forms: &Forms, at: u32) -> Markup {
    forms.folded(
        "recover",
        "recover",
        "Begin again from part of this ledger",
        |form| {
            html! {
                p { "This makes a new campaign beside the old one, which is left as it is." }
                (form.input("number", "at", "The last entry to keep", at))
                button { "Recover" }
            }
        },
    )
}

/// Gives the address of the new campaign.
pub fn recover(site: &Site, app: &App, name: &str, form: &Fields) -> Result<String> {
    let at = form
        .number("at")?
        .ok_or_else(|| Error::usage("Say which is the last entry to keep."))?;
    let Outcome::Recovered { ledger } =
        app.handle(Request::Recover { at }, &RequestOptions::default())?
    else {
        unreachable!("a recovery was asked for")
    };
    let (name, storage) = site
        .shelf
        .new_ledger(&names::file_name(&format!("{name} recovered")))?;
    storage.create(&ledger)?;
    Ok(address::of(&name, ""))
}
