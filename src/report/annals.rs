//! The live history sorted by battle and by year, in one pass that every document shares.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use crate::atlas::Atlas;
use crate::base::{Id, Side, Sides, limits};
use crate::campaign::{Campaign, Entry};
use crate::dice::{Roll, StepName};
use crate::game::{Battle, BattleKind, Chapter, Event, State};
use crate::game::{Period, TableRolled};
use crate::report::audit::{Flag, entries_behind, flags, ruling_of};

const BRIEF_BYTES: usize = 300;

pub type Control = Arc<BTreeMap<Id, Side>>;
pub type Happening<'a> = (&'a Entry, &'a Event);

pub struct Annals<'a> {
    pub campaign: &'a Campaign,
    battles: HashMap<u32, BattleAnnals<'a>>,
    /// Or an umpire's periods. A one-off battle has one, with no number, as has the time before the first period.
    pub years: Vec<YearAnnals<'a>>,
    /// The regions held at the start, and after each result or ruling on the map.
    pub scores: Vec<Sides<usize>>,
    /// The notes that say where in the book they go.
    pub notes_by_chapter: Vec<(Chapter, &'a Entry)>,
    atlas: OnceLock<Option<Arc<Atlas>>>,
    flags: OnceLock<Vec<Flag>>,
    nothing: BattleAnnals<'a>,
}

#[derive(Default)]
pub struct BattleAnnals<'a> {
    /// The map when the battle was declared.
    pub control: Control,
    /// The program picked its result.
    pub picked: bool,
    /// Every live entry that has to do with it.
    pub entries: Vec<u32>,
    pub rolls: Vec<&'a Roll>,
    pub notes: Vec<Happening<'a>>,
    pub table_rolls: Vec<&'a TableRolled>,
    /// Rulings on this battle.
    pub rulings: Vec<&'a Entry>,
    /// Other rulings that may have shaped it: on the clock, the turn, the map or a card that served.
    pub rulings_around: Vec<&'a Entry>,
}

#[derive(Default)]
pub struct YearAnnals<'a> {
    pub year: Option<u16>,
    pub period: Option<Period>,
    pub events: Vec<Happening<'a>>,
    pub first_control: Control,
    /// The map at the year's end, or now.
    pub control: Control,
    /// Where the year begins in `scores`.
    pub first_score: usize,
}

/// What one pass over the history has to remember.
#[derive(Default)]
struct Recent<'a> {
    clock: Option<&'a Roll>,
    rulings: Vec<&'a Entry>,
    cards_given: HashMap<&'a Id, &'a Entry>,
    open: Vec<u32>,
}

impl<'a> Annals<'a> {
    pub fn new(campaign: &'a Campaign) -> Self {
        let founding = &campaign.state().founding;
        let mut year = YearAnnals {
            year: founding.year,
            first_control: founding.control.clone(),
            control: founding.control.clone(),
            ..Default::default()
        };
        let mut annals = Annals {
            campaign,
            battles: HashMap::new(),
            years: Vec::new(),
            scores: vec![score(&year.control)],
            notes_by_chapter: Vec::new(),
            atlas: OnceLock::new(),
            flags: OnceLock::new(),
            nothing: BattleAnnals::default(),
        };
        let mut recent = Recent::default();
        for entry in campaign.live() {
            annals.file_ruling(entry, &mut recent);
            for event in &entry.events {
                annals.file_in_battle(entry, event, &year.control, &mut recent);
                annals.file_in_year(entry, event, &mut year);
            }
        }
        annals.years.push(year);
        annals
    }

