//! Every input has a bound. `docs/reference/limits.md` states these for users.

const MIB: u64 = 1024 * 1024;

pub const LEDGER_BYTES: u64 = 128 * MIB;
pub const LINE_BYTES: usize = 32 * MIB as usize;
/// Objects and list items in one line. Each costs memory however few bytes it takes to write.
pub const LINE_VALUES: usize = 1_000_000;
pub const BATTLES: usize = 100_000;

/// How long another program's lock on the ledger is waited for.
#[cfg(not(target_family = "wasm"))]
pub const LOCK_SECONDS: u64 = 20;

pub const NAME_CHARS: usize = 100;
pub const TEXT_CHARS: usize = 10_000;

pub const PLAYERS_A_SIDE: usize = 12;
/// Guests and retired players included.
pub const PEOPLE: usize = 200;
pub const SEATS: u16 = 24;
pub const LAST_YEAR: u16 = 9999;

/// Once it is unpacked.
#[cfg(feature = "print")]
pub const WORKBOOK_BYTES: u64 = 32 * MIB;
pub const WORKBOOKS: usize = 24;
#[cfg(feature = "print")]
pub const WORKBOOK_TABS: usize = 50;
/// From the first to the last that has anything in it.
#[cfg(feature = "print")]
pub const WORKBOOK_CELLS: u64 = 1_000_000;
pub const PACK_FILE_BYTES: u64 = 8 * MIB;
/// A downloaded map may be of the whole world.
pub const MAP_FILE_BYTES: u64 = 64 * MIB;
pub const MAP_FEATURES: usize = 50_000;
pub const MAP_PICTURE_SIDE: u32 = 2000;
pub const PACK_PICTURES: usize = 200;
/// As the ledger holds them.
pub const PACK_PICTURE_BYTES: usize = 12 * MIB as usize;
pub const REGIONS: usize = 200;
pub const MAP_POINTS: usize = 100_000;
pub const CARDS: usize = 1000;
pub const UNIT_KINDS: usize = 20;
pub const UNIT_STATS: usize = 8;
pub const UNITS_OF_A_KIND: u16 = 99;

/// The changes to a war that can be taken back.
#[cfg(feature = "print")]
pub const EDITS_RECALLED: usize = 100;

pub const DICE_IN_A_ROLL: u32 = 100;
pub const DIE_SIDES: u32 = 1000;

pub const PHOTO_BYTES: u64 = 50 * MIB;
pub const PHOTO_PIXELS: u64 = 120_000_000;
pub const PHOTOS_IN_AN_ENTRY: usize = 20;

pub const CAPTION_CHARS: usize = 300;
pub const TURNS_PLAYED: u32 = 99;
pub const ROSTER_NAMES: usize = 200;
pub const HONOUR_CHARS: usize = 200;
/// Honours and fates together, for one name.
pub const DEEDS_OF_A_NAME: usize = 50;
/// Of every owner together, and the names that they share.
pub const TALLIES: usize = 1000;
pub const TALLY_NAMES: usize = 50;
/// Above zero or below it, for a tally and for one change to it.
pub const TALLY_VALUE: i32 = 9_999_999;
/// Of all a pack's tables together.
pub const TABLE_ROWS: usize = 2000;
pub const TABLE_MODIFIER: i32 = 1000;
pub const RULES_CHARS: usize = 30_000;
/// The kinds of unit that a campaign's armies may have besides its pack's.
pub const IMPROVISED_UNITS: usize = 200;
pub const CARDS_IN_A_DEAL: u32 = 20;
pub const PERIODS: u32 = 10_000;
/// A correction is followed back through this many of the latest battles, and their sheets.
pub const BATTLES_RECALLED: usize = 200;

/// Of entries and of rolls, past which a book or a printed audit is divided. Typst holds every page at once.
pub const ENTRIES_IN_ONE_VOLUME: usize = 2500;
#[cfg(feature = "print")]
pub const ROLLS_IN_ONE_VOLUME: usize = 7500;
/// Of what a document says, without its map. The audit, which has no pictures, may say twice as much.
#[cfg(feature = "print")]
pub const PRINTED_BYTES: usize = 3 * MIB as usize / 2;

#[cfg(all(feature = "print", not(target_family = "wasm")))]
pub const TEMPLATE_FILE_BYTES: u64 = 32 * MIB;
/// What a club's own template may take to set one document. A long report adds to both.
#[cfg(all(feature = "print", not(target_family = "wasm")))]
pub const TEMPLATE_SECONDS: u64 = 20;
#[cfg(all(feature = "print", not(target_family = "wasm")))]
pub const TEMPLATE_MEBIBYTES: u64 = 768;

pub const SIMULATED_CAMPAIGNS: u64 = 10_000_000;

/// What a browser may send at once, and what a zip file may hold once it is opened.
pub const UPLOAD_BYTES: u64 = 200 * MIB;
/// From a browser that has no link.
#[cfg(not(target_family = "wasm"))]
pub const STRANGERS_BODY_BYTES: u64 = 64 * 1024;
pub const ARCHIVE_FILES: usize = 5000;
/// A saved copy is read and written a photograph at a time, so only a disk bounds it.
pub const COPY_BYTES: u64 = 64 * 1024 * MIB;
pub const COPY_FILES: usize = 100_000;
#[cfg(not(target_family = "wasm"))]
pub const FORM_FIELDS: usize = 1000;
/// Of a form's text. Its files go to the disk.
#[cfg(not(target_family = "wasm"))]
pub const FORM_TEXT_BYTES: usize = 16 * MIB as usize;
/// Forms with files that may be arriving or waiting on the disk. Others wait at their senders.
#[cfg(not(target_family = "wasm"))]
pub const UPLOADS_AT_ONCE: usize = 8;
/// From this computer, and as many again from the network.
#[cfg(not(target_family = "wasm"))]
pub const CONNECTIONS: usize = 256;
#[cfg(not(target_family = "wasm"))]
pub const REQUEST_HEAD_SECONDS: u64 = 15;
#[cfg(not(target_family = "wasm"))]
pub const REQUEST_BODY_SECONDS: u64 = 300;
/// Each way.
pub const POSTER_SHEETS: std::ops::RangeInclusive<u8> = 2..=4;
pub const TOWNS: usize = 300;
