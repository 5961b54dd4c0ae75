//! The setup sheet of a battle. It prints what the battle's record holds, whichever game made it.

use serde::Serialize;

use super::art;
use super::force::ForceSheet;
use super::map::MapView;
use super::sheet_record::{flags, rolls, sources};
use crate::atlas::Atlas;
use crate::base::text::{capitalised, count};
use crate::base::{Error, Hint, Id, Result, Side, Spelling};
use crate::report::annals::{Annals, EntryLine};
use crate::report::tallies;

use crate::game::{self, Battle, BattleKind, Edge, EdgeCause, State, Table, Winner};
use crate::pack::Pack;
use crate::report::{next, wording};

/// More boxes than this would be no game, and only a forged ledger could ask for them.
const MOST_TURN_BOXES: i16 = 40;
const MOST_SECTORS: usize = 36;

#[derive(Serialize)]
pub struct SetupSheet<'a> {
    pub atlas: Option<&'a Atlas>,
    pub battle: BattleSheet,
}

#[derive(Serialize)]
pub struct BattleSheet {
    pub number: u32,
    pub title: String,
    pub circumstances: Vec<String>,
    pub map: Option<MapView>,
    /// The attacker's first.
    pub forces: [ForceSheet; 2],
    pub chance_cards: Vec<ChanceRow>,
    pub orders: Vec<Order>,
    /// The tabletop rules' name, and the steps that they have for setting up.
    pub rules: Option<String>,
    pub set_up: Vec<String>,
    /// What the battle has had from the pack's tables.
    pub table_rolls: Vec<TableRow>,
    /// The club has its own rules, so the sheet leaves no room for anyone else's.
    pub umpired: bool,
    /// How the result came, if it was not fought for.
    pub not_fought: Option<&'static str>,
    pub turn_limit: Option<TurnLimit>,
    pub table: Option<TablePlan>,
    /// There is to be no room for counting turns, or for sketching terrain.
    pub without_turns: bool,
    pub without_terrain: bool,
    pub outcomes: Vec<OutcomeBox>,
    /// There is to be a corner for the margin, the turns and the losses.
    pub asks_details: bool,
    /// What has been told of those.
    pub details: Option<String>,
    pub rolls: Option<String>,
    pub rulings: Vec<EntryLine>,
    pub flags: Vec<EntryLine>,
}

#[derive(Serialize)]
pub struct ChanceRow {
    pub name: String,
    pub text: String,
    /// In each side's deck, in the order of `forces`.
    pub copies: [u16; 2],
}

#[derive(Serialize)]
pub struct Order {
    pub topic: &'static str,
    pub text: String,
}

#[derive(Serialize)]
pub struct TableRow {
    pub heading: String,
    pub text: String,
}

pub(super) fn table_rolls(annals: &Annals, battle: &Battle) -> Vec<TableRow> {
    let rolled = annals.of(battle).table_rolls.iter();
    rolled
        .map(|it| TableRow {
            heading: tallies::heading(it),
            text: tallies::row(it),
        })
        .collect()
}

#[derive(Serialize)]
pub struct TurnLimit {
    pub turns: i16,
    pub sum: String,
}

#[derive(Serialize)]
pub struct TablePlan {
    pub width: u8,
    pub depth: u8,
    pub columns: u8,
    pub caption: String,
    pub sectors: Vec<SectorPlan>,
}

#[derive(Serialize)]
pub struct SectorPlan {
    pub label: String,
    pub name: String,
    pub drawing: Id,
    pub facing: u8,
    pub size: Option<String>,
}

#[derive(Serialize)]
pub struct OutcomeBox {
    pub name: String,
    pub effect: String,
    pub command: String,
    /// The battle and the winner as they are typed, which unlike `command` is the same from every front.
    pub arguments: String,
    pub ticked: bool,
}

/// Every battle that is ready and has no result, or else the latest that has a sheet.
pub fn sheets_due(state: &State) -> Vec<u32> {
    let ready = state.battles_after(0).filter(|battle| battle.is_ready());
    let open: Vec<u32> = ready
        .clone()
        .filter(|battle| battle.is_open())
        .map(|battle| battle.number)
        .collect();
    if open.is_empty() {
        ready.rev().take(1).map(|battle| battle.number).collect()
    } else {
        open
    }
}

