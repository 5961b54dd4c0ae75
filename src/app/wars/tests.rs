//! A club's wars in memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::{HIDDEN, OpenWar, Start, WarShelf, Wars, Workshop};
use crate::app::tests::TestClub;
use crate::app::{Row, Shelf};
use crate::base::{Error, Refusal, Result, limits};
use crate::game;
use crate::ledger::{MemoryStorage, Storage};
use crate::pack::draft::{self, Edit, Entered, Filled, List, Subject, fingerprint};

/// One campaign, called `club`, and any wars.
pub struct TestShelves {
    pub club: TestClub,
    pub files: Mutex<BTreeMap<(String, String), Vec<u8>>>,
}

impl WarShelf for TestShelves {
    fn war_place(&self, _: &str) -> Option<String> {
        None
    }

    fn war_names(&self) -> Vec<String> {
        self.files
            .lock()
            .unwrap()
            .keys()
            .map(|(war, _)| war.clone())
            .dedup()
            .collect()
    }

    fn war_files(&self, war: &str) -> Vec<String> {
        let files = self.files.lock().unwrap();
        let own = files
            .keys()
            .filter(|(other, file)| other == war && !file.starts_with(HIDDEN));
        own.map(|(_, file)| file.clone()).collect()
    }

    fn read_file(&self, war: &str, file: &str) -> Result<Option<Vec<u8>>> {
        Ok(self
            .files
            .lock()
            .unwrap()
            .get(&(war.to_owned(), file.to_owned()))
            .cloned())
    }

    fn write_file(&self, war: &str, file: &str, bytes: Option<&[u8]>) -> Result<()> {
        let (mut files, path) = (
            self.files.lock().unwrap(),
            (war.to_owned(), file.to_owned()),
        );
        match bytes {
            Some(bytes) => files.insert(path, bytes.to_vec()),
            None => files.remove(&path),
        };
        Ok(())
    }
}

impl Shelf for TestShelves {
    fn place(&self) -> Option<String> {
        None
    }

    fn names(&self, _: Row) -> Vec<String> {
        vec!["club".to_owned()]
    }

    fn ledger(&self, _: Row, _: &str) -> Option<Arc<dyn Storage>> {
        Some(self.club.storage.clone())
    }

    fn new_ledger(&self, _: &str) -> Result<(String, Arc<dyn Storage>)> {
        Err(Error::refused("There is room for one."))
    }

    fn move_to(&self, _: Row, _: &str) -> Result<String> {
        Err(Row::moved_already())
    }
}

impl TestShelves {
    pub fn of(club: TestClub) -> Self {
        TestShelves {
            club,
            files: Mutex::default(),
        }
    }

    pub fn workshop(&self) -> Workshop<'_> {
        Workshop {
            app: self.club.app(),
            wars: Wars(self),
            campaigns: self,
        }
    }

    fn text(&self, war: &str, file: &str) -> String {
        String::from_utf8(self.read_file(war, file).unwrap().unwrap()).unwrap()
    }
}

/// What a form that shows a field now would send for it.
fn entered(war: &OpenWar, subject: &Subject, key: &str, text: &str) -> Vec<Entered> {
    let mut fields = war
        .draft
        .form(subject)
        .unwrap()
        .into_iter()
        .flat_map(|group| group.fields);
    let field = fields.find(|field| field.key == key).unwrap();
    vec![Entered {
        was: fingerprint(&war.draft.value(subject, &field)),
        field,
        now: vec![text.to_owned()],
        brought: None,
    }]
}

fn fill(war: &mut OpenWar, list: List, item: &str, key: &str, text: &str) -> Filled {
    let subject = Subject::Item(list, item.to_owned());
    war.fill(subject.clone(), entered(war, &subject, key, text))
        .unwrap()
}

fn step(war: &mut OpenWar, is_back: bool) -> Result<()> {
    war.step(is_back, &war.history.mark())
}

fn with_populous(test: impl FnOnce(&TestShelves, &mut OpenWar)) {
    let shelves = TestShelves::of(TestClub::empty(0));
    let workshop = shelves.workshop();
    let name = workshop
        .begin(Start::BuiltIn("populous".into()), Some("Ours"))
        .unwrap();
    assert_eq!(name, "ours");
    test(&shelves, &mut workshop.open(&name).unwrap());
}

