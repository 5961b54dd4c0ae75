//! `units.csv`.

use std::collections::BTreeMap;

use super::Reader;
use super::headings::{Columns, STATS};
use super::place::File;
use super::sheet::{Row, number};
use super::values::{self, Names, tidy};
use crate::base::text::excerpt;
use crate::base::{Id, Side, Sides, limits};
use crate::pack::{Levy, SideName, Unit};

/// The columns that make up a levy: for both sides, and then for each alone.
pub const SHARED: [&str; 3] = ["army", "big-army", "recruit"];
pub const OWN: Sides<[&str; 3]> = Sides {
    royalist: ["royalist-army", "royalist-big-army", "royalist-recruit"],
    parliament: [
        "parliament-army",
        "parliament-big-army",
        "parliament-recruit",
    ],
};

pub fn columns(sides: &Sides<SideName>) -> Columns {
    const EXTRA: &[&str] = &[
        "singular",
        "plural",
        "art",
        OWN.royalist[0],
        OWN.royalist[1],
        OWN.royalist[2],
        OWN.parliament[0],
        OWN.parliament[1],
        OWN.parliament[2],
    ];
    let mut columns = Columns::new(
        &["id", "name"],
        &["army", "big-army", "recruit", "coins", "resolve", "aliases"],
        EXTRA,
    );
    columns.has_stats = true;
    for side in Side::BOTH {
        for (own, shared) in OWN[side].into_iter().zip(SHARED) {
            for name in sides[side].spellings().take(25) {
                let (name, one) = (
                    name.replace(',', ""),
                    name.trim_end_matches('s').replace(',', ""),
                );
                columns = columns.or(own, &format!("{name} {shared},{one} {shared}"));
            }
        }
    }
    columns
}

/// What a row says, where its cells are filled.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stated {
    army: Option<u16>,
    big_army: Option<u16>,
    recruit: Option<Option<i8>>,
}

impl Stated {
    fn read(row: &mut Row, [army, big_army, recruit]: [&str; 3]) -> Self {
        let mut count = |column| row.optional(column, "a whole number of units", number);
        Stated {
            army: count(army),
            big_army: count(big_army),
            recruit: row.optional(recruit, "a die such as D3, D3+2 or D3-1", |text| {
                match values::simple(text).as_str() {
                    "none" | "-" => Some(None),
                    text => added_to_die(text).map(Some),
                }
            }),
        }
    }

    /// A side with an army of its own does not fall back on the big army of the other.
    fn levy(self, shared: Stated, has_big_games: bool) -> Levy {
        let army = self.army.or(shared.army).unwrap_or(0);
        let big_army = self
            .big_army
            .or(shared.big_army.filter(|_| self.army.is_none()));
        Levy {
            army,
            big_army: big_army.unwrap_or(if has_big_games { army } else { 0 }),
            recruit: self.recruit.or(shared.recruit).flatten(),
        }
    }
}

impl Reader<'_> {
    pub(super) fn units(&mut self, sides: &Sides<SideName>) -> (Vec<Unit>, Vec<String>, Names) {
        let (mut headings, mut too_long) = (Vec::new(), Vec::new());
        let has_big_games = self.game.is_some_and(|game| game.big_games);
        let mut rows = Vec::new();
        self.sheet(File::Units, &columns(sides), &mut rows, |row| {
            let shared = Stated::read(row, SHARED);
            let own = Sides::each(|side| Stated::read(row, OWN[side]));
            let Levy {
                army,
                big_army,
                recruit,
            } = Stated::default().levy(shared, has_big_games);
            headings = row.stat_headings().map(tidy).collect();
            // No faults, as the first packs were free to keep notes under any heading.
            let mut stats = BTreeMap::new();
            for (heading, column) in headings.iter().zip(STATS) {
                let stat = values::without_guards(&tidy(&excerpt(row.raw(column))));
                if stat.chars().count() > limits::NAME_CHARS || values::unprintable(&stat).is_some()
                {
                    too_long.push(row.place.column(&format!("stat:{heading}")));
                } else if !stat.is_empty() {
                    stats.insert(heading.clone(), stat);
                }
            }
            let unit = Unit {
                is_improvised: false,
                stats,
                id: row.id("id"),
                name: row.text("name"),
                aliases: row.aliases(),
                army,
                big_army,
                recruit,
                coins: row.count("coins"),
                resolve: row.optional("resolve", "a whole number from 0 to 20", number),
                by_side: (own != Sides::default())
                    .then(|| Sides::each(|side| own[side].levy(shared, has_big_games))),
                singular: row.any_text("singular"),
                plural: row.any_text("plural"),
                art: row.any_text("art").map(Id::from),
            };
            (unit, row.place.column("art"))
        });
        for place in too_long {
            let most = limits::NAME_CHARS;
            self.remark(
                place,
                format_args!(
                    "This is not plain text of up to {most} characters, so it is not printed."
                ),
            );
        }
        let with_art = |(mut unit, place): (Unit, _)| {
            unit.art = unit
                .art
                .take()
                .and_then(|typed| self.art(place, &typed, super::pictures::SIGN));
            unit
        };
        let units: Vec<Unit> = rows.into_iter().map(with_art).collect();
        let spellings: Vec<Vec<String>> = units
            .iter()
            .map(|unit| {
                unit.aliases
                    .iter()
                    .chain(&unit.singular)
                    .chain(&unit.plural)
                    .cloned()
                    .collect()
            })
            .collect();
        let names = Names::new(
            units
                .iter()
                .zip(&spellings)
                .map(|(it, others)| (&it.id, &it.name, &others[..])),
        );
        (units, headings, names)
    }
}

/// What is added to the die in `d3+2`, `2+d3` or a bare `2`.
pub fn added_to_die(text: &str) -> Option<i8> {
    let text = text.replace(' ', "");
    match text.strip_prefix("d3") {
        Some("") => Some(0),
        Some(added) => number(added).filter(|_| added.starts_with(['+', '-'])),
        None => number(text.strip_suffix("+d3").unwrap_or(&text)),
    }
}
