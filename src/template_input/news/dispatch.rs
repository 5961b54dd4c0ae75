//! The news of a night, as its organiser might have written it. The chronicle supplies the sentences about battles.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use super::chat;
use super::orders::orders;
use crate::atlas::Atlas;
use crate::base::text::{capitalised, count, list};
use crate::base::{Id, Side};
use crate::game::{Battle, Event, Round, State};
use crate::report::annals::{Annals, hand_over, score};
use crate::report::tallies;
use crate::report::wording;
use crate::template_input::book::turning_points::{Significance, TurningPoints, victor};
use crate::template_input::book::{account, chronicle};
use crate::template_input::map::{self, Holding, Line, MapView};

/// Of battles, tables and regions. Fewer are told if the text would be too long for a chat.
const MOST_TOLD: usize = 8;
/// What a picture has room for, in letters that a phone can show.
const MOST_BRIEFS: usize = 4;

#[derive(Serialize)]
pub struct Dispatch<'a> {
    when: String,
    day: String,
    headline: String,
    /// Paragraphs.
    pub news: Vec<String>,
    pub orders: Vec<String>,
    /// The same, in few words.
    briefs: Vec<Line>,
    next: Vec<String>,
    atlas: Option<&'a Atlas>,
    map: Option<MapView>,
    score: Vec<Holding>,
    #[serde(skip)]
    pub text: String,
}

/// What the live entries after one have done.
struct Night<'a> {
    /// Those with a result, or struck out, but for regions that were only rolled for.
    battles: Vec<&'a Battle>,
    rolled_for: usize,
    /// The map as it began.
    control: BTreeMap<Id, Side>,
}

impl<'a> Night<'a> {
    fn after(annals: &Annals<'a>, since: u32) -> Self {
        let state = annals.state();
        let (mut control, mut settled) = ((*state.founding.control).clone(), BTreeSet::new());
        for (entry, event) in annals.years.iter().flat_map(|year| &year.events) {
            match event {
                Event::ControlChanged { region, holder, .. } if entry.seq <= since => {
                    hand_over(&mut control, region, *holder);
                }
                Event::ResultRecorded { battle, .. } | Event::BattleVoided { battle }
                    if entry.seq > since =>
                {
                    settled.insert(*battle);
                }
                _ => {}
            }
        }
        let settled = settled
            .into_iter()
            .filter_map(|number| Some(&**state.battle(number).ok()?));
        let (rolled, battles): (Vec<_>, _) = settled
            .filter(|battle| !battle.is_open())
            .partition(|battle| battle.round == Some(Round::Consolidation) && !battle.void);
        Night {
            battles,
            rolled_for: rolled.len(),
            control,
        }
    }

    fn latest(&self, most: usize) -> &[&'a Battle] {
        &self.battles[self.battles.len().saturating_sub(most)..]
    }
}

