//! A campaign under a club's own rules, with Muster standing in for its umpire and its players.

use super::{App, AsGiven, Move, RequestOptions, Upload};
use crate::base::{Result, Side, Sides};
use crate::game::{self, BattleReport, Chapter, Direction, Margin, Owner, RosterChange, State};

const SEASONS: [&str; 6] = [
    "The thaw",
    "Lambing",
    "Midsummer",
    "The salt fair",
    "First frost",
    "Midwinter",
];
const FOREWORD: &str = "None of this happened. The Salt Road was made up to show a campaign under a club's own \
    rules. Muster rolled its dice, played its umpire and tossed for its winners.";
/// For every other season: a name, and a story.
const TALES: [(&str, &str); 3] = [
    (
        "The Toll Gate",
        "{loser} asked for the toll, and {winner} paid it in arrows.",
    ),
    (
        "The Carters' Quarrel",
        "It began over a mule. {winner} ended with the mule, the cart and the field.",
    ),
    (
        "The Last Bridge",
        "{loser} held it until the light went, and then found that {winner} had used the ford.",
    ),
];
const SILVER: &str = "Silver";
const HIRE: i32 = 6;

#[cfg(not(target_family = "wasm"))]
pub fn pack() -> super::PackFiles {
    let files = game::example_files()
        .into_iter()
        .map(|(name, bytes)| (name.to_owned(), bytes.to_vec()));
    super::PackFiles {
        origin: "the example".to_owned(),
        files: files.collect(),
        ..Default::default()
    }
}

struct Umpire<'a> {
    app: &'a App<'a>,
    options: &'a RequestOptions,
    state: State,
    /// The last total that was rolled.
    total: i32,
}

impl App<'_> {
    /// By the rules in the example's pack.
    pub(super) fn umpire_example(
        &self,
        pictures: &[Upload],
        options: &RequestOptions,
    ) -> Result<()> {
        let mut umpire = Umpire {
            app: self,
            options,
            state: self.open(None)?.state().clone(),
            total: 0,
        };
        umpire.begin()?;
        for (nth, season) in SEASONS.into_iter().enumerate() {
            umpire.direct(Direction::Advance {
                label: season.into(),
            })?;
            umpire.news_and_tolls()?;
            umpire.fight(nth, pictures)?;
        }
        let standing = Sides::each(|side| (umpire.state.score()[side], umpire.silver(side)));
        umpire.direct(Direction::End {
            winner: game::Winner::from(standing.leader()).to_string(),
        })
    }
}

