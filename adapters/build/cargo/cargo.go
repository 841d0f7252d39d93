// Package cargo builds in a user's Cargo workspace, and leaves it as it was. It is not an API.
//
// All revisions of a workspace share one target folder in our cache, so that dependencies
// are compiled once. Cargo names a member's output by its relative path and trusts the times
// of files, so it would take one revision's output for another's. The members are therefore
// cleaned whenever the folder passes to another tree.
package cargo

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Project serves every adapter for Rust.
var Project = &adapters.Project{BuildFiles: []string{"Cargo.toml", "config.toml"}, Leftovers: []string{"target", "Cargo.lock"}, Furnish: furnish}

// lentLock is where a tree has the lock file that the checkout keeps out of git.
const lentLock = ".Cargo.lock.lent"

// furnish keeps an old revision from getting newer dependencies than the checkout has.
func furnish(_ context.Context, _ adapters.Job, world adapters.World) (_ adapters.Furnished, err error) {
	for _, name := range world.Ignored {
		if folder := filepath.Join(world.Root, filepath.Dir(name)); filepath.Base(name) == "Cargo.lock" && world.Root != world.Checkout.Root && walk.IsDir(folder) {
			err = errors.Join(err, copyIfThere(filepath.Join(world.Checkout.Root, name), filepath.Join(folder, lentLock)))
		}
	}
	return adapters.Furnished{}, err
}

// Package is a crate as cargo metadata describes it.
type Package struct {
	ID, Name, Version, Edition string
	// Source is empty for one that is in a folder of the user's.
	Source       string
	ManifestPath string `json:"manifest_path"`
	Targets      []Target
}

// Target is a library, program or benchmark of a package.
type Target struct {
	Name             string
	Kind             []string
	SrcPath          string   `json:"src_path"`
	RequiredFeatures []string `json:"required-features"`
}

// Dependency is a package under the name that another's code uses.
type Dependency struct {
	Name, Pkg string
	Kinds     []struct{ Kind string } `json:"dep_kinds"`
}

// Workspace is held by one build at a time, from Open to Close.
type Workspace struct {
	Packages []Package
	Members  []string `json:"workspace_members"`
	Root     string   `json:"workspace_root"`
	Resolve  struct {
		Nodes []struct {
			ID   string
			Deps []Dependency
		}
	}
	// Target is the target folder. Rustc is the compiler that the workspace asks for, and Version its version.
	Target, Rustc, Version string `json:"-"`

	profile string
	tool    cache.Compiler
	release []func()
}

