//! One box for any dispute: from whatever a person types or pastes, to what they may mean.

use super::AuditSubject;
use super::in_hand::read_receipt;
use crate::base::names::fold;
use crate::base::text::{capitalised, excerpt};
use crate::base::{Error, Hint, Id, Result, Side};
use crate::campaign::Campaign;
use crate::game::{Battle, State};
use crate::report::wording;

/// More is no message about one dispute.
const MOST_CHARS: usize = 4000;
const MOST_LEADS: usize = 30;

pub enum Found {
    /// As it was typed.
    Receipt(String),
    /// At least one.
    Leads(Vec<Lead>),
}

#[derive(PartialEq)]
pub struct Lead {
    pub label: String,
    pub subject: AuditSubject,
}

impl Found {
    pub fn in_text(campaign: &Campaign, typed: &str) -> Result<Self> {
        if typed.chars().nth(MOST_CHARS).is_some() {
            return Err(
                Error::refused(format!("That is more than {MOST_CHARS} characters."))
                    .hint(Hint::WhatCanBeLookedUp),
            );
        }
        match read_receipt(campaign, typed) {
            Ok(_) => return Ok(Found::Receipt(typed.to_owned())),
            Err(misread) if is_meant_for_a_receipt(typed) => return Err(misread),
            Err(_) => {}
        }
        let state = campaign.state();
        let mut leads = by_number(campaign, typed)?;
        if leads.is_empty() {
            leads = by_name(state, typed)?;
        }
        if leads.is_empty() {
            leads = mentioned(state, typed);
        }
        leads.dedup();
        leads.truncate(MOST_LEADS);
        match leads.is_empty() {
            true => Err(Error::refused(format!(
                "Nothing in this campaign goes by \"{}\".",
                excerpt(typed)
            ))
            .hint(Hint::WhatCanBeLookedUp)),
            false => Ok(Found::Leads(leads)),
        }
    }
}

/// No name or number has so long a run of such letters and digits.
fn is_meant_for_a_receipt(typed: &str) -> bool {
    typed
        .split(|letter: char| !letter.is_ascii_hexdigit())
        .any(|run| run.len() >= 12)
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(fold)
        .collect()
}

/// "Roll 12", "battle 3" or "card 21", anywhere in it. A number alone is a battle's if it can be.
fn by_number(campaign: &Campaign, typed: &str) -> Result<Vec<Lead>> {
    let (state, words) = (campaign.state(), words(typed));
    let roll = |number: u32| Lead {
        label: format!("Roll {number}"),
        subject: AuditSubject::Roll(number),
    };
    let mut leads = Vec::new();
    if let [only] = &words[..]
        && let Ok(number) = only.parse()
    {
        if let Ok(battle) = state.battle(number) {
            return Ok(vec![of_battle(state, battle)]);
        }
        leads.extend(campaign.roll(number).map(|_| roll(number)));
        leads.extend(
            state
                .pack
                .card(only)
                .into_iter()
                .flat_map(|card| of_card(state, &card.number)),
        );
    }
    for pair in words.windows(2) {
        match (pair[0].as_str(), pair[1].parse()) {
            ("roll" | "rolls", Ok(number)) => leads.push(roll(number)),
            ("battle", Ok(number)) => leads.push(of_battle(state, state.battle(number)?)),
            ("card", Ok(_)) => leads.extend(played(state, &state.find_card(&pair[1])?)?),
            _ => {}
        }
    }
    Ok(leads)
}