impl<'a> Dispatch<'a> {
    /// It tells of the entries after `since`.
    pub fn new(annals: &'a Annals, since: u32) -> Self {
        let (campaign, state) = (annals.campaign, annals.state());
        let (pack, night, meanings) = (
            &*state.pack,
            Night::after(annals, since),
            TurningPoints::new(annals),
        );
        let briefs = night.latest(MOST_BRIEFS).iter().map(|battle| Line {
            side: victor(battle),
            text: brief(state, battle),
        });
        let mut dispatch = Dispatch {
            when: map::now(state),
            day: wording::day(campaign.when(campaign.last()).day()),
            headline: headline(state, &night),
            news: Vec::new(),
            orders: Vec::new(),
            briefs: briefs.collect(),
            next: match &state.ending {
                Some(ending) => vec![wording::ending(state, ending)],
                None => orders(state, 2)
                    .into_iter()
                    .map(|order| order.says)
                    .collect(),
            },
            atlas: annals.atlas(),
            map: annals.atlas().map(|_| {
                MapView::new(pack, &state.control)
                    .marking(pack, night.latest(MOST_TOLD))
                    .since(pack, &night.control)
            }),
            score: map::holdings(pack, &state.control),
            text: String::new(),
        };
        let ending = format!(
            "\n\nKeep this code, in case of a dispute: {}\n",
            campaign.receipt()
        );
        let room = chat::MOST_LETTERS - chat::length(&ending);
        // The armies to bring go before any battle or table does.
        let tries = [(MOST_TOLD, true), (4, true)]
            .into_iter()
            .chain((1..=MOST_TOLD).rev().map(|most| (most, false)));
        for (most, has_armies) in tries {
            let (orders, paragraphs) = (
                orders(state, most),
                [
                    battles(annals, &night, &meanings, most),
                    standing(state, &night, most),
                ],
            );
            let told = orders.into_iter().map(|it| {
                [it.says]
                    .into_iter()
                    .chain(it.targets)
                    .chain(it.armies.filter(|_| has_armies))
                    .join(" ")
            });
            dispatch.orders = told.collect();
            dispatch.news = paragraphs
                .map(|sentences| sentences.join(" "))
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect();
            dispatch.text = dispatch.for_chat(&state.founding.name);
            if chat::length(&dispatch.text) <= room {
                break;
            }
        }
        dispatch.text = chat::cut(&dispatch.text, room) + &ending;
        dispatch
    }

    fn for_chat(&self, campaign: &str) -> String {
        let heading = [
            format!("{campaign}, {}", self.day),
            format!("{}.", self.headline),
        ];
        let orders = self.orders.iter().map(|order| format!("• {order}"));
        let orders = [format!("What comes next ({})", self.when)]
            .into_iter()
            .filter(|_| !self.orders.is_empty())
            .chain(orders);
        let paragraphs = [heading.to_vec()]
            .into_iter()
            .chain(self.news.iter().map(|news| vec![news.clone()]));
        let paragraphs = paragraphs
            .chain([orders.collect()])
            .filter(|lines| !lines.is_empty());
        paragraphs
            .map(|lines| lines.iter().map(|line| chat::harmless(line)).join("\n"))
            .join("\n\n")
    }
}

/// With no verb that would have to agree with a name.
fn brief(state: &State, battle: &Battle) -> String {
    let place = state.place(battle).unwrap_or("The field");
    match victor(battle) {
        _ if battle.void => format!("Battle {} struck out", battle.number),
        None if state.place(battle).is_none() => "Honours even".to_owned(),
        None => format!("Stalemate in {place}"),
        Some(side) => {
            let how = if battle.arranged.is_some() && !crate::game::moves_region(state, battle) {
                "won"
            } else if battle.holder == Some(side) {
                "held"
            } else {
                "taken"
            };
            format!(
                "{place} {how} by {}",
                wording::commander(state, battle, side)
            )
        }
    }
}

fn headline(state: &State, night: &Night) -> String {
    let weight = |battle: &&&Battle| {
        let capital = battle
            .region
            .as_ref()
            .and_then(|region| state.pack.region(region)?.capital);
        let is_taken = victor(battle).is_some_and(|side| battle.holder != Some(side));
        (
            !battle.void,
            is_taken,
            is_taken && capital.is_some(),
            is_taken && battle.holder.is_some(),
            victor(battle).is_some(),
        )
    };
    match (&state.ending, night.battles.iter().max_by_key(weight)) {
        (Some(ending), _) if state.game.spec().map => match ending.winner.side() {
            Some(side) => format!("Victory for {}", state.pack.side(side)),
            None => "Peace, and no victor".to_owned(),
        },
        (_, Some(battle)) => brief(state, battle),
        _ if night.control != *state.control => "The map is redrawn".to_owned(),
        _ if state.battles_after(0).all(Battle::is_open) => "The armies gather".to_owned(),
        _ => "A lull in the fighting".to_owned(),
    }
}

