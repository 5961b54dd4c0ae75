//! Plays every entry's command again with its recorded faces, by the rules of its own revision, and
//! compares the events.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::acts::could_be_picked;
use crate::base::{Error, Result};
use crate::campaign::{self, Campaign, Entry, History};
use crate::dice::{FaceSource, RollSource};
use crate::game::{self, Command, Decision, Event, Ruling, State};

/// After this many failures, more would tell nobody anything.
const MOST_FAILURES: usize = 20;

#[derive(Debug, Default)]
pub struct Judgement {
    pub failures: Vec<Finding>,
    /// Entries that are right by their own revision, and that today's rules would not have written.
    pub differences: Vec<Finding>,
}

#[derive(Debug)]
pub struct Finding {
    pub entry: u32,
    pub fault: Fault,
}

#[derive(Debug)]
pub enum Fault {
    WrongFace {
        roll: u32,
        recorded: u32,
        derived: u32,
    },
    /// A roll claims a source that this campaign does not have.
    WrongSource {
        roll: u32,
    },
    WrongSecret,
    /// The secret was spent after a recovery, with no reseal.
    ExposedSecret,
    /// Typed values came back into a sealed campaign.
    TypedCameBack,
    /// The rules would not have allowed the command.
    Refused(Error),
    /// The first event that differs: its place among the entry's events, and what the rules give.
    Differs {
        place: Option<usize>,
        expected: Option<Box<Event>>,
    },
}

pub fn judge(campaign: &Campaign) -> Judgement {
    let entries = campaign.entries();

    // Keeping just the states that an undo goes back to makes this linear however many undos there are.
    let undone_from: HashSet<u32> = entries.iter().filter_map(Entry::first_voided).collect();
    let mut saved = HashMap::new();
    let (mut judgement, mut history, mut state) = (Judgement::default(), History::default(), None);

    for (index, entry) in entries.iter().enumerate() {
        let fail = |fault| Finding {
            entry: entry.seq,
            fault,
        };
        let dice = super::dice::check(
            entry,
            &campaign.state().founding.dice,
            history.seal.as_ref(),
        );
        let sound_dice = dice.is_ok();
        judgement.failures.extend(dice.err().map(fail));
        if undone_from.contains(&entry.seq) {
            saved.insert(entry.seq, state.clone());
        }
        let outcome = replay(entries, entry, &history, state.as_ref());
        let verdict = outcome
            .map_err(Fault::Refused)
            .and_then(|(events, next)| compare(entry, events).map(|()| next));
        if let Some(before) = entry.first_voided().and_then(|seq| saved.remove(&seq)) {
            state = before;
        }
        match verdict {
            Ok(next) => {
                state = next.or(state);
                judgement.differences.extend(
                    no_longer_allowed(campaign, entry, &history)
                        .filter(|_| sound_dice)
                        .map(fail),
                );
            }
            Err(fault) => {
                judgement.failures.push(fail(fault));
                if let Err(damage) = campaign::apply(&mut state, entry) {
                    judgement.failures.push(fail(Fault::Refused(damage)));
                    break;
                }
            }
        }
        if history.absorb(entries, index).is_err() || judgement.failures.len() >= MOST_FAILURES {
            break;
        }
    }
    judgement
}

fn no_longer_allowed(campaign: &Campaign, entry: &Entry, history: &History) -> Option<Fault> {
    let exposed = super::dice::spends_exposed_secret(entry, history.seal.as_ref())
        .then_some(Fault::ExposedSecret);
    exposed.or_else(|| {
        super::dice::typed_came_back(campaign, entry)
            .next()
            .map(|_| Fault::TypedCameBack)
    })
}

/// The events that an entry's command gives, and the state after them if it changes.
fn replay(
    entries: &[Entry],
    entry: &Entry,
    history: &History,
    state: Option<&State>,
) -> Result<(Vec<Event>, Option<State>)> {
    let decided = |Decision { state, events }| (events, Some(state));
    let own = |event: Option<Event>| Ok((event.into_iter().collect(), None));
    // What only the writer could know, such as a new commitment, is taken from the entry itself.
    let mut recorded = entry.events.iter();
    match (&entry.command, state) {
        (Command::New { name, rules }, None) => match entry.events.first() {
            Some(Event::CampaignFounded(founding))
                if (name, rules) == (&founding.name, &founding.rules) =>
            {
                game::open_campaign(game::first_state(founding)?).map(decided)
            }
            _ => own(None),
        },
        (_, None) => Err(Error::refused("A record begins by founding a campaign.")),
        (Command::Undo { to, reason }, _) => own(Some(history.undo(entries, *to, reason)?)),
        (Command::Reseal { reason }, _) => own(recorded.find_map(|event| match event {
            Event::Resealed { commitment, .. } => Some(Event::Resealed {
                commitment: commitment.clone(),
                reason: reason.clone(),
            }),
            _ => None,
        })),
        (Command::Recover { .. }, _) => own(recorded.find_map(|event| match event {
            Event::Recovered { from, .. } => Some(Event::Recovered {
                at: entry.seq - 1,
                from: from.clone(),
            }),
            _ => None,
        })),
        (Command::Auto { picked, .. }, _) if !could_be_picked(picked) => Err(Error::refused(
            "Muster never picks that at random, or by skill.",
        )),
        (_, Some(state)) => {
            let mut faces = Recorded {
                source: state.founding.dice.source(),
                events: recorded,
            };
            game::decide(
                state.clone(),
                &with_pack(entry),
                &mut history.roller(&mut faces, entry.revision),
            )
            .map(decided)
        }
    }
}

/// A new pack is stored once, in its event, so its command has to be given it back.
fn with_pack(entry: &Entry) -> Cow<'_, Command> {
    let mut command = Cow::Borrowed(&entry.command);
    for event in &entry.events {
        if let Event::PackReplaced { pack: recorded } = event
            && let Command::Umpire { ruling, .. } = command.to_mut()
            && let Ruling::Pack(replacement) = &mut **ruling
        {
            replacement.pack = Some(recorded.clone());
        }
    }
    command
}

fn compare(entry: &Entry, expected: Vec<Event>) -> Result<(), Fault> {
    let is_bookkeeping = |event: &Event| {
        matches!(
            event,
            Event::SecretRevealed { .. } | Event::TornLineSaved { .. }
        )
    };
    let mut recorded = entry
        .events
        .iter()
        .enumerate()
        .filter(|(_, event)| !is_bookkeeping(event));
    let mut expected = expected.into_iter();
    loop {
        match (recorded.next(), expected.next()) {
            (None, None) => return Ok(()),
            (Some((_, recorded)), Some(expected)) if *recorded == expected => {}
            (recorded, expected) => {
                return Err(Fault::Differs {
                    place: recorded.map(|(place, _)| place),
                    expected: expected.map(Box::new),
                });
            }
        }
    }
}

/// The faces that an entry recorded, in order.
struct Recorded<'a> {
    source: RollSource,
    events: std::slice::Iter<'a, Event>,
}

impl FaceSource for Recorded<'_> {
    fn source(&self) -> RollSource {
        self.source
    }

    fn face(&mut self, number: u32, sides: u32) -> Result<u32> {
        let roll = self
            .events
            .by_ref()
            .filter_map(Event::roll)
            .find(|roll| roll.number == number);
        roll.map(|roll| roll.face).filter(|&face| face <= sides).ok_or_else(|| {
            Error::refused(format!(
                "The rules call for roll {number} on a die of {sides} sides, and it is not there."
            ))
        })
    }
}
