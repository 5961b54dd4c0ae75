//! `populous`: Steven Thomas's *Populous, Rich, and Rebellious*.

mod advice;
mod clock;
mod house;
mod order;
mod prepare;
mod round;
mod steps;
mod summary;

use std::sync::OnceLock;

use include_dir::{Dir, include_dir};

use crate::base::{Id, Result, Side, names};
use crate::game::model::{
    Battle, Breach, CampaignSetup, ClockCause, ComingTurn, Command, Counts, Due, Event, Founding,
    Game, MapGame, Profile, Round, Ruleset, Season, State, Sum, Summary, Transaction,
};
use crate::game::shared::{self, cards, manoeuvres, year};
use crate::pack::PackSpec;
pub use house::SECOND_COMMANDERS;
use house::{CONSOLIDATE_ANYWHERE, DRAW_STAYS_FREE};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/game/populous/pack");

static PROFILE: Profile = Profile {
    title: "Populous, Rich, and Rebellious",
    kind: "a map campaign for a club",
    author: "Steven Thomas",
    pack: PackSpec {
        id: "populous",
        house_rules: house::ALL,
        files: &[&FILES, &shared::MAP_FILES, &manoeuvres::FILES],
        map: true,
        advice: advice::remarks,
        umpired: false,
        recruits: false,
        big_games: true,
        decks_by_side: false,
        times_of_year: <Season as strum::VariantNames>::VARIANTS,
        read: OnceLock::new(),
    },
    steps: &[steps::ALL, shared::STEPS, manoeuvres::STEPS],
};

pub struct Populous;

impl Game for Populous {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
        year::set_out(setup, founding)
    }

    fn due(&self, state: &State) -> Due {
        round::due(state)
    }

    fn own_move(&self, tx: &mut Transaction, command: &Command, due: &Due) -> Option<Result<()>> {
        let Command::Order { players } = command else {
            return None;
        };
        Some(order::name_seats(tx, players, due.clone()))
    }

    fn base_army(&self, state: &State, battle: &Battle, side: Side) -> Counts {
        prepare::base_army(state, battle, side)
    }

    fn deployment(&self, battle: &Battle) -> Option<Due> {
        prepare::deployment(battle)
    }

    fn on_map(&self) -> Option<&dyn MapGame> {
        Some(self)
    }

    fn summary(&self, ruleset: &Ruleset) -> Summary {
        Summary {
            byline: format!(
                "The campaign rules of {}'s {}, in Muster's words",
                PROFILE.author, PROFILE.title
            ),
            sections: summary::sections(ruleset),
        }
    }
}

impl MapGame for Populous {
    fn year_begins(&self, state: &State, year: u16) -> Event {
        let first = state
            .ruleset()
            .tabletop()
            .first_season
            .as_ref()
            .filter(|_| year == state.pack.first_year);
        let season = Season::ALL
            .iter()
            .copied()
            .find(|season| first.is_some_and(|first| first == season.id()));
        let season = season.unwrap_or(Season::Spring);
        Event::YearBegan {
            year,
            season: Some(season),
            month: None,
        }
    }

    fn objection(&self, state: &State, side: Side, region: &Id) -> Option<Breach> {
        let consolidating = state.calendar.round == Some(Round::Consolidation);
        let anywhere = consolidating && state.house.has(CONSOLIDATE_ANYWHERE);
        if !anywhere && state.borders(side, region).next().is_none() {
            return Some(Breach::TooFewBorders);
        }
        let again = !consolidating
            && cards::round(state).any(|battle| battle.region.as_ref() == Some(region));
        again.then_some(Breach::AttackedThisRound)
    }

    fn may_pass_by_choice(&self, _: &State) -> bool {
        false
    }

    fn coming_turn(&self, state: &State, player: &Id) -> Option<ComingTurn> {
        order::coming_turn(state, player)
    }

    fn round_of_seat(&self, state: &State, seat: usize) -> Option<Round> {
        Some(order::round_of_seat(state, seat))
    }

    fn defenders_against(&self, state: &State, seat: usize) -> Vec<Id> {
        order::defenders_against(state, seat)
    }

    fn battles_and_nights(&self, state: &State) -> [u32; 2] {
        order::battles_and_nights(state).map(|a_year| a_year as u32 * state.years_left())
    }

    fn battles_before_round(&self, state: &State) -> usize {
        state.calendar.battles_before_round
    }

    fn cards_due(&self, state: &State, side: Side, region: &Id, big: bool) -> Option<Sum> {
        (state.calendar.round != Some(Round::Consolidation))
            .then(|| prepare::cards_due(state, side, region, big))
    }

    fn draw_takes_free_region(&self, state: &State) -> bool {
        !state.house.has(DRAW_STAYS_FREE)
    }

    fn set_clock(&self, state: &State, to: &str) -> Result<Event> {
        let season = names::word("season", to, Season::ALL, Season::id)?;
        Ok(Event::SeasonSet {
            from: state.calendar.season,
            season,
            cause: ClockCause::Umpire,
        })
    }

    fn clock_words(&self) -> Vec<&'static str> {
        Season::ALL.iter().map(|season| season.id()).collect()
    }

    fn give_turn(&self, state: &State, side: Side, player: &Id) -> Result<Vec<Event>> {
        order::give_turn(state, side, player)
    }
}
