//! `pack.toml`: the pack's name, game, years, credits and sides.

use std::collections::BTreeMap;
use std::fmt::Display;

use toml::de::{DeTable, DeValue};

use super::Reader;
use super::place::{File, Position};
use super::sheet::{number, word};
use super::values::{self, Names, tidy};
use crate::base::text::{capitalised, excerpt, list};
use crate::base::{Side, Sides, limits, names};
use crate::pack::check::Part;
use crate::pack::{Region, SideName};

/// Parsing TOML takes many times the file's size in memory.
const BYTES: usize = 256 * 1024;
/// For the pre-battle game, which has no calendar.
const DEFAULT_YEAR: u16 = 1642;

const KEYS: &[&str] = &[
    "name",
    "rules",
    "first-year",
    "last-year",
    "title",
    "credits",
    "royalist.name",
    "royalist.in-sentence",
    "royalist.aliases",
    "royalist.starts",
    "royalist.capital",
    "parliament.name",
    "parliament.in-sentence",
    "parliament.aliases",
    "parliament.starts",
    "parliament.capital",
];

pub struct Settings {
    pub name: String,
    pub credits: Vec<String>,
    pub sides: Sides<SideName>,
    pub first_year: u16,
    pub last_year: u16,
    pub title: Option<String>,
    starts: Sides<Vec<String>>,
    capitals: Sides<Option<String>>,
}

/// Every setting's value as a list of texts, so that `"a"` will do for `["a"]` and `"1642"` for `1642`.
type Values = BTreeMap<String, Vec<String>>;

/// Where each line of the file ends.
struct Lines(Vec<usize>);

impl Lines {
    fn holding(&self, byte: usize) -> usize {
        1 + self.0.partition_point(|&end| end < byte)
    }
}

