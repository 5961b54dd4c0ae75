//! A field's value, from the files and back into them.

use itertools::Itertools;

use super::fields::Store;
use super::{Draft, Field, Gallery, Grid, Kind, List, Options, Subject, rows};
use crate::base::names::{fold, slug};
use crate::base::picture;
use crate::base::text::{excerpt, list, sha256_hex};
use crate::base::{Error, Result, Side, limits};
use crate::pack::read::place::File;
use crate::pack::read::settings::{Values, under};
use crate::pack::read::sheet::word;
use crate::pack::read::tabletop::{HEADINGS, with_usual};
use crate::pack::read::units::{OWN, SHARED, added_to_die};
use crate::pack::read::values::{self, BETWEEN_ALIASES, tidy};
use crate::pack::read::{cards, pictures};
use crate::pack::tabletop::FACES;
use crate::pack::{Colour, write};

/// See [`Kind`].
pub type Value = Vec<String>;

/// A picture is remade once more as the pack is read.
pub(super) const JPEG_QUALITY: u8 = 92;
const ON: &str = "yes";

/// What a form says of one field.
pub struct Entered {
    pub field: Field,
    /// The [`fingerprint`] of the value that the form showed.
    pub was: String,
    pub now: Value,
    /// A picture's file, by its name.
    pub brought: Option<(String, Vec<u8>)>,
}

pub struct Filled {
    /// Its key follows its name.
    pub subject: Subject,
    /// The keys of the fields that changed.
    pub changed: Vec<String>,
    /// Each field that was left as it is, with the reason.
    pub refused: Vec<(String, Error)>,
}

pub fn fingerprint(value: &Value) -> String {
    sha256_hex(value.join("\0"))[..12].to_owned()
}

fn one(text: impl Into<String>) -> Value {
    Some(text.into())
        .into_iter()
        .filter(|text| !text.is_empty())
        .collect()
}

/// The option that a text means, or else the text.
fn among(options: &Options, text: &str) -> String {
    let number = values::whole(text).map(|number| number.to_string());
    let means = |value: &&String| {
        number
            .as_ref()
            .map_or_else(|| fold(value) == fold(text), |number| number == *value)
    };
    let unstated = options
        .iter()
        .find(|(value, _)| text.is_empty() && value == "0");
    options
        .iter()
        .map(|(value, _)| value)
        .find(means)
        .or(unstated.map(|option| &option.0))
        .map_or(text, String::as_str)
        .to_owned()
}

/// In the order of the options, so that a form sends back what it was shown.
fn ticked(options: &Options, named: Vec<String>) -> Value {
    let place = |value: &String| {
        options
            .iter()
            .position(|(other, _)| other == value)
            .unwrap_or(usize::MAX)
    };
    named
        .into_iter()
        .unique()
        .sorted_by_cached_key(place)
        .collect()
}

impl Draft {
    /// With what the pack leaves to the built-in one.
    fn values_in_force(&self) -> Values {
        self.game().map_or_else(
            || self.values().clone(),
            |game| with_usual(self.values(), game),
        )
    }

    /// In one spelling, whatever the files have. What is at fault is as it is written.
    pub fn value(&self, subject: &Subject, field: &Field) -> Value {
        let key = &field.key;
        let texts = match (subject, field.store) {
            (_, Store::Heading) => return one(&key["stat:".len()..]),
            (_, Store::RulesFile) => {
                let text =
                    crate::pack::read::plain_text(self.file(File::Rules.id()).unwrap_or_default());
                return one(text.unwrap_or_default().trim());
            }
            (_, Store::OffAt(key, off)) => {
                let is_off = |text: &String| {
                    fold(text) == off || off == "false" && values::yes_or_no(text) == Some(false)
                };
                return one(
                    if self.values().get(key).into_iter().flatten().any(is_off) {
                        ""
                    } else {
                        ON
                    },
                );
            }
            (Subject::Item(list, item), store) => {
                let Ok((grid, row)) = self.row(*list, item) else {
                    return Value::new();
                };
                match store {
                    Store::Holder(setting) => {
                        let holds = |side: &Side| {
                            self.regions_in(&format!("{side}.{setting}"))
                                .contains(&grid.id(row))
                        };
                        return Vec::from_iter(
                            Side::BOTH
                                .into_iter()
                                .find(holds)
                                .map(|side| side.to_string()),
                        );
                    }
                    Store::Levy(side, nth) => return one(levy(&grid, row, side)[nth].clone()),
                    Store::Rows => return one(grid.table_as_text(row)),
                    _ => self.cell(&grid, row, field),
                }
            }
            _ if matches!(field.kind, Kind::Faces(_)) => {
                return faces(&self.values_in_force(), key);
            }
            _ => self.setting(field),
        };
        let text = texts.first().map_or("", String::as_str);
        match &field.kind {
            Kind::Text | Kind::Number | Kind::Passage | Kind::Items | Kind::Faces(_) => texts,
            Kind::Choice(options) => one(among(options, text)),
            Kind::Several(options) => ticked(options, texts),
            Kind::Switch => one(if values::yes_or_no(text) == Some(true) {
                ON
            } else {
                ""
            }),
            Kind::Effect => one(self
                .steps(text)
                .map_or(text.to_owned(), |steps| self.effect(&steps))),
            Kind::Picture(_, options) => {
                one(pictures::file_name(text, |name| self.file(name).is_some())
                    .map_or_else(|| among(options, text), String::from))
            }
            Kind::Colour => Vec::from_iter(Colour::parse(text).map(String::from)),
            Kind::Size => values::simple(text)
                .splitn(2, ['x', '×', '*'])
                .map(tidy)
                .pad_using(2, |_| String::new())
                .collect(),
        }
    }

