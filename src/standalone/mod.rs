//! The browser app with no server: WebAssembly in a worker, which `assets` hands each request.

mod device;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use http::StatusCode;
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, LOCATION};
use wasm_bindgen::prelude::*;

use crate::app::Printer;
use crate::base::{Error, Result};
use crate::print::Typesetter;
use crate::web::{self, Site};
use device::Device;

static PRINTER: OnceLock<Printer> = OnceLock::new();
static TYPST_WAS_WANTED: AtomicBool = AtomicBool::new(false);
const NO_PRINTER: Printer = Printer {
    documents: |_, _, _| want_typst(),
    trial: |_, _| want_typst(),
};

fn want_typst<T>() -> Result<T> {
    TYPST_WAS_WANTED.store(true, Relaxed);
    Err(Error::refused("Typst is not loaded."))
}

/// A program that never calls this leaves Typst out, and is a tenth of the size.
pub fn start_with_typst() {
    PRINTER.get_or_init(|| Printer::TYPST);
}

#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    pub status: u16,
    pub kind: Option<String>,
    pub location: Option<String>,
    pub disposition: Option<String>,
    pub body: Vec<u8>,
}

/// Without Typst, a request that turns out to need it is answered "not implemented".
#[wasm_bindgen]
pub fn respond(method: &str, address: &str, kind: &str, body: Vec<u8>) -> Result<Reply, JsError> {
    let request = http::Request::builder()
        .method(method)
        .uri(address)
        .header(CONTENT_TYPE, kind)
        .body(bytes::Bytes::from(body))?;
    let site = Site {
        host: &Device,
        shelf: &Device,
        network: None,
        printer: PRINTER.get().copied().unwrap_or(NO_PRINTER),
    };
    let limit = site.body_limit(request.headers());
    let mut response = match request.body().len() as u64 > limit {
        true => web::too_large(limit),
        false => site.respond(&request),
    };
    if TYPST_WAS_WANTED.swap(false, Relaxed) {
        *response.status_mut() = StatusCode::NOT_IMPLEMENTED;
    }
    Typesetter::clear_old_caches();
    let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
    Ok(Reply {
        status: response.status().as_u16(),
        kind: header(CONTENT_TYPE),
        location: header(LOCATION),
        disposition: header(CONTENT_DISPOSITION),
        body: response.into_body().into(),
    })
}
