//! The parts of `pack.toml` that describe the game on the table.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Reader;
use super::settings::{Values, under};
use super::sheet::{number, word};
use super::values;
use crate::base::Id;
use crate::base::text::{excerpt, list};
use crate::pack::faults::Sight;
use crate::pack::tabletop::FACES;
use crate::pack::{PackSpec, SETTINGS, Tabletop};

pub const HEADINGS: [&str; 4] = ["tabletop", "daylight", "weather", "start"];
pub const KEYS: [&str; 9] = [
    "tabletop.rules",
    "tabletop.set-up",
    "tabletop.break-point",
    "tabletop.first-season",
    "tabletop.turns",
    "tabletop.table",
    "tabletop.big-table",
    "tabletop.unit",
    "tabletop.terrain",
];
const TURNS: &str = "a number of turns from -40 to 40";

fn turns(text: &str) -> Option<i16> {
    number(text).filter(|turns| (-40..=40).contains(turns))
}

fn pair(text: &str, between: &[char]) -> Option<[u8; 2]> {
    let (a, b) = text.split_once(between)?;
    Some([number(a.trim())?, number(b.trim())?]).filter(|pair| !pair.contains(&0))
}

/// Whether a setting turns something off.
pub fn is_none(values: &Values, key: &str) -> bool {
    matches!(values.get(key).map(Vec::as_slice), Some([only]) if values::simple(only) == "none")
}

/// With what the pack leaves out as it is in the built-in one.
pub fn with_usual(own: &Values, game: &PackSpec) -> Values {
    let mut values = own.clone();
    let kept = |key: &str| match key.split_once('.') {
        // The steps of one rulebook are no use with another.
        Some(("tabletop", "set-up")) => !own.contains_key("tabletop.rules"),
        Some(("tabletop", "big-table")) => !own.contains_key("tabletop.table"),
        Some(("tabletop", _)) => true,
        Some((heading, _)) => HEADINGS.contains(&heading) && under(own, heading).next().is_none(),
        None => false,
    };
    let settings = game
        .built_in_files()
        .into_iter()
        .find(|(name, _)| *name == SETTINGS);
    let usual = settings.and_then(|(_, bytes)| super::settings_in(bytes));
    for (key, usual) in usual.into_iter().flatten().filter(|(key, _)| kept(key)) {
        values.entry(key).or_insert(usual);
    }
    values
}

