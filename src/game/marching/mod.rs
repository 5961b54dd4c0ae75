//! `marching`: the marching-armies campaign, by Peter of *Grid based wargaming - but not always*.

mod moves;
pub mod recruit;

pub use moves::roll_month;

use super::flow::{Due, Game, MapGame};
use super::shared::year;
use super::{
    Battle, Breach, CampaignSetup, ClockCause, Event, Founding, Month, StartTime, State, Sum, Table, Term,
    TermKind, Weather,
};
use crate::base::{Error, Id, Result, Side, names};
use crate::dice::StepName;
use crate::pack::Card;
use crate::pack::house::{ALWAYS_ONE_CARD, ALWAYS_TWO_CARDS, ONE_BORDER, REFIGHT};

/// No battle falls in it: reaching it ends the year.
const DECEMBER: &str = "december";

pub struct Marching;

impl Game for Marching {
    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
        year::set_out(setup, founding)
    }

    fn due(&self, state: &State) -> Due {
        moves::due(state)
    }

    fn deployment(&self, battle: &Battle) -> Option<Due> {
        moves::deployment(battle)
    }

    fn on_map(&self) -> Option<&dyn MapGame> {
        Some(self)
    }

    fn own_rule(&self, step: StepName) -> Option<&'static str> {
        Some(match step {
            StepName::Month => {
                "Each move adds a D3 of months, starting from February. Reaching December ends the year."
            }
            StepName::Attack => {
                "In the first year a side attacks any free region. Later it attacks an enemy region that \
                 borders two of its own (one, with borders-needed=1), or passes."
            }
            StepName::Defend => "A side's players take its battles in rotation.",
            StepName::Cards => {
                "Each side draws from its own pack: two cards from May to September and otherwise one, \
                 unless the cards house rule says differently."
            }
            StepName::Recruit => {
                "Each side rolls one D3 for each kind of unit, in the pack's order. In the standard pack that \
                 is cavalry 2+D3, infantry 2+D3, dragoons D3 and artillery D3-1."
            }
            StepName::Reroll | StepName::RerollDie => {
                "Once both sides have recruited, each re-roll that a side has lets it roll one of its \
                 recruiting D3s again, the attacker first. The new face stands."
            }
            StepName::Weather => "One d6: 1-2 is overcast and 10 turns, 3-4 fair and 12, 5-6 sunny and 14.",
            StepName::Start => {
                "One d6: the face less one comes off the turns that the weather gives. May to August add 2."
            }
            _ => return None,
        })
    }
}

impl MapGame for Marching {
    fn year_begins(&self, state: &State, year: u16) -> Event {
        Event::YearBegan {
            year,
            season: None,
            month: (year != state.pack.first_year).then_some(Month::February),
        }
    }

    fn objection(&self, state: &State, side: Side, region: &Id) -> Option<Breach> {
        let needed = if state.house.has(ONE_BORDER) { 1 } else { 2 };
        (!state.in_first_year() && state.borders(side, region).count() < needed)
            .then_some(Breach::TooFewBorders)
    }

    fn may_pass_by_choice(&self, state: &State) -> bool {
        !state.in_first_year()
    }

    fn has_big_games(&self) -> bool {
        false
    }

    fn battles_before_round(&self, state: &State) -> usize {
        state.battles.len().saturating_sub(1)
    }

    fn cards_due(&self, state: &State, _: Side, _: &Id, _: bool) -> Option<Sum> {
        let month = state.calendar.month?;
        let base = Term::new(TermKind::Base, if state.house.has(ALWAYS_TWO_CARDS) { 2 } else { 1 });
        let by_season = !state.house.has(ALWAYS_ONE_CARD) && !state.house.has(ALWAYS_TWO_CARDS);
        let summer = by_season && (Month::May..=Month::September).contains(&month);
        Some([base].into_iter().chain(summer.then(|| Term::of(TermKind::Month, month.id(), 1))).collect())
    }

    fn draws_from(&self, side: Side, card: &Card) -> bool {
        card.set.side() == Some(side)
    }

    fn weather(&self, face: u32) -> Weather {
        match face {
            ..=2 => Weather::Overcast,
            3..=4 => Weather::Fair,
            5.. => Weather::Sunny,
        }
    }

    fn start(&self, face: u32) -> (StartTime, i16) {
        match face {
            ..=1 => (StartTime::EarlyMorning, 0),
            2 => (StartTime::MidMorning, -1),
            3 => (StartTime::Noon, -2),
            4 => (StartTime::EarlyAfternoon, -3),
            5 => (StartTime::LateAfternoon, -4),
            6.. => (StartTime::EarlyEvening, -5),
        }
    }

    fn daylight(&self, battle: &Battle, weather: Weather) -> Vec<Term> {
        let turns = match weather {
            Weather::Overcast => 10,
            Weather::Fair => 12,
            Weather::Sunny => 14,
        };
        let long_days = battle.month.filter(|month| (Month::May..=Month::August).contains(month));
        let long_days = long_days.map(|month| Term::of(TermKind::Month, month.id(), 2));
        [Term::of(TermKind::Weather, weather.id(), turns)].into_iter().chain(long_days).collect()
    }

    fn table(&self, _: &Battle) -> (Table, u8) {
        (Table { width: 6, depth: 4, measure: "feet".into(), columns: 3, sectors: Default::default() }, 2)
    }

    fn refights_draws(&self, state: &State) -> bool {
        state.house.has(REFIGHT)
    }

    fn set_clock(&self, state: &State, to: &str) -> Result<Event> {
        if state.calendar.month.is_none() {
            return Err(Error::refused("The first year has no months."));
        }
        let (from, cause) = (state.calendar.month, ClockCause::Umpire);
        let word = names::word("month of the campaigning year", to, &self.clock_words(), |word| word)?;
        let month = Month::ALL.iter().find(|month| month.id() == word);
        Ok(month.map_or(Event::YearClosed { cause }, |&month| Event::MonthSet { from, month, cause }))
    }

    fn clock_words(&self) -> Vec<&'static str> {
        Month::ALL[1..].iter().map(|month| month.id()).chain([DECEMBER]).collect()
    }

    fn give_turn(&self, state: &State, side: Side, player: &Id) -> Result<Vec<Event>> {
        if state.calendar.year_closed || state.order.initiative.is_none() && !state.in_first_year() {
            return Err(Error::refused("No move is due until the year's initiative is settled."));
        }
        Ok(vec![Event::TurnBegan { side, player: player.clone() }])
    }
}
