//! Random edits to a war never lose a column, break a reference or panic, and can all be taken back.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Chance, for_seeds};
use crate::app::PackFiles;
use crate::app::tests::TestClub;
use crate::app::wars::tests::TestShelves;
use crate::app::wars::{OpenWar, Start};
use crate::game::{self, GAMES, War};
use crate::pack::draft::{
    Deed, Draft, Edit, Entered, Field, Kind, List, MapEdit, Section, Step, Subject, Value,
    fingerprint,
};
use crate::pack::{Effect, Pack};

const EDITS: usize = 40;
const SPARE_COLUMN: &str = "Painted by";
const SPARE_NOTE: &str = "# Agreed at the Swan.";
const NAMES: [&str; 12] = [
    "Old Noll",
    "Söldner",
    "The Weald, East",
    "=SUM(A1)",
    "Foot \"B\"",
    "and",
    "7",
    "Pike or Shot",
    "<b>",
    "a;b",
    "👑",
    "",
];
const NUMBERS: [&str; 7] = ["1", "2", "3", "0", "-1", "two", ""];

/// With a column and a note that Muster has no use for.
fn any_war(chance: &mut Chance) -> PackFiles {
    let ids = GAMES
        .iter()
        .map(|game| game.id())
        .chain(War::all().map(War::id))
        .collect_vec();
    let (_, files) = game::built_in_files(ids.choose(chance).unwrap()).unwrap();
    let marked = |(name, bytes): (&str, &[u8])| {
        let text = str::from_utf8(bytes).unwrap();
        let text = match name.rsplit('.').next() {
            Some("csv") => {
                let cell = |nth: usize| if nth == 0 { SPARE_COLUMN } else { "Waller" };
                text.lines()
                    .enumerate()
                    .map(|(nth, line)| format!("{},{line}\n", cell(nth)))
                    .collect()
            }
            Some("toml") => format!("{SPARE_NOTE}\n{text}"),
            _ => text.to_owned(),
        };
        (name.to_owned(), text.into_bytes())
    };
    // Outlines are slow to read in a test, so most wars are diagrams.
    let has_outlines = chance.random_bool(0.15);
    let files = files
        .into_iter()
        .filter(|(name, _)| has_outlines || *name != "map.geojson");
    PackFiles {
        files: files.map(marked).collect(),
        ..PackFiles::default()
    }
}

fn any_value(draft: &Draft, field: &Field, chance: &mut Chance) -> Value {
    let word = |all: &[&str], chance: &mut Chance| all.choose(chance).unwrap().to_string();
    let value = match &field.kind {
        Kind::Text | Kind::Passage => vec![word(&NAMES, chance)],
        Kind::Number => vec![word(&NUMBERS, chance)],
        Kind::Items => vec![word(&NAMES, chance), word(&NAMES, chance)],
        Kind::Choice(options) | Kind::Picture(_, options) => {
            Vec::from_iter(options.choose(chance).map(|it| it.0.clone()))
        }
        Kind::Several(options) => options
            .iter()
            .filter(|_| chance.random_bool(0.3))
            .map(|it| it.0.clone())
            .collect(),
        Kind::Switch => vec![word(&["yes", ""], chance)],
        Kind::Colour => vec!["#336699".to_owned()],
        Kind::Size => return vec![word(&NUMBERS, chance), "4".to_owned()],
        Kind::Faces(turns) => {
            return (0..6)
                .flat_map(|_| {
                    [
                        word(&NAMES, chance),
                        turns.choose(chance).unwrap().0.clone(),
                    ]
                })
                .collect();
        }
        Kind::Effect => {
            let step = |chance: &mut Chance| {
                let deed = *Deed::ALL.choose(chance).unwrap();
                let target = draft.targets(deed).choose(chance).map(|it| it.0.clone());
                Step {
                    deed,
                    is_alternative: chance.random(),
                    is_on_enemy: chance.random(),
                    count: Some(2),
                    turn: None,
                    target,
                }
            };
            vec![
                draft.effect(
                    &(0..chance.random_range(0..3))
                        .map(|_| step(chance))
                        .collect_vec(),
                ),
            ]
        }
    };
    value.into_iter().filter(|text| !text.is_empty()).collect()
}