impl<'a> SetupSheet<'a> {
    pub fn new(
        annals: &'a Annals,
        number: u32,
        drawings: &[String],
        spell: Spelling,
    ) -> Result<Self> {
        let state = annals.state();
        let battle = state.battle(number)?;
        if !battle.is_ready() {
            return Err(no_sheet(state, battle));
        }
        let history = annals.of(battle);
        let mut rulings: Vec<_> = history
            .rulings
            .iter()
            .chain(&history.rulings_around)
            .collect();
        rulings.sort_by_key(|entry| entry.seq);
        let sheet = BattleSheet {
            number,
            title: title(&state.pack, battle),
            circumstances: circumstances(state, battle),
            map: annals
                .atlas()
                .map(|_| MapView::new(&state.pack, &history.control).contesting([&**battle])),
            forces: battle
                .sides()
                .map(|side| ForceSheet::new(state, battle, side)),
            chance_cards: chance_cards(&state.pack, battle),
            orders: orders(state, battle),
            rules: state.ruleset().tabletop().rules.clone(),
            set_up: state.ruleset().tabletop().set_up.clone(),
            table_rolls: table_rolls(annals, battle),
            umpired: battle.arranged.is_some(),
            not_fought: annals.not_fought(battle),
            turn_limit: battle.turn_limit.as_ref().map(|limit| TurnLimit {
                turns: limit.total.clamp(0, MOST_TURN_BOXES),
                sum: wording::sum(&state.pack, limit).replace(" - ", " − "),
            }),
            table: battle
                .table
                .as_ref()
                .and_then(|table| TablePlan::new(&state.pack, table, drawings)),
            without_turns: battle.left_to_players.turns,
            without_terrain: battle.left_to_players.terrain,
            outcomes: outcomes(state, battle, spell),
            asks_details: battle.is_open() && state.remembers_more(),
            details: details(state, battle),
            rolls: rolls(&history.rolls)
                .map(|numbers| numbers + &sources(annals.campaign, &history.rolls)),
            flags: flags(annals, battle),
            rulings: rulings
                .into_iter()
                .filter_map(|entry| annals.ruling_in_brief(entry))
                .collect(),
        };
        Ok(SetupSheet {
            atlas: annals.atlas(),
            battle: sheet,
        })
    }
}

fn details(state: &State, battle: &Battle) -> Option<String> {
    let margin = battle.margin().map(|margin| format!("A {margin} victory."));
    margin
        .into_iter()
        .chain(wording::how_it_went(state, battle))
        .reduce(|told, more| format!("{told} {more}"))
}

fn no_sheet(state: &State, battle: &Battle) -> Error {
    let name = capitalised(&wording::battle(state, battle));
    let see = Hint::SeeWhatHappened {
        battle: battle.number,
    };
    match battle.kind {
        BattleKind::Dice => Error::refused(format!(
            "{name} is settled by dice, and has no setup sheet."
        ))
        .hint(see),
        _ if !battle.is_open() => {
            Error::refused(format!("{name} was never prepared, and has no sheet.")).hint(see)
        }
        _ => next::with_next_step(
            state,
            Error::refused(format!("{name} is not ready for the table yet.")),
        ),
    }
}

pub(super) fn title(pack: &Pack, battle: &Battle) -> String {
    match (
        battle
            .outcome
            .as_ref()
            .and_then(|outcome| outcome.name.as_ref()),
        &battle.region,
    ) {
        (Some(name), _) => name.to_string(),
        (None, Some(region)) => format!("The Battle for {}", pack.region_name(region)),
        (None, None) => match battle.arranged.as_ref().and_then(|it| it.place.as_deref()) {
            Some(place) if place.to_lowercase().contains("battle") => capitalised(place),
            Some(place) => format!("The Battle of {place}"),
            None => "The Day of Battle".to_owned(),
        },
    }
}

