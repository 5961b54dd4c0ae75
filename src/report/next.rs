//! What comes next: each pending step and its options, in words.

use itertools::join;
use serde::Serialize;

use super::wording;
use crate::base::text::{capitalised, count};
use crate::base::{Error, Id, Side, Sides};
use crate::dice::StepName;
use crate::game::Direction;
use crate::game::{self, Battle, Command, LEFT_TO_DICE, State, Step, Winner, unoffered};

#[derive(Debug, Serialize)]
pub struct Target {
    pub region: Id,
    pub cards_due: Option<Sides<i16>>,
}

pub fn target(state: &State, option: &Command) -> Option<Target> {
    let Command::Attack { region, .. } = option else {
        return None;
    };
    let game = state.game.on_map()?;
    let cards = Sides::try_each(|side| {
        game.cards_due(state, side, region, false)
            .map(|due| due.total)
            .ok_or(())
    });
    Some(Target {
        region: region.clone(),
        cards_due: cards.ok(),
    })
}

/// Adds the first step that is due to a refusal.
pub fn with_next_step(state: &State, error: Error) -> Error {
    let next = game::pending(state)
        .into_iter()
        .take(1)
        .map(|step| format!("Next: {}", says(state, &step)));
    next.fold(error, Error::hint)
}

#[deny(clippy::wildcard_enum_match_arm)]
pub fn says(state: &State, step: &Step) -> String {
    let pack = &state.pack;
    let battle = step.battle.and_then(|number| state.battle(number).ok());
    let which = battle
        .map(|battle| wording::battle(state, battle))
        .unwrap_or_default();
    let side = step.side.map_or("both sides", |side| pack.side(side));
    let who = step.player.as_ref().map_or(side.to_owned(), |player| {
        format!("{} ({side})", state.name(player))
    });
    let force = battle
        .zip(step.side)
        .map(|(battle, side)| &battle.forces[side]);
    match step.name {
        StepName::Order => {
            format!(
                "A player is to be named for seat {}, by {side}.",
                state.order.seats.len() + 1
            )
        }
        StepName::Attack if matches!(step.options[..], [Command::Pass { .. }]) => {
            format!("{who} has no target, and must pass.")
        }
        StepName::Attack => format!("{who} picks a region to attack."),
        StepName::Defend => format!("A defender is to be named for {which}, by {side}."),
        StepName::StandIn => {
            let place = battle.map_or("the turn".to_owned(), |_| which);
            format!("{who} is away. A stand-in is to be named for {place}.")
        }
        StepName::Wait => format!("Nobody is here for {side}, so the game waits for one of them."),
        StepName::Umpire => {
            "The umpire sets up a battle, begins the next period or ends the campaign.".to_owned()
        }
        StepName::Choose => {
            format!(
                "{who} chooses for card {} in {which}.",
                pack.card_name(step.card.as_deref().unwrap_or_default())
            )
        }
        StepName::Reroll => {
            let due = force.and_then(|force| {
                Some(i64::from(force.rerolls_due.as_ref()?.total) - force.rerolls.len() as i64)
            });
            format!(
                "{who} has {} left in {which}.",
                count(due.unwrap_or(0), "re-roll")
            )
        }
        StepName::Action if step.needs_key() => {
            format!("{who} opens the sealed action for {which}.")
        }
        StepName::Action => {
            let turn = battle
                .and_then(|battle| battle.manoeuvres.as_ref())
                .map_or(0, |game| game.turns.len())
                + 1;
            format!("Turn {turn} before {which}: a secret action is due from {who}.")
        }
        StepName::Result => match battle {
            Some(battle) => {
                format!(
                    "Fight {which}, {}, and record who won.",
                    wording::opponents(state, battle)
                )
            }
            None => "The rules have something to record.".to_owned(),
        },
        StepName::Cards => {
            let due = battle
                .zip(step.side)
                .and_then(|(battle, side)| game::cards_due(state, battle, side));
            format!(
                "Draw {} for {who} in {which}.",
                count(due.map_or(0, |due| due.total), "card")
            )
        }
        name @ (StepName::Initiative
        | StepName::Clock
        | StepName::Month
        | StepName::Consolidation
        | StepName::Recruit
        | StepName::RerollDie
        | StepName::SoloAction
        | StepName::Event
        | StepName::Edge
        | StepName::Weather
        | StepName::Start
        | StepName::Terrain
        | StepName::Chance
        | StepName::Table
        | StepName::Tally
        | StepName::Free) => {
            let verb = if state.is_draw(name) { "Draw" } else { "Roll" };
            let whose = step.side.map(|_| format!(" of {who}")).unwrap_or_default();
            let place = battle.map(|_| format!(" in {which}")).unwrap_or_default();
            format!("{verb} for {}{whose}{place}.", name.purpose())
        }
    }
}