impl Reader<'_> {
    pub(super) fn settings(&mut self) -> Settings {
        let values = self.values().unwrap_or_default();
        let games = self.games;
        let ids: Vec<&str> = games.iter().map(|game| game.id).collect();
        let named = |text: &str| {
            games
                .iter()
                .copied()
                .find(|game| word(text, &ids) == Some(game.id))
        };
        self.game = self.needed(&values, "rules", list(&ids, "or"), named);
        let name = self.needed(&values, "name", "the pack's name", |text| {
            Some(text.to_owned())
        });
        let first_year = self.year(&values, "first-year");
        let last_year = self.year(&values, "last-year");
        let all = |key: &str| values.get(key).cloned().unwrap_or_default();
        let sides = Sides::each(|side| {
            let name = self.needed(
                &values,
                &format!("{side}.name"),
                "the side's name",
                |text| Some(text.to_owned()),
            );
            let name = name.unwrap_or_default();
            let in_sentence = self
                .one(&values, &format!("{side}.in-sentence"))
                .unwrap_or_else(|| name.clone());
            SideName {
                name,
                in_sentence,
                aliases: all(&format!("{side}.aliases")),
            }
        });
        let settings = Settings {
            name: name.unwrap_or_default(),
            credits: all("credits"),
            sides,
            first_year: first_year.or(last_year).unwrap_or(DEFAULT_YEAR),
            last_year: last_year.or(first_year).unwrap_or(DEFAULT_YEAR),
            title: self.one(&values, "title"),
            starts: Sides::each(|side| all(&format!("{side}.starts"))),
            capitals: Sides::each(|side| self.one(&values, &format!("{side}.capital"))),
        };
        if self.game.is_none() {
            self.unread.push(Part::Settings);
        }
        settings
    }

    /// Marks the regions that the sides start in, and their capitals.
    pub(super) fn place_sides(
        &mut self,
        settings: &Settings,
        regions: &mut [Region],
        names: &Names,
    ) {
        if self.unread.contains(&Part::Regions) || regions.len() > limits::REGIONS {
            return;
        }
        for side in Side::BOTH {
            let starts = settings.starts[side].iter().map(|typed| ("starts", typed));
            for (key, typed) in starts.chain(
                settings.capitals[side]
                    .iter()
                    .map(|typed| ("capital", typed)),
            ) {
                let place = self.setting(&format!("{side}.{key}"));
                let id = names.id(typed);
                let Some(region) = regions.iter_mut().find(|region| region.id == id) else {
                    let ids: Vec<&str> = regions.iter().map(|region| region.id.as_str()).collect();
                    self.faults.unknown(place, "region", typed, &ids);
                    continue;
                };
                let holder = if key == "starts" {
                    &mut region.start
                } else {
                    &mut region.capital
                };
                if *holder.get_or_insert(side) != side {
                    self.faults.add(
                        place,
                        format_args!("Both sides name {}. Give it to one.", excerpt(&id)),
                    );
                }
            }
        }
    }

    fn values(&mut self) -> Option<Values> {
        let text = self.text(File::Settings)?;
        if text.len() > BYTES {
            let cause = format_args!(
                "This is larger than {} KiB. Check that it is the right file.",
                BYTES >> 10
            );
            return self.give_up(File::Settings.whole(), cause);
        }
        let lines = Lines(text.match_indices('\n').map(|(end, _)| end).collect());
        let table = match DeTable::parse(&text) {
            Ok(table) => table.into_inner(),
            Err(error) => {
                let line = error.span().map(|span| lines.holding(span.start));
                let curly = line
                    .and_then(|line| text.lines().nth(line - 1))
                    .is_some_and(|it| it.contains(['“', '”']));
                let fix = if curly {
                    "Use straight quotation marks (\"), not curly ones"
                } else {
                    "Write each setting once, as in name = \"Some words\""
                };
                let place = File::Settings.at(line.map_or(Position::Whole, Position::Line));
                return self.give_up(
                    place,
                    format_args!("{}. {fix}.", capitalised(&excerpt(error.message()))),
                );
            }
        };
        let mut values = Values::new();
        self.table(&lines, "", &table, &mut values);
        Some(values)
    }

    fn table(&mut self, lines: &Lines, prefix: &str, table: &DeTable, values: &mut Values) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        for (name, value) in entries {
            let key = format!("{prefix}{}", names::slug(&excerpt(name.get_ref())));
            let line = File::Settings.at(Position::Line(lines.holding(name.span().start)));
            let place = line.column(&key);
            match value.get_ref() {
                DeValue::Table(table) if Side::BOTH.iter().any(|side| side.id() == key) => {
                    self.table(lines, &format!("{key}."), table, values);
                }
                DeValue::Table(_) if prefix.is_empty() => self.faults.add(
                    place,
                    "The only headings are [royalist] and [parliament], in any war. \
                     Put the side's name under one.",
                ),
                _ if !KEYS.contains(&key.as_str()) => {
                    let known: Vec<&str> = KEYS
                        .iter()
                        .filter_map(|key| key.strip_prefix(prefix))
                        .collect();
                    let name = &key[prefix.len()..];
                    if KEYS.contains(&name) {
                        self.faults.add(
                            place,
                            "This is not a side's setting. Move it above both sides.",
                        );
                    } else {
                        self.faults.unknown(line, "setting", name, &known);
                    }
                }
                _ if values.contains_key(&key) => {
                    self.faults.add(place, "This is set twice. Delete one.")
                }
                value => {
                    match texts(value) {
                        Ok(texts) => drop(values.insert(key.clone(), texts)),
                        Err(cause) => self.faults.add(place.clone(), cause),
                    }
                    self.settings.insert(key, place);
                }
            }
        }
    }

    fn one(&mut self, values: &Values, key: &str) -> Option<String> {
        let texts = values.get(key)?;
        if texts.len() > 1 {
            self.faults
                .add(self.setting(key), "This is a list. Give just one.");
        }
        texts.first().cloned()
    }

    fn needed<T>(
        &mut self,
        values: &Values,
        key: &str,
        wanted: impl Display,
        read: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let Some(text) = self.one(values, key) else {
            let already_reported = self.settings.contains_key(key) && !values.contains_key(key);
            if !already_reported && !self.unread.contains(&Part::Settings) {
                self.faults.add(
                    self.setting(key),
                    format_args!("This is missing. Give {wanted}."),
                );
            }
            return None;
        };
        let value = read(&text);
        if value.is_none() {
            self.faults.add(
                self.setting(key),
                format_args!("\"{}\" will not do here. Give {wanted}.", excerpt(&text)),
            );
        }
        value
    }

    fn year(&mut self, values: &Values, key: &str) -> Option<u16> {
        let in_campaign = self.game.is_some_and(|game| game.map);
        (in_campaign || values.contains_key(key))
            .then(|| self.needed(values, key, "a year, such as 1642", number))?
    }
}

fn texts(value: &DeValue) -> Result<Vec<String>, &'static str> {
    let text = |value: &DeValue| match value {
        DeValue::String(text) => {
            let text = tidy(text);
            values::unprintable(&text).map_or(Ok(text), Err)
        }
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        _ => Err("This is not text. Put it in quotation marks."),
    };
    let mut texts = match value {
        DeValue::Array(items) => items
            .iter()
            .map(|item| text(item.get_ref()))
            .collect::<Result<_, _>>()?,
        value => vec![text(value)?],
    };
    texts.retain(|text| !text.is_empty());
    Ok(texts)
}