pub(super) fn circumstances(state: &State, battle: &Battle) -> Vec<String> {
    let pack = &state.pack;
    let when = capitalised(&wording::time_of(battle));
    let then = if battle.is_open() {
        ""
    } else {
        " before the battle"
    };
    let place = match (
        battle
            .region
            .as_ref()
            .map(|region| pack.region_name(region)),
        // While it is open, the umpire may have moved its region.
        game::control_after(state, battle, Winner::Draw).before,
    ) {
        (Some(region), Some(holder)) => format!("{region} held by {}{then}", pack.side(holder)),
        (Some(region), None) => format!("{region} held by neither side{then}"),
        (None, _) => wording::opponents(state, battle),
    };
    let remarks = [
        battle.big.then(|| "A big game".to_owned()),
        battle
            .refights
            .map(|drawn| format!("Battle {drawn} fought again")),
        battle.void.then(|| "Struck out by the umpire".to_owned()),
    ];
    [when, place]
        .into_iter()
        .filter(|words| !words.is_empty())
        .chain(remarks.into_iter().flatten())
        .collect()
}

fn chance_cards(pack: &Pack, battle: &Battle) -> Vec<ChanceRow> {
    let Some(played) = &battle.manoeuvres else {
        return Vec::new();
    };
    let rows = pack.pre_battle.chance.iter().map(|card| ChanceRow {
        name: card.name.clone(),
        text: card.text.clone(),
        copies: battle.sides().map(|side| {
            played.chance_decks[side]
                .get(&card.id)
                .copied()
                .unwrap_or(0)
        }),
    });
    rows.collect()
}

fn orders(state: &State, battle: &Battle) -> Vec<Order> {
    let pack = &state.pack;
    let strategic = battle
        .attacker
        .zip(battle.region.as_ref())
        .map(|(side, region)| {
            format!(
                "{}, for marching on {}.",
                wording::side(pack, side),
                pack.region_name(region)
            )
        });
    let strategic = strategic.filter(|_| battle.arranged.is_none());
    // A club that has not said how large its table is has not been told, either.
    let has_table = battle.arranged.is_none()
        || state.ruleset().tabletop().table
            != state.game.spec().tabletop(state.game.spec().usual()).table;
    let tactical = battle
        .tactical_attacker
        .zip(battle.units())
        .map(|(side, units)| {
            let why = match (units[side], units[side.enemy()]) {
                (own, enemy) if own == enemy => {
                    format!("as strategic attacker, with {} each", count(own, "unit"))
                }
                (own, enemy) => format!("with {} to {enemy}", count(own, "unit")),
            };
            format!("{}, {why}.", wording::side(pack, side))
        });
    let orders = [
        ("Strategic attacker", strategic),
        ("Tactical attacker", tactical),
        (
            "Choice of edge",
            battle.edge.map(|edge| choice_of_edge(pack, battle, edge)),
        ),
        (
            "Deployment",
            battle.edge.map(|edge| deployment(state, battle, edge)),
        ),
        ("The day", day(battle)),
        (
            "The table",
            (battle.left_to_players.terrain && has_table).then(|| {
                let tabletop = state.ruleset().tabletop();
                let [width, depth] = tabletop.size(battle.big);
                format!(
                    "{width} × {depth} {}, with terrain as the players agree.",
                    tabletop.measure
                )
            }),
        ),
    ];
    orders
        .into_iter()
        .filter_map(|(topic, text)| Some(Order { topic, text: text? }))
        .collect()
}

fn choice_of_edge(pack: &Pack, battle: &Battle, edge: Edge) -> String {
    let why = match edge.cause {
        EdgeCause::TacticalDefender => "as tactical defender",
        EdgeCause::SmallerArmy => "with the smaller army",
        EdgeCause::MorePoints => "with more points",
        EdgeCause::Dice => "by winning the roll for it",
    };
    let adjust = " Then each side, starting with that one, may swap two terrain cards or turn one.";
    format!(
        "{}, {why}.{}",
        wording::side(pack, edge.chooser),
        if battle.table.is_some() { adjust } else { "" }
    )
}

