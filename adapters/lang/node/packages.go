package node

import (
	"bytes"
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

const nodeModules = "node_modules"

var project = &adapters.Project{
	BuildFiles: []string{"package.json", "deno.json", "tsconfig.json", "*.[jt]s", "*.[cm][jt]s", "*.[jt]sx"},
	Leftovers:  []string{nodeModules},
	Furnish:    furnish,
}

// managers are known by their lock files. None is told to keep to its lock file: it does so
// unless package.json asks for something else, and then that is what the revision declares.
var managers = []struct{ lock, command string }{
	{"pnpm-lock.yaml", "pnpm install --no-frozen-lockfile"},
	{"yarn.lock", "yarn install"},
	{"bun.lock", "bun install"},
	{"bun.lockb", "bun install"},
	{"deno.lock", "deno install"},
	{"npm-shrinkwrap.json", npmInstall},
	{"package-lock.json", npmInstall},
	{"pnpm-workspace.yaml", "pnpm install --no-frozen-lockfile"},
}

const npmInstall = "npm install --no-audit --no-fund"

// manifest is what package.json says of the packages to install.
type manifest struct {
	Dependencies, DevDependencies, OptionalDependencies, PeerDependencies map[string]string
	Workspaces, Overrides, Resolutions, Pnpm                              any
}

// readManifest leaves it to the package manager to say what is wrong with the file.
func readManifest(dir string) (m manifest) {
	text, _ := os.ReadFile(filepath.Join(dir, "package.json"))
	_ = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &m)
	return m
}

// furnish gives a tree packages wherever the checkout has some. They are the checkout's if
// all revisions declare the same. Otherwise each gets its own, today's too, since what is
// installed in the checkout may be those of either.
func furnish(ctx context.Context, job adapters.Job, world adapters.World) (adapters.Furnished, error) {
	var folders []string
	for _, name := range world.Ignored {
		if path.Base(name) == nodeModules {
			folders = append(folders, path.Dir(name))
		}
	}
	for _, folder := range folders {
		root := installRoot(world.Checkout.Root, folder)
		own := declaredIn(world.Tree, world.Checkout, root)
		differ := slices.ContainsFunc(world.Compared, func(other adapters.Tree) bool { return declaredIn(other, world.Checkout, root) != own })
		var err error
		switch {
		case world.Root == world.Checkout.Root && differ:
			err = adapters.ErrNeedsCopy
		case world.Root == world.Checkout.Root || !walk.IsDir(filepath.Join(world.Root, folder)):
			continue
		case differ && walk.IsFile(filepath.Join(world.Root, root, "package.json")):
			err = install(ctx, job, world, root, own)
		}
		// A benchmark that is lent to an older revision may need a harness which that did not declare.
		installed := filepath.Join(folder, nodeModules)
		if err == nil {
			err = addPackages(walk.Resolved(filepath.Join(world.Checkout.Root, installed)), filepath.Join(world.Root, installed), world)
		}
		if err == nil && !differ {
			// A lock file that git ignores describes these packages too, and is part of a program's digest.
			if _, lock := managerIn(filepath.Join(world.Checkout.Root, root)); lock != "" {
				_ = walk.Copy(lock, filepath.Join(world.Root, root, filepath.Base(lock)), false) // The revision's own stays.
			}
			err = relinkLocalPackages(world.Checkout.Root, world.Root, folder)
		}
		if err != nil {
			return adapters.Furnished{}, err
		}
	}
	return adapters.Furnished{}, nil
}

// installRoot is where one runs the package manager for a folder.
func installRoot(top, folder string) string {
	for dir := folder; ; dir = path.Dir(dir) {
		if _, lock := managerIn(filepath.Join(top, dir)); dir == folder && lock != "" || isWorkspace(filepath.Join(top, dir)) {
			return dir
		} else if dir == "." {
			return folder
		}
	}
}

func isWorkspace(dir string) bool {
	return readManifest(dir).Workspaces != nil || walk.IsFile(filepath.Join(dir, "pnpm-workspace.yaml"))
}

// managerIn goes by the first of the folders that has a lock file. A revision without one starts
// from the checkout's, or the packages that it leaves open could differ by chance.
func managerIn(dirs ...string) (command, lock string) {
	for _, dir := range dirs {
		for _, manager := range managers {
			if lock := filepath.Join(dir, manager.lock); walk.IsFile(lock) {
				return manager.command, lock
			}
		}
	}
	return npmInstall, ""
}

