//! `populous`: Steven Thomas's *Populous, Rich, and Rebellious*.

pub mod clock;
pub mod order;
mod prepare;
mod round;

use super::flow::{Due, Game, MapGame};
use super::shared::{cards, year};
use super::{
    Battle, Breach, CampaignSetup, ClockCause, Event, Founding, Round, Season, StartTime, State, Sum, Table,
    Term, TermKind, Weather,
};
use crate::base::{Id, Result, Side, names};
use crate::dice::StepName;
use crate::pack::Card;
use crate::pack::house::{CONSOLIDATE_ANYWHERE, DRAW_STAYS_FREE};

pub struct Populous;

impl Game for Populous {
    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
        year::set_out(setup, founding)
    }

    fn due(&self, state: &State) -> Due {
        round::due(state)
    }

    fn deployment(&self, battle: &Battle) -> Option<Due> {
        prepare::deployment(battle)
    }

    fn break_point(&self, units: u16) -> Option<u16> {
        Some(units.div_ceil(3))
    }

    fn on_map(&self) -> Option<&dyn MapGame> {
        Some(self)
    }

    fn own_rule(&self, step: StepName) -> Option<&'static str> {
        Some(match step {
            StepName::Order => {
                "The side with the initiative names a player, and then the sides take turns until every \
                 seat is filled. Each player has their share of the side's seats."
            }
            StepName::Clock => {
                "Before each attack a d6 is rolled, and the season advances on 5 or 6. After two battles \
                 in one season it advances with no roll."
            }
            StepName::Attack => {
                "A side attacks a region beside one that it holds: a free one in the first year, an enemy \
                 one later, and none twice in a round. With no target, it passes."
            }
            StepName::Defend => {
                "The defender comes from the other half of the order, and a seat defends once a round. \
                 If no seat is left, any player of the side may."
            }
            StepName::Consolidation => {
                "Each side rolls a d6, the Royalist die first, and adds its regions beside the target. \
                 The higher takes it; a tie is rolled again."
            }
            StepName::Cards => {
                "Each side draws one card, one more for each of its regions beside the battle, more for \
                 capitals as the card-count house rule says, and one more in a big game."
            }
            StepName::Weather => "One d6: 1-2 is overcast and costs a turn, 3-6 is fair.",
            StepName::Start => {
                "One d6: 1-2 is morning, 3-4 noon and a turn less, 5-6 afternoon and two less. A battle \
                 starts from 10 turns, with 2 more in summer and 2 fewer in winter."
            }
            _ => return None,
        })
    }
}

impl MapGame for Populous {
    fn year_begins(&self, state: &State, year: u16) -> Event {
        let season = if year == state.pack.first_year { Season::Autumn } else { Season::Spring };
        Event::YearBegan { year, season: Some(season), month: None }
    }

    fn objection(&self, state: &State, side: Side, region: &Id) -> Option<Breach> {
        let consolidating = state.calendar.round == Some(Round::Consolidation);
        let anywhere = consolidating && state.house.has(CONSOLIDATE_ANYWHERE);
        if !anywhere && state.borders(side, region).next().is_none() {
            return Some(Breach::TooFewBorders);
        }
        let again =
            !consolidating && cards::round(state).any(|battle| battle.region.as_ref() == Some(region));
        again.then_some(Breach::AttackedThisRound)
    }

    fn may_pass_by_choice(&self, _: &State) -> bool {
        false
    }

    fn has_big_games(&self) -> bool {
        true
    }

    fn battles_before_round(&self, state: &State) -> usize {
        state.calendar.battles_before_round
    }

    fn cards_due(&self, state: &State, side: Side, region: &Id, big: bool) -> Option<Sum> {
        (state.calendar.round != Some(Round::Consolidation))
            .then(|| prepare::cards_due(state, side, region, big))
    }

    fn draws_from(&self, _: Side, _: &Card) -> bool {
        true
    }

    fn weather(&self, face: u32) -> Weather {
        if face <= 2 { Weather::Overcast } else { Weather::Fair }
    }

    fn start(&self, face: u32) -> (StartTime, i16) {
        match face {
            ..=2 => (StartTime::Morning, 0),
            3..=4 => (StartTime::Noon, -1),
            5.. => (StartTime::Afternoon, -2),
        }
    }

    fn daylight(&self, battle: &Battle, weather: Weather) -> Vec<Term> {
        let season = battle.season.unwrap_or(Season::Spring);
        let longer = match season {
            Season::Summer => 2,
            Season::Winter => -2,
            Season::Spring | Season::Autumn => 0,
        };
        vec![
            Term::new(TermKind::Base, 10),
            Term::of(TermKind::Season, season.id(), longer),
            Term::of(TermKind::Weather, weather.id(), -i16::from(weather == Weather::Overcast)),
        ]
    }

    fn table(&self, battle: &Battle) -> (Table, u8) {
        let columns = if battle.big { 3 } else { 2 };
        (
            Table {
                width: 15 * columns,
                depth: 30,
                measure: "TUM".into(),
                columns,
                sectors: Default::default(),
            },
            2,
        )
    }

    fn draw_takes_free_region(&self, state: &State) -> bool {
        !state.house.has(DRAW_STAYS_FREE)
    }

    fn set_clock(&self, state: &State, to: &str) -> Result<Event> {
        let season = names::word("season", to, Season::ALL, Season::id)?;
        Ok(Event::SeasonSet { from: state.calendar.season, season, cause: ClockCause::Umpire })
    }

    fn clock_words(&self) -> Vec<&'static str> {
        Season::ALL.iter().map(|season| season.id()).collect()
    }

    fn give_turn(&self, state: &State, side: Side, player: &Id) -> Result<Vec<Event>> {
        order::give_turn(state, side, player)
    }
}
