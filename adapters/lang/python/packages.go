package python

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

var projects = &adapters.Project{
	BuildFiles: []string{"*.py", "requirements*.txt"},
	Leftovers:  []string{"__pycache__", "*.egg-info", "site-packages", ".venv", "venv", ".*_cache"},
	Furnish:    furnish,
}

// environment is what harness/environment.py says of an interpreter's packages.
type environment struct {
	Prefix string
	HasPip bool
	Own    []distribution
}

// distribution is an installed package whose source is in the repository.
type distribution struct {
	Version string
	// Folder holds its pyproject.toml. Imports are where an editable installation leads. Both are from the top.
	Folder  string
	Imports []string
}

// furnisher puts a revision's own packages before those of the user's environment, which it never changes.
type furnisher struct {
	job   adapters.Job
	world adapters.World
	environment
}

func furnish(ctx context.Context, job adapters.Job, world adapters.World) (furnished adapters.Furnished, _ error) {
	f := &furnisher{job: job, world: world}
	folder, _ := world.Inner(walk.Resolved(job.Dir))
	if !slices.ContainsFunc(world.Files, func(name string) bool { return path.Ext(name) == ".py" }) {
		return furnished, nil
	}
	described := slices.DeleteFunc(slices.Clone(world.Checkout.Files), func(name string) bool { return !slices.Contains(manifests, path.Base(name)) })
	if err := f.ask(ctx, &f.environment, "own", world.Checkout.Root, folder, described); err != nil {
		return furnished, err
	}
	builds := slices.ContainsFunc(f.Own, f.needsBuilding)
	if builds && world.Root == world.Checkout.Root {
		return furnished, adapters.ErrNeedsCopy
	}
	var search []string
	for _, own := range f.Own {
		for _, name := range own.Imports {
			if !builds {
				search = append(search, filepath.Join(world.Root, name))
			}
		}
		if builds && walk.Nearest(filepath.Join(world.Root, own.Folder), manifests...) != nil {
			place, err := f.placeOwn(ctx, own)
			if err != nil {
				return furnished, err
			}
			search = append(search, place)
		}
	}
	packages, err := f.installDeclared(ctx, folder, builds)
	if err == nil && !builds && world.Root != world.Checkout.Root {
		err = f.ask(ctx, new(any), "bytecode", world.Checkout.Root, world.Root, world.Files)
	}
	if search = append(search, packages...); len(search) > 0 {
		given, set := job.Runtime.Env["PYTHONPATH"]
		if !set {
			given = os.Getenv("PYTHONPATH")
		}
		furnished.Env = map[string]string{"PYTHONPATH": strings.Join(append(search, filepath.SplitList(given)...), string(os.PathListSeparator))}
	}
	furnished.Shared = []string{f.Prefix}
	return furnished, err
}

var manifests = []string{"pyproject.toml", "setup.py", "setup.cfg"}

// needsBuilding is false only where a revision's sources can be imported just as the checkout's are.
func (f *furnisher) needsBuilding(own distribution) bool {
	checkout := f.world.Checkout.Root
	isGenerated := func(name string) bool {
		inPackage := walk.IsFile(filepath.Join(checkout, path.Dir(name), "__init__.py")) && path.Base(name) != "__pycache__"
		return strings.HasPrefix(name, strings.TrimPrefix(own.Folder+"/", "./")) && !strings.Contains(name, "__pycache__/") &&
			(inPackage || slices.Contains([]string{".so", ".pyd"}, path.Ext(name)))
	}
	return len(own.Imports) == 0 || slices.ContainsFunc(f.world.Ignored, isGenerated) || slices.ContainsFunc(f.world.Compared, func(tree adapters.Tree) bool {
		return slices.ContainsFunc(manifests, func(name string) bool {
			ours, theirs := filepath.Join(checkout, own.Folder, name), filepath.Join(tree.Root, own.Folder, name)
			return (walk.Exists(ours) || walk.Exists(theirs)) && !walk.SameContent(ours, theirs)
		})
	})
}

// placeOwn also gives the sources the modules that their build makes, for a benchmark that imports them where they lie.
func (f *furnisher) placeOwn(ctx context.Context, own distribution) (string, error) {
	built, err := f.buildOwn(ctx, f.world.Tree, own)
	place := filepath.Join(f.world.Root, own.Folder, ".installed-"+f.job.Runtime.Adapter+"-"+f.job.Toolchain.Version)
	if err != nil || walk.Exists(place) {
		return place, err
	}
	return place, errors.Join(walk.Copy(built, place, false), fs.WalkDir(os.DirFS(built), ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, inPackage := strings.Cut(name, "/")
		for _, sources := range []string{".", "src"} {
			sources = filepath.Join(f.world.Root, own.Folder, sources)
			if err == nil && inPackage && !entry.IsDir() && walk.IsFile(filepath.Join(sources, top, "__init__.py")) && !walk.Exists(filepath.Join(sources, name)) {
				err = walk.Copy(filepath.Join(built, name), filepath.Join(sources, name), false)
			}
		}
		return err
	}))
}

var reportTypes = []string{".json", ".jsonl", ".csv", ".tsv", ".html", ".md", ".xlsx", ".xml"}

