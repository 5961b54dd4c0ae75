//! Reading a ledger and checking its chain.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::encoding::Encoding;
use super::line::{self, Entry, Hash};
use crate::base::text::{count, sha256_hex};
use crate::base::{Error, ErrorKind, Result, files, limits};

/// Lines are parsed this many at a time, so damage near the top is reported without reading on.
const BATCH: usize = 4096;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// The sound entries of a file, from the first.
#[derive(Debug)]
pub struct Chain<C, E> {
    pub path: PathBuf,
    pub entries: Vec<Entry<C, E>>,
    pub torn: Option<Torn>,
    /// The file as UTF-8, without a torn last line.
    pub(super) text: Vec<u8>,
    pub(super) encoding: Encoding,
}

/// What a crash or a cut copy left after the last whole entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Torn {
    pub line: u32,
    /// As they are in the file.
    pub bytes: Vec<u8>,
}

impl Torn {
    /// Named for its contents, so that saving it twice makes one file.
    pub fn side_file(&self, ledger: &Path) -> PathBuf {
        ledger.with_added_extension(format!("torn-{}", &sha256_hex(&self.bytes)[..12]))
    }
}

pub trait Stored: DeserializeOwned + Send {}
impl<T: DeserializeOwned + Send> Stored for T {}

impl<C: Stored, E: Stored> Chain<C, E> {
    /// The whole ledger, or only its first `at` entries whatever comes after them.
    pub fn read(path: &Path, at: Option<u32>) -> Result<Self> {
        match Self::read_sound(path, at)? {
            (ledger, None) => Ok(ledger),
            (_, Some(fault)) => Err(fault),
        }
    }

    /// As much as is sound, and what stopped the reading.
    pub fn read_sound(path: &Path, at: Option<u32>) -> Result<(Self, Option<Error>)> {
        let file = files::open(path, File::options().read(true))?;
        // A reader can do without the lock: at worst it sees a torn line, and says so.
        let _ = file.lock_shared();
        let bytes = files::read_from(&file, path, limits::LEDGER_BYTES)?;
        drop(file);
        Ok(Self::parse(path, bytes, at))
    }

    pub fn parse(path: &Path, bytes: Vec<u8>, at: Option<u32>) -> (Self, Option<Error>) {
        let encoding = Encoding::of(&bytes);
        let stored = (encoding != Encoding::Utf8).then(|| bytes.clone());
        let text = encoding.decode(bytes);
        let mut ledger = Chain { path: path.to_owned(), entries: Vec::new(), torn: None, text, encoding };
        let fault = ledger.read_lines(at, stored.as_deref()).and_then(|()| ledger.check_length(at)).err();
        (ledger, fault)
    }

    fn read_lines(&mut self, at: Option<u32>, stored: Option<&[u8]>) -> Result<()> {
        let wanted = at.map_or(usize::MAX, |at| at as usize);
        let text = std::mem::take(&mut self.text);
        let padded = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut lines = Lines::new(&text[..padded]);
        let mut whole = padded;
        let outcome = loop {
            let room = BATCH.min(wanted - self.entries.len());
            let mut batch: Vec<_> = lines.by_ref().take(room).collect();
            let seq = self.entries.len() + batch.len();
            let unended = |span: &Range<usize>| !text[span.end..padded].iter().any(|&b| is_newline(b));
            let short = |(span, _): &mut (Range<usize>, u32)| {
                unended(span) && line::stops_short(&text[span.start..padded], seq)
            };
            if let Some((span, _)) = batch.pop_if(short) {
                whole = span.start;
            }
            if batch.is_empty() {
                break Ok(());
            }
            let parse = |(span, number)| (number, line::parse(&text, span, number));
            let parsed: Vec<_> = match batch.len() {
                // Starting threads takes longer than reading an ordinary campaign.
                few if few < BATCH / 2 => batch.into_iter().map(parse).collect(),
                _ => batch.into_par_iter().map(parse).collect(),
            };
            if let Err(fault) = parsed.into_iter().try_for_each(|(number, line)| self.link(number, line)) {
                break Err(fault);
            }
        };
        let last_line = lines.number;
        self.text = text;
        if outcome.is_ok() && self.entries.len() < wanted {
            let tail = &stored.unwrap_or(&self.text)[self.encoding.stored_len(&self.text[..whole])..];
            self.torn = (!tail.is_empty()).then(|| Torn { line: last_line, bytes: tail.to_vec() });
            self.text.truncate(whole);
        }
        outcome
    }

