//! A campaign ledger for tabletop wargamers.

mod base;
mod dice;
mod game;
mod ledger;
mod pack;