    fn cell(&self, grid: &Grid, row: usize, field: &Field) -> Value {
        let (raw, text) = (grid.raw(row, &field.key), grid.text(row, &field.key));
        let known = |word: Option<String>| one(word.unwrap_or(text.clone()));
        match (field.store, &field.kind, field.key.as_str()) {
            (Store::Naming(list), ..) => self.named(list, &field.key, raw),
            (Store::Neighbours, ..) => self.named(List::Regions, &field.key, raw),
            (_, Kind::Passage, _) => one(values::lines(raw)),
            (_, Kind::Items, _) => values::items(raw, BETWEEN_ALIASES),
            (_, Kind::Choice(_), "set" | "side") => {
                known(cards::set(&text, &self.sides()).map(|set| set.to_string()))
            }
            (_, Kind::Choice(_), "timing") => {
                known(cards::timing(&text).map(|timing| timing.to_string()))
            }
            (_, Kind::Choice(_), "retain") => known(
                cards::retain(&text)
                    .map(|kept| kept.map(|kept| kept.to_string()).unwrap_or_default()),
            ),
            _ => one(text),
        }
    }

    fn setting(&self, field: &Field) -> Value {
        let (values, key) = (self.values_in_force(), field.key.as_str());
        if field.store == Store::Naming(List::Regions) {
            return self.regions_in(key);
        }
        let rule = key
            .strip_prefix("house-rules.")
            .and_then(|key| self.game()?.house_rule(key));
        if let Some((rule, chosen)) =
            rule.and_then(|rule| Some((rule, self.pack().house_rules.get(rule.key)?)))
        {
            return one(
                if rule
                    .offers(self.pack())
                    .first()
                    .is_some_and(|usual| chosen == usual)
                {
                    ""
                } else {
                    chosen
                },
            );
        }
        let same = match key {
            "tabletop.big-table" => "tabletop.table",
            "daylight.autumn" => "daylight.fall",
            key => key,
        };
        values
            .get(key)
            .or(values.get(same))
            .cloned()
            .unwrap_or_default()
    }

    /// Takes in the fields that differ from what their form showed, unless they have been changed elsewhere since.
    pub fn fill(&mut self, subject: Subject, entered: Vec<Entered>) -> Filled {
        let mut filled = Filled {
            subject,
            changed: Vec::new(),
            refused: Vec::new(),
        };
        let asked = entered.into_iter().filter(|entered| {
            entered.brought.is_some() || fingerprint(&entered.now) != entered.was
        });
        let asked = asked
            .map(|entered| (self.value(&filled.subject, &entered.field), entered))
            .collect_vec();
        for (
            held,
            Entered {
                field,
                was,
                now,
                brought,
            },
        ) in asked
        {
            let stored = self.whole_or_not(|draft| {
                let now = match brought {
                    Some((name, bytes)) => one(draft.take_picture(&field, &name, &bytes)?),
                    None if now == held => return Ok(None),
                    None if fingerprint(&held) != was => {
                        return Err(changed_elsewhere(&field, &now));
                    }
                    None => now,
                };
                draft.store(&filled.subject, &field, &now).map(Some)
            });
            match stored {
                Ok(None) => {}
                Ok(Some(subject)) => {
                    filled.subject = subject;
                    filled.changed.push(field.key);
                }
                Err(refusal) => filled.refused.push((field.key, refusal)),
            }
        }
        if let Subject::Item(list, key) = &mut filled.subject
            && self.problems().iter().any(|problem| {
                problem.field == "id" && problem.subject == Subject::Item(*list, key.clone())
            })
            && let Ok(mended) =
                self.whole_or_not(|draft| draft.follow_name(&draft.clone(), *list, key, true))
        {
            *key = mended;
        }
        filled
    }