    /// Adds a parsed line to the chain, if it belongs there.
    pub(super) fn link(&mut self, number: u32, line: Result<(Entry<C, E>, Option<Hash>)>) -> Result<()> {
        let linked = line.and_then(|(entry, prev)| self.follows(&entry, prev).map(|()| entry));
        let entry = linked.map_err(|fault| self.fault(number, self.entries.len(), fault))?;
        self.entries.push(entry);
        Ok(())
    }
}

impl<C, E> Chain<C, E> {
    fn follows(&self, entry: &Entry<C, E>, prev: Option<Hash>) -> Result<()> {
        let (seq, due) = (entry.seq, self.entries.len() + 1);
        let last = self.entries.last();
        Err(Error::damaged(if seq as usize > due {
            format!(
                "This line is entry {seq}, but entry {due} comes next: a line is missing or out of order."
            )
        } else if (seq as usize) < due {
            format!(
                "This line is entry {seq}, but entry {due} comes next: a line is repeated or out of order."
            )
        } else if prev != Some(last.map_or(Hash::default(), |last| last.hash)) {
            "This line does not follow from the one before it: one of the two was rewritten, \
             or comes from another copy."
                .to_owned()
        } else if last.is_some_and(|last| last.revision > entry.revision) {
            "This line claims an older revision of the rules than the one before it.".to_owned()
        } else {
            return Ok(());
        }))
    }

    fn check_length(&self, at: Option<u32>) -> Result<()> {
        let length = self.entries.len();
        match at {
            Some(0) => Err(Error::refused("There is no entry 0.").hint("Entries count from 1.")),
            _ if length == 0 => Err(Error::damaged("This file holds no whole ledger entry.")
                .at(format!("{}, line 1", self.path.display()))
                .hint("Use another copy, or start again with `muster new`.")),
            Some(at) if at as usize > length => Err(Error::refused(format!("There is no entry {at}."))
                .hint(format!("The ledger has {}.", count(length, "entry")))),
            _ => Ok(()),
        }
    }

    /// Gives a fault its line, and says how to carry on from the `sound` entries before it.
    pub fn fault(&self, line: u32, sound: usize, fault: Error) -> Error {
        let fault = fault.at(format!("{}, line {line}", self.path.display()));
        match (fault.kind(), sound) {
            (ErrorKind::Damaged, 0) => fault.hint("Use another copy: the campaign book has one attached."),
            (ErrorKind::Damaged, _) => fault.hint(format!(
                "Everything up to entry {sound} can still be read, with `--at {sound}`. To play on from there: \
                 muster recover --at {sound} --out recovered.jsonl"
            )),
            _ => fault,
        }
    }

    /// The entries as a clean file: UTF-8, with one newline after each.
    pub fn clean_copy(&self) -> Vec<u8> {
        let lines = self.entries.iter().map(|entry| &self.text[entry.span.clone()]);
        lines.flat_map(|line| [line, b"\n"]).collect::<Vec<_>>().concat()
    }
}

fn is_newline(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The lines that are not blank, each with its number and without its trailing spaces.
struct Lines<'a> {
    text: &'a [u8],
    at: usize,
    number: u32,
}

impl<'a> Lines<'a> {
    fn new(text: &'a [u8]) -> Self {
        Lines { text, at: if text.starts_with(BOM) { BOM.len() } else { 0 }, number: 1 }
    }
}

impl Iterator for Lines<'_> {
    type Item = (Range<usize>, u32);

    fn next(&mut self) -> Option<Self::Item> {
        while self.at < self.text.len() {
            let (start, number) = (self.at, self.number);
            let rest = &self.text[start..];
            let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            self.at += end + 1;
            if !matches!(rest[end..], [] | [b'\r', b'\n' | b'\r', ..]) {
                self.number += 1;
            }
            let length = rest[..end].trim_ascii_end().len();
            if length > 0 {
                return Some((start..start + length, number));
            }
        }
        None
    }
}
