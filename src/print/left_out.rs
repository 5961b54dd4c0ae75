//! Stands in for `typeset` in a build without the `print` feature.

use super::{Document, Format, Paper, Press, Printed, Source};
use crate::base::host::Host;
use crate::base::{Error, Result, Spelling};

pub fn built_in_press(_: Spelling) -> Result<Box<dyn Press>> {
    Err(Error::left_out("Printing"))
}

pub fn as_one(
    _: &Source,
    _: &[Document],
    _: Paper,
    _: Format,
    _: Spelling,
    _: &dyn Host,
) -> Result<Vec<u8>> {
    Err(Error::left_out("Printing"))
}

pub fn first_page(
    _: &Source,
    _: &Document,
    _: Paper,
    _: Spelling,
    _: &dyn Host,
) -> Result<Vec<u8>> {
    Err(Error::left_out("Printing"))
}

pub fn post(_: &dyn Press, _: &Source, _: u32, _: Format, _: &dyn Host) -> Result<Printed> {
    Err(Error::left_out("Printing"))
}

pub fn ledger_in_book(_: Vec<u8>) -> Result<Option<Vec<u8>>> {
    Err(Error::left_out("Reading a campaign book"))
}

pub fn text_font() -> Option<&'static [u8]> {
    None
}

pub fn forget_all_but(_: usize) {}
