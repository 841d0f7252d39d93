package usage

import (
	"testing"
	"time"
)

func TestCrowded(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		room
		span time.Duration
		want bool
	}{
		"alone on two cores":                 {room{1000 * ms, 1000 * ms}, time.Second, false},
		"asleep on a quiet machine":          {room{0, 2000 * ms}, time.Second, false},
		"another program has the other core": {room{1020 * ms, 0}, time.Second, false},
		"three programs on two cores":        {room{667 * ms, 0}, time.Second, true},
		"two threads and another program":    {room{1333 * ms, 0}, time.Second, true},
		"two threads alone":                  {room{1950 * ms, 20 * ms}, time.Second, false},
		"too short for the idle clock":       {room{2 * ms, 0}, 15 * ms, false},
	} {
		if got := c.crowded(c.span); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
