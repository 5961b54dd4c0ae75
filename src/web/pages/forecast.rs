//! A forecast. It is played again with more and more campaigns, so it can be stopped at any of them.

use maud::{Markup, html};

use crate::app::{Outcome, Request, Simulation, Skill};
use crate::base::{Result, Side, Sides, names};
use crate::game::State;
use crate::report::forecast::{Chance, Forecast};
use crate::web::drawing::{bars, flag};
use crate::web::forms::{Form, hidden, option};
use crate::web::layout::View;
use crate::web::spelling::plain;
use crate::web::visit::Visit;

const STAGES: [u64; 5] = [25, 100, 400, 1000, 2000];
const MOST: u64 = STAGES[STAGES.len() - 1];

pub fn page(visit: &mut Visit) -> Result<View> {
    let results = play(visit).unwrap_or_else(|error| {
        visit.forms.refusal = Some(error);
        html! {}
    });
    let form = Form::showing(&visit.query);
    let body = html! {
        p .lead { "Muster plays the rest of the war many times, and counts how it ends. Nothing goes on the record." }
        (results)
        form .panel method="get" data-form="forecast" {
            (hidden("campaigns", STAGES[0]))
            (form.input("number", "wins", &format!("Between equal armies, the wins in 100 for {}", visit.state().pack.side(Side::Royalist)), 50))
            (form.input("number", "draws", "The draws in 100 battles", 0))
            @for side in Side::BOTH {
                (form.select(side.id(), &format!("The choices of {}", visit.state().pack.side(side)), vec![option(Skill::Random, "At random"), option(Skill::Veteran, "A veteran's")]))
            }
            button { "Play it out" }
        }
    };
    Ok(View::titled("Forecast", body))
}

fn play(visit: &Visit) -> Result<Markup> {
    let query = &visit.query;
    let Some(campaigns) = query
        .number::<u64>("campaigns")?
        .map(|asked| asked.min(MOST))
    else {
        return Ok(html! {});
    };
    let mut simulation = Simulation {
        from_ledger: true,
        campaigns,
        seed: query.number("seed")?,
        ..Simulation::default()
    };
    let (wins, draws): (f64, f64) = (
        query.number("wins")?.unwrap_or(50.0),
        query.number("draws")?.unwrap_or(0.0),
    );
    (simulation.odds.royalist, simulation.odds.draw) = (wins / 100.0, draws / 100.0);
    let skills = Sides::try_each(|side| {
        names::word(
            "skill",
            query.get(side.id()).unwrap_or(Skill::Random.id()),
            Skill::ALL,
            Skill::id,
        )
    })?;
    simulation.odds.skills = skills;
    let Outcome::Forecast { start, forecast } = visit.read(Request::Simulate(simulation))? else {
        unreachable!("a forecast was asked for")
    };
    let with = |campaigns| {
        visit.at(&format!(
            "forecast?campaigns={campaigns}&wins={wins}&draws={draws}&seed={}&royalist={}&parliament={}", forecast.seed, skills.royalist, skills.parliament
        ))
    };
    Ok(html! {
        label { span { (campaigns) " of " (MOST) " campaigns played" } progress value=(campaigns) max=(MOST) {} }
        @if let Some(&more) = STAGES.iter().find(|&&stage| stage > campaigns) {
            @let stopped = query.get("stopped").is_some();
            p .buttons {
                a .button .second href=(with(more)) data-follow=[(!stopped).then_some(0)] data-stay { "Play more" }
                @if !stopped { a .button href={ (with(campaigns)) "&stopped=yes" } data-stay { "Stop here" } }
            }
        }
        (charts(&start, &forecast))
    })
}

fn charts(start: &State, forecast: &Forecast) -> Markup {
    let pack = &start.pack;
    let bar = |name: &str, Chance { chance, margin }| {
        (
            name.to_owned(),
            chance,
            format!("{:.0}% ± {:.0}", 100.0 * chance, 100.0 * margin),
        )
    };
    let mut endings = Side::BOTH
        .map(|side| bar(&pack.sides[side].name, forecast.wins[side]))
        .to_vec();
    endings.push(bar("A draw", forecast.draw));
    let held = |side: Side| {
        forecast
            .regions
            .iter()
            .map(|year| {
                (
                    year.year.to_string(),
                    year.held[side],
                    format!("{:.1}", year.held[side]),
                )
            })
            .collect::<Vec<_>>()
    };
    html! {
        div .tiles {
            section .panel {
                h2 { "Who wins" } (bars(&endings, 1.0, None))
                p { (format!("About {:.0} battles are still to be fought on the table, and {:.0} by dice.", forecast.table_battles, forecast.dice_battles)) }
            }
            @for side in Side::BOTH { @if !forecast.regions.is_empty() {
                section class={ "panel " (side) } { h2 { (flag(pack, side)) " Regions at each year's end" } p .quiet { (pack.sides[side].name) } (bars(&held(side), pack.regions.len() as f64, None)) }
            } }
        }
        details #assumptions { summary { "What this assumes" } @for assumption in &forecast.assumptions { p { (plain(assumption)) } } }
    }
}
