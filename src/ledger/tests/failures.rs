//! A disk that fails to write, sync or truncate.

use std::fs::File;
use std::io;

use super::*;
use crate::ledger::write::Disk;

/// A real file. The bits of `failing` say which of the calls made on it fail, the first call lowest.
struct Failing {
    file: File,
    failing: u32,
    /// How much of a failing write reaches the file, in halves.
    halves: usize,
}

impl Failing {
    fn call(&mut self) -> io::Result<()> {
        let fails = self.failing & 1 == 1;
        self.failing >>= 1;
        if fails { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Disk for Failing {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let outcome = self.call();
        let length = if outcome.is_ok() { bytes.len() } else { bytes.len() * self.halves / 2 };
        self.file.write_at(offset, &bytes[..length]).and(outcome)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.call().and_then(|()| self.file.truncate(length))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.call()
    }
}

#[test]
fn whichever_calls_fail_the_entry_is_wholly_there_or_not_at_all_and_the_message_is_true() {
    let saved = TestFile::new();
    let clean = saved.bytes();
    let torn = [&clean[..], br#"{"seq":4,"prev":"ab"#].concat();
    let with_pass = [&COMMANDS[..], &["pass"]].concat();
    for start in [&clean[..], &clean[..clean.len() - 1], &torn] {
        for (failing, halves) in (0..1 << 6).flat_map(|failing| [0, 1, 2].map(|halves| (failing, halves))) {
            let case = format!("{} bytes, calls {failing:06b}, {halves} halves", start.len());
            saved.put(start);
            let file = File::options().write(true).open(&saved.path).unwrap();
            let disk = Box::new(Failing { file, failing, halves });
            let (mut writer, mut ledger): (_, Chain) =
                Writer::over(disk, &saved.path, start.to_vec()).unwrap();
            let outcome =
                writer.append(&mut ledger, &draft(&"pass".into())).map_err(|fault| fault.to_string());

            let on_disk = Chain::read(&saved.path, None).unwrap_or_else(|fault| panic!("{case}: {fault}"));
            let there = commands(&on_disk) == with_pass;
            assert!(there || commands(&on_disk) == COMMANDS, "{case}");
            match &outcome {
                Ok(()) => assert!(there, "{case}"),
                Err(said) if said.contains("Nothing was recorded") => assert!(!there, "{case}"),
                Err(said) => assert!(said.contains("may be there"), "{case}: {said}"),
            }
            assert_eq!(ledger.entries.len(), 3 + usize::from(outcome.is_ok()), "{case}");
            if outcome.is_err() && failing.count_ones() == 1 {
                assert!(saved.bytes() == start, "{case}: one failure is taken back to the byte");
            }
            saved.append("next");
            assert_eq!(saved.read().entries.len(), 4 + usize::from(there), "{case}");
        }
    }
}
