//! Changing a tally, and rolling on a table. Each form is None where it is not for this reader, or this war.

use maud::{Markup, html};

use super::dice::{phrase, read_table, real_dice};
use crate::app::Move;
use crate::base::Result;
use crate::game::{Owner, TableInput};
use crate::web::controls::{Options, hidden, option};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, PlayVerb};

pub fn change(visit: &Visit) -> Option<Markup> {
    let state = visit.state();
    // Whether it is theirs goes by its side, so one question does for all of that side's.
    let is_theirs = |owner: &Owner| {
        let (name, amount, owner) = ("any".into(), "+1".to_owned(), owner.handle());
        visit.may(Move::Tally {
            name,
            amount,
            owner,
            why: None,
            is_new: true,
            table: TableInput::default(),
        })
    };
    let mut asked = std::collections::HashMap::new();
    let owners = state.owners().filter(|owner| {
        *asked
            .entry(state.side_of(owner))
            .or_insert_with(|| is_theirs(owner))
    });
    let owners: Options = owners
        .map(|owner| option(owner.handle(), described(visit, &owner)))
        .collect();
    owners.first()?;
    let names = state.tallies.names.iter().map(|name| name.as_str());
    let form = visit.forms.post(PlayVerb::Tally, |form| html! {
        (form.suggesting(Field::Name, "What is counted, such as Gold", "tally-names", names))
        @if form.was_refused() { (form.tick(Field::New, "It is another tally, though its name is near to one")) }
        (form.select(Field::Owner, "Whose", owners))
        div.figures {
            (form.select(Field::Choice, "The change", vec![option("+", "Add"), option("-", "Take away"), option("=",
                "Set it to")]))
            (form.required(Field::Amount, "A number, or dice such as 2d6"))
        }
        (form.text(Field::Reason, "Why, if you like"))
        (real_dice(visit, form))
        (phrase(visit, form))
        button { "Record the change" }
    });
    let (id, title) = (
        PlayVerb::Tally.id(),
        if state.tallies.names.is_empty() {
            "Keep a tally, such as gold"
        } else {
            "Change a tally"
        },
    );
    Some(match visit.query.has(Field::Tally) {
        true => html! { details id=(id) open { summary { (title) } (form) } },
        false => visit.forms.fold(id, title, form),
    })
}

fn described(visit: &Visit, owner: &Owner) -> String {
    let name = visit.state().owner_name(owner);
    match owner {
        Owner::Side(_) => name.to_owned(),
        Owner::Player(_) | Owner::Region(_) => format!("{name} ({})", owner.kind()),
        Owner::Name(_) => format!("{name} (on the roll)"),
    }
}

pub fn read_change(sent: &Fields) -> Result<Move> {
    let (change, amount) = (sent.text(Field::Choice), sent.text(Field::Amount));
    // A sign that is typed goes before the form's first choice, which nobody need have made.
    let has_sign = amount.starts_with(['+', '-', '−', '='])
        && (change == "+" || change == "-" && !amount.starts_with(['+', '=']));
    Ok(Move::Tally {
        name: sent.text(Field::Name).into(),
        amount: if has_sign { amount } else { change + &amount },
        owner: sent.text(Field::Owner),
        why: sent.optional(Field::Reason),
        is_new: sent.has(Field::New),
        table: read_table(sent)?,
    })
}

pub fn roll(visit: &Visit, battle: Option<u32>) -> Option<Markup> {
    let tables = visit.state().pack.roll_tables();
    tables.first()?;
    let tables = tables
        .iter()
        .map(|table| option(table.name, format!("{} ({})", table.name, table.dice)))
        .collect();
    Some(
        visit
            .forms
            .folded(PlayVerb::RollOnTable, "Roll on a table", |form| {
                html! {
                    @if let Some(number) = battle { (hidden(Field::Battle, number)) }
                    (form.select(Field::Table, "The table", tables))
                    (form.text(Field::Modifier, "Any modifier, such as -1"))
                    (form.text(Field::Purpose, "What it is for, if you like"))
                    (real_dice(visit, form))
                    (phrase(visit, form))
                    button { "Roll on it" }
                }
            }),
    )
}

pub fn read_roll(sent: &Fields) -> Result<Move> {
    Ok(Move::RollOnTable {
        name: sent.text(Field::Table),
        modifier: sent.number(Field::Modifier)?.unwrap_or(0),
        purpose: sent.optional(Field::Purpose),
        battle: sent.optional(Field::Battle),
        table: read_table(sent)?,
    })
}
