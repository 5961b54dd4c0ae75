//! `status`, and the account of what happened and what comes next that follows every move.

use clap::Args;
use itertools::join;
use serde::Serialize;

use super::context::Context;
use super::out::{COMMAND, FAINT, GOOD, Out, PLAIN, STRONG, colours};
use crate::base::text::{capitalised, count};
use crate::base::{Result, Side};
use crate::campaign::Campaign;
use crate::dice::StepName;
use crate::game::{LEFT_TO_DICE, Player, State};
use crate::pack::house::RETAINED_BY_PLAYER;
use crate::report::next::{self, Pending};
use crate::report::{status, wording};

/// Where we were, the score, retained cards, and what is due
#[derive(Args)]
#[command(after_help = "Examples:\n  muster status\n  muster status --at 40")]
pub struct Status;

impl Status {
    pub fn run(self, context: &Context) -> Result<()> {
        let (campaign, out) = (context.open()?, &context.out);
        if out.json {
            out.json(&status::status(&campaign));
        } else {
            show_standing(out, &campaign);
            show_next(out, campaign.state());
        }
        Ok(())
    }
}

/// The new status, as a command that writes gives it, with what that command has to add.
pub fn give_json(out: &Out, campaign: &Campaign, extra: impl Serialize) {
    #[derive(Serialize)]
    struct Both<'a, T> {
        #[serde(flatten)]
        status: status::Status<'a>,
        #[serde(flatten)]
        extra: T,
    }
    if out.json {
        out.json(&Both { status: status::status(campaign), extra });
    }
}

pub fn show_standing(out: &Out, campaign: &Campaign) {
    let state = campaign.state();
    let pack = &state.pack;
    let when = wording::when(
        state.calendar.year,
        state.calendar.season,
        state.calendar.month,
        state.calendar.round.filter(|_| state.ending.is_none()),
    );
    let when = if when.is_empty() { "a one-off battle" } else { &when };
    out.styled(&[
        (STRONG, &state.founding.name),
        (PLAIN, &format!(": {when}")),
        (FAINT, &format!(" ({} rules)", pack.rules)),
    ]);
    if let Some(last) = status::last_battle(campaign) {
        out.line(format!("Last fought: {last}"));
    }
    out.line("");
    let held_by = |holder: Option<Side>| {
        let regions = pack.regions.iter().filter(|region| state.holder(&region.id) == holder);
        regions.map(|region| region.name.as_str()).collect::<Vec<_>>()
    };
    let wins = state.wins();
    for side in Side::BOTH {
        let player = |player: &Player| match wins.get(&player.id) {
            Some(wins) => format!("{} ({})", player.name, count(wins, "win")),
            None => player.name.clone(),
        };
        out.styled(&[
            (colours(side), &pack.sides[side].name),
            (PLAIN, ": "),
            (PLAIN, &join(state.team(side).map(player), ", ")),
        ]);
        let regions = held_by(Some(side));
        if !pack.regions.is_empty() {
            out.field(&count(regions.len(), "region"), 10, &regions.join(", "));
        }
        let kept = state.retained(side).map(|(card, owner)| match &owner.player {
            Some(player) if state.house.has(RETAINED_BY_PLAYER) => {
                format!("{} ({})", pack.card_name(card), state.name(player))
            }
            _ => pack.card_name(card),
        });
        let kept = join(kept, "; ");
        if !kept.is_empty() {
            out.field("retained", 10, &kept);
        }
    }
    if state.has_free_region() {
        out.styled(&[(STRONG, "Free"), (PLAIN, ": "), (PLAIN, &held_by(None).join(", "))]);
    }
    if !state.order.seats.is_empty() && state.ending.is_none() {
        out.line(format!(
            "Order of play: {}",
            join(state.order.seats.iter().map(|seat| state.name(&seat.player)), ", ")
        ));
    }
    for battle in state.battles_after(state.calendar.battles_before_year).filter(|battle| battle.is_open()) {
        let stage = if battle.is_ready() { "ready to fight" } else { "being prepared" };
        out.line(format!(
            "Unfinished: {}, {}, {stage}",
            wording::battle(state, battle),
            wording::opponents(state, battle)
        ));
    }
    if let Some(ending) = &state.ending {
        out.line(wording::ending(state, ending));
    }
    out.styled(&[(FAINT, &format!("Receipt: {}", campaign.receipt()))]);
}

pub fn show_score(out: &Out, state: &State) {
    let score = Side::BOTH.map(|side| format!("{} {}", state.pack.sides[side].name, state.score()[side]));
    out.styled(&[
        (PLAIN, "Regions: "),
        (colours(Side::Royalist), &score[0]),
        (PLAIN, ", "),
        (colours(Side::Parliament), &score[1]),
    ]);
}

pub fn show_next(out: &Out, state: &State) {
    out.line("");
    let pending = next::pending(state);
    if state.ending.is_some() {
        out.styled(&[(GOOD, "The campaign is over.")]);
        return offer(out, &[("Print the book".into(), "print book".into())]);
    }
    if pending.first().is_some_and(|step| step.step == StepName::Result) {
        out.styled(&[(STRONG, "Next: "), (PLAIN, "Print the setup sheets, if you have not.")]);
        offer(out, &[("Setup sheets".into(), "print battle".into())]);
    }
    for step in &pending {
        out.styled(&[(STRONG, "Next: "), (PLAIN, &step.says)]);
        offer(out, &offers(step));
    }
}

fn offers(step: &Pending) -> Vec<(String, String)> {
    let offer = |label: &str, arguments: &str| (label.to_owned(), arguments.to_owned());
    let phrase = if step.needs.contains(&"phrase") { " --phrase \"THEIR PHRASE\"" } else { "" };
    match step.step {
        _ if step.needs.contains(&"key") => {
            vec![offer("With the key that sealing gave", "action --open KEY")]
        }
        _ if step.is_roll => {
            let typed = if step.is_draw { "roll --cards CARD,..." } else { "roll --dice FACE,..." };
            let mut offers = vec![
                offer("Just this", &format!("roll{phrase}")),
                offer("All that is due", &format!("next{phrase}")),
            ];
            offers.extend(phrase.is_empty().then(|| offer("As it fell at the table", typed)));
            offers
        }
        StepName::Action if step.side.is_none() => vec![
            offer("Each side is asked, unseen", "action"),
            offer(
                "Against the dice",
                &step
                    .options
                    .iter()
                    .map(|o| o.join(" "))
                    .find(|o| o.ends_with(LEFT_TO_DICE))
                    .unwrap_or_default(),
            ),
            offer("At a distance", "action --seal SIDE ACTION"),
        ],
        _ => step
            .labels
            .iter()
            .map(|label| capitalised(label))
            .zip(step.options.iter().map(|words| words.join(" ")))
            .collect(),
    }
}

/// Each choice in words, and then its line to paste.
pub fn offer(out: &Out, offers: &[(String, String)]) {
    let width = offers.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0).min(60);
    for (label, arguments) in offers {
        out.styled(&[(PLAIN, &format!("  {label:width$}  ")), (COMMAND, &out.command(arguments))]);
    }
}
