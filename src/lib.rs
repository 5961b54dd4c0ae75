//! A campaign ledger for tabletop wargamers.

mod base;
mod pack;
