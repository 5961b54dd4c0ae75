//! The umpire's forms.

use maud::{Markup, html};

use super::preview;
use crate::app::{AsGiven, Move, Need, archive};
use crate::base::text::capitalised;
use crate::base::{Result, Side};
use crate::dice::StepName;
use crate::game::{Ruling, Winner};
use crate::report::next;
use crate::web::controls::{Form, option, or_none};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, FieldName, RulingVerb, STATED_ACTION};

const WHY: &str = "Why, for the record";

struct RulingForm {
    title: &'static str,
    fields: fn(&Visit, Form) -> Markup,
    reader: Reader,
}

enum Reader {
    /// What only the umpire can do, with its reason in [`Field::Reason`].
    Ruling(fn(&Fields) -> Result<Ruling<AsGiven>>),
    /// Another move, with the field that holds its reason.
    Move(Field, fn(&Fields) -> Result<Move>),
}

/// Whether the rules would take such a ruling now, about anything at all.
pub fn applies(visit: &Visit, verb: RulingVerb) -> bool {
    let (state, why) = (visit.state(), || Some("any".into()));
    let can_rule = |ruling| {
        visit.can(Move::Umpire {
            ruling,
            reason: why(),
        })
    };
    let is_due = |step: StepName| visit.steps().first().is_some_and(|due| due.step == step);
    let is_at_war = state.game.on_map().is_some() && state.ending.is_none();
    let players = || visit.players().into_iter().map(|(player, _)| player);
    match verb {
        RulingVerb::Amend | RulingVerb::Void => state.battles_after(0).next().is_some(),
        RulingVerb::Army => state
            .battles_after(0)
            .any(|battle| battle.units().is_some()),
        RulingVerb::Control => state.game.on_map().is_some(),
        RulingVerb::Turn => players().any(|player| can_rule(Ruling::Turn { player })),
        RulingVerb::Initiative => can_rule(Ruling::Initiative {
            side: Side::Royalist.to_string(),
        }),
        RulingVerb::Clock => is_at_war,
        RulingVerb::EndYear => can_rule(Ruling::EndYear),
        RulingVerb::GiveCard => {
            state.ending.is_none() && state.pack.cards_in_play(&state.house).next().is_some()
        }
        RulingVerb::TakeCard => !state.cards_out.is_empty(),
        RulingVerb::Attack | RulingVerb::Pass => is_due(StepName::Attack),
        RulingVerb::Defend => players().any(|player| {
            visit.can(Move::Defend {
                player,
                ruling: why(),
            })
        }),
        RulingVerb::StateAction => visit
            .steps()
            .first()
            .is_some_and(|due| due.needs == Some(Need::Key)),
        RulingVerb::RetirePlayer => {
            players().any(|player| can_rule(Ruling::RetirePlayer { player }))
        }
        RulingVerb::Reseal => visit.campaign.history().seal.is_some(),
        RulingVerb::AddPlayer | RulingVerb::RenamePlayer | RulingVerb::Pack => true,
    }
}

pub fn form(visit: &Visit, verb: RulingVerb) -> Markup {
    let RulingForm {
        title,
        fields,
        reader,
    } = describe(verb);
    let reason = if let Reader::Move(field, _) = reader {
        field
    } else {
        Field::Reason
    };
    let id = if verb == RulingVerb::StateAction {
        STATED_ACTION
    } else {
        verb.id()
    };
    let form = visit.forms.post_as(id, verb, |form| match verb {
        // To try these would be to show a secret, or to make a key.
        RulingVerb::StateAction | RulingVerb::Reseal => {
            html! {
                (fields(visit, form))
                (form.required(reason, WHY))
                button { "Make the ruling" }
            }
        }
        _ => html! {
            (fields(visit, form))
            (ending(form, reason))
        },
    });
    visit.forms.fold(id, title, form)
}

pub fn ending(form: Form, reason: Field) -> Markup {
    html! {
        (form.required(reason, WHY))
        (preview::button("See what it would change"))
    }
}

