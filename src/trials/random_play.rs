//! Whole campaigns played at random, by the rules alone and then with every kind of interference.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::club::{another_war, seeded_campaign};
use super::random_commands::{KEY, any_command};
use super::random_record::{any_record, each_tally_is_the_sum_of_its_changes};
use super::random_telling::{any_telling, what_is_remembered_is_possible};
use super::reading::read_everything;
use super::{Chance, for_seeds};
use crate::app::tests::{TestClub, TestHost};
use crate::app::{Move, RequestOptions, Skill};
use crate::base::{ErrorKind, Id, Side};
use crate::campaign::Campaign;
use crate::campaign::revision::REVISION;
use crate::dice::{RandomFaces, StepName};
use crate::game::Direction;
use crate::game::{self, Command, Event, State, Step};
use crate::ledger::MemoryStorage;

/// Several times the longest campaign, so that reaching it means that the game goes round in circles.
const MOST_MOVES: usize = 20_000;

#[test]
fn a_campaign_played_by_the_rules_ends_and_keeps_every_card() {
    for_seeds(15, |seed, chance| {
        let mut campaign = seeded_campaign(seed, chance);
        let mut cards = CardTable::default();
        play_out(&mut campaign, chance, |campaign| cards.follow(campaign));
        check_the_file(&campaign);
    });
}

#[test]
fn any_other_war_ends_whatever_is_done_to_it() {
    for_seeds(16, |seed, chance| {
        let mut campaign = another_war(seed, chance);
        meddle(&mut campaign, 150, chance);
        play_out(&mut campaign, chance, |_| {});
        check_the_file(&campaign);
    });
}

#[test]
fn no_ruling_undo_or_mistake_leaves_a_campaign_stuck() {
    for_seeds(20, |seed, chance| {
        let mut campaign = seeded_campaign(seed, chance);
        meddle(&mut campaign, 400, chance);
        play_out(&mut campaign, chance, |_| {});
        // A finished campaign takes rulings too, and they may set it going again.
        meddle(&mut campaign, 10, chance);
        play_out(&mut campaign, chance, |_| {});
        check_the_file(&campaign);
    });
}

#[test]
fn a_veteran_can_take_over_any_campaign_for_either_side_or_both() {
    for_seeds(10, |seed, chance| {
        let mut campaign = seeded_campaign(seed, chance);
        if campaign.state().game.spec().umpired {
            return;
        }
        meddle(&mut campaign, 60, chance);
        let (storage, host) = (
            MemoryStorage::new("copy", campaign.storage().read().unwrap()),
            TestHost::new(seed),
        );
        let club = TestClub {
            host,
            storage: std::sync::Arc::new(storage),
        };
        while club.campaign().state().ending.is_none() {
            let side = [
                Some("royalist".to_owned()),
                Some("parliament".to_owned()),
                None,
            ]
            .choose(chance)
            .unwrap()
            .clone();
            let asked = Move::Auto {
                side,
                skill: Skill::Veteran,
                to_end: true,
            };
            assert_eq!(
                club.app()
                    .make_move(asked, &RequestOptions::default())
                    .unwrap()
                    .failure,
                None
            );
            take_any_option(&mut Campaign::lock(club.storage.clone()).unwrap(), chance);
        }
        check_the_file(&club.campaign());
    });
}

pub fn meddle(campaign: &mut Campaign, moves: usize, chance: &mut Chance) {
    let host = TestHost::new(0);
    let options = host.writing();
    for _ in 0..moves {
        let (before, entries) = (campaign.state().clone(), campaign.last().seq);
        let (outcome, command) = match chance.random_range(0..28) {
            0 => {
                let to = chance
                    .random_bool(0.3)
                    .then(|| entries.saturating_sub(chance.random_range(0..9)));
                (campaign.undo(to, Some("a mistake".into()), &options), None)
            }
            kind @ 1..16 => {
                let command = match kind {
                    ..9 => any_command(&before, chance),
                    9..13 => any_telling(campaign, chance),
                    _ => any_record(&before, chance),
                };
                (
                    campaign.run(&command, &[], &options).map(drop),
                    Some(command),
                )
            }
            _ => {
                take_any_option(campaign, chance);
                (Ok(()), None)
            }
        };
        if let Err(refusal) = outcome {
            assert_eq!(refusal.kind(), ErrorKind::Refused, "{command:?}: {refusal}");
            assert!(
                *campaign.state() == before && campaign.last().seq == entries,
                "{command:?} left a mark"
            );
        }
        no_card_works_for_both_sides(campaign.state());
        the_turnout_is_allowed_for(campaign.state());
        what_is_remembered_is_possible(campaign.state());
    }
    each_tally_is_the_sum_of_its_changes(campaign);
}

pub fn play_out(campaign: &mut Campaign, chance: &mut Chance, mut check: impl FnMut(&Campaign)) {
    for _ in 0..MOST_MOVES {
        if !take_any_option(campaign, chance) {
            return;
        }
        check(campaign);
    }
    panic!("it never ends: {:?}", game::pending(campaign.state()));
}

