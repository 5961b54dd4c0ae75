//! The campaign book.

use serde::Serialize;

use super::annals::{Annals, Happening, Ruling, YearAnnals};
use super::atlas::Atlas;
use super::map::{self, Holding, MapView};
use super::reference::{HouseRule, house_rules};
use super::roster::{PlayerRecord, records};
use super::sheet::{self, TablePlan};
use super::{chronicle, force};
use crate::base::text::{capitalised, count, join};
use crate::base::{Id, Side, Sides};
use crate::campaign::Campaign;
use crate::dice::{DiceSource, Roll, Source};
use crate::game::{Battle, BattleKind, Event, Fate, Photo, State};
use crate::report::wording;

#[derive(Serialize)]
pub struct Book<'a> {
    subtitle: String,
    state: String,
    atlas: Option<&'a Atlas>,
    map: Option<MapView>,
    score: Vec<Holding>,
    teams: [Team; 2],
    dice: &'static str,
    house_rules: Vec<HouseRule>,
    years: Vec<Chapter<'a>>,
    outcome: Outcome,
    chart: Option<Chart<'a>>,
    rulings: Vec<Ruling>,
    rolls: Vec<RollLine>,
    credits: &'a [String],
}

#[derive(Serialize)]
struct Team {
    side: Side,
    name: String,
    players: Vec<PlayerRecord>,
}

#[derive(Serialize)]
struct Chapter<'a> {
    title: String,
    map: Option<MapView>,
    score: Vec<Holding>,
    chronicle: Vec<String>,
    notes: Vec<Note<'a>>,
    battles: Vec<Account<'a>>,
}

#[derive(Serialize)]
struct Account<'a> {
    number: u32,
    title: String,
    circumstances: Vec<String>,
    forces: [Host; 2],
    conditions: Option<String>,
    table: Option<TablePlan>,
    story: Option<String>,
    result: String,
    rulings: Vec<Ruling>,
    notes: Vec<Note<'a>>,
}

#[derive(Serialize)]
struct Host {
    side: Side,
    name: String,
    players: String,
    army: Option<String>,
    cards: Option<String>,
}

#[derive(Serialize)]
struct Note<'a> {
    text: Option<&'a Id>,
    by: Option<&'a Id>,
    photos: Vec<Picture<'a>>,
}

/// A photograph's place in the book. It is a gap until someone has read the file and filled it in.
#[derive(Serialize)]
pub struct Picture<'a> {
    #[serde(skip)]
    pub photo: &'a Photo,
    pub file: Option<String>,
    pub width: u32,
    pub height: u32,
    /// Why there is a gap.
    pub caption: String,
}

