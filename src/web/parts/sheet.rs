//! A battle's setup sheet, fit for a phone.

use itertools::Itertools;
use maud::{Markup, html};

use super::drawing::{self, flag};
use crate::pack::Pack;
use crate::template_input::{BattleSheet, ForceSheet, UnitRow};
use crate::web::address::{Link, Page};
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, FieldName};

/// No table has room for an army with more.
const MOST_RESOLVE_ROWS: u16 = 30;

fn audit(visit: &Visit, sheet: &BattleSheet) -> Link {
    visit.at(Page::Disputes).with(Field::Battle, sheet.number)
}

/// The reader's own first. With it, whether it is theirs or the keeper's to see at once.
fn forces<'s>(visit: &Visit, sheet: &'s BattleSheet) -> Vec<(&'s ForceSheet, bool)> {
    let own = visit.role.player(visit.state()).map(|reader| reader.side);
    let forces = sheet
        .forces
        .iter()
        .map(|force| (force, own.is_none_or(|own| own == force.side)));
    forces.sorted_by_key(|&(_, is_own)| !is_own).collect()
}

/// What to put on the table.
pub fn setup(visit: &Visit, sheet: &BattleSheet) -> Markup {
    let (pack, audit) = (&visit.state().pack, audit(visit, sheet));
    let (own, enemy): (Vec<_>, Vec<_>) =
        forces(visit, sheet).into_iter().partition(|force| force.1);
    html! {
        @for line in sheet.flags.iter().chain(&sheet.rulings) {
            p.notice {
                (line.text)
                " "
                a href=(audit) { "See why" }
            }
        }
        div.pair {
            @for (force, _) in own { (army(pack, force, &audit)) }
            @if let Some(plan) = &sheet.table {
                section {
                    h2 { "The field" }
                    (drawing::battlefield(pack, plan))
                }
            }
        }
        @for row in &sheet.table_rolls { p { b { (row.heading) ". " } (row.text) } }
        @if sheet.umpired {
            @for order in &sheet.orders { p { b { (order.topic) ". " } (order.text) } }
        } @else { details #orders {
            summary { "Orders of the day: who deploys" @if !sheet.without_turns { ", and the weather" } }
            dl {
                @for order in &sheet.orders {
                    dt { (order.topic) }
                    dd { (order.text) }
                }
            }
        } }
        @for (force, _) in enemy {
            details #enemy {
                summary { "The enemy's army" }
                (army(pack, force, &audit))
            }
        }
        @if !sheet.chance_cards.is_empty() { (chance_decks(sheet)) }
    }
}

/// Boxes for the turns and the losses. `kept_as` names this device's ticks.
pub fn tallies(visit: &Visit, sheet: &BattleSheet, kept_as: &str) -> Markup {
    let has_resolve =
        |force: &ForceSheet| force.army.units.iter().any(|unit| unit.resolve.is_some());
    html! {
        @if let Some(limit) = &sheet.turn_limit {
            h2 { (limit.turns) " turns" }
            div.boxes role="group" aria-label="Turns played" {
                @for turn in 1..=limit.turns { (tick_box(format!("{kept_as}-turn-{turn}"), turn, Some(Field::Turns))) }
            }
            p.quiet {
                a href=(audit(visit, sheet)) { (limit.sum) }
                ". Ticks stay on this device."
            }
        }
        @for (force, _) in forces(visit, sheet) {
            @if has_resolve(force) { (resolve_boxes(force, kept_as)) }
        }
    }
}

/// `counts_for` is the field of the result's form that it gives a figure to.
fn tick_box(
    kept_as: String,
    number: impl maud::Render,
    counts_for: Option<impl FieldName>,
) -> Markup {
    html! {
        label {
            input type="checkbox" data-keep=(kept_as) data-counts-for=[counts_for.map(|name| name.to_string())];
            span { (number) }
        }
    }
}

