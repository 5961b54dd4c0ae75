//! Whether a move still means what its maker saw. It does, unless something that came since bears on it.

use super::business::Business;
use super::resolve::Resolved;
use crate::base::{Error, Result, Side};
use crate::campaign::{Campaign, Entry};
use crate::game::Command;
use crate::game::State;
use crate::ledger::Receipt;

/// The entries that the asker has not seen.
pub struct Unseen<'a> {
    state: &'a State,
    entries: &'a [Entry],
}

impl<'a> Unseen<'a> {
    /// With no receipt, the asker takes the campaign as it comes.
    pub fn since(seen: Option<&Receipt>, campaign: &'a Campaign) -> Result<Self> {
        moved_on(seen.is_some_and(|seen| !campaign.holds(seen)))?;
        let entries = seen.map_or(&[][..], |seen| &campaign.entries()[seen.entry as usize..]);
        Ok(Unseen {
            state: campaign.state(),
            entries,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// For a move that names something which is not there: the keeper may have taken it away since.
    pub fn explain(&self, unknown: Error) -> Error {
        let is_keepers = |entry| matches!(self.business(entry), Business::Keepers | Business::Undo);
        moved_on(self.entries.iter().any(is_keepers))
            .err()
            .unwrap_or(unknown)
    }

    pub fn must_not_bear_on(
        &self,
        asked: &Resolved,
        by: Option<&str>,
        has_phrase: bool,
    ) -> Result<()> {
        let business = asked.business(self.state);
        let is_second_tap =
            |entry: &Entry| asked.command() == Some(&entry.command) && entry.by.as_deref() == by;
        // Two people may each be entering the same income.
        let is_same_tally = |entry: &Entry| match (asked.command(), &entry.command) {
            (Some(Command::Tally(own)), Command::Tally(other)) => {
                (&own.name, &own.owner) == (&other.name, &other.owner)
            }
            _ => false,
        };
        // A phrase vouches only for the entry that follows its receipt.
        let bears = |entry| {
            has_phrase
                || is_second_tap(entry)
                || is_same_tally(entry)
                || self.bears(entry, business)
        };
        moved_on(self.entries.iter().any(bears))
    }

    fn business(&self, entry: &'a Entry) -> Business<'a> {
        Business::of(entry.command.inner(), self.state)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn bears(&self, entry: &'a Entry, asked: Business) -> bool {
        use Business::*;
        let since = self.business(entry);
        let upsets = |battle: u32| {
            let is_ruled_on = || {
                entry
                    .events
                    .iter()
                    .any(|event| event.battles().contains(&battle))
            };
            since == Undo || since == Result { battle } || (since == Keepers && is_ruled_on())
        };
        let is_aside = since.is_telling() || matches!(since, Table { .. } | Help { .. });
        match asked {
            Remark { battle } => battle.is_some() && since == Undo,

            Tally(_) => since == Undo,
            // Both opponents may be setting up the one battle.
            Challenge(own) => {
                matches!(since, Challenge(others) if others.iter().any(|player| own.contains(player)))
                    || matches!(since, Keepers | Undo | Result { .. } | Details { .. })
            }
            Details { battle } => since == asked || upsets(battle),
            Retelling { .. } => since == asked || since == Undo,
            // The rules refuse whatever a team-mate's change has made untrue.
            Names(_) => since == Undo,
            Table { battle, .. } => since == asked || upsets(battle),
            Result { battle } | Help { battle, .. } => upsets(battle),
            // A name may have passed to someone else.
            Turnout { .. } => matches!(since, Keepers | Undo),
            // The dice are the same, whoever is there to roll them.
            Roll { .. } | AllRolls | Opening => !is_aside && !matches!(since, Turnout { .. }),
            SecretPick(own) => {
                let is_enemys = if let SecretPick(other) = since {
                    !Side::BOTH.into_iter().any(|side| own[side] && other[side])
                } else {
                    false
                };
                !is_aside && !is_enemys
            }
            Turn => !is_aside,
            Keepers => !since.is_telling(),
            // It would take back what its maker never saw.
            Undo => true,
        }
    }
}

fn moved_on(has_moved_on: bool) -> Result<()> {
    match has_moved_on {
        false => Ok(()),
        true => Err(Error::stale(
            "The game has moved on since that page was shown, so this was not recorded.",
        )
        .hint("If you tapped twice, the first tap counted. This is how things stand now.")),
    }
}
