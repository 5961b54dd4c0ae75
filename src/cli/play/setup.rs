//! Setting up a campaign by questions.

use crate::base::Result;
use crate::base::text::list;
use crate::campaign::Campaign;
use crate::cli::context::Context;
use crate::cli::new::{Game, New};
use crate::cli::out::{Out, STRONG};
use crate::cli::prompt;
use crate::pack::Rules;

const PLAYERS: &str = "One to twelve a side. Playing alone, name a commander for each.";

/// Numbers the labels on from the `shown` that are above them.
pub fn show_menu(out: &Out, labels: &[String], shown: usize) {
    labels.iter().zip(shown + 1..).for_each(|(label, number)| out.line(format!("  {number:2}  {label}")));
}

/// The place of the item chosen, Enter being the first; none if the person gives up.
pub fn menu(out: &Out, question: &str, labels: &[String]) -> Option<usize> {
    out.styled(&[(STRONG, question)]);
    show_menu(out, labels, 0);
    loop {
        let answer = prompt::ask(out, &format!("Type 1 to {}, or q [1]:", labels.len()))?;
        match if answer.is_empty() { Ok(1) } else { answer.parse() } {
            Ok(number) if (1..=labels.len()).contains(&number) => return Some(number - 1),
            _ if answer.eq_ignore_ascii_case("q") => return None,
            _ => {}
        }
    }
}

fn describe(rules: Rules) -> String {
    match rules {
        Rules::Populous => "Populous, Rich, and Rebellious: a map campaign for a club, 1642 to 1646",
        Rules::Marching => "Marching armies: a map campaign of alternate moves, good for one player",
        Rules::PreBattle => "The pre-battle game alone, for a one-off battle",
    }
    .to_owned()
}

/// None if the person would rather not.
pub fn found(context: &Context) -> Result<Option<Campaign>> {
    let out = &context.out;
    out.styled(&[(STRONG, "Welcome to Muster.")]);
    let wanted = prompt::ask(out, "There is no campaign here yet. Set one up? [Y/n]");
    if wanted.is_none_or(|answer| answer.to_lowercase().starts_with(['n', 'q'])) {
        out.line("`muster demo` shows a whole campaign, and `muster --help` lists the commands.");
        return Ok(None);
    }
    let games: Vec<String> = Rules::ALL.iter().copied().map(describe).collect();
    let Some(game) = menu(out, "Which game?", &games) else { return Ok(None) };
    let house_rules = Rules::ALL[game].house_rules();
    let keys = list(house_rules.iter().map(|rule| rule.key), "and");
    let mut answers = ["Our campaign", "Rupert", "Fairfax", "none"].map(String::from);
    let questions = [
        ("A name for the campaign", "It heads every printed page, and names the ledger's file.".to_owned()),
        ("The Royalist players, with commas between them", PLAYERS.to_owned()),
        ("Parliament's players", PLAYERS.to_owned()),
        (
            "Any house rules, such as last-year=1644 or pre-battle=on",
            format!("There are {keys}. The umpire can change them later."),
        ),
    ];
    loop {
        answers[3] = "none".to_owned();
        for ((question, help), answer) in questions.iter().zip(&mut answers).take(3 + house_rules.len()) {
            loop {
                match prompt::ask(out, &format!("{question} [{answer}]:")).as_deref() {
                    None | Some("q") => return Ok(None),
                    Some("?") => out.line(format!("{help} Enter takes what is in brackets, and q quits.")),
                    Some("") => break,
                    Some(typed) => {
                        *answer = typed.to_owned();
                        break;
                    }
                }
            }
        }
        let [name, royalist, parliament, set] = answers.clone();
        let no_rule = |word: &&str| matches!(word.to_lowercase().as_str(), "" | "n" | "no" | "none");
        let set = set.split([' ', ',']).filter(|word| !no_rule(word)).map(String::from).collect();
        let game = Game { rules: Some(Rules::ALL[game].to_string()), pack: None };
        let new =
            New { name, royalist: vec![royalist], parliament: vec![parliament], game, set, ..New::default() };
        out.line("");
        match new.found(context) {
            Ok(campaign) => return Ok(Some(campaign)),
            Err(error) => out.error(&error),
        }
    }
}
