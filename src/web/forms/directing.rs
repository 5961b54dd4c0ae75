//! The forms of a campaign under a club's own rules. Each is None where it is not for this reader, or this moment.

use maud::{Markup, html};

use super::dice::{phrase, read_table};
use crate::app::{self, AsGiven, Move};
use crate::base::{Error, Result, Side};
use crate::game::{Direction, Player, TableInput, Winner};
use crate::report::wording;
use crate::web::controls::{Form, Options, hidden, option, or_none};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::{DirectionVerb, Field, FieldName};

/// Those that a step offers now.
fn offered<'v>(visit: &'v Visit) -> impl Iterator<Item = &'v Direction<AsGiven>> {
    let choices = visit.steps().iter().flat_map(|step| &step.choices);
    choices.filter_map(|choice| {
        if let Move::Direct(direction) = &choice.request {
            Some(direction)
        } else {
            None
        }
    })
}

pub fn battle(visit: &Visit) -> Option<Markup> {
    let state = visit.state();
    let (attacker, defender) = offered(visit).find_map(|direction| match direction {
        Direction::Battle {
            attacker, defender, ..
        } => Some((attacker.as_str(), defender.as_str())),
        _ => None,
    })?;
    let (attacker, defender) = match visit.role.player(state) {
        Some(reader) if reader.side == Side::Royalist => (state.handle(&reader.id), defender),
        Some(reader) => (state.handle(&reader.id), attacker),
        None => (attacker, defender),
    };
    let (armies, [first, second]) = (Vec::new(), [attacker, defender].map(String::from));
    let usual = Direction::Battle {
        place: None,
        attacker: first,
        defender: second,
        armies,
        survivors: false,
    };
    visit.can(Move::Direct(usual)).then_some(())?;
    let named = |player: &Player| {
        option(
            state.handle(&player.id),
            format!("{} ({})", player.name, state.pack.sides[player.side].name),
        )
    };
    let players: Options = Side::BOTH
        .into_iter()
        .flat_map(|side| state.present(side))
        .map(named)
        .collect();
    Some(visit.forms.post(DirectionVerb::Battle, |form| {
        html! {
            @if state.pack.regions.is_empty() {
                (form.text(Field::Place, "Where, if it has a name"))
            } @else {
                (form.select(Field::Place, "Where", or_none("In no region", visit.regions())))
            }
            div.figures {
                (form.select_from(Field::Attacker, "Who attacks", players.clone(), attacker))
                (form.select_from(Field::Defender, "Who defends", players, defender))
            }
            (armies_of(visit, form))
            button { "Set up the battle" }
        }
    }))
}

fn armies_of(visit: &Visit, form: Form) -> Markup {
    let (state, pack) = (visit.state(), &visit.state().pack);
    let usual = |side| {
        let army = pack
            .units
            .iter()
            .map(|unit| (unit.id.clone(), unit.levy(side).army));
        Some(army.filter(|(_, count)| *count > 0).collect())
            .filter(|army: &crate::game::Counts| !army.is_empty())
    };
    let has_survivors = state
        .battles_after(0)
        .rev()
        .any(|battle| battle.outcome.is_some());
    html! {
        @for side in Side::BOTH {
            @let label = match usual(side) {
                Some(army) => format!("The army of {}, if not {}", pack.side(side), wording::units(pack, &army)),
                None => format!("The army of {}, such as 4 Foot, 2 Horse", pack.side(side)),
            };
            (form.text(Field::Army.member(side), &label))
        }
        @if has_survivors { (form.tick(Field::Survivors, "Each side brings the survivors of the last battle")) }
        @if has_survivors || Side::BOTH.into_iter().any(|side| usual(side).is_some()) {
            p.quiet { "To change an army and not replace it, use signs: −1 Foot, +1 Veterans." }
        }
    }
}

/// What only the keeper can direct.
pub fn the_rest(visit: &Visit) -> Markup {
    let is_allowed =
        |direction: &&Direction<AsGiven>| visit.may(Move::Direct((*direction).clone()));
    let mut allowed = offered(visit).filter(is_allowed);
    let label = allowed.find_map(|it| {
        if let Direction::Advance { label } = it {
            Some(label)
        } else {
            None
        }
    });
    let may_end = allowed.any(|direction| matches!(direction, Direction::End { .. }));
    let winners = [
        visit.sides(),
        vec![option(Winner::Draw, "Nobody: it is a draw")],
    ]
    .concat();
    html! {
        @if let Some(label) = label {
            (visit.forms.folded(DirectionVerb::Advance, "Begin the next period", |form| html! {
                (hidden(Field::About, label))
                (form.input("text", Field::Name,
                    "What it is called, such as Spring 1813. The book has a chapter for each", label))
                button { "Begin it" }
            }))
            @if !visit.state().pack.regions.is_empty() {
                (visit.forms.folded(DirectionVerb::Hold, "Give a region to a side", |form| html! {
                    (form.select(Field::Region, "The region", visit.regions()))
                    (form.select(Field::Side, "Its holder", [visit.sides(), vec![option("", "Neither side")]].concat()))
                    button { "Give it" }
                }))
            }
        }
        @if may_end {
            (visit.forms.folded(DirectionVerb::End, "End the campaign", |form| html! {
                (form.radios(Field::Winner, "Who has won it?", winners, None))
                button { "End it" }
            }))
        }
    }
}

pub fn deal(visit: &Visit, battle: u32) -> Option<Markup> {
    let (state, mut sides) = (visit.state(), visit.sides());
    sides.retain(|(side, _)| {
        let (battle, side) = (battle.to_string(), side.clone());
        visit.can(Move::Direct(Direction::Deal {
            battle,
            side,
            cards: 1,
            typed: TableInput::default(),
        }))
    });
    sides.first()?;
    let takes_real_cards = visit.takes_real_dice();
    Some(visit.forms.folded(DirectionVerb::Deal, "Deal cards", |form| html! {
        (hidden(Field::Battle, battle))
        div.figures {
            (form.select(Field::Side, "To", sides))
            (form.input("number", Field::Amount, "How many", 1))
        }
        @if takes_real_cards {
            (form.cards(Field::Cards, "If you drew real cards, which", app::by_title(&state.pack, &state.pack.cards)))
        }
        (phrase(visit, form))
        button { "Deal" }
    }))
}

pub fn read(verb: DirectionVerb, sent: &Fields) -> Result<Move> {
    let army = |side: Side| Some(format!("{side}:{}", sent.get(Field::Army.member(side))?));
    Ok(Move::Direct(match verb {
        DirectionVerb::Advance => Direction::Advance {
            label: sent.text(Field::Name).into(),
        },
        DirectionVerb::Battle => Direction::Battle {
            place: sent.optional(Field::Place),
            attacker: sent.text(Field::Attacker),
            defender: sent.text(Field::Defender),
            armies: Side::BOTH.into_iter().filter_map(army).collect(),
            survivors: sent.has(Field::Survivors),
        },
        DirectionVerb::Deal => Direction::Deal {
            battle: sent.text(Field::Battle),
            side: sent.text(Field::Side),
            cards: sent
                .number(Field::Amount)?
                .ok_or_else(|| Error::usage("Say how many cards."))?,
            typed: read_table(sent)?,
        },
        DirectionVerb::Hold => Direction::Hold {
            region: sent.text(Field::Region),
            holder: sent.optional(Field::Side),
        },
        DirectionVerb::End => Direction::End {
            winner: sent.text(Field::Winner),
        },
    }))
}
