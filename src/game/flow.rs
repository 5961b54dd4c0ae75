//! What comes next. Each game answers that in one place, and everything else follows from the answer.

use super::terms::{Breach, StartTime, Sum, Term, Weather};
use super::{
    Battle, CampaignSetup, Decision, Event, Founding, State, Table, marching, populous, pre_battle, shared,
};
use crate::base::{Error, Id, Result, Side};
use crate::dice::{RollPurpose, StepName};
use crate::pack::{Card, Rules};

/// The next thing that the rules call for.
#[derive(Debug, PartialEq)]
pub enum Due {
    /// It follows from the rules alone, so nobody is asked.
    Record(Vec<Event>),
    Roll(RollPurpose),
    Order {
        side: Side,
        players: Vec<Id>,
    },
    Attack {
        side: Side,
        player: Id,
    },
    /// Each player who may defend, with the seat that would do it.
    Defend {
        battle: u32,
        side: Side,
        players: Vec<(Id, Option<u8>)>,
    },
    Choose {
        battle: u32,
        side: Side,
        card: Id,
        units: Vec<Id>,
    },
    Reroll {
        battle: u32,
        side: Side,
        units: Vec<Id>,
    },
    Action {
        battle: u32,
    },
    Results(Vec<u32>),
    Nothing,
}

impl From<Event> for Due {
    fn from(event: Event) -> Self {
        Due::Record(vec![event])
    }
}

/// A game. A new one is a folder that implements this, and a line in [`game`].
pub trait Game: Sync {
    /// Fills in the year, map or armies of a new campaign.
    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()>;

    /// What comes next in a campaign that has not ended.
    fn due(&self, state: &State) -> Due;

    /// What a battle's armies, or a change to them, settle about who attacks and who deploys.
    fn deployment(&self, battle: &Battle) -> Option<Due>;

    /// The rule of a step, where this game has its own.
    fn own_rule(&self, step: StepName) -> Option<&'static str>;

    fn break_point(&self, _units: u16) -> Option<u16> {
        None
    }

    /// The rest of the rules, for a game that is played on the map.
    fn on_map(&self) -> Option<&dyn MapGame> {
        None
    }

    /// The rule of a step in a sentence or two, for a refusal or the audit.
    fn rule(&self, step: StepName) -> &'static str {
        self.own_rule(step).unwrap_or_else(|| shared::rule(step))
    }
}

/// Where the campaigns on the map differ. What they have in common is in `shared`.
pub trait MapGame {
    fn year_begins(&self, state: &State, year: u16) -> Event;

    /// The rule that an attack would break, besides the ones that hold in every game.
    fn objection(&self, state: &State, side: Side, region: &Id) -> Option<Breach>;

    fn may_pass_by_choice(&self, state: &State) -> bool;

    fn has_big_games(&self) -> bool;

    /// How many battles came before those that share the deck now.
    fn battles_before_round(&self, state: &State) -> usize;

    /// None when the battle has no cards.
    fn cards_due(&self, state: &State, side: Side, region: &Id, big: bool) -> Option<Sum>;

    fn draws_from(&self, side: Side, card: &Card) -> bool;

    fn weather(&self, face: u32) -> Weather;

    /// The hour, and the turns that it costs.
    fn start(&self, face: u32) -> (StartTime, i16);

    /// The turn limit's terms, but for the start.
    fn daylight(&self, battle: &Battle, weather: Weather) -> Vec<Term>;

    /// The table, with no terrain yet, and how many rows of sectors it has.
    fn table(&self, battle: &Battle) -> (Table, u8);

    /// Whether the defender takes a free region after a draw.
    fn draw_takes_free_region(&self, _state: &State) -> bool {
        true
    }

    fn refights_draws(&self, _state: &State) -> bool {
        false
    }

    /// The umpire's rulings on time and turns.
    fn set_clock(&self, state: &State, to: &str) -> Result<Event>;
    fn clock_words(&self) -> Vec<&'static str>;
    fn give_turn(&self, state: &State, side: Side, player: &Id) -> Result<Vec<Event>>;
}

pub fn game(rules: Rules) -> &'static dyn Game {
    match rules {
        Rules::Populous => &populous::Populous,
        Rules::Marching => &marching::Marching,
        Rules::PreBattle => &pre_battle::OneOff,
    }
}

impl State {
    pub fn game(&self) -> &'static dyn Game {
        game(self.pack.rules)
    }

    pub fn map_game(&self) -> Result<&'static dyn MapGame> {
        self.game().on_map().ok_or_else(|| {
            Error::refused(
                "A one-off battle has no map, years or campaign cards, so that has no meaning here.",
            )
        })
    }
}

pub fn due(state: &State) -> Due {
    if state.ending.is_some() {
        return Due::Nothing;
    }
    shared::cards::negation(state).map_or_else(|| state.game().due(state), Due::from)
}

/// Far more than any command sets off. A forged ledger could otherwise make the rules go round forever.
const MOST_CONSEQUENCES: usize = 10_000;

impl Decision {
    /// Records all that follows without a roll or a decision, and says what is due after it.
    pub(super) fn settle(&mut self) -> Result<Due> {
        for _ in 0..MOST_CONSEQUENCES {
            match due(&self.state) {
                Due::Record(events) => self.record_all(events)?,
                due => return Ok(due),
            }
        }
        Err(Error::damaged("The rules cannot find the next step from where this ledger stands."))
    }
}
