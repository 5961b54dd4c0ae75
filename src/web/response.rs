//! Responses of each kind.

use bytes::Bytes;
use http::StatusCode;
use http::header::{self, HeaderName, HeaderValue};

use crate::app::archive::Pieces;
use crate::base::text::plain_lines;
use crate::base::{Error, ErrorKind, Refusal};
use crate::web::address::{Link, escaped};

pub type HttpResponse = http::Response<Body>;

pub enum Body {
    Whole(Bytes),
    /// For what may be larger than memory.
    Pieces(Pieces),
}

pub const ZIP: &str = "application/zip";

/// A refusal that has no page of its own to be shown on.
pub struct Problem {
    pub status: StatusCode,
    pub error: Error,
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
        let error = Error::refused("There is no such page.").hint(
            "The campaign may have been moved or renamed. If it comes back, so will this page.",
        );
        Problem::new(StatusCode::NOT_FOUND, error)
    }

    pub fn no_link() -> Self {
        let error = Error::refused(
            "This needs a link from the campaign's keeper. If you had one, it has been withdrawn.",
        )
        .hint("Ask the keeper to show your QR code, and scan it with the Camera app. Other scanners may forget it.")
        .hint("If you are the keeper, open the link that Muster printed when it started.");
        Problem::new(StatusCode::FORBIDDEN, error)
    }
}

pub fn status_of(error: &Error) -> StatusCode {
    match (error.kind(), error.refusal()) {
        _ if error.is_forbidden() => StatusCode::FORBIDDEN,
        (ErrorKind::Usage, _) => StatusCode::BAD_REQUEST,
        (_, Some(Refusal::Stale)) => StatusCode::CONFLICT,
        (_, Some(Refusal::Storage)) => StatusCode::SERVICE_UNAVAILABLE,
        // The page with no server then asks the build that has it.
        (_, Some(Refusal::LeftOut)) => StatusCode::NOT_IMPLEMENTED,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

pub fn page(status: StatusCode, markup: maud::Markup) -> HttpResponse {
    let mut response = content(
        "text/html; charset=utf-8",
        plain_lines(markup.into_string()),
    );
    *response.status_mut() = status;
    response
}

pub fn content(kind: &str, body: impl Into<Bytes>) -> HttpResponse {
    with(
        HttpResponse::new(Body::Whole(body.into())),
        header::CONTENT_TYPE,
        kind,
    )
}

pub fn download(kind: &str, name: &str, body: Vec<u8>) -> HttpResponse {
    download_of(kind, name, Body::Whole(body.into()))
}

pub fn download_of(kind: &str, name: &str, body: Body) -> HttpResponse {
    let disposition = format!("attachment; filename*=UTF-8''{}", escaped(name));
    with(
        with(HttpResponse::new(body), header::CONTENT_TYPE, kind),
        header::CONTENT_DISPOSITION,
        &disposition,
    )
}

pub fn with_cookies(mut response: HttpResponse, cookies: &[String]) -> HttpResponse {
    for cookie in cookies
        .iter()
        .filter_map(|cookie| HeaderValue::from_str(cookie).ok())
    {
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
    response
}

pub fn redirect(to: &Link) -> HttpResponse {
    let mut response = with(
        HttpResponse::new(Body::Whole(Bytes::new())),
        header::LOCATION,
        &to.to_string(),
    );
    *response.status_mut() = StatusCode::SEE_OTHER;
    response
}

pub fn with(mut response: HttpResponse, name: HeaderName, value: &str) -> HttpResponse {
    response
        .headers_mut()
        .extend(HeaderValue::from_str(value).map(|value| (name, value)));
    response
}
