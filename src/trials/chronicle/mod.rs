//! Reads the book's chronicle back, sentence by sentence, and holds each claim to the ledger.

mod claims;
mod dispatch;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex};

use regex::{Captures, Regex};

use super::club::{another_war, seeded_campaign};
use super::for_seeds;
use super::random_play::{meddle, play_out};
use crate::base::text::{count, ordinal};
use crate::base::{Id, Side, Sides};
use crate::campaign::Campaign;
use crate::game::{Battle, BattleKind, Event, State};
use crate::report::annals::Annals;
use crate::report::{service, wording};
use crate::template_input::Book;
use claims::{DEEDS, REMARKS};

static CITATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"^(?:In (\w+) )?(.+?)(?:, (?:with|who had) only (\d+ units?) to (\d+))?",
        r" \(battle (\d+)(?:, “(.+)”)?\)$"
    ))
    .unwrap()
});

static ROW: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"“([^.”]+)\.[^”]*” ").unwrap());

struct Reader<'a> {
    campaign: &'a Campaign,
    /// The map after each event, with its year.
    maps: Vec<(Option<u16>, BTreeMap<Id, Side>)>,
    year: Option<u16>,
    /// The last that was cited.
    battle: u32,
}

/// An umpire's periods, which these trials call "Turn 1" and so on, stand for years.
fn year_of(battle: &Battle) -> Option<u16> {
    battle
        .year
        .or(battle.period.as_ref().map(|period| period.number as u16))
}

fn is_capture(battle: &Battle) -> bool {
    let won = battle.winner().and_then(|winner| winner.side());
    won.is_some() && won == battle.attacker && battle.holder == won.map(Side::enemy)
}

impl<'a> Reader<'a> {
    fn new(campaign: &'a Campaign) -> Self {
        let founding = &campaign.state().founding;
        let mut now = (founding.year, (*founding.control).clone());
        let mut maps = vec![now.clone()];
        for event in campaign.live().flat_map(|entry| &entry.events) {
            match event {
                Event::YearBegan { year, .. } => now.0 = Some(*year),
                Event::PeriodBegan { .. } => now.0 = Some(now.0.unwrap_or(0) + 1),
                Event::ControlChanged {
                    region,
                    holder: Some(side),
                    ..
                } => drop(now.1.insert(region.clone(), *side)),
                Event::ControlChanged { region, .. } => drop(now.1.remove(region)),
                _ => continue,
            }
            maps.push(now.clone());
        }
        Reader {
            campaign,
            maps,
            year: None,
            battle: 0,
        }
    }

