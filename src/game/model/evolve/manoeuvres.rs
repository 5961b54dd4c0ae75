//! Writing the record of a battle's pre-battle game.

use std::sync::Arc;

use super::battle::record;
use crate::base::{Error, Id, Result, Side, Sides};
use crate::game::model::{Battle, Counts, EventDraw, Manoeuvre, Manoeuvres, State};

pub fn begin(battle: &mut Battle, chance_deck: &Counts) {
    let chance_decks = Sides::each(|_| chance_deck.clone());
    battle.manoeuvres = Some(Arc::new(Manoeuvres {
        chance_decks,
        ..Manoeuvres::default()
    }));
}

pub fn of(state: &mut State, battle: u32) -> Result<&mut Manoeuvres> {
    let game = record(state, battle)?.manoeuvres.as_mut();
    game.map(Arc::make_mut)
        .ok_or_else(|| Error::damaged("The pre-battle game has not begun."))
}

impl Manoeuvres {
    pub(super) fn reveal(&mut self, actions: &Sides<Id>, points: Sides<i16>) {
        self.turns.push(Manoeuvre {
            actions: actions.clone(),
            events: Sides::default(),
        });
        (self.picks, self.points) = (Sides::default(), points);
    }

    pub(super) fn draw_event(
        &mut self,
        side: Side,
        draw: EventDraw,
        points: i16,
        chance_deck: Option<&Counts>,
    ) -> Result<()> {
        let turn = self
            .turns
            .last_mut()
            .ok_or_else(|| Error::damaged("An event comes before any action."))?;
        turn.events[side].push(draw);
        self.points[side] = points;
        if let Some(deck) = chance_deck {
            self.chance_decks[side] = deck.clone();
        }
        Ok(())
    }

    pub(super) fn draw_chance(&mut self, side: Side, card: &Id, reshuffled: bool) {
        if reshuffled {
            self.chance_drawn[side].clear();
        }
        self.chance_drawn[side].push(card.clone());
    }
}
