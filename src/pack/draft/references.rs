//! Keeping whole every mention of an item that is renamed or removed.

use std::collections::HashMap;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::value::{RawValue, to_raw_value};

use super::rows::{self, called};
use super::{Deed, Draft, List, Step};
use crate::base::names::fold;
use crate::base::text::capitalised;
use crate::base::{Id, Result, Side};
use crate::pack::read::place::File;
use crate::pack::read::units::OWN;
use crate::pack::read::values::{self, BETWEEN_ALIASES, BETWEEN_NAMES, Names};
use crate::pack::read::{cards, plain_text};

/// Each id with the one that takes its place. None removes it.
pub type Renames = HashMap<String, Option<String>>;

/// The columns that name a list's items, each with what losing one does to a row.
fn mentions(list: List) -> &'static [(List, &'static str, &'static str)] {
    match list {
        List::Regions => &[
            (List::Regions, "neighbours", "will lose its border with it"),
            (List::Cards, "regions", "will no longer name it"),
            (List::LaterCards, "regions", "will no longer name it"),
        ],
        List::Units => &[
            (List::Cards, "effect", "will lose that part of what it does"),
            (
                List::LaterCards,
                "effect",
                "will lose that part of what it does",
            ),
            (List::Actions, "unit", "will change another unit instead"),
            (List::Roster, "unit", "will be another kind of unit"),
        ],
        List::Cards | List::LaterCards => &[
            (List::Cards, "effect", "will negate nothing"),
            (List::LaterCards, "effect", "will negate nothing"),
        ],
        List::Terrain => &[(List::Regions, "terrain", "will no longer favour it")],
        List::Chance => &[
            (List::Events, "from", "will change no chance card"),
            (List::Events, "to", "will change no chance card"),
        ],
        List::Actions | List::Events | List::Roster | List::Tables => &[],
    }
}

fn renamed(renames: &Renames, id: &str) -> Option<String> {
    renames.get(id).cloned().unwrap_or(Some(id.to_owned()))
}

fn resolved(names: &Names, list: List, column: &str, cell: &str) -> Vec<String> {
    let ids = match (list, column) {
        (List::Regions, "regions") => cards::regions(values::items(cell, BETWEEN_NAMES), names),
        (List::Regions, _) => values::items(cell, BETWEEN_NAMES)
            .iter()
            .map(|item| names.id(item))
            .collect(),
        (List::Terrain, _) => values::items(cell, BETWEEN_NAMES)
            .iter()
            .map(|item| names.counted(item))
            .collect(),
        _ => values::items(cell, &[])
            .iter()
            .map(|item| names.counted(item))
            .collect(),
    };
    ids.into_iter().map(String::from).collect()
}

impl Draft {
    /// Each item's id, name and other names.
    pub(super) fn spellings(&self, list: List) -> Vec<(Id, String, Vec<String>)> {
        let Ok(grid) = self.grid(list) else {
            return Vec::new();
        };
        let others = |row| {
            let numbers = ["singular", "plural"]
                .into_iter()
                .filter(|_| list == List::Units)
                .map(|column| grid.text(row, column));
            let aliases = matches!(list, List::Units | List::Regions)
                .then(|| values::items(grid.raw(row, "aliases"), BETWEEN_ALIASES));
            aliases
                .into_iter()
                .flatten()
                .chain(numbers.filter(|name| !name.is_empty()))
                .collect()
        };
        grid.items()
            .map(|row| {
                (
                    grid.id(row).into(),
                    grid.text(row, list.name_column()),
                    others(row),
                )
            })
            .collect()
    }

    pub(super) fn names(&self, list: List) -> std::rc::Rc<Names> {
        let read = || {
            Names::new(
                self.spellings(list)
                    .iter()
                    .map(|(id, name, others)| (id, name, &others[..])),
            )
            .into()
        };
        self.read
            .names
            .borrow_mut()
            .entry(list)
            .or_insert_with(read)
            .clone()
    }

    /// The ids that a cell names.
    pub(super) fn named(&self, list: List, column: &str, cell: &str) -> Vec<String> {
        resolved(&self.names(list), list, column, cell)
    }

    /// The ids that a setting names.
    pub(super) fn regions_in(&self, setting: &str) -> Vec<String> {
        let names = self.names(List::Regions);
        self.values()
            .get(setting)
            .into_iter()
            .flatten()
            .map(|typed| names.id(typed).into())
            .collect()
    }

