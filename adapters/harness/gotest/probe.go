package gotest

import (
	"fmt"
	"math"
	"time"
)

const (
	// defaultBenchTime and mostOps are go test's own.
	defaultBenchTime = time.Second
	mostOps          = 1e9

	// A batch is from shortestBatch to longestBatch long. Past that, pairing gains little.
	shortestBatch = time.Millisecond
	longestBatch  = 256 * time.Millisecond
	// A batch should last dilution times as long as the set-up inside its time, and
	// must last leastDilution times as long.
	dilution, leastDilution = 100, 40
	// untimedAllowance is how much longer than planned a batch may last with the timer stopped.
	untimedAllowance = 5
	// tolerance is how far the time per operation may move as b.N grows, in one of trials.
	// Two trials that are both grossly apart are enough.
	tolerance, gross, trials = 0.04, 0.25, 4
	// probeSpan is how long each side of a trial is filled with calls that are shorter.
	probeSpan = 8 * time.Millisecond
)

// dependsOnN is the reason why short batches would not give go test's time.
type dependsOnN string

func (d dependsOnN) Error() string { return string(d) }

const errIgnoresN = dependsOnN("its time does not grow with b.N")

// timing is one call of a benchmark with b.N = n, in nanoseconds.
type timing struct{ n, timed, untimed float64 }

func timingOf(n int64, timedNs float64, wall time.Duration) timing {
	return timing{n: float64(n), timed: max(timedNs, 1), untimed: max(float64(wall)-timedNs, 1)}
}

// prober calls a benchmark. After an error it only hands back what it last saw.
type prober struct {
	call func(n int64) (timing, error)
	err  error
	// one is the quickest call with b.N = 1, and last the latest that grow made.
	one, last timing
}

func newProber(call func(n int64) (timing, error)) *prober {
	p := &prober{call: call}
	p.one = p.run(1)
	for spent, i := p.one.timed+p.one.untimed, 1; i < 3 && spent < float64(longestBatch)/8; i++ {
		again := p.run(1)
		p.one = timing{n: 1, timed: min(p.one.timed, again.timed), untimed: min(p.one.untimed, again.untimed)}
		spent += again.timed + again.untimed
	}
	p.last = p.one
	return p
}

func (p *prober) run(n float64) (t timing) {
	if p.err == nil {
		t, p.err = p.call(int64(n))
	}
	return t
}

// grow raises b.N until a call lasts at least length and clearly longer than with
// b.N = 1, by the timer or by its untimed part.
func (p *prober) grow(length float64) {
	// reach is the factor by which b.N can grow without passing goal by much, whatever
	// share of first is a fixed cost.
	reach := func(goal, first, now float64) float64 {
		if goal = max(goal, 2.5*first); now >= goal {
			return 0
		}
		return max(2, 1.2*goal/max(now-0.75*first, 0.25*first))
	}
	for p.err == nil {
		factor := min(100, reach(length, p.one.timed, p.last.timed), reach(untimedAllowance*length, p.one.untimed, p.last.untimed))
		switch {
		case factor == 0:
			return
		case p.last.n >= mostOps:
			p.err = errIgnoresN
		default:
			p.last = p.run(min(mostOps, math.Floor(p.last.n*factor)))
		}
	}
}

// fixedCost is what a call costs besides its operations, given calls with b.N = 1 and n.
// One that is well below an operation's cannot be told from noise.
func fixedCost(one, many, n float64) float64 {
	perOp := max(0, (many-one)/(n-1))
	if fixed := one - perOp; fixed >= perOp/2 {
		return fixed
	}
	return 0
}

// leastBatch finds how long batches must be to give the time per operation that go
// test does. If none will do, the error is a dependsOnN.
func leastBatch(call func(n int64) (timing, error)) (time.Duration, error) {
	p := newProber(call)
	if p.err != nil || p.one.timed >= float64(defaultBenchTime) {
		return 0, p.err // go test would stop at b.N = 1 too
	}
	// A slow operation that agrees with a few of its kind hides no set-up, and needs no larger batch.
	if p.one.timed >= max(float64(shortestBatch), p.one.untimed) && p.agrees(1, p.one.timed) {
		return shortestBatch, p.err
	}
	if p.one.untimed > float64(longestBatch) {
		if outside := fixedCost(p.one.untimed, p.run(4).untimed, 4); p.err == nil && outside > float64(longestBatch) {
			return 0, dependsOnN("it would repeat " + rounded(outside) + " of set-up for every batch, which b.Loop avoids")
		}
	}
	if p.grow(float64(shortestBatch)); p.err != nil {
		return 0, p.err
	}
	inside := fixedCost(p.one.timed, p.last.timed, p.last.n)
	outside := fixedCost(p.one.untimed, p.last.untimed, p.last.n)
	if leastDilution*inside > float64(longestBatch) {
		return 0, dependsOnN(rounded(inside) + " of set-up count in the time of every batch, which b.Loop or b.ResetTimer avoids")
	}
	// Batches as long as the untimed set-up keep it to half of the run.
	length := min(max(float64(shortestBatch), dilution*inside, outside), float64(longestBatch))
	for {
		p.grow(length)
		cost := max(p.last.timed, (p.last.untimed-outside)/untimedAllowance) / p.last.n
		n := max(1, math.Round(length/cost))
		if agrees := p.agrees(n, n*cost); agrees || p.err != nil {
			return time.Duration(length), p.err
		}
		if length = 4 * max(length, cost); length >= float64(longestBatch) {
			return 0, dependsOnN("its time per operation changes with b.N")
		}
	}
}

// agrees compares batches of n, which last about length, with one that is 2 to 8 times
// as large. Noise falls on either side, so only trials that all lean one way disagree.
func (p *prober) agrees(n, length float64) bool {
	repeats := max(1, math.Floor(float64(probeSpan)/max(length, float64(shortestBatch))))
	large := min(mostOps, n*max(4, repeats))
	if n == 1 && length > float64(probeSpan) {
		large = 2
	}
	var lowest, highest float64
	for trial := range trials {
		var short float64
		for range int(repeats) {
			short += p.run(n).timed / (n * repeats)
		}
		lean := math.Log(short / (p.run(large).timed / large))
		if trial == 0 {
			lowest, highest = lean, lean
		}
		lowest, highest = min(lowest, lean), max(highest, lean)
		switch apart := max(lowest, -highest); {
		case apart <= tolerance:
			return true
		case apart > gross && trial > 0:
			return false
		}
	}
	return false
}

// pauseOf is the untimed cost of an operation, if it is so large that go test's own
// search for b.N, which heeds only the timer, would take far too long. Otherwise it is 0.
func pauseOf(call func(n int64) (timing, error)) (time.Duration, error) {
	const length = float64(10 * time.Millisecond)
	p := newProber(call)
	if p.one.timed >= length {
		return 0, p.err
	}
	for {
		p.grow(length)
		if p.err != nil || p.last.n >= mostOps || p.last.untimed-p.one.untimed < untimedAllowance*p.last.timed {
			return 0, p.err
		}
		// A stall can look the same once, but does not grow with b.N. It may also hide a pause.
		before := p.last
		if p.last = p.run(min(mostOps, 4*before.n)); p.err == nil && p.last.untimed >= 2*before.untimed {
			return time.Duration(math.Ceil((p.last.untimed - p.one.untimed) / p.last.n)), nil
		}
	}
}

func rounded(ns float64) string { return fmt.Sprintf("about %.0f ms", ns/1e6) }
