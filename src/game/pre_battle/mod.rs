//! `pre-battle`: the pre-battle game of Peter of *Grid based wargaming - but not always*, and the one
//! battle after it.

mod summary;

use std::sync::{Arc, OnceLock};

use include_dir::{Dir, include_dir};

use crate::base::{Error, Result, Side, Sides, limits};
use crate::dice::StepName;
use crate::game::model::RuleText::InForce;
use crate::game::model::{
    Battle, BattleKind, CampaignSetup, Counts, Due, Ending, Event, Founding, Game, Profile,
    Ruleset, State, StepRule, Summary,
};
use crate::game::shared::{self, manoeuvres, people, result};
use crate::pack::PackSpec;
use crate::pack::house::HouseRule;

const RESULT: StepRule = StepRule::decision(
    StepName::Result,
    InForce(|rules| {
        let armies = if rules.house.has(result::BY_ARMIES) {
            " The larger army adds 1 for every two units more, rounding up."
        } else {
            ""
        };
        format!(
            "The result ends the game. Left to dice, it is a d6 each until one is higher.{armies}"
        )
    }),
);

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/game/pre_battle/pack");

static PROFILE: Profile = Profile {
    title: "The pre-battle game",
    kind: "a one-off battle, with no campaign",
    author: manoeuvres::AUTHOR,
    pack: PackSpec {
        id: "pre-battle",
        house_rules: &[result::HOUSE_RULE, HouseRule::OPPONENT],
        files: &[&FILES, &manoeuvres::FILES],
        map: false,
        advice: |_| Vec::new(),
        umpired: false,
        recruits: false,
        big_games: false,
        decks_by_side: false,
        times_of_year: &[],
        read: OnceLock::new(),
    },
    steps: &[&[RESULT], shared::STEPS, manoeuvres::STEPS],
};

pub struct OneOff;

impl Game for OneOff {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
        if setup.year.is_some() || setup.holds != Default::default() {
            return Err(
                Error::refused("A one-off battle has no year and no regions.")
                    .hint("Leave them out."),
            );
        }
        let army = |side: Side| -> Result<Counts> {
            let stated = setup.armies[side].as_ref();
            let count = |unit: &crate::pack::Unit| {
                stated
                    .and_then(|army| army.get(&unit.id))
                    .copied()
                    .unwrap_or(unit.levy(side).army)
            };
            let army: Counts = setup
                .pack
                .units
                .iter()
                .map(|unit| (unit.id.clone(), count(unit)))
                .collect();
            shared::army::check_counts(&army).map(|()| army)
        };
        founding.armies = Some(Sides::try_each(army)?);
        Ok(())
    }

    fn due(&self, state: &State) -> Due {
        if let Some(winner) = state.battles_after(0).find_map(Battle::winner) {
            let ending = Ending {
                winner,
                regions: Sides::default(),
                points: None,
                lord_protector: Vec::new(),
            };
            return Event::CampaignEnded(Arc::new(ending)).into();
        }
        let Some(battle) = state.battles.last().filter(|battle| battle.is_open()) else {
            return Event::BattleDeclared {
                battle: state.battles.len() as u32 + 1,
                kind: BattleKind::Table,
                region: None,
                attacker: None,
                player: None,
                big: false,
                refights: None,
            }
            .into();
        };
        (people::leader_in_rotation(state, battle).map(Due::from))
            .or_else(|| shared::army::due(state, battle))
            .or_else(|| manoeuvres::due(state, battle))
            .unwrap_or_else(|| Due::Results(vec![battle.number]))
    }

    fn base_army(&self, state: &State, _: &Battle, side: Side) -> Counts {
        let stated = state.founding.armies.as_ref();
        let mut army = stated
            .map(|armies| armies[side].clone())
            .unwrap_or_default();
        army.retain(|unit, count| {
            state.pack.unit(unit).is_some() && *count <= limits::UNITS_OF_A_KIND
        });
        army
    }

    fn deployment(&self, _: &Battle) -> Option<Due> {
        None
    }

    fn summary(&self, ruleset: &Ruleset) -> Summary {
        Summary {
            byline: format!(
                "The pre-battle game of {} - but not always, in Muster's words",
                PROFILE.author
            ),
            sections: summary::sections(ruleset),
        }
    }
}