    /// Makes all that meant an item `before` mean it still, or drops it. Says what each loses, if it is dropped.
    pub(super) fn follow(
        &mut self,
        before: &Draft,
        list: List,
        renames: &Renames,
    ) -> Result<Vec<String>> {
        let mut losses = Vec::new();
        for &(other, column, loss) in mentions(list) {
            let (Ok(grid), true) = (
                self.grid(other),
                !other.is_of_pre_battle() || before.has_pre_battle_game(),
            ) else {
                continue;
            };
            let mended = |row| {
                Some((
                    row,
                    self.mended(
                        before,
                        list,
                        column,
                        &grid.text(row, column),
                        grid.raw(row, column),
                        renames,
                    )?,
                ))
            };
            let cells = grid.items().filter_map(mended).collect_vec();
            losses.extend(cells.iter().map(|&(row, _)| {
                format!(
                    "{} {loss}.",
                    capitalised(&rows::described(other, &called(other, &grid, row)))
                )
            }));
            self.change_grid(other, |grid| {
                for (row, cell) in cells {
                    grid.set(row, column, &cell);
                    match other {
                        List::Cards | List::LaterCards if column == "effect" => {
                            rows::match_timing(grid, row)
                        }
                        List::Events if cell.is_empty() => ["from", "to"]
                            .into_iter()
                            .for_each(|column| grid.set(row, column, "")),
                        _ => {}
                    }
                }
            })?;
        }
        if list == List::Regions {
            losses.extend(self.follow_in_settings(before, renames)?);
            self.follow_in_outlines(before, renames);
        }
        Ok(losses)
    }

    /// None if the cell will do as it is.
    fn mended(
        &self,
        before: &Draft,
        list: List,
        column: &str,
        text: &str,
        raw: &str,
        renames: &Renames,
    ) -> Option<String> {
        if column != "effect" {
            let meant = before.named(list, column, raw);
            meant.iter().find(|id| renames.contains_key(*id))?;
            let mut wanted = meant
                .iter()
                .filter_map(|id| renamed(renames, id))
                .collect_vec();
            // An action or a name must have a unit.
            if wanted.is_empty() && list == List::Units {
                wanted.extend(self.choices(list).pop().map(|(id, _)| id));
            }
            return (self.named(list, column, raw) != wanted).then(|| wanted.join("; "));
        }
        let meant = before.steps(text)?;
        let is_of_list = |step: &Step| (step.deed == Deed::Negate) == list.is_of_cards();
        let (mut wanted, mut has_lost_head, mut is_touched) = (Vec::new(), false, false);
        for mut step in meant {
            // The first option that is left heads its choice.
            step.is_alternative &= !std::mem::take(&mut has_lost_head);
            if let Some(target) = step.target.clone().filter(|_| is_of_list(&step)) {
                let (id, copy) = before.without_copy_mark(&target, list);
                is_touched |= renames.contains_key(id);
                step.target = renamed(renames, id).map(|id| id + copy);
                if step.target.is_none() {
                    has_lost_head = !step.is_alternative;
                    continue;
                }
            }
            // No choice is between a unit and itself.
            let choice = wanted
                .iter()
                .rposition(|step: &Step| !step.is_alternative)
                .map_or(&[][..], |head| &wanted[head..]);
            if !(step.is_alternative && choice.iter().any(|option| option.target == step.target)) {
                wanted.push(step);
            }
        }
        (is_touched && self.steps(text).as_ref() != Some(&wanted)).then(|| self.effect(&wanted))
    }