pub fn read(verb: RulingVerb, sent: &Fields) -> Result<Move> {
    match describe(verb).reader {
        Reader::Ruling(read) => Ok(Move::Umpire {
            ruling: read(sent)?,
            reason: sent.optional(Field::Reason),
        }),
        Reader::Move(_, read) => read(sent),
    }
}

fn describe(verb: RulingVerb) -> RulingForm {
    use Field::{Battle, Card, Name, Player, Region};
    match verb {
        RulingVerb::Amend => RulingForm {
            title: "A result is wrong",
            fields: |visit, form| {
                let winners = [visit.sides(), vec![option(Winner::Draw, "A draw")]].concat();
                html! {
                    (battle(visit, form))
                    (form.select(Field::Winner, "The true winner", winners))
                }
            },
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::Result {
                    battle: sent.text(Battle),
                    winner: sent.text(Field::Winner),
                })
            }),
        },
        RulingVerb::Void => RulingForm {
            title: "Strike a battle out",
            fields: battle,
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::Void {
                    battle: sent.text(Battle),
                })
            }),
        },
        RulingVerb::Army => RulingForm {
            title: "Change an army",
            fields: |visit, form| {
                html! {
                    (battle(visit, form))
                    (side(visit, form))
                    (units(visit, form))
                }
            },
            reader: Reader::Ruling(|sent| {
                let (battle, side) = (sent.text(Battle), sent.text(Field::Side));
                Ok(Ruling::Army {
                    battle,
                    side,
                    units: sent.settings(Field::Unit),
                })
            }),
        },
        RulingVerb::Control => RulingForm {
            title: "Give a region to a side",
            fields: |visit, form| {
                let holders = or_none("Neither side", visit.sides());
                html! {
                    (region(visit, form))
                    (form.select(Field::Side, "Its holder", holders))
                }
            },
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::Control {
                    region: sent.text(Region),
                    holder: sent.optional(Field::Side),
                })
            }),
        },
        RulingVerb::Turn => RulingForm {
            title: "Give a player the turn",
            fields: player,
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::Turn {
                    player: sent.text(Player),
                })
            }),
        },
        RulingVerb::Initiative => RulingForm {
            title: "Give a side the initiative",
            fields: side,
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::Initiative {
                    side: sent.text(Field::Side),
                })
            }),
        },
        RulingVerb::Clock => RulingForm {
            title: "Set the time of year",
            fields: |visit, form| {
                let times = visit
                    .state()
                    .game
                    .on_map()
                    .into_iter()
                    .flat_map(|game| game.clock_words());
                form.select(
                    Field::To,
                    "To",
                    times.map(|time| option(time, capitalised(time))).collect(),
                )
            },
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::Clock {
                    to: sent.text(Field::To),
                })
            }),
        },
        RulingVerb::EndYear => RulingForm {
            title: "End the year now",
            fields: nothing,
            reader: Reader::Ruling(|_| Ok(Ruling::EndYear)),
        },
        RulingVerb::GiveCard => RulingForm {
            title: "Give a side a card to retain",
            fields: side_and_card,
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::GiveCard {
                    side: sent.text(Field::Side),
                    card: sent.text(Card),
                })
            }),
        },
        RulingVerb::TakeCard => RulingForm {
            title: "Take a retained card back",
            fields: side_and_card,
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::TakeCard {
                    side: sent.text(Field::Side),
                    card: sent.text(Card),
                })
            }),
        },
        RulingVerb::Attack => RulingForm {
            title: "Allow an attack anywhere",
            fields: region,
            reader: Reader::Move(Field::Ruling, |sent| {
                Ok(Move::Attack {
                    region: sent.text(Region),
                    big: sent.has(Field::Big),
                    ruling: sent.optional(Field::Ruling),
                })
            }),
        },
        RulingVerb::Pass => RulingForm {
            title: "Allow a pass",
            fields: nothing,
            reader: Reader::Move(Field::Ruling, |sent| {
                Ok(Move::Pass {
                    ruling: sent.optional(Field::Ruling),
                })
            }),
        },
        RulingVerb::Defend => RulingForm {
            title: "Name another defender",
            fields: player,
            reader: Reader::Move(Field::Ruling, |sent| {
                Ok(Move::Defend {
                    player: sent.text(Player),
                    ruling: sent.optional(Field::Ruling),
                })
            }),
        },
        RulingVerb::StateAction => RulingForm {
            title: "State a sealed action whose key is lost",
            fields: |visit, form| {
                let (state, actions) =
                    (visit.state(), visit.state().pack.pre_battle.actions.iter());
                let actions =
                    actions.map(|action| option(&action.id, next::action_name(state, &action.id)));
                html! {
                    (side(visit, form))
                    (form.select(Field::Choice, "Its action", actions.collect()))
                }
            },
            reader: Reader::Move(Field::Ruling, |sent| {
                let pick = format!("{}={}", sent.text(Field::Side), sent.text(Field::Choice));
                Ok(Move::ActionsByName {
                    picks: vec![pick],
                    ruling: sent.optional(Field::Ruling),
                })
            }),
        },
        RulingVerb::AddPlayer => RulingForm {
            title: "Add a player",
            fields: |visit, form| {
                html! {
                    (form.required(Name, "Their name"))
                    (form.select(Field::Side, "Their side", visit.sides()))
                }
            },
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::AddPlayer {
                    name: sent.text(Name),
                    side: sent.text(Field::Side),
                })
            }),
        },
        RulingVerb::RenamePlayer => RulingForm {
            title: "Rename a player",
            fields: |visit, form| {
                html! {
                    (player(visit, form))
                    (form.required(Name, "Their new name"))
                }
            },
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::RenamePlayer {
                    player: sent.text(Player),
                    name: sent.text(Name),
                })
            }),
        },
        RulingVerb::RetirePlayer => RulingForm {
            title: "Retire a player",
            fields: player,
            reader: Reader::Ruling(|sent| {
                Ok(Ruling::RetirePlayer {
                    player: sent.text(Player),
                })
            }),
        },
        RulingVerb::Pack => RulingForm {
            title: "Play on with a war from its files",
            fields: |_, form| form.pack("Their files, or a zip file of them"),
            reader: Reader::Ruling(|sent| {
                archive::pack(sent.files(Field::Pack)?).map(Ruling::Pack)
            }),
        },
        RulingVerb::Reseal => RulingForm {
            title: "Change the key of the sealed dice",
            fields: nothing,
            reader: Reader::Move(Field::Reason, |sent| {
                Ok(Move::Reseal {
                    reason: sent.optional(Field::Reason),
                })
            }),
        },
    }
}

