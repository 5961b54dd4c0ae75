//! Times as a club reads them. The ledger, JSON and CSV keep to UTC.

use std::fmt;

use chrono::{DateTime, FixedOffset, NaiveDate, SecondsFormat, Utc};
use serde::{Serialize, Serializer};

/// Gives a moment the club's own offset, which differs between summer and winter.
pub type Zone = fn(DateTime<Utc>) -> DateTime<FixedOffset>;

pub const UTC: Zone = |time| time.fixed_offset();

#[derive(Clone, Copy, Debug)]
pub struct Moment(pub DateTime<FixedOffset>);

impl Moment {
    pub fn day(self) -> NaiveDate {
        self.0.date_naive()
    }

    pub fn for_programs(self) -> String {
        self.0.to_utc().to_rfc3339_opts(SecondsFormat::Secs, true)
    }
}

/// With its offset, since a dispute may be between players in two countries.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} UTC", self.0.format("%-d %B %Y, %H:%M"))?;
        match self.0.offset().local_minus_utc() {
            0 => Ok(()),
            _ => write!(f, "{}", self.0.offset()),
        }
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_utc().serialize(serializer)
    }
}
