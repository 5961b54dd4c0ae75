//! Who may do what. Every write is held to this, and a page asks it what to offer.

use super::business::Business;
use super::{App, Move, resolve, turns};
use crate::base::{Error, Id, Result, Side};
use crate::campaign::Campaign;
use crate::game::{self, Command, Player, State, Step};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Keeper,
    Player(Id),
    Onlooker,
}

impl Role {
    /// None for anyone but a player who is still in the campaign.
    pub fn player<'s>(&self, state: &'s State) -> Option<&'s Player> {
        let Role::Player(id) = self else { return None };
        state.player(id).ok().filter(|player| !player.retired)
    }

    /// For what is no move, such as founding a campaign.
    pub fn must_be_keeper(&self) -> Result<()> {
        allowed(*self == Role::Keeper)
    }

    /// Asked before a move is even read, so that one who may make none costs nothing.
    pub(super) fn must_take_part(&self, state: &State) -> Result<()> {
        allowed(*self == Role::Keeper || self.player(state).is_some())
    }

    /// Gives the team-mate whose own move it is, if it is not the asker's.
    pub(super) fn must_be_allowed(
        &self,
        business: Business,
        campaign: &Campaign,
    ) -> Result<Option<Id>> {
        let player = self.player(campaign.state());
        allowed(
            *self == Role::Keeper || player.is_some_and(|player| may(player, business, campaign)),
        )?;
        Ok(player.and_then(|player| {
            turns::owner(campaign.state(), business).filter(|owner| *owner != player.id)
        }))
    }
}

/// Whether to offer someone a move.
#[derive(Clone, Debug, PartialEq)]
pub enum Leave {
    Denied,
    Given,
    /// Only if they say that they take it over from this team-mate.
    InPlaceOf(Id),
}

impl App<'_> {
    /// What this role would be told of a move now. The rules may still refuse it.
    pub fn leave(&self, role: &Role, campaign: &Campaign, asked: Move) -> Leave {
        let judged = resolve::resolve(campaign, asked, self.host).and_then(|resolved| {
            role.must_be_allowed(resolved.business(campaign.state()), campaign)
        });
        judged.map_or(Leave::Denied, |owner| {
            owner.map_or(Leave::Given, Leave::InPlaceOf)
        })
    }

    /// Whether the rules would take a move now, whatever the dice showed. Nothing is recorded.
    pub fn rules_allow(&self, campaign: &Campaign, asked: Move) -> bool {
        let resolved = resolve::resolve(campaign, asked, self.host);
        resolved.is_ok_and(|resolved| {
            resolved
                .command()
                .is_none_or(|command| campaign.would_take(command))
        })
    }
}

fn allowed(is_allowed: bool) -> Result<()> {
    match is_allowed {
        true => Ok(()),
        false => Err(Error::forbidden("Your link does not allow that.")
            .hint("Ask whoever's turn it is, or the keeper.")),
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn may(asker: &Player, business: Business, campaign: &Campaign) -> bool {
    let state = campaign.state();
    let fights_as = |battle: u32, side: Side| {
        state
            .battle(battle)
            .is_ok_and(|battle| battle.forces[side].people().any(|id| *id == asker.id))
    };
    let fights_in = |battle| Side::BOTH.into_iter().any(|side| fights_as(battle, side));
    let is_mate = |id: &str| {
        state
            .player(id)
            .is_ok_and(|player| !player.guest && player.side == asker.side)
    };
    let due = || game::pending(state).into_iter().next();
    let is_own = |step: Step| step.side.is_none_or(|side| side == asker.side);
    // Sealed dice want the phrase of whoever does not keep the ledger, whoever's roll it is.
    let wants_phrase =
        || due().is_some_and(|step| step.is_roll()) && campaign.needs_phrase(&Command::roll());
    match business {
        Business::Remark { battle } => battle.is_none_or(fights_in),
        Business::Tally(side) => side == Some(asker.side),
        Business::Challenge(players) => players.contains(&&asker.id),
        Business::Details { battle } => fights_in(battle),
        Business::Retelling { entry } => campaign.is_by(entry, &asker.id),
        Business::Names(sides) => !sides[asker.side.enemy()],
        Business::Table { battle, side: None } | Business::Result { battle } => fights_in(battle),
        Business::Table {
            battle,
            side: Some(side),
        } => fights_as(battle, side),
        // Whoever fights may give the result, so nobody can let themselves in.
        Business::Help {
            battle,
            side,
            player,
        } => {
            fights_as(battle, side)
                && is_mate(player)
                && state.battle(battle).is_ok_and(|battle| battle.is_open())
        }
        Business::Turnout { players } => players.iter().all(|id| is_mate(id)),
        Business::Roll { is_typed } => due().is_some_and(is_own) || (!is_typed && wants_phrase()),
        Business::AllRolls => wants_phrase(),
        Business::Turn => due().is_some_and(is_own),
        Business::SecretPick(picks) => !picks[asker.side.enemy()],
        Business::Opening => true,
        Business::Keepers | Business::Undo => false,
    }
}