#[test]
fn the_pack_of_every_frozen_ledger_opens_as_it_is_played() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    let ledgers = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    for ledger in ledgers.filter(|file| file.extension().is_some_and(|kind| kind == "jsonl")) {
        let storage = Arc::new(MemoryStorage::new(
            "club.jsonl",
            std::fs::read(&ledger).unwrap(),
        ));
        let shelves = TestShelves::of(TestClub {
            storage,
            ..TestClub::empty(0)
        });
        let (workshop, pack) = (
            shelves.workshop(),
            shelves.club.campaign().state().pack.clone(),
        );
        let war = workshop.open(&workshop.war_of("club").unwrap()).unwrap();
        assert_eq!(war.changes_not_in_play(), [""; 0], "{ledger:?}");
        assert_eq!(workshop.war_of("club").unwrap(), war.name);
        let files = draft::files_of(&pack).into_iter().collect_vec();
        let read = game::read_pack(&files)
            .unwrap_or_else(|error| panic!("{ledger:?}: {error}"))
            .pack;
        // Kinds of unit that were named as the campaign went are the record's, and in no file.
        let mut expected = crate::pack::Pack::clone(&pack);
        expected.units.retain(|unit| !unit.is_improvised);
        assert!(
            read.with_originals_of(&pack, &files) == expected,
            "{ledger:?}"
        );
    }
}

#[test]
fn a_rename_reaches_every_mention_and_the_letters_of_a_word_are_taken_back_together() {
    with_populous(|_, war| {
        let before = war.draft.files().clone();
        let mut key = "horse".to_owned();
        for name in ["C", "Cava", "Cavalry"] {
            let Subject::Item(_, next) = fill(war, List::Units, &key, "name", name).subject else {
                panic!()
            };
            key = next;
        }
        let pack = war.draft.pack();
        assert!(war.draft.is_sound());
        assert_eq!(
            (
                key.as_str(),
                pack.card("11").unwrap().wording(pack).as_str()
            ),
            ("cavalry", "Add 1 Cavalry.")
        );
        let after = war.draft.files().clone();
        step(war, true).unwrap();
        assert!(*war.draft.files() == before && war.history.last().is_none());
        step(war, false).unwrap();
        assert!(*war.draft.files() == after);
    });
}

#[test]
fn a_change_made_elsewhere_is_neither_overwritten_nor_taken_back() {
    with_populous(|shelves, war| {
        let card = Subject::Item(List::Cards, "11".to_owned());
        fill(war, List::Cards, "12", "title", "Ours");
        let [title, text] =
            ["title", "text"].map(|key| entered(war, &card, key, "From the tablet"));
        let theirs = shelves
            .text("ours", "cards.csv")
            .replace("Cromwell's Ironsides", "Theirs");
        shelves
            .write_file("ours", "cards.csv", Some(theirs.as_bytes()))
            .unwrap();
        let is_stale = |error: &Error| error.refusal() == Some(Refusal::Stale);
        assert!(is_stale(
            &war.edit(Edit::Copy(List::Cards, "11".into())).unwrap_err()
        ));
        assert!(is_stale(&step(war, true).unwrap_err()));
        assert_eq!(shelves.text("ours", "cards.csv"), theirs);

        let both = title.into_iter().chain(text).collect();
        let (war, filled) = war
            .workshop
            .change("ours", |war| war.fill(card, both).unwrap())
            .unwrap();
        assert!(matches!(&filled.refused[..], [(key, error)] if key == "title" && is_stale(error)));
        let card = war.draft.pack().card("11").unwrap();
        assert_eq!(
            (card.title.as_str(), card.text.as_str()),
            ("Theirs", "From the tablet")
        );
    });
}

#[test]
fn a_second_tap_takes_nothing_more_back_and_only_so_many_changes_are_kept() {
    with_populous(|shelves, war| {
        war.edit(Edit::Clear(List::Cards)).unwrap();
        war.edit(Edit::Clear(List::LaterCards)).unwrap();
        for _ in 0..limits::EDITS_RECALLED {
            war.edit(Edit::Add(List::Cards, "A card".into())).unwrap();
        }
        let hidden = shelves
            .files
            .lock()
            .unwrap()
            .keys()
            .filter(|(_, file)| file.starts_with(HIDDEN))
            .count();
        assert_eq!(hidden, limits::EDITS_RECALLED + 1);
        let seen = war.history.mark();
        war.step(true, &seen).unwrap();
        assert_eq!(
            war.step(true, &seen).unwrap_err().refusal(),
            Some(Refusal::Stale)
        );
        assert_eq!(
            war.draft.items(List::Cards).len(),
            limits::EDITS_RECALLED - 1
        );
    });
}