impl Reader<'_> {
    /// None if the pack leaves it all to the game.
    pub(super) fn tabletop(&mut self, own: &Values, game: &'static PackSpec) -> Option<Tabletop> {
        // What an umpire's pack leaves out is left to the players.
        if !game.umpired {
            HEADINGS
                .into_iter()
                .find_map(|heading| under(own, heading).next())?;
        }
        let values = &with_usual(own, game);
        let share = |text: &str| match values::simple(text).replace('⁄', "/").as_str() {
            "none" | "no" | "false" => Some(None),
            text => pair(text, &['/'])
                .filter(|[top, bottom]| top <= bottom)
                .map(Some),
        };
        let mut tabletop = Tabletop {
            rules: self.one(values, "tabletop.rules"),
            set_up: values.get("tabletop.set-up").cloned().unwrap_or_default(),
            break_point: self
                .optional(
                    values,
                    "tabletop.break-point",
                    "a fraction such as \"1/3\", or \"none\"",
                    share,
                )
                .flatten(),
            ..Tabletop::default()
        };
        let for_campaigns = |key: &&String| {
            KEYS[3..].contains(&key.as_str())
                || HEADINGS[1..]
                    .iter()
                    .any(|heading| key.starts_with(&format!("{heading}.")))
        };
        if game.map {
            self.field(values, game, &mut tabletop);
        } else if let Some(key) = own.keys().find(for_campaigns) {
            self.remark(
                self.setting(key),
                "A one-off battle has no calendar, weather or table, so these are not used.",
            );
        }
        Some(tabletop)
    }

    fn field(&mut self, values: &Values, game: &PackSpec, tabletop: &mut Tabletop) {
        let times = game.times_of_year;
        let time = |text: &str| {
            word(
                if values::simple(text) == "fall" {
                    "autumn"
                } else {
                    text
                },
                times,
            )
            .map(Id::from)
        };
        let size = |text: &str| pair(&values::simple(text), &['x', '×', '*']);
        let wanted = self.faults.sight.pick(
            "a width and a depth up to 255, such as \"6 x 4\"",
            "a width and a depth, in whole numbers up to 255",
        );
        tabletop.table = self
            .optional(values, "tabletop.table", wanted, size)
            .unwrap_or([1, 1]);
        tabletop.big_table = self
            .optional(values, "tabletop.big-table", wanted, size)
            .unwrap_or(tabletop.table);
        tabletop.measure = self.one(values, "tabletop.unit").unwrap_or_default().into();
        let faults = self.faults.kept.len();
        let has_turns = values
            .get("tabletop.turns")
            .is_some_and(|turns| !turns.is_empty());
        tabletop.left_to_players.turns =
            is_none(values, "tabletop.turns") || game.umpired && !has_turns;
        if !tabletop.left_to_players.turns {
            let wanted = self
                .faults
                .sight
                .pick(format!("{TURNS}, or \"none\""), TURNS.to_owned());
            tabletop.turns = self
                .optional(values, "tabletop.turns", wanted, turns)
                .unwrap_or(0);
        }
        let is_off = |_: &str| is_none(values, "tabletop.terrain").then_some(());
        let wanted = "\"none\", or delete the line to have terrain dealt";
        tabletop.left_to_players.terrain = self
            .optional(values, "tabletop.terrain", wanted, is_off)
            .is_some();
        if times.contains(&"spring") {
            tabletop.first_season =
                self.optional(values, "tabletop.first-season", list(times, "or"), time);
        } else if values.contains_key("tabletop.first-season") {
            self.remark(
                self.setting("tabletop.first-season"),
                "This game does not go by seasons, so this is not used.",
            );
        }
        let mut daylight = IndexMap::new();
        for (key, name) in under(values, "daylight") {
            match time(name) {
                None if game.umpired => self.remark(
                    self.setting(key),
                    "This game has no calendar, so this is not used.",
                ),
                Some(time) => daylight.extend(
                    self.optional(values, key, TURNS, turns)
                        .map(|turns| (time, turns)),
                ),
                None => self.faults.unknown(
                    self.setting(key),
                    "time of year in this game called",
                    name,
                    times,
                ),
            }
        }
        daylight.sort_by_cached_key(|time, _| times.iter().position(|known| time == known));
        tabletop.daylight = daylight;

        [tabletop.weather, tabletop.start] = ["weather", "start"].map(|heading| {
            match game.umpired && under(values, heading).next().is_none() {
                true => Vec::new(),
                false => self.faces(values, heading),
            }
        });
        let least = |faces: &[(Id, i16)]| faces.iter().map(|face| face.1).min().unwrap_or(0);
        let darkest = times
            .iter()
            .map(|time| tabletop.daylight.get(*time).copied().unwrap_or(0))
            .min()
            .unwrap_or(0);
        let shortest = tabletop.turns + darkest + least(&tabletop.weather) + least(&tabletop.start);
        if shortest < 1 && !tabletop.left_to_players.turns && self.faults.kept.len() == faults {
            let cause = format_args!(
                "The worst season, weather and start leave {shortest} turns. Give more, or take fewer away."
            );
            self.faults.add(self.setting("tabletop.turns"), cause);
        }
    }

    /// Lines such as `1-2 = ["overcast", -1]`.
    fn faces(&mut self, values: &Values, heading: &str) -> Vec<(Id, i16)> {
        let mut faces = vec![None; FACES];
        for (key, span) in under(values, heading) {
            let (first, last) = span.split_once('-').unwrap_or((span, span));
            let span = number::<usize>(first).zip(number::<usize>(last));
            let span = span
                .and_then(|(first, last)| faces.get_mut(first.checked_sub(1)?..last))
                .filter(|span| !span.is_empty());
            let row = match &values[key][..] {
                [name] => Some((name, 0)),
                [name, change] => turns(change).map(|change| (name, change)),
                _ => None,
            };
            let row = row
                .filter(|(name, _)| name.contains(char::is_alphabetic))
                .map(|(name, change)| (values::id(name), change));
            let cause = match span {
                None => {
                    "Start the line with a face of a d6, or a run of them such as 1-2.".to_owned()
                }
                Some(span) => {
                    let is_twice = span.iter().any(Option::is_some);
                    span.fill(Some(row.clone().unwrap_or(("unread".into(), 0))));
                    match (row, is_twice) {
                        (None, _) if self.faults.sight == Sight::Forms => {
                            format!("Give a {first} a name.")
                        }
                        (None, _) => format!(
                            "\"{}\" will not do here. Give a name and {TURNS}, as in [\"rain\", -1].",
                            excerpt(&values[key].join(", "))
                        ),
                        (_, true) => {
                            "Another line has one of these faces. Give each face once.".to_owned()
                        }
                        _ => continue,
                    }
                }
            };
            self.faults.add(self.setting(key), cause);
        }
        let missing = faces
            .iter()
            .positions(Option::is_none)
            .map(|face| face + 1)
            .collect_vec();
        if !missing.is_empty() {
            let cause = format_args!(
                "This table has nothing for a {}. Give every face from 1 to 6.",
                list(missing, "or")
            );
            self.faults.add(self.setting(heading), cause);
        }
        faces
            .into_iter()
            .map(|face| face.unwrap_or(("unread".into(), 0)))
            .collect()
    }
}
