/// Finds the largest singular value of an n by n matrix, by twenty steps of the power method.
pub fn spectral_norm(n: usize) -> f64 {
    let (mut current, mut previous, mut scratch) = (vec![1.0; n], vec![0.0; n], vec![0.0; n]);
    for _ in 0..20 {
        std::mem::swap(&mut previous, &mut current);
        multiply(&previous, &mut scratch, false);
        multiply(&scratch, &mut current, true);
    }
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>();
    (dot(&current, &previous) / dot(&previous, &previous)).sqrt()
}

fn multiply(vector: &[f64], product: &mut [f64], transposed: bool) {
    for (i, sum) in (0i64..).zip(product) {
        *sum = 0.0;
        for (j, value) in (0i64..).zip(vector) {
            let row = if transposed { j } else { i };
            *sum += value / ((((i + j) * (i + j + 1)) >> 1) + row + 1) as f64;
        }
    }
}
