//! Whether a set of faces looks like a fair die's.

use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, DiscreteCDF};

/// The chi-squared test is trusted only when every face is expected at least this often.
pub const EXPECTED_AT_LEAST: u64 = 5;

/// How often a count may fall outside its range by chance alone.
const OUTSIDE: f64 = 0.01;

/// How often fair dice would come out at least this uneven; none when there are too few rolls to tell.
pub fn chance_of_as_uneven(counts: &[u64]) -> Option<f64> {
    let (rolls, faces) = (counts.iter().sum::<u64>(), counts.len() as u64);
    if faces < 2 || rolls < EXPECTED_AT_LEAST * faces {
        return None;
    }
    let expected = rolls as f64 / faces as f64;
    let unevenness: f64 = counts
        .iter()
        .map(|&count| (count as f64 - expected).powi(2) / expected)
        .sum();
    Some(ChiSquared::new((faces - 1) as f64).ok()?.sf(unevenness))
}

/// The least and the most times in `tries` that something with this `chance` happens, 99 times in 100.
pub fn range_allowed(tries: u64, chance: f64) -> [u64; 2] {
    match Binomial::new(chance, tries) {
        Ok(counts) if tries > 0 && 0.0 < chance && chance < 1.0 => {
            [OUTSIDE / 2.0, 1.0 - OUTSIDE / 2.0].map(|share| {
                if counts.cdf(0) >= share {
                    0
                } else {
                    counts.inverse_cdf(share)
                }
            })
        }
        _ => [if chance < 1.0 { 0 } else { tries }; 2],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_matches_the_printed_tables() {
        // An unevenness of 4 with one degree of freedom, and of 15 with two.
        for (counts, chance) in [(&[60, 40][..], 0.0455), (&[20, 5, 5][..], 0.00055)] {
            assert!(
                (chance_of_as_uneven(counts).unwrap() - chance).abs() < 1e-4,
                "{counts:?}"
            );
        }
    }

    #[test]
    fn too_few_rolls_get_no_verdict() {
        assert_eq!(chance_of_as_uneven(&[29, 0, 0, 0, 0, 0]), None);
        assert_eq!(chance_of_as_uneven(&[5; 6]), Some(1.0));
        assert!(chance_of_as_uneven(&[30, 0, 0, 0, 0, 0]) < Some(1e-9));
    }

    #[test]
    fn a_range_holds_all_but_a_hundredth_of_the_counts() {
        assert_eq!(range_allowed(100, 0.5), [37, 63]);
        assert_eq!(range_allowed(60, 1.0 / 6.0), [3, 18]);
        assert_eq!(
            [
                range_allowed(1, 0.5),
                range_allowed(0, 0.5),
                range_allowed(9, 0.0),
                range_allowed(9, 1.0)
            ],
            [[0, 1], [0, 0], [0, 0], [9, 9]]
        );
    }
}
