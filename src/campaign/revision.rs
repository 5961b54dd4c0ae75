//! What differs between the revisions of the rules. Each entry is judged by its own, so none of this
//! is ever taken out.

/// Rises with any fix that changes an outcome. The first was 1.
pub const REVISION: u32 = 2;

/// Whether an undone roll that was typed in comes back like any other. With sealed dice it was only
/// ever allowed by a ruling, so since revision 2 it goes with that ruling.
pub fn typed_rolls_come_back(revision: u32, sealed: bool) -> bool {
    !sealed || revision < 2
}

/// Whether sealed dice may be rolled after a recovery and before a reseal. The ledger that was
/// recovered from may show the secrets to come, so since revision 2 they may not.
pub fn may_spend_exposed_secret(revision: u32) -> bool {
    revision < 2
}
