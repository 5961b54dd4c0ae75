//! Undo cannot buy new dice, but it can show them. This finds what was done differently afterwards.
//!
//! All that was ever done forms a tree: an undo goes back up it, and doing the same again goes down
//! the same branch. The one rule is that a decision is changed if it leaves a branch on which something
//! had been shown, or differs from its counterpart further down that branch.

use std::collections::HashSet;

use super::acts::{Act, Shows, acts, random_pick};
use crate::campaign::{Campaign, Entry};
use crate::game::{self, Command, Event, LEFT_TO_DICE};

/// No club tries this many things at one point, or makes this many rolls between two decisions. The
/// bound keeps a forged ledger from making the search slow.
const MOST_SEARCHED: usize = 500;
const ROOT: usize = 0;

/// Entry `now` was made in place of the voided entry `before`, when what followed that was known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChangedDecision {
    pub before: u32,
    pub now: u32,
    /// The first entry that showed any of it.
    pub since: u32,
}

struct Node {
    /// None only at the root.
    act: Option<Act>,
    parent: usize,
    newest_child: Option<usize>,
    older_sibling: Option<usize>,
    /// Something was shown here, or further down.
    shown: bool,
    /// The entries that first and last came this way.
    first: u32,
    latest: u32,
    /// After a change: where the branch that was left goes on.
    counterpart: Option<usize>,
    /// What Muster picked at random, if that is how this came about.
    picked: Option<Box<Command>>,
}

pub struct Branches {
    nodes: Vec<Node>,
    current: usize,
    /// Where play stood before each entry.
    before: Vec<usize>,
    /// The commitments of sealed actions that have been opened.
    opened: HashSet<String>,
    /// Each with the node that it led to.
    changes: Vec<(ChangedDecision, usize)>,
    /// Nothing earlier than this entry has been undone, so it makes no branch.
    first_voided: u32,
}

impl Branches {
    pub fn of(campaign: &Campaign) -> Self {
        let first_voided = campaign
            .entries()
            .iter()
            .map(|entry| entry.seq)
            .find(|&seq| campaign.is_void(seq));
        let mut branches = Branches {
            nodes: vec![Node::new(None, ROOT, 0)],
            current: ROOT,
            before: Vec::new(),
            opened: HashSet::new(),
            changes: Vec::new(),
            first_voided: first_voided.unwrap_or(u32::MAX),
        };
        campaign
            .entries()
            .iter()
            .for_each(|entry| branches.absorb(entry));
        branches
    }

    /// Takes account of the ledger's next entry. A later one may not be an undo of anything that was
    /// live when this was made.
    pub fn absorb(&mut self, entry: &Entry) {
        self.before.push(self.current);
        if entry.seq < self.first_voided {
            return;
        }
        if let Some(first) = entry.first_voided() {
            self.current = self.before[first as usize - 1];
        }
        if matches!(entry.command, Command::FreeRoll { .. }) {
            self.mark_shown(self.current);
        }
        self.note_opening(entry);
        let mut picked = random_pick(entry);
        for (act, shows) in acts(entry) {
            self.take(act, entry.seq);
            let node = &mut self.nodes[self.current];
            node.picked = node.picked.take().or(picked.take().cloned().map(Box::new));
            match shows {
                Shows::Nothing => {}
                Shows::ToEarlierActs => self.mark_shown(self.nodes[self.current].parent),
                Shows::Outcome => self.mark_shown(self.current),
            }
        }
    }

    /// A change that was itself undone before it showed anything was only a slip.
    pub fn changed_decisions(&self, campaign: &Campaign) -> Vec<ChangedDecision> {
        let counts = |&&(change, node): &&(ChangedDecision, usize)| {
            !campaign.is_void(change.now) || self.nodes[node].shown
        };
        self.changes
            .iter()
            .filter(counts)
            .map(|(change, _)| *change)
            .collect()
    }

    /// What Muster picked at this point before it was undone, the oldest first.
    pub fn undone_picks(&self) -> Vec<&Command> {
        let further_on = self
            .along(self.nodes[self.current].counterpart)
            .find(|&node| self.is_choice(node));
        let nodes: Vec<usize> = further_on
            .into_iter()
            .chain(self.children(self.current))
            .collect();
        nodes
            .into_iter()
            .rev()
            .filter_map(|node| self.nodes[node].picked.as_deref())
            .collect()
    }