impl Umpire<'_> {
    fn make(&mut self, asked: Move) -> Result<()> {
        let campaign = self.app.make_move(asked, self.options)?.campaign;
        let totals = campaign
            .last()
            .events
            .iter()
            .filter_map(|event| match event {
                game::Event::FreeRollMade { total, .. } => Some(*total),
                event => event.table_roll().map(|rolled| rolled.total),
            });
        (self.total, self.state) = ({ totals }.next().unwrap_or(0), campaign.state().clone());
        Ok(())
    }

    fn direct(&mut self, direction: Direction<AsGiven>) -> Result<()> {
        self.make(Move::Direct(direction))
    }

    fn tally(&mut self, name: &str, amount: &str, owner: Owner, why: &str) -> Result<()> {
        let (amount, owner, why) = (amount.to_owned(), owner.handle(), Some(why.into()));
        self.make(Move::Tally {
            name: name.into(),
            amount,
            owner,
            why,
            is_new: false,
            table: Default::default(),
        })
    }

    fn roll_on(&mut self, name: &str, battle: Option<String>) -> Result<()> {
        self.make(Move::RollOnTable {
            name: name.into(),
            modifier: 0,
            purpose: None,
            battle,
            table: Default::default(),
        })
    }

    fn silver(&self, side: Side) -> i32 {
        self.state
            .tallies
            .value(SILVER, &Owner::Side(side))
            .unwrap_or(0)
    }

    fn begin(&mut self) -> Result<()> {
        let (photos, captions, chapter) = (Vec::new(), Vec::new(), Some(Chapter::Foreword));
        self.make(Move::Note {
            text: FOREWORD.into(),
            battle: None,
            photos,
            captions,
            chapter,
        })?;
        for player in self.state.players.clone() {
            let (name, side) = (
                format!("{} Guard", crate::base::text::possessive(&player.name)),
                player.side,
            );
            let (unit, player) = ("spears".to_owned(), Some(player.name));
            self.make(Move::Roster(RosterChange::Add {
                name: name.into(),
                side: side.to_string(),
                unit,
                player,
            }))?;
        }
        Ok(())
    }

    fn news_and_tolls(&mut self) -> Result<()> {
        self.roll_on("News of the road", None)?;
        match (self.total, Sides::each(|side| self.silver(side)).leader()) {
            (..=4, Some(richer)) => self.tally(SILVER, "-3", Owner::Side(richer), "robbers")?,
            (9.., Some(richer)) => {
                self.tally(SILVER, "+3", Owner::Side(richer.enemy()), "the fair")?
            }
            _ => {}
        }
        Side::BOTH
            .into_iter()
            .try_for_each(|side| self.tally(SILVER, "+d6", Owner::Side(side), "tolls"))
    }

    fn fight(&mut self, nth: usize, pictures: &[Upload]) -> Result<()> {
        let (state, side) = (self.state.clone(), Side::BOTH[nth % 2]);
        let regions = state
            .pack
            .regions
            .iter()
            .filter(|region| state.holder(&region.id) != Some(side));
        let targets: Vec<_> = regions
            .filter(|region| state.borders(side, &region.id).next().is_some())
            .collect();
        let Some(target) = targets.get(nth % targets.len().max(1)) else {
            return Ok(());
        };
        let leaders = Sides::each(|side| {
            state
                .team(side)
                .cycle()
                .nth(nth / 2)
                .map(|it| it.id.clone())
                .unwrap_or_default()
        });
        let mut armies = Vec::new();
        for side in Side::BOTH {
            if self.silver(side) >= HIRE {
                self.tally(
                    SILVER,
                    &format!("-{HIRE}"),
                    Owner::Side(side),
                    "hired riders",
                )?;
                armies.push(format!("{side}:riders=+1"));
            }
        }
        let [attacker, defender] = [side, side.enemy()].map(|side| leaders[side].to_string());
        self.direct(Direction::Battle {
            place: Some(target.id.to_string()),
            attacker,
            defender,
            armies,
            survivors: false,
        })?;
        self.make(Move::Next)?;
        let battle = self.state.battles.len().to_string();
        self.roll_on("Weather", Some(battle.clone()))?;
        let (dice, purpose) = (
            crate::dice::Expression::parse("d6")?,
            "who wins, as nobody fought it".into(),
        );
        self.make(Move::FreeRoll {
            dice,
            purpose,
            battle: Some(battle.clone()),
            table: Default::default(),
        })?;
        let won = if self.total > 2 { side } else { side.enemy() };
        let [winner, loser] = [won, won.enemy()].map(|side| state.name(&leaders[side]));
        let tale = TALES.get(nth / 2).filter(|_| nth.is_multiple_of(2));
        let story = BattleReport {
            name: tale.map(|tale| tale.0.into()),
            note: tale.map(|tale| {
                tale.1
                    .replace("{winner}", winner)
                    .replace("{loser}", loser)
                    .into()
            }),
            photos: Vec::from_iter(tale.and(pictures.get(nth / 2)).cloned()),
            margin: Some(Margin::ALL[self.total as usize % Margin::ALL.len()]),
            losses: vec![
                format!("{won}:spears=1"),
                format!("{}:spears=2,bows=1", won.enemy()),
            ],
            ..BattleReport::default()
        };
        self.make(Move::Result {
            battle,
            winner: won.to_string(),
            story,
        })?;
        self.tally(
            "Renown",
            "+1",
            Owner::Player(leaders[won].clone()),
            &format!("victory at {}", target.name),
        )
    }
}
