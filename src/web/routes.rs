//! Which page answers which address.

use std::sync::{Arc, LazyLock};

use http::header::{CACHE_CONTROL, SET_COOKIE};
use http::{Method, StatusCode};

use super::fields::Fields;
use super::forms::Forms;
use super::links::Pass;
use super::pages::{self, campaigns::EXAMPLE};
use super::problem::{self, Problem, content, redirect, with};
use super::roles::Role;
use super::visit::Visit;
use super::{HttpRequest, HttpResponse, Site, address, guards, layout, moves};
use crate::base::text::sha256_hex;
use crate::base::{Error, Result};
use crate::ledger::{Receipt, Storage};

type Answer = Result<HttpResponse, Problem>;

const ASSETS: [(&str, &str, &str); 4] = [
    (
        "map-maker.js",
        "text/javascript; charset=utf-8",
        include_str!("assets/map-maker.js"),
    ),
    (
        "muster.css",
        "text/css; charset=utf-8",
        include_str!("assets/muster.css"),
    ),
    (
        "muster.js",
        "text/javascript; charset=utf-8",
        include_str!("assets/muster.js"),
    ),
    ("icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
];

/// It changes with the assets, so a browser can keep them for good.
pub fn asset_address(name: &str) -> String {
    static EDITION: LazyLock<String> =
        LazyLock::new(|| sha256_hex(ASSETS.map(|asset| asset.2).concat()));
    format!("/assets/{name}?{}", &EDITION[..8])
}

fn asset(path: &[&str]) -> Option<HttpResponse> {
    let response = match *path {
        [folder @ ("terrain" | "art"), name] => {
            content("image/svg+xml", super::drawing::file(folder, name)?)
        }
        ["text.otf"] => content("font/otf", super::drawing::font()?),
        [name] => ASSETS
            .iter()
            .find(|asset| asset.0 == name)
            .map(|&(_, kind, text)| content(kind, text))?,
        _ => return None,
    };
    Some(with(response, CACHE_CONTROL, "max-age=604800"))
}

pub fn route(site: &Site, request: &HttpRequest) -> Answer {
    if site.network.is_some() {
        guards::check_host(request)?;
    }
    let path = address::segments(request.uri());
    let path: Vec<&str> = path.iter().map(String::as_str).collect();
    if let ["assets", rest @ ..] = &path[..] {
        return asset(rest).ok_or_else(Problem::not_found);
    }
    let secrets = site.shelf.link_secrets()?;
    if let ["join", link @ ..] = &path[..] {
        let pass = secrets.check(link).ok_or_else(Problem::no_link)?;
        return Ok(with(
            redirect("/"),
            SET_COOKIE,
            &secrets.cookie(&pass.holder),
        ));
    }
    let pass = guards::pass(site, &secrets, request.headers()).ok_or_else(Problem::no_link)?;
    let sent = match *request.method() {
        Method::GET | Method::HEAD => Fields::default(),
        Method::POST => {
            let sent = Fields::of_body(request)?;
            guards::check_not_forged(request, &pass, &sent)?;
            sent
        }
        _ => {
            return Err(Problem::new(
                StatusCode::METHOD_NOT_ALLOWED,
                Error::usage("Pages are only read, or sent forms."),
            ));
        }
    };
    let forms = Forms {
        token: pass.form_token.clone(),
        sent,
        ..Forms::default()
    };
    match (&path[..], &pass.holder.campaign) {
        (["c", name, place @ ..], own) if own.as_ref().is_none_or(|own| own == name) => {
            campaign(site, request, &pass, name, place, forms)
        }
        ([], Some(own)) => Ok(redirect(&address::of(own, ""))),
        (_, Some(_)) => Err(Problem::not_yours()),
        (place, None) => keepers(site, place, &Fields::of_query(request.uri()), forms),
    }
}

/// The pages that are of no one campaign.
fn keepers(site: &Site, place: &[&str], query: &Fields, mut forms: Forms) -> Answer {
    let made = match forms.sent.get("do") {
        Some("found") if forms.sent.get("estimate").is_none() => {
            match pages::founding::found(site, &forms.sent) {
                Ok((name, remarks)) if !remarks.is_empty() => {
                    return Ok(problem::page(
                        StatusCode::OK,
                        layout::outside(pages::founding::founded(&name, &remarks)),
                    ));
                }
                made => Some(made.map(|(name, _)| name)),
            }
        }
        Some("draw-map" | "outline-map") => match pages::new_pack::download(site, &forms.sent) {
            Ok(download) => return Ok(download),
            Err(error) => Some(Err(error)),
        },
        Some("bring") => Some(pages::campaigns::bring(site, &forms.sent)),
        _ => None,
    };
    match made {
        Some(Ok(name)) => return Ok(redirect(&address::of(&name, ""))),
        Some(Err(error)) => forms.refusal = Some(error),
        None => {}
    }
    let view = match *place {
        [] => pages::campaigns::page(site, &forms),
        ["new"] => pages::founding::page(site, query, &mut forms)?,
        ["packs"] => pages::packs::page(site, &mut forms),
        ["new-pack"] => pages::new_pack::page(&forms),
        ["packs", game] => return Ok(pages::packs::download(game)?),
        _ => return Err(Problem::not_found()),
    };
    Ok(problem::page(
        status(&forms),
        layout::outside(view.after(forms.refusal(None, false))),
    ))
}

fn status(forms: &Forms) -> StatusCode {
    forms
        .refusal
        .as_ref()
        .map_or(StatusCode::OK, problem::status_of)
}

fn campaign(
    site: &Site,
    request: &HttpRequest,
    pass: &Pass,
    name: &str,
    place: &[&str],
    mut forms: Forms,
) -> Answer {
    let (storage, role): (Arc<dyn Storage>, _) = match name {
        EXAMPLE => (pages::campaigns::example(site)?, Role::Onlooker),
        _ => (
            site.shelf.ledger(name).ok_or_else(Problem::not_found)?,
            pass.holder.role.clone(),
        ),
    };
    let app = site.app(Some(storage.clone()));
    let done = match forms.sent.get("do") {
        None | Some("check") => None,
        Some("recover" | "share" | "revoke") if role != Role::Keeper => {
            return Err(Problem::not_yours());
        }
        Some("recover") => Some(pages::campaigns::recover(site, &app, name, &forms.sent)),
        Some("share" | "revoke") => Some(pages::share::change(site, name, &forms.sent)),
        Some(_) => Some(moves::make(&app, &role, &forms.sent).map(|()| {
            // The past is only read, so a move always lands on the present.
            let stays = matches!(place, ["battles", _]);
            address::of(
                name,
                &if stays {
                    place.join("/")
                } else {
                    String::new()
                },
            )
        })),
    };
    match done {
        Some(Ok(to)) => return Ok(redirect(&to)),
        Some(Err(error)) => forms.refusal = Some(error),
        None => {}
    }
    let campaign = match app.open(None) {
        Ok(campaign) => campaign,
        Err(error) => {
            let view = pages::campaigns::unreadable(&error, role == Role::Keeper, &forms);
            return Ok(problem::page(
                problem::status_of(&error),
                layout::outside(view),
            ));
        }
    };
    forms.receipt = campaign.receipt().to_string();
    let query = Fields::of_query(request.uri());
    show(
        Visit {
            site,
            name,
            storage,
            campaign,
            role,
            query,
            forms,
        },
        place,
    )
}

fn show(mut visit: Visit, place: &[&str]) -> Answer {
    let view = match *place {
        ["right" | "undo" | "share"] if visit.role != Role::Keeper => {
            return Err(Problem::not_yours());
        }
        ["latest"] => return Ok(latest(&visit)),
        ["colours"] => {
            let colours = content(
                "text/css; charset=utf-8",
                super::drawing::colours(&visit.state().pack),
            );
            return Ok(with(colours, CACHE_CONTROL, "private, max-age=604800"));
        }
        ["sheets", name] => return Ok(pages::print::spreadsheet(&visit, name)?),
        ["copy"] => return Ok(pages::print::copy(&visit)?),
        ["photos", hash] => {
            return pages::battle::photo(&visit, hash).ok_or_else(Problem::not_found);
        }
        ["print", document, file] => return Ok(pages::print::file(&visit, document, file)?),
        [] => Ok(pages::table::page(&visit)),
        ["battles"] => Ok(pages::battle::list(&visit)),
        ["battles", number] => pages::battle::page(&visit, number),
        ["history"] => pages::history::page(&visit),
        ["disputes"] => pages::disputes::page(&visit),
        ["dice"] => pages::statistics::page(&visit),
        ["check"] => pages::check::page(&mut visit),
        ["right"] => Ok(pages::rulings::page(&visit)),
        ["undo"] => pages::undo::page(&visit),
        ["print"] => Ok(pages::print::list(&visit)),
        ["print", document] => pages::print::page(&visit, document),
        ["forecast"] => pages::forecast::page(&mut visit),
        ["share"] => pages::share::page(&visit),
        _ => return Err(Problem::not_found()),
    };
    let view = view.unwrap_or_else(|error| {
        visit.forms.refusal = Some(error);
        layout::View::titled("That cannot be shown", maud::html! {})
    });
    let here = place.first().copied().unwrap_or_default();
    Ok(problem::page(
        status(&visit.forms),
        layout::inside(&visit, here, view),
    ))
}

/// What an open page asks every second: the last receipt, and whether the one that it holds still stands.
fn latest(visit: &Visit) -> HttpResponse {
    let held = visit
        .query
        .get("held")
        .and_then(|held| Receipt::parse(held).ok());
    let stands = held.is_none_or(|held| {
        visit
            .campaign
            .entry(held.entry)
            .is_some_and(|entry| entry.receipt() == held)
    });
    let answer = serde_json::json!({"receipt": visit.forms.receipt, "stands": stands});
    content("application/json", answer.to_string())
}
