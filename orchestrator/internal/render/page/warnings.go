package page

import (
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// warnings gives each result's warnings a place of their own, to which its figures link.
type warnings struct {
	// Shared are true of every result.
	Shared []document.Remark
	Rows   []*rowWarning
	of     map[*schema.Result]*rowWarning
}

type rowWarning struct {
	Name, Anchor string
	Remarks      []document.Remark
	// Caution is empty if the warnings only explain the figure.
	Caution string
}

func newWarnings(x *document.Index) warnings {
	_, notes := x.Noted(true)
	w := warnings{Shared: notes.Shared, of: map[*schema.Result]*rowWarning{}}
	for _, result := range x.All() {
		remarks := notes.Of(result)
		if x.Caution(result) != "" {
			// Its reason may be one that it shares with all.
			remarks = slices.Concat(remarks, w.Shared)
		}
		if len(remarks) > 0 {
			w.of[result] = &rowWarning{x.Subject(result), "w" + strconv.Itoa(len(w.Rows)+1), remarks, x.Caution(result)}
			w.Rows = append(w.Rows, w.of[result])
		}
	}
	return w
}

// Count is the text of the link from the top of the page.
func (w warnings) Count() string {
	var own, shared string
	if len(w.Rows) > 0 {
		own = "Warnings on " + document.Plural(len(w.Rows), "result")
	}
	if len(w.Shared) > 0 {
		shared = document.Plural(len(w.Shared), "warning") + " on all results"
	}
	return document.Join(", and ", own, shared)
}
