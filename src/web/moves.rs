//! From a form to a move on the record.

use super::archive;
use super::fields::Fields;
use super::problem::not_yours;
use super::roles::Role;
use crate::app::{
    self, App, FromTable, Move, NextStep, Request, RequestOptions, Skill, Story, UmpireRuling,
};
use crate::base::{Error, Refusal, Result, Sides};
use crate::campaign::{Campaign, Entry};
use crate::dice::Expression;
use crate::game::{Event, State};
use crate::ledger::Receipt;

/// Each try can lose the ledger to another table. A round has at most this many.
const TRIES: usize = 12;

pub fn make(app: &App, role: &Role, form: &Fields) -> Result<()> {
    let mut tries = 1..;
    loop {
        let campaign = app.open(None)?;
        let steps = app::next_steps(&campaign);
        check_still_stands(&campaign, form)?;
        let asked = read(form, campaign.state(), steps.first())?;
        if !role.may(&asked, campaign.state(), steps.first()) {
            return Err(not_yours());
        }
        match record(app, &campaign, role, asked, form.get("phrase")) {
            Err(error) if error.refusal() == Some(Refusal::Stale) && tries.next() < Some(TRIES) => {
            }
            Ok(after) => return reveal_actions(app, &after, role),
            Err(error) => return Err(error),
        }
    }
}

fn record(
    app: &App,
    shown: &Campaign,
    role: &Role,
    asked: Move,
    phrase: Option<&str>,
) -> Result<Campaign> {
    let by = if let Role::Player(id) = role {
        Some(shown.state().name(id).to_owned())
    } else {
        None
    };
    let options = RequestOptions {
        at: None,
        by,
        expect: Some(shown.receipt().to_string()),
        phrase: phrase.map(String::from),
    };
    match app.handle(Request::Move(asked), &options)? {
        app::Outcome::Moved(moved) => moved.failure.map_or(Ok(moved.campaign), Err),
        _ => app.open(None),
    }
}

/// Once both sides have picked, an action that was sealed on this computer needs no one to open it.
fn reveal_actions(app: &App, campaign: &Campaign, role: &Role) -> Result<()> {
    // After an undo it is left sealed, or the undo could go no further back.
    let just_picked = campaign.last().events.iter().any(|event| {
        matches!(
            event,
            Event::ActionPicked { .. } | Event::ActionSealed { .. }
        )
    });
    match app.kept_action_key(campaign).filter(|_| just_picked) {
        Some(key) => record(app, campaign, role, Move::OpenAction { key }, None).map(drop),
        None => Ok(()),
    }
}

/// A form is for the campaign as its page showed it. Only what cannot bear on it may have come since.
fn check_still_stands(campaign: &Campaign, form: &Fields) -> Result<()> {
    let shown = Receipt::parse(&form.text("receipt"))?;
    let is_there = campaign
        .entry(shown.entry)
        .is_some_and(|entry| entry.receipt() == shown);
    let later = campaign
        .entries()
        .get(shown.entry as usize..)
        .unwrap_or_default();
    match is_there && later.iter().all(|entry| is_beside_the_point(entry, form)) {
        true => Ok(()),
        false => Err(Error::stale(
            "The game has moved on since that page was shown, so this was not recorded.",
        )
        .hint("If you tapped twice, the first tap counted. This is how things stand now.")),
    }
}

fn is_beside_the_point(entry: &Entry, form: &Fields) -> bool {
    // A phrase vouches only for the entry that follows its receipt.
    if form.get("phrase").is_some() || entry.command.inner().ruling().is_some() {
        return false;
    }
    let mut events = entry.events.iter();
    match (form.get("do"), form.number::<u32>("battle")) {
        (Some("secret"), _) => events.all(|event| match event {
            Event::ActionSealed { side, .. }
            | Event::ActionPicked {
                side, action: None, ..
            } => form.get("side") != Some(side.id()),
            _ => false,
        }),
        (
            Some("result" | "note" | "use" | "chance" | "free-roll" | "swap" | "turn-terrain"),
            Ok(Some(battle)),
        ) => events.all(|event| event.voided().is_empty() && !event.battles().contains(&battle)),
        _ => false,
    }
}

