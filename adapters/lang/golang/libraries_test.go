package golang_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

// The released module is one that this project has downloaded already.
func TestLinkedModulesAreNamed(t *testing.T) {
	sums, err := os.ReadFile("../../../go.sum")
	if err != nil {
		t.Fatal(err)
	}
	released := regexp.MustCompile(`github.com/dustin/go-humanize v\S+`).FindString(string(sums))
	dir := adaptertest.Tree(t, map[string]string{
		"go.sum":     string(sums),
		"go.mod":     "module app\ngo 1.25\nrequire example.com/dep v1.0.0\nreplace example.com/dep => ./dep\nrequire " + released,
		"app.go":     "package app\nimport (\"example.com/dep\"; \"github.com/dustin/go-humanize\")\nfunc Run() string { return humanize.Comma(dep.N) }",
		"dep/go.mod": "module example.com/dep",
		"dep/dep.go": "package dep\nconst N = 1000",
	})
	contender(dir, "app.go", named("Run")).Uses(t, "example.com/dep", released)
}