fn battles(annals: &Annals, night: &Night, meanings: &TurningPoints, most: usize) -> Vec<String> {
    let (state, told, plain) = (annals.state(), night.latest(most), Significance::default());
    let meaning = |battle: &Battle| meanings.battles.get(&battle.number).unwrap_or(&plain);
    let remarked = told
        .iter()
        .filter(|battle| !meaning(battle).remarks.is_empty());
    let remarked = remarked
        .max_by_key(|battle| meaning(battle).remarks.len())
        .map(|battle| battle.number);
    let mut sentences = Vec::new();
    match night.battles.len() {
        0 if state.battles_after(0).all(Battle::is_open) => {
            sentences.push("No battle has been fought yet.".to_owned())
        }
        0 => sentences.push("No battle has been fought since the last news.".to_owned()),
        all if all > most => sentences.push(format!("Of {all} battles, here is the latest news.")),
        _ => {}
    }
    for battle in told {
        let on_no_map = || {
            let [first, second] = battle
                .sides()
                .map(|side| wording::commander(state, battle, side));
            let met = format!("{} met {second} in the field.", capitalised(first));
            let story = chronicle::manoeuvres(state, battle).filter(|_| most == MOST_TOLD);
            [met]
                .into_iter()
                .chain(story)
                .chain([account::result(state, battle)])
                .join(" ")
        };
        sentences.push(chronicle::cited(state, battle, meaning(battle)).unwrap_or_else(on_no_map));
        // The weightiest remark comes last.
        sentences.extend(
            meaning(battle)
                .remarks
                .last()
                .filter(|_| remarked == Some(battle.number))
                .cloned(),
        );
    }
    let picked = told
        .iter()
        .filter(|battle| battle.region.is_some() && annals.was_picked(battle));
    sentences.extend(chronicle::picked_at_random(
        picked.map(|battle| battle.number).collect(),
    ));
    sentences.extend((night.rolled_for > 0).then(|| {
        format!(
            "The dice settled {}.",
            count(night.rolled_for, "free region")
        )
    }));
    sentences.extend(most_wins(state).filter(|_| remarked.is_none() && state.ending.is_none()));
    sentences
}

fn most_wins(state: &State) -> Option<String> {
    let (player, wins) = state
        .wins()
        .into_iter()
        .max_set_by_key(|&(_, wins)| wins)
        .into_iter()
        .exactly_one()
        .ok()?;
    (wins > 1).then(|| {
        format!(
            "Nobody has won more often than {}, with {wins} victories.",
            state.name(player)
        )
    })
}

/// What changed hands, and the score.
fn standing(state: &State, night: &Night, most: usize) -> Vec<String> {
    let pack = &*state.pack;
    let tallies = tallies::lines(state, |owner| matches!(owner, crate::game::Owner::Side(_)));
    let tallies = tallies
        .into_iter()
        .take(most)
        .map(|line| format!("{line}."));
    if pack.regions.is_empty() {
        let ending = state.ending.iter().filter(|_| state.game.spec().umpired);
        return ending
            .map(|ending| wording::ending(state, ending))
            .chain(tallies)
            .collect();
    }
    let gains = Side::BOTH
        .map(Some)
        .into_iter()
        .chain([None])
        .filter_map(|side| {
            let is_gained = |id: &Id| {
                state.control.get(id).copied() == side && night.control.get(id).copied() != side
            };
            let gained = pack
                .regions
                .iter()
                .filter(|region| is_gained(&region.id))
                .collect_vec();
            let names = match gained.len() {
                0 => return None,
                many if many > most => count(many, "region"),
                _ => list(gained.iter().map(|region| &region.name), "and"),
            };
            Some(
                side.map_or(format!("The umpire set {names} free."), |side| {
                    format!("{} gained {names}.", wording::side(pack, side))
                }),
            )
        });
    let mut sentences = gains.collect_vec();
    if sentences.is_empty() && !night.battles.is_empty() {
        sentences.push("No region changed hands.".to_owned());
    }
    if let Some(ending) = &state.ending {
        sentences.push(wording::ending(state, ending));
    } else if !state.control.is_empty() {
        sentences.push(chronicle::standing(pack, score(&state.control), None));
        sentences.extend(wording::points(state).map(|points| points + "."));
    }
    sentences.extend(tallies);
    sentences
}
