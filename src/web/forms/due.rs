//! The forms that take the step that is due. Each is None for a reader who must wait.

use maud::{Markup, html};

use super::dice::{phrase, read_table};
use crate::app::{self, App, Choice, Move, Need, NextStep, Skill};
use crate::base::text::{capitalised, sha256_hex};
use crate::base::{Error, Id, Result, Side};
use crate::dice::StepName;
use crate::game::{Command, TableInput};
use crate::ledger::Receipt;
use crate::report::next;
use crate::web::address::Page;
use crate::web::controls::{Form, hidden, option};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::STATED_ACTION;
use crate::web::vocabulary::{Field, PlayVerb, YES};

/// Tells one step's form from the next's, so that what was typed for one is not offered for the other.
fn about(visit: &Visit, step: &NextStep) -> Markup {
    let state = visit.state();
    let moment = (
        state.battles.len(),
        state.calendar.year,
        state.order.turns_this_year,
    );
    html! {
        (hidden(Field::About, &sha256_hex(format!("{moment:?} {}", step.says))[..8]))
        @if visit.takes_over() { (hidden(Field::For, YES)) }
    }
}

/// `is_urged` is false for a reader who may roll, but is not the one that the step waits for.
pub fn roll(visit: &Visit, step: &NextStep, is_urged: bool) -> Option<Markup> {
    let needs_phrase = step.needs == Some(Need::Phrase);
    let form = |form: Form| {
        html! {
            @if needs_phrase {
                ({
                    form.required(
                        Field::Phrase,
                        "A new phrase from an opponent: any few words",
                    )
                })
                p.quiet {
                    "The dice are sealed. A phrase that the keeper did not choose means that nobody can foresee them."
                }
            } @else if visit.campaign.needs_phrase(&Command::Next) { (phrase(visit, form)) }
            p.buttons {
                button.second[!is_urged] {
                    @if step.is_draw { "Draw" } @else { "Roll" }
                    @if !is_urged { " for them" }
                }
                @if visit.may(Move::Next) {
                    button.second name=(Field::All.id()) value=(YES) { "Roll all that is due" }
                }
            }
        }
    };
    visit
        .may(Move::Roll(TableInput::default()))
        .then(|| visit.forms.post(PlayVerb::Roll, form))
}

pub fn read_roll(sent: &Fields) -> Result<Move> {
    match sent.has(Field::All) {
        true => Ok(Move::Next),
        false => read_table(sent).map(Move::Roll),
    }
}

pub fn typed_roll(visit: &Visit, step: &NextStep) -> Option<Markup> {
    let title = if step.is_draw {
        "We drew real cards"
    } else {
        "We rolled real dice"
    };
    let form = visit.forms.folded(PlayVerb::TypedRoll, title, |form| {
        html! {
            (about(visit, step))
            @if step.is_draw {
                @let label = "The cards, by number or name, with commas between";
                (form.cards(Field::Cards, label, app::cards_to_draw(visit.state())))
            }
            @if !step.is_draw || step.step == StepName::Terrain {
                (form.text(Field::Dice, "What the dice show, in order, such as 3 5"))
            }
            button { "Record them" }
        }
    });
    let any_faces = TableInput {
        dice: Some(Vec::new()),
        ..TableInput::default()
    };
    // Sealed dice take real ones only by a ruling.
    let takes_them = visit.takes_real_dice();
    (takes_them && visit.may(Move::Roll(any_faces))).then_some(form)
}

pub fn read_typed_roll(sent: &Fields) -> Result<Move> {
    let table = read_table(sent)?;
    if table.dice.is_none() && table.cards.is_none() {
        return Err(Error::refused("No dice or cards were given.")
            .hint("Write what fell, or let Muster roll."));
    }
    Ok(Move::Roll(table))
}

