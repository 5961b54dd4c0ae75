//! `new`, and the flags that pick a game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::context::{Context, LEDGERS, ledgers_here};
use super::moves::{items, unit_counts};
use super::status;
use crate::base::text::sha256_hex;
use crate::base::{Error, Result, Sides, files, names};
use crate::campaign::{Campaign, WriteOptions, random_hex};
use crate::dice::DiceSource;
use crate::game::{CampaignSetup, Founding};
use crate::pack::{self, HouseRules, Pack, Rules};

/// Which game, with which pack.
#[derive(Args, Default)]
pub struct Game {
    /// The game: populous (the default), marching or pre-battle
    #[arg(long)]
    pub rules: Option<String>,
    /// A folder with your own map, cards and armies
    #[arg(long, value_name = "DIR")]
    pub pack: Option<PathBuf>,
}

pub fn find_rules(typed: &str) -> Result<Rules> {
    names::word("game", typed, Rules::ALL, Rules::id)
}

impl Game {
    pub fn is_given(&self) -> bool {
        self.rules.is_some() || self.pack.is_some()
    }

    pub fn pack(&self) -> Result<Pack> {
        let rules = self.rules.as_deref().map(find_rules).transpose()?;
        let Some(dir) = &self.pack else {
            return Ok(pack::builtin(rules.unwrap_or(Rules::Populous)));
        };
        let pack = pack::read(dir)?;
        match rules.filter(|&rules| rules != pack.rules) {
            Some(rules) => Err(Error::refused(format!(
                "The pack in {} is for {}, not {rules}.",
                dir.display(),
                pack.rules
            ))
            .hint("Leave out --rules: a pack says which game it is for.")),
            None => Ok(pack),
        }
    }
}

/// Start a campaign, or take up one that is under way
///
/// The ledger is written to ledgers/NAME.jsonl, or to -l FILE, and never over a file that exists.
/// One person playing alone names a player for each side.
#[derive(Args, Default)]
#[command(
    after_help = "Examples:\n  muster new thursday --royalist Rupert,Hopton --parliament Fairfax,Cromwell\n  \
                        muster new solo --rules marching --royalist Rupert --parliament Fairfax --set cards=one"
)]
pub struct New {
    /// The campaign's name
    pub name: String,
    /// The Royalist players, with commas between them
    #[arg(long, required = true, value_name = "PLAYERS")]
    pub royalist: Vec<String>,
    /// Parliament's players
    #[arg(long, required = true, value_name = "PLAYERS")]
    pub parliament: Vec<String>,
    #[command(flatten)]
    pub game: Game,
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
    /// The Royalists' regions, in place of the usual start
    #[arg(long, value_name = "REGIONS")]
    pub royalist_holds: Option<Vec<String>>,
    /// Parliament's regions
    #[arg(long, value_name = "REGIONS")]
    pub parliament_holds: Option<Vec<String>>,
    /// For pre-battle alone, such as cavalry=4,artillery=2. Units left out keep their usual number
    #[arg(long, value_name = "UNITS")]
    pub royalist_army: Option<Vec<String>>,
    /// The same for Parliament
    #[arg(long, value_name = "UNITS")]
    pub parliament_army: Option<Vec<String>>,
}

impl New {
    pub fn run(self, context: &Context) -> Result<()> {
        let campaign = self.found(context)?;
        status::show_next(&context.out, campaign.state());
        Ok(())
    }

    /// Writes the ledger, and says where it is.
    pub fn found(&self, context: &Context) -> Result<Campaign> {
        let (out, signature) = (&context.out, context.signature()?);
        let usual = || Path::new(LEDGERS).join(format!("{}.jsonl", files::safe_name(&self.name)));
        let path = context.named_ledger().unwrap_or_else(usual);
        let key_file = Campaign::found(&path, self.founding(&signature)?, &signature)?;
        let campaign = Campaign::open(&path, Some(1))?;
        if context.named_ledger().is_none() && ledgers_here().len() > 1 {
            out.name_ledger(&path);
        }
        out.line(format!("The ledger is {}. It is the whole campaign: keep a copy.", path.display()));
        if let Some(file) = &key_file {
            out.line(format!("The key to its sealed dice is {}. Never share that.", file.display()));
        }
        out.line("");
        status::show_standing(out, &campaign);
        status::give_json(
            out,
            &campaign,
            json!({"ledger": path.to_string_lossy(), "key_file": key_file.map(|f| f.display().to_string())}),
        );
        Ok(campaign)
    }

    pub fn founding(&self, signature: &WriteOptions) -> Result<Founding> {
        let pack = self.game.pack()?;
        let players = Sides { royalist: &self.royalist, parliament: &self.parliament };
        let holds = Sides { royalist: &self.royalist_holds, parliament: &self.parliament_holds };
        let armies = Sides { royalist: &self.royalist_army, parliament: &self.parliament_army };
        let regions = |typed: &Vec<String>| items(typed).map(|region| pack.find_region(region)).collect();
        let (id, dice) = match (self.seed, self.sealed) {
            // With the clock fixed too, a seeded campaign comes out the same to the byte.
            (Some(seed), _) => {
                let id = sha256_hex(format!("{seed}:{}:{}", self.name, signature.now()))[..32].to_owned();
                (id, DiceSource::Seeded { seed: seed.to_string() })
            }
            (None, true) => (random_hex(16), DiceSource::Sealed { commitment: String::new() }),
            (None, false) => (random_hex(16), DiceSource::Program),
        };
        let setup = CampaignSetup {
            id,
            name: self.name.clone(),
            dice,
            players: Sides::each(|side| items(players[side]).map(str::to_owned).collect()),
            house_rules: HouseRules::new(&pack, &self.set)?,
            year: self.year.map(|year| year.try_into().unwrap_or(u16::MAX)),
            holds: Sides::try_each(|side| holds[side].as_ref().map(regions).transpose())?,
            armies: Sides::try_each(|side| {
                armies[side].as_ref().map(|army| unit_counts(&pack, army)).transpose()
            })?,
            pack: Arc::new(pack),
        };
        setup.founding()
    }

    /// Two players a side, for `demo` and `simulate`.
    pub fn example(name: &str, game: Game, set: Vec<String>) -> Self {
        let (royalist, parliament) = (vec!["Rupert,Hopton".into()], vec!["Fairfax,Cromwell".into()]);
        New { name: name.into(), royalist, parliament, game, set, ..New::default() }
    }
}
