// Package discover finds the benchmarks that a project already has, and their names.
//
// It takes two steps, of which only the second is dear. [Open] asks every adapter
// what it recognises in a folder, and writes the answers down as a suite. So a
// project without a suite file becomes a plan in the same way as one with, and
// orchestrate init has only to save that text.
//
// An entry of any suite may stand for all that another harness holds. [List] builds
// those and asks each for its names, so that the plan ends with one case for each
// benchmark. Filters, shards, limits and the pairing of revisions come after it, and
// need not know where a name came from.
package discover

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Everything is the target for all benchmarks in and below the current folder.
const Everything = "./..."

// ErrNone is wrapped by the error for a folder in which no adapter finds a benchmark.
var ErrNone = errors.New("no benchmarks were found")

// Open plans a target: a suite as [suite.Load] takes it, or else a folder to search,
// which either ends in "/..." or holds no suite.
func Open(ctx context.Context, target string, options suite.Options) (*suite.Plan, error) {
	dir, search := strings.CutSuffix(target, "...")
	if search = search && (dir == "" || os.IsPathSeparator(dir[len(dir)-1])); search {
		dir = filepath.Clean(dir)
		if !isFolder(dir) {
			return nil, fmt.Errorf("%s searches the folder %s, which does not exist", target, dir)
		}
	} else if _, hasSuite := suite.FileIn(target); hasSuite || !isFolder(target) {
		return suite.Load(target, options)
	} else {
		dir = target
	}
	return In(ctx, dir, options)
}

// In plans the benchmarks in and below a folder, whether or not it has a suite.
func In(ctx context.Context, dir string, options suite.Options) (*suite.Plan, error) {
	text, problems, err := Suite(ctx, dir, options.Adapters)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	plan, err := suite.Parse(Everything, absolute, text, options)
	if err != nil {
		return nil, err
	}
	plan.Discovered = true
	for _, problem := range problems {
		plan.Warnings = append(plan.Warnings, notListed(problem))
	}
	return plan, nil
}

// Suite is the text of a suite, to lie in dir, for the benchmarks in and below it.
// problems are those of adapters that could not search, which do not stop the others.
func Suite(ctx context.Context, dir string, catalog []*adapters.Adapter) (text []byte, problems []error, err error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, nil, err
	}
	type entry struct {
		Name           string                    `yaml:"name"`
		Implementation map[string]map[string]any `yaml:",inline"`
	}
	var entries []entry
	var searched []string
	taken := map[string]bool{}
	for _, adapter := range catalog {
		if adapter.Discover == nil {
			continue
		}
		searched = append(searched, adapter.Name)
		all, err := adapter.Discover(ctx, absolute)
		if err != nil {
			problems = append(problems, fmt.Errorf("searching for %s benchmarks: %w", adapter.Name, err))
		}
		for _, found := range all {
			entries = append(entries, entry{freeName(found.Name, adapter, taken), map[string]map[string]any{adapter.Key: found.Keys}})
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case len(entries) == 0 && len(problems) > 0:
		return nil, nil, errors.Join(problems...)
	case len(entries) == 0:
		if err := otherHarness(ctx, absolute); err != nil {
			return nil, nil, err
		}
		return nil, nil, fmt.Errorf("%w in or below %s, which holds no %s and nothing for %s; name a suite file, or write one with orchestrate init",
			ErrNone, absolute, suite.DefaultFile, strings.Join(searched, ", "))
	}
	content := bytes.NewBufferString("# Each entry runs all that its harness lists there, under the harness's names.\nversion: 1\n")
	encoder := yaml.NewEncoder(content)
	encoder.SetIndent(2)
	err = errors.Join(encoder.Encode(map[string]any{"benchmarks": entries}), encoder.Close())
	return content.Bytes(), problems, err
}

// freeName keeps apart two harnesses in one folder.
func freeName(wanted string, adapter *adapters.Adapter, taken map[string]bool) string {
	if strings.Trim(wanted, "./ ") == "" {
		wanted = adapter.Name
	}
	name := wanted
	for i := 2; taken[name]; i++ {
		name = fmt.Sprint(wanted, "-", i)
	}
	taken[name] = true
	return name
}

func notListed(cause error) schema.Warning {
	return schema.Warning{
		Code: "not-listed", Message: "some benchmarks may be left out: " + cause.Error(),
		Advice: "the rows that are shown can be used. Fix that error, or search a narrower folder",
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
