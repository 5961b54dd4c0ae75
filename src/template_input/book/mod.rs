//! The campaign book.

pub(super) mod account;
pub(super) mod chronicle;
mod ending;
mod fortunes;
mod rolls;
mod tally_charts;
pub(super) mod turning_points;

use serde::Serialize;

use super::map::{self, Holding, MapView};
use super::reference::{HouseRule, house_rules};
use super::roster::{PlayerRecord, records};
use super::service::{self, Service};
use crate::atlas::Atlas;
use crate::base::text::capitalised;
use crate::base::{Side, Sides};
use crate::campaign::Story;
use crate::dice::DiceSource;
use crate::game::{self, Battle, BattleKind, Event, State};
use crate::report::annals::{Annals, EntryLine, YearAnnals};
use crate::report::tallies::{self, TallyLine};
use crate::report::wording;
use account::{Account, Note, Picture, account, note};
use ending::{Conclusion, conclusion};
use rolls::{RollLine, roll_lines};
use turning_points::{TurningPoints, victor};

#[derive(Serialize)]
pub struct Book<'a> {
    subtitle: String,
    as_of: String,
    cover: Option<Picture<'a>>,
    foreword: Vec<Note<'a>>,
    atlas: Option<&'a Atlas>,
    /// As the war began, for a cover that keeps the ending to itself.
    first_map: Option<MapView>,
    map: Option<MapView>,
    score: Vec<Holding>,
    teams: [Team; 2],
    dice: &'static str,
    house_rules: Vec<HouseRule>,
    years: Vec<Chapter<'a>>,
    outcome: Conclusion,
    chart: Option<Chart<'a>>,
    /// As they stand.
    tallies: Vec<TallyLine<'a>>,
    tally_charts: Vec<tally_charts::TallyChart<'a>>,
    rulings: Vec<EntryLine>,
    rolls: Vec<RollLine>,
    credits: &'a [String],
}

#[derive(Serialize)]
struct Team {
    side: Side,
    name: String,
    players: Vec<PlayerRecord>,
    names: Vec<Service>,
}

#[derive(Serialize)]
struct Chapter<'a> {
    title: String,
    map: Option<MapView>,
    score: Vec<Holding>,
    chronicle: Vec<String>,
    /// Those that changed in it, as it left them.
    tallies: Vec<TallyLine<'a>>,
    notes: Vec<Note<'a>>,
    battles: Vec<Account<'a>>,
    rolled_for: Vec<RolledFor>,
}

/// A battle that has a number, and nothing more to tell.
#[derive(Serialize)]
struct RolledFor {
    number: u32,
    region: String,
    side: Option<Side>,
}

#[derive(Serialize)]
struct Chart<'a> {
    regions: usize,
    scores: &'a [Sides<usize>],
    years: Vec<ChartYear<'a>>,
}

#[derive(Serialize)]
struct ChartYear<'a> {
    year: Heading<'a>,
    /// An index into `scores`.
    starts: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Heading<'a> {
    Year(u16),
    Period(&'a str),
}

impl<'a> Heading<'a> {
    fn of(year: &'a YearAnnals) -> Option<Self> {
        year.year.map(Heading::Year).or(year
            .period
            .as_ref()
            .map(|period| Heading::Period(&period.label)))
    }
}

impl<'a> Book<'a> {
    pub fn new(annals: &'a Annals, drawings: &[String]) -> Self {
        let (campaign, state) = (annals.campaign, annals.state());
        let pack = &*state.pack;
        let last = annals.years.len().saturating_sub(1);
        let turning_points = TurningPoints::new(annals);
        let chapters = annals.years.iter().enumerate();
        Book {
            subtitle: subtitle(state),
            as_of: format!(
                "{}. As the ledger stood on {}.",
                map::now(state),
                wording::day(campaign.when(campaign.last()).day())
            ),
            cover: campaign.cover().map(Picture::from),
            foreword: stories_for(annals, game::Chapter::Foreword)
                .filter_map(note)
                .collect(),
            atlas: annals.atlas(),
            first_map: annals
                .atlas()
                .map(|_| MapView::new(pack, &state.founding.control)),
            map: annals.atlas().map(|_| MapView::new(pack, &state.control)),
            score: map::holdings(pack, &state.control),
            teams: Side::BOTH.map(|side| Team {
                side,
                name: pack.sides[side].name.clone(),
                players: records(state, side),
                names: service::of_side(state, side),
            }),
            dice: match state.founding.dice {
                DiceSource::Program => {
                    "The program rolled the dice, except where the players typed in their own."
                }
                DiceSource::Seeded { .. } => {
                    "The dice followed from a seed, except where the players typed in their own."
                }
                DiceSource::Sealed { .. } => {
                    "The dice were sealed: each followed from the keeper's secret and an opponent's phrase."
                }
            },
            house_rules: house_rules(state.ruleset()),
            years: chapters
                .map(|(index, year)| {
                    chapter(
                        annals,
                        &turning_points,
                        year,
                        index < last || state.ending.is_some(),
                        drawings,
                    )
                })
                .filter(|chapter| !chapter.is_empty())
                .collect(),
            outcome: conclusion(annals, &turning_points),
            chart: chart(annals),
            tallies: tallies::lines(state, |_| true),
            tally_charts: tally_charts::charts(annals),
            rulings: campaign
                .entries()
                .iter()
                .filter_map(|entry| annals.ruling(entry))
                .collect(),
            rolls: roll_lines(campaign),
            credits: &pack.credits,
        }
    }