fn deployment(state: &State, battle: &Battle, edge: Edge) -> String {
    let Some(side) = edge.deploys_first else {
        return "As the tabletop rules lay down for attacker and defender.".to_owned();
    };
    let (first, second) = (state.pack.side(side), state.pack.side(side.enemy()));
    match state.game.deploys_by_halves(battle) {
        false => format!("First {first}, then {second}."),
        true => format!(
            "Half the units of {first}, then all those of {second}, then the rest. The first move goes to {first}."
        ),
    }
}

/// "Overcast (die 1); noon start (die 3)."
pub(super) fn day(battle: &Battle) -> Option<String> {
    let told = |rolled: &Option<(u8, Id)>, what| {
        let (die, name) = rolled.as_ref()?;
        Some(format!("{} {what} (die {die})", wording::spaced(name)))
    };
    let parts = [
        told(&battle.weather, "weather"),
        told(&battle.start, "start"),
    ];
    // The hour follows the weather at once, unless the umpire's pack has only one of them.
    let is_whole = battle.arranged.is_some() || parts.iter().all(Option::is_some);
    let day = itertools::join(parts.into_iter().flatten(), "; ");
    (is_whole && !day.is_empty()).then(|| format!("{}.", capitalised(&day)))
}

impl TablePlan {
    pub(super) fn new(pack: &Pack, table: &Table, drawings: &[String]) -> Option<TablePlan> {
        let &Table {
            width,
            depth,
            columns,
            ref measure,
            ..
        } = table;
        let sectors = table
            .sectors
            .iter()
            .zip(1..)
            .map(|(sector, number): (_, u32)| SectorPlan {
                label: number.to_string(),
                name: pack.terrain_name(&sector.terrain).to_owned(),
                drawing: art::of_terrain(pack, &sector.terrain, drawings),
                facing: sector.facing,
                size: pack
                    .terrain_kind(&sector.terrain)
                    .and_then(|kind| kind.size.clone()),
            });
        let drawable =
            width.min(depth).min(columns) > 0 && (1..=MOST_SECTORS).contains(&table.sectors.len());
        let caption = format!("{width} × {depth} {measure}");
        drawable.then(|| TablePlan {
            width,
            depth,
            columns,
            caption,
            sectors: sectors.collect(),
        })
    }
}

fn outcomes(state: &State, battle: &Battle, spell: Spelling) -> Vec<OutcomeBox> {
    // An undo can renumber battles, but a region names only its latest.
    let by_region = battle
        .region
        .as_ref()
        .filter(|region| state.find_battle(region) == Ok(battle.number));
    let name = by_region
        .cloned()
        .unwrap_or_else(|| battle.number.to_string().into());
    let winners = battle.sides().map(Some).into_iter().chain([None]);
    let word = |side: Option<Side>| {
        side.map_or(Winner::Draw.id().into(), |side| state.pack.side_word(side))
    };
    let boxes = winners.map(|side| OutcomeBox {
        arguments: format!("{name} {}", word(side)),
        name: side.map_or("A draw".to_owned(), |side| {
            format!("Won by {}", state.pack.side(side))
        }),
        effect: effect(state, battle, side.into()),
        command: spell(&Hint::RecordResult {
            battle: name.clone(),
            winner: word(side),
        }),
        ticked: !battle.void && battle.winner() == Some(side.into()),
    });
    boxes.collect()
}

/// What a result does to the map.
pub(super) fn effect(state: &State, battle: &Battle, winner: Winner) -> String {
    let Some(id) = battle
        .region
        .as_ref()
        .filter(|_| game::moves_region(state, battle))
    else {
        return if battle.arranged.is_some() {
            ""
        } else {
            "The game is over."
        }
        .to_owned();
    };
    let (pack, region) = (&state.pack, state.pack.region_name(id));
    let after = game::control_after(state, battle, winner);
    let refought = winner == Winner::Draw
        && battle
            .outcome
            .as_ref()
            .is_some_and(|outcome| outcome.refight);
    match after.holder {
        _ if after.refight || refought => format!("{region} is fought for again at once."),
        None => format!("{region} stays free."),
        Some(side) if after.holder == after.before => {
            format!("{region} stays with {}.", pack.side(side))
        }
        Some(side) => format!("{region} goes to {}.", pack.side(side)),
    }
}
