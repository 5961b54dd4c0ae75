//! The dispatch's claims, read back like the chronicle's.

use std::collections::BTreeSet;
use std::sync::Mutex;

use itertools::Itertools;
use rand::RngExt;
use regex::Regex;

use super::{CITATION, Reader};
use crate::base::text::list;
use crate::base::{Id, Side};
use crate::campaign::Campaign;
use crate::dice::StepName;
use crate::game::{self, Battle, Command, Round, State};
use crate::ledger::Receipt;
use crate::report::annals::Annals;
use crate::report::tallies;
use crate::report::{next, wording};
use crate::template_input::news::Dispatch;
use crate::trials::club::{another_war, seeded_campaign};
use crate::trials::for_seeds;
use crate::trials::random_play::{meddle, take_any_option};

/// The campaign as the news begins, and as it ends.
struct Between<'a> {
    then: &'a State,
    now: &'a State,
    settled: Vec<&'a Battle>,
}

type Check = fn(&Between, &regex::Captures) -> bool;

const CLAIMS: [(&str, Check); 8] = [
    ("No battle has been fought yet", |at, _| {
        at.now.battles_after(0).all(Battle::is_open)
    }),
    ("No battle has been fought since the last news", |at, _| {
        at.fought().next().is_none()
    }),
    (r"Of (\d+) battles, here is the latest news", |at, said| {
        at.fought().count().to_string() == said[1]
    }),
    (r"The dice settled (\d+) free regions?", |at, said| {
        (at.settled.len() - at.fought().count()).to_string() == said[1]
    }),
    (
        r"Nobody has won more often than (.+), with (\d+) victories",
        |at, said| {
            let wins = at.now.wins();
            let most = wins.iter().max_set_by_key(|(_, wins)| **wins);
            matches!(most[..], [(player, wins)] if at.now.name(player) == &said[1] && wins.to_string() == said[2])
        },
    ),
    ("No region changed hands", |at, _| {
        at.then.control == at.now.control
    }),
    ("The umpire set (.+) free", |at, said| {
        at.went_to(None, &said[1])
    }),
    ("(.+) gained (.+)", |at, said| {
        let side = Side::BOTH
            .into_iter()
            .find(|&side| wording::side(&at.now.pack, side) == said[1]);
        side.is_some() && at.went_to(side, &said[2])
    }),
];

impl Between<'_> {
    fn fought(&self) -> impl Iterator<Item = &&Battle> {
        self.settled
            .iter()
            .filter(|battle| battle.void || battle.round != Some(Round::Consolidation))
    }

    fn went_to(&self, side: Option<Side>, said: &str) -> bool {
        let holds = |state: &State, region: &Id| state.control.get(region).copied() == side;
        let went = self
            .now
            .pack
            .regions
            .iter()
            .filter(|it| holds(self.now, &it.id) && !holds(self.then, &it.id));
        let went = went.map(|region| &region.name).collect_vec();
        said == format!("{} regions", went.len()) || said == list(went, "and")
    }
}

