//! The audit of a roll, a battle or a player.

use std::collections::HashSet;

use maud::{Markup, html};

use crate::app::{AuditSubject, Found, Lead};
use crate::base::Result;
use crate::report::audit::{Audit, RollAudit, SumAudit};
use crate::report::wording;
use crate::web::address::{Link, Page, Printable};
use crate::web::controls::Form;
use crate::web::forms::printing::read_subject;
use crate::web::parts::layout::View;
use crate::web::parts::{drawing, entry, in_hand};
use crate::web::spelling::plain;
use crate::web::visit::Visit;
use crate::web::vocabulary::Field;

/// A round has about as many.
const BATTLES_OFFERED: usize = 4;

pub fn page(visit: &mut Visit) -> Result<View> {
    if let Some(subject) = read_subject(&visit.query)? {
        return audit_of(visit, &subject);
    }
    let found = visit
        .query
        .get(Field::Find)
        .map(|typed| Found::in_text(&visit.campaign, typed));
    match found.and_then(|found| visit.forms.unless_refused(found)) {
        Some(Found::Receipt(receipt)) => paper(visit, &receipt),
        Some(Found::Leads(leads)) if leads.len() == 1 => audit_of(visit, &leads[0].subject),
        Some(Found::Leads(leads)) => Ok(questions(visit, &leads)),
        None => Ok(questions(visit, &[])),
    }
}

fn audit_of(visit: &Visit, subject: &AuditSubject) -> Result<View> {
    let at = visit.query.number(Field::At)?;
    let audit = visit.app().audit(subject, at.or(visit.shown()))?.audit;
    let body = html! {
        @if let Some(seq) = at {
            p.notice { "As things stood at " (entry::link(visit, seq)) "." }
        }
        (answer(visit, subject, &audit))
    };
    Ok(View::new(format!("Audit of {}", audit.subject), body))
}

fn paper(visit: &Visit, receipt: &str) -> Result<View> {
    let paper = visit.app().paper_in_hand(receipt, visit.shown())?;
    let body = html! {
        (headline(visit, &paper.answer, paper.is_true))
        (in_hand::sheets(visit, &paper))
        section.panel { (the_box(visit)) }
    };
    Ok(View::new("The paper in hand", body))
}

fn headline(visit: &Visit, sentences: &[String], is_sound: bool) -> Markup {
    html! {
        @for (place, sentence) in sentences.iter().enumerate() {
            @let sentence = entry::with_rulings_linked(visit, &plain(sentence));
            @if place == 0 {
                h1.answer.bad[!is_sound] { (sentence) }
            } @else {
                p.lead { (sentence) }
            }
        }
    }
}

fn the_box(visit: &Visit) -> Markup {
    html! {
        form method="get" data-form=(Field::Find) {
            (Form::showing(&visit.query).required(Field::Find, "What is in dispute?"))
            p.quiet {
                "Type or paste the code after “Receipt”, at the foot of a printed sheet. "
                "A battle's number, name or region will do too, "
                "or a player, a card, a tally, or “roll 12”."
            }
            button { "Look into it" }
        }
    }
}

/// The same, on the page of an audit or of its paper.
fn about(link: Link, subject: &AuditSubject) -> Link {
    match subject {
        AuditSubject::Campaign => link,
        AuditSubject::Roll(number) => link.with(Field::Roll, number),
        AuditSubject::Battle(battle) => link.with(Field::Battle, battle),
        AuditSubject::Player(player) => link.with(Field::Player, player),
        AuditSubject::Tally(name, owner) => owner
            .iter()
            .fold(link.with(Field::Tally, name), |link, owner| {
                link.with(Field::Owner, owner)
            }),
    }
}

fn questions(visit: &Visit, leads: &[Lead]) -> View {
    let row = |link: Link, title: &str, purpose: &str| {
        html! {
            a.panel.row href=(link) {
                b { (title) }
                span { (purpose) }
            }
        }
    };
    let state = visit.state();
    let body = html! {
        section.panel { (the_box(visit)) }
        @if !leads.is_empty() {
            h2 { "Which do you mean?" }
            div.tiles {
                @for lead in leads {
                    a.panel.row href=(about(visit.at(Page::Disputes), &lead.subject)) {
                        b { (lead.label) }
                    }
                }
            }
        }
        h2 { "Or start from the complaint" }
        div.tiles {
            @for battle in {
                state
                    .battles_after(0)
                    .rev()
                    .filter(|battle| battle.is_ready())
                    .take(BATTLES_OFFERED)
            } {
                @let link = visit.at(Page::Disputes).with(Field::Battle, battle.number);
                @let which = wording::battle(state, battle);
                ({
                    row(
                        link,
                        &format!("“Why is {which} set up so?”"),
                        &wording::opponents(state, battle),
                    )
                })
            }
            ({
                row(
                    visit.at(Page::Dice),
                    "“These dice are rigged”",
                    "See how they have fallen.",
                )
            })
            ({
                row(
                    visit.at(Page::Check),
                    "“The record has been doctored”",
                    "Check it against a sheet or a copy.",
                )
            })
        }
    };
    View::titled("Settle a dispute", body)
}

