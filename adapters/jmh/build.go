package jmh

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/buildcache"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	jarName  = "benchmarks.jar"
	listName = "META-INF/BenchmarkList"
)

func build(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	if implementation.Project != "" {
		return buildProject(ctx, job, string(implementation.Project))
	}
	path := string(implementation.Jar)
	key, err := jarKey(path)
	if err != nil {
		return nil, schema.Build{}, err
	}
	digest, err := key.Text(job.Toolchain.Version).Digest()
	return jar(path), schema.Build{Digest: digest}, err
}

// jarKey goes by the cases, since no two builds give the same timestamps.
func jarKey(path string) (*buildcache.Key, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a jar: %w", path, err)
	}
	defer func() { _ = archive.Close() }()
	var cases []string
	hasList := false
	for _, file := range archive.File {
		hasList = hasList || file.Name == listName
		if !strings.HasPrefix(file.Name, "META-INF/maven/") {
			cases = append(cases, fmt.Sprint(file.Name, " ", file.UncompressedSize64, " ", file.CRC32))
		}
	}
	if !hasList {
		return nil, fmt.Errorf("%s has no %s; build it with JMH's annotation processor", path, listName)
	}
	slices.Sort(cases)
	return buildcache.NewKey(adapterName, cases...), nil
}

// buildProject builds a copy, because Maven writes beside the sources. It builds
// on every run, because only Maven knows whether a snapshot dependency has changed.
func buildProject(ctx context.Context, job adapters.Job, project string) (driver.Harness, schema.Build, error) {
	scratch, err := os.MkdirTemp("", "orchestrate-maven-")
	if err != nil {
		return nil, schema.Build{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := runMaven(ctx, job, project, scratch); err != nil {
		return nil, schema.Build{}, err
	}
	path, err := findJar(scratch)
	if err != nil {
		return nil, schema.Build{}, fmt.Errorf("%s: %w", project, err)
	}
	key, err := jarKey(path)
	if err != nil {
		return nil, schema.Build{}, err
	}
	dir, built, err := buildcache.Get(ctx, key.Text(job.Toolchain.Version), func(dir string) error {
		return copyFile(path, filepath.Join(dir, jarName), 0o600)
	})
	built.Cached = false
	return jar(filepath.Join(dir, jarName)), built, err
}

func runMaven(ctx context.Context, job adapters.Job, project, scratch string) error {
	if !isMavenFolder(project) {
		return fmt.Errorf("%s is not a folder with a pom.xml; for another build tool, build the jar and give it as jar", project)
	}
	maven, err := exec.LookPath("mvn")
	if err != nil {
		return errors.New("mvn is not on PATH; install Maven, or build the jar and give it as jar")
	}
	if err := copySources(project, scratch); err != nil {
		return err
	}
	home := filepath.Dir(filepath.Dir(job.Toolchain.Path))
	_, err = buildcache.Compiler{
		Path: maven, Args: []string{"--batch-mode", "--quiet", "-DskipTests", "package"}, Dir: scratch, Env: []string{"JAVA_HOME=" + home},
	}.Run(ctx)
	return err
}

func isMavenFolder(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "pom.xml"))
	return err == nil
}

// copySources leaves out version control and earlier builds.
func copySources(project, to string) error {
	return fs.WalkDir(os.DirFS(project), ".", func(name string, benchmark fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		source, target := filepath.Join(project, name), filepath.Join(to, name)
		isOutput := benchmark.Name() == "target" && isMavenFolder(filepath.Dir(source))
		switch {
		case benchmark.IsDir() && (isOutput || benchmark.Name() == ".git"):
			return fs.SkipDir
		case benchmark.IsDir():
			return os.MkdirAll(target, 0o750)
		case isOutput:
			return nil
		case benchmark.Type()&fs.ModeSymlink != 0:
			return os.Symlink(source, target)
		}
		info, err := benchmark.Info()
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		return copyFile(source, target, info.Mode().Perm())
	})
}

func copyFile(from, to string, permissions fs.FileMode) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, permissions)
}

// findJar looks for the one output that holds both benchmarks and JMH.
func findJar(project string) (string, error) {
	var found []string
	err := fs.WalkDir(os.DirFS(project), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".jar" && filepath.Base(filepath.Dir(name)) == "target" && isRunnable(filepath.Join(project, name)) {
			found = append(found, name)
		}
		return err
	})
	switch {
	case err != nil:
		return "", err
	case len(found) == 0:
		return "", errors.New("mvn package made no jar with both benchmarks and JMH in it; add the shade plugin, as JMH's archetype does")
	case len(found) > 1:
		return "", fmt.Errorf("mvn package made several benchmark jars (%s); build them and give one as jar", strings.Join(found, ", "))
	}
	return filepath.Join(project, found[0]), nil
}

func isRunnable(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }()
	_, listErr := fs.Stat(archive, listName)
	_, mainErr := fs.Stat(archive, "org/openjdk/jmh/Main.class")
	return listErr == nil && mainErr == nil
}
