//! A sum as a person would say it, with each term led back to the battle, roll or ruling behind it.

use itertools::Itertools;
use serde::Serialize;

use super::causes::{Origin, Snapshot};
use super::reason;
use crate::audit::Touch;
use crate::base::text::{capitalised, count, list, possessive};
use crate::base::{Id, Side, keywords};
use crate::campaign::{Campaign, Entry};
use crate::dice::StepName;
use crate::game::{self, Battle, Event, Ruleset, Sum, Term, TermKind};
use crate::report::wording;

keywords! {
    SumKind { Cards, Rerolls, Turns, Contest, Tally }
}

#[derive(Debug, Serialize)]
pub struct SumAudit {
    pub kind: SumKind,
    pub entry: u32,
    pub battle: Option<u32>,
    pub side: Option<Side>,
    pub total: i32,
    pub void: bool,
    /// "Fairfax was due 5 cards in battle 3 (Wales)".
    pub says: String,
    /// The whole of it in one sentence, with any ruling behind it.
    pub reason: String,
    pub terms: Vec<TermAudit>,
    /// The last roll that went into it, or came of it.
    #[serde(skip)]
    pub roll: Option<u32>,
}

#[derive(Debug, Serialize)]
pub struct TermAudit {
    pub why: TermKind,
    pub of: Option<Id>,
    /// 0 for something that would have counted, but for a ruling.
    pub value: i32,
    /// The term with its causes, in a sentence.
    pub says: String,
    pub causes: Vec<Cause>,
}

#[derive(Debug, Serialize)]
pub struct Cause {
    #[serde(flatten)]
    pub origin: Origin,
    /// "West Midlands was Parliament's since battle 2".
    pub says: String,
    /// For a ruling on the map: the regions, and "gave to Parliament".
    #[serde(skip)]
    pub handed: Option<(Vec<String>, String)>,
    /// It changed the rule of the whole sum.
    #[serde(skip)]
    pub is_of_rule: bool,
}

impl Cause {
    pub(super) fn new(origin: Origin, says: String) -> Self {
        Cause {
            origin,
            says,
            handed: None,
            is_of_rule: false,
        }
    }
}

impl SumAudit {
    pub fn rulings(&self) -> impl Iterator<Item = u32> {
        let origins = self
            .terms
            .iter()
            .flat_map(|term| &term.causes)
            .map(|cause| cause.origin);
        origins
            .filter(|origin| origin.ruling)
            .map(|origin| origin.entry)
    }
}

/// The sums that an event holds. `touches` are those of the campaign's rulings.
pub fn sums_in(
    campaign: &Campaign,
    touches: &[Touch],
    entry: &Entry,
    event: &Event,
    then: &Snapshot,
) -> Vec<SumAudit> {
    let (present, noun) = (campaign.state(), campaign.noun());
    let is_undone = campaign.is_void(entry.seq);
    let later = touches.iter().filter(|touch| {
        !is_undone && touch.ruling > entry.seq && event.battles() == [touch.battle]
    });
    let later: Vec<&Touch> = later.collect();
    let void = is_undone
        || event
            .battles()
            .iter()
            .any(|&battle| campaign.history().last_cleared(battle) > Some(entry.seq));
    let battle = event
        .battles()
        .first()
        .and_then(|&number| then.state.battle(number).ok())
        .map(|battle| &**battle);
    let audit = |kind, step, side: Option<Side>, sum: &Sum| {
        let tracer = Tracer {
            then,
            noun,
            later: &later,
            entry: entry.seq,
            battle,
            side,
            kind,
            step,
        };
        let commander = battle
            .zip(side)
            .and_then(|(battle, side)| battle.forces[side].commander());
        let who = match (commander, side) {
            (Some(player), Some(side)) => {
                format!(
                    "{} ({})",
                    present.name(player),
                    then.state.pack.sides[side].name
                )
            }
            _ => side
                .map(|side| wording::side(&then.state.pack, side))
                .unwrap_or_default(),
        };
        let which = battle
            .map(|battle| wording::battle(&then.state, battle))
            .unwrap_or_default();
        let place = if which.is_empty() {
            String::new()
        } else {
            format!(" in {which}")
        };
        let says = match kind {
            SumKind::Cards => format!("{who} had {} due{place}", count(sum.total, "card")),
            SumKind::Rerolls => format!("{who} had {}{place}", count(sum.total, "re-roll")),
            SumKind::Turns => format!("{} had {}", capitalised(&which), count(sum.total, "turn")),
            SumKind::Contest | SumKind::Tally => {
                format!("{who} made {} for {}{place}", sum.total, step.purpose())
            }
        };
        let roll = then.latest_roll(side).filter(|&number| {
            kind != SumKind::Rerolls && entry.rolls().any(|roll| roll.number == number)
        });
        let terms = tracer.terms(sum);
        let who = commander.map_or(who, |player| present.name(player).to_owned());
        let opening = reason::opening(noun, entry, event, &who, &which, sum.total);
        SumAudit {
            reason: reason::sentence(&then.state.pack, noun, kind, opening, &terms),
            kind,
            entry: entry.seq,
            battle: battle.map(|battle| battle.number),
            side,
            total: sum.total.into(),
            void,
            says,
            terms,
            roll,
        }
    };
    match event {
        Event::CardsDrawn { side, due, .. } => {
            vec![audit(SumKind::Cards, StepName::Cards, Some(*side), due)]
        }
        Event::RerollsGranted { side, due, .. } => {
            let sum = audit(SumKind::Rerolls, StepName::Reroll, Some(*side), due);
            if sum.terms.is_empty() {
                Vec::new()
            } else {
                vec![sum]
            }
        }
        Event::StartSet { turn_limit, .. } => {
            vec![audit(SumKind::Turns, StepName::Start, None, turn_limit)]
        }
        // The roll for the table edge is a die and no more.
        Event::DiceOpposed { step, sums, .. } if *step != StepName::Edge => Side::BOTH
            .map(|side| audit(SumKind::Contest, *step, Some(side), &sums[side]))
            .into(),
        _ => Vec::new(),
    }
}