fn read(form: &Fields, state: &State, due: Option<&NextStep>) -> Result<Move> {
    let (text, ruling) = (|name| form.text(name), form.optional("ruling"));
    let any_battle = form.get("battle").map(String::from);
    let big = form.get("big").is_some();
    Ok(match form.get("do").unwrap_or_default() {
        "choose" => {
            let mut choices = due.into_iter().flat_map(|step| &step.choices);
            let chosen = choices.find(|choice| form.get("choice") == Some(&choice.label.id));
            match chosen.map(|choice| choice.request.clone()) {
                Some(Move::Attack { region, .. }) => Move::Attack {
                    region,
                    big,
                    ruling,
                },
                Some(offered) => offered,
                None => return Err(Error::refused("That is not one of the choices now.")),
            }
        }
        "roll" if form.get("all").is_some() => Move::Next,
        "roll" => Move::Roll(from_table(form)?),
        "typed-roll" => match from_table(form)? {
            FromTable {
                dice: None,
                cards: None,
                ..
            } => {
                return Err(Error::refused("No dice or cards were given.")
                    .hint("Write what fell, or let Muster roll."));
            }
            table => Move::Roll(table),
        },
        "attack" => Move::Attack {
            region: text("region"),
            big,
            ruling,
        },
        "pass" => Move::Pass { ruling },
        "defend" => Move::Defend {
            player: text("player"),
            ruling,
        },
        "secret" => app::secret_pick(state, state.pack.find_side(&text("side"))?, text("choice")),
        "state-action" => {
            let side = state.pack.find_side(&text("side"))?;
            Move::Action {
                picks: Sides::each(|each| (each == side).then(|| text("choice"))),
                ruling,
            }
        }
        "open" => Move::OpenAction { key: text("key") },
        "result" => {
            let date = form.get("date").map(String::from);
            let story = Story {
                name: form.optional("name"),
                note: form.optional("story"),
                date,
                photos: form.files("photos"),
            };
            match form.get("winner") {
                Some("dice") => Move::ResultByDice {
                    battle: text("battle"),
                    table: from_table(form)?,
                    story,
                },
                _ => Move::Result {
                    battle: text("battle"),
                    winner: text("winner"),
                    story,
                },
            }
        }
        "note" => Move::Note {
            text: text("text").into(),
            battle: any_battle,
            photos: form.files("photos"),
        },
        "free-roll" => Move::FreeRoll {
            dice: Expression::parse(&text("roll"))?,
            purpose: text("purpose").into(),
            battle: any_battle,
            table: from_table(form)?,
        },
        "chance" => Move::Chance {
            battle: text("battle"),
            side: text("side"),
            table: from_table(form)?,
        },
        "use" => Move::Use {
            battle: text("battle"),
            card: text("card"),
            on: form.optional("on"),
        },
        "swap" => Move::SwapTerrain {
            battle: text("battle"),
            sectors: [text("sector"), text("other")],
        },
        "turn-terrain" => Move::TurnTerrain {
            battle: text("battle"),
            sector: text("sector"),
            quarters: form.number("quarters")?.unwrap_or(1),
        },
        "join" => Move::Join {
            battle: text("battle"),
            name: text("name"),
            side: text("side"),
            instead: form.get("instead").is_some(),
        },
        "turnout" => match form.get("away") {
            Some(player) => Move::Away {
                players: vec![player.to_owned()],
            },
            None => Move::Back {
                players: vec![text("back")],
            },
        },
        "auto" => Move::Auto {
            skill: if form.get("skill") == Some(Skill::Random.id()) {
                Skill::Random
            } else {
                Skill::Veteran
            },
            side: form.get("side").map(String::from),
            to_end: form.get("on").is_some(),
        },
        "undo" => Move::Undo {
            to: form.number("to")?,
            reason: form.optional("reason"),
        },
        "reseal" => Move::Reseal {
            reason: form.optional("reason"),
        },
        verb => Move::Umpire {
            ruling: umpires(verb, form)?,
            reason: form.optional("reason"),
        },
    })
}

fn umpires(verb: &str, form: &Fields) -> Result<UmpireRuling> {
    let text = |name| form.text(name);
    Ok(match verb {
        "control" => UmpireRuling::Control {
            region: text("region"),
            holder: form.get("side").map(String::from),
        },
        "amend" => UmpireRuling::Result {
            battle: text("battle"),
            winner: text("winner"),
        },
        "void" => UmpireRuling::Void {
            battle: text("battle"),
        },
        "initiative" => UmpireRuling::Initiative { side: text("side") },
        "clock" => UmpireRuling::Clock { to: text("to") },
        "turn" => UmpireRuling::Turn {
            player: text("player"),
        },
        "end-year" => UmpireRuling::EndYear,
        "give-card" => UmpireRuling::GiveCard {
            side: text("side"),
            card: text("card"),
        },
        "take-card" => UmpireRuling::TakeCard {
            side: text("side"),
            card: text("card"),
        },
        "army" => UmpireRuling::Army {
            battle: text("battle"),
            side: text("side"),
            units: form.settings("unit."),
        },
        "add-player" => UmpireRuling::AddPlayer {
            name: text("name"),
            side: text("side"),
        },
        "rename-player" => UmpireRuling::RenamePlayer {
            player: text("player"),
            name: text("name"),
        },
        "retire-player" => UmpireRuling::RetirePlayer {
            player: text("player"),
        },
        "set" => UmpireRuling::Set {
            setting: form
                .settings("rule.")
                .pop()
                .ok_or_else(|| Error::refused("That is the rule already."))?,
        },
        "pack" => UmpireRuling::Pack(archive::pack(form.files("pack"))?),
        _ => return Err(Error::usage("Muster has no such form.")),
    })
}

fn from_table(form: &Fields) -> Result<FromTable> {
    let written = |name| form.get(name).map(|text| vec![text.to_owned()]);
    Ok(FromTable {
        dice: written("dice")
            .map(|faces| app::read_faces(&faces))
            .transpose()?,
        cards: written("cards"),
        ruling: form.optional("ruling"),
    })
}
