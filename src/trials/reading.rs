//! Everything that can be read from a campaign, and every move that it offers.

use rand::SeedableRng;

use super::Chance;
use crate::campaign::Campaign;
use crate::dice::{RandomFaces, Roller};
use crate::game;
use crate::report::annals::Annals;
use crate::report::audit::{Subject, audit};
use crate::report::log::{Filter, log};
use crate::report::{stats, status, verify};
use crate::template_input::{MapStatus, SetupSheet};
use crate::words::{json, spell};

/// Makes every report, which must not panic whatever the ledger holds. Gives what `verify` finds wrong.
pub fn read_everything(campaign: &Campaign) -> Vec<String> {
    let state = campaign.state();
    serde_json::to_string(&json::status_with(campaign, ())).unwrap();
    status::last_battle(campaign);
    assert_eq!(
        log(campaign, &Filter::default()).entries.len(),
        campaign.entries().len()
    );
    let audited = audit(campaign, &Subject::Campaign, spell).unwrap();
    assert_eq!(audited.rolls.len() as u32, campaign.history().queue.rolls());
    stats::stats(state, &audited.rolls);
    for name in &state.tallies.names {
        let sums = audit(campaign, &Subject::Tally(name.clone(), None), spell)
            .unwrap()
            .sums;
        assert!(!sums.is_empty(), "{name}");
    }

    let annals = Annals::new(campaign);
    for battle in &state.battles {
        let _ = SetupSheet::new(&annals, battle.number, &[], spell);
    }
    let _ = MapStatus::new(&annals);
    #[cfg(feature = "print")]
    {
        use crate::template_input::{AuditPaper, Book, Reference, Roster};
        AuditPaper::new(&audited);
        Book::new(&annals, &[]);
        Roster::new(&annals);
        Reference::new(state.ruleset());
    }

    let mut dice = RandomFaces(Chance::seed_from_u64(0));
    for option in game::pending(state).iter().flat_map(|step| &step.options) {
        let _ = game::decide(
            state.clone(),
            option,
            &mut Roller::new(&mut dice, &campaign.history().queue),
        );
    }
    let failures = verify::verify(campaign, Vec::new(), None, spell).failures;
    failures
        .into_iter()
        .map(|failure| format!("entry {}: {}", failure.entry, failure.says))
        .collect()
}
