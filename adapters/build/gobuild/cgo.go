package gobuild

import (
	"cmp"
	"context"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// Go's build IDs cover a package's own folder, but not what the C compiler and the
// linker read elsewhere. So those two are asked.

const headersMark = " -DORCHESTRATE_HEADERS_"

type cgoPackage struct {
	Dir                                                           string
	Standard                                                      bool
	CgoFiles, CFiles, CXXFiles                                    []string
	CgoCPPFLAGS, CgoCFLAGS, CgoCXXFLAGS, CgoLDFLAGS, CgoPkgConfig []string
}

// cToolchain holds the settings of go env.
type cToolchain struct {
	tool     cache.Compiler
	settings map[string]string
}

// addCgoInputs adds the headers and static libraries of a build to its key. Since Go's
// own cache overlooks those headers too, the builder gains a flag that changes with them.
func (b *Builder) addCgoInputs(ctx context.Context, k *cache.Key) error {
	c := cToolchain{tool: b.tool}
	c.tool.Args = strings.Fields("env -json CC PKG_CONFIG CGO_CPPFLAGS CGO_CFLAGS CGO_LDFLAGS")
	settings, envErr := c.tool.Run(ctx)
	listing, err := b.list(ctx, "-json=Dir,Standard,CgoFiles,CFiles,CXXFiles,CgoCPPFLAGS,CgoCFLAGS,CgoCXXFLAGS,CgoLDFLAGS,CgoPkgConfig")
	if err := cmp.Or(envErr, err, json.Unmarshal([]byte(settings), &c.settings)); err != nil {
		return err
	}
	var headers []string
	for packages := json.NewDecoder(strings.NewReader(listing)); packages.More(); {
		var p cgoPackage
		if err := packages.Decode(&p); err != nil {
			return err
		}
		if c.tool.Dir = p.Dir; !p.Standard && len(p.CgoFiles) > 0 {
			found, err := c.headers(ctx, p)
			if err != nil {
				return err
			}
			headers = append(headers, found...)
			k.Files(c.libraries(ctx, p)...)
		}
	}
	if len(headers) == 0 {
		return ctx.Err()
	}
	digest, err := cache.NewKey("headers").Files(headers...).Digest()
	k.Text(digest)
	b.tool.Env = append(slices.Clone(b.tool.Env), "CGO_CPPFLAGS="+c.settings["CGO_CPPFLAGS"]+headersMark+digest[:16])
	return err
}

// ask gives what a tool prints. If it fails, so will the build, which says why.
func (c cToolchain) ask(ctx context.Context, setting string, args ...string) string {
	command := c.words(setting)
	if len(command) == 0 {
		return ""
	}
	c.tool.Path, c.tool.Args = command[0], append(command[1:], args...)
	output, _ := c.tool.Run(ctx)
	return strings.TrimSpace(output)
}

func split(line string) []string {
	words, _ := shellquote.Split(line)
	return words
}

// makeToShell respells the paths in a rule for make.
var makeToShell = strings.NewReplacer("$$", "$", "'", `\'`, `"`, `\"`, "\r", "")

func (c cToolchain) words(setting string) []string {
	return split(filepath.ToSlash(c.settings[setting]))
}

func (c cToolchain) flags(ctx context.Context, p cgoPackage, kind string) []string {
	if len(p.CgoPkgConfig) == 0 {
		return nil
	}
	return split(c.ask(ctx, "PKG_CONFIG", append([]string{kind}, p.CgoPkgConfig...)...))
}

// headers lists what a package includes from outside its folder, but for the system's.
func (c cToolchain) headers(ctx context.Context, p cgoPackage) ([]string, error) {
	scratch, remove, err := cache.Scratch("cgo")
	if err != nil {
		return nil, err
	}
	defer remove()
	sources := slices.Clone(p.CFiles)
	for _, name := range p.CgoFiles {
		path := filepath.Join(scratch, filepath.Base(name)+".c")
		if err := os.WriteFile(path, []byte(preambleOf(filepath.Join(p.Dir, name))), 0o600); err != nil {
			return nil, err
		}
		sources = append(sources, path)
	}
	common := slices.Concat([]string{"-MM", "-MG", "-I."}, c.words("CGO_CPPFLAGS"), p.CgoCPPFLAGS, c.flags(ctx, p, "--cflags"))
	rules := c.ask(ctx, "CC", slices.Concat(common, c.words("CGO_CFLAGS"), p.CgoCFLAGS, sources)...)
	if len(p.CXXFiles) > 0 {
		rules += " " + c.ask(ctx, "CC", slices.Concat(common, p.CgoCXXFLAGS, p.CXXFiles)...)
	}
	read := filesAmong(p.Dir, split(makeToShell.Replace(rules)))
	return slices.DeleteFunc(read, func(path string) bool { return filepath.Dir(path) == p.Dir || filepath.Dir(path) == scratch }), nil
}

var cgoDirective = regexp.MustCompile(`(?m)^\s*#cgo\s.*`)

// preambleOf is the C code above import "C".
func preambleOf(path string) (text string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly|parser.ParseComments)
	if err != nil {
		return ""
	}
	for _, declaration := range file.Decls {
		imports := declaration.(*ast.GenDecl)
		for _, spec := range imports.Specs {
			if spec := spec.(*ast.ImportSpec); spec.Path.Value == `"C"` {
				text += cmp.Or(spec.Doc, imports.Doc).Text()
			}
		}
	}
	return cgoDirective.ReplaceAllString(text, "")
}

// libraries lists the files that the linker's flags name, and each archive that a -l may stand for.
func (c cToolchain) libraries(ctx context.Context, p cgoPackage) []string {
	var flags []string
	for _, flag := range slices.Concat(c.words("CGO_LDFLAGS"), p.CgoLDFLAGS, c.flags(ctx, p, "--libs")) {
		switch last := len(flags) - 1; {
		case last >= 0 && (flags[last] == "-L" || flags[last] == "-l"):
			flags[last] += flag
		case strings.HasPrefix(flag, "-Wl,"):
			flags = append(flags, strings.Split(flag, ",")...)
		default:
			flags = append(flags, flag)
		}
	}
	candidates := slices.Clone(flags)
	for _, flag := range flags {
		name, isLibrary := strings.CutPrefix(flag, "-l")
		if !isLibrary {
			continue
		}
		name, exact := strings.CutPrefix(name, ":")
		if !exact {
			name = "lib" + name + ".a"
		}
		for _, other := range flags {
			if folder, isFolder := strings.CutPrefix(other, "-L"); isFolder {
				candidates = append(candidates, filepath.Join(folder, name))
			}
		}
		candidates = append(candidates, c.ask(ctx, "CC", "-print-file-name="+name))
	}
	return filesAmong(p.Dir, candidates)
}

func filesAmong(dir string, words []string) (files []string) {
	for _, path := range words {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if walk.IsFile(path) {
			files = append(files, filepath.Clean(path))
		}
	}
	return files
}
