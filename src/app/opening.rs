//! Putting a copy on the shelf, so that one campaign stays one and no entry is ever lost.

use std::sync::Arc;

use serde::Serialize;

use super::{App, Brought, OpenedCopy, Row, Shelf};
use crate::audit::{Comparison, compare, judge};
use crate::base::text::count;
use crate::base::{Error, Hint, Result, keywords, names};
use crate::campaign::Campaign;
use crate::ledger::Storage;
use crate::report::{log, verify, wording};

keywords! {
    /// How a copy stood to what was on the shelf.
    Arrival { New, Same, Ahead, Behind, Forked, Unsound, Photographs }
}

#[derive(Serialize)]
pub struct Opened {
    /// Of the campaign that now holds all that the copy does.
    #[serde(skip)]
    pub name: String,
    #[serde(rename = "copy")]
    pub arrival: Arrival,
    pub says: Vec<String>,
    /// The first entry at which it differs from the campaign that is kept `beside` it.
    pub fork: Option<u32>,
    pub beside: Option<String>,
    pub photos_added: usize,
    pub photos_missing: usize,
}

/// The campaign on the shelf that is nearest to a copy.
struct Kin {
    row: Row,
    name: String,
    campaign: Campaign,
    comparison: Comparison,
}

fn nearest(shelf: &dyn Shelf, copy: &Campaign) -> Option<Kin> {
    let rows = [Row::PutAway, Row::InPlay].into_iter();
    let all = rows.flat_map(|row| {
        shelf
            .names(row)
            .into_iter()
            .rev()
            .map(move |name| (row, name))
    });
    let kin = all.filter_map(|(row, name)| {
        let storage = shelf.ledger(row, &name)?;
        Campaign::open(storage.clone(), Some(1))
            .ok()
            .filter(|first| copy.holds(&first.receipt()))?;
        let campaign = Campaign::open(storage, None).ok()?;
        Some(Kin {
            row,
            name,
            comparison: compare(campaign.entries(), copy.entries()),
            campaign,
        })
    });
    kin.max_by_key(|kin| match kin.comparison {
        Comparison::Same | Comparison::Ahead(_) => (2, 0),
        Comparison::Behind(_) => (1, kin.campaign.last().seq),
        Comparison::Forked(at) => (0, at),
    })
}

impl App<'_> {
    pub fn open_copy(&self, shelf: &dyn Shelf, files: Vec<Brought>) -> Result<Opened> {
        let mut brought = OpenedCopy::of(files)?;
        if brought.is_only_pictures() {
            return give_pictures(shelf, brought);
        }
        let copy = self.for_reader(brought.campaign()?);
        let mut opened = self.shelve(shelf, &copy)?;
        if shelf.entries_copied(&opened.name) < Some(copy.last().seq) {
            shelf.note_copy(&opened.name, copy.last().seq);
        }
        let campaign = Campaign::open(in_play(shelf, &opened.name)?, None)?;
        let done = || {
            format!(
                "{} Open the copy again for its photographs.",
                opened.says[0]
            )
        };
        opened.photos_added = brought
            .give_photos(&campaign)
            .map_err(|error| error.after_recording(done()))?;
        Ok(opened.with_photos_of(&campaign))
    }

    fn shelve(&self, shelf: &dyn Shelf, copy: &Campaign) -> Result<Opened> {
        let (title, last, noun) = (&copy.state().founding.name, copy.last().seq, self.noun);
        let failure = judge(copy).failures.first().map(|failure| failure.entry);
        let failed = failure.map(|entry| (self.spelling)(&Hint::CheckFailed { entry }));
        let Some(kin) = nearest(shelf, copy) else {
            let arrival = if failed.is_some() {
                Arrival::Unsound
            } else {
                Arrival::New
            };
            let says = [format!("\"{title}\" is open, at {noun} {last}.")]
                .into_iter()
                .chain(failed);
            return Ok(Opened::new(keep(shelf, title, copy)?, arrival, says));
        };
        let own = kin.campaign.last().seq;
        let (arrival, says) = match kin.comparison {
            Comparison::Same => (
                Arrival::Same,
                "This copy is the same as the campaign that is here.".to_owned(),
            ),
            Comparison::Ahead(by) => {
                let says = format!(
                    "This copy is older: the campaign here is {} further on, and stays as it is.",
                    count(by, noun)
                );
                (Arrival::Behind, says)
            }
            // What was wrong with both before they parted is no reason to refuse what came after.
            Comparison::Behind(by)
                if judge(copy)
                    .failures
                    .iter()
                    .all(|failure| failure.entry <= own) =>
            {
                (
                    Arrival::Ahead,
                    format!(
                        "\"{title}\" has moved on by {}. The last was: {}",
                        count(by, noun),
                        log::gist(copy, copy.last())
                    ),
                )
            }
            _ => return self.keep_both(shelf, kin, copy, failed),
        };
        let name = match kin.row {
            Row::InPlay => kin.name,
            Row::PutAway => shelf.move_to(Row::InPlay, &kin.name)?,
        };
        if arrival == Arrival::Ahead {
            let locked = Campaign::lock(in_play(shelf, &name)?)?;
            if locked.receipt() != kin.campaign.receipt() {
                return Err(Error::stale(Hint::ChangedMeanwhile).hint("Open the copy again."));
            }
            locked.catch_up(copy)?;
        }
        let back =
            (kin.row == Row::PutAway).then(|| "It had been put away, and is back.".to_owned());
        Ok(Opened::new(name, arrival, [says].into_iter().chain(back)))
    }

    fn keep_both(
        &self,
        shelf: &dyn Shelf,
        kin: Kin,
        copy: &Campaign,
        failed: Option<String>,
    ) -> Result<Opened> {
        let ours = self.for_reader(kin.campaign);
        let found = verify::copies(&ours, copy, self.spelling);
        let (arrival, mark, cause) = match (failed, found.fork) {
            (None, Some(at)) => {
                let day = wording::day(copy.when(copy.last()).day());
                (
                    Arrival::Forked,
                    format!("copy of {day}"),
                    format!("Both were played on apart, from {} {at}.", self.noun),
                )
            }
            (failed, _) => (
                Arrival::Unsound,
                "fails its check".to_owned(),
                failed.unwrap_or_default(),
            ),
        };
        let title = names::file_name(&copy.state().founding.name);
        let title =
            &title[..title.floor_char_boundary(names::FILE_NAME_BYTES - mark.len() - " ()".len())];
        let name = keep(shelf, &format!("{title} ({mark})"), copy)
            .map_err(|error| error.first_hint(&cause))?;
        let mut says = vec![format!(
            "{cause} This copy is kept as \"{name}\", beside \"{}\".",
            kin.name
        )];
        for (name, there) in [(&kin.name, found.ours), (&name, found.theirs)] {
            says.extend((!there.is_empty()).then(|| format!("In \"{name}\": {}", there.join(" "))));
        }
        says.push(
            "Muster never merges two. Agree on one to play on from, and put the other away."
                .to_owned(),
        );
        Ok(Opened {
            fork: found.fork,
            beside: Some(kin.name),
            ..Opened::new(name, arrival, says)
        })
    }
}