    #[cfg(feature = "print")]
    pub fn pictures(&mut self) -> Vec<&mut Picture<'a>> {
        let notes = self.years.iter_mut().flat_map(|year| {
            year.notes
                .iter_mut()
                .chain(year.battles.iter_mut().flat_map(|battle| &mut battle.notes))
        });
        notes
            .chain(&mut self.foreword)
            .flat_map(|note| &mut note.photos)
            .chain(&mut self.cover)
            .collect()
    }
}

impl Chapter<'_> {
    /// As the time before an umpire's first period often is.
    fn is_empty(&self) -> bool {
        self.chronicle.is_empty()
            && self.tallies.is_empty()
            && self.notes.is_empty()
            && self.battles.is_empty()
    }
}

fn stories_for<'a>(annals: &'a Annals, chapter: game::Chapter) -> impl Iterator<Item = Story<'a>> {
    let entries = annals
        .notes_by_chapter
        .iter()
        .filter(move |(own, _)| *own == chapter);
    entries.filter_map(|(_, entry)| annals.campaign.story(entry))
}

/// Those that were written in it about no battle, and those written for it.
fn notes_of<'a>(annals: &'a Annals, year: &'a YearAnnals) -> Vec<Note<'a>> {
    let is_loose = |event: &Event| {
        matches!(
            event,
            Event::Noted {
                battle: None,
                chapter: None,
                ..
            }
        )
    };
    let loose = year.events.iter().filter(|(_, event)| is_loose(event));
    let filed = year
        .year
        .into_iter()
        .flat_map(|year| stories_for(annals, game::Chapter::Year(year)));
    let mut stories: Vec<Story> = loose
        .filter_map(|(entry, _)| annals.campaign.story(entry))
        .chain(filed)
        .collect();
    stories.sort_by_key(|story| story.entry.seq);
    stories.into_iter().filter_map(note).collect()
}

fn subtitle(state: &State) -> String {
    let sides = format!(
        "between {} and {}",
        state.pack.side(Side::Royalist),
        state.pack.side(Side::Parliament)
    );
    match state.founding.year.zip(state.calendar.year) {
        None if state.game.spec().umpired => format!("being the campaign {sides}"),
        None => format!("being a battle {sides}"),
        Some((first, last)) if first == last => {
            format!("being the war {sides}, in the year {first}")
        }
        Some((first, last)) => format!("being the war {sides}, from {first} to {last}"),
    }
}

fn chapter<'a>(
    annals: &'a Annals,
    turning_points: &TurningPoints,
    year: &'a YearAnnals,
    closed: bool,
    drawings: &[String],
) -> Chapter<'a> {
    let state = annals.state();
    let declared = year.events.iter().filter_map(|(_, event)| match event {
        Event::BattleDeclared { battle, .. } => state.battle(*battle).ok(),
        _ => None,
    });
    let declared: Vec<&Battle> = declared.map(|battle| &**battle).collect();
    let worth_telling = |battle: &Battle| {
        let history = annals.of(battle);
        battle.kind == BattleKind::Table
            || battle.is_ready()
            || !history.notes.is_empty()
            || !history.rulings.is_empty()
    };
    let (told, rolled_for): (Vec<&Battle>, Vec<_>) =
        declared.iter().partition(|battle| worth_telling(battle));
    let rolled_for = rolled_for.into_iter().filter_map(|battle| {
        Some(RolledFor {
            number: battle.number,
            region: state.pack.region_name(battle.region.as_ref()?).to_owned(),
            side: victor(battle),
        })
    });
    Chapter {
        title: match Heading::of(year) {
            Some(Heading::Year(year)) => format!("The year {year}"),
            Some(Heading::Period(label)) => capitalised(label),
            None if !state.game.spec().umpired => "The battle".to_owned(),
            None if annals.years.len() > 1 => "The opening".to_owned(),
            None => "The campaign".to_owned(),
        },
        // An umpire's periods are many, and in some nothing happens on the map.
        map: annals
            .atlas()
            .filter(|_| {
                year.year.is_some() || !declared.is_empty() || year.control != year.first_control
            })
            .map(|_| {
                MapView::new(&state.pack, &year.control)
                    .marking(&state.pack, &declared)
                    .since(&state.pack, &year.first_control)
            }),
        score: map::holdings(&state.pack, &year.control),
        chronicle: chronicle::year(annals, turning_points, year, closed),
        tallies: tally_charts::changed_in(state, year),
        notes: notes_of(annals, year),
        rolled_for: rolled_for.collect(),
        battles: told
            .into_iter()
            .map(|battle| account(annals, battle, drawings))
            .collect(),
    }
}

fn chart<'a>(annals: &'a Annals) -> Option<Chart<'a>> {
    let regions = annals.state().pack.regions.len();
    let years = annals.years.iter().filter_map(|year| {
        Some(ChartYear {
            year: Heading::of(year)?,
            starts: year.first_score,
        })
    });
    let years = years
        .filter(|year| year.starts < annals.scores.len())
        .collect();
    (regions > 0 && annals.scores.len() > 1).then_some(Chart {
        regions,
        scores: &annals.scores,
        years,
    })
}
