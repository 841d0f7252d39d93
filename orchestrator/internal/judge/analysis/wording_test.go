package analysis

import "testing"

func TestTimesInWarningsHaveNoExponent(t *testing.T) {
	for ns, want := range map[float64]string{0.314: "0.31", 2: "2", 287.3: "290", 12345: "12000"} {
		if got := twoDigits(ns); got != want {
			t.Errorf("%v is written %s, want %s", ns, got, want)
		}
	}
}
