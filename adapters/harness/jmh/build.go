package jmh

import (
	"archive/zip"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/jvm"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/lang/java"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	listName  = "META-INF/BenchmarkList"
	mainClass = "org/openjdk/jmh/Main.class"
)

//go:embed harness/*.java
var harnessFiles embed.FS

// suite is the compiled benchmarks of a jar or a project.
type suite struct {
	modules []module

	mutex  sync.Mutex
	listed map[string]map[string]*benchmark
}

// module has our harness at the end of its class path.
type module struct {
	jvm.Module
	digest string
}

func build(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	compiled, cached, err := compile(ctx, job, implementation)
	if err != nil {
		return nil, schema.Build{}, err
	}
	built, key := &suite{listed: map[string]map[string]*benchmark{}}, cache.NewKey(adapterName, job.Toolchain.Version)
	for _, one := range compiled {
		m, err := withHarness(ctx, job, one)
		if err != nil {
			return nil, schema.Build{}, fmt.Errorf("%s: %w", implementation.Jar+implementation.Project, err)
		}
		built.modules = append(built.modules, m)
		key.Text(m.digest)
	}
	digest, err := key.Digest()
	return built, schema.Build{Digest: digest, Cached: cached}, err
}

func compile(ctx context.Context, job adapters.Job, implementation *Implementation) (modules []jvm.Module, cached bool, err error) {
	if jar := string(implementation.Jar); jar != "" {
		archive, err := zip.OpenReader(jar)
		if err != nil {
			return nil, false, fmt.Errorf("%s is not a jar: %w", jar, err)
		}
		return []jvm.Module{{Classpath: []string{jar}}}, false, archive.Close()
	}
	dir := string(implementation.Project)
	project, found := jvm.Holding(dir)
	if !found {
		return nil, false, fmt.Errorf("%w: %s belongs to no Maven or Gradle build; for another tool, build the jar and give it as jar", adapters.ErrNoBenchmark, dir)
	}
	_, sources, err := findSources(dir)
	if err != nil {
		return nil, false, err
	}
	request := jvm.Request{Sources: sources[project], Profiles: "org.openjdk.jmh"}
	if len(request.Sources) == 0 {
		// The benchmarks may be generated, or lie in a library.
		if pom, _ := os.ReadFile(filepath.Join(dir, "pom.xml")); !strings.Contains(string(pom), "jmh-core") {
			return nil, false, fmt.Errorf("%w: no source file of the build in %s has a JMH @Benchmark", adapters.ErrNoBenchmark, dir)
		}
		request.Sources = []string{filepath.Join(dir, "src", "main", "java")}
	}
	return project.Build(ctx, job, request)
}

func withHarness(ctx context.Context, job adapters.Job, compiled jvm.Module) (module, error) {
	key, core, hasList := cache.NewKey(adapterName), "", false
	for _, path := range compiled.Classpath {
		archive, err := zip.OpenReader(path)
		files := os.DirFS(path)
		if err != nil {
			entries, err := jvm.Contents(files)
			if err != nil {
				return module{}, fmt.Errorf("reading %s: %w", path, err)
			}
			key.Text(entries...)
		} else {
			defer func() { _ = archive.Close() }()
			files = archive
			key.Text(contents(archive)...)
		}
		hasList = hasList || holds(files, listName)
		if core == "" && holds(files, mainClass) {
			core = path
		}
	}
	switch {
	case !hasList:
		return module{}, fmt.Errorf("there is no %s; build with JMH's annotation processor, jmh-generator-annprocess", listName)
	case core == "":
		return module{}, errors.New("JMH itself is missing; a jar must hold jmh-core too, and a project must depend on it")
	}
	digest, err := key.Digest()
	if err != nil {
		return module{}, err
	}
	harness, err := java.Extend(ctx, job.Toolchain, harnessFiles, []string{core})
	if err != nil {
		return module{}, fmt.Errorf("the harness does not compile against this JMH; 1.22 and 1.37 are tested: %w", err)
	}
	compiled.Classpath = slices.Concat(compiled.Classpath, harness)
	return module{compiled, digest}, nil
}

// contents stands for a jar in a digest, since no two builds give the same timestamps.
func contents(archive *zip.ReadCloser) []string {
	var entries []string
	for _, file := range archive.File {
		if !strings.HasPrefix(file.Name, "META-INF/maven/") {
			entries = append(entries, fmt.Sprint(file.Name, " ", file.UncompressedSize64, " ", file.CRC32))
		}
	}
	slices.Sort(entries)
	return entries
}

func holds(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}
