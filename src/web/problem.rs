//! Responses, and the page for a request that has no page of its own to be refused on.

use bytes::Bytes;
use http::StatusCode;
use http::header::{self, HeaderName, HeaderValue};
use maud::html;

use super::layout::{self, View};
use super::{HttpResponse, address, guards, spelling};
use crate::base::{Error, ErrorKind, Refusal};

pub struct Problem {
    status: StatusCode,
    error: Error,
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Problem::new(status_of(&error), error)
    }
}

impl Problem {
    pub fn new(status: StatusCode, error: Error) -> Self {
        Problem { status, error }
    }

    pub fn not_found() -> Self {
        let error = Error::refused("There is no such page.")
            .hint("The campaign may have been moved or renamed.");
        Problem::new(StatusCode::NOT_FOUND, error)
    }

    pub fn no_link() -> Self {
        let error = Error::refused(
            "This needs a link from the campaign's keeper. If you had one, it has been withdrawn.",
        )
        .hint("Ask the keeper to show your QR code.")
        .hint("If you are the keeper, open the link that Muster printed when it started.");
        Problem::new(StatusCode::FORBIDDEN, error)
    }

    pub fn not_yours() -> Self {
        not_yours().into()
    }

    pub fn response(&self) -> HttpResponse {
        let body = html! {
            h1 { "That cannot be shown" }
            section .refusal role="alert" { (spelling::explained(&self.error, None)) }
            p { a .button href="/" { "Back to the campaign" } }
        };
        page(
            self.status,
            layout::outside(View::new("That cannot be shown", body)),
        )
    }
}

pub fn not_yours() -> Error {
    Error::refused("Your link does not allow that.")
        .hint("Ask whoever's turn it is, or the keeper.")
}

pub fn status_of(error: &Error) -> StatusCode {
    match (error.kind(), error.refusal()) {
        _ if *error == not_yours() => StatusCode::FORBIDDEN,
        (ErrorKind::Usage, _) => StatusCode::BAD_REQUEST,
        (_, Some(Refusal::Stale)) => StatusCode::CONFLICT,
        (_, Some(Refusal::Storage)) => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

pub fn too_large(limit: u64) -> HttpResponse {
    let problem = match limit >> 20 {
        0 => Problem::no_link(),
        most => Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            Error::refused(format!(
                "That is more than the {most} MiB that can be sent at once."
            ))
            .nothing_recorded()
            .hint("Send fewer photographs at a time, or smaller ones."),
        ),
    };
    guards::with_headers(problem.response())
}

pub fn timed_out() -> HttpResponse {
    let error = Error::refused("The form did not arrive whole.")
        .nothing_recorded()
        .hint("Send it again.");
    guards::with_headers(Problem::new(StatusCode::REQUEST_TIMEOUT, error).response())
}

pub fn page(status: StatusCode, markup: maud::Markup) -> HttpResponse {
    let mut response = content("text/html; charset=utf-8", markup.into_string());
    *response.status_mut() = status;
    response
}

pub fn content(kind: &str, body: impl Into<Bytes>) -> HttpResponse {
    with(HttpResponse::new(body.into()), header::CONTENT_TYPE, kind)
}

pub fn download(kind: &str, name: &str, body: Vec<u8>) -> HttpResponse {
    let name = address::escaped(name).replace("%2E", ".");
    with(
        content(kind, body),
        header::CONTENT_DISPOSITION,
        &format!("attachment; filename*=UTF-8''{name}"),
    )
}

pub fn redirect(to: &str) -> HttpResponse {
    let mut response = with(HttpResponse::default(), header::LOCATION, to);
    *response.status_mut() = StatusCode::SEE_OTHER;
    response
}

pub fn with(mut response: HttpResponse, name: HeaderName, value: &str) -> HttpResponse {
    response
        .headers_mut()
        .extend(HeaderValue::from_str(value).map(|value| (name, value)));
    response
}
