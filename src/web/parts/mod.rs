//! What more than one page shows, and the larger parts of any.

pub mod battles;
pub mod charts;
pub mod drawing;
pub mod due;
pub mod entry;
pub mod in_hand;
pub mod layout;
pub mod map;
pub mod names;
pub mod outdated;
pub mod preview;
pub mod refusal;
pub mod sharing;
pub mod sheet;
pub mod tallies;
pub mod turnout;
pub mod way_in;
