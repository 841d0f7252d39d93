package schema

// Shards says which parts of a split plan a report holds.
type Shards struct {
	// Count is the number of parts that the plan was split into.
	Count int `json:"count"`
	// Held lists the parts in this report, counting from 1.
	Held []int `json:"held"`
	// Plan is a digest that all the shards of one run share.
	Plan string `json:"plan"`
}
