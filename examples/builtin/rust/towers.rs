struct Disc {
    size: u32,
    below: Option<Box<Disc>>,
}

type Pegs = [Option<Box<Disc>>; 3];

/// Solves the towers of Hanoi and returns the number of moves.
pub fn towers(discs: u32) -> u64 {
    let mut pegs = Pegs::default();
    for size in (1..=discs).rev() {
        pegs[0] = Some(Box::new(Disc { size, below: pegs[0].take() }));
    }
    move_tower(&mut pegs, discs, 0, 1)
}

fn move_tower(pegs: &mut Pegs, height: u32, from: usize, to: usize) -> u64 {
    if height == 0 {
        return 0;
    }
    let spare = 3 - from - to;
    let moves = move_tower(pegs, height - 1, from, spare);
    move_disc(pegs, from, to);
    moves + 1 + move_tower(pegs, height - 1, spare, to)
}

fn move_disc(pegs: &mut Pegs, from: usize, to: usize) {
    let (mut moved, target) = (pegs[from].take().expect("a disc to move"), pegs[to].take());
    assert!(target.as_ref().is_none_or(|target| target.size > moved.size), "a disc was put on a smaller one");
    pegs[from] = std::mem::replace(&mut moved.below, target);
    pegs[to] = Some(moved);
}
