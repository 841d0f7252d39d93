package benchmarks

type disc struct {
	size  int
	below *disc
}

type pegs struct{ tops [3]*disc }

// Towers solves the towers of Hanoi and returns the number of moves.
func Towers(discs int) int {
	var p pegs
	for size := discs; size > 0; size-- {
		p.tops[0] = &disc{size, p.tops[0]}
	}
	return p.moveTower(discs, 0, 1)
}

func (p *pegs) moveTower(height, from, to int) int {
	if height == 0 {
		return 0
	}
	spare := 3 - from - to
	moves := p.moveTower(height-1, from, spare)
	p.moveDisc(from, to)
	return moves + 1 + p.moveTower(height-1, spare, to)
}

func (p *pegs) moveDisc(from, to int) {
	moved, target := p.tops[from], p.tops[to]
	if target != nil && target.size < moved.size {
		panic("a disc was put on a smaller one")
	}
	p.tops[from] = moved.below
	moved.below = target
	p.tops[to] = moved
}
