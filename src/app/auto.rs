//! Letting Muster make the next move, or all of them.

use crate::audit::Branches;
use crate::base::{Error, Remedy, Result, advice};
use crate::campaign::{Campaign, WriteOptions};
use crate::game;
use crate::report::next;

/// Makes any roll, and the decisions of `side` or of both sides.
pub fn play(
    campaign: &mut Campaign,
    side: Option<&str>,
    to_end: bool,
    mut options: WriteOptions,
) -> Result<()> {
    let side = side
        .map(|side| campaign.state().pack.find_side(side))
        .transpose()?;
    let mut branches = Branches::of(campaign);
    if !to_end {
        let command = campaign
            .auto_move(side, false, &branches.undone_picks(), options.host)
            .ok_or_else(|| nothing_to_do(campaign))?;
        return campaign.run(&command, &[], &options).map(drop);
    }
    // The first entry of the run makes any receipt an old one.
    options.expect = None;
    let picks_results = side.is_none();
    while let Some(command) =
        campaign.auto_move(side, picks_results, &branches.undone_picks(), options.host)
    {
        if options.phrase.is_none() && campaign.needs_phrase(&command) {
            break;
        }
        if campaign.run(&command, &[], &options)? {
            branches.absorb(campaign.last());
        }
    }
    Ok(())
}

fn nothing_to_do(campaign: &Campaign) -> Error {
    let state = campaign.state();
    match game::pending(state).first() {
        Some(step) => Error::refused(format!(
            "What comes next is for the players to do. {}",
            next::says(state, step)
        ))
        .hint(advice!["`", Remedy::Status, "` gives the commands."]),
        None => Error::refused("Nothing is due: the campaign is over."),
    }
}
