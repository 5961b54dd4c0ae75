//! The step that is due, with a way to take it for whoever may.

use maud::{Markup, html};

use super::map::Lit;
use super::{battles, turnout};
use crate::app::{self, Choice, Leave, Move, Need, NextStep, Role};
use crate::base::Side;
use crate::base::text::{capitalised, count};
use crate::dice::StepName;
use crate::report::next;
use crate::web::address::{Link, Page, Place, Printable};
use crate::web::forms::directing;
use crate::web::forms::due;
use crate::web::visit::Visit;
use crate::web::vocabulary::DirectionVerb;
use crate::web::vocabulary::{BattleView, Field, PlayVerb, YES};

pub fn section(visit: &Visit) -> Markup {
    let prompt = visit.prompt();
    html! {
        h1 { (prompt.says) }
        @match visit.steps().first() {
            None => (ending(visit)),
            Some(step) if is_fighting(step) => (to_fight(visit, prompt.battle)),
            Some(step) if step.step == StepName::Umpire => p.quiet { (next::purpose(step.step)) },
            Some(step) => (to_do(visit, step, prompt.is_yours || visit.role == Role::Keeper)),
        }
    }
}

pub fn is_fighting(step: &NextStep) -> bool {
    step.step == StepName::Result && step.battle.is_some() && !step.is_roll
}

fn ending(visit: &Visit) -> Markup {
    let replay = visit
        .at(Page::History)
        .with(Field::At, 1)
        .with(Field::Replay, YES);
    html! {
        p.buttons {
            a.button href=(visit.at(Printable::Book)) { "Print the campaign book" }
            @if !visit.state().pack.regions.is_empty() || !visit.state().game.spec().umpired {
                a.button.second href=(replay) { "Replay the war" }
            }
        }
    }
}

fn to_fight(visit: &Visit, own: Option<u32>) -> Markup {
    let own = own.and_then(|number| visit.state().battle(number).ok());
    html! {
        @if own.is_some() || visit.role == Role::Keeper {
            p.quiet { (next::purpose(StepName::Result)) }
        }
        @if let Some(battle) = own {
            @let view = |view: BattleView| visit.at(Place::battle(battle.number)).at(view);
            section.panel.own-battle {
                (battles::forces(visit, battle))
                p.buttons {
                    a.button href=(view(BattleView::Setup)) { "See your army" }
                    a.button.second href=(view(BattleView::Result)) { "Give the result" }
                }
            }
        }
        @if visit.role == Role::Keeper {
            p.buttons {
                a.button href=(visit.at(Printable::Sheets)) { "Print the setup sheets" }
            }
        }
    }
}

fn to_do(visit: &Visit, step: &NextStep, is_urged: bool) -> Markup {
    let controls = match step.step {
        _ if step.is_roll => rolling(visit, step, is_urged),
        _ if step.needs == Some(Need::Key) => due::reveal(visit),
        StepName::Action => secret_actions(visit, step),
        // The map and its dock are the controls.
        _ if !targets(visit).is_empty() => {
            return html! {
                (taking_over(visit, step))
            };
        }
        _ => due::choices(visit, step),
    };
    html! {
        p.quiet {
            (who_attacks(visit, step).unwrap_or_default())
            (step.explains.as_deref().unwrap_or(next::purpose(step.step)))
        }
        (taking_over(visit, step))
        (due::musters_move(visit, step).unwrap_or_default())
        (controls.unwrap_or_default())
    }
}

/// Another's roll is folded away, or a finger that has just rolled three times would take it from habit.
fn rolling(visit: &Visit, step: &NextStep, is_urged: bool) -> Option<Markup> {
    let forms = html! { (due::roll(visit, step, is_urged)?) (due::typed_roll(visit, step).unwrap_or_default()) };
    Some(match is_urged || step.needs == Some(Need::Phrase) {
        true => forms,
        false => visit
            .forms
            .fold(PlayVerb::Roll.id(), "Are they not at hand?", forms),
    })
}

/// For one who opens the page while a battle is being prepared.
fn who_attacks(visit: &Visit, step: &NextStep) -> Option<String> {
    let state = visit.state();
    let battle = state
        .battle(step.battle?)
        .ok()
        .filter(|battle| battle.attacker.is_some())?;
    let [attacker, defender] = battle
        .sides()
        .map(|side| battle.forces[side].commander().map(|id| state.name(id)));
    Some(format!("{} attacks {}. ", attacker?, defender?))
}

fn secret_actions(visit: &Visit, step: &NextStep) -> Option<Markup> {
    let own: Vec<_> = Side::BOTH
        .into_iter()
        .filter_map(|side| due::secret_action(visit, step, side))
        .collect();
    // On one screen, the sides take it in turns.
    let first = own.first()?;
    Some(html! {
        @if own.len() > 1 {
            p { "The other side should look away." }
        }
        (first)
    })
}

