//! Where the campaign stands, and what comes next.

use itertools::join;

use crate::app::Move;
use crate::app::{self, Need, NextStep};
use crate::base::Side;
use crate::base::text::{capitalised, count};
use crate::campaign::Campaign;
use crate::cli::out::{COMMAND, FAINT, GOOD, Out, PLAIN, STRONG, colours};
use crate::dice::StepName;
use crate::game::Direction;
use crate::game::{Command, LEFT_TO_DICE, Player, State};
use crate::pack::house::RETAINED_BY_PLAYER;
use crate::report::tallies;
use crate::report::{status, tables, wording};
use crate::words;

pub fn standing(out: &Out, campaign: &Campaign) {
    let state = campaign.state();
    let pack = &state.pack;
    let when = wording::now(state);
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
        let regions = pack
            .regions
            .iter()
            .filter(|region| state.holder(&region.id) == holder);
        regions
            .map(|region| region.name.as_str())
            .collect::<Vec<_>>()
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
        let kept = state
            .retained(side)
            .map(|(card, owner)| match &owner.player {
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
    if let Some(points) = wording::points(state) {
        out.line(points);
    }
    if state.has_free_region() {
        out.styled(&[
            (STRONG, "Free"),
            (PLAIN, ": "),
            (PLAIN, &held_by(None).join(", ")),
        ]);
    }
    tallies::lines(state, |_| true)
        .iter()
        .for_each(|line| out.line(line.to_string()));
    if !state.order.seats.is_empty() && state.ending.is_none() {
        out.line(format!(
            "Order of play: {}",
            join(
                state
                    .order
                    .seats
                    .iter()
                    .map(|seat| state.name(&seat.player)),
                ", "
            )
        ));
    }
    for (index, seat) in state
        .order
        .seats
        .iter()
        .enumerate()
        .filter(|_| state.ending.is_none())
    {
        if let Some(meeting) = tables::meeting(state, index) {
            out.line(format!("  {} {meeting}", state.name(&seat.player)));
        }
    }
    if let Some(absences) = tables::absences(state) {
        out.line(absences);
    }
    for battle in state
        .battles_after(state.calendar.battles_before_year)
        .filter(|battle| battle.is_open())
    {
        let stage = if battle.is_ready() {
            "ready to fight"
        } else {
            "being prepared"
        };
        out.line(format!(
            "Unfinished: {}, {}, {stage}",
            wording::battle(state, battle),
            wording::opponents(state, battle)
        ));
    }
    if let Some(ending) = &state.ending {
        out.line(wording::ending(state, ending));
    }
    receipt(out, campaign);
}

pub fn receipt(out: &Out, campaign: &Campaign) {
    out.styled(&[(FAINT, &format!("Receipt: {}", campaign.receipt()))]);
}

pub fn outlook(out: &Out, state: &State) {
    let outlook = tables::outlook(state);
    out.line(outlook.says);
    if let Some(other) = outlook.offer {
        out.line(other.says);
        offer(
            out,
            &[(
                "Play it that way".into(),
                format!(
                    "umpire set {} --reason \"so that everyone plays\"",
                    other.set
                ),
            )],
        );
    }
}

pub fn tonight(out: &Out, state: &State) {
    for sitting in tables::tonight(state) {
        out.styled(&[(STRONG, &sitting.title)]);
        sitting
            .tables
            .iter()
            .chain(&sitting.spare)
            .for_each(|line| out.line(format!("  {line}")));
    }
}

pub fn score(out: &Out, state: &State) {
    let score =
        Side::BOTH.map(|side| format!("{} {}", state.pack.sides[side].name, state.score()[side]));
    out.styled(&[
        (PLAIN, "Regions: "),
        (colours(Side::Royalist), &score[0]),
        (PLAIN, ", "),
        (colours(Side::Parliament), &score[1]),
    ]);
}

pub fn next(out: &Out, campaign: &Campaign) {
    let state = campaign.state();
    out.line("");
    let pending = app::next_steps(campaign);
    if state.ending.is_some() {
        out.styled(&[(GOOD, "The campaign is over.")]);
        return offer(out, &[("Print the book".into(), "print book".into())]);
    }
    if pending
        .first()
        .is_some_and(|step| step.step == StepName::Result)
    {
        if Side::BOTH.iter().any(|&side| state.team(side).count() > 1) {
            tonight(out, state);
        }
        let seconds = app::second_commanders(state).into_iter();
        offer(
            out,
            &seconds
                .map(|choice| {
                    (
                        choice.label.to_string(),
                        words::line(&choice.request.in_words_of(&state.pack)),
                    )
                })
                .collect::<Vec<_>>(),
        );
        out.styled(&[
            (STRONG, "Next: "),
            (PLAIN, "Print the setup sheets, if you have not."),
        ]);
        offer(out, &[("Setup sheets".into(), "print battle".into())]);
    }
    for step in &pending {
        out.styled(&[(STRONG, "Next: "), (PLAIN, &step.says)]);
        step.explains
            .iter()
            .for_each(|explains| out.styled(&[(FAINT, &format!("  {explains}"))]));
        offer(out, &offers(campaign, step));
    }
}

fn offers(campaign: &Campaign, step: &NextStep) -> Vec<(String, String)> {
    let offer = |label: &str, arguments: &str| (label.to_owned(), arguments.to_owned());
    let choices = step.choices_as_asked(campaign.state());
    let mut lines = choices
        .iter()
        .map(|choice| words::line(&choice.request.clone().in_words_of(&campaign.state().pack)));
    if step.needs == Some(Need::Key) {
        return vec![offer("With the key that sealing gave", "action --open KEY")];
    }
    if step.step == StepName::Umpire {
        return directions(campaign.state(), step);
    }
    if step.is_roll {
        let phrase = |command| {
            if campaign.needs_phrase(&command) {
                " --phrase \"THEIR PHRASE\""
            } else {
                ""
            }
        };
        let mut offers = vec![
            offer("Just this", &format!("roll{}", phrase(Command::roll()))),
            offer("All that is due", &format!("next{}", phrase(Command::Next))),
        ];
        let typed = if step.is_draw {
            "roll --cards CARD,..."
        } else {
            "roll --dice FACE,..."
        };
        offers.extend(
            campaign
                .history()
                .seal
                .is_none()
                .then(|| offer("As it fell at the table", typed)),
        );
        return offers;
    }
    if step.step == StepName::Action && step.side.is_none() {
        let against_dice = lines
            .find(|line| line.ends_with(LEFT_TO_DICE))
            .unwrap_or_default();
        return vec![
            offer("Each side is asked, unseen", "action"),
            offer("Against the dice", &against_dice),
            offer("At a distance", "action --seal SIDE ACTION"),
        ];
    }
    choices
        .iter()
        .map(|choice| capitalised(&choice.label.to_string()))
        .zip(lines)
        .collect()
}

/// A battle's line has room for its place and its armies, and one line does for every ending.
fn directions(state: &State, step: &NextStep) -> Vec<(String, String)> {
    let offered = step.choices.iter().filter_map(|choice| {
        let (label, mut asked) = (choice.label.name.clone(), choice.request.clone());
        match &mut asked {
            Move::Direct(Direction::Battle { place, armies, .. }) => {
                *place = Some(String::new());
                armies.extend(state.pack.listed_units().next().is_none().then(String::new));
            }
            Move::Direct(Direction::End { .. }) => return None,
            _ => {}
        }
        Some((label, words::line(&asked)))
    });
    let may_end = step
        .choices
        .iter()
        .any(|choice| matches!(choice.request, Move::Direct(Direction::End { .. })));
    let others = [
        ("Change a tally", "tally NAME AMOUNT --for OWNER", true),
        (
            "Roll on a table",
            "roll --table NAME",
            !state.pack.tables.is_empty(),
        ),
        (
            "Deal cards",
            "deal BATTLE SIDE N",
            !state.pack.cards.is_empty() && !may_end,
        ),
        (
            "Give a region",
            "hold REGION SIDE",
            !state.pack.regions.is_empty(),
        ),
        ("End the campaign", "end WINNER", may_end),
    ];
    let others = others.into_iter().filter(|other| other.2);
    offered
        .chain(others.map(|(label, line, _)| (label.to_owned(), line.to_owned())))
        .collect()
}

/// Each choice in words, and then its line to paste.
pub fn offer(out: &Out, offers: &[(String, String)]) {
    let width = offers
        .iter()
        .map(|(label, _)| label.chars().count())
        .max()
        .unwrap_or(0)
        .min(60);
    for (label, arguments) in offers {
        out.styled(&[
            (PLAIN, &format!("  {label:width$}  ")),
            (COMMAND, &out.command(arguments)),
        ]);
    }
}
