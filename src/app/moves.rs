//! Making a move under the lock, and gathering what is to be said of it.

use ecow::EcoString;

use super::create::read_pack;
use super::stale::StalePapers;
use super::{
    App, Move, MoveOutcome, Notice, Outcome, RequestOptions, UmpireRuling, auto, resolve,
    sealed_action,
};
use crate::base::{Error, Input, Result, advice};
use crate::campaign::{Campaign, WriteOptions};
use crate::game::{Event, State};
use crate::report::{log, wording};

/// An undo can void hundreds.
const VOIDED_SHOWN: usize = 10;

/// The keys that a move has made.
#[derive(Default)]
struct NewKeys {
    action: Option<String>,
    dice_place: Option<String>,
}

impl App<'_> {
    pub(super) fn make_move(&self, asked: Move, options: &RequestOptions) -> Result<Outcome> {
        let options = self.write_options(options)?;
        if let Move::Umpire {
            ruling: UmpireRuling::Pack(files),
            ..
        } = &asked
        {
            let remarks = read_pack(files)
                .into_iter()
                .flat_map(|reading| reading.remarks);
            remarks.for_each(|remark| (self.notify)(Notice::Unused(remark)));
        }
        let mut campaign = Campaign::lock(self.storage()?)?.in_zone(self.host.zone());
        let (before, entries) = (campaign.state().clone(), campaign.last().seq);
        let made = make(&mut campaign, asked, options);
        campaign.unlock();
        self.note_torn_line(&campaign);
        let added = entries + 1..=campaign.last().seq;
        let (keys, failure) = match made {
            Ok(keys) => (keys, None),
            Err(refusal) if added.is_empty() => return Err(refusal),
            Err(failure) => {
                let said = format!(
                    "Before that, {} went on the record, and will stay.",
                    wording::entries(added)
                );
                (NewKeys::default(), Some(failure.after_recording(said)))
            }
        };
        Ok(Outcome::Moved(outcome(
            campaign, &before, entries, keys, failure,
        )))
    }
}

fn make(campaign: &mut Campaign, asked: Move, options: WriteOptions) -> Result<NewKeys> {
    // Names mean what they meant on the page that was shown, so a stale one is refused before them.
    campaign.expect(&options)?;
    let mut keys = NewKeys::default();
    match asked {
        // Muster makes no reply to an undo, or it could go no further back.
        Move::Undo { to, reason } => return campaign.undo(to, reason, &options).map(|()| keys),
        Move::Reseal { reason } => {
            keys.dice_place = Some(campaign.reseal(reason_for("A reseal", reason)?, &options)?)
        }
        Move::Auto {
            side,
            skill,
            to_end,
        } => auto::play(campaign, side.as_deref(), skill, to_end, options.clone())?,
        Move::SealAction { side, action } => {
            keys.action = Some(sealed_action::seal(campaign, &side, &action, &options)?)
        }
        Move::OpenAction { key } => sealed_action::open(campaign, &key, &options)?,
        asked => {
            let (command, photos) = resolve::command(campaign, asked, options.host)?;
            campaign.run(&command, &photos, &options)?;
        }
    }
    auto::reply(campaign, &options).map(|()| keys)
}

pub(super) fn reason_for(what: &str, reason: Option<EcoString>) -> Result<EcoString> {
    reason.ok_or_else(|| {
        Error::refused(format!("{what} needs a reason, for the record.")).hint(advice![
            "Add ",
            Input::Reason,
            "."
        ])
    })
}

/// `before` is the state after the first `entries`.
fn outcome(
    campaign: Campaign,
    before: &State,
    entries: u32,
    keys: NewKeys,
    failure: Option<Error>,
) -> MoveOutcome {
    let added = &campaign.entries()[entries as usize..];
    let voided = added
        .iter()
        .flat_map(|entry| &entry.events)
        .flat_map(Event::voided);
    let voided = voided
        .take(VOIDED_SHOWN)
        .filter_map(|&seq| campaign.entry(seq));
    MoveOutcome {
        recorded: !added.is_empty(),
        happened: added
            .iter()
            .flat_map(|entry| log::sentences(&campaign, entry))
            .collect(),
        action_key: keys.action,
        key_place: keys.dice_place,
        voided: voided
            .map(|entry| (entry.seq, log::gist(&campaign, entry)))
            .collect(),
        map_changed: before.control != campaign.state().control,
        stale: added
            .iter()
            .rev()
            .find_map(|entry| StalePapers::after(entry, before, campaign.state())),
        failure,
        campaign,
    }
}