/// Tries every option that is offered, and takes one. False when the campaign is over.
pub fn take_any_option(campaign: &mut Campaign, chance: &mut Chance) -> bool {
    let state = campaign.state();
    let steps = game::pending(state);
    assert_eq!(steps.is_empty(), state.ending.is_some());
    let with_key = |step: Step| match step.needs_key() {
        true => vec![Command::OpenAction { key: KEY.into() }],
        false => step.options,
    };
    let offers: Vec<Vec<Command>> = steps.into_iter().map(with_key).collect();
    assert!(
        offers.iter().all(|options| !options.is_empty()),
        "a step has no option"
    );
    for option in offers.iter().flatten() {
        let mut dice = RandomFaces(&mut *chance);
        match game::decide(
            state.clone(),
            option,
            &mut campaign.history().roller(&mut dice, REVISION),
        ) {
            Ok(decision) => assert!(!decision.events.is_empty(), "{option:?} does nothing"),
            Err(refusal) => panic!(
                "{option:?} was offered after entry {}: {refusal}",
                campaign.last().seq
            ),
        }
    }
    // An umpire can end the war at almost any time, and seldom does.
    let is_ending = |it: &Command| {
        matches!(it, Command::Direct { direction } if matches!(**direction,
        Direction::End { .. }))
    };
    let weight = |option: &Command| if is_ending(option) { 1 } else { 40 };
    let Some(option) = offers
        .choose(chance)
        .and_then(|options| options.choose_weighted(chance, weight).ok())
    else {
        return false;
    };
    let all_rolls = matches!(option, Command::Roll(_)) && chance.random();
    assert!(
        campaign
            .run(
                if all_rolls { &Command::Next } else { option },
                &[],
                &TestHost::new(0).writing()
            )
            .unwrap()
    );
    true
}

fn check_the_file(campaign: &Campaign) {
    let replayed = Campaign::open(
        std::sync::Arc::new(MemoryStorage::new(
            "copy",
            campaign.storage().read().unwrap(),
        )),
        None,
    )
    .unwrap();
    assert!(
        replayed.state() == campaign.state(),
        "replaying the file gives another state"
    );
    assert_eq!(read_everything(&replayed), Vec::<String>::new());
}

fn the_turnout_is_allowed_for(state: &State) {
    let sittings = game::sittings(state);
    for sitting in &sittings {
        let mut fighters = sitting
            .battles
            .iter()
            .flat_map(|&number| state.battle(number).unwrap().fighters().unique());
        assert!(
            fighters.all_unique(),
            "someone is at two tables in {sitting:?}"
        );
    }
    for step in game::pending(state) {
        let is_about_absence = matches!(step.name, StepName::StandIn | StepName::Wait);
        let asks_an_absentee = step
            .player
            .as_ref()
            .is_some_and(|player| state.is_away(player));
        assert!(is_about_absence || !asks_an_absentee, "{step:?}");
        if step.name == StepName::Result {
            assert!(
                sittings
                    .iter()
                    .any(|sitting| sitting.battles.contains(&step.battle.unwrap()))
            );
        }
    }
}

fn no_card_works_for_both_sides(state: &State) {
    for battle in game::round(state).filter(|battle| battle.is_open()) {
        let at_work = Side::BOTH
            .into_iter()
            .flat_map(|side| battle.forces[side].applied());
        let mut seen = BTreeSet::new();
        assert!(
            at_work.into_iter().all(|held| seen.insert(&held.card)),
            "battle {}",
            battle.number
        );
    }
}

/// The cards that are out of the deck, followed through the events as if they were real ones.
#[derive(Default)]
struct CardTable {
    out: BTreeSet<Id>,
    retained: BTreeSet<Id>,
}

impl CardTable {
    fn follow(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        let by_dice = state.house.has(crate::pack::house::CARDS_BY_DICE);
        for event in &campaign.last().events {
            match event {
                Event::CardsDrawn { cards, .. } => {
                    for card in cards.iter().map(|drawn| &drawn.card) {
                        assert!(
                            !self.retained.contains(card),
                            "{card} is drawn while it is retained"
                        );
                        assert!(
                            self.out.insert(card.clone()) || by_dice,
                            "{card} is not in the deck"
                        );
                    }
                }
                Event::CardsReturned { cards } => {
                    assert!(
                        cards
                            .iter()
                            .all(|card| !self.retained.contains(card) && self.out.remove(card))
                    );
                }
                Event::CardRetained { card, .. } => {
                    assert!(
                        self.out.contains(card),
                        "{card} is retained without being drawn"
                    );
                    self.retained.insert(card.clone());
                }
                Event::CardDiscarded { card } => assert!(self.retained.remove(card)),
                Event::CardNegated { card, by, .. } => {
                    self.retained.retain(|kept| kept != card && kept != by)
                }
                _ => {}
            }
        }
        assert!(state.cards_out.keys().eq(&self.out));
        assert!(
            state
                .cards_out
                .keys()
                .filter(|card| state.owner(card).is_some())
                .eq(&self.retained)
        );
        assert!(self.out.iter().all(|card| state.pack.card(card).is_some()));
        let forces =
            game::round(state).flat_map(|battle| Side::BOTH.map(|side| &battle.forces[side]));
        let drawn = forces
            .flat_map(|force| &force.hand)
            .filter(|held| held.drawn);
        let mut seen = BTreeSet::new();
        assert!(
            drawn.into_iter().all(|held| seen.insert(&held.card)),
            "a card is in two hands at once"
        );
    }
}
