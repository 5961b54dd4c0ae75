//! The browser app: one function from a request to a response, with no socket, file or clock in it.
//!
//! Pages hold no rule. They offer what `app` says is due, and their forms become `app`'s requests.

mod address;
mod archive;
mod drawing;
mod fields;
mod forms;
mod guards;
mod layout;
mod links;
mod moves;
mod pages;
mod problem;
mod roles;
mod routes;
mod spelling;
mod visit;

use std::sync::Arc;

use bytes::Bytes;
pub use links::LinkSecrets;
pub use problem::{timed_out, too_large};

use crate::app::App;
use crate::base::Result;
use crate::base::host::Host;
use crate::ledger::Storage;

pub type HttpRequest = http::Request<Bytes>;
pub type HttpResponse = http::Response<Bytes>;

/// The campaigns that are served, by the names that their addresses have.
pub trait Shelf: Sync {
    fn names(&self) -> Vec<String>;

    fn ledger(&self, name: &str) -> Option<Arc<dyn Storage>>;

    /// A place for another ledger, under this name or one like it.
    fn new_ledger(&self, wanted: &str) -> Result<(String, Arc<dyn Storage>)>;

    /// Keeps a photograph of a campaign that was brought from elsewhere.
    fn keep_photo(&self, path: &str, bytes: &[u8]) -> Result<()>;

    fn link_secrets(&self) -> Result<LinkSecrets>;

    /// From now on, only a new link will do for this holder.
    fn revoke(&self, holder: &str) -> Result<()>;

    /// How many of a campaign's entries are in a saved copy. None where the ledgers are safe without one.
    fn entries_copied(&self, _name: &str) -> Option<u32> {
        None
    }

    fn note_copy(&self, _name: &str, _entries: u32) {}
}

/// How other devices reach the pages.
pub trait Network: Sync {
    /// The address on this computer.
    fn local_at(&self) -> String;

    /// Such as `http://192.168.1.7:1642`, while the pages are shared.
    fn shared_at(&self) -> Option<String>;

    fn share(&self, on: bool) -> Result<()>;
}

pub struct Site<'a> {
    pub host: &'a dyn Host,
    pub shelf: &'a dyn Shelf,
    /// None where the pages never leave the device, and whoever holds it is the keeper.
    pub network: Option<&'a dyn Network>,
}

impl Site<'_> {
    pub fn respond(&self, request: &HttpRequest) -> HttpResponse {
        let response = routes::route(self, request).unwrap_or_else(|problem| problem.response());
        guards::with_headers(response)
    }

    /// The largest body worth reading, so that a stranger's upload costs nothing.
    pub fn body_limit(&self, headers: &http::HeaderMap) -> u64 {
        guards::body_limit(self, headers)
    }

    fn app(&self, storage: Option<Arc<dyn Storage>>) -> App<'_> {
        App {
            host: self.host,
            storage,
            spelling: spelling::spell,
            own_templates: None,
            notify: &|_| (),
        }
    }
}

/// Whether a request sets a document or plays a forecast, and so should not hold up the others.
pub fn is_slow(uri: &http::Uri) -> bool {
    let path = address::segments(uri);
    let path: Vec<&str> = path.iter().map(String::as_str).collect();
    matches!(path[..], ["c", _, "forecast"] | ["c", _, "print", _, _])
}
