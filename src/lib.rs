//! A campaign ledger for tabletop wargamers.

mod audit;
mod base;
mod campaign;
mod dice;
mod game;
mod ledger;
mod pack;
mod report;
