package dotnet

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// quietEnv keeps .NET from telemetry and from LTTng, which fails to load on many systems.
var quietEnv = []string{"DOTNET_LTTNG=0", "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1"}

// desktopAssemblies are what a .NET Framework project refers to by default.
var desktopAssemblies = []string{
	"mscorlib.dll", "System.dll", "System.Core.dll", "System.Numerics.dll", "System.Xml.dll", "System.Xml.Linq.dll", "Microsoft.CSharp.dll",
}

// target is a set of APIs to compile against.
type target struct {
	// name stands for references and defines in a cache key.
	name                string
	references, defines []string
}

// host is a runtime that the harness runs on.
type host struct {
	target target
	// dotnet is the path of that executable, if it is the host.
	dotnet string
	// runtimeConfig is the harness's runtimeconfig.json, if the host reads one.
	runtimeConfig string
	command       func(harness string) child.Command
}

// coreHost compiles against the runtime's own assemblies, because reference
// packs for other versions than the SDK's would have to be downloaded.
func coreHost(job adapters.Job) (*host, error) {
	dotnet, version := job.Toolchain.Path, job.Toolchain.Version
	assemblies, err := filesIn(filepath.Join(filepath.Dir(dotnet), "shared", "Microsoft.NETCore.App", version), ".dll")
	defines := []string{"NET", "NETCOREAPP"}
	major, _ := strconv.Atoi(strings.Split(version, ".")[0])
	for earlier := 5; earlier <= major; earlier++ {
		defines = append(defines, fmt.Sprintf("NET%d_0_OR_GREATER", earlier))
	}
	return &host{
		target:        target{name: "dotnet " + version, references: slices.DeleteFunc(assemblies, isNative), defines: defines},
		dotnet:        dotnet,
		runtimeConfig: fmt.Sprintf(`{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":%q}}}`, version),
		command: func(harness string) child.Command {
			// On the command line, this outranks DOTNET_ROLL_FORWARD.
			args := slices.Concat([]string{"exec", "--roll-forward", "Disable"}, job.Runtime.Args, []string{harness})
			return child.Command{Path: dotnet, Args: args, Env: quietEnv}
		},
	}, err
}

// isNative picks out what Windows keeps among the runtime's assemblies.
func isNative(path string) bool {
	name := filepath.Base(path)
	managed := strings.HasPrefix(name, "System.") || strings.HasPrefix(name, "Microsoft.") || name == "netstandard.dll" || name == "mscorlib.dll"
	return !managed || strings.Contains(name, ".Native.")
}

func monoHost(job adapters.Job) (*host, error) {
	mono, err := filepath.EvalSymlinks(job.Toolchain.Path)
	if err != nil {
		return nil, err
	}
	profile := filepath.Join(filepath.Dir(mono), "..", "lib", "mono", "4.5")
	return &host{
		target: target{name: "mono " + job.Toolchain.Version, references: desktopReferences(profile), defines: []string{"NETFRAMEWORK", "MONO"}},
		command: func(harness string) child.Command {
			return child.Command{Path: job.Toolchain.Path, Args: slices.Concat(job.Runtime.Args, []string{harness})}
		},
	}, nil
}

// frameworkHost is untested: it needs Windows.
func frameworkHost(job adapters.Job) (*host, error) {
	return &host{
		target:  target{name: "netfx " + job.Toolchain.Version, references: desktopReferences(filepath.Dir(job.Toolchain.Path)), defines: []string{"NETFRAMEWORK"}},
		command: func(harness string) child.Command { return child.Command{Path: harness} },
	}, nil
}

// findFramework gives the path of the runtime's library, since Windows itself
// launches its programs. Every .NET Framework 4 has this folder and replaces the last.
func findFramework(context.Context, adapters.Runtime) (adapters.Toolchain, error) {
	clr := filepath.Join(os.Getenv("WINDIR"), "Microsoft.NET", "Framework64", "v4.0.30319", "clr.dll")
	if _, err := os.Stat(clr); err != nil || runtime.GOOS != "windows" {
		return adapters.Toolchain{}, &adapters.MissingError{What: ".NET Framework", Remedy: "it comes with 64-bit Windows; elsewhere, use the mono adapter"}
	}
	return adapters.Toolchain{Path: clr, Version: "4", Origin: "system folder"}, nil
}

// desktopReferences leaves out what a slim installation lacks.
func desktopReferences(dir string) []string {
	references, _ := filesIn(filepath.Join(dir, "Facades"), ".dll")
	for _, name := range append([]string{"netstandard.dll"}, desktopAssemblies...) {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			references = append(references, filepath.Join(dir, name))
		}
	}
	return references
}

func filesIn(dir, extension string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), extension) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}
