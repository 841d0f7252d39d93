// Package sources turns source files that are named on the command line into a suite.
// It is not an API.
//
// The files are one benchmark. Each adapter says which files it takes and which
// functions they have; this package picks among those, and writes the choice down as
// the text of a suite. So a line and the suite that orchestrate init saves for it
// cannot differ, and nothing later needs to know that there was no suite file.
package sources

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// Line is what a command line says of its files.
type Line struct {
	Paths []string
	// Functions, Runtimes and Params are the values of the flags of those names.
	Functions, Runtimes, Params []string
	Adapters                    []*adapters.Adapter
	// Note, if set, is told of a choice that the user may not expect.
	Note func(string)
}

// file is one of a line's paths.
type file struct {
	// typed is the path as the user gave it, and path leads there from the current folder.
	typed, path  string
	via          *adapters.Adapter
	declared     []adapters.Declared
	chosen       []adapters.Declared
	setup, reset *adapters.Declared
}

// Takes says whether a path has the name of a source file. A folder may be called vue.js.
func Takes(path string, catalog []*adapters.Adapter) bool {
	info, err := os.Stat(path)
	return adapterFor(path, catalog) != nil && (err != nil || !info.IsDir())
}

// Open plans a line. Its runtimes and params take the place of those of options.
func Open(line Line, options suite.Options) (*suite.Plan, error) {
	text, err := Suite(line)
	if err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	options.Runtimes, options.Params = nil, nil
	plan, err := suite.Parse(strings.Join(line.Paths, " "), dir, text, options)
	if err != nil {
		return nil, err
	}
	plan.OfFiles = true
	named, err := suite.RuntimesOf(line.Runtimes, line.Adapters)
	// A file asks for no runtime by name, so the others are measured if its own is missing.
	for _, runtime := range plan.Runtimes {
		runtime.Named = options.Baseline != "" && runtime.Name == plan.Baseline ||
			slices.ContainsFunc(named, func(other *suite.Runtime) bool { return other.Name == runtime.Labels.Runtime })
	}
	return plan, err
}

// Suite is the text of the suite that a line stands for, to lie in the current folder.
func Suite(line Line) ([]byte, error) {
	params, err := suite.ParseParams(line.Params)
	if err != nil {
		return nil, err
	}
	var files []*file
	for _, path := range line.Paths {
		f, err := read(path, line.Adapters)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(files, func(other *file) bool { return other.path == f.path }) {
			return nil, suite.Correct(fmt.Errorf("%s is named twice", path), path)
		}
		files = append(files, f)
	}
	runtimes, err := runtimesOf(files, line)
	if err != nil {
		return nil, err
	}
	if err := choose(files, line, len(params)); err != nil {
		return nil, err
	}
	if params, err = arrange(params, files, line); err != nil {
		return nil, err
	}
	return write(files, runtimes, params, line.Functions)
}

func adapterFor(path string, catalog []*adapters.Adapter) *adapters.Adapter {
	for _, adapter := range catalog {
		if adapter.Files != nil && slices.Contains(adapter.Files.Extensions, strings.ToLower(filepath.Ext(path))) {
			return adapter
		}
	}
	return nil
}

func read(path string, catalog []*adapters.Adapter) (*file, error) {
	f := &file{typed: path, path: fromHere(path), via: adapterFor(path, catalog)}
	if !Takes(path, catalog) {
		var extensions []string
		for _, adapter := range catalog {
			if adapter.Files != nil {
				extensions = append(extensions, adapter.Files.Extensions...)
			}
		}
		slices.Sort(extensions)
		return nil, fmt.Errorf("%s is no source file; name one suite, or files that end in %s", path, strings.Join(slices.Compact(extensions), ", "))
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notThere(path)
	} else if err != nil {
		return nil, err
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	if f.declared, err = f.via.Files.Functions(path, text); err != nil && !strings.HasPrefix(err.Error(), path+":") {
		err = fmt.Errorf("%s: %w", path, err)
	} else if err == nil && len(f.declared) == 0 {
		err = fmt.Errorf("%s has no public function to measure", path)
	}
	return f, err
}

// fromHere makes a path relative, so that it also leads to the file of an earlier revision.
func fromHere(path string) string {
	if dir, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

func notThere(path string) error {
	folder, name := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	alike := lists.Filter(lists.Map(entries, fs.DirEntry.Name), func(other string) bool { return strings.EqualFold(filepath.Ext(other), filepath.Ext(name)) })
	err := fmt.Errorf("the file %s does not exist", path)
	if near, found := phrase.Nearest(name, alike); found {
		return suite.Correct(err, path, folder+near)
	}
	return err
}

// runtimesOf gives each language the runtimes that flags name for it, or else its usual one.
func runtimesOf(files []*file, line Line) ([]*suite.Runtime, error) {
	named, err := suite.RuntimesOf(line.Runtimes, line.Adapters)
	if err != nil {
		return nil, err
	}
	for _, runtime := range named {
		if !slices.ContainsFunc(files, func(f *file) bool { return f.via.Key == runtime.Via.Key }) {
			return nil, suite.Correct(fmt.Errorf("none of these files runs on %s", runtime.Name), runtime.Name)
		}
	}
	var runtimes []*suite.Runtime
	for _, f := range files {
		serves := func(runtime *suite.Runtime) bool { return runtime.Via.Key == f.via.Key }
		switch {
		case slices.ContainsFunc(runtimes, serves):
		case slices.ContainsFunc(named, serves):
			runtimes = append(runtimes, lists.Filter(named, serves)...)
		default:
			runtimes = append(runtimes, &suite.Runtime{Via: f.via, Runtime: adapters.Runtime{Name: f.via.Name}})
		}
	}
	return runtimes, nil
}