/// The whole of it is a name, or the start of one.
fn by_name(state: &State, typed: &str) -> Result<Vec<Lead>> {
    let wanted = fold(typed);
    let is_called = |battle: &&Battle| {
        !wanted.is_empty() && name_of(battle).is_some_and(|name| fold(name).contains(&wanted))
    };
    let mut leads: Vec<Lead> = latest_first(state)
        .filter(is_called)
        .map(|battle| of_battle(state, battle))
        .collect();
    let (region, card) = (
        state.pack.find_region(typed).ok(),
        state.find_card(typed).ok(),
    );
    leads.extend(region.iter().flat_map(|region| of_region(state, region)));
    leads.extend(
        state
            .find_player(typed)
            .ok()
            .map(|player| of_player(state, &player)),
    );
    leads.extend(card.iter().flat_map(|card| of_card(state, card)));
    leads.extend(
        super::tallies::existing(state, typed)
            .ok()
            .as_ref()
            .map(of_tally),
    );
    let is_there = |battle: &&Battle| {
        battle.region.is_none() && state.place(battle).is_some_and(|it| fold(it) == wanted)
    };
    leads.extend(
        latest_first(state)
            .filter(is_there)
            .map(|battle| of_battle(state, battle)),
    );
    // What is known but has had no battle is told so.
    match (leads.is_empty(), region, card) {
        (true, Some(region), _) => state.find_battle(&region).map(|_| leads),
        (true, _, Some(card)) => played(state, &card),
        _ => Ok(leads),
    }
}

/// Names that a message has in it, as whole words.
fn mentioned(state: &State, typed: &str) -> Vec<Lead> {
    let said = words(typed);
    let has = |name: &str| {
        let name = words(name);
        !name.is_empty() && said.windows(name.len()).any(|words| words == name)
    };
    let battles = latest_first(state).filter(|battle| name_of(battle).is_some_and(has));
    let regions = state.pack.regions.iter().filter(|region| has(&region.name));
    let cards = state.pack.cards.iter().filter(|card| has(&card.title));
    let players = state.players.iter().filter(|player| has(&player.name));
    (battles.map(|battle| of_battle(state, battle)))
        .chain(regions.flat_map(|region| of_region(state, &region.id)))
        .chain(cards.flat_map(|card| of_card(state, &card.number)))
        .chain(players.map(|player| of_player(state, &player.id)))
        .chain(
            state
                .tallies
                .names
                .iter()
                .filter(|name| has(name))
                .map(of_tally),
        )
        .take(MOST_LEADS)
        .collect()
}

fn latest_first(state: &State) -> impl Iterator<Item = &Battle> {
    state.battles.iter().rev().map(|battle| &**battle)
}

fn name_of(battle: &Battle) -> Option<&str> {
    battle.outcome.as_ref()?.name.as_deref()
}

fn of_battle(state: &State, battle: &Battle) -> Lead {
    let (which, who) = (
        capitalised(&wording::battle(state, battle)),
        wording::opponents(state, battle),
    );
    let name = name_of(battle)
        .map(|name| format!(", {name}"))
        .unwrap_or_default();
    Lead {
        label: format!("{which}{name}, {who}"),
        subject: AuditSubject::Battle(battle.number.to_string()),
    }
}

fn of_region(state: &State, region: &Id) -> impl Iterator<Item = Lead> {
    let there = latest_first(state).filter(move |battle| battle.region.as_ref() == Some(region));
    there.map(|battle| of_battle(state, battle))
}

fn of_tally(name: &Id) -> Lead {
    Lead {
        label: format!("The tally {name}"),
        subject: AuditSubject::Tally(name.to_string(), None),
    }
}

fn of_player(state: &State, player: &Id) -> Lead {
    let label = format!("The turns and battles of {}", state.name(player));
    Lead {
        label,
        subject: AuditSubject::Player(state.handle(player).to_owned()),
    }
}

fn of_card(state: &State, card: &Id) -> impl Iterator<Item = Lead> {
    latest_first(state).filter_map(move |battle| {
        let side = Side::BOTH.into_iter().find(|&side| {
            battle.forces[side]
                .hand
                .iter()
                .any(|held| held.card == *card)
        })?;
        let (name, who) = (
            state.pack.card_name(card),
            wording::commander(state, battle, side),
        );
        let label = format!(
            "Card {name}, which {who} had in {}",
            wording::battle(state, battle)
        );
        Some(Lead {
            label,
            ..of_battle(state, battle)
        })
    })
}

fn played(state: &State, card: &Id) -> Result<Vec<Lead>> {
    let leads: Vec<Lead> = of_card(state, card).collect();
    match leads.is_empty() {
        true => Err(Error::refused(format!(
            "Card {} has not been in any battle.",
            state.pack.card_name(card)
        ))),
        false => Ok(leads),
    }
}
