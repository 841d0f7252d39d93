package gate

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

type suffix struct {
	name string
	size int64
}

// notation says how the amounts of one unit are spelt.
type notation struct {
	// written are the suffixes that we print, smallest first; others are only read.
	written, others []suffix
	example         string
}

var notations = map[schema.Unit]notation{
	schema.UnitNs: {
		written: []suffix{{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}},
		others:  []suffix{{"µs", 1e3}, {"min", 60e9}},
		example: "a time with its unit (ns, us, ms, s or min), such as 2.5ms",
	},
	schema.UnitBytes: {
		written: []suffix{{"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}},
		others:  []suffix{{"", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}, {"TiB", 1 << 40}},
		example: "a number of bytes, or a size such as 1.5MiB (B, kB, MB, GB, KiB, MiB or GiB)",
	},
	schema.UnitPercent: {
		written: []suffix{{"%", 1}},
		example: "a percentage with its sign, such as 5%",
	},
}

// A comma is refused: 1,500 could be one and a half.
var amountPattern = regexp.MustCompile(`^((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)\p{Zs}*(\D*)$`)

// parseAmount reads a ceiling such as "2ms". Zero needs no unit.
func parseAmount(text string, unit schema.Unit) (float64, error) {
	notation := notations[unit]
	if parts := amountPattern.FindStringSubmatch(strings.TrimSpace(text)); parts != nil && len(text) < 100 {
		// Exact arithmetic, so that 4.35ms admits exactly 4350000 ns.
		number, _ := new(big.Rat).SetString(parts[1])
		if number.Sign() == 0 && parts[2] == "" {
			return 0, nil
		}
		for _, suffixes := range [][]suffix{notation.written, notation.others} {
			for _, suffix := range suffixes {
				if strings.EqualFold(suffix.name, parts[2]) {
					amount, _ := number.Mul(number, big.NewRat(suffix.size, 1)).Float64()
					return amount, nil
				}
			}
		}
	}
	return 0, fmt.Errorf("cannot read %.60q; write %s", text, notation.example)
}

// scale expresses an amount in the largest written unit that it fills.
func scale(amount float64, unit schema.Unit) (float64, string) {
	suffixes := notations[unit].written
	best := suffixes[0]
	for _, suffix := range suffixes {
		if math.Abs(amount) >= float64(suffix.size) {
			best = suffix
		}
	}
	return amount / float64(best.size), best.name
}

func formatAmount(amount float64, unit schema.Unit) string {
	number, name := scale(amount, unit)
	return strconv.FormatFloat(number, 'g', 4, 64) + name
}
