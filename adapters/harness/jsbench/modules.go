package jsbench

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// maxModuleBytes leaves out bundles and generated data.
const maxModuleBytes = 1 << 20

// trait is a set of things that a module's text shows.
type trait uint

const (
	usesTinybench trait = 1 << iota
	usesMitata
	usesVitestBench
	inSource
	takesBench
	callsAdd
	callsBench
	callsRun
	exports
)

func (t trait) has(all trait) bool { return t&all == all }

// importOf matches an import or require of a package that is not for types alone.
func importOf(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^\s*(import|export)\s*(\w+\s*,\s*)?(\{[^}]*\}|\*(\s*as\s+\w+)?|\w+)\s*from|^[^"'` + "`" + `\n]*\b(require|import)\s*\()\s*["']` + name + `["']`)
}

// signs are tried only on a text that holds their word, which is much quicker to look for.
var signs = []struct {
	trait   trait
	word    string
	pattern *regexp.Regexp
}{
	{usesTinybench, "tinybench", importOf("tinybench")},
	{usesMitata, "mitata", importOf("mitata")},
	{usesVitestBench, "vitest", regexp.MustCompile(`(?m)^\s*import\s*\{[^}]*\bbench\b[^}]*\}\s*from\s*["']vitest["']`)},
	{usesVitestBench | inSource, "import.meta.vitest", regexp.MustCompile(`\{[^{}]*\bbench\b[^{}]*\}\s*=\s*import\.meta\.vitest`)},
	{takesBench, "bench", regexp.MustCompile(`\b(test|it)\b(?s:.*)(\(\s*\{[^{}]*\bbench\b[^{}]*\}[^()]*\)\s*(=>|\{)|\b(context|ctx)\.bench\b)`)},
	{callsAdd, ".add", regexp.MustCompile(`\.add\s*\(`)},
	{callsBench, "bench", regexp.MustCompile(`bench(\.\w+)?\s*\(|bench\s+as\s`)},
	{callsRun, "run", regexp.MustCompile(`run(Sync|Concurrently)?\s*\(|run\s+as\s`)},
	{exports, "export", regexp.MustCompile(`(?m)^\s*(export\b|module\.exports\b|exports\.)`)},
}

var (
	extensions     = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}
	generated      = []string{"dist", "coverage", "fixtures"}
	relativeImport = regexp.MustCompile(`(?:from|import|require)\s*\(?\s*["'](\.\.?(?:/[^"'\n]*)?)["']`)
	comment        = regexp.MustCompile(`(?m)^[ \t]*(//.*|/\*(?s:.*?)\*/)`)
)

type module struct {
	trait
	// imports are those by relative path, as keys of the same map.
	imports []string
}

// readModules gives the modules under dir by their paths, or none if no library is used there.
func readModules(ctx context.Context, dir string) (map[string]module, error) {
	texts, mentioned := map[string][]byte{}, false
	names, err := walk.Files(ctx, dir, generated...)
	for _, name := range names {
		if !slices.Contains(extensions, path.Ext(name)) {
			continue
		}
		// A link would list its module twice.
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() && info.Size() <= maxModuleBytes {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			texts[name] = bytes.TrimPrefix(text, []byte("\ufeff"))
			mentioned = mentioned || bytes.Contains(text, []byte("bench"))
		}
	}
	if err != nil || !mentioned {
		return nil, err
	}
	modules := make(map[string]module, len(texts))
	for name, text := range texts {
		modules[name] = parseModule(name, comment.ReplaceAll(text, nil), texts)
	}
	return modules, nil
}

func parseModule(name string, text []byte, known map[string][]byte) module {
	var m module
	for _, sign := range signs {
		if bytes.Contains(text, []byte(sign.word)) && sign.pattern.Match(text) {
			m.trait |= sign.trait
		}
	}
	for _, match := range relativeImport.FindAllSubmatch(text, -1) {
		target := path.Join(path.Dir(name), string(match[1]))
		// TypeScript names a module by what it compiles to.
		candidates := []string{target, strings.TrimSuffix(target, "js") + "ts"}
		for _, extension := range extensions {
			candidates = append(candidates, target+extension, path.Join(target, "index"+extension))
		}
		if at := slices.IndexFunc(candidates, func(c string) bool { return known[c] != nil }); at >= 0 && candidates[at] != name {
			m.imports = append(m.imports, candidates[at])
		}
	}
	return m
}

func traitsWithImports(name string, modules map[string]module) trait {
	var all trait
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		all |= modules[queue[0]].trait
		for _, imported := range modules[queue[0]].imports {
			if !seen[imported] {
				seen[imported], queue = true, append(queue, imported)
			}
		}
	}
	return all
}
