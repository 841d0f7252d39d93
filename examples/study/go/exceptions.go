package study

import "errors"

// Exceptions makes one guarded call pass or panic. Passes count up and recoveries down.
type Exceptions struct {
	fails bool
	count int
}

func Passing() *Exceptions { return new(Exceptions) }

func Failing() *Exceptions { return &Exceptions{fails: true} }

func Attempt(state *Exceptions) (count int) {
	defer func() {
		if recover() != nil {
			state.count--
			count = state.count
		}
	}()
	return state.next()
}

func (e *Exceptions) next() int {
	if e.fails {
		panic(errors.New("refused"))
	}
	e.count++
	return e.count
}