/// Asks a team-mate whether they mean to make another's own move, or reminds them that they are.
fn taking_over(visit: &Visit, step: &NextStep) -> Markup {
    let secret = Side::BOTH
        .into_iter()
        .filter_map(|side| due::any_secret_action(visit, side));
    let mut moves = secret.chain(step.choices.first().map(|choice| choice.request.clone()));
    let Some(owner) = moves.find_map(|asked| match visit.leave(asked) {
        Leave::InPlaceOf(owner) => Some(owner),
        Leave::Denied | Leave::Given => None,
    }) else {
        return html! {};
    };
    let owner = visit.state().name(&owner);
    html! {
        @if visit.takes_over() {
            p.notice {
                "You are doing this in place of "
                (owner)
                ". "
                a href=(visit.at(Page::Table)) { "Leave it to them" }
            }
        } @else {
            details #take-over {
                summary { "Is " (owner) " not at hand?" }
                p {
                    "This is for "
                    (owner)
                    " to decide. You can do it in their place, and the record will say so."
                }
                a.button.second href=(visit.at(Page::Table).with(Field::For, YES)) { "Take it over" }
            }
        }
    }
}

/// The regions that this reader may attack now.
pub fn targets<'v>(visit: &'v Visit) -> Vec<&'v Choice> {
    let choices = visit.steps().iter().take(1).flat_map(|step| &step.choices);
    let targets: Vec<_> = choices
        .filter(|choice| matches!(choice.request, Move::Attack { .. }))
        .collect();
    if targets
        .first()
        .is_some_and(|first| visit.may(first.request.clone()))
    {
        targets
    } else {
        Vec::new()
    }
}

fn is_picked(visit: &Visit, target: &Choice) -> bool {
    visit.query.get(Field::Target) == Some(&target.label.id)
}

fn picking(visit: &Visit, target: &Choice) -> Link {
    let link = visit.at(Page::Table).with(Field::Target, &target.label.id);
    if visit.takes_over() {
        link.with(Field::For, YES)
    } else {
        link
    }
}

pub fn lit(visit: &Visit, target: &Choice) -> Lit {
    Lit {
        region: target.label.id.clone(),
        address: picking(visit, target),
        label: format!("Pick {}", target.label.name),
        is_target: true,
        is_picked: is_picked(visit, target),
    }
}

/// What is at stake in the region that has been tapped, and the button that attacks it.
pub fn dock(visit: &Visit, step: &NextStep, targets: &[&Choice]) -> Markup {
    let picked = targets
        .iter()
        .copied()
        .find(|target| is_picked(visit, target));
    html! {
        section.dock aria-label="Your attack" {
            p role="status" {
                @match picked {
                    Some(target) => {
                        b { (target.label.name) }
                        " "
                        (stake(visit, step, target))
                    }
                    None => {
                        b { "Tap a region with a gold edge." }
                        " "
                        (next::purpose(step.step))
                    }
                }
            }
            (due::attack(visit, step, picked))
        }
    }
}

fn stake(visit: &Visit, step: &NextStep, target: &Choice) -> String {
    let (state, region) = (visit.state(), target.label.id.as_str());
    let held = state.holder(region).map_or("is free".to_owned(), |side| {
        format!("is held by {}", state.pack.side(side))
    });
    let cards = step
        .targets
        .iter()
        .find(|each| each.region == region)
        .and_then(|each| each.cards_due)
        .zip(step.side);
    match cards {
        Some((cards, side)) => format!(
            "{held}. You would draw {}, and they {}.",
            count(cards[side], "card"),
            cards[side.enemy()]
        ),
        None => format!(
            "{held}. {}.",
            capitalised(target.label.detail.as_deref().unwrap_or_default())
        ),
    }
}

/// For a small region, a keyboard or a screen reader.
pub fn list_of_targets(visit: &Visit, step: &NextStep, targets: &[&Choice]) -> Markup {
    html! {
        details #targets {
            summary { "Pick from a list instead" }
            ul.plain {
                @for target in targets {
                    li {
                        a.row href=(picking(visit, target)) {
                            b { (target.label.name) }
                            span { "It " (stake(visit, step, target)) }
                        }
                    }
                }
            }
        }
    }
}

/// Tonight's tables, once there are battles to fight.
pub fn tables(visit: &Visit) -> Markup {
    let sittings = || turnout::sittings(visit, &app::second_commanders(visit.state()));
    html! {
        @if visit.steps().first().is_some_and(is_fighting) { (sittings()) }
    }
}

/// Under a club's own rules. The form for a battle stands open until there has been one.
pub fn directions(visit: &Visit) -> Markup {
    let battle = directing::battle(visit).map(|form| match visit.state().battles.is_empty() {
        true => html! { section.panel { h2 { "The first battle" } (form) } },
        false => visit
            .forms
            .fold(DirectionVerb::Battle.id(), "Set up a battle", form),
    });
    html! { (battle.unwrap_or_default()) (directing::the_rest(visit)) }
}
