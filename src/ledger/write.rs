//! Appending under a lock, so that a command happens wholly or not at all.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;

use super::encoding::Encoding;
use super::line::{self, Draft, Hash};
use super::read::{Chain, Stored};
use crate::base::files::{self, Permissions};
use crate::base::{Error, Result, limits};

/// A closing brace and a CRLF, in UTF-16.
const LINE_END_BYTES: u64 = 6;

/// All that appending asks of a file, so that tests can make each part fail.
pub trait Disk: Send + Sync {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    fn truncate(&mut self, length: u64) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
}

impl Disk for File {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::Start(offset))?;
        self.write_all(bytes)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_all()
    }
}

/// The right to append. Other writers wait until it is dropped.
pub struct Writer {
    disk: Box<dyn Disk>,
    /// Where the next entry goes: the end of the file, short of any torn line.
    end: u64,
}

impl Writer {
    /// Waits for the lock, then reads the ledger.
    pub fn lock<C: Stored, E: Stored>(path: &Path) -> Result<(Writer, Chain<C, E>)> {
        // Windows cannot lock a handle that is open only for appending.
        let file = files::open(path, File::options().read(true).write(true))?;
        file.lock().map_err(|cause| Error::io("lock", path, &cause))?;
        let bytes = files::read_from(&file, path, limits::LEDGER_BYTES)?;
        Writer::over(Box::new(file), path, bytes)
    }

    pub(super) fn over<C: Stored, E: Stored>(
        disk: Box<dyn Disk>,
        path: &Path,
        bytes: Vec<u8>,
    ) -> Result<(Writer, Chain<C, E>)> {
        let length = bytes.len();
        match Chain::parse(path, bytes, None) {
            (_, Some(fault)) => Err(fault),
            (ledger, None) => {
                let end = length - ledger.torn.as_ref().map_or(0, |torn| torn.bytes.len());
                Ok((Writer { disk, end: end as u64 }, ledger))
            }
        }
    }

    /// Returns once the entry is on the disk. After an error, `ledger` is as it was.
    pub fn append<C, E>(&mut self, ledger: &mut Chain<C, E>, draft: &Draft<C, E>) -> Result<()>
    where
        C: Stored + Serialize,
        E: Stored + Serialize,
    {
        let before = ledger.text.len();
        let added = ledger.push(draft)?;
        let stored = self.store(ledger, &ledger.encoding.encode(&added));
        match stored {
            Ok(()) => ledger.torn = None,
            Err(_) => {
                ledger.entries.pop();
                ledger.text.truncate(before);
            }
        }
        stored
    }

    fn store<C, E>(&mut self, ledger: &Chain<C, E>, bytes: &[u8]) -> Result<()> {
        if self.end + bytes.len() as u64 > limits::LEDGER_BYTES {
            let most = limits::LEDGER_BYTES >> 20;
            return Err(Error::refused(format!("The ledger has reached its limit of {most} MiB."))
                .hint("Carry on in a new one: `muster new` can join a campaign under way."));
        }
        let fail = |cause| Error::io("write to", &ledger.path, &cause);
        let torn = ledger.torn.as_ref();
        if let Some(torn) = torn {
            let side_file = torn.side_file(&ledger.path);
            if !side_file.exists() {
                files::create(&side_file, &torn.bytes, Permissions::Anyone)?;
            }
            self.disk.truncate(self.end).map_err(|cause| fail(cause).hint("Nothing was recorded."))?;
        }
        match self.disk.write_at(self.end, bytes).and_then(|()| self.disk.sync()) {
            Ok(()) => {
                self.end += bytes.len() as u64;
                Ok(())
            }
            Err(cause) if self.take_back(bytes.len(), torn.map_or(&[], |torn| &torn.bytes)) => {
                Err(fail(cause).hint("Nothing was recorded."))
            }
            Err(cause) => Err(fail(cause).hint(
                "The entry could not be taken back either, so it may be there. \
                 Look at `muster log` before you try again.",
            )),
        }
    }

    /// Whether a failed entry is surely gone.
    fn take_back(&mut self, length: usize, torn: &[u8]) -> bool {
        let gone = if self.disk.truncate(self.end).is_ok() {
            // The side file has these bytes too, so failing to put them back loses nothing.
            let _ = self.disk.write_at(self.end, torn);
            true
        } else {
            // With NULs over its end, the line reads as torn. They go in one by one from the back, since
            // a NUL in the middle of a line would be damage.
            let line_end = self.end + length as u64;
            (1..=LINE_END_BYTES).all(|back| self.disk.write_at(line_end - back, &[0]).is_ok())
        };
        let _ = self.disk.sync();
        gone
    }
}

impl<C: Stored + Serialize, E: Stored + Serialize> Chain<C, E> {
    /// Makes a new file, whole or not at all: the entries of `earlier`, if any, and then `draft`.
    pub fn create(path: &Path, earlier: Option<Self>, draft: &Draft<C, E>) -> Result<()> {
        let (entries, text) = earlier.map(|ledger| (ledger.entries, ledger.text)).unwrap_or_default();
        let mut ledger = Chain { path: path.to_owned(), entries, torn: None, text, encoding: Encoding::Utf8 };
        ledger.push(draft)?;
        files::create(path, &ledger.clean_copy(), Permissions::Anyone)
    }

    /// Adds an entry in memory, and gives the text that the file needs.
    fn push(&mut self, draft: &Draft<C, E>) -> Result<String> {
        let last = self.entries.last();
        let (prev, last_line, last_end) =
            last.map_or((Hash::default(), 0, 0), |last| (last.hash, last.line, last.span.end));
        let line = draft.line(self.entries.len() as u32 + 1, prev)?;
        let first_end = self.entries.first().map_or(0, |first| first.span.end);
        let newline = if self.text[first_end..].starts_with(b"\r\n") { "\r\n" } else { "\n" };
        let lead = match self.text.last() {
            None | Some(b'\n') => "",
            Some(b'\r') => "\n",
            Some(_) => newline,
        };
        let added = format!("{lead}{line}{newline}");
        let (before, start) = (self.text.len(), self.text.len() + lead.len());
        self.text.extend_from_slice(added.as_bytes());
        let newlines = memchr::memchr_iter(b'\n', &self.text[last_end..start]).count() as u32;
        let number = last_line + newlines.max(1);
        // Reading it back proves that nothing is ever written that could not be opened.
        let read_back = line::parse(&self.text, start..start + line.len(), number);
        self.link(number, read_back).map_err(|fault| {
            self.text.truncate(before);
            Error::refused(format!("This entry cannot be recorded. {}", fault.message()))
        })?;
        Ok(added)
    }
}