    fn state(&self) -> &'a State {
        self.campaign.state()
    }

    fn events(&self) -> impl Iterator<Item = &'a Event> {
        self.campaign.live().flat_map(|entry| &entry.events)
    }

    fn side(&self, name: &str) -> Side {
        let is_it = |&side: &Side| self.state().pack.side(side).eq_ignore_ascii_case(name);
        Side::BOTH.into_iter().find(is_it).expect(name)
    }

    fn this_year(&self) -> impl Iterator<Item = &'a Battle> {
        self.state()
            .battles_after(0)
            .filter(|battle| year_of(battle) == self.year)
    }

    fn battle(&self) -> &'a Battle {
        self.state().battle(self.battle).unwrap()
    }

    fn victor(&self) -> Option<Side> {
        self.battle().winner()?.side()
    }

    fn defender(&self) -> Option<Side> {
        self.battle().attacker.map(Side::enemy)
    }

    fn took(&self) -> bool {
        let battle = self.battle();
        battle.region.is_some()
            && battle.outcome.as_ref().unwrap().moves_region
            && battle.holder != self.victor()
    }

    fn held(&self) -> bool {
        self.victor() == self.defender() && self.battle().holder == self.defender()
    }

    fn earlier_here(&self) -> impl DoubleEndedIterator<Item = &'a Battle> {
        let this = self.battle();
        self.state().battles_after(0).filter(|battle| {
            battle.number < this.number && battle.region == this.region && battle.outcome.is_some()
        })
    }

    fn was_lost(&self) -> bool {
        self.earlier_here()
            .any(|battle| is_capture(battle) && battle.attacker == self.defender())
    }

    fn attempt(&self) -> String {
        let failed = |battle: &&Battle| {
            battle.attacker == self.battle().attacker
                && battle.holder == self.defender()
                && !is_capture(battle)
        };
        ordinal(self.earlier_here().rev().take_while(failed).count() + 1)
    }

    /// A player's wins in a row, up to a battle.
    fn run(&self, name: &str, up_to: u32) -> usize {
        let fought = self
            .state()
            .battles_after(0)
            .rev()
            .filter(|battle| battle.number <= up_to && battle.kind == BattleKind::Table);
        let won = fought.filter_map(|battle| {
            let leads = |&side: &Side| {
                battle.forces[side]
                    .commander()
                    .is_some_and(|id| self.state().name(id) == name)
            };
            Some(battle.winner()?.side() == Some(Side::BOTH.into_iter().find(leads)?))
        });
        won.take_while(|&won| won).count()
    }

    /// The battles that a name's side won with it there, by the last that was said of who served.
    fn victories(&self, name: &str) -> Vec<u32> {
        let named = self.state().on_roster_as(name).expect(name);
        let mut served = BTreeMap::new();
        for event in self.events() {
            match event {
                Event::NamesServed { battle, side, who } if *side == named.side => {
                    served.insert(*battle, who.contains(&named.id))
                }
                Event::BattleCleared { battle, .. } => served.remove(battle),
                _ => None,
            };
        }
        let is_won =
            |battle: &&Battle| battle.winner().and_then(|winner| winner.side()) == Some(named.side);
        let won = self
            .state()
            .battles_after(0)
            .filter(is_won)
            .map(|battle| battle.number);
        won.filter(|number| served.get(number) == Some(&true))
            .collect()
    }

    /// The battle and the year of each such fate that has not been taken back.
    fn met(&self, name: &str, lot: &str) -> impl Iterator<Item = (Option<u32>, Option<u16>)> {
        let id = &self.state().on_roster_as(name).expect(name).id;
        let (mut deeds, mut year) = (Vec::new(), self.state().founding.year);
        for event in self.events() {
            match event {
                Event::YearBegan { year: begun, .. } => year = Some(*begun),
                Event::PeriodBegan { .. } => year = Some(year.unwrap_or(0) + 1),
                Event::NameHonoured { who, .. } if who == id => deeds.push(None),
                Event::FateMet { who, fate, battle } if who == id => {
                    deeds.push((service::befell(*fate) == lot).then_some((*battle, year)))
                }
                Event::DeedRetracted { who, place, .. } if who == id => {
                    deeds.remove(place - 1);
                }
                _ => {}
            }
        }
        deeds.into_iter().flatten()
    }

    /// Gives the form that the sentence has.
    fn check(&mut self, sentence: &str) -> &'static str {
        let (text, forms, names) = match CITATION.captures(sentence) {
            None => (sentence, &REMARKS[..], Default::default()),
            Some(cited) => (
                cited.get(2).unwrap().as_str(),
                &DEEDS[..],
                self.cite(&cited),
            ),
        };
        for (form, holds) in forms {
            let filled = ["{A}", "{D}", "{R}"]
                .iter()
                .zip(&names)
                .fold(form.to_string(), |form, (mark, name)| {
                    form.replace(mark, &regex::escape(name))
                });
            if let Some(said) = Regex::new(&format!("^(?:{filled})$"))
                .unwrap()
                .captures(text)
            {
                assert!(holds(self, &said), "untrue: {sentence}");
                return form;
            }
        }
        panic!("nothing checks this: {sentence}");
    }

    fn cite(&mut self, cited: &Captures) -> [String; 3] {
        self.battle = cited[5].parse().unwrap();
        let (state, battle) = (self.state(), self.battle());
        assert_eq!(year_of(battle), self.year);
        let date = battle
            .month
            .map(|month| month.id())
            .or(battle.season.map(|season| season.id()));
        assert!(
            cited
                .get(1)
                .is_none_or(|said| Some(&*said.as_str().to_lowercase()) == date)
        );
        let name = battle
            .outcome
            .as_ref()
            .and_then(|outcome| outcome.name.as_deref());
        assert_eq!(cited.get(6).map(|said| said.as_str()), name);
        if cited.get(3).is_some() {
            let (won, units) = (self.victor().unwrap(), battle.units().unwrap());
            assert!(units[won] < units[won.enemy()]);
            assert_eq!(
                [count(units[won], "unit"), units[won.enemy()].to_string()],
                [&cited[3], &cited[4]]
            );
        }
        let names = Sides::each(|side| {
            battle.forces[side]
                .commander()
                .map_or(wording::side(&state.pack, side), |id| state.name(id).into())
        });
        let [attacker, defender] = battle.sides().map(|side| names[side].clone());
        [
            attacker,
            defender,
            state.place(battle).unwrap_or("nowhere").into(),
        ]
    }
}

#[test]
fn each_claim_of_the_chronicle_follows_from_the_ledger() {
    let met = Mutex::new(BTreeSet::new());
    for_seeds(18, |seed, chance| {
        let found = if seed % 4 == 3 {
            another_war
        } else {
            seeded_campaign
        };
        let mut campaign = found(seed, chance);
        meddle(&mut campaign, [0, 200, 60][seed as usize % 3], chance);
        if seed % 5 > 0 {
            play_out(&mut campaign, chance, |_| {});
        }
        let book = serde_json::json!(Book::new(&Annals::new(&campaign), &[]));
        // The chronicle quotes these from the log, which has tests of its own.
        let logged: Vec<String> = campaign
            .live()
            .flat_map(|entry| crate::report::log::told(&campaign, entry))
            .filter(|(event, _)| {
                matches!(
                    event,
                    Event::YearBegan { .. }
                        | Event::CardNegated { .. }
                        | Event::ControlChanged { battle: None, .. }
                )
            })
            .map(|(_, sentence)| sentence)
            .collect();
        let mut reader = Reader::new(&campaign);
        for chapter in book["years"].as_array().unwrap() {
            reader.year = chapter["title"]
                .as_str()
                .unwrap()
                .rsplit(' ')
                .next()
                .unwrap()
                .parse()
                .ok();
            for paragraph in chapter["chronicle"].as_array().unwrap() {
                let own = logged.iter().fold(
                    format!("{} ", paragraph.as_str().unwrap()),
                    |text, quoted| text.replace(&format!("{quoted} "), ""),
                );
                // A row of a table is quoted whole, with any stops that it has.
                let own = ROW.replace_all(&own, "“$1”. ");
                for sentence in own.split_terminator(". ") {
                    let form = reader.check(sentence);
                    met.lock().unwrap().insert(form);
                }
            }
        }
    });
    let met = met.into_inner().unwrap();
    assert!(met.len() > 19, "the campaigns gave only these: {met:?}");
    assert!(
        REMARKS[..4].iter().all(|(form, _)| met.contains(form)),
        "the roster gave only these: {met:?}"
    );
}
