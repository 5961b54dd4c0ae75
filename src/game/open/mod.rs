//! `open`: any two-sided campaign. Muster keeps the record, and the umpire keeps the rules.

mod battles;
mod summary;

use std::sync::OnceLock;

use include_dir::{Dir, include_dir};

use crate::base::{Error, Hint, Result, Side, limits, text};
use crate::dice::StepName;
use crate::game::model::RuleText::{Fixed, InForce};
use crate::game::model::{
    Battle, CampaignSetup, Command, Counts, Direction, Due, Event, Founding, Game, Profile,
    Ruleset, State, StepRule, Summary, Transaction, Winner,
};
use crate::game::shared::{self, cards, draw, result, year};
use crate::pack::house::{HouseRule, Setting};
use crate::pack::{PackSpec, Timing};

const UMPIRE_MOVES_REGIONS: Setting = Setting::new("winner-takes", "off");

const HOUSE_RULES: &[HouseRule] = &[HouseRule::choice(
    UMPIRE_MOVES_REGIONS.key(),
    "Regions",
    &[
        ("on", "The winner of a battle takes its region."),
        (
            "off",
            "No result moves a region: the umpire says who holds each.",
        ),
    ],
)];

const STEPS: &[StepRule] = &[
    StepRule::decision(
        StepName::Umpire,
        Fixed(
            "The club has its own rules, and its umpire says what comes next. Muster keeps the record.",
        ),
    ),
    draw::step(Fixed(
        "The umpire says how many cards a side is dealt. The discards go back when the deck runs out.",
    )),
    StepRule::decision(
        StepName::Result,
        InForce(|rules| {
            format!(
                "Left to dice, a battle is a d6 each, plus any regions that the side holds beside it, \
                 until one side is higher. {}",
                rules.house_rule(UMPIRE_MOVES_REGIONS.key())
            )
        }),
    ),
];

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/game/open/pack");

static PROFILE: Profile = Profile {
    title: "Our own rules",
    kind: "any campaign of two sides, with a map or without",
    author: "your club",
    pack: PackSpec {
        id: "open",
        house_rules: HOUSE_RULES,
        files: &[&FILES],
        map: true,
        umpired: true,
        advice: |_| Vec::new(),
        recruits: false,
        big_games: false,
        decks_by_side: false,
        times_of_year: &[],
        read: OnceLock::new(),
    },
    steps: &[STEPS, shared::STEPS],
};

/// The pack of a small campaign of Muster's own, for the demonstration.
#[cfg(not(target_family = "wasm"))]
pub fn example_files() -> crate::pack::Files {
    static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/game/open/example");
    crate::pack::files_of(&[&EXAMPLE])
}

pub struct Open;

impl Game for Open {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()> {
        if setup.year.is_some() || setup.armies != Default::default() {
            let error = Error::refused(
                "Under a club's own rules, a campaign begins with no year and no armies.",
            );
            return Err(
                error.hint("The umpire names each period, and gives each battle its armies.")
            );
        }
        year::share_out(setup, founding)
    }

    fn due(&self, state: &State) -> Due {
        let open = cards::round(state).filter(|battle| battle.is_open());
        let preparing = open.clone().find_map(|battle| battles::due(state, battle));
        preparing
            .or_else(|| result::due(open))
            .unwrap_or(Due::Umpire)
    }

    fn own_move(&self, tx: &mut Transaction, command: &Command, _: &Due) -> Option<Result<()>> {
        let Command::Direct { direction } = command else {
            return None;
        };
        Some(direct(tx, direction))
    }

    fn directions(&self, state: &State) -> Vec<Direction> {
        let period = state.calendar.period.as_ref();
        let advance = period
            .is_none_or(|period| period.number < limits::PERIODS)
            .then(|| Direction::Advance {
                label: period.map_or("Turn 1".into(), |period| {
                    following(&period.label, period.number).into()
                }),
            });
        let ends = Winner::ALL.iter().map(|&winner| Direction::End { winner });
        (battles::any(state).into_iter().chain(advance))
            .chain(ends.filter(|_| unfought(state).is_none()))
            .collect()
    }

    fn winner_takes(&self, state: &State) -> bool {
        !state.house.has(UMPIRE_MOVES_REGIONS)
    }

    fn base_army(&self, _: &State, battle: &Battle, side: Side) -> Counts {
        battle
            .arranged
            .as_ref()
            .map(|it| it.armies[side].clone())
            .unwrap_or_default()
    }

    fn deployment(&self, _: &Battle) -> Option<Due> {
        None
    }

    fn summary(&self, ruleset: &Ruleset) -> Summary {
        summary::of(ruleset)
    }
}

/// "Turn 5" after "Turn 4". Muster cannot tell what follows any other label, and so counts.
fn following(label: &str, number: u32) -> String {
    let counted = label
        .rsplit_once(' ')
        .and_then(|(word, last)| Some((word, last.parse::<u8>().ok()?)));
    let (word, last) = counted.map_or(("Turn", number), |(word, last)| (word, last.into()));
    Some(format!("{word} {}", last + 1))
        .filter(|next| next.len() <= limits::NAME_CHARS)
        .unwrap_or(label.into())
}

fn unfought(state: &State) -> Option<u32> {
    cards::round(state)
        .find(|battle| battle.is_open())
        .map(|battle| battle.number)
}

fn direct(tx: &mut Transaction, direction: &Direction) -> Result<()> {
    let state = tx.state();
    if state.ending.is_some() {
        return Err(Error::refused("The campaign is over.").hint(Hint::UndoTheMistake));
    }
    match direction {
        Direction::Advance { label } => {
            text::check("The period's name", label, limits::NAME_CHARS)?;
            // The nearest that this game has to a year's end.
            let kept = Side::BOTH.into_iter().flat_map(|side| state.retained(side));
            let spent = kept.filter(|(card, _)| {
                state
                    .pack
                    .card(card)
                    .is_some_and(|card| card.timing == Timing::Year)
            });
            let spent: Vec<Event> = spent
                .map(|(card, _)| Event::CardDiscarded { card: card.clone() })
                .collect();
            tx.record(Event::PeriodBegan {
                label: label.trim().into(),
            })?;
            tx.record_all(spent)
        }
        Direction::Battle {
            place,
            attacker,
            defender,
            armies,
            survivors,
        } => battles::arrange(tx, place.as_ref(), [attacker, defender], armies, *survivors),
        &Direction::Deal {
            battle,
            side,
            cards,
            ..
        } => battles::deal(tx, battle, side, cards),
        Direction::Hold { region, holder } => match state.holder(region) {
            from if from == *holder => {
                let whose = from.map_or("free".to_owned(), |side| {
                    format!("held by {}", state.pack.side(side))
                });
                Err(Error::refused(format!(
                    "{} is {whose} already.",
                    state.pack.region_name(region)
                )))
            }
            from => tx.record(Event::ControlChanged {
                region: region.clone(),
                from,
                holder: *holder,
                battle: None,
            }),
        },
        Direction::End { winner } => match unfought(state) {
            Some(battle) => Err(
                Error::refused(format!("Battle {battle} has no result yet."))
                    .hint("Record who won it, or have it struck out by a ruling."),
            ),
            None => tx.record(year::end_with(state, *winner)),
        },
    }
}
