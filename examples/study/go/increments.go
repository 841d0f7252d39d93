package study

var shared int

// Increments adds one to a number that lives in different places.
type Increments struct{ count int }

func NewIncrements() *Increments { return new(Increments) }

func Nothing() int { return 0 }

func Local(state *Increments) int {
	local := state.count
	local++
	return local
}

func Field(state *Increments) int {
	state.count++
	return state.count
}

func Static() int {
	shared++
	return shared
}
