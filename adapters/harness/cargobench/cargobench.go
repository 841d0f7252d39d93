// Package cargobench measures the benchmarks of criterion, divan and libtest, unchanged. It is not an API.
//
// Cargo builds each bench target with a copy of the project's own harness crate, in which a few
// lines are added. Run as a test, the program then lists its benchmarks, or serves batches of one.
// The harness's own loop and timer still time them. libtest, which Cargo does not build, gets a stand-in.
package cargobench

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/cargo"
	"github.com/orchestrate/orchestrate/adapters/build/native"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/harness/executables"
	"github.com/orchestrate/orchestrate/adapters/lang/rust"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter runs the benchmarks of cargo bench.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Name:   "cargo bench",
	Source: func(i *Implementation) string { return fmt.Sprintf("%q %q %q", i.Project, i.Targets, i.Args) },
	Build:  build,
}).Serve(adapters.Adapter{
	Name: "cargobench", Key: "cargobench", Influences: rust.Adapter.Influences, Find: rust.Adapter.Find, Discover: discover,
	Project: cargo.Project, BenchmarkFiles: adapters.FilesLike(`/benches/.*\.rs$`, harnessInUse.String()),
})

// Implementation is the value of a benchmark's cargobench key.
type Implementation struct {
	// Project is the folder of a package, or of a workspace for all packages in and below it.
	Project adapters.Path `yaml:"project" jsonschema:"required"`
	// Targets names the bench targets to build. By default all are.
	Targets []string `yaml:"targets"`
	// Args are further arguments for cargo, such as --features.
	Args             []string `yaml:"args"`
	driver.Selection `yaml:",inline"`
}

var (
	harnessInUse    = regexp.MustCompile(`\b(\w*criterion\w*|\w*divan\w*)::|criterion_main!|#\[bench]`)
	namesHarness    = regexp.MustCompile(`(?m)^[^#\n]*\b(criterion|divan)\b`)
	hasOwnHarness   = regexp.MustCompile(`\bharness\s*=\s*false`)
	startsWorkspace = regexp.MustCompile(`(?m)^\s*\[workspace[].]`)
	libtestBench    = regexp.MustCompile(`(?m)^\s*#(\[bench]|!\[feature\(test\b)`)

	frames = native.Frames{
		Loop:    regexp.MustCompile(`(criterion|divan)[^/]*/src/(bencher|bench/mod|benchmark/mod)\.rs$|criterion\w*::bencher::|::sample_recorder::|libtest::timed_loop`),
		Harness: regexp.MustCompile(`/src/(routine\.rs|orchestrate/\w+\.rs)$|libtest::orchestrate::`),
		Caveat:  "what iter_batched or with_inputs prepares is not timed, but is in the profile",
	}
)

// discover gives one entry for each workspace, since its packages are best built together.
func discover(ctx context.Context, dir string) ([]adapters.Found, error) {
	names, err := walk.Files(ctx, dir, "target")
	var found []adapters.Found
	for _, name := range names {
		above, _, inBenches := strings.Cut("/"+name, "/benches/")
		if path.Base(name) != "Cargo.toml" && (!inBenches || path.Ext(name) != ".rs") {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, name))
		folder := path.Dir(name)
		if libtestBench.Match(text) {
			folder = path.Clean("." + above)
		} else if !namesHarness.Match(text) || !hasOwnHarness.Match(text) {
			continue
		}
		if folder = projectOf(dir, folder); !slices.ContainsFunc(found, func(f adapters.Found) bool { return f.Name == folder }) {
			found = append(found, adapters.Found{Name: folder, Keys: map[string]any{"project": folder}})
		}
	}
	return found, err
}

// projectOf is the root of a package's workspace if that is within dir, and else the package itself.
func projectOf(dir, folder string) string {
	for above := folder; ; above = path.Dir(above) {
		text, _ := os.ReadFile(filepath.Join(dir, above, "Cargo.toml"))
		if startsWorkspace.Match(text) {
			_, excluded, _ := strings.Cut(string(text), "\nexclude")
			if excluded, _, _ = strings.Cut(excluded, "]"); !strings.Contains(excluded, `"`+strings.TrimPrefix(folder, above+"/")+`"`) {
				return above
			}
		}
		if above == "." {
			return folder
		}
	}
}