    /// Gives the name of its file.
    fn take_picture(&mut self, field: &Field, name: &str, bytes: &[u8]) -> Result<String> {
        let side = match field.kind {
            Kind::Picture(Gallery::Flags(_), _) => pictures::FLAG,
            Kind::Picture(Gallery::Terrain, _) => pictures::SIGN,
            _ => pictures::CARD,
        };
        let jpeg = remade(name, bytes, side)?;
        let stem: String = slug(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
            .chars()
            .filter(char::is_ascii)
            .take(30)
            .collect();
        let file = format!("picture-{stem}-{}.jpg", &sha256_hex(&jpeg)[..6]);
        self.write(&file, Some(jpeg));
        Ok(file)
    }

    fn store(&mut self, subject: &Subject, field: &Field, value: &Value) -> Result<Subject> {
        if value.iter().map(String::len).sum::<usize>() > 4 * limits::TEXT_CHARS {
            return Err(Error::refused("That is far too long to keep.").hint("Shorten it."));
        }
        match (subject, field.store) {
            (Subject::Item(list, key), _) => {
                return self
                    .store_in_row(*list, key, field, value)
                    .map(|key| Subject::Item(*list, key));
            }
            (_, Store::Heading) => self.rename_column(&field.key, &value.concat())?,
            (_, Store::RulesFile) => self.write(
                File::Rules.id(),
                value.first().map(|text| format!("{text}\n").into_bytes()),
            ),
            _ => self.store_setting(field, value)?,
        }
        Ok(subject.clone())
    }

    /// Gives the item's key.
    fn store_in_row(
        &mut self,
        list: List,
        key: &str,
        field: &Field,
        value: &Value,
    ) -> Result<String> {
        let (before, (grid, row)) = (self.clone(), self.row(list, key)?);
        match field.store {
            Store::Holder(setting) => {
                let side = word(&value.concat(), &Side::BOTH);
                self.give_regions(side, setting, &[grid.id(row)], false)?;
            }
            Store::Neighbours => self.set_borders(&grid.id(row), value)?,
            Store::Rows => self.store_table(row, &value.concat())?,
            Store::EveryRow => {
                self.store_in_every_row(row, &field.key, &value.concat())?;
                return Ok(self.grid(list)?.key(row));
            }
            Store::Levy(side, nth) => {
                self.change_grid(list, |grid| set_levy(grid, row, side, nth, value.concat()))?
            }
            _ => self.change_grid(list, |grid| {
                grid.set(row, &field.key, &value.join("; "));
                if list.is_of_cards() {
                    rows::after_changing_card(grid, row, &field.key);
                }
            })?,
        }
        match field.key.as_str() {
            "name" | "aliases" | "singular" | "plural" => self.follow_name(
                &before,
                list,
                key,
                field.key == "name" && !self.is_in_play(),
            ),
            _ => Ok(key.to_owned()),
        }
    }

    fn store_setting(&mut self, field: &Field, value: &Value) -> Result<()> {
        let key = if let Store::OffAt(key, _) = field.store {
            key
        } else {
            &field.key
        };
        let (heading, name) = key.split_once('.').unwrap_or((key, ""));
        let (side, before, text) = (word(heading, &Side::BOTH), self.clone(), value.concat());
        if field.store == Store::Naming(List::Regions) {
            return self.give_regions(side, name, value, true);
        }
        let (own, in_force) = (before.values(), before.values_in_force());
        let usual = self
            .game()
            .map(|game| with_usual(&Values::new(), game))
            .unwrap_or_default();
        self.change_settings(|settings| {
            // One setting of the table can change what the rest default to, so they are written down first.
            let implied = under(&in_force, heading)
                .filter(|(key, _)| HEADINGS.contains(&heading) && !own.contains_key(*key));
            for (key, _) in implied {
                match &in_force[key][..] {
                    [only] if key != "tabletop.set-up" => settings.set(key, only),
                    items => settings.set_list(key, items),
                }
            }
            match (field.store, &field.kind) {
                (Store::OffAt(_, off), _) if value.is_empty() => settings.set(key, off),
                (Store::OffAt(..), _) => settings.remove(key),
                (_, Kind::Faces(_)) => settings.set_faces(key, value),
                (_, Kind::Items) => settings.set_list(key, value),
                (_, Kind::Size) => settings.set(key, &value.join(" x ")),
                // Else the table would go back to the built-in one, and a name that is retyped lose its place.
                _ if text.is_empty() && !["tabletop", "name"].contains(&heading) => {
                    settings.remove(key)
                }
                _ => settings.set(key, &text),
            }
            match (key, name) {
                // The steps of one rulebook are no use with another.
                ("tabletop.rules", _)
                    if in_force.get("tabletop.set-up") == usual.get("tabletop.set-up") =>
                {
                    settings.set_list("tabletop.set-up", &[])
                }
                ("daylight.autumn", _) => settings.remove("daylight.fall"),
                ("house-rules.draw-in-1642", _) => {
                    settings.remove("house-rules.draw-in-first-year")
                }
                // These mean something else in another game, or nothing.
                ("rules", _) => ["daylight", "house-rules", "tabletop.first-season"]
                    .into_iter()
                    .for_each(|key| settings.remove(key)),
                _ => {}
            }
        })?;
        match (side, name) {
            (Some(side), "name" | "aliases") => self.follow_side(&before, side),
            _ => Ok(()),
        }
    }
}

pub(super) fn remade(name: &str, bytes: &[u8], setting: picture::Setting) -> Result<Vec<u8>> {
    if bytes.len() as u64 > limits::PHOTO_BYTES {
        let most = limits::PHOTO_BYTES >> 20;
        return Err(Error::refused(format!(
            "{} is over the limit of {most} MiB.",
            excerpt(name)
        ))
        .hint("Scale it down first."));
    }
    let remade = picture::decoder()?.remake(bytes, setting, JPEG_QUALITY);
    remade.map(|remade| remade.jpeg).map_err(|flaw| {
        Error::refused(format!("{} {}.", excerpt(name), flaw.cause())).hint(flaw.fix())
    })
}

fn changed_elsewhere(field: &Field, now: &Value) -> Error {
    let error =
        Error::stale("This was changed elsewhere meanwhile, and is shown as it now stands.");
    match field.kind.is_typed() && !now.is_empty() {
        true => error.hint(format!("You wrote: {}", list(now, "and"))),
        false => error.hint("Change it again if you want yours."),
    }
}

/// A name and a number of turns for each face.
fn faces(values: &Values, heading: &str) -> Value {
    let face = |face: i64| {
        let spans = |span: &str| {
            let (first, last) = span.split_once('-').unwrap_or((span, span));
            values::whole(first)
                .zip(values::whole(last))
                .is_some_and(|(first, last)| (first..=last).contains(&face))
        };
        let texts = under(values, heading)
            .find(|(_, span)| spans(span))
            .map_or(&[][..], |(key, _)| &values[key]);
        let turns = texts.last().and_then(|turns| values::whole(turns));
        let name = texts.first().filter(|_| texts.len() > 1 || turns.is_none());
        [
            name.map(|name| name.replace('-', " ")).unwrap_or_default(),
            turns.unwrap_or(0).to_string(),
        ]
    };
    (1..=FACES as i64).flat_map(face).collect()
}

/// What a side has under each of [`SHARED`], from its own columns or those of both.
fn levy(grid: &Grid, row: usize, side: Side) -> [String; 3] {
    let has_own_army = !grid.raw(row, OWN[side][0]).is_empty();
    let [army, big_army, recruit] = [0, 1, 2].map(|nth| match grid.text(row, OWN[side][nth]) {
        blank if blank.is_empty() && !(nth == 1 && has_own_army) => grid.text(row, SHARED[nth]),
        own => own,
    });
    let recruit = match values::simple(&recruit).as_str() {
        "none" | "-" => String::new(),
        simple => added_to_die(simple).map_or(recruit, write::die),
    };
    [army, big_army, recruit]
}

/// Sides that have the same share their columns.
fn set_levy(grid: &mut Grid, row: usize, side: Side, nth: usize, text: String) {
    let mut levies = crate::base::Sides::each(|side| levy(grid, row, side));
    levies[side][nth] = text;
    let are_alike = levies.royalist == levies.parliament;
    for nth in 0..SHARED.len() {
        grid.set(
            row,
            SHARED[nth],
            if are_alike { &levies[side][nth] } else { "" },
        );
        for side in Side::BOTH {
            grid.set(
                row,
                OWN[side][nth],
                if are_alike { "" } else { &levies[side][nth] },
            );
        }
    }
}
