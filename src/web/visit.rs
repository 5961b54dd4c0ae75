//! All that a campaign's page is made from.

use std::sync::Arc;

use super::fields::Fields;
use super::forms::{Forms, Options, option};
use super::roles::Role;
use super::{Site, address};
use crate::app::{App, Outcome, Request, RequestOptions};
use crate::base::text::capitalised;
use crate::base::{Result, Side};
use crate::campaign::Campaign;
use crate::game::State;
use crate::ledger::Storage;
use crate::report::wording;

pub struct Visit<'a> {
    pub site: &'a Site<'a>,
    /// The campaign's, in addresses.
    pub name: &'a str,
    pub storage: Arc<dyn Storage>,
    pub campaign: Campaign,
    pub role: Role,
    pub query: Fields,
    pub forms: Forms,
}

impl Visit<'_> {
    pub fn state(&self) -> &State {
        self.campaign.state()
    }

    pub fn at(&self, place: &str) -> String {
        address::of(self.name, place)
    }

    pub fn app(&self) -> App<'_> {
        self.site.app(Some(self.storage.clone()))
    }

    /// Asks it of the campaign as this page shows it, whatever has been added since.
    pub fn read(&self, request: Request) -> Result<Outcome> {
        let at = Some(self.campaign.last().seq);
        self.app().handle(
            request,
            &RequestOptions {
                at,
                ..RequestOptions::default()
            },
        )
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
        let battles = self.state().battles.iter().rev();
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

/// Some options, after one that means none of them.
pub fn or_none(words: &str, options: Options) -> Options {
    [option("", words)].into_iter().chain(options).collect()
}
