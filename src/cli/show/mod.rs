//! Outcomes as text for a terminal, as CSV, or as JSON.

mod audit;
mod forecast;
mod log;
mod moves;
mod stats;
mod status;
mod verify;

pub use log::entry as log_entry;
pub use status::{next, offer, receipt, standing, tonight};

use super::out::{GOOD, Out, PLAIN, WARNING};
use crate::app::{Audited, Outcome};
use crate::base::Result;
use crate::base::text::count;
use crate::report::spreadsheet;
use crate::words::Csv;
use crate::words::json::Json;

/// Shows it, and then gives its failure if it has one.
pub fn outcome(out: &Out, outcome: &Outcome, csv: Option<Csv>) -> Result<()> {
    if let Outcome::Moved(moved) = outcome {
        moves::note_for_lost_output(out, moved);
    }
    match (outcome, outcome.failure()) {
        (Outcome::Moved(_), Some(failure)) if out.json => {
            out.json_with_error(Json(outcome), failure)
        }
        _ if out.json => out.json(&Json(outcome)),
        _ => match csv {
            Some(csv) => sheet(out, outcome, csv),
            None => text(out, outcome),
        },
    }
    outcome.failure().cloned().map_or(Ok(()), Err)
}

fn sheet(out: &Out, outcome: &Outcome, csv: Csv) {
    if csv == Csv::ForExcel {
        out.raw(spreadsheet::MARK_FOR_EXCEL);
    }
    out.raw(&outcome.csv().unwrap_or_default());
}

fn text(out: &Out, outcome: &Outcome) {
    match outcome {
        Outcome::Created {
            campaign,
            key_place,
            remarks,
        } => {
            remarks
                .iter()
                .for_each(|remark| out.styled(&[(WARNING, "Advice: "), (PLAIN, remark)]));
            out.line(format!(
                "The ledger is {}. It is the whole campaign: keep a copy.",
                campaign.storage().name()
            ));
            if let Some(place) = key_place {
                out.line(format!(
                    "The key to its sealed dice is {place}. Never share that."
                ));
            }
            status::outlook(out, campaign.state());
            out.line("");
            standing(out, campaign);
        }
        Outcome::Moved(moved) => moves::show(out, moved),
        Outcome::Status(campaign) => standing(out, campaign),
        Outcome::Receipt(campaign) => out.line(campaign.receipt().to_string()),

        Outcome::Log(log) => log::show(out, log),

        Outcome::Audited(Audited {
            stats: Some(stats),
            audit,
            pack,
            ..
        }) => stats::show(out, pack, &audit.subject, stats),

        Outcome::Audited(audited) => audit::show(out, &audited.audit, !audited.whole),
        Outcome::Verified { found, .. } => verify::show(out, found),
        Outcome::Forecast { start, forecast } => forecast::show(out, start, forecast),
        Outcome::PackChecked { pack, advice } => {
            let (regions, cards) = (
                count(pack.regions.len(), "region"),
                count(pack.cards.len(), "card"),
            );
            out.styled(&[
                (GOOD, "Sound: "),
                (
                    PLAIN,
                    &format!(
                        "\"{}\", for {}, with {regions} and {cards}.",
                        pack.name, pack.rules
                    ),
                ),
            ]);
            advice
                .iter()
                .for_each(|advice| out.styled(&[(WARNING, "Advice: "), (PLAIN, advice)]));
        }
        // These are files, and the command that keeps them says where.
        Outcome::Recovered { .. } | Outcome::Printed { .. } | Outcome::PackMade(_) => {}
    }
}
