//! A receipt: an entry's number and the start of its hash, short enough to copy from paper.

use std::fmt;

use super::Hash;
use crate::base::text::excerpt;
use crate::base::{Error, Result};

const DIGITS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub entry: u32,
    digits: String,
}

impl Receipt {
    pub(super) fn new(entry: u32, hash: &Hash) -> Self {
        Receipt {
            entry,
            digits: hex::encode(&hash.0[..DIGITS / 2]),
        }
    }

    /// Reads one as it comes back from paper or chat: any case, spaces, any kind of dash.
    pub fn parse(typed: &str) -> Result<Self> {
        let tidy: String = typed.chars().filter(|c| !c.is_whitespace()).collect();
        let parts = tidy
            .split_once(['-', '‐', '‑', '–', '—', '−'])
            .and_then(|(entry, digits)| {
                let whole = matches!(digits.len(), DIGITS | 64)
                    && digits.bytes().all(|b| b.is_ascii_hexdigit());
                Some((
                    entry.parse().ok()?,
                    whole.then(|| digits[..DIGITS].to_ascii_lowercase())?,
                ))
            });
        let (entry, digits) = parts.ok_or_else(|| {
            Error::refused(format!("\"{}\" is not a receipt.", excerpt(typed))).hint(format!(
                "A receipt is an entry's number, a hyphen, and {DIGITS} of the digits 0-9 and a-f. \
                 It stands at the foot of every printed page."
            ))
        })?;
        Ok(Receipt { entry, digits })
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.entry, self.digits)
    }
}
