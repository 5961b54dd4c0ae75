//! The decks, a card at a time.

use itertools::Itertools;
use serde::Serialize;

use super::art;
use super::scene::{self, Scene};
use crate::base::text::list;
use crate::base::{Error, Hint, Id, Result, Side, keywords};
use crate::game::{Battle, Counts};
use crate::game::{Game, MANOEUVRES_AUTHOR, PRE_BATTLE, Ruleset, TERRAIN_AUTHOR};
use crate::pack::{Action, Card, ChanceCard, Change, Effect, Origin, Pack, Retain, Timing};

keywords! {
    PrintedDeck {
        Campaign,
        Terrain,
        Actions,
        Events,
        Chance,
    }
}

/// No printer should be handed more: a pack may give any card 255 copies.
const MOST_CARDS: usize = 2000;

#[derive(Serialize)]
pub struct Cards {
    pub title: String,
    pub byline: String,
    pub cards: Vec<Face>,
}

#[derive(Clone, Default, Serialize)]
pub struct Face {
    pub number: Option<Id>,
    pub detrimental: bool,
    pub side: Option<Side>,
    pub kind: String,
    pub title: String,
    /// A figure or two that sum up the effect.
    pub mark: Option<String>,
    pub drawing: Option<Id>,
    pub art: Option<Id>,
    pub scene: Option<Scene>,
    /// Its rank and suit, where playing cards stand for the deck.
    pub playing: Option<String>,
    /// The timing's id, for its sign.
    pub when: Option<Timing>,
    pub timing: Option<&'static str>,
    pub text: Option<String>,
    pub notes: Vec<String>,
    pub credit: Option<&'static str>,
    pub back: Back,
}

/// Cards that are shuffled together have the same back.
#[derive(Clone, Default, Serialize)]
pub struct Back {
    pub title: &'static str,
    pub side: Option<Side>,
}

impl PrintedDeck {
    /// The decks that a club needs in order to play by these rules.
    pub fn in_use(Ruleset { game, pack, house }: Ruleset) -> Vec<PrintedDeck> {
        let manoeuvres = house.has(PRE_BATTLE) || !game.spec().map;
        let used = |deck: &PrintedDeck| match deck {
            PrintedDeck::Campaign => pack.cards_in_play(house).next().is_some(),
            PrintedDeck::Terrain => !pack.terrain.is_empty() && !pack.left_to_players().terrain,
            PrintedDeck::Actions | PrintedDeck::Chance => manoeuvres,
            PrintedDeck::Events => manoeuvres && !pack.pre_battle.events.is_empty(),
        };
        PrintedDeck::ALL.iter().copied().filter(used).collect()
    }

    /// Who wrote the game that this deck belongs to.
    fn author(self, game: &dyn Game) -> &'static str {
        match self {
            PrintedDeck::Campaign => game.profile().author,
            PrintedDeck::Terrain => TERRAIN_AUTHOR,
            PrintedDeck::Actions | PrintedDeck::Events | PrintedDeck::Chance => MANOEUVRES_AUTHOR,
        }
    }
}

impl Cards {
    /// `drawings` are the terrain drawings that there are.
    pub fn deck(ruleset: Ruleset, deck: PrintedDeck, drawings: &[String]) -> Result<Cards> {
        let Ruleset { game, pack, house } = ruleset;
        let (title, cards) = match deck {
            PrintedDeck::Campaign => (
                "Campaign cards",
                pack.cards_in_play(house)
                    .map(|card| campaign(ruleset, card))
                    .collect(),
            ),
            PrintedDeck::Terrain => ("Terrain cards", terrain(pack, drawings)),
            PrintedDeck::Actions => ("Pre-battle actions", actions(pack)),
            PrintedDeck::Events => ("Pre-battle events", events(pack)),
            PrintedDeck::Chance => (
                "Chance cards: two decks, then the spares",
                chance_stock(pack),
            ),
        };
        let is_theirs = !game.spec().umpired
            && match deck {
                PrintedDeck::Campaign => pack
                    .cards
                    .iter()
                    .any(|card| card.source.is_some_and(|source| source != Origin::Ours)),
                PrintedDeck::Terrain => pack.terrain == game.spec().usual().terrain,
                _ => pack.pre_battle.events == game.spec().usual().pre_battle.events,
            };
        Cards::new(
            title.to_owned(),
            is_theirs.then(|| deck.author(game)),
            cards,
        )
        .map_err(|error| {
            let decks = list(PrintedDeck::in_use(ruleset), "or");
            if decks.is_empty() {
                error
            } else {
                error.hint(Hint::DecksInUse { decks })
            }
        })
    }

