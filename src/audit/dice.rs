//! Works every derived face out again.

use super::Fault;
use crate::campaign::{Campaign, Entry, Seal, revision};
use crate::dice::{DiceSource, Roll, RollSource, derive};
use crate::game::Event;

/// `seal` is the chain of secrets as it stood before the entry.
pub fn check(entry: &Entry, dice: &DiceSource, seal: Option<&Seal>) -> Result<(), Fault> {
    let mut sealed_key = None;
    let mut rolled_under_seal = false;
    for event in &entry.events {
        match event {
            Event::SecretRevealed { secret, phrase, .. } => {
                let promised =
                    seal.is_some_and(|seal| derive::commitment(secret) == seal.commitment.as_str());
                if !promised
                    || sealed_key
                        .replace(derive::sealed_key(secret, phrase))
                        .is_some()
                {
                    return Err(Fault::WrongSecret);
                }
                if spends_exposed_secret(entry, seal)
                    && !revision::may_spend_exposed_secret(entry.revision)
                {
                    return Err(Fault::ExposedSecret);
                }
            }
            Event::Rolled(roll)
                if !matches!(roll.source, RollSource::Table | RollSource::Reused) =>
            {
                let key = match (dice, roll.source, &sealed_key) {
                    (DiceSource::Program, RollSource::Program, _) => continue,
                    (DiceSource::Seeded { seed }, RollSource::Seeded, _) => seed,
                    (DiceSource::Sealed { .. }, RollSource::Sealed, Some(key)) => key,
                    _ => return Err(Fault::WrongSource { roll: roll.number }),
                };
                rolled_under_seal = true;
                let derived = derive::face(key, roll.number, roll.sides);
                if derived != roll.face {
                    return Err(Fault::WrongFace {
                        roll: roll.number,
                        recorded: roll.face,
                        derived,
                    });
                }
            }
            _ => {}
        }
    }
    // Spending a secret on nothing would be a way to pass over dice that the keeper disliked.
    if sealed_key.is_some() && !rolled_under_seal {
        Err(Fault::WrongSecret)
    } else {
        Ok(())
    }
}

pub fn spends_exposed_secret(entry: &Entry, seal: Option<&Seal>) -> bool {
    seal.is_some_and(|seal| seal.exposed)
        && entry
            .events
            .iter()
            .any(|event| event.disclosure().is_some())
}

/// An entry's rolls that bring typed values back into a sealed campaign, as only revision 1 did.
pub fn typed_came_back<'a>(
    campaign: &'a Campaign,
    entry: &'a Entry,
) -> impl Iterator<Item = &'a Roll> {
    let sealed = campaign.history().seal.is_some();
    let was_typed = |roll: &&Roll| {
        roll.reuses
            .and_then(|first| campaign.roll(first))
            .is_some_and(|(_, first)| first.is_typed())
    };
    entry.rolls().take_while(move |_| sealed).filter(was_typed)
}
