// Package rust builds a Rust function into a program that speaks the child protocol. It is not an API.
//
// A generated driver has the user's file as a module, and is compiled by rustc against the
// harness. In a Cargo project it also gets the package's library and dependencies.
package rust

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/cargo"
	"github.com/orchestrate/orchestrate/adapters/build/native"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter runs Rust functions.
var Adapter = &adapters.Adapter{
	Name: "rust", Key: "rust",
	NewImplementation: func() any { return new(Implementation) },
	Influences:        []string{"RUSTFLAGS", "CARGO_PROFILE_*", "CARGO_*_RUSTFLAGS", "MALLOC_*", "GLIBC_TUNABLES"},
	Files:             &adapters.Files{Extensions: []string{".rs"}, Functions: declaredFunctions},
	Project:           cargo.Project,
	Find:              toolchain.Rust.Find,
	Build:             build,
}

// Harness also serves the benchmarks of criterion and divan.
//
//go:embed harness/*.rs
var Harness embed.FS

var frames = native.Frames{
	Loop:    regexp.MustCompile(`timed_loop|driver::main`),
	Harness: regexp.MustCompile(`^<?orchestrate::(crew|channel|serve|time_batch)`),
}

// Implementation is the value of a benchmark's rust key.
type Implementation struct {
	adapters.Function `yaml:",inline"`
}

// Validate checks what the tags cannot.
func (i *Implementation) Validate() error {
	if !strings.EqualFold(filepath.Ext(string(i.Source)), ".rs") {
		return errors.New("source must name the .rs file that defines the function")
	}
	return nil
}

// crate is how a driver is compiled.
type crate struct {
	rustc, version, edition, root string
	// mount makes the user's file known as subject.
	mount string
	// externs are flags for the project's libraries, which are the files in inputs.
	externs, inputs []string
	libraries       []schema.Library
	// output holds those files.
	output string
}

func build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	function := job.Implementation.(*Implementation).Function
	source := string(function.Source)
	main, err := driverMain(function, job)
	if err != nil {
		return adapters.Program{}, err
	}
	c := &crate{
		rustc: job.Toolchain.Path, version: job.Toolchain.Version, edition: "2021", root: filepath.Dir(source),
		mount: "#[path = " + rawString(source) + "]\npub mod subject;",
	}
	if manifests := walk.Nearest(c.root, "Cargo.toml"); len(manifests) > 0 {
		workspace, err := cargo.Open(ctx, withFlagsForCargo(job), filepath.Dir(manifests[0]), "release")
		if err != nil {
			return adapters.Program{}, err
		}
		defer workspace.Close()
		if err := c.join(ctx, workspace, manifests[0], source); err != nil {
			return adapters.Program{}, err
		}
	}
	flags := append([]string{"-Copt-level=3"}, job.Runtime.Args...)
	binary, err := c.compile(ctx, job, flags, main+countingAllocator)
	if err != nil && strings.Contains(err.Error(), "global allocator") {
		binary, err = c.compile(ctx, job, flags, main)
	}
	if err != nil {
		return adapters.Program{}, fmt.Errorf("building %s: %w", filepath.Base(source), err)
	}
	binary.Runtime, binary.Libraries, binary.Frames = c.version+" "+strings.Join(flags, " "), c.libraries, frames
	return binary.Program(ctx, job, binary.Command()), nil
}

// withFlagsForCargo lets the runtime's flags reach the libraries too, where most of the work may be.
func withFlagsForCargo(job adapters.Job) adapters.Job {
	if flags := slices.DeleteFunc(slices.Clone(job.Runtime.Args), isEdition); len(flags) > 0 {
		env := map[string]string{"CARGO_ENCODED_RUSTFLAGS": strings.Join(flags, "\x1f")}
		maps.Copy(env, job.Runtime.Env)
		job.Runtime.Env = env
	}
	return job
}

func isEdition(flag string) bool { return strings.HasPrefix(flag, "--edition=") }

func rawString(text string) string { return `r####"` + text + `"####` }

