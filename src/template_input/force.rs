//! One side's part of a setup sheet: its players, army, cards and pre-battle game.

use itertools::join;
use serde::Serialize;

use super::art;
use super::cards::{conditions, signed, timing};
use crate::base::names::slug;
use crate::base::text::{capitalised, count, list};
use crate::base::{Id, Side};
use crate::game::{
    Army, ArmyChangeCause, Battle, Fate, Force, HeldCard, Manoeuvres, Named, Ruleset, State, Sum,
};
use crate::pack::{Card, Pack, Timing, Unit};
use crate::report::{service, wording};

#[derive(Serialize)]
pub struct ForceSheet {
    pub side: Side,
    pub name: String,
    pub role: Option<&'static str>,
    pub players: String,
    pub army: ArmySheet,
    /// Those of the roster who serve.
    pub names: Vec<NameRow>,
    /// Why the side drew as many as it did.
    pub cards_due: Option<String>,
    pub cards: Vec<CardRow>,
    pub manoeuvres: Option<ManoeuvreSheet>,
}

#[derive(Serialize)]
pub struct NameRow {
    pub name: Id,
    pub unit: String,
    /// The latest few.
    pub honours: Vec<String>,
}

/// A sheet has no room for a whole service record.
const HONOURS_SHOWN: usize = 3;

