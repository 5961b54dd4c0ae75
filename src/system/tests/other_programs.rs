//! Sync clients and locks, and file systems that can do less than most.

use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::path::Path;
use std::time::Duration;

use super::failures::{Interfering, append_through};
use crate::base::Refusal;
use crate::ledger::Storage;
use crate::ledger::tests::TestFile;
#[cfg(unix)]
use crate::ledger::{
    Chain, Writer,
    tests::{COMMANDS, commands, draft},
};
use crate::system::{FileStorage, files};

#[cfg(unix)]
fn rename_a_copy_over(path: &Path, bytes: &[u8]) {
    fs::write(path.with_extension("copy"), bytes).unwrap();
    fs::rename(path.with_extension("copy"), path).unwrap();
}

#[cfg(unix)]
fn overwrite(path: &Path, bytes: &[u8]) {
    fs::write(path, bytes).unwrap();
}

/// Windows lets nothing replace or overwrite a locked file.
#[cfg(unix)]
#[test]
fn a_ledger_that_is_swapped_while_it_is_locked_takes_no_entry() {
    for swap in [rename_a_copy_over, overwrite] {
        let saved = TestFile::new();
        let older = saved.bytes();
        saved.append("newer");
        let (mut writer, mut chain): (_, Chain<String, String>) =
            Writer::open(&saved.storage()).unwrap();
        swap(&saved.path, &older);
        let refusal = writer
            .append(&mut chain, &draft(&"lost".into()), &[])
            .unwrap_err();
        assert_eq!(refusal.refusal(), Some(Refusal::Stale));
        assert!(saved.bytes() == older);
    }
}

#[cfg(unix)]
#[test]
fn an_entry_is_acknowledged_only_if_the_file_that_ends_up_in_place_has_it() {
    for (swap, copied_after_the_write) in [rename_a_copy_over, overwrite]
        .into_iter()
        .flat_map(|swap| [(swap, false), (swap, true)])
    {
        let saved = TestFile::new();
        let (path, before) = (saved.path.clone(), saved.bytes());
        let at_sync = move || {
            swap(
                &path,
                &if copied_after_the_write {
                    fs::read(&path).unwrap()
                } else {
                    before.clone()
                },
            )
        };
        let outcome = append_through(
            &saved,
            Interfering {
                at_sync: Some(Box::new(at_sync)),
                ..Default::default()
            },
            &[],
        );
        assert_eq!(outcome.is_ok(), copied_after_the_write);
        assert_eq!(
            commands(&saved.read()).len(),
            COMMANDS.len() + usize::from(copied_after_the_write)
        );
    }
}

#[test]
fn a_lock_that_is_kept_is_given_up_on_by_readers_and_writers() {
    let saved = TestFile::new();
    let held = File::open(&saved.path).unwrap();
    held.lock().unwrap();
    let mut storage = FileStorage::new(&saved.path);
    storage.patience = Duration::from_millis(30);
    for refusal in [storage.read().err(), storage.open_to_append().err()].map(Option::unwrap) {
        assert_eq!(refusal.refusal(), Some(Refusal::Storage));
        assert!(refusal.message().contains("locked for"), "{refusal}");
    }
}

#[test]
fn a_disk_that_cannot_sync_is_named_with_the_fix_and_takes_no_entry() {
    let saved = TestFile::new();
    let (before, unsupported) = (
        saved.bytes(),
        Interfering {
            failing: 0b10,
            kind: Some(io::ErrorKind::Unsupported),
            ..Default::default()
        },
    );
    let said = append_through(&saved, unsupported, &[])
        .unwrap_err()
        .to_string();
    assert!(
        said.contains("sync a file")
            && said.contains("own disk")
            && said.contains("Nothing was recorded"),
        "{said}"
    );
    assert!(saved.bytes() == before);
}

#[test]
fn without_an_exclusive_rename_a_new_file_still_never_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.jsonl");
    let put = |text: &str| {
        let mut draft = tempfile::NamedTempFile::new_in(folder.path()).unwrap();
        draft.write_all(text.as_bytes()).unwrap();
        files::reserve_and_rename(draft, &path).map_err(|cause| cause.kind())
    };
    assert_eq!(
        [put("first"), put("second")],
        [Ok(()), Err(io::ErrorKind::AlreadyExists)]
    );
    assert_eq!(
        (
            fs::read_to_string(&path).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("first", 1)
    );
}