    fn take(&mut self, act: Act, seq: u32) {
        let same = self
            .children(self.current)
            .find(|&child| self.is_same(child, &act));
        let left = self
            .children(self.current)
            .find(|&child| Some(child) != same && self.nodes[child].shown);
        let (differs_from, counterpart) =
            self.compare(&act, left.or(self.nodes[self.current].counterpart));
        // Other faces for the same roll are no decision. They have a flag of their own.
        let left = left.filter(|&left| !is_same_roll(self.nodes[left].act.as_ref(), &act));

        let node = same.unwrap_or_else(|| self.grow(act, seq));
        (self.nodes[node].latest, self.nodes[node].counterpart) = (seq, counterpart);
        self.current = node;
        let is_new = self
            .changes
            .last()
            .is_none_or(|(change, _)| change.now != seq);
        if let Some(old) = left.or(differs_from).filter(|_| is_new) {
            let Node { first, latest, .. } = self.nodes[old];
            self.changes.push((
                ChangedDecision {
                    before: latest,
                    now: seq,
                    since: first,
                },
                node,
            ));
        }
    }

    /// Holds an act against the branch that was left, from node `from` on. Gives the node that it
    /// differs from, if it is a decision and does, and where that branch goes on.
    fn compare(&self, act: &Act, from: Option<usize>) -> (Option<usize>, Option<usize>) {
        let Some(from) = from else {
            return (None, None);
        };
        let found = match act {
            // A battle with other cards has more rolls or fewer, so rolls stop short of the next choice.
            Act::Roll(..) => {
                let next = self
                    .along(Some(from))
                    .find(|&node| !matches!(self.nodes[node].act, Some(Act::Intervention(_))));
                return (
                    None,
                    next.and_then(|node| {
                        if self.is_choice(node) {
                            Some(node)
                        } else {
                            self.next(node)
                        }
                    }),
                );
            }
            Act::Choice(_) => self.along(Some(from)).find(|&node| self.is_choice(node)),
            Act::Intervention(_) if self.is_same(from, act) => Some(from),
            Act::Intervention(_) => return (Some(from), Some(from)),
        };
        (
            found.filter(|&node| !self.is_same(node, act)),
            found.and_then(|node| self.next(node)),
        )
    }

    fn is_same(&self, node: usize, act: &Act) -> bool {
        match (&self.nodes[node].act, act) {
            // An opened key cannot seal again. Whether the action is the same shows when this is opened.
            (
                Some(Act::Choice(Command::SealAction { side, commitment })),
                Act::Choice(Command::SealAction { side: again, .. }),
            ) if self.opened.contains(commitment) => side == again,
            (old, new) => old.as_ref() == Some(new),
        }
    }

    fn is_choice(&self, node: usize) -> bool {
        matches!(self.nodes[node].act, Some(Act::Choice(_)))
    }

    fn note_opening(&mut self, entry: &Entry) {
        let Command::OpenAction { key } = &entry.command else {
            return;
        };
        for event in &entry.events {
            if let Event::ActionPicked { action, .. } = event {
                self.opened.insert(game::action_commitment(
                    key,
                    action.as_deref().unwrap_or(LEFT_TO_DICE),
                ));
            }
        }
    }

    fn grow(&mut self, act: Act, seq: u32) -> usize {
        let node = self.nodes.len();
        let older_sibling = self.nodes[self.current].newest_child.replace(node);
        self.nodes.push(Node {
            older_sibling,
            ..Node::new(Some(act), self.current, seq)
        });
        node
    }

    fn mark_shown(&mut self, mut node: usize) {
        while !std::mem::replace(&mut self.nodes[node].shown, true) {
            node = self.nodes[node].parent;
        }
    }

    /// The newest first.
    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[node].newest_child, |&child| {
            self.nodes[child].older_sibling
        })
        .take(MOST_SEARCHED)
    }

    /// The way on that showed something.
    fn next(&self, node: usize) -> Option<usize> {
        self.children(node).find(|&child| self.nodes[child].shown)
    }

    fn along(&self, from: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(from, |&node| self.next(node)).take(MOST_SEARCHED)
    }
}

fn is_same_roll(old: Option<&Act>, new: &Act) -> bool {
    matches!((old, new), (Some(Act::Roll(old, _)), Act::Roll(new, _)) if old == new)
}

impl Node {
    fn new(act: Option<Act>, parent: usize, seq: u32) -> Self {
        Node {
            act,
            parent,
            newest_child: None,
            older_sibling: None,
            shown: false,
            first: seq,
            latest: seq,
            counterpart: None,
            picked: None,
        }
    }
}
