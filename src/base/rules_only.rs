//! The page with no server starts with a small build, which has the rules and the pages only.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static MISSED: AtomicBool = AtomicBool::new(false);

/// Stands before Typst, pictures and other bulky code, which the small build then leaves out.
/// Whatever it does instead is thrown away, and the request goes to the whole program.
#[inline(always)]
pub fn leaves_this_out() -> bool {
    if cfg!(rules_only) {
        MISSED.store(true, Relaxed);
    }
    cfg!(rules_only)
}

/// Since it was last asked.
#[cfg(target_family = "wasm")]
pub fn has_missed_something() -> bool {
    MISSED.swap(false, Relaxed)
}
