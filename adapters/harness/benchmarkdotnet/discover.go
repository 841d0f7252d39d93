package benchmarkdotnet

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

// benchmarkAttribute matches [Benchmark] in C# and F#, alone or in a list, at the start of a line.
var benchmarkAttribute = regexp.MustCompile(`(?m)^[ \t]*\[(?:.*[\[,])?<?\s*(?:BenchmarkDotNet\.Attributes\.)?Benchmark(?:Attribute)?\s*[\](,>]`)

var (
	projectExtensions = []string{".csproj", ".fsproj"}
	sourceExtensions  = []string{".cs", ".fs"}
	passedOver        = []string{"bin", "obj", "node_modules", "testdata", "vendor"}
)

// evidence is what the files of one project show.
type evidence struct {
	projects          []string
	marked, mentioned bool
}

// discover finds the projects whose own sources mark a benchmark, and that name BenchmarkDotNet.
func discover(ctx context.Context, dir string) ([]adapters.Found, error) {
	var all []*evidence
	if err := survey(ctx, os.DirFS(dir), ".", nil, false, &all); err != nil {
		return nil, err
	}
	var found []adapters.Found
	for _, e := range all {
		for _, project := range e.projects {
			if e.marked && e.mentioned {
				found = append(found, adapters.Found{Name: strings.TrimSuffix(path.Base(project), path.Ext(project)), Keys: map[string]any{"project": project}})
			}
		}
	}
	return found, nil
}

// survey credits each file to the nearest project above it. A Directory.Build.props
// that names BenchmarkDotNet does so for all the projects below.
func survey(ctx context.Context, files fs.FS, dir string, owner *evidence, inherited bool, all *[]*evidence) error {
	entries, _ := fs.ReadDir(files, dir) // What cannot be read cannot be built either.
	var projects []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if slices.Contains(projectExtensions, path.Ext(name)) {
			projects = append(projects, name)
		} else if strings.HasPrefix(entry.Name(), "Directory.Build.") {
			_, mentioned := inspect(files, name)
			inherited = inherited || mentioned
		}
	}
	if len(projects) > 0 {
		owner = &evidence{projects: projects, mentioned: inherited}
		*all = append(*all, owner)
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), ".") || slices.Contains(passedOver, entry.Name()):
		case entry.IsDir():
			if err := survey(ctx, files, name, owner, inherited, all); err != nil {
				return err
			}
		case owner != nil && (slices.Contains(sourceExtensions, path.Ext(name)) || slices.Contains(projects, name)):
			marked, mentioned := inspect(files, name)
			owner.marked, owner.mentioned = owner.marked || marked, owner.mentioned || mentioned
		}
	}
	return ctx.Err()
}

func inspect(files fs.FS, name string) (marked, mentioned bool) {
	content, _ := fs.ReadFile(files, name)
	return bytes.Contains(content, []byte("Benchmark")) && benchmarkAttribute.Match(content), bytes.Contains(content, []byte("BenchmarkDotNet"))
}
