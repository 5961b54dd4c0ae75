//! What can be recorded at a battle's table. Each form is None where it is not for this reader, or this battle.

use maud::{Markup, html};

use super::dice::{phrase, read_table, real_dice};
use super::telling;
use crate::app::Move;
use crate::base::Result;
use crate::dice::Expression;
use crate::game::{Battle, BattleReport, TableInput};
use crate::template_input::BattleSheet;
use crate::web::controls::{Options, hidden, option, or_none};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, PlayVerb};

/// In place of a winner.
const BY_DICE: &str = "dice";

/// A roll on a table, a note and a free roll, of a battle or of the campaign.
pub fn remarks(visit: &Visit, battle: Option<u32>) -> Option<Markup> {
    let about = html! {
        @if let Some(number) = battle { (hidden(Field::Battle, number)) }
    };
    visit.may_note(battle).then(|| {
        html! {
            (super::tallies::roll(visit, battle).unwrap_or_default())
            (note(visit, &about))
            (free_roll(visit, &about))
        }
    })
}

fn note(visit: &Visit, about: &Markup) -> Markup {
    visit
        .forms
        .folded(PlayVerb::Note, "Add a note or photographs", |form| {
            html! {
                (about)
                (form.story(Field::Text, "The note"))
                (form.photos())
                button { "Add it" }
            }
        })
}

fn free_roll(visit: &Visit, about: &Markup) -> Markup {
    visit
        .forms
        .folded(PlayVerb::FreeRoll, "Roll for something else", |form| {
            html! {
                (about)
                @if visit.may_rule() && visit.state().game.spec().umpired && visit.state().pack.tables.is_empty() {
                    p.quiet { "To roll on a table, first write it under More, "
                        "Edit this campaign's war, Rules and tables." }
                }
                (form.required(Field::Purpose, "What it is for"))
                (form.input("text", Field::Roll, "Which dice, such as 2d6", "d6"))
                (real_dice(visit, form))
                (phrase(visit, form))
                button { "Roll" }
            }
        })
}

pub fn read_free_roll(sent: &Fields) -> Result<Move> {
    Ok(Move::FreeRoll {
        dice: Expression::parse(&sent.text(Field::Roll))?,
        purpose: sent.text(Field::Purpose).into(),
        battle: sent.optional(Field::Battle),
        table: read_table(sent)?,
    })
}

fn sectors(visit: &Visit, sheet: &BattleSheet) -> Option<Options> {
    let sectors = &sheet.table.as_ref()?.sectors;
    let any_change = Move::TurnTerrain {
        battle: sheet.number.to_string(),
        sector: sectors.first()?.label.to_string(),
        quarters: 1,
    };
    let options = sectors
        .iter()
        .map(|sector| option(&sector.label, format!("{}: {}", sector.label, sector.name)));
    visit.may(any_change).then(|| options.collect())
}

pub fn swap(visit: &Visit, sheet: &BattleSheet) -> Option<Markup> {
    let sectors = sectors(visit, sheet)?;
    Some(
        visit
            .forms
            .folded(PlayVerb::Swap, "Swap two terrain cards", |form| {
                html! {
                    (hidden(Field::Battle, sheet.number))
                    (form.select(Field::Sector, "This one", sectors.clone()))
                    (form.select_from(Field::Other, "With this one", sectors, "2"))
                    button { "Swap them" }
                }
            }),
    )
}

pub fn read_swap(sent: &Fields) -> Move {
    Move::SwapTerrain {
        battle: sent.text(Field::Battle),
        sectors: [sent.text(Field::Sector), sent.text(Field::Other)],
    }
}

pub fn turn(visit: &Visit, sheet: &BattleSheet) -> Option<Markup> {
    let sectors = sectors(visit, sheet)?;
    let turns = vec![
        option(1, "A quarter, clockwise"),
        option(2, "Half way round"),
        option(3, "A quarter, anticlockwise"),
    ];
    Some(
        visit
            .forms
            .folded(PlayVerb::TurnTerrain, "Turn a terrain card", |form| {
                html! {
                    (hidden(Field::Battle, sheet.number))
                    (form.select(Field::Sector, "Which", sectors))
                    (form.select(Field::Quarters, "How far", turns))
                    button { "Turn it" }
                }
            }),
    )
}

pub fn read_turn(sent: &Fields) -> Result<Move> {
    Ok(Move::TurnTerrain {
        battle: sent.text(Field::Battle),
        sector: sent.text(Field::Sector),
        quarters: sent.number(Field::Quarters)?.unwrap_or(1),
    })
}

