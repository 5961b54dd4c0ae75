//! Every test of the program as people run it. There is one binary, since each would link all of Typst.

mod answers;
mod as_typed;
mod browser;
mod cards_as_written;
mod club;
mod copies;
mod corrections;
mod disputes;
mod faults;
mod forgery;
mod format;
mod in_hand;
mod keepers;
mod library;
mod manual;
mod marching;
#[cfg(unix)]
mod menus;
mod news;

mod open;

mod populous;
mod pre_battle;
#[cfg(feature = "print")]
mod printing;
#[cfg(feature = "print")]
mod printing_photos;
#[cfg(feature = "print")]
mod printing_services;
#[cfg(feature = "print")]
mod printing_templates;
mod rosters;
mod sealed;
mod simulate;
mod support;

mod tallies;
mod terminal;
mod tricks;
mod turnout;
mod umpire;
mod veteran;
mod wars;
mod writes;
