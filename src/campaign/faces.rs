//! Fresh faces for one command, from the source that the campaign was founded with.

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::revision::REVISION;
use super::{Campaign, Seal, WriteOptions, key};
use crate::base::{Error, Hint, Result, limits, text};
use crate::dice::NoFaces;
use crate::dice::{DiceSource, FaceSource, RandomFaces, RollSource, derive};
use crate::game::{self, Command, Event};

pub const KEY_EXPOSED: &str =
    "This record was recovered from another, which may show the secrets of the next sealed dice.";

pub struct FreshFaces<'a> {
    campaign: &'a Campaign,
    options: &'a WriteOptions<'a>,
    /// Once a sealed roll has needed them: this entry's key, and the event that discloses it.
    revealed: Option<(String, Event)>,
}

impl<'a> FreshFaces<'a> {
    pub fn new(campaign: &'a Campaign, options: &'a WriteOptions) -> Self {
        FreshFaces {
            campaign,
            options,
            revealed: None,
        }
    }

    pub fn disclosure(self) -> Option<Event> {
        self.revealed.map(|(_, event)| event)
    }

    fn reveal(&self, seal: &Seal) -> Result<(String, Event)> {
        if seal.exposed {
            return Err(Error::refused(KEY_EXPOSED).hint(Hint::ChangeTheKey));
        }
        let phrase = self.options.phrase.ok_or_else(|| {
            let receipt = self.campaign.receipt().to_string();
            Error::refused(
                "These dice are sealed, so rolling needs a fresh phrase from an opponent.",
            )
            .hint(Hint::AskForAPhrase { receipt })
        })?;
        text::check("The phrase", phrase, limits::TEXT_CHARS)?;
        let master = key::read(self.options.host, seal)?;
        let secret = derive::secret(&master, seal.next);
        let next_commitment = derive::commitment(&derive::secret(&master, seal.next + 1)).into();
        let key = derive::sealed_key(&secret, phrase);
        Ok((
            key,
            Event::SecretRevealed {
                secret: secret.into(),
                phrase: phrase.into(),
                next_commitment,
            },
        ))
    }
}

impl FaceSource for FreshFaces<'_> {
    fn source(&self) -> RollSource {
        self.campaign.state.founding.dice.source()
    }

    fn face(&mut self, number: u32, sides: u32) -> Result<u32> {
        match (
            &self.campaign.state.founding.dice,
            &self.campaign.history.seal,
        ) {
            (DiceSource::Seeded { seed }, _) => Ok(derive::face(seed, number, sides)),
            (_, Some(seal)) => {
                let revealed = self.revealed.take().map_or_else(|| self.reveal(seal), Ok)?;
                Ok(derive::face(
                    &self.revealed.insert(revealed).0,
                    number,
                    sides,
                ))
            }
            (_, None) => {
                RandomFaces(StdRng::from_seed(self.options.host.random_bytes())).face(number, sides)
            }
        }
    }
}

impl Campaign {
    /// Whether the rules would take a command, tried with dice that are none of this campaign's.
    pub fn would_take(&self, command: &Command) -> bool {
        let mut faces = RandomFaces(StdRng::seed_from_u64(0));
        game::decide(
            self.state.clone(),
            command,
            &mut self.history.roller(&mut faces, REVISION),
        )
        .is_ok()
    }

    /// Whether a command would spend a secret. Rolls that come back after an undo do not.
    pub fn needs_phrase(&self, command: &Command) -> bool {
        let mut probe = NoFaces::default();
        if self.history.seal.is_some() {
            let _ = game::decide(
                self.state.clone(),
                command,
                &mut self.history.roller(&mut probe, REVISION),
            );
        }
        probe.was_asked
    }
}
