package jsbench

import (
	"context"
	"path/filepath"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
)

// companies holds the benchmarks that use what earlier ones leave behind. All revisions and
// runtimes heed what any one has found, or the difference could pass for a change in the code.
var companies sync.Map

// survey looks for them once in a file, as hooks/company.mjs describes.
func (s *script) survey(ctx context.Context, job adapters.Job) {
	s.surveyed.Do(func() {
		if len(s.listing().Entries) < 2 {
			return
		}
		found, _ := s.run(ctx, job, request{Action: "survey"}) // What fails here fails again when it is measured.
		for id := range found.Company {
			companies.Store([2]string{filepath.Base(s.source), id}, true)
		}
	})
}

func (s *script) needsCompany(id string) bool {
	_, needs := companies.Load([2]string{filepath.Base(s.source), id})
	return needs
}
