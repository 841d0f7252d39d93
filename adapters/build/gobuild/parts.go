package gobuild

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/goobject"
)

// listedPackage is what go list says of one.
type listedPackage struct {
	ImportPath, BuildID, DefaultGODEBUG, Export, Dir string
	Standard                                         bool
	GoFiles, CgoFiles, Imports                       []string
}

const listedFields = "-json=ImportPath,BuildID,DefaultGODEBUG,Export,Dir,Standard,GoFiles,CgoFiles,Imports"

var (
	// testTables name all tests of a package, though a process runs just one.
	testTables = []string{"main.tests", "main.benchmarks", "main.examples", "main.fuzzTargets"}
	// reachOut are the packages through which a program could come to other Go source.
	reachOut = []string{"os/exec", "plugin", "net/http/cgi", "go/build", "go/importer", "runtime/cgo", "C"}
)

// parts holds what is worked out once of a compiled program.
type parts struct {
	packages []listedPackage
	once     sync.Once
	code     *adapters.Code
}

// listPackages compiles them, and gives a line for each that is the same for the same code.
func (c *Compiled) listPackages(ctx context.Context) (string, error) {
	listing, err := c.builder.list(ctx, "-export", listedFields)
	var ids strings.Builder
	for packages := json.NewDecoder(strings.NewReader(listing)); err == nil && packages.More(); {
		var pkg listedPackage
		err = packages.Decode(&pkg)
		c.packages = append(c.packages, pkg)
		fmt.Fprintln(&ids, pkg.ImportPath, pkg.BuildID, pkg.DefaultGODEBUG)
	}
	return ids.String(), err
}

// Code is that of a Program.
func (c *Compiled) Code(ctx context.Context) *adapters.Code {
	c.once.Do(func() {
		env := c.builder.Env
		common := fmt.Sprintln(env.GOVERSION, env.GOFLAGS, c.builder.Flags)
		var archives, standard []string
		for _, pkg := range c.packages {
			// The runtime's ID follows every setting that reaches the standard library, a profile too.
			if common += pkg.DefaultGODEBUG; strings.HasPrefix(pkg.ImportPath+" ", "runtime ") {
				common += pkg.BuildID
			}
			if pkg.Standard && pkg.Export != "" {
				standard = append(standard, pkg.Export)
			}
			// A package that is compiled again for the test is linked in that form alone.
			if !pkg.Standard && !slices.ContainsFunc(c.packages, func(other listedPackage) bool { return strings.HasPrefix(other.ImportPath, pkg.ImportPath+" [") }) {
				archives = append(archives, pkg.Export)
			}
		}
		executable, _, err := c.Link(ctx)
		if err != nil {
			return
		}
		code, err := goobject.Read(executable, archives, standard)
		if err != nil {
			return
		}
		c.code, code.Symbols[""] = code, adapters.Symbol{Sum: sha256.Sum256([]byte(common))}
		if c.builder.Tests {
			for _, name := range testTables {
				delete(code.Symbols, name)
			}
		}
	})
	return c.code
}

// Sources is that of a Program.
func (c *Compiled) Sources() *adapters.Sources {
	sources := &adapters.Sources{Compiled: []string{"*.go", "*.s", "go.mod", "go.sum"}}
	for _, pkg := range c.packages {
		if pkg.Standard {
			continue
		}
		if slices.ContainsFunc(pkg.Imports, func(path string) bool { return slices.Contains(reachOut, path) }) {
			sources.Compiled = nil
		}
		for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
			if !filepath.IsAbs(name) && !strings.HasPrefix(pkg.Dir, c.builder.Env.GOMODCACHE+string(filepath.Separator)) {
				sources.Files = append(sources.Files, filepath.Join(pkg.Dir, name))
			}
		}
	}
	return sources
}
