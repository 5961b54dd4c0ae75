//! Letting phones join: a QR code for each link.

use maud::{Markup, html};
use qrcode::{Color, QrCode};

use crate::base::{Error, Result};
use crate::web::fields::Fields;
use crate::web::forms::hidden;
use crate::web::layout::View;
use crate::web::links::Holder;
use crate::web::roles::Role;
use crate::web::visit::Visit;
use crate::web::{Network, Site, address};

/// The blank border that a camera needs, in squares.
const QUIET_ZONE: usize = 4;

fn network<'a>(site: &Site<'a>) -> Result<&'a dyn Network> {
    site.network.ok_or_else(|| {
        Error::refused("This page has no server, so no other device can join it.")
            .hint("Save a copy, and open that in the Muster program, which can share it.")
    })
}

/// Gives the address to go on to.
pub fn change(site: &Site, campaign: &str, form: &Fields) -> Result<String> {
    match form.get("holder") {
        Some(holder) => site.shelf.revoke(holder)?,
        None => network(site)?.share(form.get("on").is_some())?,
    }
    // The keeper's own link may be the one that was revoked.
    match form.get("holder") == Some(&Holder::KEEPER.spelled()) {
        true => Ok(site.shelf.link_secrets()?.keepers_path()),
        false => Ok(address::of(campaign, "share")),
    }
}

pub fn page(visit: &Visit) -> Result<View> {
    let network = network(visit.site)?;
    let shared_at = network.shared_at();
    let origin = shared_at.clone().unwrap_or_else(|| network.local_at());
    let secrets = visit.site.shelf.link_secrets()?;
    let link = |id: &str, title: &str, may: &str, holder: Holder| {
        let address = format!("{origin}{}", secrets.path(&holder));
        html! {
            details id={ "link-" (id) } name="link" {
                summary { (title) }
                p { (may) } @if shared_at.is_some() { (qr_code(&address)) } p { code .link { (address) } }
                (visit.forms.post(&format!("revoke-{id}"), "revoke", |_| html! {
                    (hidden("holder", holder.spelled())) button .second { "Revoke it, and make a new one" }
                }))
            }
        }
    };
    let of = |role| Holder {
        role,
        campaign: Some(visit.name.to_owned()),
    };
    let body = html! {
        @if shared_at.is_some() {
            p .lead { "Open a name, and let that person point their phone's camera at the code. Whoever has a code can act as its owner, so keep them off the projector." }
        } @else {
            p .lead { "Only this computer can see the campaign now. Share it, and phones on the same Wi-Fi can join by QR code. No internet is needed." }
            (visit.forms.post("share", "share", |_| html! { button name="on" value="yes" { "Share on this network" } }))
            h2 { "Links for this computer" }
        }
        @for player in visit.state().players.iter().filter(|player| !player.retired) {
            (link(&format!("player-{}", player.id), &player.name, "Makes their side's decisions and rolls, and records their own battles.", of(Role::Player(player.id.clone()))))
        }
        (link("onlookers", "Onlookers", "They can read and print, and change nothing.", of(Role::Onlooker)))
        (link("keeper", "The keeper, on another device", "Can do everything, in every campaign here.", Holder::KEEPER))
        @if shared_at.is_some() { (visit.forms.post("share", "share", |_| html! { p { button .second { "Stop sharing" } } })) }
    };
    Ok(View::titled("Share", body))
}

fn qr_code(address: &str) -> Markup {
    let Ok(code) = QrCode::new(address) else {
        return html! {};
    };
    let (width, colours) = (code.width(), code.to_colors());
    let dark = colours
        .iter()
        .enumerate()
        .filter(|(_, colour)| **colour == Color::Dark);
    let squares: String = dark
        .map(|(at, _)| {
            format!(
                "M{} {}h1v1h-1z",
                at % width + QUIET_ZONE,
                at / width + QUIET_ZONE
            )
        })
        .collect();
    let side = width + 2 * QUIET_ZONE;
    html! { svg .qr viewBox={ "0 0 " (side) " " (side) } role="img" aria-label="A QR code of the link below" { path d=(squares) {} } }
}