// buildOwn works in a copy, since a build writes beside its sources. That has no history to take a version from.
func (f *furnisher) buildOwn(ctx context.Context, tree adapters.Tree, own distribution) (string, error) {
	key := cache.NewKey("python-own", f.job.Runtime.Adapter, f.job.Toolchain.Version, own.Folder, own.Version)
	for _, name := range tree.Files {
		// What a run has saved beside the project must not make the next one build again.
		if file := filepath.Join(tree.Root, name); walk.IsFile(file) && (path.Dir(name) != own.Folder && path.Dir(name) != "." || !slices.Contains(reportTypes, path.Ext(name))) {
			key.Text(name).Files(file)
		}
	}
	dir, _, err := cache.Get(ctx, key, func(dir string) error {
		scratch := filepath.Join(dir, "scratch")
		defer os.RemoveAll(scratch)
		if err := walk.CopyFiles(tree.Root, scratch, tree.Files); err != nil {
			return err
		}
		var env []string
		for _, name := range []string{"SETUPTOOLS_SCM_PRETEND_VERSION", "PDM_BUILD_SCM_VERSION", "POETRY_DYNAMIC_VERSIONING_BYPASS", "UV_DYNAMIC_VERSIONING_BYPASS"} {
			env = append(env, name+"="+own.Version)
		}
		return f.install(ctx, "the project", filepath.Join(scratch, own.Folder), filepath.Join(dir, "own"), env, "--no-deps", ".")
	})
	return filepath.Join(dir, "own"), err
}

// installDeclared installs the requirements on which the revisions differ, and gives their folder.
func (f *furnisher) installDeclared(ctx context.Context, folder string, built bool) ([]string, error) {
	type declarer struct {
		Root     string
		Projects []string
	}
	var declarers []declarer
	for _, tree := range append([]adapters.Tree{f.world.Tree}, f.world.Compared...) {
		next := declarer{Root: tree.Root}
		for _, own := range f.Own {
			// Only a build tells what setup.py requires. One that fails is reported for its own revision.
			if next.Projects = append(next.Projects, own.Folder); built && walk.IsFile(filepath.Join(tree.Root, own.Folder, "setup.py")) {
				dir, _ := f.buildOwn(ctx, tree, own)
				next.Projects = append(next.Projects, dir)
			}
		}
		declarers = append(declarers, next)
	}
	var needs struct{ Requirements, Constraints, Files []string }
	if err := f.ask(ctx, &needs, "needs", folder, declarers); err != nil || len(needs.Requirements) == 0 {
		return nil, err
	}
	files := cache.Files{"requirements.txt": []byte(strings.Join(needs.Requirements, "\n")), "constraints.txt": []byte(strings.Join(needs.Constraints, "\n"))}
	key := cache.NewKey("python-packages", f.job.Runtime.Adapter, f.job.Toolchain.Version).Files(needs.Files...)
	dir, _, err := files.Unpack(ctx, key, func(dir string) error {
		return f.install(ctx, "packages", f.world.Root, filepath.Join(dir, "site-packages"), nil,
			"-r", filepath.Join(dir, "requirements.txt"), "-c", filepath.Join(dir, "constraints.txt"))
	})
	return []string{filepath.Join(dir, "site-packages")}, err
}

func (f *furnisher) install(ctx context.Context, what, dir, target string, env []string, args ...string) error {
	name, command := "pip", child.Command{Path: f.job.Toolchain.Path, Args: []string{"-B", "-m", "pip", "install", "--no-user", "--no-input"}}
	if !f.HasPip {
		uv, err := exec.LookPath("uv")
		if err != nil {
			return fmt.Errorf("each revision needs its own %s installed, and %s has no pip; install that, or put uv on PATH", what, f.job.Toolchain.Path)
		}
		name, command = "uv", child.Command{Path: uv, Args: []string{"pip", "install", "--python", f.job.Toolchain.Path, "--compile-bytecode"}}
	}
	job := f.job
	job.Tell("installing " + what + " with " + name)
	job.Dir, job.Runtime.Env, command.Env = dir, nil, append(env, "PYTHONPATH=")
	command.Args = slices.Concat(command.Args, []string{"--target", target}, args)
	if output, err := child.Run(ctx, job, command); err != nil {
		return &adapters.Failure{Err: fmt.Errorf("%s could not install %s: %w", name, what, err), Output: output}
	}
	return nil
}

// ask calls a function of harness/environment.py.
func (f *furnisher) ask(ctx context.Context, answer any, question ...any) error {
	dir, _, err := cache.Embedded(Harness).Unpack(ctx, cache.NewKey("python"), nil)
	if err != nil {
		return err
	}
	scratch, remove, err := cache.Scratch("python")
	if err != nil {
		return err
	}
	defer remove()
	message := filepath.Join(scratch, "message.json")
	text, _ := json.Marshal(question)
	if err := os.WriteFile(message, text, 0o600); err != nil {
		return err
	}
	script := cache.Compiler{Path: f.job.Toolchain.Path, Args: []string{"-B", filepath.Join(dir, "harness", "environment.py"), message}, Env: []string{"PYTHONPATH="}}
	if _, err := script.Run(ctx); err != nil {
		return err
	}
	text, _ = os.ReadFile(message)
	return json.Unmarshal(text, answer)
}
