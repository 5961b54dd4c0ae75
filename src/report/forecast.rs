//! What `simulate` found, as chances and averages.

use serde::Serialize;

use crate::base::{Hint, Id, Side, Sides, Spelling};
use crate::campaign::simulate::{Odds, Totals};
use crate::campaign::veteran::Skill;
use crate::game::{State, Winner};

#[derive(Debug, Serialize)]
pub struct Forecast {
    pub rules: Id,
    pub campaigns: u64,
    /// As a string, since many JSON readers round large numbers.
    pub seed: String,
    pub assumptions: Vec<String>,
    pub wins: Sides<Chance>,
    pub draw: Chance,
    /// How often a side loses every region.
    pub wiped_out: Sides<Chance>,
    /// Averages for one campaign, from here to its end.
    pub table_battles: f64,
    pub dice_battles: f64,
    pub regions: Vec<YearForecast>,
    pub cards: Vec<CardForecast>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Chance {
    pub chance: f64,
    /// The true chance, under the assumptions, is within this of it 95 times in 100.
    pub margin: f64,
}

#[derive(Debug, Serialize)]
pub struct YearForecast {
    pub year: u16,
    #[serde(flatten)]
    pub held: Sides<f64>,
}

#[derive(Debug, Serialize)]
pub struct CardForecast {
    pub number: Id,
    pub title: String,
    pub drawn: f64,
    pub mattered: f64,
}

/// The wider side of Wilson's interval, which stays honest at 0 and at 100 per cent.
fn chance(times: u64, campaigns: u64) -> Chance {
    const Z: f64 = 1.96;
    let (n, p) = (campaigns as f64, times as f64 / campaigns as f64);
    let centre = (p + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
    let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
    Chance {
        chance: p,
        margin: spread + (centre - p).abs(),
    }
}

fn choices(start: &State, skills: Sides<Skill>) -> String {
    let who = match Side::BOTH.map(|side| skills[side] == Skill::Veteran) {
        [false, false] => "Every target and every other choice is picked at random.".to_owned(),
        [true, true] => "Both sides choose as veterans.".to_owned(),
        [royalist, _] => {
            let veteran = if royalist {
                Side::Royalist
            } else {
                Side::Parliament
            };
            format!(
                "A veteran chooses for {}, and the other side picks at random.",
                start.pack.side(veteran)
            )
        }
    };
    format!("{who} A side passes only when it must.")
}

pub fn forecast(
    start: &State,
    campaigns: u64,
    seed: u64,
    odds: Odds,
    totals: &Totals,
    spell: Spelling,
) -> Forecast {
    let each = |total: u64| total as f64 / campaigns as f64;
    let won = |winner: Winner| chance(totals.winners.get(&winner).copied().unwrap_or(0), campaigns);
    let cards = start.pack.cards.iter().filter_map(|card| {
        let seen = totals.cards.get(&card.number)?;
        Some(CardForecast {
            number: card.number.clone(),
            title: card.title.clone(),
            drawn: each(seen.drawn),
            mattered: each(seen.mattered),
        })
    });
    let percent = |share: f64| ((share * 1000.0).round() / 10.0).to_string();
    Forecast {
        rules: start.pack.rules.clone(),
        campaigns,
        seed: seed.to_string(),
        assumptions: vec![
            choices(start, odds.skills),
            spell(&Hint::AssumedResults {
                draws: percent(odds.draw),
                wins: percent(odds.royalist),
                wins_of_all: percent(odds.royalist * (1.0 - odds.draw)),
                side: start.pack.side(Side::Royalist).to_owned(),
            }),
            spell(&Hint::AssumedUnitOdds {
                odds: odds.unit.to_string(),
            }),
        ],
        wins: Sides::each(|side| won(Some(side).into())),
        draw: won(Winner::Draw),
        wiped_out: Sides::each(|side| chance(totals.wiped_out[side], campaigns)),
        table_battles: each(totals.table_battles),
        dice_battles: each(totals.dice_battles),
        regions: totals
            .regions
            .iter()
            .map(|(&year, held)| YearForecast {
                year,
                held: Sides::each(|side| each(held[side])),
            })
            .collect(),
        cards: cards.collect(),
    }
}