/// What a step asks of the players that it waits for, in a club's words, to follow "to".
#[deny(clippy::wildcard_enum_match_arm)]
pub fn task(state: &State, step: &Step) -> String {
    use StepName::*;
    let battle = step.battle.and_then(|number| state.battle(number).ok());
    let region = battle.and_then(|battle| state.place(battle));
    let at = |word: &str| {
        region
            .map(|region| format!(" {word} {region}"))
            .unwrap_or_default()
    };
    match step.name {
        Order => format!("name who goes in seat {}", state.order.seats.len() + 1),
        Attack if matches!(step.options[..], [Command::Pass { .. }]) => {
            "pass, with no region to attack".to_owned()
        }
        Attack => "pick a region to attack".to_owned(),
        Defend => format!("name a defender{}", at("for")),
        StandIn => format!(
            "name a stand-in for {}",
            state.name(step.player.as_deref().unwrap_or_default())
        ),
        Wait => "come back".to_owned(),
        Umpire => "say what comes next".to_owned(),
        Choose => format!(
            "choose what card {} does",
            state
                .pack
                .card_name(step.card.as_deref().unwrap_or_default())
        ),
        Reroll => "pick up a die, or keep them all".to_owned(),
        Action if step.needs_key() => "reveal the secret action".to_owned(),
        Action => "pick a secret action".to_owned(),
        Cards => {
            let due = battle
                .zip(step.side)
                .and_then(|(battle, side)| game::cards_due(state, battle, side));
            format!(
                "draw {}{}",
                count(due.map_or(0, |due| due.total), "card"),
                at("for")
            )
        }
        Initiative => "roll for who starts the year".to_owned(),
        Clock => "roll for the season".to_owned(),
        Month => "roll for the month".to_owned(),
        Consolidation => format!("roll{}", at("for")),
        RerollDie => "roll that die again".to_owned(),
        SoloAction => "roll for the action".to_owned(),
        Event => "draw an event card".to_owned(),
        Terrain => format!("deal the terrain{}", at("for")),
        Result if battle.is_none() => "carry on".to_owned(),
        Recruit | Edge | Weather | Start | Chance | Result | Table | Tally | Free => {
            format!("roll for {}{}", step.name.purpose(), at("in"))
        }
    }
}

/// What a step is for, in a line. Its rule has the figures.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn purpose(step: StepName) -> &'static str {
    use StepName::*;
    match step {
        Initiative => "The side that wins this roll moves first.",
        Order => "A seat is a place in the year's order of play.",
        Clock => "The season may move on. It bears on the weather and the daylight.",
        Month => "Months pass between attacks, until the year runs out.",
        Attack => "Whoever wins the battle takes it.",
        Defend => "They lead the defending army on the table.",
        Consolidation => "Regions that are still free are settled by dice, with no game.",
        Cards => "Cards help or hinder an army in its battle.",
        Recruit => "The dice say how many units of each kind the army has.",
        Reroll => "Regions nearby give a second try at a recruiting die.",
        RerollDie => "The new face stands, better or worse.",
        Choose => "The card changes the army in one of two ways.",
        Action => {
            "Both sides manoeuvre for the better ground. No pick is shown until both are made."
        }
        SoloAction => "A die picks for the side that left it to dice.",
        Event => "Something befalls each army on the march.",
        Edge => "The winner picks a side of the table.",
        Weather => "The weather can shorten the battle.",
        Start => "A late start leaves fewer turns.",
        Terrain => "The cards lay out the battlefield.",
        Chance => "A chance card is drawn at the start of each turn.",
        Result => "Play the game on the table, then say who won.",
        StandIn => "A team-mate plays for whoever is away.",
        Wait => "Nobody is here for their side, so the game waits.",
        Umpire => "Muster keeps the record, and the umpire keeps the rules.",
        Table | Tally | Free => "No rule of Muster's asks for this roll.",
    }
}

/// One of a step's options, for a menu.
#[derive(Default)]
pub struct Label {
    pub id: String,
    pub name: String,
    /// What is worth knowing before choosing it.
    pub detail: Option<String>,
    /// A result also goes by the name of the commander who won.
    pub commander: Option<String>,
}