// Open resolves the workspace that dir is in. All its builds are to be in that profile.
func Open(ctx context.Context, job adapters.Job, dir, profile string) (w *Workspace, err error) {
	w = &Workspace{profile: profile, tool: cache.Compiler{Dir: dir, Env: child.Command{}.Prepare(job).Env}}
	defer func(opened *Workspace) {
		if err != nil {
			opened.Close()
		}
	}(w)
	if err := w.findTools(ctx, job.Toolchain.Path); err != nil {
		return nil, err
	}
	if err := w.describe(ctx, "--no-deps"); err != nil {
		return nil, err
	}
	key := cache.NewKey("cargo", profile, w.Version, fmt.Sprint(job.Runtime.Env))
	if len(w.Packages) > 0 {
		key.Text(w.Packages[0].Name)
	}
	home, _, err := cache.Get(ctx, key, func(string) error { return nil })
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(home, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	w.release = append(w.release, func() { _ = lock.Close() })
	w.Target = filepath.Join(home, "target")
	w.tool.Env = append(w.tool.Env, "CARGO_TARGET_DIR="+w.Target, "CARGO_BUILD_BUILD_DIR="+w.Target, "CARGO_INCREMENTAL=0")
	return w, w.resolve(ctx, filepath.Join(home, "Cargo.lock"))
}

// findTools lets rustup follow the project's rust-toolchain.toml, and then keeps to what it chose.
func (w *Workspace) findTools(ctx context.Context, rustc string) (err error) {
	w.tool.Path, w.tool.Args = rustc, []string{"--print", "sysroot"}
	sysroot, err := w.tool.Run(ctx)
	if err != nil {
		return err
	}
	beside := func(name string) string {
		path, _ := exec.LookPath(filepath.Join(strings.TrimSpace(sysroot), "bin", name))
		return path
	}
	w.Rustc = cmp.Or(beside("rustc"), rustc)
	w.tool.Args = []string{"--version"}
	version, err := w.tool.Run(ctx)
	w.Version = strings.Fields(version + " ? ?")[1]
	w.tool.Path, w.tool.Env = cmp.Or(beside("cargo"), "cargo"), append(w.tool.Env, "RUSTC="+w.Rustc)
	return err
}

// resolve never lets Cargo change a lock file. A workspace without one borrows the checkout's or ours
// while it is built, so that its revisions agree on their dependencies.
func (w *Workspace) resolve(ctx context.Context, ours string) error {
	theirs := filepath.Join(w.Root, "Cargo.lock")
	if walk.Exists(theirs) {
		return w.describe(ctx, "--locked", "--all-features", "--filter-platform", w.host(ctx))
	}
	w.release = append(w.release, func() { _ = os.Remove(theirs) })
	if err := errors.Join(copyIfThere(ours, theirs), copyIfThere(filepath.Join(w.Root, lentLock), theirs)); err != nil {
		return err
	}
	return cmp.Or(w.describe(ctx, "--all-features", "--filter-platform", w.host(ctx)), copyIfThere(theirs, ours))
}

func copyIfThere(from, to string) error {
	text, err := os.ReadFile(from)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return cmp.Or(err, os.WriteFile(to, text, 0o600))
}

func (w *Workspace) host(ctx context.Context) string {
	printed, _ := cache.Compiler{Path: w.Rustc, Args: []string{"-vV"}}.Run(ctx)
	_, host, _ := strings.Cut(printed, "host: ")
	host, _, _ = strings.Cut(host, "\n")
	return strings.TrimSpace(host)
}

func (w *Workspace) describe(ctx context.Context, flags ...string) error {
	printed, err := w.run(ctx, append([]string{"metadata", "--format-version=1"}, flags...))
	if err != nil {
		return err
	}
	w.Packages = nil
	return json.Unmarshal([]byte(printed), w)
}

func (w *Workspace) run(ctx context.Context, args []string) (string, error) {
	tool := w.tool
	tool.Args = append([]string{"--quiet", "--color=never"}, args...)
	return tool.Run(ctx)
}

// AllowUnstable lets some targets, and none of their dependencies, use the features of a nightly
// compiler. It is for all at once, since build scripts run again whenever the list changes.
func (w *Workspace) AllowUnstable(allowed func(Target) bool) {
	var names []string
	for _, p := range w.Packages {
		for _, target := range p.Targets {
			if p.Source == "" && allowed(target) {
				names = append(names, strings.ReplaceAll(target.Name, "-", "_"))
			}
		}
	}
	if len(names) > 0 && os.Getenv("RUSTC_BOOTSTRAP") != "1" {
		w.tool.Env = append(w.tool.Env, "RUSTC_BOOTSTRAP="+strings.Join(names, ","))
	}
}

// Close lets the next build in.
func (w *Workspace) Close() {
	for _, release := range slices.Backward(w.release) {
		release()
	}
}

// Message is a line of what cargo says that it has built.
type Message struct {
	PackageID   string `json:"package_id"`
	Target      Target
	Filenames   []string
	Executable  string
	LinkedPaths []string `json:"linked_paths"`
	Profile     struct {
		OptLevel string `json:"opt_level"`
	}
}

// Build runs a command such as cargo build. settings are as for --config.
func (w *Workspace) Build(ctx context.Context, verb string, settings []string, args ...string) ([]Message, error) {
	if err := w.claim(ctx); err != nil {
		return nil, err
	}
	command := []string{verb, "--locked", "--profile=" + w.profile}
	for _, setting := range settings {
		command = append(command, "--config", setting)
	}
	printed, err := w.run(ctx, slices.Concat(command, []string{"--message-format=json"}, args))
	if err != nil {
		_, readable := w.run(ctx, slices.Concat(command, []string{"--message-format=short"}, args))
		return nil, cmp.Or(readable, err)
	}
	var messages []Message
	for line := range strings.Lines(printed) {
		if message := (Message{}); json.Unmarshal([]byte(line), &message) == nil {
			messages = append(messages, message)
		}
	}
	return messages, nil
}

// claim forgets what was built of another tree's packages.
func (w *Workspace) claim(ctx context.Context) error {
	marker := filepath.Join(filepath.Dir(w.Target), "tree")
	if owner, _ := os.ReadFile(marker); string(owner) == w.Root {
		return nil
	}
	clean := []string{"clean", "--locked", "--profile=" + w.profile}
	for _, p := range w.Packages {
		if p.Source == "" {
			clean = append(clean, "--package", p.ID)
		}
	}
	if walk.Exists(w.Target) {
		if _, err := w.run(ctx, clean); err != nil {
			return err
		}
	}
	return os.WriteFile(marker, []byte(w.Root), 0o600)
}

// Dependencies are those of a package, for any purpose.
func (w *Workspace) Dependencies(id string) []Dependency {
	for _, node := range w.Resolve.Nodes {
		if node.ID == id {
			return node.Deps
		}
	}
	return nil
}

// Libraries are the released packages among what was built.
func (w *Workspace) Libraries(built []Message) (libraries []schema.Library) {
	for _, p := range w.Packages {
		if p.Source != "" && slices.ContainsFunc(built, func(m Message) bool { return m.PackageID == p.ID }) {
			libraries = append(libraries, schema.Library{Name: p.Name, Version: p.Version})
		}
	}
	return libraries
}

// KeepLink are the flags with which rustc writes the linker's command to a file, and keeps its inputs.
func KeepLink(file string) []string { return []string{"-Csave-temps", "--print", "link-args=" + file} }

var (
	// quotedWord is a word of that command, or a variable that is set for it.
	quotedWord   = regexp.MustCompile(`(\w+=)?"((?:[^"\\]|\\.)*)"`)
	escapeInWord = regexp.MustCompile(`\\(u\{\w+}|.)`)
)

// ReadLink gives the command in that file.
func ReadLink(file string) (command []string) {
	text, _ := os.ReadFile(file)
	for _, match := range quotedWord.FindAllStringSubmatch(string(text), -1) {
		if match[1] != "" {
			continue
		}
		command = append(command, escapeInWord.ReplaceAllStringFunc(match[2], func(escape string) string {
			if code, err := strconv.ParseInt(strings.Trim(escape, `\u{}`), 16, 32); err == nil {
				return string(rune(code))
			}
			return escape[1:]
		}))
	}
	return command
}
