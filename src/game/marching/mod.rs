//! `marching`: the marching-armies campaign, by Peter of *Grid based wargaming - but not always*.

mod advice;
mod house;
mod moves;
mod recruit;
mod steps;
mod summary;

use std::sync::OnceLock;

use include_dir::{Dir, include_dir};

use crate::base::{Error, Id, Result, Side, names};
use crate::game::model::{
    Battle, Breach, CampaignSetup, ClockCause, ComingTurn, Command, Counts, Due, Event, Founding,
    Game, MapGame, Month, Profile, Ruleset, State, Sum, Summary, Term, TermKind, Transaction,
};
use crate::game::shared::{self, manoeuvres, people, year};
use crate::pack::PackSpec;
use house::{ALWAYS_ONE_CARD, ALWAYS_TWO_CARDS, ONE_BORDER, REFIGHT};

/// No battle falls in it: reaching it ends the year.
const DECEMBER: &str = "december";

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/game/marching/pack");

static PROFILE: Profile = Profile {
    title: "Marching armies",
    kind: "a map campaign of alternate moves, good for one player",
    author: manoeuvres::AUTHOR,
    pack: PackSpec {
        id: "marching",
        house_rules: house::ALL,
        files: &[&FILES, &shared::MAP_FILES, &manoeuvres::FILES],
        map: true,
        advice: advice::remarks,
        umpired: false,
        recruits: true,
        big_games: false,
        decks_by_side: true,
        times_of_year: <Month as strum::VariantNames>::VARIANTS,
        read: OnceLock::new(),
    },
    steps: &[steps::ALL, shared::STEPS, manoeuvres::STEPS],
};

pub struct Marching;

impl Game for Marching {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
        year::set_out(setup, founding)
    }

    fn due(&self, state: &State) -> Due {
        moves::due(state)
    }

    fn own_move(&self, tx: &mut Transaction, command: &Command, due: &Due) -> Option<Result<()>> {
        let (
            Command::Reroll { unit },
            Due::Reroll {
                battle,
                side,
                units,
            },
        ) = (command, due)
        else {
            return None;
        };
        Some(recruit::pick_up(tx, *battle, *side, units, unit))
    }

    fn base_army(&self, _: &State, battle: &Battle, side: Side) -> Counts {
        battle.forces[side]
            .recruits
            .as_deref()
            .cloned()
            .unwrap_or_default()
    }

    fn deploys_by_halves(&self, battle: &Battle) -> bool {
        moves::settles_deployment(battle)
    }

    fn deployment(&self, battle: &Battle) -> Option<Due> {
        moves::deployment(battle)
    }

    fn on_map(&self) -> Option<&dyn MapGame> {
        Some(self)
    }

    fn summary(&self, ruleset: &Ruleset) -> Summary {
        Summary {
            byline: format!(
                "The campaign rules of {} - but not always, in Muster's words",
                PROFILE.author
            ),
            sections: summary::sections(ruleset),
        }
    }
}

impl MapGame for Marching {
    fn year_begins(&self, state: &State, year: u16) -> Event {
        Event::YearBegan {
            year,
            season: None,
            month: (state.pack.all_held || year != state.pack.first_year)
                .then_some(Month::February),
        }
    }

    fn objection(&self, state: &State, side: Side, region: &Id) -> Option<Breach> {
        let needed = if state.house.has(ONE_BORDER) { 1 } else { 2 };
        (!state.in_land_grab() && state.borders(side, region).count() < needed)
            .then_some(Breach::TooFewBorders)
    }

    fn may_pass_by_choice(&self, state: &State) -> bool {
        !state.in_land_grab()
    }

    fn coming_turn(&self, state: &State, player: &Id) -> Option<ComingTurn> {
        let turn = state.order.turn.as_ref()?;
        let defends = people::next_in_rotation(state, turn.side.enemy()) == *player;
        defends.then(|| ComingTurn::DefendsAgainst(turn.mover().clone()))
    }

    fn battles_and_nights(&self, state: &State) -> [u32; 2] {
        let free = if state.in_land_grab() {
            state.pack.regions.len() - state.control.len()
        } else {
            0
        };
        let later_years = state.years_left() - u32::from(state.in_land_grab());
        let later = f64::from(later_years) * moves::moves_to_expect(Month::ALL.len() - 1);
        [free as u32 + later.round() as u32; 2]
    }

    fn battles_before_round(&self, state: &State) -> usize {
        state.battles.len().saturating_sub(1)
    }

    fn cards_due(&self, state: &State, _: Side, _: &Id, _: bool) -> Option<Sum> {
        let month = state.calendar.month?;
        let base = Term::new(
            TermKind::Base,
            if state.house.has(ALWAYS_TWO_CARDS) {
                2
            } else {
                1
            },
        );
        let by_season = !state.house.has(ALWAYS_ONE_CARD) && !state.house.has(ALWAYS_TWO_CARDS);
        let summer = by_season && (Month::May..=Month::September).contains(&month);
        Some(
            [base]
                .into_iter()
                .chain(summer.then(|| Term::of(TermKind::Month, month.id(), 1)))
                .collect(),
        )
    }

    fn rerolls_due(&self, state: &State, battle: &Battle, side: Side) -> Option<Sum> {
        Some(recruit::rerolls(state, battle, side))
    }

    fn refights_draws(&self, state: &State) -> bool {
        state.house.has(REFIGHT)
    }

    fn set_clock(&self, state: &State, to: &str) -> Result<Event> {
        if state.calendar.month.is_none() {
            return Err(Error::refused("The first year has no months."));
        }
        let (from, cause) = (state.calendar.month, ClockCause::Umpire);
        let word = names::word(
            "month of the campaigning year",
            to,
            &self.clock_words(),
            |word| word,
        )?;
        let month = Month::ALL.iter().find(|month| month.id() == word);
        Ok(
            month.map_or(Event::YearClosed { cause }, |&month| Event::MonthSet {
                from,
                month,
                cause,
            }),
        )
    }

    fn clock_words(&self) -> Vec<&'static str> {
        Month::ALL[1..]
            .iter()
            .map(|month| month.id())
            .chain([DECEMBER])
            .collect()
    }

    fn give_turn(&self, state: &State, side: Side, player: &Id) -> Result<Vec<Event>> {
        if state.calendar.year_closed || moves::awaits_initiative(state) {
            return Err(Error::refused(
                "No move is due until the year's initiative is settled.",
            ));
        }
        Ok(vec![Event::TurnBegan {
            side,
            player: player.clone(),
        }])
    }
}
