//! Checking the ledger, alone or against a receipt or another copy.

use maud::{Markup, html};

use crate::app::{HeldReceipt, Outcome, Request};
use crate::base::Result;
use crate::base::text::{capitalised, count};
use crate::report::verify::Verification;
use crate::report::wording;
use crate::web::archive;
use crate::web::layout::View;
use crate::web::spelling::plain;
use crate::web::visit::Visit;

pub fn page(visit: &mut Visit) -> Result<View> {
    let found = check(visit)
        .map_err(|error| visit.forms.refusal = Some(error))
        .ok();
    let body = html! {
        @if let Some(found) = &found { (findings(found)) }
        section .panel {
            h2 { "Hold it against what you have" }
            (visit.forms.post("check", "check", |form| html! {
                (form.text("held", "A receipt, from the foot of a printed page"))
                @if visit.campaign.history().seal.is_some() { (form.text("phrase", "The phrase that you answered it with")) }
                (form.files("copy", "Or another copy of the campaign", ".zip,.jsonl,.pdf"))
                button { "Check" }
            }))
        }
    };
    Ok(View::titled("Check the ledger", body))
}

fn check(visit: &Visit) -> Result<Verification> {
    let sent = &visit.forms.sent;
    let phrase = sent.get("phrase").map(String::from);
    let given = sent.get("held").is_some() || phrase.is_some();
    let receipts = given
        .then(|| HeldReceipt {
            receipt: sent.text("held"),
            phrase,
        })
        .into_iter()
        .collect();
    let files = archive::campaign(sent.files("copy"))?;
    let against = if files.is_empty() {
        None
    } else {
        Some(archive::ledger(&files)?.clone())
    };
    match visit.read(Request::Verify { receipts, against })? {
        Outcome::Verified { found, .. } => Ok(found),
        _ => unreachable!("a check was asked for"),
    }
}

fn findings(found: &Verification) -> Markup {
    let verdict = |passes: bool, says: &str| html! { p .lead .good[passes] .bad[!passes] { (if passes { "Passes. " } else { "Fails. " }) (says) } };
    let size = format!(
        "{} and {}",
        count(found.entries, "entry"),
        count(found.rolls, "roll")
    );
    html! {
        @for receipt in &found.receipts { (verdict(receipt.passes, &receipt.says)) }
        @if let Some(copy) = &found.against {
            (verdict(copy.fork.is_none(), &copy.says))
            @for sentence in &copy.ours { p { b { "This copy: " } (sentence) } }
            @for sentence in &copy.theirs { p { b { "The other: " } (sentence) } }
        }
        @if found.consistent {
            p .lead { "The ledger is consistent. Its " (size) " follow from one another, from the dice and from the rules." }
        } @else { (verdict(false, "What the ledger holds does not follow from its dice and the rules.")) }
        @for failure in &found.failures { p .bad { "Entry " (failure.entry) ": " (plain(&failure.says)) } }
        @for older in &found.differences { p { "Entry " (older.entry) " is right by the rules of its day, and differs from today's. " (older.says) } }
        @for says in &found.unchecked_says { p .notice { "Not checked: " (says) } }
        @if !found.not_derived.is_empty() { p .notice { "These rolls were typed in or came back: " (wording::numbers(found.not_derived.iter().copied())) "." } }
        @for alike in found.flags.chunk_by(|a, b| a.says == b.says) {
            p .notice { (capitalised(&wording::entries(alike.iter().map(|flag| flag.entry)))) ": " (alike[0].says) }
        }
        @for ruling in &found.rulings { p { "Ruling in entry " (ruling.entry) @if ruling.void { " (undone)" } ": " q { (ruling.reason) } } }
        @if let Some(caution) = &found.caution { p .quiet { (plain(caution)) } }
    }
}
