//! The roster's forms. Each is empty for a reader who may not send it.

use maud::{Markup, html};

use crate::app::Move;
use crate::base::text::capitalised;
use crate::base::{Result, Side, names};
use crate::game::{Battle, BattleKind, DeedKind, Lot, Named, RosterChange};
use crate::web::controls::{Form, Options, hidden, option, or_none};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, FieldName, RosterVerb};

fn keeps(visit: &Visit, side: Side) -> bool {
    let unit = visit
        .state()
        .pack
        .units
        .first()
        .map(|unit| unit.id.to_string())
        .unwrap_or_default();
    visit.may(Move::Roster(RosterChange::Add {
        name: "any".into(),
        side: side.to_string(),
        unit,
        player: None,
    }))
}

fn owners(visit: &Visit, side: Side) -> Options {
    let state = visit.state();
    let own = state
        .players
        .iter()
        .filter(|player| player.side == side && !player.retired);
    own.map(|player| option(state.handle(&player.id), &player.name))
        .chain([option("", "No one player")])
        .collect()
}

pub fn add(visit: &Visit, side: Side) -> Markup {
    let (state, id) = (visit.state(), format!("add-{side}"));
    let units = state
        .pack
        .units
        .iter()
        .map(|unit| option(&unit.id, &unit.name))
        .collect();
    let reader = visit
        .role
        .player(state)
        .or(state.team(side).next())
        .map_or("", |player| state.handle(&player.id));
    let form = visit.forms.post_as(&id, RosterVerb::AddName, |form| html! {
        (hidden(Field::Side, side))
        (form.required(Field::Name, "Its name"))
        @if state.game.spec().umpired {
            (form.suggesting(Field::Unit, "Its kind of unit, such as Foot", &format!("units-{side}"),
                state.pack.units.iter().map(|unit| &*unit.name)))
        } @else {
            (form.select(Field::Unit, "Its kind of unit", units))
        }
        (form.select_from(Field::Player, "It serves in the battles of", owners(visit, side), reader))
        button { "Put it on the roll" }
    });
    html! { @if keeps(visit, side) { (visit.forms.fold(&id, "Name a commander or a regiment", form)) } }
}

/// All that can be recorded of one name.
pub fn of_name(visit: &Visit, named: &Named) -> Markup {
    let (state, lot) = (visit.state(), visit.state().lot_of(named));
    let who = html! { (hidden(Field::Who, &named.name)) (hidden(Field::About, &named.id)) };
    let is_its_own = |battle: &Battle| state.serving(battle, named.side).contains(&named);
    let latest = visit
        .battles_where(|battle| is_its_own(battle) && !battle.is_open())
        .into_iter()
        .next();
    let latest = latest
        .or(visit.battles_where(is_its_own).pop())
        .unwrap_or_default()
        .0;
    let could_be =
        |battle: &Battle| battle.kind == BattleKind::Table && !battle.void && battle.is_ready();
    let battle = |form: Form| {
        form.select_from(
            Field::Battle,
            "Where",
            or_none("In no battle", visit.battles_where(could_be)),
            &latest,
        )
    };
    let fates = Lot::ALL
        .iter()
        .filter(|&&fate| fate != Lot::Returned && Some(fate) != lot);
    let fates: Options = fates
        .map(|fate| option(fate, capitalised(fate.id())))
        .collect();
    let fold = |verb, title: &str, fields: &dyn Fn(Form) -> Markup| {
        visit
            .forms
            .folded(verb, title, |form| html! { (who) (fields(form)) })
    };
    html! {
        @if keeps(visit, named.side) {
            @if lot.is_some_and(|lot| lot != Lot::Killed) {
                (visit.forms.post_as("return", RosterVerb::Fate, |_| html! {
                    (who) (hidden(Field::Fate, Lot::Returned)) p { button { "Back with the army" } }
                }))
            }
            (fold(RosterVerb::Honour, "Give an honour", &|form| html! {
                (form.required(Field::Text, "For what")) (battle(form)) button { "Record the honour" }
            }))
            @if lot != Some(Lot::Killed) {
                (fold(RosterVerb::Fate, "Wounded, captured, killed or disbanded", &|form| html! {
                    (form.radios(Field::Fate, "What happened", fates.clone(), None))
                    (battle(form))
                    button { "Record the fate" }
                }))
            }
            @if let Some(last) = state.deeds(named).next_back() {
                (fold(RosterVerb::Retract, "That was a mistake", &|_| html! {
                    button.second {
                        @match &last.kind {
                            DeedKind::Honour(text) => { "Take back the honour “" (text) "”" }
                            DeedKind::Fate(fate) => { "Take back “" (fate) "”" }
                        }
                    }
                }))
            }
            (fold(RosterVerb::RenameName, "Change its name", &|form| html! {
                (form.required(Field::Name, "Its new name")) button { "Rename it" }
            }))
            (fold(RosterVerb::GiveName, "Pass it to another player", &|form| html! {
                (form.select(Field::Player, "It serves in the battles of", owners(visit, named.side)))
                button { "Pass it on" }
            }))
        }
    }
}

pub fn serve(visit: &Visit, battle: &Battle, side: Side) -> Markup {
    let (state, id) = (visit.state(), format!("serve-{side}"));
    let there = state.serving(battle, side);
    let could = |named: &&Named| {
        named.side == side && (there.contains(named) || state.lot_before(named, battle).is_none())
    };
    let names: Vec<&Named> = state.roster.iter().filter(could).collect();
    let form = visit.forms.post_as(&id, RosterVerb::Serve, |form| {
        html! {
            (hidden(Field::Battle, battle.number))
            (hidden(Field::Side, side))
            @for named in &names {
                @let label = format!("{} ({})", named.name, state.pack.unit_name(&named.unit));
                (form.tick_from(Field::Who.member(&named.name), &label, there.contains(named)))
            }
            button { "These serve" }
        }
    });
    let has_army =
        battle.kind == BattleKind::Table && !battle.void && battle.forces[side].army.is_some();
    html! {
        @if has_army && !names.is_empty() && keeps(visit, side) {
            (visit.forms.fold(&id, &format!("Who serves for {}", state.pack.side(side)), form))
        }
    }
}

pub fn read(verb: RosterVerb, sent: &Fields) -> Result<Move> {
    let (who, name, battle) = (
        sent.text(Field::Who),
        sent.text(Field::Name).into(),
        sent.optional(Field::Battle),
    );
    let player = sent.optional(Field::Player);
    Ok(Move::Roster(match verb {
        RosterVerb::AddName => RosterChange::Add {
            name,
            side: sent.text(Field::Side),
            unit: sent.text(Field::Unit),
            player,
        },
        RosterVerb::RenameName => RosterChange::Rename { who, name },
        RosterVerb::GiveName => RosterChange::Give { who, player },
        RosterVerb::Serve => {
            let ticked = sent.settings(Field::Who);
            let who = ticked
                .iter()
                .filter_map(|tick| Some(tick.rsplit_once('=')?.0.to_owned()))
                .collect();
            RosterChange::Serve {
                battle: sent.text(Field::Battle),
                who,
                side: sent.optional(Field::Side),
            }
        }
        RosterVerb::Honour => RosterChange::Honour {
            who,
            text: sent.text(Field::Text).into(),
            battle,
        },
        RosterVerb::Fate => RosterChange::Fate {
            who,
            fate: names::word("fate", &sent.text(Field::Fate), Lot::ALL, Lot::id)?,
            battle,
        },
        RosterVerb::Retract => RosterChange::Retract { who },
    }))
}
