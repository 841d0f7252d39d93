package store

import (
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestTheFirstReleasesRevisionsGetLabels(t *testing.T) {
	report := &schema.Report{Runtimes: []schema.Runtime{{Name: "go@main@{1}"}, {Name: "go", Before: "go@main@{1}"}}}
	if Upgrade(report); report.Runtimes[0].Labels != (schema.Labels{Runtime: "go", Revision: "main@{1}"}) {
		t.Errorf("got %+v", report.Runtimes)
	}
}
