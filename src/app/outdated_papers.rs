//! Which printed papers are out of date: those that would now say something else.

use std::collections::BTreeSet;

use super::{AuditSubject, Documents};
use crate::base::limits;
use crate::campaign::{Campaign, Entry};
use crate::game::{Command, Event};
use crate::print::{CardLayout, Comparison, Document, Standing};
use crate::report::audit::Subject;
use crate::template_input::PrintedDeck;

/// Each costs two readings of the campaign.
const CORRECTIONS_RECALLED: usize = 10;

#[derive(Default)]
pub struct StalePapers {
    pub reprint: Vec<Documents>,
    /// The battles whose sheets no longer stand at all.
    pub withdrawn: Vec<u32>,
}

impl StalePapers {
    /// Those that could be printed `then`, and are not what would be printed `now`, the receipt aside.
    pub fn between(then: &Campaign, now: &Campaign) -> Self {
        StalePapers::besides(then, now, |_| false)
    }

    fn besides(then: &Campaign, now: &Campaign, is_known: impl Fn(&Documents) -> bool) -> Self {
        let (comparison, mut stale) = (Comparison::new(then, now), StalePapers::default());
        for (paper, document) in papers(then, now)
            .into_iter()
            .filter(|(paper, _)| !is_known(paper))
        {
            match (comparison.standing(&document), document) {
                (Standing::Current, _) => {}
                (standing, Document::Battle(number))
                    if standing == Standing::Gone || !is_still_fought(then, now, number) =>
                {
                    stale.withdrawn.push(number)
                }
                (Standing::Changed, _) => stale.reprint.push(paper),
                (Standing::Gone, _) => {}
            }
        }
        stale
    }

    pub fn is_empty(&self) -> bool {
        self.reprint.is_empty() && self.withdrawn.is_empty()
    }

    pub fn has_sheet(&self, battle: u32) -> bool {
        self.reprint.contains(&Documents::Sheet(battle.to_string()))
    }

    fn has(&self, paper: &Documents) -> bool {
        self.reprint.contains(paper)
            || self
                .withdrawn
                .iter()
                .any(|battle| *paper == Documents::Sheet(battle.to_string()))
    }

    /// The latest corrections from entry `since` on, the newest first, each with what no newer one has outdated.
    pub fn of_corrections(campaign: &Campaign, since: u32) -> Vec<(u32, StalePapers)> {
        let recent = campaign
            .entries()
            .iter()
            .rev()
            .take_while(|entry| entry.seq >= since);
        let is_long = campaign.entries().len() > limits::ENTRIES_IN_ONE_VOLUME;
        let mut lists: Vec<(u32, StalePapers)> = Vec::new();
        for entry in recent.filter(|entry| amends(entry)).take(if is_long {
            2
        } else {
            CORRECTIONS_RECALLED
        }) {
            if let [Ok(before), Ok(after)] =
                [entry.seq - 1, entry.seq].map(|seq| campaign.as_of(seq))
            {
                let stale = StalePapers::besides(&before, &after, |paper| {
                    lists.iter().any(|(_, newer)| newer.has(paper))
                });
                lists.extend((!stale.is_empty()).then_some((entry.seq, stale)));
            }
        }
        lists
    }
}

/// A correction, or a change at the tables. A step of the game is expected to outdate the papers.
pub(super) fn amends(entry: &Entry) -> bool {
    let by_its_kind = matches!(
        entry.command,
        Command::Undo { .. }
            | Command::Join { .. }
            | Command::Away { .. }
            | Command::Back { .. }
            | Command::StandIn { .. }
            | Command::Roster { .. }
            | Command::ResultByDice { .. }
            | Command::SwapTerrain { .. }
            | Command::TurnTerrain { .. }
    );
    let adds_to_a_sheet = match &entry.command {
        Command::RollOnTable(roll) => roll.battle.is_some(),
        Command::Direct { direction } => matches!(**direction, crate::game::Direction::Deal { .. }),
        _ => false,
    };
    by_its_kind || adds_to_a_sheet || entry.command.ruling().is_some()
}

/// An undo can give a battle's number to another.
fn is_still_fought(then: &Campaign, now: &Campaign, number: u32) -> bool {
    let [old, new] = [then, now].map(|campaign| campaign.state().battle(number).ok());
    old.zip(new).is_some_and(|(old, new)| {
        (old.void || !new.void) && (&old.region, old.attacker) == (&new.region, new.attacker)
    })
}

/// Every paper that may have been printed. Of a long war's sheets, the latest and any that have been named since.
fn papers(then: &Campaign, now: &Campaign) -> Vec<(Documents, Document)> {
    let (state, layout) = (then.state(), CardLayout::default());
    let latest = (1..=state.battles.len() as u32)
        .rev()
        .take(limits::BATTLES_RECALLED);
    let since = now
        .entries()
        .iter()
        .skip(then.entries().len())
        .flat_map(|entry| &entry.events);
    let named = since
        .flat_map(Event::battles)
        .copied()
        .take(limits::BATTLES_RECALLED);
    let battles: BTreeSet<u32> = latest.chain(named).collect();
    let sheets = battles.iter().map(|&number| {
        (
            Documents::Sheet(number.to_string()),
            Document::Battle(number),
        )
    });
    let chance = battles.iter().map(|&number| {
        let paper = Documents::ChanceDecks {
            battle: number.to_string(),
            side: None,
            layout,
        };
        (paper, Document::ChanceDecks(number, None, layout))
    });
    let decks = PrintedDeck::in_use(state.ruleset()).into_iter();
    sheets
        .chain([
            (Documents::Map, Document::Map),
            (Documents::Roster, Document::Roster),
            (Documents::Reference, Document::Reference),
        ])
        .chain(decks.map(|deck| {
            (
                Documents::Cards(deck, layout),
                Document::Cards(deck, layout),
            )
        }))
        .chain(chance)
        .chain([
            (Documents::Book, Document::Book),
            (
                Documents::Audit(AuditSubject::Campaign),
                Document::Audit(Subject::Campaign),
            ),
        ])
        .collect()
}
