//! What the columns of each CSV file mean.

use super::place::File;
use super::sheet::{Columns, Row, number, word};
use super::values::{self, Names};
use super::{Reader, effect};
use crate::base::names::fold;
use crate::base::text::list;
use crate::base::{Id, Sides};
use crate::pack::check::Part;
use crate::pack::house::LATER_CARDS;
use crate::pack::{
    Action, Card, CardSet, ChanceCard, Effect, EventCard, Origin, Region, Retain, Scale, SideName,
    Swap, Terrain, Timing, Unit,
};

const REGIONS: Columns = Columns {
    needed: &["id", "name", "neighbours"],
    optional: &["aliases"],
};
const UNITS: Columns = Columns {
    needed: &["id", "name"],
    optional: &["army", "big-army", "recruit", "coins", "resolve", "aliases"],
};
const CARDS: Columns = Columns {
    needed: &["number", "set", "title", "timing", "effect"],
    optional: &["regions", "retain", "text", "source"],
};
const TERRAIN: Columns = Columns {
    needed: &["id", "name", "copies"],
    optional: &["most", "symbol"],
};
const ACTIONS: Columns = Columns {
    needed: &["id", "name", "points", "unit", "scale"],
    optional: &["advances", "redraws"],
};
const EVENTS: Columns = Columns {
    needed: &["id", "name"],
    optional: &["points", "from", "to", "disadvantage"],
};
const CHANCE: Columns = Columns {
    needed: &["id", "name", "copies"],
    optional: &["text"],
};

impl Reader<'_> {
    fn rows<T>(
        &mut self,
        file: File,
        columns: &Columns,
        read: impl FnMut(&mut Row) -> T,
    ) -> Vec<T> {
        let mut items = Vec::new();
        self.sheet(file, columns, &mut items, read);
        items
    }

    pub(super) fn regions(&mut self) -> (Vec<Region>, Names) {
        let mut regions = self.rows(File::Regions, &REGIONS, |row| Region {
            id: row.id("id"),
            name: row.text("name"),
            neighbours: row
                .regions("neighbours")
                .into_iter()
                .map(Id::from)
                .collect(),
            aliases: row.aliases(),
            start: None,
            capital: None,
            shape: None,
        });
        let names = Names::new(regions.iter().map(|it| (&it.id, &it.name, &it.aliases[..])));
        for neighbour in regions.iter_mut().flat_map(|region| &mut region.neighbours) {
            *neighbour = names.id(neighbour);
        }
        (regions, names)
    }

    pub(super) fn units(&mut self) -> (Vec<Unit>, Names) {
        let has_big_games = self.game.is_some_and(|game| game.big_games);
        let units = self.rows(File::Units, &UNITS, |row| {
            let mut count = |column| row.optional(column, "a whole number of units", number);
            let army = count("army").unwrap_or(0);
            let big_army = count("big-army").unwrap_or(if has_big_games { army } else { 0 });
            Unit {
                id: row.id("id"),
                name: row.text("name"),
                aliases: row.aliases(),
                army,
                big_army,
                recruit: row.optional("recruit", "a die such as D3, D3+2 or D3-1", recruit),
                coins: row.count("coins"),
                resolve: row.count("resolve"),
            }
        });
        let names = Names::new(units.iter().map(|it| (&it.id, &it.name, &it.aliases[..])));
        (units, names)
    }

    pub(super) fn cards(
        &mut self,
        sides: &Sides<SideName>,
        regions: &Names,
        units: &Names,
    ) -> Vec<Card> {
        // In another war, an organiser will write the sides' own names.
        let sets = [
            (CardSet::Royalist, &sides.royalist),
            (CardSet::Parliament, &sides.parliament),
        ];
        let sets: Vec<(String, CardSet)> = (sets.iter())
            .flat_map(|&(set, side)| {
                [&side.name]
                    .into_iter()
                    .chain(&side.aliases)
                    .map(move |name| (fold(name), set))
            })
            .collect();
        let mut cards = Vec::new();
        for file in [File::Cards, File::LaterCards] {
            let later = file == File::LaterCards;
            let before = cards.len();
            self.sheet(file, &CARDS, &mut cards, |row| {
                card(row, later, &sets, regions, units)
            });
            let without_later = self
                .game
                .filter(|game| game.house_rule(LATER_CARDS.key()).is_none());
            if let Some(game) = without_later.filter(|_| later && cards.len() > before) {
                let cause = format!(
                    "The {} rules have no later cards. Move these to cards.csv, or delete the file.",
                    game.id
                );
                self.faults.add(file.whole(), cause);
                cards.truncate(before);
            }
        }
        cards
    }

    pub(super) fn terrain(&mut self) -> Vec<Terrain> {
        self.rows(File::Terrain, &TERRAIN, |row| Terrain {
            id: row.id("id"),
            name: row.text("name"),
            copies: row.copies(),
            most: row.count("most"),
            symbol: Some(row.id("symbol")).filter(|symbol| !symbol.is_empty()),
        })
    }

    pub(super) fn actions(&mut self, units: &Names) -> [Action; 3] {
        let actions = self.rows(File::Actions, &ACTIONS, |row| Action {
            id: row.id("id"),
            name: row.text("name"),
            points: row.points(),
            unit: row.reference("unit", units),
            scale: row
                .needed("scale", list(Scale::ALL, "or"), |text| {
                    word(text, Scale::ALL)
                })
                .unwrap_or(Scale::Halved),
            advances: row.flag("advances"),
            redraws: row.flag("redraws"),
        });
        actions.try_into().unwrap_or_else(|_| {
            if !self.unread.contains(&Part::Actions) {
                let cause = "The pre-battle game has exactly three actions. Give each one row.";
                self.give_up::<()>(File::Actions.whole(), cause);
            }
            std::array::from_fn(|_| Action {
                id: Id::new(),
                name: String::new(),
                points: 0,
                unit: Id::new(),
                scale: Scale::Halved,
                advances: false,
                redraws: false,
            })
        })
    }

    pub(super) fn events(&mut self, chance: &Names) -> Vec<EventCard> {
        self.rows(File::Events, &EVENTS, |row| EventCard {
            id: row.id("id"),
            name: row.text("name"),
            points: row.points(),
            swap: swap(row, chance),
            disadvantage: row.flag("disadvantage"),
        })
    }

    pub(super) fn chance(&mut self) -> (Vec<ChanceCard>, Names) {
        let cards = self.rows(File::Chance, &CHANCE, |row| ChanceCard {
            id: row.id("id"),
            name: row.text("name"),
            copies: row.copies(),
            text: row.text("text"),
        });
        let names = Names::new(cards.iter().map(|it| (&it.id, &it.name, &[][..])));
        (cards, names)
    }
}

