package usage

import "testing"

func TestWorkIsCountedOnce(t *testing.T) {
	cpu := func(ns float64, parent int) account { return account{Usage: Usage{CPUNs: ns}, parent: parent} }
	type reading struct {
		accounts map[int]account
		want     float64
	}
	family := reading{map[int]account{1: cpu(10, 99), 2: cpu(100, 1), 3: cpu(1000, 2)}, 1110}
	for name, readings := range map[string][]reading{
		"a parent inherits from its child":  {family, {map[int]account{1: cpu(10, 99), 2: cpu(1105, 1)}, 5}},
		"two generations end at once":       {family, {map[int]account{1: cpu(1117, 99)}, 7}},
		"a child came and went unseen":      {family, {map[int]account{1: cpu(60, 99), 2: cpu(100, 1), 3: cpu(1000, 2)}, 50}},
		"an orphan ends outside the tree":   {{map[int]account{1: cpu(10, 99), 3: cpu(1000, 99)}, 1010}, {map[int]account{1: cpu(12, 99)}, 2}},
		"the system passes nothing on":      {{map[int]account{1: cpu(10, 0), 2: cpu(100, 0)}, 110}, {map[int]account{1: cpu(13, 0)}, 3}},
		"the inheritance is a reading late": {family, {map[int]account{1: cpu(10, 99)}, 0}, {map[int]account{1: cpu(1114, 99)}, 4}},
		"the inheritance never comes":       {family, {map[int]account{1: cpu(10, 99)}, 0}, {map[int]account{1: cpu(10, 99)}, 0}, {map[int]account{1: cpu(16, 99)}, 6}},
	} {
		var l ledger
		for i, reading := range readings {
			if got := l.advance(reading.accounts).CPUNs; got != reading.want {
				t.Errorf("%s: reading %d gave %v, want %v", name, i, got, reading.want)
			}
		}
	}
}