func build(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	dir, _ := filepath.EvalSymlinks(string(implementation.Project))
	w, err := cargo.Open(ctx, job, dir, "bench")
	if err != nil {
		return nil, schema.Build{}, err
	}
	defer w.Close()
	w.AllowUnstable(usesLibtest)
	all := &executables.Set{Names: list, Command: command}
	for _, p := range w.Packages {
		within, _ := filepath.Rel(dir, p.ManifestPath)
		if !slices.Contains(w.Members, p.ID) || !filepath.IsLocal(within) {
			continue
		}
		for _, target := range p.Targets {
			if !slices.Contains(target.Kind, "bench") || len(implementation.Targets) > 0 && !slices.Contains(implementation.Targets, target.Name) {
				continue
			}
			if crates := harnessesOf(w, p.ID, 2); len(crates) > 0 || usesLibtest(target) {
				job.Tell("building " + p.Name + "'s " + target.Name)
				binary, err := buildTarget(ctx, w, p, target, crates, implementation.Args)
				all.Add(p.Name+"/"+target.Name, filepath.Dir(p.ManifestPath), binary, err)
			}
		}
	}
	return all, schema.Build{}, ctx.Err()
}

func usesLibtest(target cargo.Target) bool {
	text, _ := os.ReadFile(target.SrcPath)
	return slices.Contains(target.Kind, "bench") && libtestBench.Match(text)
}

// harnessesOf looks among a package's dependencies, and among theirs for one that is passed on.
func harnessesOf(w *cargo.Workspace, id string, depth int) (crates []cargo.Package) {
	for _, dependency := range w.Dependencies(id) {
		p := w.Packages[slices.IndexFunc(w.Packages, func(p cargo.Package) bool { return p.ID == dependency.Pkg })]
		if hooks[p.Name] != nil {
			crates = append(crates, p)
		} else if depth > 1 {
			crates = append(crates, harnessesOf(w, p.ID, depth-1)...)
		}
	}
	return crates
}

func buildTarget(ctx context.Context, w *cargo.Workspace, p cargo.Package, target cargo.Target, crates []cargo.Package, args []string) (*native.Binary, error) {
	copies := []string{}
	for _, crate := range crates {
		dir, err := patch(ctx, crate)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(copies, dir) {
			copies = append(copies, dir)
		}
	}
	paths, _ := json.Marshal(copies)
	// Lines and symbols serve profiles and layouts, and change no code.
	settings := []string{"paths=" + string(paths), `profile.bench.debug="limited"`, "profile.bench.strip=false", `profile.bench.split-debuginfo="off"`}
	link := filepath.Join(filepath.Dir(w.Target), p.Name+"."+target.Name+".link")
	flags := cargo.KeepLink(link)
	if usesLibtest(target) {
		standIn, err := libtest(ctx, w)
		if err != nil {
			return nil, err
		}
		flags = append(flags, standIn)
	}
	built, err := w.Build(ctx, "rustc", settings, slices.Concat(
		[]string{"--package", p.ID, "--bench", target.Name, "--features", strings.Join(target.RequiredFeatures, ",")}, args, []string{"--"}, flags)...)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(built, func(m cargo.Message) bool { return m.Executable != "" && slices.Contains(m.Target.Kind, "bench") })
	if at < 0 {
		return nil, fmt.Errorf("cargo built no program of %s", target.Name)
	}
	linked := native.Linked{Path: built[at].Executable, Command: cargo.ReadLink(link), Dir: w.Root, Outputs: []string{filepath.Dir(filepath.Dir(w.Target))}}
	// Other features give another program under another name, whose command is the last one written.
	if !slices.Contains(linked.Command, linked.Path) {
		linked.Command = nil
	}
	binary, err := native.Keep(ctx, cache.NewKey("cargobench").Files(linked.Path), func() (native.Linked, error) { return linked, nil })
	if err == nil {
		binary.Runtime, binary.Libraries, binary.Frames = w.Version+" -Copt-level="+built[at].Profile.OptLevel, w.Libraries(built), frames
	}
	return binary, err
}

// command has the environment that cargo bench gives.
func command(job adapters.Job, binary *native.Binary, name string) child.Command {
	command := binary.Command(append([]string{"--test"}, job.Runtime.Args...)...)
	command.Env, command.Teardown = append(command.Env, "ORCHESTRATE_BENCHMARK="+name, "CARGO_MANIFEST_DIR="+job.Dir, "CRITERION_HOME="+os.DevNull), 5*time.Second
	return command
}

func list(ctx context.Context, job adapters.Job, binary *native.Binary) ([]string, error) {
	dir, remove, err := cache.Scratch("cargobench")
	if err != nil {
		return nil, err
	}
	defer remove()
	file, lister := filepath.Join(dir, "list"), command(job, binary, "\n")
	lister.Env = append(lister.Env, "ORCHESTRATE_LIST="+file)
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		return nil, err
	}
	if output, err := child.Run(ctx, job, lister); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
	}
	text, err := os.ReadFile(file)
	var names []string
	for line := range strings.Lines(string(text)) {
		names = append(names, "")
		if err := json.Unmarshal([]byte(line), &names[len(names)-1]); err != nil {
			return nil, err
		}
	}
	return names, err
}
