package jvm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// A repository may hold builds that meet only in the local Maven repository, after mvn install.
// What lies there is of some other day, so they are built together from their sources.

var (
	gradleName    = regexp.MustCompile(`rootProject\.name\s*=\s*["']([^"']+)`)
	includedBuild = regexp.MustCompile(`includeBuild\s*\(?\s*["']([^"']+)`)
)

// producer is a module anywhere in the repository.
type producer struct{ dir, group, artifact string }

func (p Project) producers(ctx context.Context) (all []producer) {
	top := topOf(p.Root)
	if !isTop(top) {
		return nil
	}
	names, _ := walk.Files(ctx, top, "target", "src")
	for _, name := range names {
		switch module := filepath.Join(top, filepath.Dir(name)); filepath.Base(name) {
		case pomName:
			m := readPOM(module)
			all = append(all, producer{module, cmp.Or(m.Group, m.ParentGroup), m.Artifact})
		case "build.gradle", "build.gradle.kts":
			named := append(gradleName.FindSubmatch(textOf(module, gradleSettings...)), nil, nil)
			all = append(all, producer{dir: module, artifact: cmp.Or(string(named[1]), filepath.Base(module))})
		}
	}
	return all
}

// withSiblings adds the other builds that this one needs, and that they need.
func (p Project) withSiblings(producers []producer) assembly {
	roots := []string{p.Root}
	for i := 0; i < len(roots); i++ {
		for _, root := range p.neededBy(roots[i], producers) {
			if !slices.Contains(roots, root) && walk.IsDir(root) {
				roots = append(roots, root)
			}
		}
	}
	top := p.Root
	for _, root := range roots {
		for root != top && !isWithin(top, root) && filepath.Dir(top) != top {
			top = filepath.Dir(top)
		}
	}
	return assembly{Project: p, siblings: roots[1:], top: top}
}

func (p Project) neededBy(root string, producers []producer) (roots []string) {
	if !p.gradle {
		members := slices.Collect(maps.Values(reactorOf(root)))
		for _, other := range producers {
			if slices.ContainsFunc(members, func(m member) bool { return m.needs(other) }) && !slices.ContainsFunc(members, func(m member) bool { return m.Artifact == other.artifact }) {
				roots = append(roots, mavenRoot(other.dir))
			}
		}
		return roots
	}
	text := textOf(root, append(slices.Clone(gradleFiles), "gradle/libs.versions.toml")...)
	for _, other := range producers {
		if gradleRoot(other.dir) == root {
			text = append(text, textOf(other.dir, gradleFiles...)...)
		}
	}
	for _, match := range includedBuild.FindAllSubmatch(textOf(root, gradleSettings...), -1) {
		roots = append(roots, filepath.Join(root, string(match[1])))
	}
	for _, other := range producers {
		if other.group == "" && bytes.Contains(text, []byte("mavenLocal")) && regexp.MustCompile(`\w:`+regexp.QuoteMeta(other.artifact)+`[:"']`).Match(text) {
			roots = append(roots, gradleRoot(other.dir))
		}
	}
	return roots
}

// files lists those of all the builds, from their common folder.
func (p assembly) files() (files []string, err error) {
	for _, root := range append([]string{p.Root}, p.siblings...) {
		names, err := Files(root)
		if err != nil {
			return nil, err
		}
		inner, _ := filepath.Rel(p.top, root)
		for _, name := range names {
			files = append(files, filepath.Join(inner, name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files))), nil
}

// checkInstalled refuses a revision whose class path still has the repository's code as it was once installed.
func (p Project) checkInstalled(modules []Module, producers []producer) error {
	if !walk.Exists(topOf(p.Root) + adapters.TreeMark) {
		return nil
	}
	for _, module := range modules {
		for _, path := range module.Classpath {
			artifact := filepath.Dir(filepath.Dir(path))
			if has(artifact, "maven-metadata-local.xml") && slices.ContainsFunc(producers, func(other producer) bool { return other.artifact == filepath.Base(artifact) }) {
				return fmt.Errorf("every revision would run %s, which was installed from this repository; depend on the version that it builds, from a build of the same tool", path)
			}
		}
	}
	return nil
}

func textOf(dir string, names ...string) (text []byte) {
	for _, name := range names {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		text = append(text, content...)
	}
	return text
}