fn chance_decks(sheet: &BattleSheet) -> Markup {
    html! {
        details #chance-decks {
            summary { "The chance decks" }
            table {
                thead {
                    tr {
                        th { "Card" }
                        @for force in &sheet.forces {
                            th { (force.name) }
                        }
                    }
                }
                tbody {
                    @for row in &sheet.chance_cards {
                        tr {
                            td {
                                b { (row.name) }
                                ". "
                                (row.text)
                            }
                            @for copies in row.copies {
                                td { (copies) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn army(pack: &Pack, force: &ForceSheet, audit: &Link) -> Markup {
    html! {
        section class={ "force " (force.side) } {
            h2 { (flag(pack, force.side)) " " (force.name) }
            p {
                (force.players)
                @if let Some(role) = force.role {
                    span.quiet { ", " (role) }
                }
            }
            @if !force.army.units.is_empty() {
                (units(pack, force))
                p { b { (force.army.totals.join(" · ")) } }
            }
            @for named in &force.names {
                p {
                    b { (named.name) } span.quiet { " (" (named.unit) ")" }
                    @for honour in &named.honours { " ★\u{a0}" i { (honour) } }
                }
            }
            @if !force.army.stats.is_empty() { (stats(force)) }
            @for note in &force.army.notes {
                p.quiet { (note) }
            }
            @if let Some(due) = &force.cards_due {
                p {
                    a href=(audit) { (due) }
                }
            }
            (hand(pack, force))
            (manoeuvres(force))
        }
    }
}

fn units(pack: &Pack, force: &ForceSheet) -> Markup {
    html! {
        table {
            thead {
                tr {
                    th { "Unit" }
                    th { "Base" }
                    th { "Change" }
                    th { "Final" }
                }
            }
            tbody {
                @for unit in &force.army.units {
                    tr {
                        th scope="row" { (drawing::art(pack, &unit.art)) (unit.name) }
                        td { (unit.base) }
                        td {
                            @if unit.change != 0 { (format!("{:+}", unit.change).replace('-', "−")) }
                        }
                        td {
                            b { (unit.count) }
                        }
                    }
                }
            }
        }
    }
}

/// Eight columns are too many for a phone, so each unit has a line.
fn stats(force: &ForceSheet) -> Markup {
    html! {
        @for unit in force.army.units.iter().filter(|unit| unit.count > 0) {
            @let stats = force.army.stats.iter().zip(&unit.stats);
            p { b { (unit.name) ": " } (stats.map(|(heading, stat)| format!("{heading}\u{a0}{stat}")).join(" · ")) }
        }
    }
}

fn hand(pack: &Pack, force: &ForceSheet) -> Markup {
    html! {
        ul.hand {
            @for card in &force.cards {
                li.card.idle[!card.at_work] {
                    b {
                        (drawing::art(pack, &card.art))
                        span.number.dark[card.detrimental] { (card.playing.as_deref().unwrap_or(&card.number)) }
                        " "
                        (card.title)
                    }
                    span { (card.effect) }
                    i {
                        (card.standing)
                        @if let Some(remark) = &card.remark { ": " (remark) }
                        "."
                        @if card.used {
                            " Used"
                            @if let Some(on) = &card.used_on { ": " (on) }
                            "."
                        }
                    }
                }
            }
        }
    }
}

fn manoeuvres(force: &ForceSheet) -> Markup {
    html! {
        @if let Some(played) = &force.manoeuvres {
            ol {
                @for turn in &played.turns {
                    li {
                        b { (turn.action) }
                        " ("
                        (turn.points)
                        "). "
                        @for event in &turn.events {
                            (event.name)
                            @if event.discarded { " (discarded). " } @else { ": " (event.effect) ". " }
                        }
                    }
                }
            }
            p {
                b { (played.points) }
            }
        }
    }
}

fn resolve_boxes(force: &ForceSheet, kept_as: &str) -> Markup {
    let row = |unit: &UnitRow, nth: u16, resolve| {
        let name = &unit.name;
        html! {
            div.boxes role="group" aria-label={ (name) " " (nth) } {
                span.what { (name) " " (nth) }
                @for lost in 1..=resolve {
                    @let is_last = (lost == resolve).then(|| Field::Losses.member(force.side).member(&unit.id));
                    (tick_box(format!("{kept_as}-{}-{name}-{nth}-{lost}", force.side), lost, is_last))
                }
            }
        }
    };
    html! {
        details id={ "resolve-" (force.side) } {
            summary { "Resolve boxes: " (force.name) }
            @for unit in &force.army.units {
                @if let Some(resolve) = unit.resolve {
                    @for nth in 1..=unit.count.min(MOST_RESOLVE_ROWS) { (row(unit, nth, resolve)) }
                }
            }
        }
    }
}
