//! One line of the ledger: writing it, checking its hash, and saying what is wrong with it.

use std::fmt;
use std::ops::Range;

use chrono::{DateTime, SecondsFormat, Utc};
use memchr::memmem;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Receipt;
use crate::base::tagged::without_place;
use crate::base::text::excerpt;
use crate::base::{Error, Hint, Id, Result, limits};

const OPEN_HASH: &[u8] = br#","hash":""#;
const CLOSE_HASH: &[u8] = br#""}"#;
const HASH_DIGITS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hash(pub(super) [u8; 32]);

impl Hash {
    fn of(bytes: &[u8]) -> Self {
        Hash(Sha256::digest(bytes).into())
    }

    /// Lower case only: a changed byte must never read the same.
    fn parse(digits: &[u8]) -> Option<Self> {
        let mut hash = Hash::default();
        hex::decode_to_slice(digits, &mut hash.0).ok()?;
        (!digits.iter().any(u8::is_ascii_uppercase)).then_some(hash)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// One command with all its events.
#[derive(Clone, Debug)]
pub struct Entry<C, E> {
    pub seq: u32,
    /// Its line in the file, which is later than `seq` if there are blank lines.
    pub line: u32,
    pub time: DateTime<Utc>,
    pub by: Option<Id>,
    pub revision: u32,
    pub command: C,
    pub events: Box<[E]>,
    pub hash: Hash,
    pub(super) span: Range<usize>,
}

impl<C, E> Entry<C, E> {
    pub fn receipt(&self) -> Receipt {
        Receipt::new(self.seq, &self.hash)
    }
}

/// An entry that has no place in the chain yet.
pub struct Draft<'a, C, E> {
    pub time: DateTime<Utc>,
    pub by: Option<&'a str>,
    pub revision: u32,
    pub command: &'a C,
    pub events: &'a [E],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<Text, Time, C, Events> {
    seq: u32,
    prev: Text,
    time: Time,
    by: Option<Id>,
    revision: u32,
    command: C,
    events: Events,
    #[serde(skip_serializing, rename = "hash")]
    _hash: IgnoredAny,
}

impl<C: Serialize, E: Serialize> Draft<'_, C, E> {
    /// The line, without its newline.
    pub(super) fn line(&self, seq: u32, prev: Hash) -> Result<String> {
        let fields = Fields {
            seq,
            prev: prev.to_string(),
            time: self.time.to_rfc3339_opts(SecondsFormat::Secs, true),
            by: self.by.map(Id::from),
            revision: self.revision,
            command: self.command,
            events: self.events,
            _hash: IgnoredAny,
        };
        let mut line = serde_json::to_string(&fields)
            .map_err(|cause| Error::refused(format!("This cannot be written: {cause}.")))?;
        line.pop();
        let hash = Hash::of(line.as_bytes());
        Ok(format!(r#"{line},"hash":"{hash}"}}"#))
    }
}

/// Reads `text[span]`, and gives the entry with the hash that it claims to follow.
pub fn parse<C, E>(
    text: &[u8],
    span: Range<usize>,
    number: u32,
) -> Result<(Entry<C, E>, Option<Hash>)>
where
    C: DeserializeOwned,
    E: DeserializeOwned,
{
    let line = &text[span.clone()];
    if line.len() > limits::LINE_BYTES {
        let most = limits::LINE_BYTES >> 20;
        return Err(Error::damaged(format!(
            "This line is longer than the limit of {most} MiB."
        )));
    }
    let hash = match split_hash(line) {
        Some((hashed, hash)) if Hash::of(hashed) == hash => hash,
        _ => return Err(diagnose(line)),
    };
    if line.len() > limits::LINE_VALUES
        && memchr::memchr_iter(b',', line).count() > limits::LINE_VALUES
    {
        return Err(Error::damaged(format!(
            "This line holds more than {} values.",
            limits::LINE_VALUES
        )));
    }
    let line = str::from_utf8(line).map_err(|_| Error::damaged("This line is not UTF-8 text."))?;
    let fields: Fields<&str, DateTime<Utc>, C, Box<[E]>> =
        serde_json::from_str(line).map_err(unreadable)?;
    let Fields {
        seq,
        prev,
        time,
        by,
        revision,
        command,
        events,
        ..
    } = fields;
    let entry = Entry {
        seq,
        line: number,
        time,
        by,
        revision,
        command,
        events,
        hash,
        span,
    };
    Ok((entry, Hash::parse(prev.as_bytes())))
}

fn split_hash(line: &[u8]) -> Option<(&[u8], Hash)> {
    let rest = line.strip_suffix(CLOSE_HASH)?;
    let (rest, digits) = rest.split_at_checked(rest.len().checked_sub(HASH_DIGITS)?)?;
    Some((rest.strip_suffix(OPEN_HASH)?, Hash::parse(digits)?))
}

/// Whether this is the start of entry `seq` and no more, as a crash or a cut copy leaves it.
pub fn stops_short(tail: &[u8], seq: usize) -> bool {
    let opening = format!(r#"{{"seq":{seq},"#);
    let opens = tail.iter().zip(opening.bytes()).all(|(&a, b)| a == b);
    let hash_is_short = memmem::find(tail, OPEN_HASH).is_none_or(|at| {
        let rest = &tail[at + OPEN_HASH.len()..];
        let (digits, after) = rest.split_at(rest.len().min(HASH_DIGITS));
        digits.iter().all(u8::is_ascii_hexdigit) && matches!(after, b"" | b"\"")
    });
    // Half of a UTF-16 character and a NUL can make a control character.
    let tail = tail
        .split_last()
        .filter(|(last, _)| last.is_ascii_control())
        .map_or(tail, |(_, rest)| rest);
    opens
        && hash_is_short
        && tail.len() <= limits::LINE_BYTES
        && serde_json::from_slice::<IgnoredAny>(tail).is_err_and(|cause| cause.is_eof())
}

/// A line that hashes correctly was meant, so what is not understood in it is taken to be newer.
fn unreadable(cause: serde_json::Error) -> Error {
    let full = without_place(&cause);
    let what =
        excerpt(full.split(", expected").next().unwrap_or(&full)).replace("variant", "value");
    if cause.is_data() && (what.starts_with("unknown") || what.starts_with("invalid type")) {
        Error::too_new(what)
    } else {
        Error::damaged(format!(
            "This line is no part of a campaign's record: {what}."
        ))
    }
}

fn claimed_seq(line: &[u8]) -> Option<u32> {
    let digits = line
        .strip_prefix(br#"{"seq":"#)?
        .split(|&byte| byte == b',')
        .next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}

fn diagnose(line: &[u8]) -> Error {
    let has = |text: &str| memmem::find(line, text.as_bytes()).is_some();
    if [b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||"]
        .iter()
        .any(|mark| line.starts_with(*mark))
    {
        return Error::damaged(
            "This line is a git conflict marker: two copies of the record were merged.",
        )
        .hint(Hint::CopiesAreNotMerged);
    }
    let json = line.starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(line).is_ok();
    let spread = matches!(line.trim_ascii(), b"{" | b"[") || line.starts_with(b"[{");
    let respelled = has(r#""hash": "#) || !line.starts_with(br#"{"seq":"#);
    if spread || (json && has(r#""hash""#) && respelled) {
        return Error::damaged(
            "The record has been reformatted, perhaps by an editor or a JSON tool.",
        )
        .hint("Each line must stay exactly as it was written. Use a copy from before.");
    }
    match split_hash(line) {
        Some(_) if str::from_utf8(line).is_err() => Error::damaged(
            "This line has been changed: it is no longer UTF-8 text, so it fails its hash.",
        )
        .hint("If an editor saved the file in another encoding, save it again as UTF-8."),
        Some(_) => match claimed_seq(line) {
            Some(entry) => Error::damaged(Hint::Altered { entry }),
            None => Error::damaged("This line has been changed: it does not match its hash."),
        },
        None => Error::damaged("This line is not whole: it does not end with its hash."),
    }
}