pub fn choices(visit: &Visit, step: &NextStep) -> Option<Markup> {
    let offered: Vec<&Choice> = step
        .choices
        .iter()
        .filter(|choice| visit.may(choice.request.clone()))
        .collect();
    offered.first()?;
    Some(visit.forms.post(PlayVerb::Choose, |_| {
        html! {
            (about(visit, step))
            div.choices {
                @for Choice { label, .. } in offered {
                    button.second name=(Field::Choice.id()) value=(label.id) {
                        b { (label.name) }
                        @if let Some(detail) = &label.detail {
                            small { (capitalised(detail)) }
                        }
                    }
                }
            }
        }
    }))
}

/// A tap on the map only picks a target out, since a finger can slip. This commits to it.
pub fn attack(visit: &Visit, step: &NextStep, picked: Option<&Choice>) -> Markup {
    let pass = step
        .choices
        .iter()
        .find(|choice| matches!(choice.request, Move::Pass { .. }));
    visit.forms.post(PlayVerb::Choose, |form| {
        html! {
            (about(visit, step))
            div.buttons {
                @if let Some(Choice { label, .. }) = picked {
                    button name=(Field::Choice.id()) value=(label.id) { "Attack " (label.name) }
                } @else if let Some(Choice { label, .. }) = pass {
                    button.second name=(Field::Choice.id()) value=(label.id) { (label.name) }
                }
                @if visit.state().may_be_big() { (form.tick(Field::Big, "A big game")) }
            }
        }
    })
}

pub fn read_choice(sent: &Fields, app: &App, seen: &Receipt) -> Result<Move> {
    Ok(match app.choice_offered(seen, &sent.text(Field::Choice))? {
        Move::Attack { region, .. } => Move::Attack {
            region,
            big: sent.has(Field::Big),
            ruling: sent.optional(Field::Ruling),
        },
        offered => offered,
    })
}

/// A pick that a side could make now, to ask who may.
pub fn any_secret_action(visit: &Visit, side: Side) -> Option<Move> {
    let action = app::open_actions(visit.state(), side).first()?.to_string();
    Some(Move::SecretAction {
        side: side.to_string(),
        action,
    })
}

/// It ends on the same button whatever is picked, so the pointer tells the next player nothing.
pub fn secret_action(visit: &Visit, step: &NextStep, side: Side) -> Option<Markup> {
    let (state, pack) = (visit.state(), &visit.state().pack);
    let described = |pick: Id| {
        let action = pack
            .pre_battle
            .actions
            .iter()
            .find(|action| action.id == pick);
        let effect = action.map_or(
            "A die picks, once the other side has.".to_owned(),
            |action| action.effect(pack),
        );
        (
            pick.to_string(),
            html! {
                b { (next::action_name(state, &pick)) }
                small { (effect) }
            },
        )
    };
    let picks = app::open_actions(state, side)
        .into_iter()
        .map(described)
        .collect();
    visit.may(any_secret_action(visit, side)?).then(|| {
        visit
            .forms
            .post_as(&format!("secret-{side}"), PlayVerb::Secret, |form| {
                let turn = step.battle.and_then(|number| {
                    Some(state.battle(number).ok()?.manoeuvres.as_ref()?.turns.len())
                });
                html! {
                    ({
                        hidden(
                            Field::About,
                            format!("{}-{}", step.battle.unwrap_or(0), turn.unwrap_or(0)),
                        )
                    })
                    @if visit.takes_over() { (hidden(Field::For, YES)) }
                    (hidden(Field::Side, side))
                    ({
                        form.radios(
                            Field::Choice,
                            &format!("For {}", pack.side(side)),
                            picks,
                            None,
                        )
                    })
                    p.buttons {
                        button { "Seal this action" }
                    }
                }
            })
    })
}

pub fn read_secret_action(sent: &Fields) -> Move {
    Move::SecretAction {
        side: sent.text(Field::Side),
        action: sent.text(Field::Choice),
    }
}