    fn file_ruling(&mut self, entry: &'a Entry, recent: &mut Recent<'a>) {
        if !entry
            .events
            .iter()
            .any(|event| matches!(event, Event::Ruled { .. }))
        {
            return;
        }
        let mut battles: Vec<u32> = entry
            .events
            .iter()
            // A battle that it only touches is told of it by a flag.
            .take_while(|event| event.touched().is_none())
            .flat_map(Event::battles)
            .copied()
            .collect();
        battles.sort_unstable();
        battles.dedup();
        battles
            .iter()
            .for_each(|&number| self.battles.entry(number).or_default().rulings.push(entry));
        let given = entry.events.iter().find_map(|event| match event {
            Event::CardRetained { card, .. } => Some(card),
            _ => None,
        });
        match given {
            _ if !battles.is_empty() => {}
            Some(card) => drop(recent.cards_given.insert(card, entry)),
            None => {
                for &number in recent.open.iter().rev().take(limits::SEATS.into()) {
                    self.battles
                        .entry(number)
                        .or_default()
                        .rulings_around
                        .push(entry);
                }
                recent.rulings.push(entry);
            }
        }
    }

    fn file_in_battle(
        &mut self,
        entry: &'a Entry,
        event: &'a Event,
        control: &Control,
        recent: &mut Recent<'a>,
    ) {
        match event {
            Event::Rolled(
                roll @ Roll {
                    step: StepName::Clock | StepName::Month,
                    ..
                },
            ) => recent.clock = Some(roll),
            Event::Passed { .. } => recent.clock = None,
            Event::YearBegan { .. } => {
                (recent.clock, recent.rulings, recent.open) = Default::default()
            }
            Event::PeriodBegan { .. } => recent.rulings.clear(),
            _ => {}
        }
        let &[number] = event.battles() else { return };
        let battle = self.battles.entry(number).or_default();
        if battle.entries.last() != Some(&entry.seq) {
            battle.entries.push(entry.seq);
        }
        match event {
            Event::BattleDeclared { .. } => {
                battle.control = control.clone();
                battle.rolls.extend(recent.clock.take());
                battle.rulings_around.append(&mut recent.rulings);
                recent.open.push(number);
            }
            Event::ResultRecorded { .. } | Event::BattleVoided { .. } => {
                battle.picked = entry.events.iter().any(|event| {
                    matches!(event, Event::PickedAtRandom | Event::PickedWithSkill { .. })
                });
                recent.open.retain(|&open| open != number)
            }
            Event::CardServed { card, .. } => battle
                .rulings_around
                .extend(recent.cards_given.remove(card)),
            Event::BattleCleared { .. } => battle.control = control.clone(),
            Event::Rolled(roll) if self.campaign.history().cleared_by(roll.number).is_none() => {
                battle.rolls.push(roll)
            }
            Event::Noted { .. } => battle.notes.push((entry, event)),
            Event::TableRolled(rolled) => battle.table_rolls.push(rolled),
            _ => {}
        }
    }

    fn file_in_year(&mut self, entry: &'a Entry, event: &'a Event, year: &mut YearAnnals<'a>) {
        match event {
            Event::YearBegan { year: next, .. } if year.year != Some(*next) => {
                self.turn_page(year, Some(*next), None)
            }
            Event::PeriodBegan { label } => {
                let number = year.period.as_ref().map_or(0, |period| period.number) + 1;
                self.turn_page(
                    year,
                    None,
                    Some(Period {
                        number,
                        label: label.clone(),
                    }),
                )
            }
            Event::Noted {
                chapter: Some(chapter),
                ..
            } => self.notes_by_chapter.push((*chapter, entry)),
            Event::ResultRecorded { .. } | Event::BattleVoided { .. } => {
                self.scores.push(score(&year.control))
            }
            Event::ControlChanged {
                region,
                holder,
                battle,
                ..
            } => {
                let control = Arc::make_mut(&mut year.control);
                hand_over(control, region, *holder);
                // The battle's result has taken its place on the chart already.
                if battle.is_some() && self.scores.len() > 1 {
                    self.scores.pop();
                }
                self.scores.push(score(control));
            }
            _ => {}
        }
        year.events.push((entry, event));
    }

