//! One file for each place in the app.

pub mod battle;
mod battle_forms;
pub mod campaigns;
pub mod check;
pub mod disputes;
mod due;
pub mod forecast;
pub mod founding;
pub mod history;
pub mod new_pack;
pub mod packs;
pub mod print;
pub mod rulings;
pub mod share;
pub mod statistics;
pub mod table;
mod turnout;
pub mod undo;