fn in_play(shelf: &dyn Shelf, name: &str) -> Result<Arc<dyn Storage>> {
    shelf
        .ledger(Row::InPlay, name)
        .ok_or_else(|| Error::stale(Hint::ChangedMeanwhile).hint("Open the copy again."))
}

fn keep(shelf: &dyn Shelf, wanted: &str, copy: &Campaign) -> Result<String> {
    let (name, storage) = shelf.new_ledger(wanted)?;
    storage.create(&copy.storage().read()?).map(|()| name)
}

/// To every campaign that lacks them.
fn give_pictures(shelf: &dyn Shelf, mut brought: OpenedCopy) -> Result<Opened> {
    let mut opened = None;
    for name in shelf.names(Row::InPlay) {
        let Ok(campaign) = Campaign::open(in_play(shelf, &name)?, None) else {
            continue;
        };
        let photos_added = brought.give_photos(&campaign)?;
        if photos_added > 0 {
            opened = Some(
                Opened {
                    photos_added,
                    ..Opened::new(name, Arrival::Photographs, None)
                }
                .with_photos_of(&campaign),
            );
        }
    }
    opened.ok_or_else(|| {
        Error::refused("No campaign here lacks any of those pictures.")
            .hint("Only the very files that Muster kept will do. A saved copy has them all.")
    })
}

impl Opened {
    fn new(name: String, arrival: Arrival, says: impl IntoIterator<Item = String>) -> Self {
        let says = says.into_iter().collect();
        Opened {
            name,
            arrival,
            says,
            fork: None,
            beside: None,
            photos_added: 0,
            photos_missing: 0,
        }
    }

    fn with_photos_of(mut self, campaign: &Campaign) -> Self {
        self.photos_missing = campaign.missing_photos().len();
        let added = count(self.photos_added, "photograph");
        self.says
            .extend((self.photos_added > 0).then(|| format!("It has gained {added}.")));
        self.says.extend(lacks_photos(campaign));
        self
    }
}

/// A sentence, if it does.
pub fn lacks_photos(campaign: &Campaign) -> Option<String> {
    let missing = campaign.missing_photos().len();
    (missing > 0).then(|| {
        format!(
            "It lacks {}. Open a saved copy, or the files of its folder of photographs, and they will be added.",
            count(missing, "photograph")
        )
    })
}

/// A sentence, if the other is a copy of the same campaign.
pub fn kinship(campaign: &Campaign, others_name: &str, other: &Campaign) -> Option<String> {
    let steps = |by: usize| count(by, "step");
    let how = match compare(campaign.entries(), other.entries()) {
        Comparison::Forked(1) => return None,
        Comparison::Same => "They are the same.".to_owned(),
        Comparison::Ahead(by) => format!("This one is {} further on.", steps(by)),
        Comparison::Behind(by) => format!("That one is {} further on.", steps(by)),
        Comparison::Forked(at) => {
            format!("They part at step {at}. Agree on one, and put the other away.")
        }
    };
    Some(format!(
        "This and \"{others_name}\" are copies of one campaign. {how}"
    ))
}