    /// The second copy of card 11 is 11b.
    fn without_copy_mark<'a>(&self, id: &'a str, list: List) -> (&'a str, &'a str) {
        let copy = list
            .is_of_cards()
            .then(|| self.pack().card(id)?.copy_of.as_ref())
            .flatten();
        id.split_at(copy.map_or(id.len(), |original| original.len()))
    }

    fn follow_in_settings(&mut self, before: &Draft, renames: &Renames) -> Result<Vec<String>> {
        let mut losses = Vec::new();
        for (side, (name, loss)) in Side::BOTH
            .into_iter()
            .cartesian_product([("starts", "start there"), ("capital", "have a capital")])
        {
            let key = format!("{side}.{name}");
            let meant = before.regions_in(&key);
            let wanted = meant
                .iter()
                .filter_map(|id| renamed(renames, id))
                .collect_vec();
            if meant.iter().any(|id| renames.contains_key(id)) && self.regions_in(&key) != wanted {
                self.set_regions(&key, &wanted)?;
                losses.push(format!("{} will no longer {loss}.", self.side_name(side)));
            }
        }
        Ok(losses)
    }

    fn set_regions(&mut self, key: &str, ids: &[String]) -> Result<()> {
        self.change_settings(|settings| match (key.ends_with("capital"), ids.last()) {
            (true, Some(id)) => settings.set(key, id),
            (true, None) => settings.remove(key),
            (false, _) => settings.set_list(key, ids),
        })
    }

    /// Gives a side its `starts` or its `capital`, and takes them from the other. With `is_all`, it has no others.
    pub(super) fn give_regions(
        &mut self,
        owner: Option<Side>,
        setting: &str,
        ids: &[String],
        is_all: bool,
    ) -> Result<()> {
        for side in Side::BOTH {
            let key = format!("{side}.{setting}");
            let (held, is_owner) = (self.regions_in(&key), owner == Some(side));
            let kept = held
                .iter()
                .filter(|id| !(ids.contains(id) || is_owner && is_all));
            let wanted = kept
                .chain(ids.iter().filter(|_| is_owner))
                .cloned()
                .collect_vec();
            if wanted != held {
                self.set_regions(&key, &wanted)?;
            }
        }
        Ok(())
    }

    /// A downloaded map may name its regions under any property. Its coordinates are not so much as read.
    fn follow_in_outlines(&mut self, before: &Draft, renames: &Renames) -> Option<()> {
        type Object = IndexMap<String, Box<RawValue>>;
        let (old, new) = (before.names(List::Regions), self.names(List::Regions));
        let mend = |value: &mut Box<RawValue>| {
            let name: String = serde_json::from_str(value.get()).ok()?;
            let id = renames
                .get(old.id(name.trim()).as_str())?
                .as_ref()
                .filter(|id| new.id(name.trim()) != **id)?;
            *value = to_raw_value(id).ok()?;
            Some(())
        };
        let mut map: Object =
            serde_json::from_str(&plain_text(self.file(File::Map.id())?).ok()?).ok()?;
        let mut features: Vec<Object> = serde_json::from_str(map.get("features")?.get()).ok()?;
        let mut mended = 0;
        for feature in &mut features {
            mended += feature.get_mut("id").and_then(mend).into_iter().count();
            let Some(written) = feature.get_mut("properties") else {
                continue;
            };
            let mut properties: Object = serde_json::from_str(written.get()).unwrap_or_default();
            if properties.values_mut().filter_map(mend).count() > 0 {
                (*written, mended) = (to_raw_value(&properties).ok()?, mended + 1);
            }
        }
        if mended > 0 {
            map.insert("features".to_owned(), to_raw_value(&features).ok()?);
            self.write(File::Map.id(), Some(serde_json::to_vec(&map).ok()?));
        }
        Some(())
    }

    /// Cards, headings and house rules may go by a side's name. They are given its id, which never changes.
    pub(super) fn follow_side(&mut self, before: &Draft, side: Side) -> Result<()> {
        let (old, new) = (before.sides(), self.sides());
        let columns = [
            (List::Cards, "set"),
            (List::LaterCards, "set"),
            (List::Roster, "side"),
        ];
        for (list, column) in columns
            .into_iter()
            .filter(|&(list, _)| before.grid(list).is_ok())
        {
            self.change_grid(list, |grid| {
                for row in grid.items().collect_vec() {
                    let [meant, means] =
                        [&old, &new].map(|sides| cards::set(&grid.text(row, column), sides));
                    if let Some(meant) = meant.filter(|_| meant != means) {
                        grid.set(row, column, meant.id());
                    }
                }
            })?;
        }
        if let Ok(units) = before.grid(List::Units) {
            let lost = |heading: &&str| {
                self.grid(List::Units)
                    .is_ok_and(|now| now.column(heading) != units.column(heading))
            };
            let lost = units
                .headings()
                .filter(lost)
                .filter(|heading| {
                    OWN.royalist
                        .iter()
                        .chain(&OWN.parliament)
                        .contains(&units.column(heading))
                })
                .collect_vec();
            self.change_grid(List::Units, |grid| {
                lost.iter()
                    .for_each(|heading| grid.rename_column(heading, units.column(heading)))
            })?;
        }
        let key = format!("{side}.in-sentence");
        let in_sentence = before
            .values()
            .get(&key)
            .map(|texts| texts.concat())
            .unwrap_or_default();
        // "the Reds" becomes "the Greens", by way of "the" while the name is blank.
        let article = in_sentence
            .strip_suffix(&old[side].name)
            .map(str::trim)
            .filter(|article| ["", "the"].contains(&fold(article).as_str()));
        let opponent = before
            .pack()
            .house_rules
            .get(crate::pack::house::HouseRule::OPPONENT.key)
            .cloned();
        self.change_settings(|settings| {
            if let Some(article) = article.filter(|_| !in_sentence.is_empty()) {
                settings.set(&key, format!("{article} {}", new[side].name).trim());
            }
            if let Some(opponent) = opponent {
                settings.set("house-rules.muster-plays", &opponent);
            }
        })
    }
}
