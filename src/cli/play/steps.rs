//! Putting the step that is due as a question, and turning the answer into a command.

use super::setup::show_menu;
use crate::base::names::{self, Candidate};
use crate::base::{Error, Result, Side};
use crate::campaign::Campaign;
use crate::cli::moves::unseen_pick;
use crate::cli::out::{Out, STRONG};
use crate::cli::prompt;
use crate::dice::StepName;
use crate::game::State;
use crate::report::next::Pending;

pub enum Answer {
    /// The arguments of a command.
    Move(Vec<String>),
    /// Something that does not answer the question, such as `u` or a command in full.
    Other(String),
    Quit,
}

/// Whether a line is one of the shortcuts or a command, and so not a name or a card.
fn is_other(answer: &str) -> bool {
    let first = answer.split_whitespace().next().unwrap_or_default().to_lowercase();
    let own = ["u", "p", "s", "l", "n", "q", "h", "?", "print", "help", "quit", "exit", "muster"];
    own.iter().chain(&super::READERS).any(|word| *word == first)
        || <crate::cli::Move as clap::Subcommand>::has_subcommand(&first)
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

pub fn ask(out: &Out, campaign: &Campaign, pending: &[Pending]) -> Result<Answer> {
    let state = campaign.state();
    let Some(step) = pending.first() else {
        let answer = prompt::ask(out, "Enter prints the campaign book; q quits:");
        return Ok(answer
            .map_or(Answer::Quit, |a| Answer::Other(if a.is_empty() { "print book".into() } else { a })));
    };
    let needs_key = step.needs.contains(&"key");
    if step.step == StepName::Action && !needs_key && step.side.is_none() {
        out.styled(&[(STRONG, &step.says)]);
        return actions(out, state);
    }
    let menu: Vec<(&String, &Vec<String>)> =
        pending.iter().flat_map(|step| step.labels.iter().zip(&step.options)).collect();
    let question = if step.is_roll || needs_key {
        out.styled(&[(STRONG, &step.says)]);
        question(campaign, step)
    } else {
        let mut shown = 0;
        for step in pending {
            out.styled(&[(STRONG, &step.says)]);
            show_menu(out, &step.labels, shown);
            shown += step.labels.len();
        }
        "Type a number or a name:".to_owned()
    };
    let Some(answer) = prompt::ask(out, &question) else { return Ok(Answer::Quit) };
    Ok(Answer::Move(match step.step {
        _ if is_other(&answer) => return Ok(Answer::Other(answer)),
        _ if step.is_roll => roll(step, &answer),
        _ if needs_key => words(&["action", "--open", &answer]),
        _ if answer.is_empty() && menu.len() > 1 => return Ok(Answer::Other(answer)),
        // The rules say better than a menu can why a region is not on it.
        StepName::Attack if answer.parse::<usize>().is_err() && state.pack.find_region(&answer).is_ok() => {
            choose(&menu, &answer).unwrap_or_else(|_| words(&["attack", &answer]))
        }
        _ => {
            let chosen = choose(&menu, &answer)?;
            if step.step == StepName::Result { with_report(out, chosen) } else { chosen }
        }
    }))
}

fn question(campaign: &Campaign, step: &Pending) -> String {
    match step.step {
        _ if step.needs.contains(&"phrase") => {
            format!("Send an opponent the receipt {}, and type their phrase:", campaign.receipt())
        }
        _ if step.needs.contains(&"key") => "The key:".to_owned(),
        _ if step.is_draw => {
            "Enter draws; a does all that is due; or type your own cards, with commas:".to_owned()
        }
        StepName::Initiative | StepName::Consolidation | StepName::Edge => {
            let first = &campaign.state().pack.sides[Side::Royalist].name;
            format!("Enter rolls; a does all that is due; or type your own two dice, {first} first:")
        }
        _ => "Enter rolls; a does all that is due; or type your own dice:".to_owned(),
    }
}

fn roll(step: &Pending, answer: &str) -> Vec<String> {
    match answer {
        _ if step.needs.contains(&"phrase") => words(&["next", "--phrase", answer]),
        "" => words(&["roll"]),
        "a" | "A" | "all" => words(&["next"]),
        _ if !step.is_draw => words(&["roll", "--dice", answer]),
        // Card numbers may have only spaces between them; names have spaces inside them.
        _ if answer.chars().all(|c| c.is_ascii_digit() || c == ' ') => {
            words(&["roll", "--cards", &answer.replace(' ', ",")])
        }
        _ => words(&["roll", "--cards", answer]),
    }
}

/// Nothing shows from the first key on, so a side cannot give itself away by typing too soon.
fn actions(out: &Out, state: &State) -> Result<Answer> {
    let mut command = words(&["action"]);
    for side in Side::BOTH {
        match unseen_pick(out, state, side, is_other) {
            Ok(Some(other)) if is_other(&other) => return Ok(Answer::Other(other)),
            Ok(pick) => command.extend(pick.into_iter().flat_map(|pick| [format!("--{side}"), pick])),
            Err(_) => return Ok(Answer::Quit),
        }
    }
    Ok(Answer::Move(command))
}

fn choose(menu: &[(&String, &Vec<String>)], answer: &str) -> Result<Vec<String>> {
    match if answer.is_empty() { Ok(1) } else { answer.parse::<usize>() } {
        Ok(number) => menu.get(number.wrapping_sub(1)).map(|(_, option)| option.to_vec()).ok_or_else(|| {
            Error::refused(format!("There is no choice {number}."))
                .hint(format!("Type 1 to {}, or ? for help.", menu.len()))
        }),
        // The `a` that does all the rolls is soon typed by habit, and must not be taken for a name.
        Err(_) if answer.chars().count() == 1 => {
            Err(Error::refused(format!("\"{answer}\" is too short to go by."))
                .hint(format!("Type 1 to {}, more of a name, or ? for help.", menu.len())))
        }
        Err(_) => {
            // A result goes by its side, or by the commander in brackets after it.
            let commander = |&(label, option): &(&String, &Vec<String>)| {
                let named = label.split_once(" (").filter(|_| option[0] == "result");
                named.map(|(_, name)| name.trim_end_matches(')').to_owned()).into_iter().collect()
            };
            let commanders: Vec<Vec<String>> = menu.iter().map(commander).collect();
            let known = menu.iter().zip(&commanders).map(|(&(label, option), commander)| {
                let name = label.split(" (").next().unwrap_or(label);
                Candidate::new(option.clone(), option.last().map_or(name, String::as_str), name).or(commander)
            });
            names::find("choice", answer, known)
        }
    }
}

fn with_report(out: &Out, mut command: Vec<String>) -> Vec<String> {
    for (flag, question) in [
        ("--name", "A name for the battle (Enter for none):"),
        ("--note", "A line for the book (Enter for none):"),
    ] {
        if let Some(answer) = prompt::ask(out, question).filter(|answer| !answer.is_empty()) {
            command.extend([flag.to_owned(), answer]);
        }
    }
    command
}

#[cfg(test)]
mod tests {
    use super::{choose, words};

    #[test]
    fn a_result_is_chosen_by_number_side_or_commander_and_never_by_one_letter() {
        let labels = ["Royalists (Rupert)", "Parliament (Cromwell)", "A draw"].map(String::from);
        let options = ["royalist", "parliament", "draw"].map(|winner| words(&["result", "2", winner]));
        let menu: Vec<_> = labels.iter().zip(&options).collect();
        for (answer, place) in [("1", 0), ("parl", 1), ("cromwell", 1), ("draw", 2)] {
            assert_eq!(choose(&menu, answer).unwrap(), options[place]);
        }
        assert!(choose(&menu, "a").is_err() && choose(&menu, "4").is_err());
    }
}
