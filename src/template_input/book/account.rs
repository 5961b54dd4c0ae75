//! One battle as the book tells it, with the players' notes and photographs.

use itertools::{Itertools, join};
use serde::Serialize;

use super::chronicle;
use crate::base::text::{count, possessive};
use crate::base::{Id, Side};
use crate::campaign::{ShownPhoto, Story};
use crate::game::{Battle, BattleKind, Fate, State};
use crate::pack::Pack;
use crate::report::annals::{Annals, EntryLine};
use crate::report::wording;
use crate::template_input::sheet::{self, TablePlan};
use crate::template_input::{art, force};

#[derive(Serialize)]
pub struct Account<'a> {
    pub number: u32,
    pub title: String,
    /// The players gave it its title.
    pub named: bool,
    pub circumstances: Vec<String>,
    pub forces: [ArmyAccount; 2],
    pub units: Vec<FacingUnits>,
    pub conditions: Option<String>,
    pub table_rolls: Vec<sheet::TableRow>,
    pub table: Option<TablePlan>,
    pub story: Option<String>,
    /// `verdict` and `not_fought` together.
    pub result: String,
    pub verdict: String,
    /// Its turns and losses.
    pub details: Option<String>,
    pub not_fought: Option<&'static str>,
    pub rulings: Vec<EntryLine>,
    pub notes: Vec<Note<'a>>,
}

#[derive(Serialize)]
pub struct ArmyAccount {
    pub side: Side,
    pub name: String,
    pub players: String,
    pub army: Option<String>,
    pub cards: Option<String>,
    /// The titles of the cards that were at work.
    pub played: Vec<String>,
    /// Those of the roster who served.
    pub names: Vec<Id>,
}

#[derive(Serialize)]
pub struct FacingUnits {
    pub name: String,
    pub art: Id,
    /// In the order of `forces`.
    pub counts: [u16; 2],
    pub lost: [u16; 2],
}

fn facing_units(pack: &Pack, battle: &Battle) -> Vec<FacingUnits> {
    let is_fielded = |unit: &&crate::pack::Unit| {
        Side::BOTH
            .iter()
            .flat_map(|&side| &battle.forces[side].army)
            .any(|army| army.count(&unit.id) > 0)
    };
    let rows = pack
        .units
        .iter()
        .filter(is_fielded)
        .map(|unit| FacingUnits {
            name: unit.name.clone(),
            art: art::of_unit(pack, &unit.id),
            lost: battle.sides().map(|side| {
                battle
                    .losses(side)
                    .and_then(|lost| lost.get(&unit.id).copied())
                    .unwrap_or(0)
            }),
            counts: battle.sides().map(|side| {
                battle.forces[side]
                    .army
                    .as_ref()
                    .map_or(0, |army| army.count(&unit.id))
            }),
        });
    rows.collect()
}

#[derive(Serialize)]
pub struct Note<'a> {
    pub text: Option<&'a Id>,
    pub by: Option<&'a Id>,
    /// Such as "Rupert's account", where both sides have told of a battle.
    pub title: Option<String>,
    pub photos: Vec<Picture<'a>>,
}

/// A photograph's place in the book. It is a gap until someone has read the file and filled it in.
#[derive(Serialize)]
pub struct Picture<'a> {
    #[serde(skip)]
    #[cfg_attr(
        not(feature = "print"),
        expect(dead_code, reason = "only the press reads files")
    )]
    pub shown: ShownPhoto<'a>,
    pub caption: Option<&'a Id>,
    pub file: Option<String>,
    pub width: u32,
    pub height: u32,
    /// Why there is no file.
    pub gap: Option<String>,
}

impl<'a> From<ShownPhoto<'a>> for Picture<'a> {
    fn from(shown: ShownPhoto<'a>) -> Self {
        Picture {
            shown,
            caption: shown.caption,
            file: None,
            width: 0,
            height: 0,
            gap: None,
        }
    }
}

/// None if it is hidden.
pub(super) fn note(story: Story) -> Option<Note> {
    story.is_shown().then(|| Note {
        text: Some(story.text).filter(|text| !text.is_empty()),
        by: story.entry.by.as_ref(),
        title: None,
        photos: story.shown_photos().map(Picture::from).collect(),
    })
}

