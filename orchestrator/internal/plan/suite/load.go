// Package suite turns a suite file, and the flags that narrow it, into a plan.
//
// A suite is written the short way: each benchmark once, with lists of params and
// an implementation for each language. A [Plan] is that multiplied out. Every
// combination of a benchmark's params is a [Case], and every implementation on
// every runtime that can run it is a [Contender] of that case. Contenders of one
// case are measured together and compared with each other.
//
// Everything that can be wrong with a file is found here, with its line, before
// anything is built.
package suite

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/changes"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

// DefaultFile is the suite that is used when none is named.
const DefaultFile = "orchestrate.yaml"

// Options are what a command adds to a suite file. All but Adapters may be empty.
type Options struct {
	Adapters []*adapters.Adapter
	// Preset replaces the one that the suite names.
	Preset string
	// Runtimes selects among the suite's runtimes, or names bare adapters. Either may
	// have a version and arguments, as in "java@25 -XX:+UseZGC".
	Runtimes []string
	// Params replace the values of the suite's params, as in "n=100,5000".
	Params []string
	// Threads replace the thread counts of every benchmark, as in "1,2,4".
	Threads     []string
	SharedState bool
	// Concurrency lists how many calls to keep in flight, as in "1,64".
	Concurrency []string
	// Filter is a regular expression that selects benchmarks, and Exclude one that leaves some out.
	Filter, Exclude string
	Baseline        string
	// Earlier is for the suite of an earlier revision, in which the options may select nothing.
	Earlier bool
	// Changes, if set, keeps what revisions run alike from being listed in full or measured.
	Changes *changes.Finder

	borrowed bool
}

// Open finds and reads a suite, and checks its version and top-level keys. The
// name is a file, a folder that holds DefaultFile, or "builtin:" and the name of
// a built-in suite. Without a name it is DefaultFile if that exists, and else the
// default built-in suite.
func Open(name string) (file *File, root yamlfile.Node, id schema.Suite, err error) {
	path, builtin, err := locate(name)
	if err != nil {
		return nil, root, id, err
	}
	if root, err = yamlfile.Read(path); err != nil {
		return nil, root, id, err
	}
	id = identify(cmp.Or(builtin, filepath.Base(path)), root)
	file, err = decodeFile(root)
	return file, root, id, err
}

// Load opens a suite and multiplies it out.
func Load(name string, options Options) (*Plan, error) {
	file, root, id, err := Open(name)
	if err != nil {
		return nil, err
	}
	return planOf(file, root, id, options)
}

// Parse is Load for a suite that is not on disk. Its paths are relative to dir.
func Parse(name, dir string, content []byte, options Options) (*Plan, error) {
	root, err := yamlfile.Parse(name, dir, content)
	if err != nil {
		return nil, err
	}
	file, err := decodeFile(root)
	if err != nil {
		return nil, err
	}
	return planOf(file, root, identify(name, root), options)
}

func identify(name string, root yamlfile.Node) schema.Suite {
	return schema.Suite{Name: name, Digest: fmt.Sprintf("%x", sha256.Sum256(root.FileContent()))}
}

func planOf(file *File, root yamlfile.Node, id schema.Suite, options Options) (*Plan, error) {
	switch {
	case len(file.Benchmarks.Items()) > 0:
	case file.Monitor.Present():
		return nil, root.Errorf("this suite has load scripts and no benchmarks; run it with orchestrate monitor")
	default:
		return nil, root.Errorf("this suite has no benchmarks; orchestrate init writes an example")
	}
	if len(options.Params) > 0 {
		// Other params make another suite, which must not be resumed or merged with this one.
		id.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s %q", id.Digest, slices.Sorted(slices.Values(options.Params)))))
	}
	if len(options.Threads) > 0 || options.SharedState {
		id.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s threads %q %v", id.Digest, options.Threads, options.SharedState)))
	}
	if len(options.Concurrency) > 0 {
		id.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s concurrency %q", id.Digest, options.Concurrency)))
	}
	plan := &Plan{Suite: id, Title: file.Title, Dir: root.Dir(), Builtin: strings.HasPrefix(id.Name, builtinPrefix), Options: options, content: root.FileContent()}
	if err := plan.fill(file, options); err != nil {
		return nil, err
	}
	return plan, nil
}

func (p *Plan) fill(file *File, options Options) (err error) {
	if p.Settings, err = settingsOf(file, options.Preset); err != nil {
		return err
	}
	if p.Filter, err = NewFilter(options.Filter, options.Exclude); err != nil {
		return err
	}
	if p.Fixtures, err = FixturesOf(file); err != nil {
		return err
	}
	runtimes, err := newRuntimeSet(file, options.Adapters, p.Builtin)
	if err != nil {
		return err
	}
	runtimes.borrowed = options.borrowed
	selected, err := runtimes.choose(options.Runtimes, options.Earlier)
	if err != nil {
		return err
	}
	params, err := ParseParams(options.Params)
	if err != nil {
		return err
	}
	if p.Cases, err = casesOf(file, runtimes, params); err != nil {
		return err
	}
	if err := p.multiplyByConcurrency(options.Concurrency); err != nil {
		return err
	}
	p.Runtimes = runtimes.withVariants()
	if p.Baseline, err = p.baselineOf(file, runtimes); err != nil {
		return err
	}
	if err := p.narrow(selected, options); err != nil || options.Earlier {
		return err
	}
	return p.checkParamsUsed(params)
}

// ReadIn reads this plan's suite as if it lay in the same folder of an earlier tree.
func (p *Plan) ReadIn(dir string) (*Plan, error) {
	options := p.Options
	options.Earlier, options.borrowed = true, true
	return Parse(p.Suite.Name, dir, p.content, options)
}

// locate finds the file that a name stands for. builtin is the full name of a
// built-in suite, and empty for any other.
func locate(name string) (path, builtin string, err error) {
	if name == "" {
		if path, found := FileIn("."); found {
			return path, "", nil
		}
		name = defaultBuiltin
	}
	if builtin = strings.ToLower(name); strings.HasPrefix(builtin, builtinPrefix) {
		path, err = unpackBuiltin(builtin)
		return path, builtin, err
	}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", "", fmt.Errorf("the suite %s does not exist; orchestrate init writes one, and the built-in ones are %s", name, strings.Join(builtinNames(), ", "))
	case err != nil || !info.IsDir():
		return name, "", err
	}
	path, found := FileIn(name)
	if !found {
		return "", "", fmt.Errorf("the folder %s holds no %s; name the suite file itself", name, DefaultFile)
	}
	return path, "", nil
}

// FileIn finds the suite that a folder stands for.
func FileIn(dir string) (path string, found bool) {
	for _, name := range []string{DefaultFile, "orchestrate.yml"} {
		path = filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return path, true
		}
	}
	return "", false
}
