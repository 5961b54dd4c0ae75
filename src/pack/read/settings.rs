//! `pack.toml`: the pack's name, game, years, credits, sides and house rules.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::sheet::{number, word};
use super::values::{self, Names};
use super::{Reader, pictures};
use crate::base::names::slug;
use crate::base::text::{excerpt, list};
use crate::base::{Side, Sides, limits};
use crate::pack::check::Part;
use crate::pack::faults::Sight;
use crate::pack::spec::is_picture;
use crate::pack::{Colour, Colours, Pack, Pattern, Region, SideName};

/// For a game that has no years.
const DEFAULT_YEAR: u16 = 1642;

pub const HOUSE_RULES: &str = "house-rules";
pub const KEYS: [&str; 7] = [
    "name",
    "rules",
    "first-year",
    "last-year",
    "title",
    "credits",
    "land-grab",
];
pub const SIDE_KEYS: [&str; 9] = [
    "name",
    "in-sentence",
    "aliases",
    "starts",
    "capital",
    "colour",
    "flag",
    "flag-colour",
    "commanders",
];

/// Every setting's value as a list of texts, so that `"a"` will do for `["a"]` and `"1642"` for `1642`.
pub type Values = BTreeMap<String, Vec<String>>;

/// A key in its one spelling.
pub fn spelled(key: &str) -> String {
    slug(&excerpt(key)).replace("color", "colour")
}

/// Each key under a heading, whole and then without the heading.
pub fn under<'v>(values: &'v Values, heading: &str) -> impl Iterator<Item = (&'v str, &'v str)> {
    values
        .keys()
        .filter_map(move |key| Some((key.as_str(), key.strip_prefix(heading)?.strip_prefix('.')?)))
}

impl Reader<'_> {
    /// A pack whose lists are still empty.
    pub(super) fn settings(&mut self, values: &Values) -> Pack {
        let games = self.games;
        let ids: Vec<&str> = games.iter().map(|game| game.id).collect();
        let named = |text: &str| {
            games
                .iter()
                .copied()
                .find(|game| word(text, &ids) == Some(game.id))
        };
        self.game = self.needed(values, "rules", list(&ids, "or"), named);
        let name = self.needed(
            values,
            "name",
            self.faults.sight.pick("the pack's name", "the war a name"),
            |text| Some(text.to_owned()),
        );
        let first_year = self.year(values, "first-year");
        let last_year = self.year(values, "last-year");
        let pack = Pack {
            name: name.unwrap_or_default(),
            rules: self.game.map(|game| game.id.into()).unwrap_or_default(),
            credits: values.get("credits").cloned().unwrap_or_default(),
            sides: Sides::each(|side| self.side(values, side)),
            first_year: first_year.or(last_year).unwrap_or(DEFAULT_YEAR),
            last_year: last_year.or(first_year).unwrap_or(DEFAULT_YEAR),
            title: self.one(values, "title"),
            tabletop: self.game.and_then(|game| self.tabletop(values, game)),
            all_held: self.optional(values, "land-grab", "true or false", values::yes_or_no)
                == Some(false),
            ..Pack::default()
        };
        if self.game.is_none() {
            self.unread.push(Part::Settings);
        }
        pack
    }

    fn side(&mut self, values: &Values, side: Side) -> SideName {
        let key = |name: &str| format!("{side}.{name}");
        let all = |name: &str| values.get(&key(name)).cloned().unwrap_or_default();
        let name = self.needed(values, &key("name"), "the side's name", |text| {
            Some(text.to_owned())
        });
        let name = name.unwrap_or_default();
        let mut colour = |name| {
            self.optional(
                values,
                &key(name),
                "a colour such as \"#1d4e89\"",
                Colour::parse,
            )
        };
        let mut colours = Colours {
            colour: colour("colour"),
            charge: colour("flag-colour"),
            ..Colours::default()
        };
        let wanted = format!(
            "a JPEG, PNG or WebP file, or one of {}",
            list(Pattern::ALL, "or")
        );
        let flag = |text: &str| {
            word(text, Pattern::ALL)
                .map(Ok)
                .or(is_picture(text).then(|| Err(text.to_owned())))
        };
        match self.optional(values, &key("flag"), wanted, flag) {
            Some(Ok(pattern)) => colours.pattern = Some(pattern),
            Some(Err(file)) => {
                let place = self.setting(&key("flag"));
                colours.picture = self
                    .picture_named(&place, &file)
                    .and_then(|name| self.picture(place, &name, pictures::FLAG));
            }
            None => {}
        }
        SideName {
            in_sentence: self
                .one(values, &key("in-sentence"))
                .unwrap_or_else(|| name.clone()),
            name,
            aliases: all("aliases"),
            colours,
            commanders: all("commanders"),
        }
    }

    /// It comes last, as some settings ask things of the rest of the pack.
    pub(super) fn house_rules(&mut self, values: &Values, pack: &mut Pack) {
        let Some(game) = self.game else { return };
        for (key, name) in under(values, HOUSE_RULES) {
            let value = self.one(values, key).unwrap_or_default();
            let value = match value.as_str() {
                "true" => "on",
                "false" => "off",
                value => value,
            };
            match game.read_setting(pack, &format!("{name}={value}")) {
                Ok((rule, value)) => drop(pack.house_rules.insert(rule, value)),
                Err(error) if self.faults.sight == Sight::Forms => {
                    self.faults.add(self.setting(key), error.message())
                }
                Err(error) => self.faults.add(
                    self.setting(key),
                    format_args!("{} {}", error.message(), error.hints().join(" ")),
                ),
            }
        }
    }

    pub(super) fn optional<T>(
        &mut self,
        values: &Values,
        key: &str,
        wanted: impl Display,
        read: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        values
            .contains_key(key)
            .then(|| self.needed(values, key, wanted, read))?
    }

    /// Marks the regions that the sides start in, and their capitals.
    pub(super) fn place_sides(&mut self, values: &Values, regions: &mut [Region], names: &Names) {
        if self.unread.contains(&Part::Regions) || regions.len() > limits::REGIONS {
            return;
        }
        for side in Side::BOTH {
            let (starts, capital) = (
                values.get(&format!("{side}.starts")),
                self.one(values, &format!("{side}.capital")),
            );
            let starts = starts.into_iter().flatten().map(|typed| ("starts", typed));
            for (key, typed) in starts.chain(capital.iter().map(|typed| ("capital", typed))) {
                let place = self.setting(&format!("{side}.{key}"));
                let id = names.id(typed);
                let Some(region) = regions.iter_mut().find(|region| region.id == id) else {
                    let ids: Vec<&str> = regions.iter().map(|region| region.id.as_str()).collect();
                    self.faults.unknown(place, "region", typed, &ids);
                    continue;
                };
                let name = excerpt(self.faults.sight.pick(id.as_str(), &region.name));
                let holder = if key == "starts" {
                    &mut region.start
                } else {
                    &mut region.capital
                };
                if *holder.get_or_insert(side) != side {
                    self.faults.add(
                        place,
                        format_args!("Both sides name {name}. Give it to one."),
                    );
                }
            }
        }
    }

    pub(super) fn one(&mut self, values: &Values, key: &str) -> Option<String> {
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
        let in_campaign = self.game.is_some_and(|game| game.has_years());
        (in_campaign || values.contains_key(key))
            .then(|| self.needed(values, key, "a year, in figures", number))?
    }
}
