//! The menu of what is not due: who is here, a wrong result, a dispute, and Muster's own moves.

use super::directing;
use super::menu::menu;
use crate::app::{AuditSubject, Move, Skill};
use crate::base::Side;
use crate::base::text::capitalised;
use crate::cli::out::Out;
use crate::cli::prompt;
use crate::game::Ruling;
use crate::game::{self, Battle, State, Winner};
use crate::report::wording;
use crate::words::Request;

type Questions = fn(&Out, &State) -> Option<Request>;

/// How many of the latest battles are listed.
const BATTLES_SHOWN: usize = 30;

/// None if the person thinks better of it.
pub fn ask(out: &Out, state: &State) -> Option<Request> {
    let (is_umpired, pack) = (state.game.spec().umpired, &state.pack);
    let topics: [(&str, Questions, bool); 9] = [
        ("Someone is away, or back", turnout, true),
        (
            "A spare player joins a battle, as second commander",
            second_commander,
            true,
        ),
        ("An earlier result is wrong", wrong_result, true),
        ("A dispute", dispute, true),
        (
            "Let Muster play a side, until it is up to you",
            veteran,
            !is_umpired,
        ),
        (
            "Change a tally, such as gold",
            |out, state| directing::tally(out, state).map(Request::Move),
            true,
        ),
        (
            "Roll on a table",
            |out, state| directing::roll_on_table(out, state).map(Request::Move),
            !pack.tables.is_empty(),
        ),
        (
            "Deal cards",
            |out, state| directing::deal(out, state).map(Request::Move),
            is_umpired && !pack.cards.is_empty(),
        ),
        (
            "Give a region",
            |out, state| directing::hold(out, state).map(Request::Move),
            is_umpired && !pack.regions.is_empty(),
        ),
    ];
    let offered = topics.into_iter().filter(|&(.., is_offered)| is_offered);
    pick(
        out,
        "What is it?",
        offered.map(|(topic, questions, _)| (topic, questions)),
    )?(out, state)
}

pub fn pick<T>(
    out: &Out,
    question: &str,
    options: impl IntoIterator<Item = (impl ToString, T)>,
) -> Option<T> {
    let (labels, mut values): (Vec<String>, Vec<T>) = options
        .into_iter()
        .map(|(label, value)| (label.to_string(), value))
        .unzip();
    if labels.is_empty() {
        out.line("There is none to choose from now.");
        return None;
    }
    menu(out, question, &labels).map(|chosen| values.swap_remove(chosen))
}

fn pick_battle<'a>(out: &Out, state: &'a State, wanted: fn(&Battle) -> bool) -> Option<&'a Battle> {
    let battles = state
        .battles_after(0)
        .rev()
        .filter(|battle| wanted(battle))
        .take(BATTLES_SHOWN);
    let label = |battle: &Battle| {
        format!(
            "{}, {}",
            capitalised(&wording::battle(state, battle)),
            wording::opponents(state, battle)
        )
    };
    pick(
        out,
        "Which battle?",
        battles.map(|battle| (label(battle), battle)),
    )
}

fn turnout(out: &Out, state: &State) -> Option<Request> {
    let changes = state
        .players
        .iter()
        .filter(|player| !player.retired)
        .map(|player| {
            let players = vec![state.handle(&player.id).to_owned()];
            match player.away {
                true => (format!("{} is back", player.name), Move::Back { players }),
                false => (format!("{} is away", player.name), Move::Away { players }),
            }
        });
    pick(out, "Who?", changes).map(Request::Move)
}

fn second_commander(out: &Out, state: &State) -> Option<Request> {
    let offers = crate::app::second_commanders(state).into_iter();
    pick(
        out,
        "Who, and where?",
        offers.map(|choice| (choice.label, choice.request)),
    )
    .map(Request::Move)
}

fn wrong_result(out: &Out, state: &State) -> Option<Request> {
    let battle = pick_battle(out, state, |battle| battle.outcome.is_some())?;
    let others = battle
        .possible_winners()
        .into_iter()
        .filter(|&winner| Some(winner) != battle.winner());
    let label = |winner: Winner| crate::report::next::winner_label(state, battle, winner);
    let winner = pick(
        out,
        "Who really won?",
        others.map(|winner| (label(winner), winner)),
    )?;
    let reason = prompt::ask(out, "Why, for the record? (Enter to leave it as it is)")
        .filter(|reason| !reason.is_empty())?;
    let ruling = Ruling::Result {
        battle: battle.number.to_string(),
        winner: winner.to_string(),
    };
    Some(Request::Move(Move::Umpire {
        ruling,
        reason: Some(reason.into()),
    }))
}

fn dispute(out: &Out, state: &State) -> Option<Request> {
    fn audit(subject: AuditSubject) -> Option<Request> {
        Some(Request::Audit {
            stats: subject == AuditSubject::Campaign,
            subject,
        })
    }
    let complaints: [(&str, Questions); 5] = [
        ("A battle's cards or dice", |out, state| {
            audit(AuditSubject::Battle(
                pick_battle(out, state, |_| true)?.number.to_string(),
            ))
        }),
        ("What one player has done", |out, state| {
            let players = state
                .players
                .iter()
                .map(|player| (&player.name, state.handle(&player.id).to_owned()));
            audit(AuditSubject::Player(pick(out, "Who?", players)?))
        }),
        ("Whether the dice are fair", |_, _| {
            audit(AuditSubject::Campaign)
        }),
        ("Whether the ledger has been changed", |out, _| {
            let typed = prompt::ask(out, "A receipt from a printed page (Enter for none):")?;
            let held = (!typed.is_empty()).then_some(crate::app::HeldReceipt {
                receipt: typed,
                phrase: None,
            });
            Some(Request::Verify {
                receipts: held.into_iter().collect(),
                against: None,
            })
        }),
        ("A sheet in hand, or anything else", |out, _| {
            let words = prompt::ask(out, "Its receipt, or a battle, player, card or roll:")
                .filter(|words| !words.is_empty())?;
            Some(Request::LookUp {
                words,
                stats: false,
                wants_rolls: false,
            })
        }),
    ];
    pick(out, "What is disputed?", complaints)?(out, state)
}

fn veteran(out: &Out, state: &State) -> Option<Request> {
    game::pending(state).first()?;
    let side = pick(
        out,
        "Which side?",
        Side::BOTH.map(|side| (&state.pack.sides[side].name, side)),
    )?;
    Some(Request::Move(Move::Auto {
        side: Some(side.to_string()),
        skill: Skill::Veteran,
        to_end: true,
    }))
}
