//! `simulate`.

use clap::Args;

use super::new::GameFlags;
use super::{Globals, NamedFiles, word};
use crate::app::{Simulation, Skill};
use crate::base::{Error, Result, Sides};
use crate::campaign::simulate::Odds;

/// Play many campaigns in memory, to see if a pack or house rule is fair, or the odds from here
///
/// With -l it goes on from that ledger, which it never writes to; its dice are its own. Otherwise it
/// starts a new campaign with two players a side.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster simulate --campaigns 5000 --set card-count=later\n  \
                        muster simulate -l ledgers/thursday.jsonl --win-chance 60"
)]
pub struct SimulateArgs {
    /// How many to play
    #[arg(long, value_name = "N", default_value_t = Simulation::default().campaigns)]
    campaigns: u64,
    /// The same seed gives the same answer, on any number of cores
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    game: GameFlags,
    /// A house rule. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The first side's chance of winning a battle between equal armies, in per cent
    #[arg(long, value_name = "PERCENT", default_value = "50")]
    win_chance: String,
    /// The share of tabletop battles that are drawn, in per cent
    #[arg(long, value_name = "PERCENT", default_value = "0")]
    draw_chance: String,
    /// What each unit more than the enemy multiplies a side's odds by; 1 ignores the armies
    #[arg(long, value_name = "FACTOR", default_value_t = Simulation::default().odds.unit)]
    unit_odds: f64,
    /// A side that chooses with skill, and not at random. May be repeated
    #[arg(long, value_name = "SIDE")]
    veteran: Vec<String>,
    // The same for the first side and the second, whatever the war calls them.
    #[arg(long, hide = true, value_name = "SKILL", default_value = "random")]
    #[arg(value_parser = word("skill", Skill::ALL, Skill::id))]
    royalist_skill: Skill,
    #[arg(long, hide = true, value_name = "SKILL", default_value = "random")]
    #[arg(value_parser = word("skill", Skill::ALL, Skill::id))]
    parliament_skill: Skill,
    /// How many cores to use; all of them, if left out
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

/// 60, 60% and 0.6 all mean the same.
fn share(flag: &str, typed: &str) -> Result<f64> {
    let number: f64 = typed.trim_end_matches('%').parse().map_err(|_| {
        Error::refused(format!("{flag} cannot be {typed}.")).hint("Give a percentage, such as 60.")
    })?;
    let is_fraction = number < 1.0 && !typed.ends_with('%');
    Ok(if is_fraction { number * 100.0 } else { number } / 100.0)
}

impl SimulateArgs {
    /// `ledger_is_set` says that the environment names one, which a game given here overrides.
    pub fn into_request(
        self,
        globals: &Globals,
        ledger_is_set: bool,
        files: &dyn NamedFiles,
    ) -> Result<Simulation> {
        let odds = Odds {
            royalist: share("--win-chance", &self.win_chance)?,
            draw: share("--draw-chance", &self.draw_chance)?,
            unit: self.unit_odds,
            skills: Sides {
                royalist: self.royalist_skill,
                parliament: self.parliament_skill,
            },
        };
        if globals.names_a_ledger() && self.game.is_given() {
            return Err(Error::usage("A ledger has its own game and pack.")
                .hint("Leave out -l, or --rules and --pack."));
        }
        let from_ledger = !self.game.is_given() && (globals.names_a_ledger() || ledger_is_set);
        Ok(Simulation {
            from_ledger,
            game: self.game.into_choice(self.set, files)?,
            campaigns: self.campaigns,
            seed: self.seed,
            odds,
            veterans: self.veteran,
        })
    }
}
