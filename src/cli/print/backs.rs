//! The flags for the backs of cards.

use clap::Args;

use super::word;
use crate::base::{Error, Result};
use crate::print::{Backs, CardLayout};

/// Any more, and the backs would run off the paper.
const MOST_BACK_OFFSET: f64 = 5.0;

#[derive(Args)]
pub struct BackFlags {
    /// none, duplex (overleaf, flipped on the long edge) or fold (beside the fronts)
    #[arg(long, default_value = "none", value_parser = word("kind of back", Backs::ALL, Backs::id))]
    backs: Backs,
    /// Millimetres right and down to move duplex backs, if your printer misaligns them
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = back_offset)]
    back_offset: Option<[f64; 2]>,
}

fn back_offset(typed: &str) -> Result<[f64; 2]> {
    let length = |part: &str| part.trim().trim_end_matches("mm").trim().parse().ok();
    let within = |part| length(part).filter(|mm: &f64| mm.abs() <= MOST_BACK_OFFSET);
    typed.split_once(',').and_then(|(x, y)| Some([within(x)?, within(y)?])).ok_or_else(|| {
        Error::usage(format!(
            "Give two numbers of millimetres, each within {MOST_BACK_OFFSET}, such as 0.5,-1."
        ))
    })
}

impl BackFlags {
    pub fn layout(&self) -> Result<CardLayout> {
        if self.back_offset.is_some() && self.backs != Backs::Duplex {
            return Err(Error::usage("--back-offset moves only duplex backs.").hint("Add --backs duplex."));
        }
        Ok(CardLayout { backs: self.backs, back_offset: self.back_offset.unwrap_or_default() })
    }
}
