//! All that a campaign's page is made from.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::app::{self, App, Leave, Move, NextStep, Prompt, Role};
use crate::base::Side;
use crate::base::text::{capitalised, sha256_hex};
use crate::campaign::Campaign;
use crate::game::{Battle, Ruling, State};
use crate::ledger::Storage;
use crate::report::wording;
use crate::web::address::{Link, Place};
use crate::web::controls::{Forms, Options, option};
use crate::web::fields::Fields;
use crate::web::site::Site;
use crate::web::vocabulary::Field;

/// The name of the finished campaign that anyone can look round. No file that Muster makes is called so.
pub const EXAMPLE: &str = "~example";

pub struct Visit<'a> {
    pub site: &'a Site<'a>,
    /// The campaign's, in addresses.
    pub name: &'a str,
    pub storage: Arc<dyn Storage>,
    pub campaign: Campaign,
    pub role: Role,
    pub query: Fields,
    pub forms: Forms,
    /// Those that are due. A poll or a download has no need of them.
    pub steps: OnceCell<Vec<NextStep>>,
}

impl Visit<'_> {
    pub fn state(&self) -> &State {
        self.campaign.state()
    }

    pub fn at(&self, place: impl Into<Place>) -> Link {
        Link::within(self.name, place)
    }

    pub fn app(&self) -> App<'_> {
        self.site.app(Some(self.storage.clone()))
    }

    /// The entry to read up to, so that all of a page is of one moment.
    pub fn shown(&self) -> Option<u32> {
        Some(self.campaign.last().seq)
    }

    /// It changes with whatever a page may show that is not in the ledger.
    pub fn besides(&self) -> String {
        let sharing = self
            .site
            .network
            .map(|network| network.sharing().at)
            .unwrap_or_default();
        sha256_hex(format!(
            "{} {}",
            self.site.shelf.entries_copied(self.name).unwrap_or(0),
            sharing.unwrap_or_default()
        ))[..8]
            .to_owned()
    }

    pub fn steps(&self) -> &[NextStep] {
        self.steps.get_or_init(|| app::next_steps(&self.campaign))
    }

    pub fn prompt(&self) -> Prompt {
        app::prompt(self.state(), self.steps(), &self.role)
    }

    /// The judge is the one that the move would have to pass.
    pub fn leave(&self, asked: Move) -> Leave {
        self.app().leave(&self.role, &self.campaign, asked)
    }

    /// Whether the reader has said that they take over a team-mate's move.
    pub fn takes_over(&self) -> bool {
        self.query.has(Field::For)
    }

    /// Whether a move is this reader's to make.
    pub fn may(&self, asked: Move) -> bool {
        match self.leave(asked) {
            Leave::Denied => false,
            Leave::Given => true,
            Leave::InPlaceOf(_) => self.takes_over(),
        }
    }

    /// The same, for a move that no step offers, and that the rules might therefore refuse.
    pub fn can(&self, asked: Move) -> bool {
        self.may(asked.clone()) && self.app().rules_allow(&self.campaign, asked)
    }

    /// A note of a battle, or of the campaign.
    pub fn may_note(&self, battle: Option<u32>) -> bool {
        self.may(Move::note("", battle.map(|number| number.to_string())))
    }

    pub fn may_rule(&self) -> bool {
        self.may(Move::Umpire {
            ruling: Ruling::EndYear,
            reason: Some("any".into()),
        })
    }

    /// Under seal, only the umpire can record what fell at the table.
    pub fn takes_real_dice(&self) -> bool {
        self.campaign.history().seal.is_none() || self.may_rule()
    }

    pub fn may_undo(&self) -> bool {
        self.may(Move::Undo {
            to: None,
            reason: None,
        })
    }

    pub fn sides(&self) -> Options {
        Side::BOTH
            .map(|side| option(side, &self.state().pack.sides[side].name))
            .into()
    }

    pub fn players(&self) -> Options {
        self.state()
            .players
            .iter()
            .map(|player| option(self.state().handle(&player.id), &player.name))
            .collect()
    }

    pub fn regions(&self) -> Options {
        self.state()
            .pack
            .regions
            .iter()
            .map(|region| option(&region.id, &region.name))
            .collect()
    }

    /// The latest first.
    pub fn battles(&self) -> Options {
        self.battles_where(|_| true)
    }

    pub fn battles_where(&self, is_wanted: impl Fn(&Battle) -> bool) -> Options {
        let battles = self
            .state()
            .battles
            .iter()
            .rev()
            .filter(|battle| is_wanted(battle));
        battles
            .map(|battle| {
                option(
                    battle.number,
                    capitalised(&wording::battle(self.state(), battle)),
                )
            })
            .collect()
    }
}