fn accounts<'a>(annals: &'a Annals, battle: &Battle) -> Vec<Note<'a>> {
    let stories = annals
        .of(battle)
        .notes
        .iter()
        .filter_map(|(entry, _)| annals.campaign.story(entry));
    let mut notes: Vec<Note> = stories.filter_map(note).collect();
    let tellers = notes
        .iter()
        .filter(|note| note.text.is_some())
        .filter_map(|note| note.by);
    if !{ tellers }.all_equal() {
        for note in notes.iter_mut().filter(|note| note.text.is_some()) {
            note.title = note.by.map(|by| format!("{} account", possessive(by)));
        }
    }
    notes
}

pub fn account<'a>(annals: &'a Annals, battle: &Battle, drawings: &[String]) -> Account<'a> {
    let (state, history) = (annals.state(), annals.of(battle));
    let turns = battle
        .turn_limit
        .as_ref()
        .map(|limit| format!(" Daylight for {}.", count(limit.total, "turn")));
    let verdict = result(state, battle);
    let not_fought = annals
        .not_fought(battle)
        .filter(|_| battle.kind == BattleKind::Table);
    Account {
        number: battle.number,
        title: sheet::title(&state.pack, battle),
        named: battle
            .outcome
            .as_ref()
            .is_some_and(|outcome| outcome.name.is_some()),
        circumstances: sheet::circumstances(state, battle),
        forces: battle.sides().map(|side| army_account(state, battle, side)),
        units: facing_units(&state.pack, battle),
        conditions: sheet::day(battle).map(|day| day + &turns.unwrap_or_default()),
        table_rolls: sheet::table_rolls(annals, battle),
        table: battle
            .table
            .as_ref()
            .and_then(|table| TablePlan::new(&state.pack, table, drawings)),
        story: chronicle::manoeuvres(state, battle),
        result: join([verdict.as_str()].into_iter().chain(not_fought), " "),
        verdict,
        details: wording::how_it_went(state, battle),
        not_fought,
        rulings: history
            .rulings
            .iter()
            .filter_map(|entry| annals.ruling_in_brief(entry))
            .collect(),
        notes: accounts(annals, battle),
    }
}

fn army_account(state: &State, battle: &Battle, side: Side) -> ArmyAccount {
    let (pack, force) = (&state.pack, &battle.forces[side]);
    let cards = force.hand.iter().map(|held| match held.fate {
        Fate::Applied => pack.card_name(&held.card),
        fate => format!("{} ({})", pack.card_name(&held.card), wording::fate(fate)),
    });
    let army = force.army.as_ref().filter(|army| !army.units.is_empty());
    ArmyAccount {
        side,
        name: pack.sides[side].name.clone(),
        players: force::players(state, force),
        army: army.map(|army| {
            format!(
                "{}: {}.",
                wording::units(pack, &army.units),
                join(force::totals(army), ", ")
            )
        }),
        names: state
            .serving(battle, side)
            .into_iter()
            .map(|named| named.name.clone())
            .collect(),
        played: force
            .applied()
            .filter_map(|held| Some(pack.card(&held.card)?.title.clone()))
            .collect(),
        cards: (!force.hand.is_empty()).then(|| format!("{}.", join(cards, "; "))),
    }
}

pub fn result(state: &State, battle: &Battle) -> String {
    let Some(outcome) = battle.outcome.as_ref().filter(|_| !battle.void) else {
        return if battle.void {
            "Struck out by the umpire."
        } else {
            "Still to be fought."
        }
        .to_owned();
    };
    let victory = outcome
        .details
        .margin
        .map_or("victory".to_owned(), |margin| format!("{margin} victory"));
    let verdict = match outcome.winner.side() {
        None => "A draw.".to_owned(),
        Some(side) if battle.kind == BattleKind::Dice => {
            format!("The dice gave it to {}.", state.pack.side(side))
        }
        Some(side) => match battle.forces[side].commander() {
            Some(player) => format!(
                "A {victory} for {} and {}.",
                state.name(player),
                state.pack.side(side)
            ),
            None => format!("A {victory} for {}.", state.pack.side(side)),
        },
    };
    let effect = crate::game::moves_region(state, battle)
        .then(|| sheet::effect(state, battle, outcome.winner));
    let played = outcome
        .date
        .map(|date| format!("Played on {}.", wording::day(date)));
    join([verdict].into_iter().chain(effect).chain(played), " ")
}
