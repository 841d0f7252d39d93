package suite

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

// mostTextBytes leaves out a generated or bundled file, which nobody would read.
const mostTextBytes = 256 << 10

// classIn is a function that lies somewhere in a folder of sources.
type classIn struct{ folder, function string }

func classOf(item yamlfile.Node) classIn {
	folder, err := item.Get("sources").Text()
	if err != nil {
		return classIn{}
	}
	function, _ := item.Get("function").Text()
	return classIn{item.Resolve(folder), function}
}

// file is the one that is named after the function's class, if any is.
func (c classIn) file() (found string) {
	_ = filepath.WalkDir(c.folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains("."+c.function, "."+strings.TrimSuffix(entry.Name(), filepath.Ext(path))+".") {
			found = path
			return fs.SkipAll
		}
		return nil // What cannot be read is not shown.
	})
	return found
}

// Texts reads the files that hold today's benchmarks, for a built-in suite or where ShowsSources asks for them.
func (p *Plan) Texts() (sources []schema.Source) {
	if !p.Builtin && !p.ShowsSources {
		return nil
	}
	for _, c := range p.Cases {
		for _, contender := range c.Contenders {
			if contender.Runtime.Labels.Revision == "" {
				sources = p.withText(sources, cmp.Or(contender.Source, contender.class.file()), c.Benchmark)
			}
		}
	}
	return sources
}

func (p *Plan) withText(sources []schema.Source, file, benchmark string) []schema.Source {
	path, _ := filepath.Rel(p.Dir, file)
	i := slices.IndexFunc(sources, func(s schema.Source) bool { return s.Path == filepath.ToSlash(path) })
	if i < 0 {
		text, err := os.ReadFile(file)
		if err != nil || len(text) > mostTextBytes {
			return sources
		}
		i, sources = len(sources), append(sources, schema.Source{Path: filepath.ToSlash(path), Text: string(text)})
	}
	if !slices.Contains(sources[i].Benchmarks, benchmark) {
		sources[i].Benchmarks = append(sources[i].Benchmarks, benchmark)
	}
	return sources
}
