package schema

// MostRanked limits the places of a ranking, since its pairs grow with their square.
const MostRanked = 50

// Ranking orders peers that have the same thread count, by the report's metric.
type Ranking struct {
	// Benchmarks are the titles of those on which every ranked contender has a usable
	// figure, and LeftOut of the others. Where benchmarks are themselves variants, each
	// combination of params has a ranking of its own, and is its one title.
	Benchmarks []string `json:"benchmarks,omitempty"`
	LeftOut    []string `json:"left_out,omitempty"`
	// Places rise by Value. There are none unless two contenders can be ranked.
	Places []Place `json:"places,omitempty"`
	// Pairs compare the first place with each later one, then the second, and so on.
	Pairs []Pair `json:"pairs,omitempty"`
	// Unranked names those with too few usable figures.
	Unranked []string `json:"unranked,omitempty"`
	// Challengers names the unranked whose time is only an upper bound, and one that is not
	// shown to be above the first place's. While there is any, the ranking has no winner.
	Challengers []string `json:"challengers,omitempty"`
	// Beyond counts those that come after the first MostRanked.
	Beyond int `json:"beyond,omitempty"`
}

// Place is one contender of a ranking.
type Place struct {
	// Name is the Runtime, or the results' Variant where those are compared.
	Name    string `json:"name"`
	Runtime string `json:"runtime"`
	// Rank is 1 more than the number of contenders that have a verdict over this one, or
	// the rank of the next place if that is lower. So it never falls as Value rises.
	Rank int `json:"rank"`
	// Value is the geometric mean of its figures.
	Value float64 `json:"value"`
}

// Pair compares two places over all the benchmarks of their ranking.
type Pair struct {
	// First and Second are indexes into the places.
	First  int `json:"first"`
	Second int `json:"second"`
	// Ratio is the geometric mean of the first's figures over the second's. It is
	// absent if on some benchmark only one of the two is zero.
	Ratio float64 `json:"ratio,omitzero"`
	// Interval and AdjustedP need several processes in every result. The correction is for all pairs.
	Interval  *Interval `json:"interval,omitempty"`
	AdjustedP *float64  `json:"adjusted_p,omitempty"`
	// Verdict is on the first. A difference also needs verdicts on half of the
	// benchmarks, one of which agrees with it.
	Verdict Verdict `json:"verdict" jsonschema:"enum=faster,enum=slower,enum=same,enum=unclear"`
	// Withheld says why the verdict is unclear, though the interval leaves out 1.
	Withheld string `json:"withheld,omitempty"`
	// Wins and Losses count the benchmarks on which the first has the verdict faster, and slower.
	Wins   int `json:"wins,omitempty"`
	Losses int `json:"losses,omitempty"`
	// FirstLoss is the title of one of the latter.
	FirstLoss string `json:"first_loss,omitempty"`
}

// The reasons to withhold the verdict on a geometric mean.
const (
	// WithheldByChance means that among so many comparisons, one such interval may be chance.
	WithheldByChance = "many-comparisons"
	// WithheldFewVerdicts means that most benchmarks have no verdict, or none agrees with the mean.
	WithheldFewVerdicts = "few-verdicts"
	// WithheldMixed means that each side wins somewhere, and one benchmark could turn the mean around.
	WithheldMixed = "mixed"
)
