//! The audit of a roll, a battle or a player.

use std::collections::HashSet;

use maud::{Markup, html};

use crate::app::{AuditSubject, Outcome, Request};
use crate::base::Result;
use crate::report::audit::{Audit, RollAudit, SumAudit};
use crate::report::wording;
use crate::web::fields::Fields;
use crate::web::forms::Form;
use crate::web::layout::View;
use crate::web::spelling::plain;
use crate::web::visit::Visit;
use crate::web::{address, drawing};

/// None if an address names no part of the campaign.
pub fn subject(query: &Fields) -> Result<Option<AuditSubject>> {
    let battle = query
        .get("battle")
        .map(|battle| AuditSubject::Battle(battle.into()));
    let player = query
        .get("player")
        .map(|player| AuditSubject::Player(player.into()));
    Ok(query
        .number("roll")?
        .map(AuditSubject::Roll)
        .or(battle)
        .or(player))
}

pub fn page(visit: &Visit) -> Result<View> {
    let Some(subject) = subject(&visit.query)? else {
        return Ok(questions(visit));
    };
    let Outcome::Audited(audited) = visit.read(Request::Audit {
        subject,
        stats: false,
    })?
    else {
        unreachable!("an audit was asked for")
    };
    Ok(View::new(
        format!("Audit of {}", audited.audit.subject),
        answer(visit, &audited.audit),
    ))
}

fn questions(visit: &Visit) -> View {
    let form = Form::showing(&visit.query);
    let ask = |id: &str, question: &str, field: Markup| {
        html! { section .panel { h2 { (question) } form method="get" data-form=(id) { (field) button { "Look into it" } } } }
    };
    let body = html! {
        p .lead { "Any die or card, wherever it is shown, leads to how it came about. Or start from the complaint." }
        div .tiles {
            @if !visit.state().battles.is_empty() { (ask("battle", "“Why did they get five cards?”", form.select("battle", "The battle", visit.battles()))) }
            (ask("roll", "“That was never a 6”", form.input("number", "roll", "The roll's number, from its sheet", "")))
            (ask("player", "“They are up to something”", form.select("player", "The player", visit.players())))
            section .panel { h2 { "“These dice are rigged”" } a .button href=(visit.at("dice")) { "See how they have fallen" } }
            section .panel { h2 { "“The ledger has been doctored”" } a .button href=(visit.at("check")) { "Check a receipt or a copy" } }
        }
    };
    View::titled("Disputes", body)
}

fn answer(visit: &Visit, audit: &Audit) -> Markup {
    let (leading, mut later) = audit.sums_to_lead_and_follow();
    let entry =
        |seq: u32| html! { a href=(visit.at(&format!("history?at={seq}"))) { "Entry " (seq) } };
    let asked = visit
        .query
        .texts
        .iter()
        .map(|(name, text)| format!("{}={}", address::escaped(name), address::escaped(text)));
    let mut rules_given = HashSet::new();
    html! {
        p .when { "Audit of " (audit.subject) }
        @for (place, sentence) in audit.answer.iter().enumerate() {
            @if place == 0 { h1 .bad[!audit.consistent] { (plain(sentence)) } } @else { p .lead { (plain(sentence)) } }
        }
        div .tiles { @for each in leading { (sum(visit, each)) } }
        @if !audit.flags.is_empty() {
            h2 { "Worth a second look" }
            @for flag in &audit.flags { p .notice { (entry(flag.entry)) ": " (flag.says) } }
        }
        @if !audit.rulings.is_empty() { h2 { "Rulings" } }
        @for ruling in &audit.rulings {
            p { (entry(ruling.entry)) @if ruling.void { " (undone)" } ": " q { (ruling.reason) } " " (ruling.outcome.join(" ")) }
            @for rule in &ruling.waives { p .quiet { "It set aside: " (rule) } }
        }
        h2 { "The rolls" }
        ol .log {
            @for group in audit.groups() {
                li .void[group[0].void] {
                    p .quiet { (entry(group[0].entry)) " · " (group[0].time) @if let Some(by) = &group[0].by { " · " (by) } }
                    (rolls(visit, group))
                    @if rules_given.insert(&group[0].rule) { p .quiet { "The rule: " (group[0].rule) } }
                    @for each in later.take_for(group) { (sum(visit, each)) }
                }
            }
        }
        @for each in later.rest() { (sum(visit, each)) }
        h2 { "What is and is not proved" }
        @for line in &audit.proof { p { (plain(line)) } }
        p .buttons {
            a .button .second href=(visit.at(&format!("print/audit?{}", itertools::join(asked, "&")))) { "Print this" }
            a .button .second href=(visit.at("check")) { "Check a receipt" }
            @for other in &audit.other_battles { a .button .second href=(visit.at(&format!("disputes?battle={other}"))) { "Battle " (other) ", in the same region" } }
        }
    }
}

fn rolls(visit: &Visit, group: &[RollAudit]) -> Markup {
    html! {
        p { b { "For " (group[0].purpose) @if group[0].void { ", undone" } ": " (wording::rolls(group.iter().map(|roll| roll.number))) } }
        (drawing::rolls(visit, group.iter().filter_map(|roll| Some(visit.campaign.roll(roll.number)?.1))))
        @for sentence in group[0].outcome_in_brief.iter() { p { (sentence) } }
        @for alike in group.chunk_by(|a, b| a.origin == b.origin) {
            p .quiet { (alike[0].origin) @if let Some(seal) = alike[0].first_seal() { " The phrase was " q { (seal.phrase) } "." } }
        }
    }
}

fn sum(visit: &Visit, sum: &SumAudit) -> Markup {
    html! {
        section .panel {
            p { b { (sum.says) @if sum.void { " (undone)" } } }
            ul {
                @for term in &sum.terms {
                    li { @match term.causes.first().map(|cause| cause.origin) {
                        Some(cause) => {
                            @let place = cause.roll.map_or(format!("history?at={}", cause.entry), |roll| format!("disputes?roll={roll}"));
                            a href=(visit.at(&place)) { (term.says) }
                        },
                        None => (term.says),
                    } }
                }
            }
        }
    }
}
