//! Setting up a campaign by questions.

use super::menu::menu;
use crate::app::{GameChoice, NewCampaign};
use crate::base::text::people;
use crate::base::{Result, Side, Sides};
use crate::campaign::Campaign;
use crate::cli::context::{Context, Setup};
use crate::cli::out::{Out, STRONG};
use crate::cli::{ledger, prompt, show};
use crate::game::{self, GAMES, War};
use crate::pack::Pack;

use crate::words::Outcome;

const NO_RULES: &str = "none";

/// None if the person would rather not.
pub fn new_campaign(context: &Context) -> Result<Option<Campaign>> {
    let out = &context.out;
    out.styled(&[(STRONG, "Welcome to Muster.")]);
    let wanted = prompt::ask(out, "There is no campaign here yet. Set one up? [Y/n]");
    if wanted.is_none_or(|answer| answer.to_lowercase().starts_with(['n', 'q'])) {
        out.line("`muster demo` shows a whole campaign, and `muster --help` lists the commands.");
        return Ok(None);
    }
    let Some((game, pack)) = which_game(out) else {
        return Ok(None);
    };
    let mut questions = Questions::new(&pack)?;
    // A refusal asks again, and offers what was typed before.
    while let Some(new) = questions
        .ask(out, &game)
        .and_then(|new| with_offered_rule(context, new))
    {
        match ledger::create(context, &new) {
            Ok(created) => {
                let ledger = created.campaign.storage().name();
                show::outcome(out, &Outcome::Created(created), None)?;
                return context.open(ledger.as_ref()).map(Some);
            }
            Err(error) => out.error(&error),
        }
    }
    Ok(None)
}

fn which_game(out: &Out) -> Option<(GameChoice, Pack)> {
    let games = GAMES.iter().map(|game| {
        let choice = GameChoice {
            rules: Some(game.id().to_owned()),
            ..GameChoice::default()
        };
        let label = format!("{}: {}", game.profile().title, game.profile().kind);
        (label, (choice, game.spec().built_in()))
    });
    let wars = War::all().map(|war| {
        let choice = GameChoice {
            war: Some(war.id().to_owned()),
            ..GameChoice::default()
        };
        let pack = war.pack();
        let label = format!(
            "{}, {} to {}: a map campaign of Muster's own",
            pack.name, pack.first_year, pack.last_year
        );
        (label, (choice, pack))
    });
    let (labels, mut choices): (Vec<String>, Vec<_>) = games.chain(wars).unzip();
    menu(out, "Which game?", &labels).map(|chosen| choices.swap_remove(chosen))
}

/// Offers the house rule that would give everyone a game, if the teams need one.
fn with_offered_rule(context: &Context, mut new: NewCampaign) -> Option<NewCampaign> {
    let out = &context.out;
    out.line("");
    let outlook = context.with_app(Setup::default(), |app| app.outlook(&new));
    if let Some(offer) = outlook.ok().and_then(|outlook| outlook.offer) {
        out.line(offer.says);
        if prompt::ask(out, "Play it that way? [y/N]")?
            .to_lowercase()
            .starts_with('y')
        {
            new.game.house_rules.push(offer.set);
        }
    }
    Some(new)
}

struct Questions {
    name: Question,
    /// Where the game has no names of its own for them.
    sides: Option<Sides<Question>>,
    teams: Sides<Question>,
    house_rules: Question,
}

impl Questions {
    fn new(pack: &Pack) -> Result<Self> {
        let team = |side| {
            let [example, _] = pack.example_players(side);
            Question {
                asks: format!(
                    "The players for {}, with commas between them",
                    pack.side(side)
                ),
                help: vec![
                    "One to twelve a side. Playing alone, name a commander for each.".to_owned(),
                ],
                answer: example,
            }
        };
        let rules = game::by_id(&pack.rules)?.spec().house_rules;
        let example_rule = rules
            .last()
            .and_then(|rule| Some(rule.shown(rule.words().last()?, pack)))
            .unwrap_or_default();
        Ok(Questions {
            name: Question {
                asks: "A name for the campaign".to_owned(),
                help: vec!["It heads every printed page, and names the ledger's file.".to_owned()],
                answer: "Our campaign".to_owned(),
            },
            sides: game::by_id(&pack.rules)?.spec().umpired.then(|| {
                Sides::each(|side| Question {
                    asks: format!(
                        "A name for the {} side",
                        if side == Side::Royalist {
                            "first"
                        } else {
                            "second"
                        }
                    ),
                    help: vec!["Such as Romans, France or the Union.".to_owned()],
                    answer: pack.sides[side].name.clone(),
                })
            }),
            teams: Sides::each(team),
            house_rules: Question {
                asks: format!("Any house rules, such as {example_rule} (? lists them)"),
                help: house_rules_explained(pack)?,
                answer: NO_RULES.to_owned(),
            },
        })
    }

    /// None if the person quits.
    fn ask(&mut self, out: &Out, game: &GameChoice) -> Option<NewCampaign> {
        let name = self.name.ask(out)?;
        let mut sides = Sides::<String>::default();
        let teams = Sides::try_each(|side| {
            if let Some(questions) = &mut self.sides {
                sides[side] = questions[side].ask(out).ok_or(())?;
                self.teams[side].asks = "Its players, with commas between them".to_owned();
            }
            self.teams[side]
                .ask(out)
                .map(|team| people(&[team]))
                .ok_or(())
        });
        let players = teams.ok()?;
        NO_RULES.clone_into(&mut self.house_rules.answer);
        let settings = self.house_rules.ask(out)?;
        let is_rule =
            |word: &&str| !matches!(word.to_lowercase().as_str(), "" | "n" | "no" | NO_RULES);
        let house_rules = settings
            .split([' ', ','])
            .filter(is_rule)
            .map(String::from)
            .collect();
        Some(NewCampaign {
            name,
            players,
            sides: self.sides.as_ref().map(|_| sides),
            game: GameChoice {
                house_rules,
                ..game.clone()
            },
            ..NewCampaign::default()
        })
    }
}

fn house_rules_explained(pack: &Pack) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for rule in game::by_id(&pack.rules)?.spec().house_rules {
        let values = match rule.words().next() {
            Some(_) => rule.offers(pack),
            None => vec![rule.default_value(pack).to_string()],
        };
        lines.extend(values.iter().map(|value| {
            format!(
                "  {}: {}",
                rule.shown(value, pack),
                rule.meaning(value, pack)
            )
        }));
    }
    lines.push("The first of each is the usual one. The umpire can change them later.".to_owned());
    Ok(lines)
}

struct Question {
    asks: String,
    help: Vec<String>,
    /// What Enter takes.
    answer: String,
}

impl Question {
    /// None if the person quits.
    fn ask(&mut self, out: &Out) -> Option<String> {
        loop {
            match prompt::ask(out, &format!("{} [{}]:", self.asks, self.answer))?.as_str() {
                "q" => return None,
                "?" => {
                    self.help.iter().for_each(|line| out.line(line));
                    out.line("Enter takes what is in brackets, and q quits.");
                    continue;
                }
                "" => {}
                typed => typed.clone_into(&mut self.answer),
            }
            return Some(self.answer.clone());
        }
    }
}
