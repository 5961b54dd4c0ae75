//! The first sentences of an audit, which answer what was most likely asked.

use super::{Audit, FlagKind, RollAudit, Subject};
use crate::base::Side;
use crate::base::text::{capitalised, count, list};
use crate::dice::RollSource;
use crate::game::{Battle, BattleKind, State};
use crate::report::wording;

pub fn answer(state: &State, subject: &Subject, audit: &Audit) -> Vec<String> {
    let mut sentences = match subject {
        Subject::Roll(_) => audit.rolls.iter().flat_map(roll).collect(),
        Subject::Battle(number) => state
            .battle(*number)
            .map(|battle| of_battle(state, battle))
            .unwrap_or_default(),
        Subject::Campaign => vec![format!("The campaign has had {}.", tally(audit))],
        Subject::Player(_) => {
            vec![format!(
                "The turns and battles of {} have had {}.",
                audit.subject,
                tally(audit)
            )]
        }
    };
    let live_rulings: Vec<u32> = audit
        .rulings
        .iter()
        .filter(|ruling| !ruling.void)
        .map(|ruling| ruling.entry)
        .collect();
    if matches!(subject, Subject::Roll(_) | Subject::Battle(_)) && !live_rulings.is_empty() {
        let (rulings, bear) = if live_rulings.len() == 1 {
            ("ruling", "bears")
        } else {
            ("rulings", "bear")
        };
        sentences.push(format!(
            "The {rulings} of {} {bear} on it.",
            wording::entries(live_rulings)
        ));
    }
    let doubts = audit
        .flags
        .iter()
        .filter(|flag| flag.kind != FlagKind::Undo)
        .count();
    sentences.push(match (audit.consistent, doubts) {
        (false, _) => return [audit.proof[0].clone()].into_iter().chain(sentences).collect(),
        (true, 0) => "All of it follows from the dice and the rules.".to_owned(),
        (true, 1) => "It follows from the dice and the rules, but 1 thing is worth a second look.".to_owned(),
        (true, _) => {
            format!("It follows from the dice and the rules, but {doubts} things are worth a second look.")
        }
    });
    sentences
}

fn tally(audit: &Audit) -> String {
    let those = |test: fn(&&RollAudit) -> bool, what| {
        Some(audit.rolls.iter().filter(test).count())
            .filter(|&n| n > 0)
            .map(|n| format!("{n} {what}"))
    };
    let kinds = [
        those(|roll| roll.source == RollSource::Table, "typed in"),
        those(|roll| roll.void, "undone"),
    ];
    let kinds = list(kinds.into_iter().flatten(), "and");
    let kinds = if kinds.is_empty() {
        kinds
    } else {
        format!(" ({kinds})")
    };
    format!(
        "{}{kinds} and {}",
        count(audit.rolls.len(), "roll"),
        count(audit.rulings.len(), "ruling")
    )
}

fn roll(roll: &RollAudit) -> [String; 2] {
    let verb = if roll.card.is_some() { "drew" } else { "was" };
    [
        format!(
            "Roll {} {verb} {}, for {}.",
            roll.number, roll.shows, roll.purpose
        ),
        roll.origin.clone(),
    ]
}

fn of_battle(state: &State, battle: &Battle) -> Vec<String> {
    let which = wording::battle(state, battle);
    let hands = battle.sides().map(|side| hand(state, battle, side));
    let hands = Some(list(hands.into_iter().flatten(), "and")).filter(|hands| !hands.is_empty());
    let first = match hands {
        Some(hands) => format!("In {which}, {hands}."),
        None => format!(
            "{} was {}, with no campaign cards drawn.",
            capitalised(&which),
            wording::opponents(state, battle)
        ),
    };
    let result = match battle.winner().map(|winner| winner.side()) {
        _ if battle.void => "The umpire struck it out.".to_owned(),
        None => "It has no result yet.".to_owned(),
        Some(None) => "It was drawn.".to_owned(),
        Some(Some(side)) if battle.kind == BattleKind::Dice => {
            format!("The dice gave it to {}.", state.pack.side(side))
        }
        Some(Some(side)) => format!("It was won by {}.", state.pack.side(side)),
    };
    vec![first, result]
}

fn hand(state: &State, battle: &Battle, side: Side) -> Option<String> {
    let force = &battle.forces[side];
    let (due, drawn) = (
        force.cards_due.as_ref()?.total,
        force.hand.iter().filter(|held| held.drawn).count(),
    );
    let who = force
        .commander()
        .map_or(state.pack.side(side), |player| state.name(player));
    let differs = if i16::try_from(drawn) == Ok(due) {
        String::new()
    } else {
        format!(" (with {due} due)")
    };
    Some(format!("{who} drew {}{differs}", count(drawn, "card")))
}
