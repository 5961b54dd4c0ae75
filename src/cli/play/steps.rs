//! Putting the step that is due as a question, and turning the answer into a move.

use super::menu::show_menu;
use crate::app::{self, Choice, Move, Need, NextStep};
use crate::base::{Error, Result, Side, Sides};
use crate::campaign::Campaign;
use crate::cli::out::{Out, STRONG};
use crate::cli::{prompt, secret_action};
use crate::dice::StepName;
use crate::game::State;
use crate::game::TableInput;
use crate::words::MoveArgs;

pub enum Answer {
    /// With an opponent's phrase, if it needs one.
    Move(Box<Move>, Option<String>),
    /// Something that does not answer the question, such as `u` or a command in full.
    Other(String),
    Quit,
}

const SHORTCUTS: [&str; 12] = [
    "u", "p", "s", "l", "n", "m", "q", "h", "?", "help", "quit", "exit",
];
const BIG_GAME: &str = "Make it a big game";

/// Whether a line is one of the shortcuts or a command, and so not a name or a card.
fn is_other(answer: &str) -> bool {
    let first = answer
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase();
    first == "muster"
        || SHORTCUTS
            .iter()
            .chain(&super::READERS)
            .any(|word| *word == first)
        || <MoveArgs as clap::Subcommand>::has_subcommand(&first)
}

pub fn ask(out: &Out, campaign: &Campaign, pending: &[NextStep]) -> Result<Answer> {
    let state = campaign.state();
    let Some(step) = pending.first() else {
        let answer = prompt::ask(out, "Enter prints the campaign book; q quits:");
        return Ok(answer.map_or(Answer::Quit, |a| {
            Answer::Other(if a.is_empty() { "print book".into() } else { a })
        }));
    };
    let needs_key = step.needs == Some(Need::Key);
    if step.step == StepName::Action && !needs_key && step.side.is_none() {
        out.styled(&[(STRONG, &step.says)]);
        return actions(out, state);
    }
    let menu: Vec<&Choice> = pending
        .iter()
        .flat_map(|step| step.choices_as_asked(state))
        .collect();
    let may_be_big = !step.targets.is_empty() && state.may_be_big();
    let question = if step.is_roll || needs_key {
        out.styled(&[(STRONG, &step.says)]);
        question(campaign, step)
    } else {
        let mut shown = 0;
        for step in pending {
            out.styled(&[(STRONG, &step.says)]);
            step.explains.iter().for_each(|explains| out.line(explains));
            show_menu(
                out,
                menu[shown..][..step.choices.len()]
                    .iter()
                    .map(|choice| &choice.label),
                shown,
            );
            shown += step.choices.len();
        }
        show_menu(out, may_be_big.then_some(BIG_GAME), shown);
        "Type a number or a name:".to_owned()
    };
    let Some(answer) = prompt::ask(out, &question) else {
        return Ok(Answer::Quit);
    };
    let asked = match step.step {
        // A phrase can be anything, "attack at dawn" included, so there a command must start with the program's name.
        _ if step.needs == Some(Need::Phrase)
            && !SHORTCUTS.contains(&&*answer.to_lowercase())
            && !answer.starts_with("muster ") =>
        {
            return Ok(Answer::Move(Box::new(Move::Next), Some(answer)));
        }
        // So can a name, such as Back.
        _ if is_other(&answer) && !menu.iter().any(|choice| choice.label.name == answer) => {
            return Ok(Answer::Other(answer));
        }
        _ if may_be_big && answer == (menu.len() + 1).to_string() => match big_game(out, &menu) {
            Some(asked) => asked,
            None => return Ok(Answer::Other(String::new())),
        },
        _ if step.is_roll => roll(step, answer)?,
        _ if needs_key => Move::OpenAction { key: answer },
        _ if answer.is_empty() && menu.len() > 1 => return Ok(Answer::Other(answer)),
        // The rules say better than a menu can why a region is not on it.
        StepName::Attack
            if answer.parse::<usize>().is_err() && state.pack.find_region(&answer).is_ok() =>
        {
            choose(&menu, &answer).unwrap_or(Move::Attack {
                region: answer,
                big: false,
                ruling: None,
            })
        }
        _ => match choose(&menu, &answer)? {
            Move::Direct(offered) => match super::directing::complete(out, state, offered) {
                Some(asked) => asked,
                None => return Ok(Answer::Other(String::new())),
            },
            asked => with_story(out, asked),
        },
    };
    Ok(Answer::Move(Box::new(asked), None))
}

