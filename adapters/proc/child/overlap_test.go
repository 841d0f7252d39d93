package child

import "testing"

// Of 400 calls in 100 lanes, 200 lie between the first wave and the last.
func TestThePaceOfCallsInFlight(t *testing.T) {
	for name, test := range map[string]struct{ windowNs, busyNs, wantPerCall float64 }{
		"each waits 1000 ns":                  {2000, 200 * 1000, 10},
		"one in ten waits 11,000 ns instead":  {2000, 180*1000 + 20*11_000, 20},
		"each computes for 50 ns, one by one": {200 * 50, 200 * 50, 50},
	} {
		if got := steadyNs(test.windowNs, test.busyNs, 400, 100) / 400; got != test.wantPerCall {
			t.Errorf("%s: %v ns a call, want %v", name, got, test.wantPerCall)
		}
	}
}