fn answer(visit: &Visit, subject: &AuditSubject, audit: &Audit) -> Markup {
    let (leading, mut later) = audit.sums_to_lead_and_follow();
    let entry = |seq: u32| entry::link(visit, seq);
    let mut rules_given = HashSet::new();
    html! {
        p.when { "Audit of " (audit.subject) }
        (headline(visit, &audit.answer, audit.consistent))
        div.tiles {
            @for each in leading { (sum(visit, each)) }
        }
        @if !audit.flags.is_empty() {
            h2 { "Worth a second look" }
            @for flag in &audit.flags {
                p.notice { (entry(flag.entry)) ": " (flag.says) }
            }
        }
        @if !audit.rulings.is_empty() {
            h2 { "Rulings" }
        }
        @for ruling in &audit.rulings {
            p {
                (entry(ruling.entry))
                @if ruling.void { " (undone)" }
                ": "
                "“"
                (ruling.reason)
                "”. "
                (ruling.outcome.join(" "))
            }
            @for rule in &ruling.waives {
                p.quiet { "It set aside: " (rule) }
            }
        }
        @if !audit.rolls.is_empty() { h2 { "The rolls" } }
        ol.log {
            @for group in audit.groups() {
                li.void[group[0].void] {
                    p.quiet {
                        (entry(group[0].entry))
                        " · "
                        (entry::time(group[0].time))
                        @if let Some(by) = &group[0].by { " · " (by) }
                    }
                    (rolls(visit, group))
                    @if rules_given.insert(&group[0].rule) {
                        p.quiet { "The rule: " (group[0].rule) }
                    }
                    @for each in later.take_for(group) { (sum(visit, each)) }
                }
            }
        }
        @for each in later.rest() { (sum(visit, each)) }
        h2 { "What is and is not proved" }
        @for line in &audit.proof {
            p { (plain(line)) }
        }
        p.buttons {
            a.button.second href=(about(visit.at(Printable::Audit), subject)) { "Print this" }
            a.button.second href=(visit.at(Page::Check)) { "Check the record" }
            @for other in &audit.other_battles {
                a.button.second href=(visit.at(Page::Disputes).with(Field::Battle, other)) {
                    "Battle "
                    (other)
                    ", in the same region"
                }
            }
        }
    }
}

fn rolls(visit: &Visit, group: &[RollAudit]) -> Markup {
    html! {
        p {
            b {
                "For "
                (group[0].purpose)
                @if group[0].void { ", undone" }
                ": "
                (wording::rolls(group.iter().map(|roll| roll.number)))
            }
        }
        ({
            drawing::rolls(
                visit,
                group.iter().filter_map(|roll| Some(visit.campaign.roll(roll.number)?.1)),
            )
        })
        @for sentence in group[0].outcome_in_brief.iter() {
            p { (sentence) }
        }
        @for alike in group.chunk_by(|a, b| a.origin == b.origin) {
            p.quiet {
                (alike[0].origin)
                @if let Some(seal) = alike[0].first_seal() {
                    " The phrase was "
                    q { (seal.phrase) }
                    "."
                }
            }
        }
    }
}

fn sum(visit: &Visit, sum: &SumAudit) -> Markup {
    html! {
        section.panel {
            p {
                b {
                    (sum.says)
                    @if sum.void { " (undone)" }
                }
            }
            ul {
                @for term in &sum.terms {
                    li {
                        @let causes = term.causes.iter().map(|cause| cause.origin);
                        @match causes.min_by_key(|origin| !origin.ruling) {
                            Some(cause) => {
                                @let link = match cause.roll {
                                    Some(roll) => {
                                        visit.at(Page::Disputes).with(Field::Roll, roll)
                                    }
                                    None => visit.at(Page::History).with(Field::At, cause.entry),
                                };
                                a href=(link) { (term.says) }
                            }
                            None => (term.says),
                        }
                    }
                }
            }
        }
    }
}
