package study

type point struct{ x, y int32 }

// Allocations replaces its last object with each new one, which therefore must
// be on the heap and soon is garbage.
type Allocations struct {
	length, count int32
	point         *point
	array         []int32
	box           any
}

// NewAllocations counts from above the small integers for which Go keeps boxes ready.
func NewAllocations() *Allocations { return &Allocations{length: 16, count: 1000} }

func NewObject(state *Allocations) int32 {
	state.count++
	state.point = &point{x: state.count, y: state.length}
	return state.point.x
}

func NewArray(state *Allocations) int32 {
	state.count++
	state.array = make([]int32, state.length)
	state.array[0] = state.count
	return state.array[0]
}

func Box(state *Allocations) int32 {
	state.count++
	state.box = state.count
	return state.box.(int32)
}