fn big_game(out: &Out, targets: &[&Choice]) -> Option<Move> {
    let labels: Vec<String> = targets
        .iter()
        .map(|choice| choice.label.name.clone())
        .collect();
    let chosen = super::menu::menu(
        out,
        "Larger armies, a wider table and one more card each. Where?",
        &labels,
    )?;
    Some(Move::Attack {
        region: targets[chosen].label.id.clone(),
        big: true,
        ruling: None,
    })
}

fn question(campaign: &Campaign, step: &NextStep) -> String {
    match step.step {
        _ if step.needs == Some(Need::Phrase) => {
            format!(
                "Send an opponent the receipt {}, and type their phrase:",
                campaign.receipt()
            )
        }
        _ if step.needs == Some(Need::Key) => "The key:".to_owned(),
        _ if step.is_draw => {
            "Enter draws; a does all that is due; or type your own cards, with commas:".to_owned()
        }
        StepName::Initiative | StepName::Consolidation | StepName::Edge => {
            let first = &campaign.state().pack.sides[Side::Royalist].name;
            format!(
                "Enter rolls; a does all that is due; or type your own two dice, {first} first:"
            )
        }
        _ => "Enter rolls; a does all that is due; or type your own dice:".to_owned(),
    }
}

fn roll(step: &NextStep, answer: String) -> Result<Move> {
    let mut table = TableInput::default();
    match answer.as_str() {
        "" => {}
        "a" | "A" | "all" => return Ok(Move::Next),
        _ if !step.is_draw => table.dice = Some(app::read_faces(&[answer])?),
        // Card numbers may have only spaces between them; names have spaces inside them.
        _ if answer.chars().all(|c| c.is_ascii_digit() || c == ' ') => {
            table.cards = Some(vec![answer.replace(' ', ",").into()])
        }
        _ => table.cards = Some(vec![answer.into()]),
    }
    Ok(Move::Roll(table))
}

/// Nothing shows from the first key on, so a side cannot give itself away by typing too soon.
fn actions(out: &Out, state: &State) -> Result<Answer> {
    let mut picks = Sides::default();
    for side in Side::BOTH {
        match secret_action::ask(out, state, side, is_other) {
            Ok(Some(other)) if is_other(&other) => return Ok(Answer::Other(other)),
            Ok(pick) => picks[side] = pick,
            Err(_) => return Ok(Answer::Quit),
        }
    }
    Ok(Answer::Move(
        Box::new(Move::Action {
            picks,
            ruling: None,
        }),
        None,
    ))
}

fn choose(menu: &[&Choice], answer: &str) -> Result<Move> {
    let number = if answer.is_empty() {
        Ok(1)
    } else {
        answer.parse::<usize>()
    };
    let choice = match number {
        Ok(number) => menu.get(number.wrapping_sub(1)).copied().ok_or_else(|| {
            Error::refused(format!("There is no choice {number}."))
                .hint(format!("Type 1 to {}, or ? for help.", menu.len()))
        }),
        // The `a` that does all the rolls is soon typed by habit, and must not be taken for a name.
        Err(_) if answer.chars().count() == 1 => Err(Error::refused(format!(
            "\"{answer}\" is too short to go by."
        ))
        .hint(format!(
            "Type 1 to {}, more of a name, or ? for help.",
            menu.len()
        ))),
        Err(_) => app::prompts::choose(menu, answer),
    };
    Ok(choice?.request.clone())
}

fn with_story(out: &Out, mut asked: Move) -> Move {
    if let Move::Result { story, .. } = &mut asked {
        let ask = |question| {
            prompt::ask(out, question)
                .filter(|answer| !answer.is_empty())
                .map(Into::into)
        };
        story.name = ask("A name for the battle (Enter for none):");
        story.note = ask("A line for the book (Enter for none):");
    }
    asked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::TestClub;

    #[test]
    fn a_result_is_chosen_by_number_side_or_commander_and_never_by_one_letter() {
        let club = TestClub::new("--rules pre-battle --royalist Rupert --parliament Cromwell");
        club.play_until(StepName::Result);
        let steps = app::next_steps(&club.campaign());
        let menu: Vec<&Choice> = steps[0].choices.iter().collect();
        for (answer, place) in [("1", 0), ("parl", 1), ("cromwell", 1), ("draw", 2)] {
            assert_eq!(choose(&menu, answer).unwrap(), menu[place].request);
        }
        assert!(choose(&menu, "a").is_err() && choose(&menu, "4").is_err());
    }
}
