//! `simulate`.

use std::sync::Arc;

use clap::Args;
use rand::RngExt;

use super::context::Context;
use super::new::{Game, New};
use super::out::{FAINT, Out, PLAIN, STRONG, colours};
use crate::base::text::count;
use crate::base::{Error, Result, Side, limits};
use crate::campaign::simulate::{Odds, simulate};
use crate::game::{self, State};
use crate::report::forecast::{Chance, Forecast, forecast};

/// Play many campaigns in memory, to see if a pack or house rule is fair, or the odds from here
///
/// With -l it goes on from that ledger, which it never writes to; its dice are its own. Otherwise it
/// starts a new campaign with two players a side.
#[derive(Args)]
#[command(after_help = "Examples:\n  muster simulate --campaigns 5000 --set card-count=later\n  \
                        muster simulate -l ledgers/thursday.jsonl --win-chance 60")]
pub struct Simulate {
    /// How many to play
    #[arg(long, value_name = "N", default_value_t = 2000)]
    campaigns: u64,
    /// The same seed gives the same answer, on any number of cores
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    game: Game,
    /// A house rule. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The Royalists' chance of winning a battle between equal armies, in per cent
    #[arg(long, value_name = "PERCENT", default_value = "50")]
    win_chance: String,
    /// The share of tabletop battles that are drawn, in per cent
    #[arg(long, value_name = "PERCENT", default_value = "0")]
    draw_chance: String,
    /// What each unit more than the enemy multiplies a side's odds by; 1 ignores the armies
    #[arg(long, value_name = "FACTOR", default_value_t = 1.2)]
    unit_odds: f64,
    /// How many cores to use; all of them, if left out
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

/// 60, 60% and 0.6 all mean the same.
fn share(flag: &str, typed: &str, most: f64) -> Result<f64> {
    let fraction = |number: f64| number < 1.0 && !typed.ends_with('%');
    let percent =
        typed.trim_end_matches('%').parse().ok().map(|n: f64| if fraction(n) { n * 100.0 } else { n });
    percent.filter(|percent| (0.0..=most).contains(percent)).map(|percent| percent / 100.0).ok_or_else(|| {
        Error::refused(format!("{flag} cannot be {typed}."))
            .hint(format!("Give a percentage from 0 to {most}."))
    })
}

impl Simulate {
    pub fn run(self, context: &Context) -> Result<()> {
        let (out, campaigns) = (&context.out, self.campaigns);
        if !(1..=limits::SIMULATED_CAMPAIGNS).contains(&campaigns) {
            return Err(Error::refused(format!("--campaigns is from 1 to {}.", limits::SIMULATED_CAMPAIGNS)));
        }
        if !(1.0..=10.0).contains(&self.unit_odds) {
            return Err(Error::refused("--unit-odds is from 1 to 10."));
        }
        let odds = Odds {
            royalist: share("--win-chance", &self.win_chance, 100.0)?,
            // With nothing but draws, a campaign that refights them would never end.
            draw: share("--draw-chance", &self.draw_chance, 90.0)?,
            unit: self.unit_odds,
        };
        let seed = self.seed.unwrap_or_else(|| rand::rng().random_range(..1_000_000));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|cause| Error::refused(format!("Could not start the work: {cause}.")))?;
        let start = self.start(context)?;
        let bar = out.progress("Playing", campaigns);
        let tally = pool.install(|| simulate(&start, campaigns, seed, odds, |done| bar.inc(done)));
        bar.finish_and_clear();
        let forecast = forecast(&start, campaigns, seed, odds, &tally?);
        out.json(&forecast);
        show(out, &start, &forecast);
        Ok(())
    }

    fn start(self, context: &Context) -> Result<State> {
        let from_ledger = context.globals.ledger.is_some() || context.globals.at.is_some();
        if from_ledger && self.game.is_given() {
            return Err(Error::usage("A ledger has its own game and pack.")
                .hint("Leave out -l, or --rules and --pack."));
        }
        if !from_ledger && (self.game.is_given() || context.named_ledger().is_none()) {
            let founding = New::example("Simulation", self.game, self.set).founding(&Default::default())?;
            return Ok(game::found(Arc::new(founding))?.state);
        }
        let mut state = context.open()?.state().clone();
        for setting in &self.set {
            let (key, value) = crate::pack::house::read_setting(&state.pack, setting)?;
            game::evolve(&mut state, &game::Event::HouseRuleSet { key, value })?;
        }
        Ok(state)
    }
}

fn show(out: &Out, start: &State, forecast: &Forecast) {
    let pack = &start.pack;
    let percent = |Chance { chance, margin }| format!("{:5.1}% ± {:.1}", 100.0 * chance, 100.0 * margin);
    let from = start.calendar.year.map(|year| format!(" from {year}")).unwrap_or_default();
    out.styled(&[
        (STRONG, &format!("{} of {}{from}", count(forecast.campaigns, "campaign"), forecast.rules)),
        (FAINT, &format!(", seed {}", forecast.seed)),
    ]);
    let width = Side::BOTH.map(|side| pack.sides[side].name.chars().count()).into_iter().fold(4, usize::max);
    out.line("");
    out.styled(&[(STRONG, "Chance of winning"), (FAINT, " (the margin holds 95 times in 100)")]);
    for side in Side::BOTH {
        let wiped = if pack.regions.is_empty() {
            String::new()
        } else {
            format!("   wiped out {}", percent(forecast.wiped_out[side]))
        };
        out.styled(&[
            (colours(side), &format!("  {:width$} ", pack.sides[side].name)),
            (PLAIN, &percent(forecast.wins[side])),
            (PLAIN, &wiped),
        ]);
    }
    out.line(format!("  {:width$} {}", "Draw", percent(forecast.draw)));
    out.line(format!(
        "Battles to come, on average: {:.1} on the table and {:.1} by dice",
        forecast.table_battles, forecast.dice_battles
    ));
    if !forecast.regions.is_empty() {
        out.line("");
        out.styled(&[(STRONG, "Regions at the end of each year, on average")]);
    }
    for year in &forecast.regions {
        let [royalist, parliament] =
            Side::BOTH.map(|side| format!("{} {:4.1}", pack.sides[side].name, year.held[side]));
        out.line(format!("  {}  {royalist}   {parliament}", year.year));
    }
    if !forecast.cards.is_empty() {
        out.line("");
        out.styled(&[
            (STRONG, "Cards, in an average campaign"),
            (FAINT, " (a card matters when it is applied, or negates another)"),
        ]);
        out.styled(&[(FAINT, "  drawn  matters")]);
    }
    for card in &forecast.cards {
        out.line(format!("  {:5.2}  {:7.2}  {} {}", card.drawn, card.mattered, card.number, card.title));
    }
    out.line("");
    out.styled(&[(STRONG, "This assumes")]);
    forecast.assumptions.iter().for_each(|assumption| out.line(format!("  {assumption}")));
}
