//! Fresh faces for one command, from the source that the campaign was founded with.

use super::{Seal, WriteOptions, key};
use crate::base::{Error, Result, limits, text};
use crate::dice::{DiceSource, FaceSource, RandomFaces, RollSource, derive};
use crate::game::Event;
use crate::ledger::Receipt;

pub struct FreshFaces<'a> {
    pub dice: &'a DiceSource,
    pub seal: Option<&'a Seal>,
    pub signature: &'a WriteOptions,
    /// The ledger's last entry, which an opponent's phrase answers.
    pub receipt: Receipt,
    /// The key of this entry's sealed rolls and the event that discloses it, once a roll has needed them.
    pub revealed: Option<(String, Event)>,
}

impl FreshFaces<'_> {
    fn reveal(&self, seal: &Seal) -> Result<(String, Event)> {
        let phrase = self.signature.phrase.as_deref().ok_or_else(|| {
            Error::refused("These dice are sealed, so rolling needs a fresh phrase from an opponent.").hint(
                format!("Send them the receipt {}, and add their answer as --phrase \"...\".", self.receipt),
            )
        })?;
        text::check("The phrase", phrase, limits::TEXT_CHARS)?;
        let master = key::read(self.signature.key.as_deref(), seal)?;
        let secret = derive::secret(&master, seal.next);
        let next_commitment = derive::commitment(&derive::secret(&master, seal.next + 1)).into();
        let key = derive::sealed_key(&secret, phrase);
        Ok((key, Event::SecretRevealed { secret: secret.into(), phrase: phrase.into(), next_commitment }))
    }
}

impl FaceSource for FreshFaces<'_> {
    fn source(&self) -> RollSource {
        self.dice.source()
    }

    fn face(&mut self, number: u32, sides: u32) -> Result<u32> {
        match (self.dice, self.seal) {
            (DiceSource::Seeded { seed }, _) => Ok(derive::face(seed, number, sides)),
            (_, Some(seal)) => {
                let revealed = self.revealed.take().map_or_else(|| self.reveal(seal), Ok)?;
                Ok(derive::face(&self.revealed.insert(revealed).0, number, sides))
            }
            (_, None) => RandomFaces(rand::rng()).face(number, sides),
        }
    }
}
