//! Every form that is sent. Each is drawn and read side by side, and offers only what its reader may do.

pub mod battle;
pub mod copies;
mod dice;
pub mod directing;
pub mod due;
pub mod founding;
pub mod house_rules;
pub mod new_pack;
pub mod people;
pub mod preview;
pub mod printing;
pub mod roster;
pub mod rulings;
pub mod tallies;
pub mod telling;
pub mod undo;

use crate::app::{App, Move, RequestOptions, Role};
use crate::base::{Error, Result};
use crate::ledger::Receipt;
use crate::web::fields::Fields;
use crate::web::vocabulary::{Field, PlayVerb, RulingVerb};

/// The move that a form asks for, with who asks and what their page showed.
pub fn read_move(app: &App, role: &Role, sent: &Fields) -> Result<(Move, RequestOptions)> {
    let seen = Receipt::parse(&sent.text(Field::Receipt))?;
    let asked = match (
        sent.verb::<PlayVerb>(),
        sent.verb::<RulingVerb>(),
        sent.verb(),
    ) {
        (Some(verb), ..) => read_play(verb, sent, app, &seen)?,
        (_, Some(verb), _) => rulings::read(verb, sent)?,
        (.., Some(verb)) => directing::read(verb, sent)?,
        _ => roster::read(
            sent.verb()
                .ok_or_else(|| Error::usage("Muster has no such form."))?,
            sent,
        )?,
    };
    let options = RequestOptions {
        role: role.clone(),
        takes_over: sent.has(Field::For),
        seen: Some(seen),
        phrase: dice::read_phrase(sent),
        set_up_again: preview::read_again(sent),
        opens_kept_actions: true,
        ..RequestOptions::default()
    };
    Ok((asked, options))
}

fn read_play(verb: PlayVerb, sent: &Fields, app: &App, seen: &Receipt) -> Result<Move> {
    Ok(match verb {
        PlayVerb::Choose => due::read_choice(sent, app, seen)?,
        PlayVerb::Roll => due::read_roll(sent)?,
        PlayVerb::TypedRoll => due::read_typed_roll(sent)?,
        PlayVerb::Secret => due::read_secret_action(sent),
        PlayVerb::Open => due::read_reveal(sent),
        PlayVerb::Auto => due::read_auto(sent),
        PlayVerb::Undo => undo::read(sent)?,
        PlayVerb::Turnout => people::read_turnout(sent),
        PlayVerb::Join => people::read_join(sent),
        PlayVerb::Set => house_rules::read_change(sent)?,
        PlayVerb::Result => battle::read_result(sent)?,
        PlayVerb::Note => telling::read_note(sent)?,
        PlayVerb::Describe => telling::read_description(sent)?,
        PlayVerb::Edit => telling::read_edit(sent)?,
        PlayVerb::FreeRoll => battle::read_free_roll(sent)?,
        PlayVerb::Tally => tallies::read_change(sent)?,
        PlayVerb::RollOnTable => tallies::read_roll(sent)?,
        PlayVerb::Chance => battle::read_chance(sent)?,
        PlayVerb::Use => battle::read_use(sent),
        PlayVerb::Swap => battle::read_swap(sent),
        PlayVerb::TurnTerrain => battle::read_turn(sent)?,
    })
}
