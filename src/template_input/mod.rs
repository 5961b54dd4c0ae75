//! What each printed document carries. These structs are the templates' inputs, and
//! `docs/reference/templates.md` promises their names to clubs: add fields, but rename none.

pub mod art;
mod audit;
mod book;
mod cards;
mod force;
mod map;
pub mod news;
mod reference;
mod roster;
mod scene;
mod service;
mod sheet;
mod sheet_record;

pub use audit::AuditPaper;
pub use book::Book;
#[cfg(feature = "print")]
pub use book::account::Picture;
pub use cards::{Cards, PrintedDeck};
pub use force::{ForceSheet, UnitRow};
pub use map::now;
pub use map::{MapStatus, MapView};
pub use reference::Reference;
pub use roster::Roster;
pub use sheet::{BattleSheet, SetupSheet, TablePlan, sheets_due};