fn nothing(_: &Visit, _: Form) -> Markup {
    html! {}
}

fn battle(visit: &Visit, form: Form) -> Markup {
    form.select(
        Field::Battle,
        "The battle",
        visit.battles_where(|battle| !battle.void),
    )
}

fn side(visit: &Visit, form: Form) -> Markup {
    form.select(Field::Side, "The side", visit.sides())
}

fn region(visit: &Visit, form: Form) -> Markup {
    form.select(Field::Region, "The region", visit.regions())
}

fn player(visit: &Visit, form: Form) -> Markup {
    form.select(Field::Player, "The player", visit.players())
}

fn side_and_card(visit: &Visit, form: Form) -> Markup {
    let (pack, house) = (&visit.state().pack, &visit.state().house);
    let cards = pack
        .cards_in_play(house)
        .map(|card| option(&card.number, pack.card_name(&card.number)));
    html! {
        (side(visit, form))
        (form.select(Field::Card, "The card", cards.collect()))
    }
}

fn units(visit: &Visit, form: Form) -> Markup {
    html! {
        p.quiet { "Fill in only the units that change, with how many there should be." }
        div.figures {
            @for unit in &visit.state().pack.units {
                (form.input("number", Field::Unit.member(&unit.id), &unit.name, ""))
            }
        }
    }
}