#[derive(Default, Serialize)]
pub struct ArmySheet {
    pub units: Vec<UnitRow>,
    /// The club's own columns, of those in which one of its units has something.
    pub stats: Vec<String>,
    pub totals: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct UnitRow {
    #[serde(skip)]
    pub id: Id,
    pub name: String,
    pub base: u16,
    pub change: i32,
    pub count: u16,
    pub resolve: Option<u8>,
    pub recruiting: Option<String>,
    pub art: Id,
    /// What may stand in its place.
    pub alternatives: Option<String>,
    /// Under each of its army's `stats`.
    pub stats: Vec<String>,
}

#[derive(Serialize)]
pub struct CardRow {
    pub number: Id,
    pub detrimental: bool,
    pub title: String,
    pub effect: String,
    pub fate: &'static str,
    pub at_work: bool,
    pub remark: Option<String>,
    /// What the players fill in: `name` a unit, or `tick` a box.
    pub asks: Option<&'static str>,
    pub used: bool,
    pub used_on: Option<Id>,
    pub playing: Option<String>,
    pub art: Id,
    /// Its timing if it is at work, or else why it is not.
    pub standing: String,
}

#[derive(Serialize)]
pub struct ManoeuvreSheet {
    pub turns: Vec<ManoeuvreTurn>,
    pub points: String,
}

#[derive(Serialize)]
pub struct ManoeuvreTurn {
    pub action: String,
    pub points: String,
    pub events: Vec<EventCardDrawn>,
}

#[derive(Serialize)]
pub struct EventCardDrawn {
    pub name: String,
    pub effect: String,
    pub discarded: bool,
}

impl ForceSheet {
    pub fn new(state: &State, battle: &Battle, side: Side) -> Self {
        let (pack, force) = (&*state.pack, &battle.forces[side]);
        let role = match battle.tactical_attacker {
            Some(attacker) => Some(if attacker == side {
                "tactical attacker"
            } else {
                "tactical defender"
            }),
            None => battle.attacker.map(|attacker| {
                if attacker == side {
                    "attacker"
                } else {
                    "defender"
                }
            }),
        };
        ForceSheet {
            side,
            name: pack.sides[side].name.clone(),
            role,
            players: players(state, force),
            army: force
                .army
                .as_ref()
                .map(|army| army_sheet(pack, force, army))
                .unwrap_or_default(),
            names: state
                .serving(battle, side)
                .into_iter()
                .map(|named| name_row(state, named, battle))
                .collect(),
            cards_due: force
                .cards_due
                .as_ref()
                .map(|due| cards_due(pack, force, due)),
            cards: force
                .hand
                .iter()
                .map(|held| held_card(state.ruleset(), held))
                .collect(),
            manoeuvres: battle
                .manoeuvres
                .as_ref()
                .map(|played| manoeuvres(pack, played, side)),
        }
    }
}

fn name_row(state: &State, named: &Named, battle: &Battle) -> NameRow {
    let honours: Vec<String> = service::honours(state, named)
        .filter(|(_, deed)| state.came_before(deed, battle))
        .map(|(text, _)| text.to_owned())
        .collect();
    NameRow {
        name: named.name.clone(),
        unit: state
            .pack
            .unit(&named.unit)
            .map(|unit| unit.called(1).to_owned())
            .unwrap_or_default(),
        honours: honours[honours.len().saturating_sub(HONOURS_SHOWN)..].into(),
    }
}

/// "Skippon, for Fairfax, with Cromwell".
pub(super) fn players(state: &State, force: &Force) -> String {
    let commander = force.commander().map(|id| state.name(id).to_owned());
    let absent = force
        .leader
        .as_ref()
        .filter(|&leader| Some(leader) != force.commander());
    let allies = list(force.seconds().map(|id| state.name(id)), "and");
    let parts = [
        commander,
        absent.map(|id| format!("standing in for {}", state.name(id))),
        (!allies.is_empty()).then(|| format!("with {allies}")),
    ];
    join(parts.into_iter().flatten(), ", ")
}

fn army_sheet(pack: &Pack, force: &Force, army: &Army) -> ArmySheet {
    let stat = |id: &Id, heading: &String| pack.unit(id)?.stats.get(heading).cloned();
    let is_used = |heading: &&String| {
        army.units
            .iter()
            .any(|(id, &count)| count > 0 && stat(id, heading).is_some())
    };
    let stats: Vec<String> = pack.stats.iter().filter(is_used).cloned().collect();
    let rows = army.units.iter().filter_map(|(id, &count)| {
        let base = army.base.get(id).copied().unwrap_or(0);
        let recruiting = recruiting(force, id);
        (base > 0 || count > 0 || recruiting.is_some()).then(|| UnitRow {
            id: id.clone(),
            name: pack.unit_name(id).to_owned(),
            base,
            change: i32::from(count) - i32::from(base),
            count,
            resolve: pack.unit(id).and_then(|unit| unit.resolve),
            recruiting,
            art: art::of_unit(pack, id),
            alternatives: pack.unit(id).and_then(alternatives),
            stats: stats
                .iter()
                .map(|heading| stat(id, heading).unwrap_or("–".to_owned()))
                .collect(),
        })
    });
    let rerolls = force
        .rerolls_due
        .as_ref()
        .filter(|due| due.total > 0)
        .map(|due| {
            format!(
                "{} due ({}); {} taken.",
                count(due.total, "re-roll"),
                wording::sum(pack, due),
                force.rerolls.len()
            )
        });
    // Cards say for themselves what they changed.
    let changes = army
        .changes
        .iter()
        .filter(|change| change.by != 0)
        .filter_map(|change| {
            let cause = match change.cause {
                ArmyChangeCause::Card => return None,
                ArmyChangeCause::Action => pack.pre_battle.action_name(change.of.as_deref()?),
                ArmyChangeCause::Umpire => "The umpire",
            };
            Some(format!(
                "{cause}: {} {}.",
                signed(change.by),
                pack.unit(&change.unit)?.called(change.by.unsigned_abs())
            ))
        });
    let late = army.late.iter().map(|late| {
        format!(
            "Arriving late, on turn {}: {}.",
            late.turn,
            pack.units_of(&late.unit, late.count)
        )
    });
    let notes = rerolls.into_iter().chain(changes).chain(late).collect();
    ArmySheet {
        units: rows.collect(),
        stats,
        totals: totals(army),
        notes,
    }
}

pub(super) fn totals(army: &Army) -> Vec<String> {
    if army.units.is_empty() {
        return Vec::new();
    }
    let coins = army.coins.map(|coins| count(coins, "coin"));
    let break_point = army.break_point.map(|units| format!("break point {units}"));
    [count(army.total, "unit")]
        .into_iter()
        .chain(coins)
        .chain(break_point)
        .collect()
}

/// "1, re-rolled to 3".
fn recruiting(force: &Force, unit: &Id) -> Option<String> {
    let face = force.recruit_dice.as_ref()?.get(unit)?;
    let rerolls: Vec<_> = force
        .rerolls
        .iter()
        .filter(|(rerolled, ..)| rerolled == unit)
        .collect();
    Some(match rerolls.first() {
        Some((_, first, _)) => {
            format!(
                "{first}, re-rolled to {}",
                join(rerolls.iter().map(|r| r.2), ", then ")
            )
        }
        None => face.to_string(),
    })
}

fn cards_due(pack: &Pack, force: &Force, due: &Sum) -> String {
    let drawn = force.hand.iter().filter(|held| held.drawn).count();
    if due
        .terms
        .iter()
        .all(|term| term.why == crate::game::TermKind::Dealt)
    {
        return format!("{} dealt.", count(drawn, "card"));
    }
    let why = if due.terms.len() > 1 {
        format!(": {}", wording::sum(pack, due))
    } else {
        String::new()
    };
    let differs = match i16::try_from(drawn) {
        Ok(drawn) if drawn == due.total => String::new(),
        Ok(drawn) if drawn < due.total => {
            format!(" Only {drawn} drawn: the deck ran out, unless a ruling says why.")
        }
        _ => format!(" {drawn} drawn, by a ruling."),
    };
    format!("{} due{why}.{differs}", count(due.total, "card"))
}

/// An alias that is only the name spelled another way is no alternative.
fn alternatives(unit: &Unit) -> Option<String> {
    let name = slug(&unit.name);
    let others = unit
        .aliases
        .iter()
        .filter(|alias| slug(alias).split('-').all(|word| !name.contains(word)));
    Some(format!("or {}", list(others, "or").to_lowercase())).filter(|words| words != "or ")
}

fn held_card(rules: Ruleset, held: &HeldCard) -> CardRow {
    let pack = rules.pack;
    let card = pack.card(&held.card);
    let at_work = held.fate == Fate::Applied;
    let asks = card.filter(|_| at_work).and_then(|card| match card.timing {
        Timing::Entire => {
            // A card for the whole army has no unit to name.
            let text = slug(&card.text);
            text.split('-')
                .any(|word| ["name", "pick", "choose", "nominate"].contains(&word))
                .then_some("name")
        }
        Timing::Once => Some("tick"),
        Timing::Before | Timing::Year | Timing::Negate => None,
    });
    let chosen = card
        .zip(held.option.as_ref())
        .and_then(|(card, unit)| card.option_phrase(pack, unit));
    let remarks = [
        (!held.drawn).then(|| "kept from before".to_owned()),
        chosen.map(|change| format!("chose to {change}")),
    ];
    CardRow {
        number: held.card.clone(),
        detrimental: card.is_some_and(Card::harms),
        title: card
            .map_or("A card no longer in the pack", |card| &card.title)
            .to_owned(),
        effect: card
            .map(|card| effect(pack, card, held.fate))
            .unwrap_or_default(),
        fate: wording::fate(held.fate),
        at_work,
        remark: Some(join(remarks.into_iter().flatten(), "; ")).filter(|remark| !remark.is_empty()),
        asks,
        used: held.used,
        used_on: held.used_on.clone(),
        playing: card.and_then(|card| rules.playing_card(card)),
        art: card.map_or("letter".into(), |card| art::of_card(pack, card)),
        standing: capitalised(
            card.filter(|_| at_work)
                .map_or(wording::fate(held.fate), timing),
        ),
    }
}

/// Where a card works is worth the room only when that is why it does not.
fn effect(pack: &Pack, card: &Card, fate: Fate) -> String {
    let waiting = matches!(fate, Fate::Retained | Fate::Elsewhere) && !card.regions.is_empty();
    let regions = conditions(pack, card).into_iter().take(waiting.into());
    join([card.wording(pack)].into_iter().chain(regions), " ")
}

fn manoeuvres(pack: &Pack, played: &Manoeuvres, side: Side) -> ManoeuvreSheet {
    let cards = &pack.pre_battle;
    let turns = played.turns.iter().map(|turn| {
        let events = turn.events[side].iter().map(|draw| EventCardDrawn {
            name: cards.event_name(&draw.card).to_owned(),
            effect: cards
                .event(&draw.card)
                .map(|card| cards.event_effect(card))
                .unwrap_or_default(),
            discarded: draw.discarded,
        });
        ManoeuvreTurn {
            action: cards.action_name(&turn.actions[side]).to_owned(),
            points: signed(
                cards
                    .action(&turn.actions[side])
                    .map_or(0, |action| action.points.into()),
            ),
            events: events.collect(),
        }
    });
    ManoeuvreSheet {
        turns: turns.collect(),
        points: capitalised(&count(played.points[side], "point")),
    }
}
