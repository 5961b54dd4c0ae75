//! The fields that any form with a roll in it may have.

use maud::{Markup, html};

use crate::app;
use crate::base::Result;
use crate::game::TableInput;
use crate::web::controls::Form;
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::Field;

/// Wherever the dice are sealed.
pub fn phrase(visit: &Visit, form: Form) -> Markup {
    html! {
        @if visit.campaign.history().seal.is_some() {
            (form.text(Field::Phrase, "A new phrase from an opponent, for the sealed dice"))
        }
    }
}

pub fn read_phrase(sent: &Fields) -> Option<String> {
    sent.optional(Field::Phrase)
}

/// Sealed dice take real ones only by a ruling.
pub fn real_dice(visit: &Visit, form: Form) -> Markup {
    html! {
        @if visit.takes_real_dice() {
            (form.text(Field::Dice, "If you rolled real dice, what they show"))
        }
    }
}

/// What fell at the table, if anything, and any ruling that was added after a refusal.
pub fn read_table(sent: &Fields) -> Result<TableInput> {
    let faces = sent
        .optional(Field::Dice)
        .map(|faces| app::read_faces(&[faces]));
    Ok(TableInput {
        dice: faces.transpose()?,
        cards: sent.optional(Field::Cards).map(|cards| vec![cards]),
        ruling: sent.optional(Field::Ruling),
    })
}
