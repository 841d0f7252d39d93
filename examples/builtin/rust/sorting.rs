/// Makes n pseudo-random numbers.
pub fn unsorted(n: usize) -> Vec<i32> {
    std::iter::successors(Some(1), |seed| Some((seed * 25173 + 13849) & 0xffff)).skip(1).take(n).collect()
}

/// Sorts a copy with the standard library, and returns the sum of rank * number.
pub fn sort(numbers: &[i32]) -> i64 {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    (0..).zip(sorted).map(|(rank, number)| rank * i64::from(number)).sum()
}