    /// One campaign card, in play or not.
    #[cfg(feature = "print")]
    pub fn alone(ruleset: Ruleset, number: &str) -> Result<Cards> {
        let face = ruleset
            .pack
            .card(number)
            .map(|card| campaign(ruleset, card));
        Cards::new(format!("Card {number}"), None, Vec::from_iter(face))
    }

    /// The chance decks that the pre-battle game has left these sides with.
    pub fn chance_decks(pack: &Pack, battle: &Battle, sides: &[Side]) -> Result<Cards> {
        let played = battle
            .manoeuvres
            .as_ref()
            .filter(|played| played.ended)
            .ok_or_else(|| {
                Error::refused(format!("Battle {} has no chance decks.", battle.number))
                    .hint(Hint::PrintTheWholeStock)
            })?;
        let deck = |&side: &Side| chance_deck(pack, &played.chance_decks[side], side);
        Cards::new(
            format!("Chance cards for battle {}", battle.number),
            Some(MANOEUVRES_AUTHOR),
            sides.iter().flat_map(deck).collect(),
        )
    }

    fn new(title: String, author: Option<&str>, mut cards: Vec<Face>) -> Result<Cards> {
        let titles = cards
            .iter()
            .map(|card| card.title.clone())
            .sorted()
            .dedup()
            .collect_vec();
        for card in cards.iter_mut().filter(|card| card.scene.is_none()) {
            let nth = titles.binary_search(&card.title).unwrap_or(0);
            card.scene = card
                .art
                .as_ref()
                .and_then(|drawing| scene::of(drawing, &card.title, nth));
        }
        // A club's own cards are credited to nobody else.
        let byline = author.map_or("Printed with Muster".to_owned(), |author| {
            format!("Unofficial cards for a game by {author}")
        });
        match cards.len() {
            0 => Err(Error::refused("That deck has no cards in this game.")),
            1..=MOST_CARDS => Ok(Cards {
                title,
                byline,
                cards,
            }),
            _ => Err(Error::refused(format!(
                "That deck has more than {MOST_CARDS} cards, too many to print."
            ))),
        }
    }
}

pub(super) fn timing(card: &Card) -> &'static str {
    match card.timing {
        Timing::Before => "Before the battle",
        Timing::Entire => "The entire battle",
        Timing::Once => "Once in the battle",
        Timing::Year => "For the rest of the year",
        Timing::Negate => "Negation",
    }
}

/// Where a card works and how long it is kept.
pub(super) fn conditions(pack: &Pack, card: &Card) -> Vec<String> {
    let regions = list(
        card.regions.iter().map(|region| pack.region_name(region)),
        "or",
    );
    let kept = card.retain.map(|retain| match retain {
        Retain::Yes => "Retain until used.".to_owned(),
        Retain::UntilBeaten => "Retain until beaten.".to_owned(),
    });
    (!regions.is_empty())
        .then(|| format!("Only in {regions}."))
        .into_iter()
        .chain(kept)
        .collect()
}

fn campaign(rules: Ruleset, card: &Card) -> Face {
    let Ruleset { game, pack, .. } = rules;
    let side = card.set.side();
    let draws = |side| game.spec().draws_from(side, card);
    let (drawing, first) = (
        art::of_card(pack, card),
        card.copy_of.as_ref().unwrap_or(&card.number),
    );
    let nth = pack
        .cards
        .iter()
        .filter(|it| it.copy_of.is_none())
        .position(|it| it.number == *first)
        .unwrap_or(0);
    Face {
        number: Some(card.number.clone()),
        detrimental: card.harms(),
        scene: scene::of(&drawing, &card.title, nth),
        art: Some(drawing),
        playing: rules.playing_card(card),
        when: Some(card.timing),
        side,
        kind: side
            .map_or(card.set.id(), |side| &pack.sides[side].name)
            .to_owned(),
        title: card.title.clone(),
        mark: mark(card),
        timing: Some(timing(card)),
        text: Some(card.wording(pack)),
        notes: conditions(pack, card),
        credit: card.source.map(|source| match source {
            Origin::Author => "After the author's card",
            Origin::AuthorTitle => "† The author's title, with Muster's effect",
            Origin::AuthorEffect => "† Muster's title, for the author's effect",
            Origin::Ours => "† Muster's own card",
        }),
        back: Back {
            title: "Campaign",
            side: side.filter(|side| !draws(side.enemy())),
        },
        ..Face::default()
    }
}