/// Says what it did.
fn edit(war: &mut OpenWar, chance: &mut Chance) -> String {
    let list = *List::ALL.choose(chance).unwrap();
    let items = war.draft.items(list);
    let mut key = || {
        items
            .choose(chance)
            .map(|item| item.key.clone())
            .unwrap_or_default()
    };
    let (key, other, name) = (key(), key(), NAMES.choose(chance).unwrap().to_string());
    let said = format!("{list} {key:?} {other:?} {name:?}");
    let kind = chance.random_range(0..24);
    let edit = match kind {
        0 | 1 => Edit::Add(list, name),
        2 => Edit::Copy(list, key),
        3 | 4 => Edit::Remove {
            list,
            key,
            heir: None,
        },
        5 => Edit::Remove {
            list,
            key,
            heir: Some(other),
        },
        6 | 7 => Edit::Renumber {
            list,
            key,
            number: other,
        },
        8 => Edit::AddColumn(name),
        9 => Edit::Paste(
            list,
            format!(
                "{}\tcopies\nPasted {}\t2\n",
                list.name_column(),
                items.len()
            ),
        ),
        10 => Edit::Map(MapEdit::Border(key, other)),
        _ => {
            let section = Subject::Section(*Section::ALL.choose(chance).unwrap());
            let subject = if kind < 15 {
                section
            } else {
                Subject::Item(list, key)
            };
            let groups = war.draft.form(&subject).unwrap_or_default();
            let mut fields = groups
                .into_iter()
                .flat_map(|group| group.fields)
                .collect_vec();
            // Another game has no use for some of the files.
            fields.retain(|field| field.key != "rules");
            let nth = if chance.random() {
                0
            } else {
                chance.random_range(0..fields.len().max(1))
            };
            let Some(field) = fields.into_iter().nth(nth) else {
                return said;
            };
            let (was, now) = (
                fingerprint(&war.draft.value(&subject, &field)),
                any_value(&war.draft, &field, chance),
            );
            let said = format!("{subject:?} {} {now:?}", field.key);
            war.fill(
                subject,
                vec![Entered {
                    field,
                    was,
                    now,
                    brought: None,
                }],
            )
            .unwrap();
            return said;
        }
    };
    format!("{kind} {said} {:?}", war.edit(edit))
}

/// Whatever a pack names and does not have.
fn dangling(pack: &Pack) -> Vec<String> {
    let regions = pack
        .regions
        .iter()
        .flat_map(|region| &region.neighbours)
        .chain(pack.cards.iter().flat_map(|card| &card.regions));
    let changes = pack
        .cards
        .iter()
        .flat_map(|card| card.clauses())
        .flat_map(|(options, _)| options);
    let units = changes
        .map(|change| change.unit())
        .chain(pack.pre_battle.actions.iter().map(|action| &action.unit))
        .chain(pack.roster.iter().map(|named| &named.unit));
    let cards = pack.cards.iter().filter_map(|card| match &card.effect {
        Some(Effect::Negate(other)) => Some(other),
        _ => None,
    });
    let terrain = pack.regions.iter().flat_map(|region| &region.terrain);
    let chance = pack
        .pre_battle
        .events
        .iter()
        .flat_map(|event| &event.swap)
        .flat_map(|swap| [&swap.from, &swap.to]);
    (regions.filter(|id| pack.region(id).is_none()))
        .chain(units.filter(|id| pack.unit(id).is_none()))
        .chain(cards.filter(|id| pack.card(id).is_none()))
        .chain(terrain.filter(|id| pack.terrain_kind(id).is_none()))
        .chain(chance.filter(|id| pack.pre_battle.chance.iter().all(|card| card.id != **id)))
        // A field that was left blank is a fault, but names nothing.
        .filter(|id| !id.is_empty())
        .map(|id| id.to_string())
        .collect()
}

#[test]
fn random_edits_lose_nothing_and_can_all_be_taken_back() {
    for_seeds(8, |_, chance| {
        let shelves = TestShelves::of(TestClub::empty(0));
        let workshop = shelves.workshop();
        let mut war = workshop
            .open(&workshop.begin(Start::Pack(any_war(chance)), None).unwrap())
            .unwrap();
        let first = war.draft.files().clone();
        assert!(war.draft.is_sound(), "{:?}", war.draft.problems());
        for _ in 0..EDITS {
            let said = edit(&mut war, chance);
            assert_eq!(dangling(war.draft.pack()), [""; 0], "{said}");
            assert!(
                List::ALL.iter().all(|&list| war.draft.is_readable(list)),
                "{said}"
            );
            assert_eq!(
                war.draft.is_sound(),
                game::read_pack(&war.pack_files().files).is_ok(),
                "{said}"
            );
            for name in first.keys().filter(|name| !name.ends_with("geojson")) {
                let text = str::from_utf8(war.draft.file(name).unwrap()).unwrap();
                assert!(
                    text.contains(SPARE_COLUMN) || text.contains(SPARE_NOTE),
                    "{name} after {said}"
                );
            }
        }
        while war.history.last().is_some() {
            war.step(true, &war.history.mark()).unwrap();
        }
        assert!(*war.draft.files() == first);
    });
}
