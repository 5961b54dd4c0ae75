//! Faces, secrets and commitments that anyone can work out again with SHA-256 alone.
//!
//! `rand` is not used here: its ranges have changed between releases, and these may never change.

use sha2::{Digest, Sha256};

use crate::base::text::sha256_hex;

/// The face of roll `number` on a die of `sides`, which must be at least 1.
pub fn face(key: &str, number: u32, sides: u32) -> u32 {
    let sides = u128::from(sides.max(1));
    // Above this, some faces would come up once more often than others.
    let fair = (1 << 64) - (1 << 64) % sides;
    let mut attempt = 0;
    loop {
        let digest = Sha256::digest(format!("muster-roll-v1:{key}:{number}:{attempt}"));
        let x = digest[..8]
            .iter()
            .fold(0, |x, &byte| x << 8 | u128::from(byte));
        if x < fair {
            return (x % sides) as u32 + 1;
        }
        attempt += 1;
    }
}

/// Secret `n` of a master key, counted from 1.
pub fn secret(master: &str, n: u32) -> String {
    sha256_hex(format!("muster-secret-v1:{master}:{n}"))
}

pub fn commitment(secret: &str) -> String {
    sha256_hex(secret)
}

pub fn sealed_key(secret: &str, phrase: &str) -> String {
    format!("{secret}:{phrase}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The vectors were worked out apart from this code, from the manual's own account.
    #[test]
    fn the_manuals_test_vectors_hold() {
        let page = include_str!("../../docs/developers/ledger-format.md");
        let vectors = page
            .split("### Test vectors")
            .nth(1)
            .unwrap()
            .split("\n## ")
            .next()
            .unwrap();
        let rows = vectors.lines().filter(|line| line.contains('`'));
        let rows: Vec<Vec<&str>> = rows
            .map(|row| {
                row.trim_matches('|')
                    .split('|')
                    .map(|cell| cell.trim().trim_matches('`'))
                    .collect()
            })
            .collect();
        let first = secret(rows[0][1], 1);
        assert_eq!([&first, &commitment(&first)], [rows[1][1], rows[2][1]]);
        assert_eq!(rows.len(), 10);
        for row in &rows[3..] {
            let key = row[0]
                .strip_prefix("SECRET:")
                .map_or(row[0].to_owned(), |phrase| sealed_key(&first, phrase));
            assert_eq!(
                face(&key, row[1].parse().unwrap(), row[2].parse().unwrap()).to_string(),
                row[3]
            );
        }
    }
}
