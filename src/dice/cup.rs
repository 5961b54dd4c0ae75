//! The dice cup: it gives one command its rolls, numbered, from the queue first and then afresh.

use std::borrow::Cow;

use rand::{Rng, RngExt};

use super::queue::{Kind, Lane, Waiting};
use super::{Ask, Deck, Queue, Roll, Source};
use crate::base::{Id, Result};

/// A source of fresh faces.
pub trait Faces {
    fn source(&self) -> Source;
    fn face(&mut self, number: u32, sides: u32) -> Result<u32>;
}

/// Faces by plain chance.
pub struct Random<R>(pub R);

impl<R: Rng> Faces for Random<R> {
    fn source(&self) -> Source {
        Source::Program
    }

    fn face(&mut self, _: u32, sides: u32) -> Result<u32> {
        Ok(self.0.random_range(1..=sides))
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

pub struct Cup<'a> {
    faces: &'a mut dyn Faces,
    queue: &'a Queue,
    rolls: u32,
    /// The queue changes only once the entry is written, so what is taken is noted here.
    taken: Vec<(Lane, &'a Waiting)>,
}

impl<'a> Cup<'a> {
    pub fn new(faces: &'a mut dyn Faces, queue: &'a Queue) -> Self {
        Cup { faces, queue, rolls: queue.rolls(), taken: Vec::new() }
    }

    pub fn die(&mut self, ask: Ask, sides: u32) -> Result<Roll> {
        let mut roll = self.blank(ask, sides);
        match self.take(ask, Kind::Die(sides)) {
            Some(old) => reuse(&mut roll, &old.roll, old.roll.face),
            None => roll.face = self.faces.face(roll.number, sides)?,
        }
        Ok(roll)
    }

    /// Draws one of `cards`, which must not be empty.
    pub fn draw(&mut self, ask: Ask, deck: Deck, cards: &[Id]) -> Result<Roll> {
        let mut roll = Roll { deck: Some(deck), ..self.blank(ask, cards.len() as u32) };
        let waiting = self.take(ask, Kind::Draw(deck));
        for old in waiting.iter().flat_map(|waiting| [&waiting.roll].into_iter().chain(&waiting.stand_ins)) {
            if let Some(place) = cards.iter().position(|card| Some(card) == old.card.as_ref()) {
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
        ask: Ask,
        sides: u32,
        face: u32,
        card: Option<(Deck, Id)>,
    ) -> (Roll, Option<Objection>) {
        let (deck, card) = card.unzip();
        let old = self.take(ask, deck.map_or(Kind::Die(sides), Kind::Draw)).map(|waiting| &waiting.roll);
        let objection = if old.is_some_and(|old| old.source != Source::Table) {
            Some(Objection::DueBack)
        } else {
            (self.faces.source() == Source::Sealed).then_some(Objection::Sealed)
        };
        let replaces = old.map(|old| old.number);
        (Roll { face, deck, card, source: Source::Table, replaces, ..self.blank(ask, sides) }, objection)
    }

    fn blank(&mut self, Ask { step, battle, side }: Ask, sides: u32) -> Roll {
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

    fn take(&mut self, ask: Ask, kind: Kind) -> Option<&'a Waiting> {
        let lane = Lane { step: ask.step, side: ask.side, kind };
        let waiting =
            self.queue.waiting(lane, self.taken.iter().filter(|(from, _)| *from == lane).count())?;
        self.taken.push((lane, waiting));
        Some(waiting)
    }

    /// A fresh draw leaves alone the cards that are due back to someone, while others remain.
    fn without_waiting<'c>(&self, deck: Deck, cards: &'c [Id]) -> Cow<'c, [Id]> {
        let mut free = Cow::Borrowed(cards);
        // Each side has a chance deck of its own, so the other side's draws do not bear on it.
        for (card, copies) in self.queue.cards(deck).filter(|_| deck != Deck::Chance) {
            let is_it = |roll: &Roll| roll.deck == Some(deck) && roll.card.as_ref() == Some(card);
            let back = self.taken.iter().filter(|(_, waiting)| is_it(&waiting.roll)).count();
            for _ in back..copies {
                let Some(place) = free.iter().position(|other| other == card) else { break };
                free.to_mut().remove(place);
            }
        }
        if free.is_empty() { Cow::Borrowed(cards) } else { free }
    }
}

fn reuse(roll: &mut Roll, old: &Roll, face: u32) {
    roll.face = face;
    roll.card = old.card.clone();
    roll.source = Source::Reused;
    roll.reuses = Some(old.number);
}