    fn turn_page(&mut self, now: &mut YearAnnals<'a>, year: Option<u16>, period: Option<Period>) {
        let (control, first_score) = (now.control.clone(), self.scores.len());
        let next = YearAnnals {
            year,
            period,
            events: Vec::new(),
            first_control: control.clone(),
            control,
            first_score,
        };
        self.years.push(std::mem::replace(now, next));
    }

    pub fn state(&self) -> &'a State {
        self.campaign.state()
    }

    pub fn of(&self, battle: &Battle) -> &BattleAnnals<'a> {
        self.battles.get(&battle.number).unwrap_or(&self.nothing)
    }

    /// How a battle got its result, if nobody fought for it.
    pub fn not_fought(&self, battle: &Battle) -> Option<&'static str> {
        battle.outcome.as_ref()?;
        match battle.kind {
            BattleKind::Dice => Some("The result was rolled for."),
            BattleKind::Table => self
                .was_picked(battle)
                .then_some("The result was picked at random, and not fought for."),
        }
    }

    pub fn was_picked(&self, battle: &Battle) -> bool {
        battle.kind == BattleKind::Table && !battle.void && self.of(battle).picked
    }

    /// The numbers of the rolls that a battle's sheet lists, its turn's clock among them.
    pub fn rolls_behind(&self, battle: &Battle) -> Vec<u32> {
        self.of(battle)
            .rolls
            .iter()
            .map(|roll| roll.number)
            .collect()
    }

    /// What is worth a second look in a battle's decisions and rolls.
    pub fn flags_on(&self, battle: &Battle) -> impl Iterator<Item = &Flag> {
        let history = self.of(battle);
        let mut entries = entries_behind(self.campaign, history.rolls.iter().copied());
        entries.extend(&history.entries);
        let all = self.flags.get_or_init(|| flags(self.campaign, false));
        let number = battle.number;
        all.iter()
            .filter(move |flag| flag.bears_on_battle(self.campaign, number, &entries))
    }

    pub fn atlas(&self) -> Option<&Atlas> {
        self.atlas
            .get_or_init(|| Atlas::of(&self.state().pack))
            .as_deref()
    }

    pub fn ruling(&self, entry: &Entry) -> Option<EntryLine> {
        // The rest of a long entry is only the game going on.
        self.told(entry, 3)
    }

    /// For a battle's own page, which shows already what came of a move that a ruling allowed.
    pub fn ruling_in_brief(&self, entry: &Entry) -> Option<EntryLine> {
        let is_move =
            ruling_of(self.campaign, entry).is_some_and(|ruling| !ruling.waives.is_empty());
        let mut line = if is_move {
            self.told(entry, 0)
        } else {
            self.ruling(entry)
        }?;
        // A changed war can be told in scores of sentences.
        let is_of_the_war = entry
            .events
            .iter()
            .any(|event| matches!(event, Event::PackReplaced { .. }));
        let mut ends = line
            .text
            .match_indices(". ")
            .map(|(end, _)| end)
            .filter(|_| is_of_the_war);
        if let Some(end) = ends.find(|&end| end > BRIEF_BYTES) {
            line.text.replace_range(end.., ". The record has the rest.");
        }
        Some(line)
    }

    fn told(&self, entry: &Entry, sentences: usize) -> Option<EntryLine> {
        let ruling = ruling_of(self.campaign, entry)?;
        let by = ruling
            .by
            .as_ref()
            .map(|by| format!(" ({by})"))
            .unwrap_or_default();
        Some(EntryLine {
            entry: entry.seq,
            text: ruling.in_words(&by, sentences),
        })
    }
}

#[derive(Serialize)]
pub struct EntryLine {
    pub entry: u32,
    pub text: String,
}

pub fn score(control: &BTreeMap<Id, Side>) -> Sides<usize> {
    Sides::each(|side| control.values().filter(|&&holder| holder == side).count())
}

/// Follows a `ControlChanged` event on a map of one's own.
pub fn hand_over(control: &mut BTreeMap<Id, Side>, region: &Id, holder: Option<Side>) {
    control.remove(region);
    control.extend(holder.map(|side| (region.clone(), side)));
}
