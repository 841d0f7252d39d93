package node

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

const maxCompileErrors = 10

func isTypeScript(path string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts", ".tsx"}, filepath.Ext(path))
}

// compileProject compiles a source and the project's modules that it imports, one by one.
// A bundle would be simpler, but turns each top-level const into a var, which V8 does not fold.
func compileProject(source, nodeVersion string) (overlay, error) {
	graph := &importGraph{modules: overlay{source: {}}}
	bundle := api.Build(api.BuildOptions{
		EntryPoints: []string{source}, Bundle: true, Platform: api.PlatformNode, Format: api.FormatESModule,
		Conditions: []string{}, // Without esbuild's own "module", which Node.js does not know.
		Plugins:    []api.Plugin{{Name: "imports", Setup: graph.record}}, AbsWorkingDir: filepath.Dir(source),
	})
	if err := compileError(bundle.Errors, filepath.Dir(source)); err != nil {
		return nil, err
	}
	for path, module := range graph.modules {
		if isTypeScript(path) || slices.Contains([]string{".jsx", ".json"}, filepath.Ext(path)) {
			var err error
			if module.Code, module.Format, err = compile(path, api.Engine{Name: api.EngineNode, Version: nodeVersion}); err != nil {
				return nil, err
			}
		}
	}
	return graph.modules, nil
}

// importGraph notes how esbuild resolves each name, which takes in the paths of tsconfig.json.
type importGraph struct {
	mutex   sync.Mutex
	modules overlay
}

func (g *importGraph) record(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if args.PluginData == g || args.Kind == api.ResolveEntryPoint {
			return api.OnResolveResult{}, nil
		}
		found := build.Resolve(args.Path, api.ResolveOptions{Importer: args.Importer, ResolveDir: args.ResolveDir, Kind: args.Kind, PluginData: g})
		if len(found.Errors) > 0 {
			return api.OnResolveResult{}, nil // esbuild tries again, and reports it with its place.
		}
		extension := filepath.Ext(found.Path)
		nodeLoadsIt := extension == ".node" || extension == ".wasm" || extension == ".json" && args.Kind == api.ResolveJSRequireCall
		if found.External || nodeLoadsIt || isInstalled(found.Path) {
			return api.OnResolveResult{External: true}, nil
		}
		g.add(args.Importer, args.Path, found.Path)
		return api.OnResolveResult{}, nil
	})
}

func (g *importGraph) add(importer, name, path string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, file := range []string{importer, path} {
		if g.modules[file] == nil {
			g.modules[file] = &prepared{}
		}
	}
	if g.modules[importer].Imports == nil {
		g.modules[importer].Imports = map[string]string{}
	}
	g.modules[importer].Imports[name] = path
}

// compile leaves imports as they are, and adds a source map. As in Node.js, a file is
// an ES module if its name, its package or its syntax says so.
func compile(path string, engines ...api.Engine) (code, format string, err error) {
	options := api.BuildOptions{
		EntryPoints: []string{path}, Outfile: path + ".js", AbsWorkingDir: filepath.Dir(path), Metafile: true,
		Platform: api.PlatformNode, Engines: engines, Sourcemap: api.SourceMapInline, SourcesContent: api.SourcesContentExclude,
	}
	switch filepath.Ext(path) {
	case ".cts":
		options.Format, format = api.FormatCommonJS, commonJS
	case ".json":
		options.Format, format = api.FormatESModule, esModule
	}
	result := api.Build(options)
	if err := compileError(result.Errors, filepath.Dir(path)); err != nil {
		return "", "", err
	}
	if format == "" {
		format, err = formatOf(result.Metafile, filepath.Base(path))
	}
	return string(result.OutputFiles[0].Contents), format, err
}

func formatOf(metafile, name string) (string, error) {
	var facts struct {
		Inputs map[string]struct{ Format string }
	}
	err := json.Unmarshal([]byte(metafile), &facts)
	if facts.Inputs[name].Format == "esm" {
		return esModule, err
	}
	return commonJS, err
}

func compileError(messages []api.Message, dir string) error {
	if len(messages) == 0 {
		return nil
	}
	var lines []string
	for _, message := range messages[:min(len(messages), maxCompileErrors)] {
		if at := message.Location; at != nil {
			message.Text = fmt.Sprintf("%s:%d:%d: %s", filepath.Join(dir, at.File), at.Line, at.Column+1, message.Text)
		}
		lines = append(lines, message.Text)
	}
	return &cache.CompileError{Tool: "esbuild", Message: strings.Join(lines, "\n")}
}