pub fn use_card(visit: &Visit, sheet: &BattleSheet) -> Option<Markup> {
    let may_use = |card: &str| {
        visit.can(Move::Use {
            battle: sheet.number.to_string(),
            card: card.to_owned(),
            on: None,
        })
    };
    let hands = sheet.forces.iter().flat_map(|force| &force.cards);
    let usable = hands.filter(|card| card.asks.is_some() && !card.used && may_use(&card.number));
    let usable: Options = usable
        .map(|card| option(&card.number, format!("{} {}", card.number, card.title)))
        .collect();
    usable.first()?;
    Some(visit.forms.folded(PlayVerb::Use, "Use a card", |form| {
        html! {
            (hidden(Field::Battle, sheet.number))
            (form.select(Field::Card, "Which", usable))
            (form.text(Field::On, "On which unit, if it names one"))
            button { "Use it" }
        }
    }))
}

pub fn read_use(sent: &Fields) -> Move {
    Move::Use {
        battle: sent.text(Field::Battle),
        card: sent.text(Field::Card),
        on: sent.optional(Field::On),
    }
}

pub fn chance(visit: &Visit, sheet: &BattleSheet) -> Option<Markup> {
    sheet.chance_cards.first()?;
    let mut sides: Options = sheet
        .forces
        .iter()
        .map(|force| option(force.side, &force.name))
        .collect();
    sides.retain(|(side, _)| {
        visit.may(Move::Chance {
            battle: sheet.number.to_string(),
            side: side.clone(),
            table: TableInput::default(),
        })
    });
    sides.first()?;
    let cards = visit.state().pack.pre_battle.chance.iter();
    let cards = cards
        .map(|card| option(&card.name, format!("We drew {}", card.name)))
        .collect();
    Some(
        visit
            .forms
            .folded(PlayVerb::Chance, "Draw a chance card", |form| {
                html! {
                    (hidden(Field::Battle, sheet.number))
                    (form.select(Field::Side, "For", sides))
                    (form.select(Field::Cards, "The card", or_none("Let Muster draw it", cards)))
                    (phrase(visit, form))
                    button { "Draw" }
                }
            }),
    )
}

pub fn read_chance(sent: &Fields) -> Result<Move> {
    Ok(Move::Chance {
        battle: sent.text(Field::Battle),
        side: sent.text(Field::Side),
        table: read_table(sent)?,
    })
}

pub fn result(visit: &Visit, battle: &Battle) -> Option<Markup> {
    let steps = visit.steps();
    let own = steps
        .iter()
        .filter(|step| step.battle == Some(battle.number));
    let winners = own
        .flat_map(|step| step.choices_as_asked(visit.state()))
        .filter(|choice| {
            matches!(choice.request, Move::Result { .. }) && visit.may(choice.request.clone())
        });
    let mut winners: Options = winners
        .map(|choice| option(&choice.label.id, &choice.label))
        .collect();
    winners.first()?;
    let by_dice = Move::ResultByDice {
        battle: battle.number.to_string(),
        table: TableInput::default(),
        story: BattleReport::default(),
    };
    let takes_dice = visit.can(by_dice);
    winners.extend(takes_dice.then(|| option(BY_DICE, "We did not fight it: let dice decide")));
    Some(visit.forms.post(PlayVerb::Result, |form| {
        html! {
            (hidden(Field::Battle, battle.number))
            (form.radios(Field::Winner, "Who won?", winners, None))
            (form.story(Field::Story, "The story, for the book, if you like"))
            (form.photos())
            details #by-dice data-from-ticks {
                summary { "Its name, margin, turns and losses" }
                (telling::details(visit, battle, form))
                p.quiet { "Captions, honours and fates can be added here once the result is in." }
            }
            @if takes_dice {
                div.for-dice { (real_dice(visit, form)) (phrase(visit, form)) }
            }
            button { "Record the result" }
        }
    }))
}

pub fn read_result(sent: &Fields) -> Result<Move> {
    let (battle, winner) = (sent.text(Field::Battle), sent.text(Field::Winner));
    let story = telling::read_report(sent)?;
    Ok(match winner == BY_DICE {
        true => Move::ResultByDice {
            battle,
            table: read_table(sent)?,
            story,
        },
        false => Move::Result {
            battle,
            winner,
            story,
        },
    })
}
