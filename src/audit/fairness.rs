//! Whether a set of faces looks like a fair die's.

/// The chi-squared test is trusted only when every face is expected at least this often.
pub const EXPECTED_AT_LEAST: u64 = 5;

/// How often fair dice would come out at least this uneven; none when there are too few rolls to tell.
pub fn chance_of_as_uneven(counts: &[u64]) -> Option<f64> {
    let (rolls, faces) = (counts.iter().sum::<u64>(), counts.len() as u64);
    if faces < 2 || rolls < EXPECTED_AT_LEAST * faces {
        return None;
    }
    let expected = rolls as f64 / faces as f64;
    let unevenness: f64 = counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
    Some(chi_squared_tail(unevenness, faces - 1))
}

/// One less the regularised lower incomplete gamma function, summed as its power series.
fn chi_squared_tail(value: f64, freedom: u64) -> f64 {
    let (shape, x) = (freedom as f64 / 2.0, value / 2.0);
    if x <= 0.0 {
        return 1.0;
    }
    if x > 3.0 * shape + 60.0 {
        return 0.0;
    }
    // The logarithm of gamma(shape + 1), where shape is a whole number or a half.
    let odd = if freedom % 2 == 1 { std::f64::consts::PI.ln() / 2.0 } else { 0.0 };
    let log_gamma: f64 =
        (1..=freedom).rev().step_by(2).map(|twice| (twice as f64 / 2.0).ln()).sum::<f64>() + odd;
    let (mut log_term, mut lower) = (shape * x.ln() - x - log_gamma, 0.0);
    for k in 1..10_000 {
        lower += log_term.exp();
        log_term += (x / (shape + f64::from(k))).ln();
    }
    (1.0 - lower).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_matches_the_printed_tables() {
        for (value, freedom, tail) in
            [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (124.342, 100, 0.05)]
        {
            assert!((chi_squared_tail(value, freedom) - tail).abs() < 1e-4, "{value} with {freedom}");
        }
    }

    #[test]
    fn too_few_rolls_get_no_verdict() {
        assert_eq!(chance_of_as_uneven(&[29, 0, 0, 0, 0, 0]), None);
        assert_eq!(chance_of_as_uneven(&[5; 6]), Some(1.0));
        assert!(chance_of_as_uneven(&[30, 0, 0, 0, 0, 0]) < Some(1e-9));
    }
}
