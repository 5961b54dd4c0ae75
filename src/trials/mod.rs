//! Trials of the whole library: random campaigns, tampered ledgers, the frozen format, the layers and the manual.
//!
//! A failure names its seed. `MUSTER_TRIALS=1000` runs more of them, and `MUSTER_TRIALS=41..42` just one.

#[cfg(feature = "print")]
mod chronicle;
mod club;
mod copies;
#[cfg(feature = "print")]
mod editing;
mod format;
mod layers;
mod manual;
mod packs;
#[cfg(feature = "print")]
mod papers;
mod random_commands;
mod random_play;
mod random_record;
mod random_telling;
mod reading;
mod tampering;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use format::types;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Chance;
use rayon::prelude::*;

fn seeds(usual: u64) -> Range<u64> {
    let Ok(asked) = std::env::var("MUSTER_TRIALS") else {
        return 0..usual;
    };
    let (from, to) = asked.split_once("..").unwrap_or(("0", &asked));
    from.parse().unwrap()..to.parse().unwrap()
}

fn for_seeds(usual: u64, trial: impl Fn(u64, &mut Chance) + Sync) {
    let fails = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| {
            trial(seed, &mut Chance::seed_from_u64(seed))
        }))
        .is_err()
    };
    let failed: Vec<u64> = seeds(usual).into_par_iter().filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
