package revision

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// row is a contender of one side.
type row struct {
	suite.Contender
	of   suite.Case
	side *side
}

// rowKey is equal for the rows of two sides that are the same benchmark of the same package.
type rowKey struct {
	runtime      schema.Labels
	name, params string
}

func (r *row) key() rowKey {
	return rowKey{r.Runtime.Today(), r.FullName, (&schema.Result{Params: r.of.Params}).Key()}
}

func (r *row) fault() error { return cmp.Or(r.Err, r.Foreseen) }
func (r *row) works() bool  { return r != nil && r.fault() == nil }
func (r *row) skips() bool  { return r != nil && errors.Is(r.fault(), adapters.ErrSkipped) }

func (s *side) list(ctx context.Context) {
	s.unlisted, s.index = s.lister.Finish(ctx), map[rowKey]*row{}
	for _, each := range append(s.plan.Cases, s.plan.Unlisted...) {
		for _, contender := range each.Contenders {
			r := &row{contender, each, s}
			s.rows, s.index[r.key()] = append(s.rows, r), r
		}
	}
}

func (r *row) isParentOf(other *row) bool {
	rest, begins := strings.CutPrefix(other.FullName, r.FullName)
	return begins && r.Lists() && len(r.of.Params) == 0 && r.Runtime.Today() == other.Runtime.Today() && (rest == "" || rest[0] == '/' || strings.HasSuffix(r.FullName, "."))
}

// find gives the counterpart of another side's row. What fails or skips itself may be
// known only by the name of its parent, or of all that its harness lists.
func (s *side) find(other *row) *row {
	key := other.key()
	if r := s.index[key]; r != nil {
		return r
	}
	for _, r := range s.rows {
		switch {
		case r.Runtime.Today() != key.runtime:
		case r.fault() != nil && r.isParentOf(other):
			return r
		// A benchmark that has moved to another package keeps its name.
		case r.of.Benchmark == other.of.Benchmark && r.of.Key() == other.of.Key() && other.side.index[r.key()] == nil:
			return r
		}
	}
	return nil
}
