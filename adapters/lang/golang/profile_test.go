package golang

import (
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
)

const profiledSource = `package shop

import ("errors"; "slices"; "sync"; "sync/atomic"; "time")

var kept []int

func Setup() []int { return make([]int, 2000) }
func Shuffle(prices []int) { for i := range prices { prices[i] = i * 7919 % 1009 }; kept = make([]int, 4000) }
func Total(prices []int) int { slices.Sort(prices); return len(copied(prices)) }
func copied(prices []int) []int { kept = make([]int, len(prices)); return kept }

var setups atomic.Int64
var met sync.WaitGroup
var calls atomic.Int64

func Count() *int64 { return new(setups.Add(1)) }

// Meet ends, from its second call on, only once three threads are in it.
func Meet(*int64) (int64, error) {
	if calls.Add(1) == 1 { met.Add(3); return setups.Load(), nil }
	all := make(chan bool)
	go func() { met.Done(); met.Wait(); close(all) }()
	select {
	case <-all: return 0, nil
	case <-time.After(20 * time.Second): return 0, errors.New("alone")
	}
}

func Fail(own *int64) int64 { if *own > 1 { panic("no luck") }; time.Sleep(time.Millisecond); return 0 }
`

func shop(t *testing.T, function adapters.Function) adaptertest.Contender {
	dir := adaptertest.Tree(t, map[string]string{"go.mod": "module example.com/shop/v2\ngo 1.26\n", "shop.go": profiledSource})
	function.Source = adapters.Path(filepath.Join(dir, "shop.go"))
	return adaptertest.Contender{Adapter: Adapter, Implementation: &Implementation{function}}
}

func TestProfilesShowTheTimedCallsAlone(t *testing.T) {
	contender := shop(t, adapters.Function{Function: "Total", Setup: "Setup", Reset: "Shuffle"})
	p := profiletest.Start(t, profiletest.Build(t, contender, adapters.Threads{}))
	p.Shows(t, adapters.ProfileCPU, 200, "Shuffle|harness", `^own example.com/shop/v2/shop.Total > library slices/slices.Sort\b`)
	p.Shows(t, adapters.ProfileAlloc, 200, "Shuffle|malloc", `shop.Total > own example.com/shop/v2/shop.copied$`)
}

func TestThreadsCallAtOnce(t *testing.T) {
	for shared, setups := range map[bool]string{false: "3", true: "1"} {
		program := profiletest.Build(t, shop(t, adapters.Function{Function: "Meet", Setup: "Count"}), adapters.Threads{Count: 3, SharedState: shared})
		p := profiletest.Start(t, program)
		if batch, err := p.Run(t.Context(), adapters.Request{Ops: 1}); err != nil || batch.Ops != 3 || p.Info().Value.Text != setups {
			t.Errorf("shared %v: %d calls after %s set-ups (%v), want 3 after %s", shared, batch.Ops, p.Info().Value.Text, err, setups)
		}
	}
}

func TestAPanicInAnotherThreadIsAnError(t *testing.T) {
	p := profiletest.Start(t, profiletest.Build(t, shop(t, adapters.Function{Function: "Fail", Setup: "Count"}), adapters.Threads{Count: 2}))
	_, err := p.Run(t.Context(), adapters.Request{Ops: 1000})
	adaptertest.WantError(t, err, "panic: no luck", "shop.go")
}