fn mark(card: &Card) -> Option<String> {
    let Effect::Army(options) = card.effect.as_ref()? else {
        return None;
    };
    let mut changes = options.iter().map(|option| match *option {
        Change::Add { count, .. } => Some(signed(count.into())),
        Change::Remove { count, .. } => Some(signed(-i16::from(count))),
        Change::Delay { .. } => None,
    });
    let first = changes.next()?;
    first
        .clone()
        .filter(|_| changes.all(|change| change == first))
}

/// With a true minus sign.
pub(super) fn signed(number: i16) -> String {
    if number == 0 {
        "0".to_owned()
    } else {
        format!("{number:+}").replace('-', "−")
    }
}

fn terrain(pack: &Pack, drawings: &[String]) -> Vec<Face> {
    let dealt = pack
        .terrain
        .iter()
        .filter(|_| !pack.left_to_players().terrain);
    let copies = dealt.flat_map(|kind| {
        let face = Face {
            kind: "Terrain".to_owned(),
            title: kind.name.clone(),
            drawing: Some(art::of_terrain(pack, &kind.id, drawings)),
            notes: kind
                .most
                .map(|most| format!("At most {most} on a table."))
                .into_iter()
                .chain(kind.size.clone())
                .collect(),
            back: Back {
                title: "Terrain",
                side: None,
            },
            ..Face::default()
        };
        std::iter::repeat_n(face, kind.copies.into())
    });
    copies.take(MOST_CARDS + 1).collect()
}

fn actions(pack: &Pack) -> Vec<Face> {
    let face = |side: Side, action: &Action| Face {
        side: Some(side),
        kind: "Action".to_owned(),
        title: action.name.clone(),
        art: art::by_words(&action.name).or(Some("drum".into())),
        mark: Some(signed(action.points.into())),
        timing: Some("Never two turns running"),
        text: Some(action.effect(pack)),
        back: Back {
            title: "Action",
            side: Some(side),
        },
        ..Face::default()
    };
    Side::BOTH
        .iter()
        .flat_map(|&side| pack.pre_battle.actions.iter().map(move |a| face(side, a)))
        .collect()
}

fn events(pack: &Pack) -> Vec<Face> {
    let faces = pack.pre_battle.events.iter().map(|card| Face {
        kind: "Event".to_owned(),
        art: art::by_words(&card.name).or(Some("letter".into())),
        title: card.name.clone(),
        mark: (card.points != 0).then(|| signed(card.points.into())),
        timing: card.disadvantage.then_some("A disadvantage"),
        text: Some(match card.swap {
            Some(_) => format!(
                "For your chance deck: {}.",
                pack.pre_battle.event_effect(card)
            ),
            None => format!("For your side: {}.", pack.pre_battle.event_effect(card)),
        }),
        back: Back {
            title: "Event",
            side: None,
        },
        ..Face::default()
    });
    faces.collect()
}

fn chance(card: &ChanceCard, side: Option<Side>) -> Face {
    Face {
        side,
        kind: "Chance".to_owned(),
        art: art::by_words(&card.name).or(Some("dice".into())),
        title: card.name.clone(),
        text: Some(card.text.clone()),
        back: Back {
            title: "Chance",
            side,
        },
        ..Face::default()
    }
}

fn chance_deck(pack: &Pack, deck: &Counts, side: Side) -> Vec<Face> {
    let copies = pack.pre_battle.chance.iter().flat_map(|card| {
        std::iter::repeat_n(
            chance(card, Some(side)),
            deck.get(&card.id).copied().unwrap_or(0).into(),
        )
    });
    copies.take(MOST_CARDS + 1).collect()
}

/// A deck for each side, and a spare for each event that brings a card in. Any may join either deck.
fn chance_stock(pack: &Pack) -> Vec<Face> {
    let cards = &pack.pre_battle;
    let deck = cards
        .chance
        .iter()
        .flat_map(|card| std::iter::repeat_n(card, card.copies.into()));
    let spares = cards
        .events
        .iter()
        .filter_map(|event| cards.chance_card(&event.swap.as_ref()?.to));
    deck.clone()
        .chain(deck)
        .chain(spares)
        .take(MOST_CARDS + 1)
        .map(|card| chance(card, None))
        .collect()
}
