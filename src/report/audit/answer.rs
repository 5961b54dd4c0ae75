//! The first sentences of an audit, which answer what was most likely asked.

use super::sums::SumKind;
use super::{Audit, FlagKind, RollAudit, Subject, SumAudit};
use crate::base::text::{capitalised, count, list};
use crate::campaign::Campaign;
use crate::dice::RollSource;
use crate::game::{Battle, BattleKind, State};
use crate::report::wording;

pub fn answer(campaign: &Campaign, subject: &Subject, audit: &Audit) -> Vec<String> {
    let state = campaign.state();
    let mut sentences = match subject {
        Subject::Roll(_) => audit
            .rolls
            .iter()
            .flat_map(|roll| of_roll(roll, &audit.sums))
            .collect(),
        Subject::Battle(number) => state
            .battle(*number)
            .map(|battle| of_battle(state, battle, audit))
            .unwrap_or_default(),
        Subject::Tally(..) => audit.sums.iter().map(|sum| sum.reason.clone()).collect(),
        Subject::Campaign => vec![format!("The campaign has had {}.", tally(audit))],
        Subject::Player(_) => vec![format!(
            "The turns and battles of {} have had {}.",
            audit.subject,
            tally(audit)
        )],
    };
    let rulings = audit.rulings.iter().filter(|ruling| !ruling.void);
    let rulings: Vec<u32> = rulings.map(|ruling| ruling.entry).collect();
    let (those, bear) = match rulings.len() {
        1 => ("ruling", "bears"),
        _ => ("rulings", "bear"),
    };
    let follows = match rulings.is_empty() {
        true => "It follows from the dice and the rules".to_owned(),
        false => format!("Apart from the {those}, it follows from the dice and the rules"),
    };
    let doubts = audit
        .flags
        .iter()
        .filter(|flag| flag.kind != FlagKind::Undo)
        .count();
    let verdict = match doubts {
        0 if rulings.is_empty() => "All of it follows from the dice and the rules.".to_owned(),
        0 => format!("{follows}."),
        1 => format!("{follows}, but 1 thing is worth a second look."),
        _ => format!("{follows}, but {doubts} things are worth a second look."),
    };
    let is_told = |entry: &u32| {
        sentences
            .iter()
            .any(|sentence| sentence.contains(&format!("ruling of {} {entry} ", campaign.noun())))
    };
    if audit.narrow && !rulings.iter().all(is_told) {
        sentences.push(format!(
            "The {those} of {} {bear} on it.",
            wording::numbered(campaign.noun(), rulings)
        ));
    }
    match audit.consistent {
        true => sentences.push(verdict),
        false => sentences.insert(0, audit.proof[0].clone()),
    }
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

/// A die that went into a sum is asked about for that sum's sake.
fn of_roll(roll: &RollAudit, sums: &[SumAudit]) -> Vec<String> {
    let verb = if roll.card.is_some() { "drew" } else { "was" };
    let fell = format!("Roll {} {verb} {}", roll.number, roll.shows);
    let own = sums
        .iter()
        .find(|sum| sum.side.is_none() || sum.side == roll.side);
    let is_asked_for = matches!(
        roll.step,
        crate::dice::StepName::Table | crate::dice::StepName::Tally
    );
    let mut sentences = match own {
        _ if is_asked_for => [format!("{fell}.")]
            .into_iter()
            .chain(roll.outcome.iter().cloned())
            .collect(),
        Some(sum) if sum.kind != SumKind::Cards && sum.roll == Some(roll.number) => {
            vec![format!("{fell}, so {}", in_mid_sentence(&sum.reason))]
        }
        _ => [format!("{fell}, for {}.", roll.purpose)]
            .into_iter()
            .chain(own.map(|sum| sum.reason.clone()))
            .collect(),
    };
    sentences.push(roll.origin.clone());
    sentences
}

/// A name keeps its capital.
fn in_mid_sentence(reason: &str) -> String {
    match reason.split_once(' ') {
        Some((first @ ("The" | "Battle"), rest)) => format!("{} {rest}", first.to_lowercase()),
        _ => reason.to_owned(),
    }
}

fn of_battle(state: &State, battle: &Battle, audit: &Audit) -> Vec<String> {
    let mut sums: Vec<&SumAudit> = audit.sums.iter().filter(|sum| !sum.void).collect();
    // Of rolls that tied, only the last decided anything.
    let last_contest = sums
        .iter()
        .rposition(|sum| sum.kind == SumKind::Contest)
        .unwrap_or(0);
    let mut place = 0..;
    sums.retain(|sum| {
        place
            .next()
            .is_some_and(|place| sum.kind != SumKind::Contest || place + 1 >= last_contest)
    });
    // What a ruling had a hand in is likeliest to be disputed, and after that the larger hand.
    sums.sort_by_key(|sum| {
        let is_ruled = sum.rulings().next().is_some()
            || audit
                .rulings
                .iter()
                .any(|ruling| ruling.entry == sum.entry && !ruling.waives.is_empty());
        (sum.kind, !is_ruled, std::cmp::Reverse(sum.total))
    });
    let leading = sums.first().map(|sum| sum.kind);
    let reasons = sums
        .iter()
        .filter(|sum| Some(sum.kind) == leading || sum.kind == SumKind::Contest);
    let mut sentences: Vec<String> = reasons.map(|sum| sum.reason.clone()).collect();
    let which = wording::battle(state, battle);
    if sentences.is_empty() {
        let opponents = wording::opponents(state, battle);
        let cards = if state.pack.cards.is_empty() && state.game.spec().umpired {
            ""
        } else {
            ", with no campaign cards drawn"
        };
        sentences.push(format!("{} was {opponents}{cards}.", capitalised(&which)));
    }
    let touches = audit
        .flags
        .iter()
        .filter(|flag| flag.kind == FlagKind::SetUpOtherwise && flag.battle == Some(battle.number));
    sentences.extend(touches.map(|flag| flag.says.clone()));
    sentences.push(match battle.winner().map(|winner| winner.side()) {
        _ if battle.void => format!("The umpire struck {which} out."),
        None => format!("{} has no result yet.", capitalised(&which)),
        Some(None) => format!("{} was drawn.", capitalised(&which)),
        Some(Some(side)) if battle.kind == BattleKind::Dice => {
            format!("The dice gave {which} to {}.", state.pack.side(side))
        }
        Some(Some(side)) => format!(
            "{} was won by {}.",
            capitalised(&which),
            state.pack.side(side)
        ),
    });
    sentences
}