fn card(
    row: &mut Row,
    later: bool,
    sets: &[(String, CardSet)],
    regions: &Names,
    units: &Names,
) -> Card {
    let effect = effect::parse(&row.text("effect"), units).unwrap_or_else(|cause| {
        row.fault("effect", cause);
        None
    });
    let set = row.needed("set", list(CardSet::ALL, "or"), |text| {
        let folded = fold(text);
        word(text, CardSet::ALL).or_else(|| {
            sets.iter()
                .find(|(name, _)| *name == folded)
                .map(|&(_, set)| set)
        })
    });
    let timing = row.needed("timing", list(Timing::ALL, "or"), |text| {
        word(text, Timing::ALL)
    });
    let negates = matches!(effect, Some(Effect::Negate(_)));
    let retain = row.optional("retain", "yes or until-beaten, or leave it empty", |text| {
        let ticked = values::yes_or_no(text).map(|yes| yes.then_some(Retain::Yes));
        ticked.or_else(|| word(text, Retain::ALL).map(Some))
    });
    Card {
        number: row.id("number"),
        set: set.unwrap_or(CardSet::Royalist),
        title: row.text("title"),
        timing: timing.unwrap_or(if negates {
            Timing::Negate
        } else {
            Timing::Before
        }),
        effect,
        regions: row
            .regions("regions")
            .iter()
            .map(|region| regions.id(region))
            .collect(),
        retain: retain.flatten(),
        text: row.text("text"),
        source: row.optional(
            "source",
            format_args!("{}, or leave it empty", list(Origin::ALL, "or")),
            |text| word(text, Origin::ALL),
        ),
        later,
    }
}

/// What is added to the die in `D3+2`, `2+D3` or a bare `2`.
fn recruit(text: &str) -> Option<i8> {
    let text = values::simple(text).replace(' ', "");
    match text.strip_prefix("d3") {
        Some("") => Some(0),
        Some(added) => number(added).filter(|_| added.starts_with(['+', '-'])),
        None => number(text.strip_suffix("+d3").unwrap_or(&text)),
    }
}

fn swap(row: &mut Row, chance: &Names) -> Option<Swap> {
    let empty = match (row.is_blank("from"), row.is_blank("to")) {
        (true, true) => return None,
        (false, false) => {
            return Some(Swap {
                from: row.reference("from", chance),
                to: row.reference("to", chance),
            });
        }
        (true, false) => "from",
        (false, true) => "to",
    };
    row.fault(
        empty,
        "One chance card becomes another, so fill in both from and to, or neither.",
    );
    None
}