impl Label {
    pub fn new(id: &str, name: impl Into<String>) -> Self {
        Label {
            id: id.to_owned(),
            name: name.into(),
            ..Label::default()
        }
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)?;
        self.detail
            .iter()
            .chain(&self.commander)
            .try_for_each(|detail| write!(f, " ({detail})"))
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
pub fn label(state: &State, step: &Step, option: &Command) -> Label {
    let pack = &state.pack;
    let force = || Some(&state.battle(step.battle?).ok()?.forces[step.side?]);
    match option {
        Command::Order { players } => Label::new(
            &join(players, " "),
            join(players.iter().map(|player| state.name(player)), ", "),
        ),
        Command::Defend { player, .. } => Label::new(player, state.name(player)),
        Command::Attack { region, .. } => {
            let (what, numbers) = match target(state, option).and_then(|target| target.cards_due) {
                Some(cards) => ("cards", cards),
                None => (
                    "regions beside it",
                    Sides::each(|side| state.borders(side, region).count() as i16),
                ),
            };
            let first = step.side.unwrap_or(Side::Royalist);
            let both = [first, first.enemy()]
                .map(|side| format!("{} {}", pack.sides[side].name, numbers[side]));
            Label {
                detail: Some(format!("{what}: {}", join(both, ", "))),
                ..Label::new(region, pack.region_name(region))
            }
        }
        Command::StandIn { player } => {
            let busy = game::commands_of(state, player);
            let detail = if busy == 0 {
                "free".to_owned()
            } else {
                format!("has {} to fight", count(busy, "battle"))
            };
            Label {
                detail: Some(detail),
                ..Label::new(player, state.name(player))
            }
        }
        Command::Back { players } => Label::new(
            &join(players, " "),
            format!(
                "{} is back",
                join(players.iter().map(|player| state.name(player)), ", ")
            ),
        ),
        Command::Pass { .. } => Label::new("pass", "Pass"),
        Command::Direct { direction } => match &**direction {
            Direction::Battle { .. } => Label::new("battle", "Set up a battle"),
            Direction::Advance { .. } => Label::new("advance", "Begin the next period"),
            Direction::End { winner } => {
                let how = winner.side().map_or("in a draw".to_owned(), |side| {
                    format!("won by {}", pack.side(side))
                });
                Label::new(&format!("end-{winner}"), format!("End the campaign, {how}"))
            }
            Direction::Deal { .. } | Direction::Hold { .. } => Label::default(),
        },
        Command::Choose { unit } => {
            let card = step.card.as_ref().and_then(|card| pack.card(card));
            let phrase = card.and_then(|card| card.option_phrase(pack, unit));
            Label::new(
                unit,
                phrase.map_or(unit.to_string(), |phrase| capitalised(&phrase)),
            )
        }
        Command::Reroll { unit: None } => Label::new("none", "Keep the dice as they are"),
        Command::Reroll { unit: Some(unit) } => {
            let now = force().and_then(|force| {
                Some((
                    force.recruit_dice.as_ref()?.get(unit)?,
                    force.recruits.as_ref()?.get(unit)?,
                ))
            });
            let (face, units) = now.unwrap_or((&0, &0));
            Label {
                detail: Some(format!(
                    "the die shows {face}, for {}",
                    count(units, "unit")
                )),
                ..Label::new(unit, pack.unit_name(unit))
            }
        }
        Command::Action {
            royalist,
            parliament,
            ..
        } => {
            let picks = || [royalist, parliament].into_iter().flatten();
            Label::new(
                &join(picks(), " "),
                join(picks().map(|pick| action_name(state, pick)), " and "),
            )
        }
        Command::Result { battle, winner, .. } => state
            .battle(*battle)
            .map(|battle| winner_label(state, battle, *winner))
            .unwrap_or_default(),
        // Each of these is a step's only option, or none of its options.
        Command::Roll(_)
        | Command::Next
        | Command::SealAction { .. }
        | Command::OpenAction { .. }
        | unoffered!() => Label::default(),
    }
}

pub fn winner_label(state: &State, battle: &Battle, winner: Winner) -> Label {
    let Some(side) = winner.side() else {
        return Label::new(winner.id(), "A draw");
    };
    Label {
        commander: battle.forces[side]
            .commander()
            .map(|player| state.name(player).to_owned()),
        ..Label::new(side.id(), &state.pack.sides[side].name)
    }
}

pub fn action_name<'a>(state: &'a State, pick: &'a str) -> &'a str {
    if pick == LEFT_TO_DICE {
        "Leave it to dice"
    } else {
        state.pack.pre_battle.action_name(pick)
    }
}