struct Tracer<'a> {
    then: &'a Snapshot,
    noun: &'a str,
    /// What rulings have since meant for the battle.
    later: &'a [&'a Touch],
    entry: u32,
    battle: Option<&'a Battle>,
    side: Option<Side>,
    kind: SumKind,
    step: StepName,
}

impl Tracer<'_> {
    fn terms(&self, sum: &Sum) -> Vec<TermAudit> {
        let counted = sum.terms.iter().filter(|term| term.value != 0).cloned();
        let terms = counted
            .chain(self.taken_by_ruling())
            .enumerate()
            .map(|(place, term)| {
                let mut causes = self.causes(&term);
                if place == 0 {
                    causes.extend(self.rule_changes());
                }
                let amount = match (place, term.value) {
                    (_, 0) => "Nothing".to_owned(),
                    (0, value) => value.to_string(),
                    (_, value @ 1..) => format!("Plus {value}"),
                    (_, value) => format!("Less {}", value.unsigned_abs()),
                };
                let what = match term.why {
                    TermKind::Contested => "for holding the region".to_owned(),
                    TermKind::Border => "for a region beside it".to_owned(),
                    TermKind::Capital => "for a capital".to_owned(),
                    _ => wording::term(&self.then.state.pack, &term),
                };
                let because = if causes.is_empty() {
                    String::new()
                } else {
                    format!(": {}", causes.iter().map(|cause| &cause.says).join("; "))
                };
                TermAudit {
                    why: term.why,
                    of: term.of,
                    value: term.value.into(),
                    says: format!("{amount} {what}{because}."),
                    causes,
                }
            });
        terms.collect()
    }

    fn causes(&self, term: &Term) -> Vec<Cause> {
        let (then, of) = (self.then, term.of.clone().unwrap_or_default());
        let origins = self
            .battle
            .and_then(|battle| then.battles.get(&battle.number));
        let said = |lead: &str, origin: Option<Origin>| {
            origin
                .map(|origin| Cause::new(origin, format!("{lead} {}", how(self.noun, origin))))
                .into_iter()
                .collect()
        };
        let own_roll = then.latest_roll(self.side).map(|roll| Origin {
            entry: self.entry,
            roll: Some(roll),
            ..Origin::START
        });
        match term.why {
            TermKind::Base | TermKind::Tally => Vec::new(),
            TermKind::Dealt => said(
                "they were asked for",
                Some(Origin {
                    entry: self.entry,
                    ..Origin::START
                }),
            ),
            TermKind::Die | TermKind::Start => said("it came", own_roll),
            TermKind::Weather => said("it came", origins.and_then(|origins| origins.weather)),
            // A battle keeps the time of year in which it was declared, but cards go by the present one.
            TermKind::Season | TermKind::Month if self.kind == SumKind::Cards => {
                said("it came", Some(then.clock))
            }
            TermKind::Season | TermKind::Month => {
                said("it came", origins.map(|origins| origins.clock))
            }
            TermKind::BigGame => said(
                "it was declared one",
                origins.map(|origins| Origin {
                    battle: None,
                    ..origins.declared
                }),
            ),
            TermKind::Card => said("it was theirs", then.cards.get(&of).copied()),
            TermKind::LargerArmy => {
                let units = self.battle.and_then(Battle::units).unwrap_or_default();
                let (larger, smaller) = (
                    units.royalist.max(units.parliament),
                    units.royalist.min(units.parliament),
                );
                said(
                    &format!("it was {larger} units to {smaller}"),
                    origins.and_then(|origins| origins.armies),
                )
            }
            TermKind::Refight => {
                let drawn = self
                    .battle
                    .and_then(|battle| then.battles.get(&battle.refights?)?.result);
                said("it was owed", drawn)
            }
            TermKind::Contested | TermKind::Border | TermKind::Capital => self.holdings([&of]),
            TermKind::RegionsHeld => {
                let held = then
                    .state
                    .control
                    .iter()
                    .filter(|&(_, &holder)| Some(holder) == self.side);
                self.holdings(held.map(|(region, _)| region))
            }
        }
    }

    /// Why each region was held as it was. Those with one cause are told together.
    fn holdings<'r>(&self, regions: impl IntoIterator<Item = &'r Id>) -> Vec<Cause> {
        let (state, origin) = (&self.then.state, |region: &Id| {
            self.then
                .control
                .get(region)
                .map_or(Origin::START, |control| control.origin)
        });
        let holder_of =
            |side: Option<Side>| side.map_or("neither side", |side| state.pack.side(side));
        let regions: Vec<&Id> = regions
            .into_iter()
            .sorted_by_key(|region| origin(region).entry)
            .collect();
        let causes = regions
            .chunk_by(|a, b| origin(a) == origin(b))
            .map(|regions| {
                let each: Vec<String> = regions
                    .iter()
                    .map(|region| state.pack.region_name(region).to_owned())
                    .collect();
                let names = list(&each, "and");
                let was = if regions.len() == 1 { "was" } else { "were" };
                let whose = state
                    .holder(regions[0])
                    .map_or("free".to_owned(), |side| possessive(state.pack.side(side)));
                let (origin, holder) = (origin(regions[0]), state.holder(regions[0]));
                Cause {
                    handed: origin
                        .ruling
                        .then(|| (each, format!("gave to {}", holder_of(holder)))),
                    ..Cause::new(
                        origin,
                        format!("{names} {was} {whose} {}", how(self.noun, origin)),
                    )
                }
            });
        let since = self.later.iter().filter_map(|touch| {
            let (region, holder) = touch
                .handed
                .as_ref()
                .filter(|(region, _)| regions.contains(&region))?;
            let (name, holder) = (state.pack.region_name(region), holder_of(*holder));
            let origin = Origin {
                entry: touch.ruling,
                ruling: true,
                ..Origin::START
            };
            let says = format!(
                "the ruling of {} {} has since given {name} to {holder}",
                self.noun, touch.ruling
            );
            Some(Cause {
                handed: Some((
                    vec![name.to_owned()],
                    format!("has since given to {holder}"),
                )),
                ..Cause::new(origin, says)
            })
        });
        causes.chain(since).collect()
    }

    /// The regions that would have counted for the side, if a ruling had not taken them away.
    fn taken_by_ruling(&self) -> Vec<Term> {
        let (state, Some(side)) = (&self.then.state, self.side) else {
            return Vec::new();
        };
        let taken = self.then.control.iter().filter(|(region, control)| {
            control.origin.ruling
                && control.from == Some(side)
                && state.holder(region) != Some(side)
        });
        let terms = taken.filter_map(|(region, _)| {
            Some(Term::of(self.would_count(region, side)?, region.clone(), 0))
        });
        terms.sorted_by(|a, b| a.of.cmp(&b.of)).collect()
    }

    fn would_count(&self, region: &Id, side: Side) -> Option<TermKind> {
        let state = &self.then.state;
        let battle = self.battle?;
        let beside = state
            .pack
            .neighbours(battle.region.as_ref()?)
            .contains(region);
        let counts = match self.kind {
            SumKind::Cards => {
                let mut held = state.clone();
                std::sync::Arc::make_mut(&mut held.control).insert(region.clone(), side);
                game::cards_due(&held, battle, side) != game::cards_due(state, battle, side)
            }
            SumKind::Rerolls => beside && state.in_land_grab(),
            SumKind::Contest => beside,
            SumKind::Turns | SumKind::Tally => false,
        };
        counts.then_some(if beside {
            TermKind::Border
        } else {
            TermKind::Contested
        })
    }

    /// The rulings that changed the rule of this step, or the map that it goes by.
    fn rule_changes(&self) -> Vec<Cause> {
        let now = self.then.state.ruleset();
        let house_rules = self.then.house_rules.iter().filter(|(key, (_, before))| {
            let mut house = now.house.clone();
            house.set((*key).clone(), before.clone());
            Ruleset {
                house: &house,
                ..now
            }
            .rule(self.step)
                != now.rule(self.step)
        });
        let house_rules = house_rules.map(|(_, &(origin, _))| (origin, "the rule was changed"));
        let pack = self.then.pack.filter(|_| self.kind != SumKind::Turns);
        let changes =
            house_rules.chain(pack.map(|origin| (origin, "the cards and map were replaced")));
        changes
            .map(|(origin, what)| Cause {
                is_of_rule: true,
                ..Cause::new(origin, format!("{what} {}", how(self.noun, origin)))
            })
            .collect()
    }
}

fn how(
    noun: &str,
    Origin {
        entry,
        battle,
        roll,
        ruling,
    }: Origin,
) -> String {
    match (roll, battle) {
        (_, Some(battle)) if ruling => {
            format!("by the ruling of {noun} {entry}, on battle {battle}")
        }
        _ if ruling => format!("by the ruling of {noun} {entry}"),
        (Some(roll), _) => format!("from roll {roll}"),
        (None, Some(battle)) => format!("since battle {battle}"),
        (None, None) if entry == 1 => "from the start".to_owned(),
        (None, None) => format!("in {noun} {entry}"),
    }
}