pub fn reveal(visit: &Visit) -> Option<Markup> {
    visit.may(Move::OpenAction { key: String::new() }).then(|| {
        visit.forms.post(PlayVerb::Open, |form| {
            html! {
                // Both sides have picked, so a key that is kept here is no secret any more.
                @match app::kept_action_key(&visit.campaign, visit.site.host) {
                    Some(key) => (hidden(Field::Key, key)),
                    None => {
                        p {
                            "It was sealed on another device, and its key stayed there. "
                            "Without the key, the keeper can "
                            @if visit.may_rule() {
                                a href=(visit.at(Page::Right).at(STATED_ACTION)) { "state the action" }
                            } @else { "state the action" }
                            "."
                        }
                        ({
                            form.required(
                                Field::Key,
                                "The key, if it was sealed in a terminal",
                            )
                        })
                    }
                }
                button { "Reveal the action" }
            }
        })
    })
}

pub fn read_reveal(sent: &Fields) -> Move {
    Move::OpenAction {
        key: sent.text(Field::Key),
    }
}

/// Whether Muster could take this step for its side.
fn could_leave_to_muster(visit: &Visit, step: &NextStep) -> bool {
    let is_the_players =
        matches!(step.step, StepName::Wait | StepName::Result) || step.needs == Some(Need::Key);
    let needs_reseal = step
        .choices
        .iter()
        .any(|choice| matches!(choice.request, Move::Reseal { .. }));
    !is_the_players && !needs_reseal && may_leave_to_muster(visit)
}

fn may_leave_to_muster(visit: &Visit) -> bool {
    visit.may(Move::Auto {
        side: None,
        skill: Skill::Veteran,
        to_end: false,
    })
}

/// For a step of the side that Muster plays, which it has not taken by itself.
pub fn musters_move(visit: &Visit, step: &NextStep) -> Option<Markup> {
    let side = visit
        .state()
        .house
        .musters_side()
        .filter(|&side| step.side == Some(side) && step.needs.is_none())?;
    let fields = html! {
        (hidden(Field::Side, side))
        p {
            button { "Let Muster move" }
        }
    };
    could_leave_to_muster(visit, step)
        .then(|| visit.forms.post_as("reply", PlayVerb::Auto, |_| fields))
}

/// It starts at the one side that is due, since playing both to the end would finish the war.
pub fn auto(visit: &Visit, step: &NextStep) -> Option<Markup> {
    let skills = vec![
        option(Skill::Veteran, "As a veteran"),
        option(Skill::Random, "At random"),
    ];
    let usual = step
        .side
        .or(visit.state().house.musters_side())
        .unwrap_or(Side::Parliament);
    let mut sides = visit.sides();
    sides.retain(|(side, _)| step.is_roll || step.side.is_none_or(|due| due.id() == side));
    sides.push(option("", "Both sides"));
    let is_fighting = step.step == StepName::Result && may_leave_to_muster(visit);
    (is_fighting || could_leave_to_muster(visit, step)).then(|| {
        visit.forms.folded(PlayVerb::Auto, "Let Muster play", |form| {
            html! {
                p.quiet {
                    "The record says that it chose. To give it a side for good, look under Put things right."
                }
                (form.select(Field::Skill, "How", skills))
                @if is_fighting {
                    ({
                        form.radios(
                            Field::On,
                            "How far",
                            vec![option(YES, "To the end of the war, results and all")],
                            None,
                        )
                    })
                } @else {
                    (form.select_from(Field::Side, "For", sides, usual.id()))
                    ({
                        form.tick(
                            Field::On,
                            "Go on until a player is needed. For both sides, that is to the end of the war",
                        )
                    })
                }
                (phrase(visit, form))
                button { "Let Muster play" }
            }
        })
    })
}

pub fn read_auto(sent: &Fields) -> Move {
    Move::Auto {
        skill: sent.text(Field::Skill).parse().unwrap_or(Skill::Veteran),
        side: sent.optional(Field::Side),
        to_end: sent.has(Field::On),
    }
}
