package dotnet

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/schema"
)

//go:embed harness/*.cs
var harnessFiles embed.FS

// There is no -utf8output, since on Windows it crashes a compiler that has no console.
var roslynFlags = []string{
	"-nologo", "-nostdlib", "-optimize+", "-unsafe", "-deterministic", "-debug:embedded",
	"-langversion:latest", "-nullable:annotations", "-warn:0", "-fullpaths",
}

// sdk is a .NET SDK. Calling its compiler directly takes a fifth of the time of dotnet build.
type sdk adapters.Toolchain

// findSDK gives every runtime the same SDK, and so the same assembly, unless
// the runtime's own is newer.
func findSDK(ctx context.Context, host *host) (sdk, error) {
	found, err := toolchain.DotnetSDK.Find(ctx, adapters.Runtime{})
	if host.dotnet != "" && host.dotnet != found.Path {
		own, ownErr := toolchain.DotnetSDK.Find(ctx, adapters.Runtime{Path: host.dotnet})
		if ownErr == nil && semver.Compare("v"+own.Version, "v"+found.Version) > 0 {
			return sdk(own), nil
		}
	}
	return sdk(found), err
}

func (s sdk) file(name string) string {
	return filepath.Join(filepath.Dir(s.Path), "sdk", s.Version, name)
}

// portable is .NET Standard 2.0, which every host implements.
func (s sdk) portable() target {
	return target{
		name:       "netstandard2.0",
		references: []string{s.file("ref/netstandard.dll"), s.file("ref/mscorlib.dll")},
		defines:    []string{"NETSTANDARD", "NETSTANDARD2_0"},
	}
}

func (s sdk) key(kind string, target target) *cache.Key {
	return cache.NewKey(kind, s.Version, target.name).Text(roslynFlags...).Text(target.defines...)
}

// compile passes its arguments in a file, where quotes keep a path with a comma whole.
func (s sdk) compile(ctx context.Context, target target, output string, sources []string, flags ...string) error {
	lines := slices.Concat(roslynFlags, flags, []string{`-out:"` + output + `"`, "-define:" + strings.Join(target.defines, ";")})
	for _, reference := range target.references {
		lines = append(lines, `-reference:"`+reference+`"`)
	}
	for _, source := range sources {
		lines = append(lines, `"`+source+`"`)
	}
	arguments := output + ".rsp"
	if err := os.WriteFile(arguments, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		return err
	}
	_, err := cache.Compiler{
		Path: s.Path, Args: []string{"exec", s.file("Roslyn/bincore/csc.dll"), "-noconfig", "@" + arguments},
		Env: append([]string{"DOTNET_TieredPGO=0", "DOTNET_gcServer=0", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1"}, quietEnv...),
	}.Run(ctx)
	return errors.Join(err, os.Remove(arguments))
}

// buildHarness compiles for each host, because .NET Standard 2.0 cannot emit code.
// The trees hold their sources in a folder called harness, and main is the class to start.
func (s sdk) buildHarness(ctx context.Context, host *host, main string, trees ...fs.FS) (string, schema.Build, error) {
	const name = "OrchestrateHarness"
	files := cache.Embedded(trees...)
	files[name+".runtimeconfig.json"] = []byte(host.runtimeConfig)
	dir, build, err := files.Unpack(ctx, s.key("dotnet-harness", host.target).Text(main), func(dir string) error {
		sources, err := filesIn(filepath.Join(dir, "harness"), ".cs")
		return errors.Join(err, s.compile(ctx, host.target, filepath.Join(dir, name+".exe"), sources, "-target:exe", "-main:"+main, pathMap(dir)))
	})
	return filepath.Join(dir, name+".exe"), build, err
}

// BuildHarnessWith compiles the harness for a .NET runtime together with further
// sources, whose class main takes over. It returns the program.
func BuildHarnessWith(ctx context.Context, runtime adapters.Toolchain, sources fs.FS, main string) ([]byte, error) {
	host, err := coreHost(adapters.Job{Toolchain: runtime})
	if err != nil {
		return nil, err
	}
	sdk, err := findSDK(ctx, host)
	if err != nil {
		return nil, err
	}
	path, _, err := sdk.buildHarness(ctx, host, main, harnessFiles, sources)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// pathMap keeps a folder's place out of an assembly, which outlives it in the cache.
func pathMap(dir string) string {
	return `-pathmap:"` + strings.NewReplacer(",", ",,", "=", "==").Replace(dir) + `=."`
}
