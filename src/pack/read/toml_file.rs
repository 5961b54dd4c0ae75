//! The text of `pack.toml`, as values by their keys, with the line that each is on.

use toml::de::{DeTable, DeValue};

use super::place::{File, Place, Position};
use super::settings::{HOUSE_RULES, KEYS, SIDE_KEYS, Values, spelled};
use super::values::{self, tidy};
use super::{Reader, tabletop};
use crate::base::Side;
use crate::base::text::{capitalised, excerpt, list};

/// Parsing TOML takes many times the file's size in memory.
const BYTES: usize = 256 * 1024;

/// They take any words, so nothing later would find fault with `true`.
const WORDS: [&str; 9] = [
    "name",
    "title",
    "credits",
    "in-sentence",
    "aliases",
    "commanders",
    "rules",
    "set-up",
    "unit",
];
const MENDED_LINES: usize = 20;

/// Where each line of the file ends.
struct Lines(Vec<usize>);

impl Lines {
    fn holding(&self, byte: usize) -> usize {
        1 + self.0.partition_point(|&end| end < byte)
    }
}

fn headings() -> impl Iterator<Item = &'static str> {
    Side::BOTH
        .map(Side::id)
        .into_iter()
        .chain([HOUSE_RULES])
        .chain(tabletop::HEADINGS)
}

/// None where the keys are the organiser's to choose, and are checked when they are read.
fn keys_under(heading: &str) -> Option<Vec<&'static str>> {
    match heading {
        "" => Some(KEYS.into()),
        "tabletop" => Some(tabletop::KEYS.map(|key| &key["tabletop.".len()..]).into()),
        _ => Side::BOTH
            .map(Side::id)
            .contains(&heading)
            .then(|| SIDE_KEYS.into()),
    }
}

impl Reader<'_> {
    pub(super) fn values(&mut self) -> Option<Values> {
        let text = self.text(File::Settings)?;
        if text.len() > BYTES {
            let cause = format_args!(
                "This is larger than {} KiB. Check that it is the right file.",
                BYTES >> 10
            );
            return self.give_up(File::Settings.whole(), cause);
        }
        let text = self.with_quotation_marks(text);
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
                let cause = capitalised(&excerpt(error.message()));
                return self.give_up(
                    place,
                    format_args!(
                        "{cause}. {fix}. The rest of this file cannot be checked until then."
                    ),
                );
            }
        };
        let mut values = Values::new();
        self.table(&lines, "", &table, &mut values);
        Some(values)
    }

    /// So that `turns = ten` is told what turns may be, and not what TOML would have liked.
    fn with_quotation_marks(&mut self, mut text: String) -> String {
        while let Some(at) = DeTable::parse(&text)
            .err()
            .and_then(|error| Some(error.span()?.start))
        {
            let start = text.as_bytes()[..at]
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |end| end + 1);
            let line = text[start..].lines().next().unwrap_or_default();
            let bare = line.split_once('=').filter(|(key, value)| {
                at > start + key.len() && !value.contains(['"', '“', '”', '[', '\\'])
            });
            let Some((key, value)) = bare
                .filter(|(_, value)| self.unquoted.len() < MENDED_LINES && !value.contains('{'))
            else {
                break;
            };
            let value = value.trim().split(" #").next().unwrap_or_default();
            self.unquoted.push(1 + text[..start].matches('\n').count());
            text.replace_range(start..start + line.len(), &format!("{key}= \"{value}\""));
        }
        text
    }

    /// Those whose values were sound.
    pub(super) fn quote_the_rest(&mut self) {
        for line in std::mem::take(&mut self.unquoted) {
            let is_there = |place: &Place| {
                (place.file, place.position) == (File::Settings, Position::Line(line))
            };
            if !self.faults.kept.iter().any(|(place, _)| is_there(place)) {
                let place = self
                    .settings
                    .values()
                    .find(|place| is_there(place))
                    .cloned();
                self.faults.add(
                    place.unwrap_or(File::Settings.at(Position::Line(line))),
                    "Put this in quotation marks, as in name = \"Some words\".",
                );
            }
        }
    }

    fn table(&mut self, lines: &Lines, heading: &str, table: &DeTable, values: &mut Values) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        let known = keys_under(heading);
        for (name, value) in entries {
            let line = File::Settings.at(Position::Line(lines.holding(name.span().start)));
            let name = spelled(name.get_ref());
            let key = if heading.is_empty() {
                name.clone()
            } else {
                format!("{heading}.{name}")
            };
            let place = line.column(&key);
            match (value.get_ref(), &known) {
                (DeValue::Table(table), _) if headings().any(|heading| heading == key) => {
                    self.table(lines, &key, table, values);
                    self.settings.insert(key, place);
                }
                (DeValue::Table(_), _) if heading.is_empty() => {
                    let headings = list(headings().map(|heading| format!("[{heading}]")), "and");
                    let cause = format_args!(
                        "The only headings are {headings}, in any war. Put a side's name under one of the first two."
                    );
                    self.faults.add(place, cause);
                }
                (_, Some(known)) if !known.contains(&name.as_str()) => {
                    match KEYS.contains(&name.as_str()) {
                        true => self.faults.add(
                            place,
                            "This does not belong under a heading. Move it above them all.",
                        ),
                        false => self.faults.unknown(
                            self.faults.sight.pick(line, place),
                            "setting",
                            &name,
                            known,
                        ),
                    }
                }
                _ if values.contains_key(&key) => {
                    self.faults.add(place, "This is set twice. Delete one.")
                }
                (value, _) => {
                    match texts(value, !WORDS.contains(&name.as_str())) {
                        Ok(texts) => drop(values.insert(key.clone(), texts)),
                        Err(cause) => self.faults.add(place.clone(), cause),
                    }
                    self.settings.insert(key, place);
                }
            }
        }
    }
}

fn texts(value: &DeValue, may_be_a_switch: bool) -> Result<Vec<String>, &'static str> {
    let text = |value: &DeValue| match value {
        DeValue::String(text) => {
            let text = tidy(text);
            values::unprintable(&text).map_or(Ok(text), Err)
        }
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        DeValue::Boolean(switch) if may_be_a_switch => Ok(switch.to_string()),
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
