//! `new`, and the flags that pick a game.

use std::path::PathBuf;

use clap::Args;

use super::NamedFiles;
use crate::app::{DiceChoice, GameChoice, NewCampaign};
use crate::base::text::{items, list, people};
use crate::base::{Result, Sides};
use crate::game::{GAMES, War};

pub fn rules_help() -> String {
    let marked = GAMES.iter().enumerate().map(|(place, game)| match place {
        0 => format!("{} (the default)", game.id()),
        _ => game.id().to_owned(),
    });
    format!("The game: {}", list(marked, "or"))
}

pub fn war_help() -> String {
    format!(
        "A built-in war, in place of the game's own: {}",
        list(War::all().map(War::id), "or")
    )
}

/// Which game, with which pack.
#[derive(Args)]
pub struct GameFlags {
    #[arg(long, help = rules_help())]
    pub rules: Option<String>,
    /// A folder with your own map, cards and armies
    #[arg(long, value_name = "DIR")]
    pub pack: Option<PathBuf>,
    #[arg(long, conflicts_with = "pack", help = war_help())]
    pub war: Option<String>,
}

impl GameFlags {
    pub fn is_given(&self) -> bool {
        self.rules.is_some() || self.pack.is_some() || self.war.is_some()
    }

    pub fn into_choice(
        self,
        house_rules: Vec<String>,
        files: &dyn NamedFiles,
    ) -> Result<GameChoice> {
        let pack = self.pack.map(|dir| files.pack(&dir)).transpose()?;
        Ok(GameChoice {
            rules: self.rules,
            pack,
            war: self.war,
            house_rules,
        })
    }
}

/// Start a campaign, or take up one that is under way
///
/// The ledger is written to ledgers/NAME.jsonl, or to -l FILE, and never over a file that exists.
/// One person playing alone names a player for each side.
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    muster new thursday --side Royalists=Rupert --side Parliament=Fairfax\n  \
    muster new south --war southern --side British=Rawdon --side Patriots=Greene\n  \
    muster new ours --rules open --side Reds=Byron,Lisle --side Blues=Essex,Waller")]
pub struct NewArgs {
    /// The campaign's name
    pub name: String,
    /// A side's name, and its players with commas between them. Give it for each side
    #[arg(long, required_unless_present_all = ["royalist", "parliament"], value_name = "SIDE=PLAYERS")]
    pub side: Vec<String>,
    #[command(flatten)]
    pub game: GameFlags,
    /// A house rule. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Derive every roll from this number. Anyone can foresee them: for solo play and tests
    #[arg(long, value_name = "N", conflicts_with = "sealed")]
    pub seed: Option<u64>,
    /// Derive every roll from your secret key and an opponent's phrase: for play at a distance
    #[arg(long)]
    pub sealed: bool,
    /// Take up a campaign at the start of this year
    #[arg(long)]
    pub year: Option<u32>,
    /// A side's regions, in place of the usual start. Give it for each side
    #[arg(long, value_name = "SIDE=REGIONS")]
    pub holds: Vec<String>,
    /// The cards that a side has kept from a campaign on paper. May be repeated
    #[arg(long, value_name = "SIDE=CARDS")]
    pub retains: Vec<String>,
    /// For pre-battle alone, such as reds:cavalry=4,artillery=2. Units left out keep their usual number
    #[arg(long, value_name = "SIDE:UNITS")]
    pub army: Vec<String>,
    // The same for the first side and the second, whatever the war calls them.
    #[arg(long, hide = true, value_name = "PLAYERS")]
    pub royalist: Vec<String>,
    #[arg(long, hide = true, value_name = "PLAYERS")]
    pub parliament: Vec<String>,
    #[arg(long, hide = true, value_name = "REGIONS")]
    pub royalist_holds: Option<Vec<String>>,
    #[arg(long, hide = true, value_name = "REGIONS")]
    pub parliament_holds: Option<Vec<String>>,
    #[arg(long, hide = true, value_name = "UNITS")]
    pub royalist_army: Option<Vec<String>>,
    #[arg(long, hide = true, value_name = "UNITS")]
    pub parliament_army: Option<Vec<String>>,
}

impl NewArgs {
    pub fn into_request(self, files: &dyn NamedFiles) -> Result<NewCampaign> {
        let names = |written: Vec<String>| items(&written).map(String::from).collect();
        let unseeded = if self.sealed {
            DiceChoice::Sealed
        } else {
            DiceChoice::Program
        };
        let new = NewCampaign {
            name: self.name,
            players: Sides {
                royalist: people(&self.royalist),
                parliament: people(&self.parliament),
            },
            teams: self.side,
            sides: None,
            example_players: false,
            game: self.game.into_choice(self.set, files)?,
            dice: self.seed.map_or(unseeded, DiceChoice::Seeded),
            year: self.year,
            holds: Sides {
                royalist: self.royalist_holds.map(names),
                parliament: self.parliament_holds.map(names),
            },
            retains: Sides::default(),
            armies: Sides {
                royalist: self.royalist_army,
                parliament: self.parliament_army,
            },
        };
        new.with_sides_by_name(&self.holds, &self.retains, &self.army)
    }
}
