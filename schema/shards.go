package schema

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the most parts that a plan can be split into.
const MaxShards = 10000

// Shards says which parts of a split plan a report holds.
type Shards struct {
	// Count is the number of parts that the plan was split into.
	Count int `json:"count" jsonschema:"minimum=1,maximum=10000"`
	// Held lists the parts in this report in rising order, counting from 1.
	Held []int `json:"held"`
	// Plan is a digest that all the shards of one run share.
	Plan string `json:"plan"`
	// Order names every benchmark of the whole plan, in the suite's order.
	Order []string `json:"order,omitempty"`
	// Seeds gives, after a merge, the seed of each part by its number.
	Seeds map[int]int64 `json:"seeds,omitempty"`
}

// String gives "shard 2 of 4" or "shards 1, 3 of 4", and "the whole plan" for nil.
func (s *Shards) String() string {
	if s == nil {
		return "the whole plan"
	}
	numbers := make([]string, len(s.Held))
	for i, held := range s.Held {
		numbers[i] = strconv.Itoa(held)
	}
	noun := "shards"
	if len(s.Held) == 1 {
		noun = "shard"
	}
	return fmt.Sprintf("%s %s of %d", noun, strings.Join(numbers, ", "), s.Count)
}