// declaredIn is a digest of all that decides what is installed from a folder.
func declaredIn(tree, checkout adapters.Tree, root string) string {
	key, hasMembers := cache.NewKey("declarations"), isWorkspace(filepath.Join(tree.Root, root))
	if _, lock := managerIn(filepath.Join(tree.Root, root), filepath.Join(checkout.Root, root)); lock != "" {
		key.Files(lock)
	}
	for _, name := range tree.Files {
		inner, below := strings.CutPrefix(name, strings.TrimPrefix(root+"/", "./"))
		switch file := filepath.Join(tree.Root, name); {
		case !below:
		case inner == "package.json" || hasMembers && path.Base(inner) == "package.json":
			declared, _ := json.Marshal(readManifest(filepath.Dir(file)))
			key.Text(inner, string(declared))
		case inner == "pnpm-workspace.yaml", slices.Contains([]string{".patch", ".tgz"}, path.Ext(inner)):
			key.Text(inner).Files(file)
		}
	}
	digest, _ := key.Digest() // The package manager reports what cannot be read.
	return digest
}

// install works in a copy of the tree, since a package's scripts may write anywhere in it.
func install(ctx context.Context, job adapters.Job, world adapters.World, root, declared string) error {
	line, lock := managerIn(filepath.Join(world.Root, root), filepath.Join(world.Checkout.Root, root))
	key := cache.NewKey("packages", declared, root, job.Toolchain.Version, os.Getenv("NODE_ENV"))
	dir, _, err := cache.Get(ctx, key, func(dir string) error {
		words, scratch := strings.Fields(line), filepath.Join(dir, "scratch")
		program, err := exec.LookPath(words[0])
		if err != nil {
			return fmt.Errorf("the revisions declare different packages, and %s is not on PATH to install them", words[0])
		}
		if err := walk.CopyFiles(world.Root, scratch, world.Files); err != nil {
			return err
		}
		// A registry's address is often kept out of git too. Neither replaces the revision's own.
		for _, file := range []string{lock, filepath.Join(world.Checkout.Root, root, ".npmrc")} {
			_ = walk.Copy(file, filepath.Join(scratch, root, filepath.Base(file)), false)
		}
		job.Tell("installing packages with " + words[0])
		job.Dir = filepath.Join(scratch, root)
		env := []string{"YARN_NODE_LINKER=node-modules", "YARN_ENABLE_IMMUTABLE_INSTALLS=false", "HUSKY=0", "GIT_CEILING_DIRECTORIES=" + dir}
		if output, err := child.Run(ctx, job, child.Command{Path: program, Args: words[1:], Env: env}); err != nil {
			return &adapters.Failure{Err: fmt.Errorf("%s failed in %s: %w", line, root, err), Output: output}
		}
		err = eachInstalled(scratch, func(name string) error {
			kept := filepath.Join(dir, "kept", name)
			return errors.Join(os.MkdirAll(filepath.Dir(kept), 0o750), os.Rename(filepath.Join(scratch, name), kept))
		})
		return errors.Join(err, os.MkdirAll(filepath.Join(dir, "kept"), 0o750), os.RemoveAll(scratch))
	})
	if err != nil {
		return err
	}
	return eachInstalled(filepath.Join(dir, "kept"), func(name string) error {
		if err := addPackages(filepath.Join(dir, "kept", name), filepath.Join(world.Root, name), world); err != nil {
			return err
		}
		// The installation outlives the sources that it copied.
		return relinkLocalPackages(world.Root, world.Root, filepath.Dir(name))
	})
}

func eachInstalled(root string, visit func(name string) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || entry.Name() != nodeModules {
			return err
		}
		if err := visit(name); err != nil {
			return err
		}
		return fs.SkipDir
	})
}

// addPackages copies the packages that a tree lacks. A workspace's links are relative, and so lead
// to the tree's own sources. Files are shared only where no build could write through them.
func addPackages(from, to string, world adapters.World) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		source, place := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		target, _ := os.Readlink(source)
		inner, isOwn := world.Checkout.Inner(target)
		_, absent := os.Lstat(place)
		_, fromCheckout := world.Checkout.Inner(from)
		switch name := entry.Name(); {
		case err != nil, name == ".cache", strings.HasPrefix(name, ".vite"): // These hold what was compiled from today's code.
		case entry.IsDir() && (name[0] == '@' || name == ".bin" || name == ".pnpm" || name == nodeModules):
			err = addPackages(source, place, world)
		case target != "" && fromCheckout && !walk.Exists(place) && leaves(world.Checkout, source):
			err = errors.Join(os.MkdirAll(to, 0o755), os.RemoveAll(place), os.Symlink(walk.Resolved(source), place))
		case absent == nil:
		case filepath.IsAbs(target) && isOwn:
			err = errors.Join(os.MkdirAll(to, 0o755), os.Symlink(filepath.Join(world.Root, inner), place))
		default:
			err = walk.Copy(source, place, !world.Builds)
		}
	}
	return err
}

// leaves is true of a link to a package that lies beside the repository, and so serves every revision.
func leaves(checkout adapters.Tree, link string) bool {
	_, inside := checkout.Inner(walk.Resolved(link))
	return !inside
}
