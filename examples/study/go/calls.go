package study

type counter interface{ next() int }

type (
	ones   struct{ count int }
	twos   struct{ count int }
	threes struct{ count int }
	fours  struct{ count int }
)

func (c *ones) next() int   { c.count++; return c.count }
func (c *twos) next() int   { c.count += 2; return c.count }
func (c *threes) next() int { c.count += 3; return c.count }
func (c *fours) next() int  { c.count += 4; return c.count }

//go:noinline
func (c *ones) nextNotInlined() int { c.count++; return c.count }

// Calls reaches a method that counts its calls, by each kind of dispatch.
type Calls struct {
	exact          *ones
	implementation counter
	mixed          []counter
	function       func() int
	turn           int
}

func NewCalls() *Calls {
	return &Calls{
		exact:          new(ones),
		implementation: new(ones),
		mixed:          []counter{new(ones), new(twos), new(threes), new(fours)},
		function:       new(ones).next,
	}
}

func Direct(state *Calls) int { return state.exact.next() }

func NotInlined(state *Calls) int { return state.exact.nextNotInlined() }

func Interface(state *Calls) int { return state.implementation.next() }

func Mixed(state *Calls) int {
	receiver := state.mixed[state.turn&3]
	state.turn++
	return receiver.next()
}

func Delegate(state *Calls) int { return state.function() }
