package study

import "math/rand/v2"

// Randoms stores each draw and counts those that were in range, because
// libraries differ in their generators.
type Randoms struct {
	bound, integer, inRange int
	fraction                float64
	bits                    uint32
}

func NewRandoms() *Randoms { return &Randoms{bound: 1000, bits: 2463534242} }

func NextInt(state *Randoms) int {
	state.integer = rand.IntN(state.bound)
	if state.integer < state.bound {
		state.inRange++
	}
	return state.inRange
}

func NextDouble(state *Randoms) int {
	state.fraction = rand.Float64()
	if state.fraction < 1 {
		state.inRange++
	}
	return state.inRange
}

func Xorshift(state *Randoms) int32 {
	x := state.bits
	x ^= x << 13
	x ^= x >> 17
	x ^= x << 5
	state.bits = x
	return int32(x)
}