#[derive(Serialize)]
struct Outcome {
    title: &'static str,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Chart<'a> {
    regions: usize,
    scores: &'a [Sides<usize>],
    years: Vec<ChartYear>,
}

#[derive(Serialize)]
struct ChartYear {
    year: u16,
    /// An index into `scores`.
    starts: usize,
}

#[derive(Serialize)]
struct RollLine {
    numbers: String,
    text: String,
    void: bool,
}

impl<'a> Book<'a> {
    pub fn new(annals: &'a Annals, drawings: &[String]) -> Self {
        let (campaign, state) = (annals.campaign, annals.state());
        let pack = &*state.pack;
        let last = annals.years.len().saturating_sub(1);
        let chapters = annals.years.iter().enumerate();
        Book {
            subtitle: subtitle(state),
            state: format!(
                "{}. As the ledger stood on {}.",
                map::now(state),
                wording::day(campaign.last().time.date_naive())
            ),
            atlas: annals.atlas(),
            map: annals.atlas().map(|_| MapView::new(pack, &state.control)),
            score: map::holdings(pack, &state.control),
            teams: Side::BOTH.map(|side| Team {
                side,
                name: pack.sides[side].name.clone(),
                players: records(state, side),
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
            house_rules: house_rules(pack, &state.house),
            years: chapters
                .map(|(index, year)| chapter(annals, year, index < last || state.ending.is_some(), drawings))
                .collect(),
            outcome: outcome(state),
            chart: chart(annals),
            rulings: campaign.entries().iter().filter_map(|entry| annals.ruling(entry)).collect(),
            rolls: roll_lines(campaign),
            credits: &pack.credits,
        }
    }

    pub fn pictures(&mut self) -> Vec<&mut Picture<'a>> {
        let notes = self.years.iter_mut().flat_map(|year| {
            year.notes.iter_mut().chain(year.battles.iter_mut().flat_map(|battle| &mut battle.notes))
        });
        notes.flat_map(|note| &mut note.photos).collect()
    }
}

fn subtitle(state: &State) -> String {
    let sides =
        format!("between {} and {}", state.pack.side(Side::Royalist), state.pack.side(Side::Parliament));
    match state.founding.year.zip(state.year) {
        None => format!("being a battle {sides}"),
        Some((first, last)) if first == last => format!("being the war {sides}, in the year {first}"),
        Some((first, last)) => format!("being the war {sides}, from {first} to {last}"),
    }
}

fn chapter<'a>(annals: &'a Annals, year: &'a YearAnnals, closed: bool, drawings: &[String]) -> Chapter<'a> {
    let state = annals.state();
    let declared = year.events.iter().filter_map(|(_, event)| match event {
        Event::BattleDeclared { battle, .. } => state.battle(*battle).ok(),
        _ => None,
    });
    // The chronicle has said all there is to say of a region that was only rolled for.
    let worth_telling = |battle: &Battle| {
        let history = annals.of(battle);
        battle.kind == BattleKind::Table
            || battle.is_ready()
            || !history.notes.is_empty()
            || !history.rulings.is_empty()
    };
    Chapter {
        title: year.year.map_or("The battle".to_owned(), |year| format!("The year {year}")),
        map: annals.atlas().map(|_| MapView::new(&state.pack, &year.control)),
        score: map::holdings(&state.pack, &year.control),
        chronicle: chronicle::year(annals, year, closed),
        notes: year.events.iter().filter(|(_, event)| event.battles().is_empty()).filter_map(note).collect(),
        battles: declared
            .filter(|battle| worth_telling(battle))
            .map(|battle| account(annals, battle, drawings))
            .collect(),
    }
}

fn note<'a>(&(entry, event): &Happening<'a>) -> Option<Note<'a>> {
    let Event::Noted { text, photos, .. } = event else { return None };
    let gap = |photo| Picture { photo, file: None, width: 0, height: 0, caption: String::new() };
    let photos = photos.iter().map(gap).collect();
    Some(Note { text: Some(text).filter(|text| !text.is_empty()), by: entry.by.as_ref(), photos })
}

fn account<'a>(annals: &'a Annals, battle: &Battle, drawings: &[String]) -> Account<'a> {
    let (state, history) = (annals.state(), annals.of(battle));
    let turns =
        battle.turn_limit.as_ref().map(|limit| format!(" Daylight for {}.", count(limit.total, "turn")));
    Account {
        number: battle.number,
        title: sheet::title(&state.pack, battle),
        circumstances: sheet::circumstances(state, battle),
        forces: battle.sides().map(|side| host(state, battle, side)),
        conditions: sheet::day(battle).map(|day| day + &turns.unwrap_or_default()),
        table: battle.table.as_ref().and_then(|table| TablePlan::new(&state.pack, table, drawings)),
        story: chronicle::manoeuvres(state, battle),
        result: result(state, battle),
        rulings: history.rulings.iter().filter_map(|entry| annals.ruling(entry)).collect(),
        notes: history.notes.iter().filter_map(note).collect(),
    }
}

fn host(state: &State, battle: &Battle, side: Side) -> Host {
    let (pack, force) = (&state.pack, &battle.forces[side]);
    let cards = force.hand.iter().map(|held| match held.fate {
        Fate::Applied => pack.card_name(&held.card),
        fate => format!("{} ({})", pack.card_name(&held.card), wording::fate(fate)),
    });
    let army = force.army.as_ref();
    Host {
        side,
        name: pack.sides[side].name.clone(),
        players: force::players(state, force),
        army: army.map(|army| {
            format!("{}: {}.", wording::units(pack, &army.units), join(force::totals(army), ", "))
        }),
        cards: (!force.hand.is_empty()).then(|| format!("{}.", join(cards, "; "))),
    }
}