#[test]
fn what_a_campaigns_record_rests_on_can_be_renamed_but_not_removed() {
    let shelves = TestShelves::of(TestClub::new(
        "--royalist Rupert --parliament Fairfax --seed 1",
    ));
    let workshop = shelves.workshop();
    let mut war = workshop.open(&workshop.war_of("club").unwrap()).unwrap();
    let refusal = war
        .edit(Edit::Remove {
            list: List::Regions,
            key: "thames-valley".into(),
            heir: None,
        })
        .unwrap_err();
    assert!(refusal.message().contains("record rests on that"));
    fill(&mut war, List::Regions, "thames-valley", "name", "London");
    assert_eq!(
        war.changes_not_in_play(),
        ["The region Thames Valley is now called “London”."]
    );
    war.drop_changes().unwrap();
    assert_eq!(war.changes_not_in_play(), [""; 0]);
}

#[test]
fn the_notes_on_a_setting_outlive_it() {
    with_populous(|shelves, war| {
        let settings = shelves.text("ours", "pack.toml").replacen(
            "\nname =",
            "\n# Above.\nold = 1 # Beside.\nname =",
            1,
        );
        shelves
            .write_file("ours", "pack.toml", Some(settings.as_bytes()))
            .unwrap();
        war.workshop
            .change("ours", |war| war.edit(Edit::TakeOut("old".into())).unwrap())
            .unwrap();
        let settings = shelves.text("ours", "pack.toml");
        assert!(
            ["# Above.", "# Beside."]
                .iter()
                .all(|note| settings.contains(note))
                && !settings.contains("old = 1")
        );
    });
}

#[test]
fn removing_a_unit_first_says_what_uses_it() {
    with_populous(|_, war| {
        let losses = war.draft.losses(List::Units, "dragoon").unwrap();
        assert!(
            losses.contains(
                &"Card 16 Nags for Parliament will lose that part of what it does.".to_owned()
            ),
            "{losses:?}"
        );
        war.edit(Edit::Remove {
            list: List::Units,
            key: "dragoon".into(),
            heir: None,
        })
        .unwrap();
        assert!(war.draft.is_sound() && war.draft.pack().card("16").unwrap().effect.is_none());
    });
}

#[test]
fn another_unit_can_take_the_place_of_one_that_is_removed() {
    with_populous(|_, war| {
        war.edit(Edit::Remove {
            list: List::Units,
            key: "cannon".into(),
            heir: Some("shot".into()),
        })
        .unwrap();
        let pack = war.draft.pack();
        assert!(war.draft.is_sound(), "{:?}", war.draft.problems());
        // It was a choice between the two.
        assert_eq!(pack.card("26").unwrap().wording(pack), "Add 1 Shot.");
    });
}

#[test]
fn pasted_rows_replace_their_namesakes_and_bring_their_own_columns() {
    with_populous(|shelves, war| {
        let rows = "Number\tTitle\tEffect\tPainted by\n11\tIronsides\tadd two Horse units\tWaller\n\tClubmen\t\t\n";
        war.edit(Edit::Paste(List::Cards, rows.into())).unwrap();
        let pack = war.draft.pack();
        assert!(war.draft.is_sound(), "{:?}", war.draft.problems());
        assert_eq!(pack.card("11").unwrap().wording(pack), "Add 2 Horse.");
        assert!(pack.cards.iter().any(|card| card.title == "Clubmen"));
        assert!(shelves.text("ours", "cards.csv").contains("Waller"));
        assert!(
            war.edit(Edit::Paste(List::Cards, "no headings here".into()))
                .is_err()
        );
    });
}

#[test]
fn a_war_whose_sides_are_unequal_is_said_to_be_unfair() {
    with_populous(|_, war| {
        fill(war, List::Units, "horse", "parliament-army", "30");
        assert!(
            war.fairness(40)
                .unwrap()
                .says
                .starts_with("It favours Parliament")
        );
    });
}
