//! Playing many campaigns in memory.

use super::{App, GameChoice, NewCampaign, Notice, Simulation};
use crate::base::{Error, Hint, Result, limits};
use crate::campaign::simulate::{Odds, simulate};
use crate::game::{self, Event, State};
use crate::report::forecast::{Forecast, forecast};
use crate::report::tables::{Outlook, outlook};

/// Short enough to type again.
const SEEDS: u64 = 1_000_000;

pub struct Forecasted {
    /// Where each of its campaigns began.
    pub start: State,
    pub forecast: Forecast,
}

impl Default for Simulation {
    fn default() -> Self {
        Simulation {
            from_ledger: false,
            game: GameChoice::default(),
            campaigns: 2000,
            seed: None,
            odds: Odds::default(),
            veterans: Vec::new(),
        }
    }
}

impl App<'_> {
    pub fn simulate(&self, simulation: &Simulation, at: Option<u32>) -> Result<Forecasted> {
        let &Simulation {
            campaigns,
            mut odds,
            ..
        } = simulation;
        check(simulation)?;
        let random = || {
            self.host
                .random_bytes()
                .iter()
                .fold(0, |seed, &byte| (seed << 8 | u64::from(byte)) % SEEDS)
        };
        let seed = simulation.seed.unwrap_or_else(random);
        let start = self.start(simulation, at)?;
        start.game.spec().must_know_the_rules("forecast")?;
        for side in &simulation.veterans {
            odds.skills[start.pack.find_side(side)?] = super::Skill::Veteran;
        }
        let notify = self.notify;
        let tally = simulate(&start, campaigns, seed, odds, |done| {
            notify(Notice::Progress {
                done,
                total: campaigns,
            })
        })?;
        Ok(Forecasted {
            forecast: forecast(&start, campaigns, seed, odds, &tally, self.spelling),
            start,
        })
    }

    /// How long a campaign would take.
    pub fn outlook(&self, new: &NewCampaign) -> Result<Outlook> {
        self.first_state(new).map(|state| outlook(&state))
    }

    fn first_state(&self, new: &NewCampaign) -> Result<State> {
        Ok(game::open_campaign(game::first_state(&new.founding(self.host)?.into())?)?.state)
    }

    fn start(&self, simulation: &Simulation, at: Option<u32>) -> Result<State> {
        if !simulation.from_ledger {
            return self.first_state(&NewCampaign::example(
                "Simulation",
                simulation.game.clone(),
                0,
            ));
        }
        let mut state = self.open(at)?.state().clone();
        for setting in &simulation.game.house_rules {
            let (key, value) = state.game.spec().read_setting(&state.pack, setting)?;
            game::evolve(&mut state, &Event::HouseRuleSet { key, value })?;
        }
        Ok(state)
    }
}

fn check(
    Simulation {
        campaigns, odds, ..
    }: &Simulation,
) -> Result<()> {
    if !(1..=limits::SIMULATED_CAMPAIGNS).contains(campaigns) {
        return Err(Error::refused(Hint::CampaignsOutOfRange {
            most: limits::SIMULATED_CAMPAIGNS,
        }));
    }
    if !(1.0..=10.0).contains(&odds.unit) {
        return Err(Error::refused(Hint::UnitOddsOutOfRange));
    }
    // With nothing but draws, a campaign that refights them would never end.
    let wins: fn(String) -> Hint = |percent| Hint::WinChanceCannotBe { percent };
    let draws: fn(String) -> Hint = |percent| Hint::DrawChanceCannotBe { percent };
    for (cannot_be, share, most) in [(wins, odds.royalist, 100.0), (draws, odds.draw, 90.0)] {
        if !(0.0..=most / 100.0).contains(&share) {
            let percent = (share * 1e8).round() / 1e6;
            return Err(Error::refused(cannot_be(percent.to_string()))
                .hint(format!("Give a percentage from 0 to {most}.")));
        }
    }
    Ok(())
}