fn result(state: &State, battle: &Battle) -> String {
    let Some(outcome) = battle.outcome.as_ref().filter(|_| !battle.void) else {
        return if battle.void { "Struck out by the umpire." } else { "Still to be fought." }.to_owned();
    };
    let verdict = match outcome.winner.side() {
        None => "A draw.".to_owned(),
        Some(side) if battle.kind == BattleKind::Dice => {
            format!("The dice gave it to {}.", state.pack.side(side))
        }
        Some(side) => match battle.forces[side].commander() {
            Some(player) => format!("A victory for {} and {}.", state.name(player), state.pack.side(side)),
            None => format!("A victory for {}.", state.pack.side(side)),
        },
    };
    let effect = battle.region.as_ref().map(|_| sheet::effect(state, battle, outcome.winner));
    let played = outcome.date.map(|date| format!("Played on {}.", wording::day(date)));
    join([verdict].into_iter().chain(effect).chain(played), " ")
}

fn outcome(state: &State) -> Outcome {
    let fought =
        state.battles_after(0).filter(|battle| battle.kind == BattleKind::Table && battle.outcome.is_some());
    let fought = (!state.pack.regions.is_empty())
        .then(|| format!("Fought on the tabletop: {}.", count(fought.count(), "battle")));
    let (title, verdict) = match (&state.ending, state.score().leader()) {
        (Some(ending), _) => ("The end", wording::ending(state, ending)),
        (None, Some(side)) => {
            ("How matters stand", format!("The war goes on, with {} in the lead.", state.pack.side(side)))
        }
        (None, None) => ("How matters stand", "Nothing is decided yet.".to_owned()),
    };
    Outcome { title, lines: [verdict].into_iter().chain(fought).collect() }
}

fn chart<'a>(annals: &'a Annals) -> Option<Chart<'a>> {
    let regions = annals.state().pack.regions.len();
    let years =
        annals.years.iter().filter_map(|year| Some(ChartYear { year: year.year?, starts: year.first_score }));
    let years = years.filter(|year| year.starts < annals.scores.len()).collect();
    (regions > 0 && annals.scores.len() > 1).then_some(Chart { regions, scores: &annals.scores, years })
}

/// Rolls made one after another for one purpose share a line.
fn roll_lines(campaign: &Campaign) -> Vec<RollLine> {
    let (state, mut lines) = (campaign.state(), Vec::new());
    for entry in campaign.entries() {
        let rolls: Vec<&Roll> = entry.events.iter().filter_map(Event::roll).collect();
        for run in rolls
            .chunk_by(|a, b| (a.step, a.battle, a.side, a.source) == (b.step, b.battle, b.side, b.source))
        {
            let (Some(first), Some(last)) = (run.first(), run.last()) else { continue };
            let purpose = capitalised(wording::purpose(first.step).trim_start_matches("the "));
            let battle = first.battle.map(|number| format!("battle {number}"));
            let side = first.side.map(|side| state.pack.sides[side].name.clone());
            let source = match first.source {
                Source::Table => " (typed in)",
                Source::Reused => " (reused)",
                _ => "",
            };
            let what = join([purpose].into_iter().chain(battle).chain(side), ", ");
            lines.push(RollLine {
                numbers: if run.len() == 1 {
                    first.number.to_string()
                } else {
                    format!("{}–{}", first.number, last.number)
                },
                text: format!("{what}: {}{source}", faces(state, run)),
                void: campaign.is_void(entry.seq),
            });
        }
    }
    lines
}

/// "Wood, Field; d4 2, 3". A campaign card goes by its number.
fn faces(state: &State, rolls: &[&Roll]) -> String {
    let kind = |roll: &Roll| roll.card.is_none().then_some(roll.sides);
    let face = |roll: &&Roll| match roll.deck.zip(roll.card.as_ref()) {
        Some((crate::dice::Deck::Campaign, card)) => card.to_string(),
        Some((deck, card)) => wording::card(&state.pack, deck, card),
        None => roll.face.to_string(),
    };
    let runs = rolls.chunk_by(|a, b| kind(a) == kind(b)).map(|run| {
        let die = run.first().and_then(|roll| kind(roll)).map(|sides| format!(" on d{sides}"));
        join(run.iter().map(face), ", ") + &die.unwrap_or_default()
    });
    join(runs, "; ")
}
