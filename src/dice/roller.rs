//! Gives one command its rolls, numbered, from the queue first and then afresh.

use std::borrow::Cow;

use rand::{Rng, RngExt};

use super::queue::{Kind, Lane, Waiting};
use super::{Deck, Roll, RollPurpose, RollQueue, RollSource};
use crate::base::Error;
use crate::base::{Id, Result};

/// A source of fresh faces.
pub trait FaceSource {
    fn source(&self) -> RollSource;
    fn face(&mut self, number: u32, sides: u32) -> Result<u32>;
}

/// Faces by plain chance.
pub struct RandomFaces<R>(pub R);

impl<R: Rng> FaceSource for RandomFaces<R> {
    fn source(&self) -> RollSource {
        RollSource::Program
    }

    fn face(&mut self, _: u32, sides: u32) -> Result<u32> {
        Ok(self.0.random_range(1..=sides))
    }
}

/// For trying a command out. It gives no face, and notes that one was wanted.
#[derive(Default)]
pub struct NoFaces {
    pub was_asked: bool,
}

impl FaceSource for NoFaces {
    /// Sealed dice are the ones that let least be typed.
    fn source(&self) -> RollSource {
        RollSource::Sealed
    }

    fn face(&mut self, _: u32, _: u32) -> Result<u32> {
        self.was_asked = true;
        Err(Error::refused("That needs dice."))
    }
}

/// Why typing a value in takes a ruling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objection {
    /// The campaign's dice are sealed.
    Sealed,
    /// A roll that the program made was undone, and is due back.
    DueBack,
}

pub struct Roller<'a> {
    faces: &'a mut dyn FaceSource,
    queue: &'a RollQueue,
    /// Whether undone rolls that were typed in come back.
    typed_come_back: bool,
    rolls: u32,
    /// The queue changes only once the entry is written, so what is taken is noted here.
    taken: Vec<(Lane, &'a Waiting)>,
}

impl<'a> Roller<'a> {
    pub fn new(faces: &'a mut dyn FaceSource, queue: &'a RollQueue) -> Self {
        Roller {
            faces,
            queue,
            typed_come_back: true,
            rolls: queue.rolls(),
            taken: Vec::new(),
        }
    }

    pub fn typed_come_back(self, typed_come_back: bool) -> Self {
        Roller {
            typed_come_back,
            ..self
        }
    }

    fn comes_back(&self, old: &Roll) -> bool {
        self.typed_come_back || !old.is_typed()
    }

    pub fn die(&mut self, purpose: RollPurpose, sides: u32) -> Result<Roll> {
        let mut roll = self.blank(purpose, sides);
        match self.take(purpose, Kind::Die(sides)) {
            Some(old) if self.comes_back(&old.roll) => reuse(&mut roll, &old.roll, old.roll.face),
            old => {
                roll.replaces = old.map(|old| old.roll.number);
                roll.face = self.faces.face(roll.number, sides)?;
            }
        }
        Ok(roll)
    }

    /// Draws one of `cards`, which must not be empty.
    pub fn draw(&mut self, purpose: RollPurpose, deck: Deck, cards: &[Id]) -> Result<Roll> {
        let mut roll = Roll {
            deck: Some(deck),
            ..self.blank(purpose, cards.len() as u32)
        };
        let waiting = self.take(purpose, Kind::Draw(deck));
        let earlier = waiting
            .iter()
            .flat_map(|waiting| [&waiting.roll].into_iter().chain(&waiting.stand_ins));
        for old in earlier.filter(|old| self.comes_back(old)) {
            if let Some(place) = cards
                .iter()
                .position(|card| Some(card) == old.card.as_ref())
            {
                reuse(&mut roll, old, place as u32 + 1);
                return Ok(roll);
            }
        }
        let cards = self.without_waiting(deck, cards);
        roll.replaces = waiting.map(|waiting| waiting.roll.number);
        roll.sides = cards.len() as u32;
        roll.face = self.faces.face(roll.number, roll.sides)?;
        roll.card = cards.get((roll.face as usize).wrapping_sub(1)).cloned();
        Ok(roll)
    }

    /// A die rolled, or a card drawn, at the table.
    pub fn typed(
        &mut self,
        purpose: RollPurpose,
        sides: u32,
        face: u32,
        card: Option<(Deck, Id)>,
    ) -> (Roll, Option<Objection>) {
        let (deck, card) = card.unzip();
        let old = self
            .take(purpose, deck.map_or(Kind::Die(sides), Kind::Draw))
            .map(|waiting| &waiting.roll);
        let objection = if old.is_some_and(|old| !old.is_typed()) {
            Some(Objection::DueBack)
        } else {
            (self.faces.source() == RollSource::Sealed).then_some(Objection::Sealed)
        };
        let replaces = old.map(|old| old.number);
        (
            Roll {
                face,
                deck,
                card,
                source: RollSource::Table,
                replaces,
                ..self.blank(purpose, sides)
            },
            objection,
        )
    }

    fn blank(&mut self, RollPurpose { step, battle, side }: RollPurpose, sides: u32) -> Roll {
        self.rolls += 1;
        let (number, source) = (self.rolls, self.faces.source());
        Roll {
            number,
            step,
            battle,
            side,
            sides,
            face: 0,
            deck: None,
            card: None,
            source,
            reuses: None,
            replaces: None,
        }
    }

    fn take(&mut self, purpose: RollPurpose, kind: Kind) -> Option<&'a Waiting> {
        let lane = Lane {
            step: purpose.step,
            side: purpose.side,
            kind,
        };
        let waiting = self.queue.waiting(
            lane,
            self.taken.iter().filter(|(from, _)| *from == lane).count(),
        )?;
        self.taken.push((lane, waiting));
        Some(waiting)
    }

    /// A fresh draw leaves alone the cards that are due back to someone, while others remain.
    fn without_waiting<'c>(&self, deck: Deck, cards: &'c [Id]) -> Cow<'c, [Id]> {
        let mut free = Cow::Borrowed(cards);
        // Each side has a chance deck of its own, so the other side's draws do not bear on it.
        let waiting = self.queue.cards(deck).filter(|_| deck != Deck::Chance);
        for (card, typed, copies) in waiting.filter(|&(_, typed, _)| self.typed_come_back || !typed)
        {
            let is_it = |roll: &Roll| {
                (roll.deck, roll.card.as_ref(), roll.is_typed()) == (Some(deck), Some(card), typed)
            };
            let back = self
                .taken
                .iter()
                .filter(|(_, waiting)| is_it(&waiting.roll))
                .count();
            for _ in back..copies {
                let Some(place) = free.iter().position(|other| other == card) else {
                    break;
                };
                free.to_mut().remove(place);
            }
        }
        if free.is_empty() {
            Cow::Borrowed(cards)
        } else {
            free
        }
    }
}

fn reuse(roll: &mut Roll, old: &Roll, face: u32) {
    roll.face = face;
    roll.card = old.card.clone();
    roll.source = RollSource::Reused;
    roll.reuses = Some(old.number);
}
