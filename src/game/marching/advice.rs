//! What is legal in a `marching` pack, but worth a second look.

use crate::base::Side;
use crate::base::text::count;
use crate::pack::{Pack, Timing, remark_on_cards};

pub fn remarks(pack: &Pack) -> Vec<String> {
    let mut remarks = Vec::new();
    for side in Side::BOTH {
        let cards = pack
            .cards
            .iter()
            .filter(|card| card.set.side() == Some(side))
            .count();
        if cards < 2 {
            let (cards, side) = (count(cards, "card"), pack.side(side));
            remarks.push(format!(
                "The pack has {cards} for {side}, and a side draws two for a summer battle."
            ));
        }
    }
    let remote = pack
        .regions
        .iter()
        .filter(|region| region.neighbours.len() < 2)
        .count();
    if 4 * remote > pack.regions.len() {
        remarks.push(format!(
            "Regions with a single border: {remote} of {}. \
             After the first year they cannot be attacked without the house rule borders-needed=1.",
            pack.regions.len()
        ));
    }
    remarks.extend(remark_on_cards(
        pack,
        "retaining and negating belong to the populous rules",
        |card| card.retain.is_some() || card.timing == Timing::Negate,
    ));
    remarks
}
