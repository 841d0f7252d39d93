/// Takes every order of n pancakes and flips the top ones, as many as the topmost says, until the smallest
/// is on top. It returns 100 times the alternating sum of the flips, plus the most flips that any order took.
pub fn fannkuch(n: usize) -> i64 {
    let mut order: Vec<u32> = (0..n as u32).collect();
    let (mut stack, mut turns) = (vec![0; n], vec![0; n]);
    let (mut checksum, mut most, mut sign) = (0, 0, 1);
    loop {
        stack.copy_from_slice(&order);
        let flips = count_flips(&mut stack);
        checksum += sign * flips;
        most = most.max(flips);
        if !next_order(&mut order, &mut turns) {
            return 100 * checksum + most;
        }
        sign = -sign;
    }
}

fn count_flips(stack: &mut [u32]) -> i64 {
    let mut flips = 0;
    while stack[0] != 0 {
        let (mut low, mut high) = (0, stack[0] as usize);
        while low < high {
            stack.swap(low, high);
            (low, high) = (low + 1, high - 1);
        }
        flips += 1;
    }
    flips
}

/// Rotates ever longer prefixes, like the wheels of an odometer.
fn next_order(order: &mut [u32], turns: &mut [u32]) -> bool {
    for end in 1..order.len() {
        let top = order[0];
        for i in 0..end {
            order[i] = order[i + 1];
        }
        order[end] = top;
        turns[end] += 1;
        if turns[end] as usize <= end {
            return true;
        }
        turns[end] = 0;
    }
    false
}
