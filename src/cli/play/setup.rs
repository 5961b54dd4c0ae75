//! Setting up a campaign by questions.

use crate::app::{GameChoice, NewCampaign, Outcome};
use crate::base::text::people;
use crate::base::{Result, Side, Sides};
use crate::campaign::Campaign;
use crate::cli::context::Context;
use crate::cli::out::{Out, STRONG};
use crate::cli::{ledger, prompt, show};
use crate::game::{self, GAMES, War};
use crate::pack::house::HouseRule;

const PLAYERS: &str = "One to twelve a side. Playing alone, name a commander for each.";

/// Numbers the labels on from the `shown` that are above them.
pub fn show_menu(
    out: &Out,
    labels: impl IntoIterator<Item = impl std::fmt::Display>,
    shown: usize,
) {
    labels
        .into_iter()
        .zip(shown + 1..)
        .for_each(|(label, number)| out.line(format!("  {number:2}  {label}")));
}

/// The place of the item chosen, Enter being the first; none if the person gives up.
pub fn menu(out: &Out, question: &str, labels: &[String]) -> Option<usize> {
    out.styled(&[(STRONG, question)]);
    show_menu(out, labels, 0);
    loop {
        let answer = prompt::ask(out, &format!("Type 1 to {}, or q [1]:", labels.len()))?;
        match if answer.is_empty() {
            Ok(1)
        } else {
            answer.parse()
        } {
            Ok(number) if (1..=labels.len()).contains(&number) => return Some(number - 1),
            _ if answer.eq_ignore_ascii_case("q") => return None,
            _ => {}
        }
    }
}

/// None if the person would rather not.
pub fn new_campaign(context: &Context) -> Result<Option<Campaign>> {
    let out = &context.out;
    out.styled(&[(STRONG, "Welcome to Muster.")]);
    let wanted = prompt::ask(out, "There is no campaign here yet. Set one up? [Y/n]");
    if wanted.is_none_or(|answer| answer.to_lowercase().starts_with(['n', 'q'])) {
        out.line("`muster demo` shows a whole campaign, and `muster --help` lists the commands.");
        return Ok(None);
    }
    let games = GAMES.iter().map(|game| {
        let choice = GameChoice {
            rules: Some(game.id().to_owned()),
            ..GameChoice::default()
        };
        (
            format!("{}: {}", game.profile().title, game.profile().kind),
            (choice, game.spec().built_in()),
        )
    });
    let wars = War::all().map(|war| {
        let (choice, pack) = (
            GameChoice {
                war: Some(war.id().to_owned()),
                ..GameChoice::default()
            },
            war.pack(),
        );
        (
            format!(
                "{}, {} to {}: a map campaign of Muster's own",
                pack.name, pack.first_year, pack.last_year
            ),
            (choice, pack),
        )
    });
    let (labels, mut choices): (Vec<String>, Vec<_>) = games.chain(wars).unzip();
    let Some(chosen) = menu(out, "Which game?", &labels) else {
        return Ok(None);
    };
    let (choice, pack) = choices.swap_remove(chosen);
    let house_rules = game::by_id(&pack.rules)?.spec().house_rules;
    let explain = |rule: &HouseRule| {
        let usual = rule.default_value(&pack).to_string();
        let values = if rule.words().next().is_some() {
            rule.offers(&pack)
        } else {
            vec![usual]
        };
        values
            .into_iter()
            .map(|value| {
                format!(
                    "  {}: {}",
                    rule.shown(&value, &pack),
                    rule.meaning(&value, &pack)
                )
            })
            .collect::<Vec<_>>()
    };
    let meanings = house_rules.iter().flat_map(explain);
    let rules_help: Vec<String> = meanings
        .chain(["The first of each is the usual one. The umpire can change them later.".to_owned()])
        .collect();
    let mut answers = {
        let [[first, _], [second, _]] = Side::BOTH.map(|side| pack.example_players(side));
        ["Our campaign".to_owned(), first, second, "none".to_owned()]
    };
    let [first_team, second_team] = Side::BOTH.map(|side| {
        format!(
            "The players for {}, with commas between them",
            pack.side(side)
        )
    });
    let any_rules = format!(
        "Any house rules, such as {} (? lists them)",
        HouseRule::OPPONENT.shown(Side::Parliament.id(), &pack)
    );
    let questions = [
        (
            "A name for the campaign",
            vec!["It heads every printed page, and names the ledger's file.".to_owned()],
        ),
        (&first_team, vec![PLAYERS.to_owned()]),
        (&second_team, vec![PLAYERS.to_owned()]),
        (&any_rules, rules_help),
    ];
    loop {
        answers[3] = "none".to_owned();
        for ((question, help), answer) in questions.iter().zip(&mut answers) {
            loop {
                match prompt::ask(out, &format!("{question} [{answer}]:")).as_deref() {
                    None | Some("q") => return Ok(None),
                    Some("?") => {
                        help.iter().for_each(|line| out.line(line));
                        out.line("Enter takes what is in brackets, and q quits.");
                    }
                    Some("") => break,
                    Some(typed) => {
                        *answer = typed.to_owned();
                        break;
                    }
                }
            }
        }
        let [name, royalist, parliament, set] = answers.clone();
        let no_rule =
            |word: &&str| matches!(word.to_lowercase().as_str(), "" | "n" | "no" | "none");
        let set = set
            .split([' ', ','])
            .filter(|word| !no_rule(word))
            .map(String::from)
            .collect();
        let game = GameChoice {
            house_rules: set,
            ..choice.clone()
        };
        let team = |written: String| people(&[written]);
        let players = Sides {
            royalist: team(royalist),
            parliament: team(parliament),
        };
        let mut new = NewCampaign {
            name,
            players,
            game,
            ..NewCampaign::default()
        };
        out.line("");
        if let Some(offer) = context.outlook(&new).ok().and_then(|outlook| outlook.offer) {
            out.line(offer.says);
            let Some(answer) = prompt::ask(out, "Play it that way? [y/N]") else {
                return Ok(None);
            };
            new.game
                .house_rules
                .extend(answer.to_lowercase().starts_with('y').then_some(offer.set));
        }
        match ledger::create(context, new) {
            Ok(outcome) => {
                show::outcome(out, &outcome, None)?;
                if let Outcome::Created { campaign, .. } = outcome {
                    return Ok(Some(campaign));
                }
            }
            Err(error) => out.error(&error),
        }
    }
}
