use std::collections::HashMap;

/// Counts n pseudo-random keys in a map that grows as it goes, then looks up every possible key.
/// It returns the sum of key * count * count.
pub fn key_counts(n: usize) -> u64 {
    const KEYS: u32 = 2048;
    let mut counts = HashMap::<u32, u32>::new();
    let mut seed = 1;
    for _ in 0..n {
        seed = (seed * 25173 + 13849) & 0xffff;
        *counts.entry(seed >> 5).or_default() += 1;
    }
    (0..KEYS).map(|key| counts.get(&key).map_or(0, |count| u64::from(key * count * count))).sum()
}
