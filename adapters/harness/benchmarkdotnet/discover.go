package benchmarkdotnet

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// benchmarkAttribute matches [Benchmark] in C# and F#, alone or in a list, at the start of a line.
var benchmarkAttribute = regexp.MustCompile(`(?m)^[ \t]*\[(?:.*[\[,])?<?\s*(?:BenchmarkDotNet\.Attributes\.)?Benchmark(?:Attribute)?\s*[\](,>]`)

var (
	projectExtensions = []string{".csproj", ".fsproj"}
	sourceExtensions  = []string{".cs", ".fs"}
)

// evidence is what the files of one project show.
type evidence struct {
	projects          []string
	marked, mentioned bool
}

// discover finds the projects whose own sources mark a benchmark, and that name BenchmarkDotNet.
func discover(ctx context.Context, dir string) ([]adapters.Found, error) {
	all, err := survey(ctx, dir)
	var found []adapters.Found
	for _, e := range all {
		for _, project := range e.projects {
			if e.marked && e.mentioned {
				found = append(found, adapters.Found{Name: strings.TrimSuffix(path.Base(project), path.Ext(project)), Keys: map[string]any{"project": project}})
			}
		}
	}
	return found, err
}

// survey credits each file to the nearest project above it. A Directory.Build.props
// that names BenchmarkDotNet does so for all the projects below.
func survey(ctx context.Context, dir string) (all []*evidence, err error) {
	names, err := walk.Files(ctx, dir, "bin", "obj")
	owners, inherited := map[string]*evidence{}, map[string]bool{}
	for _, name := range names {
		if folder := path.Dir(name); slices.Contains(projectExtensions, path.Ext(name)) {
			if owners[folder] == nil {
				owners[folder] = new(evidence)
				all = append(all, owners[folder])
			}
			owners[folder].projects = append(owners[folder].projects, name)
		} else if strings.HasPrefix(path.Base(name), "Directory.Build.") {
			_, mentioned := inspect(dir, name)
			inherited[folder] = inherited[folder] || mentioned
		}
	}
	for _, name := range names {
		if !slices.Contains(sourceExtensions, path.Ext(name)) && !slices.Contains(projectExtensions, path.Ext(name)) {
			continue
		}
		var owner *evidence
		for folder := name; folder != "."; {
			folder = path.Dir(folder)
			if owner = cmp.Or(owner, owners[folder]); owner != nil && inherited[folder] {
				owner.mentioned = true
			}
		}
		if owner != nil {
			marked, mentioned := inspect(dir, name)
			owner.marked, owner.mentioned = owner.marked || marked, owner.mentioned || mentioned
		}
	}
	return all, err
}

func inspect(dir, name string) (marked, mentioned bool) {
	content, _ := os.ReadFile(filepath.Join(dir, name)) // What cannot be read cannot be built either.
	return bytes.Contains(content, []byte("Benchmark")) && benchmarkAttribute.Match(content), bytes.Contains(content, []byte("BenchmarkDotNet"))
}