// join builds the package's library and dependencies, as code that any program can link.
func (c *crate) join(ctx context.Context, w *cargo.Workspace, manifest, source string) error {
	at := slices.IndexFunc(w.Packages, func(p cargo.Package) bool { return sameFile(p.ManifestPath, manifest) })
	if at < 0 {
		return nil // The file lies loose in a workspace.
	}
	own := w.Packages[at]
	built, err := w.Build(ctx, "build", []string{"profile.release.lto=false", `profile.release.panic="unwind"`, "profile.release.debug=1"}, "--package", own.ID)
	if err != nil {
		return err
	}
	c.rustc, c.version, c.edition, c.root, c.libraries, c.output = w.Rustc, w.Version, own.Edition, w.Root, w.Libraries(built), w.Target
	if c.edition == "2015" {
		c.edition = "2018"
	}
	names, files := map[string]string{}, map[string]string{}
	for _, dependency := range w.Dependencies(own.ID) {
		names[dependency.Pkg] = dependency.Name
	}
	for _, message := range built {
		for _, path := range message.LinkedPaths {
			c.externs = append(c.externs, "-L"+path)
		}
		isMacro := slices.Contains(message.Target.Kind, "proc-macro")
		i := slices.IndexFunc(message.Filenames, func(file string) bool { return isMacro || filepath.Ext(file) == ".rlib" })
		if i < 0 {
			continue
		}
		file, name := message.Filenames[i], names[message.PackageID]
		if message.PackageID == own.ID {
			name = strings.ReplaceAll(message.Target.Name, "-", "_")
			if c.mount += "\npub use " + name + "::*;"; sameFile(message.Target.SrcPath, source) {
				c.mount = "use " + name + " as subject;"
			}
		} else {
			c.externs = append(c.externs, "-Ldependency="+filepath.Dir(file))
		}
		// A package that a build script uses too is built twice, once without optimisation.
		if c.inputs = append(c.inputs, file); name != "" && (files[name] == "" || message.Profile.OptLevel != "0") {
			files[name] = file
		}
	}
	for name, file := range files {
		c.externs = append(c.externs, "--extern="+name+"="+file)
	}
	slices.Sort(c.inputs)
	c.externs = slices.Compact(slices.Sorted(slices.Values(c.externs)))
	return nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return first != nil && second != nil && os.SameFile(first, second)
}

func (c *crate) compile(ctx context.Context, job adapters.Job, flags []string, main string) (*native.Binary, error) {
	env := child.Command{}.Prepare(job).Env
	rustc := func(dir string, args ...string) error {
		_, err := cache.Compiler{Path: c.rustc, Args: append([]string{"--cap-lints=allow", "-Cdebuginfo=1"}, args...), Dir: dir, Env: env}.Run(ctx)
		return err
	}
	harness, built, err := cache.Embedded(Harness).Unpack(ctx, cache.NewKey("rust", c.rustc, c.version), func(dir string) error {
		return rustc(dir, "--edition=2021", "--crate-type=rlib", "--crate-name=orchestrate", "-Copt-level=3", "--remap-path-prefix="+dir+"=.", "harness/lib.rs")
	})
	if err != nil {
		return nil, err
	}
	dir, remove, err := cache.Scratch("rust")
	if err != nil {
		return nil, err
	}
	defer remove()
	if err := os.WriteFile(filepath.Join(dir, "driver.rs"), []byte(c.mount+"\n"+main), 0o600); err != nil {
		return nil, err
	}
	args := slices.Concat([]string{
		"driver.rs", "--extern=orchestrate=" + filepath.Join(harness, "liborchestrate.rlib"), "--remap-path-prefix=" + c.root + "=.", "--remap-path-prefix=" + dir + "=.",
	}, c.externs, flags)
	if !slices.ContainsFunc(flags, isEdition) {
		args = append(args, "--edition="+c.edition)
	}
	if err := rustc(dir, append(args, "--emit=dep-info=driver.d")...); err != nil {
		return nil, err
	}
	// This tells what target-cpu=native stands for, in a cache that has come from another machine.
	features, err := cache.Compiler{Path: c.rustc, Args: append([]string{"--print=cfg"}, flags...), Env: env}.Run(ctx)
	if err != nil {
		return nil, err
	}
	key := cache.NewKey("rust", built.Digest, features, c.edition, strings.ReplaceAll(c.mount, c.root, ""), main).Text(flags...).Files(c.inputs...)
	addRead(key, filepath.Join(dir, "driver.d"))
	return native.Keep(ctx, key, func() (native.Linked, error) {
		err := rustc(dir, slices.Concat(args, cargo.KeepLink("link"), []string{"-o", native.Executable})...)
		return native.Linked{
			Path: filepath.Join(dir, native.Executable), Command: cargo.ReadLink(filepath.Join(dir, "link")),
			Dir: dir, Outputs: []string{dir, harness, cmp.Or(c.output, dir)},
		}, err
	})
}

// addRead adds the files and variables that rustc says it read.
func addRead(key *cache.Key, rules string) {
	text, _ := os.ReadFile(rules)
	for line := range strings.Lines(string(text)) {
		if path, isFile := strings.CutSuffix(strings.TrimSpace(line), ":"); isFile && filepath.IsAbs(path) {
			key.Files(strings.ReplaceAll(path, `\ `, " "))
		} else if strings.HasPrefix(line, "# env-dep:") {
			key.Text(line)
		}
	}
}
