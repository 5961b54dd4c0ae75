//! How things came to stand as they did at each moment: which battle, roll or ruling is behind them.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::base::{Id, Side};
use crate::campaign::{Campaign, Entry};

use crate::game::{self, ClockCause, Command, Event, State};

/// What brought something about. With nothing but an entry of 1, it was so from the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Origin {
    pub entry: u32,
    pub battle: Option<u32>,
    pub roll: Option<u32>,
    /// That entry is the umpire's ruling.
    pub ruling: bool,
}

impl Origin {
    pub const START: Origin = Origin {
        entry: 1,
        battle: None,
        roll: None,
        ruling: false,
    };
}

#[derive(Clone, Copy)]
pub struct Control {
    pub origin: Origin,
    pub from: Option<Side>,
}

#[derive(Clone, Copy)]
pub struct BattleOrigins {
    pub declared: Origin,
    pub clock: Origin,
    pub weather: Option<Origin>,
    pub armies: Option<Origin>,
    pub result: Option<Origin>,
}

/// A campaign just before an event, with the history behind it. It is cheap to clone.
#[derive(Clone)]
pub struct Snapshot {
    pub state: State,
    /// A region that is not here is held as it was at the start.
    pub control: imbl::HashMap<Id, Control>,
    pub cards: imbl::HashMap<Id, Origin>,
    pub battles: imbl::HashMap<u32, BattleOrigins>,
    /// Each house rule that a ruling has changed, with the value that it had before.
    pub house_rules: imbl::OrdMap<Id, (Origin, Id)>,
    pub pack: Option<Origin>,
    /// Of the season or the month.
    pub clock: Origin,
    /// The latest roll of each side, or of neither.
    pub latest_rolls: [Option<u32>; 3],
}

/// Visits every event but the first, voided ones too, with the campaign as it stood when it happened.
pub fn walk<'a>(campaign: &'a Campaign, mut visit: impl FnMut(&'a Entry, &'a Event, &Snapshot)) {
    let undone_from: HashSet<u32> = campaign
        .entries()
        .iter()
        .filter_map(Entry::first_voided)
        .collect();
    let Ok(state) = game::first_state(&campaign.state().founding) else {
        return;
    };
    let (mut now, mut saved) = (Snapshot::new(state), HashMap::new());
    for entry in campaign.entries() {
        if undone_from.contains(&entry.seq) {
            saved.insert(entry.seq, now.clone());
        }
        for event in entry.events.iter().skip(usize::from(entry.seq == 1)) {
            visit(entry, event, &now);
            now.note(entry, event);
            // Only a forged entry that was then undone can fail here, and `verify` reports it.
            let _ = game::evolve(&mut now.state, event);
        }
        if let Some(before) = entry.first_voided().and_then(|seq| saved.remove(&seq)) {
            now = before;
        }
    }
}

impl Snapshot {
    fn new(state: State) -> Self {
        Snapshot {
            state,
            control: imbl::HashMap::new(),
            cards: imbl::HashMap::new(),
            battles: imbl::HashMap::new(),
            house_rules: imbl::OrdMap::new(),
            pack: None,
            clock: Origin::START,
            latest_rolls: [None; 3],
        }
    }

    pub fn latest_roll(&self, side: Option<Side>) -> Option<u32> {
        self.latest_rolls[slot(side)]
    }

    fn note(&mut self, entry: &Entry, event: &Event) {
        let here = Origin {
            entry: entry.seq,
            battle: event.battles().first().copied(),
            roll: None,
            ruling: false,
        };
        let ruled = Origin {
            ruling: matches!(entry.command, Command::Umpire { .. }),
            ..here
        };
        let rolled = Origin {
            roll: self.latest_roll(None),
            ..here
        };
        let by_clock = |cause| match cause {
            ClockCause::Roll => rolled,
            ClockCause::TwoBattles => here,
            ClockCause::Umpire => ruled,
        };
        match event {
            Event::Rolled(roll) if !roll.step.is_asked_for() => {
                self.latest_rolls[slot(roll.side)] = Some(roll.number)
            }
            Event::ControlChanged { region, from, .. } => {
                self.control.insert(
                    region.clone(),
                    Control {
                        origin: ruled,
                        from: *from,
                    },
                );
            }
            Event::YearBegan { .. } => self.clock = here,
            Event::SeasonSet {
                from,
                season,
                cause,
            } if *from != Some(*season) => self.clock = by_clock(*cause),
            Event::MonthSet { cause, .. } => self.clock = by_clock(*cause),
            Event::BattleDeclared { battle, .. } => {
                self.battles.insert(
                    *battle,
                    BattleOrigins {
                        declared: here,
                        clock: self.clock,
                        weather: None,
                        armies: None,
                        result: None,
                    },
                );
            }
            Event::BattleCleared {
                battle,
                retimed: true,
                ..
            } => {
                let clock = self.clock;
                self.battles
                    .get_mut(battle)
                    .into_iter()
                    .for_each(|origins| origins.clock = clock)
            }
            Event::WeatherSet { battle, .. } => self
                .battles
                .get_mut(battle)
                .into_iter()
                .for_each(|origins| origins.weather = Some(rolled)),
            Event::ResultRecorded { battle, .. } => self
                .battles
                .get_mut(battle)
                .into_iter()
                .for_each(|origins| origins.result = Some(ruled)),
            Event::ArmySettled { battle, .. } => {
                self.battles
                    .get_mut(battle)
                    .into_iter()
                    .for_each(|origins| {
                        origins.armies = Some(Origin {
                            battle: None,
                            ..ruled
                        })
                    })
            }
            Event::CardsDrawn { cards, .. } => self
                .cards
                .extend(cards.iter().map(|drawn| (drawn.card.clone(), here))),
            Event::CardRetained { card, .. } if ruled.ruling => {
                self.cards.insert(card.clone(), ruled);
            }
            Event::HouseRuleSet { key, .. } => {
                let before = self.state.house.get(key).unwrap_or_default().into();
                self.house_rules.insert(key.clone(), (ruled, before));
            }
            Event::PackReplaced { .. } => self.pack = Some(ruled),
            _ => {}
        }
    }
}

fn slot(side: Option<Side>) -> usize {
    side.map_or(0, |side| 1 + side as usize)
}
