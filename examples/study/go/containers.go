package study

const size = 1024

// Containers start full. Reads walk round one; additions fill one, which is
// cleared when it is full.
type Containers struct {
	array      [size]int32
	list       []int32
	dictionary map[int32]int32
	turn       int32
}

func NewContainers() *Containers {
	state := &Containers{dictionary: map[int32]int32{}}
	for i := range int32(size) {
		state.array[i] = 3 * i
		state.list = append(state.list, 3*i)
		state.dictionary[i] = 3 * i
	}
	return state
}

func ArrayRead(state *Containers) int32 { return state.array[state.nextIndex()] }

func ListRead(state *Containers) int32 { return state.list[state.nextIndex()] }

func ListAdd(state *Containers) int {
	if len(state.list) == size {
		state.list = state.list[:0]
	}
	state.list = append(state.list, state.nextIndex())
	return len(state.list)
}

func DictionaryRead(state *Containers) int32 { return state.dictionary[state.nextIndex()] }

func DictionaryAdd(state *Containers) int {
	if len(state.dictionary) == size {
		clear(state.dictionary)
	}
	key := state.nextIndex()
	state.dictionary[key] = key
	return len(state.dictionary)
}

func (c *Containers) nextIndex() int32 {
	c.turn++
	return c.turn & (size - 1)
}
