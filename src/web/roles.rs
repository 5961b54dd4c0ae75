//! What each kind of link may do. Pages ask it what to offer, and every write is held to it.

use crate::app::{FromTable, Move, Need, NextStep};
use crate::base::{Id, Side};
use crate::game::{Battle, State};

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Keeper,
    Player(Id),
    Onlooker,
}

impl Role {
    /// None for anyone but a player who is still in the campaign.
    fn side(&self, state: &State) -> Option<Side> {
        let Role::Player(id) = self else { return None };
        state
            .player(id)
            .ok()
            .filter(|player| !player.retired)
            .map(|player| player.side)
    }

    pub fn plays(&self, state: &State) -> bool {
        *self == Role::Keeper || self.side(state).is_some()
    }

    /// With no side, it is a matter for both.
    pub fn acts_for(&self, state: &State, side: Option<Side>) -> bool {
        *self == Role::Keeper
            || self
                .side(state)
                .is_some_and(|own| side.is_none_or(|side| side == own))
    }

    pub fn fights_as(&self, state: &State, battle: &Battle, side: Side) -> bool {
        let force = &battle.forces[side];
        let mut present = force
            .leader
            .iter()
            .chain(&force.stand_in)
            .chain(&force.allies);
        match self {
            Role::Player(id) => self.plays(state) && present.any(|player| player == id),
            role => *role == Role::Keeper,
        }
    }

    pub fn fights_in(&self, state: &State, battle: &Battle) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| self.fights_as(state, battle, side))
    }

    /// `due` is the first step that is.
    pub fn may(&self, asked: &Move, state: &State, due: Option<&NextStep>) -> bool {
        if *self == Role::Keeper || !self.plays(state) {
            return *self == Role::Keeper;
        }
        let battle = |name: &str| state.battle(state.find_battle(name).ok()?).ok();
        let fights = |name: &str| battle(name).is_some_and(|battle| self.fights_in(state, battle));
        let is_own = |name: &str| {
            state
                .pack
                .find_side(name)
                .is_ok_and(|side| self.acts_for(state, Some(side)))
        };
        let is_mate = |id: &str| {
            state
                .player(id)
                .is_ok_and(|player| !player.guest && self.acts_for(state, Some(player.side)))
        };
        let own_turn = due.is_some_and(|step| self.acts_for(state, step.side));
        // Sealed dice want the phrase of whoever does not keep the ledger, whoever's roll it is.
        let gives_phrase = due.is_some_and(|step| step.needs == Some(Need::Phrase));
        match asked {
            Move::Roll(table) => {
                table.ruling.is_none()
                    && (own_turn || (gives_phrase && *table == FromTable::default()))
            }
            Move::Next => gives_phrase,
            Move::Attack { ruling, .. } | Move::Pass { ruling } | Move::Defend { ruling, .. } => {
                own_turn && ruling.is_none()
            }
            Move::Order { players } => own_turn && players.len() == 1,
            Move::Choose { .. } | Move::Reroll { .. } | Move::StandIn { .. } => own_turn,
            Move::Action { picks, ruling } => {
                let own = |side| picks[side].is_none() || self.acts_for(state, Some(side));
                ruling.is_none() && Side::BOTH.into_iter().all(own)
            }
            Move::ActionsByName { .. } => false,
            Move::SealAction { side, .. } => is_own(side),
            Move::OpenAction { .. } => true,
            Move::Result { battle, .. }
            | Move::SwapTerrain { battle, .. }
            | Move::TurnTerrain { battle, .. } => fights(battle),
            Move::ResultByDice { battle, table, .. } => fights(battle) && table.ruling.is_none(),
            Move::Chance {
                battle,
                side,
                table,
            } => fights(battle) && is_own(side) && table.ruling.is_none(),
            Move::Use {
                battle: name, card, ..
            } => battle(name).is_some_and(|battle| {
                let holds = |side: Side| {
                    battle.forces[side]
                        .hand
                        .iter()
                        .any(|held| held.card == card.as_str())
                };
                Side::BOTH
                    .into_iter()
                    .any(|side| holds(side) && self.fights_as(state, battle, side))
            }),
            Move::FreeRoll { battle, table, .. } => {
                table.ruling.is_none() && battle.as_deref().is_none_or(fights)
            }
            Move::Note { battle, .. } => battle.as_deref().is_none_or(fights),
            Move::Away { players } | Move::Back { players } => {
                players.iter().all(|name| is_mate(name))
            }
            Move::Join { name, instead, .. } => !instead && is_mate(name),
            Move::Auto { .. } | Move::Undo { .. } | Move::Umpire { .. } | Move::Reseal { .. } => {
                false
            }
        }
    }
}