/// Gives the forms of its own that it had.
fn read_back(campaign: &Campaign, since: u32) -> BTreeSet<&'static str> {
    let (annals, now) = (Annals::new(campaign), campaign.state());
    let dispatch = Dispatch::new(&annals, since);
    assert!(
        dispatch.text.encode_utf16().count() < 2000,
        "{}",
        dispatch.text
    );
    assert_eq!(Receipt::parse(&dispatch.text).unwrap(), campaign.receipt());
    check_targets(now, &dispatch);
    let mut met = BTreeSet::new();
    if now.pack.regions.is_empty() {
        return met;
    }

    // What was undone afterwards never happened.
    let then = campaign
        .live()
        .filter(|entry| entry.seq <= since.max(1))
        .fold(None, |mut state, entry| {
            crate::campaign::apply(&mut state, entry).unwrap();
            state
        });
    let later = campaign
        .live()
        .filter(|entry| entry.seq > since)
        .flat_map(|entry| &entry.events);
    let settled = later.filter_map(|event| match event {
        game::Event::ResultRecorded { battle, .. } | game::Event::BattleVoided { battle } => {
            Some(*battle)
        }
        _ => None,
    });
    let settled = settled
        .unique()
        .map(|number| &**now.battle(number).unwrap())
        .filter(|it| !it.is_open());
    let at = Between {
        then: then.as_ref().unwrap(),
        now,
        settled: settled.collect(),
    };
    // These are worded for `status`, which has tests of its own.
    let quoted = [
        now.ending
            .as_ref()
            .map(|ending| wording::ending(now, ending)),
        wording::points(now).map(|it| it + "."),
    ];
    let tallies = tallies::lines(now, |owner| matches!(owner, game::Owner::Side(_)));
    let news = quoted
        .into_iter()
        .flatten()
        .chain(tallies.iter().map(|line| format!("{line}.")))
        .fold(dispatch.news.join(" ") + " ", |news, it| {
            news.replace(&format!("{it} "), "")
        });
    let (mut reader, mut cited) = (Reader::new(campaign), Vec::new());
    for sentence in news.split_terminator(". ") {
        let own = CLAIMS.iter().find_map(|(form, holds)| {
            Some((
                form,
                holds(
                    &at,
                    &Regex::new(&format!("^{form}$"))
                        .unwrap()
                        .captures(sentence)?,
                ),
            ))
        });
        if let Some((form, holds)) = own {
            assert!(holds, "untrue: {sentence}");
            met.insert(*form);
        } else if sentence.ends_with("picked at random, and not fought for") {
            let picked = cited
                .iter()
                .copied()
                .filter(|&number| annals.was_picked(now.battle(number).unwrap()));
            assert!(
                sentence.contains(&format!(" {} w", wording::numbers(picked))),
                "untrue: {sentence}"
            );
        } else {
            let battle = CITATION
                .captures(sentence)
                .map(|said| now.battle(said[5].parse().unwrap()).unwrap());
            cited.extend(battle.map(|battle| battle.number));
            let period = now
                .calendar
                .period
                .as_ref()
                .map(|period| period.number as u16);
            reader.year = battle.map_or(now.calendar.year.or(period), |battle| {
                super::year_of(battle)
            });
            reader.check(sentence);
        }
    }
    let all = at
        .fought()
        .map(|battle| battle.number)
        .sorted()
        .collect_vec();
    assert!(
        all == cited || met.contains(CLAIMS[2].0) && all.ends_with(&cited),
        "{all:?}: {news}"
    );
    met
}

fn check_targets(state: &State, dispatch: &Dispatch) {
    for step in game::pending(state)
        .iter()
        .filter(|step| step.name == StepName::Attack)
    {
        let attacks = step
            .options
            .iter()
            .filter(|option| matches!(option, Command::Attack { big: false, .. }));
        for target in attacks
            .take(3)
            .filter_map(|option| next::target(state, option))
        {
            let side = step.side.unwrap();
            let cards = target
                .cards_due
                .map(|due| format!(" ({} and {})", due[side], due[side.enemy()]));
            let told = format!(
                "{}{}",
                state.pack.region_name(&target.region),
                cards.unwrap_or_default()
            );
            assert!(
                dispatch.orders[0].contains(&told),
                "{told}: {:?}",
                dispatch.orders
            );
            assert!(dispatch.orders[0].starts_with(state.name(step.player.as_ref().unwrap())));
        }
    }
}

#[test]
fn each_claim_of_the_dispatch_follows_from_the_ledger() {
    let met = Mutex::new(BTreeSet::new());
    for_seeds(12, |seed, chance| {
        let mut campaign = if seed % 4 == 3 {
            another_war(seed, chance)
        } else {
            seeded_campaign(seed, chance)
        };
        for _ in 0..10 {
            let since = if chance.random_ratio(1, 5) {
                0
            } else {
                campaign.last().seq
            };
            meddle(&mut campaign, [0, 30][seed as usize % 2], chance);
            for _ in 0..chance.random_range(0..50) {
                take_any_option(&mut campaign, chance);
            }
            let forms = read_back(&campaign, since);
            met.lock().unwrap().extend(forms);
        }
    });
    let met = met.into_inner().unwrap();
    assert!(
        met.len() >= CLAIMS.len() - 1,
        "the campaigns gave only these: {met:?}"
    );
}
