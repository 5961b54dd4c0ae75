//! Outcomes as JSON. These fields are a contract: add to them, and rename none.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::arguments;
use crate::app::{self, Audited, MoveOutcome, Need, NextStep, Outcome, Request};
use crate::base::Side;
use crate::campaign::Campaign;
use crate::dice::StepName;
use crate::report::next::Target;
use crate::report::status::{self, Status};
use crate::report::tables;

/// One object with the fields of two.
#[derive(Serialize)]
pub struct Merged<A, B> {
    #[serde(flatten)]
    pub first: A,
    #[serde(flatten)]
    pub second: B,
}

#[derive(Serialize)]
pub struct Pending {
    step: StepName,
    side: Option<Side>,
    player: Option<String>,
    battle: Option<u32>,
    /// Each is the arguments of a command that will succeed, once given what `needs` lists.
    options: Vec<Vec<String>>,
    needs: Vec<Need>,
    says: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    targets: Vec<Target>,
}

impl From<NextStep> for Pending {
    fn from(
        NextStep {
            step,
            side,
            player,
            battle,
            choices,
            needs,
            says,
            targets,
            ..
        }: NextStep,
    ) -> Self {
        let options = choices
            .into_iter()
            .map(|choice| arguments(&Request::Move(choice.request)))
            .collect();
        Pending {
            step,
            side,
            player,
            battle,
            options,
            needs: needs.into_iter().collect(),
            says,
            targets,
        }
    }
}

fn status(campaign: &Campaign) -> Status<'_, Pending> {
    status::status(
        campaign,
        app::next_steps(campaign)
            .into_iter()
            .map(Pending::from)
            .collect(),
    )
}

/// The status, as a command that writes gives it, with what that command has to add.
pub fn status_with(campaign: &Campaign, added: impl Serialize) -> impl Serialize {
    Merged {
        first: status(campaign),
        second: added,
    }
}

#[derive(Serialize)]
struct MoveFields<'a> {
    recorded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: &'a Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key_file: &'a Option<String>,
    happened: &'a [String],
    /// Each is what would follow `muster print`.
    out_of_date: Vec<String>,
}

impl<'a> MoveFields<'a> {
    fn new(moved: &'a MoveOutcome) -> Self {
        let papers = moved.stale.iter().flat_map(|stale| &stale.reprint);
        MoveFields {
            recorded: moved.recorded,
            key: &moved.action_key,
            key_file: &moved.key_place,
            happened: &moved.happened,
            out_of_date: papers
                .map(|paper| arguments(&Request::Print(paper.clone().into()))[1..].join(" "))
                .collect(),
        }
    }
}

/// It is written out as it is made, since a long campaign's would not fit in memory twice.
pub struct Json<'a>(pub &'a Outcome);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Outcome::Created {
                campaign, key_place, remarks } => status_with(
                campaign,
                json!({"ledger": campaign.storage().name(), "key_file": key_place, "advice": remarks, "outlook": tables::outlook(campaign.state())}),
            )
            .serialize(to),
            Outcome::Moved(moved) => {
                status_with(&moved.campaign, MoveFields::new(moved)).serialize(to)
            }
            Outcome::Status(campaign) => status(campaign).serialize(to),
            Outcome::Receipt(campaign) => {
                let last = campaign.last();
                json!({"receipt": last.receipt().to_string(), "entry": last.seq, "hash": last.hash.to_string()}).serialize(to)
            }
            Outcome::Log(log) => log.serialize(to),
            Outcome::Audited(Audited {
                audit, stats: None, ..
            }) => audit.serialize(to),
            Outcome::Audited(Audited { audit, stats, .. }) => Merged {
                first: audit,
                second: json!({"stats": stats}),
            }
            .serialize(to),
            Outcome::Verified { found, .. } => found.serialize(to),
            Outcome::Forecast { forecast, .. } => forecast.serialize(to),
            Outcome::PackMade(made) => json!({"advice": made.remarks}).serialize(to),
 Outcome::PackChecked { pack, advice } => Merged {
                first: pack,
                second: json!({"advice": advice}),
            }
            .serialize(to),
            // These are files, and the front that keeps them says where.
            Outcome::Recovered { .. } | Outcome::Printed { .. } => to.serialize_none(),
        }
    }
}
