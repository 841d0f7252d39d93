package java

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/schema"
)

//go:embed harness/*.java
var harnessFiles embed.FS

// internalsArgs let the harness count compilations, which no public API does.
var internalsArgs = []string{"--add-exports=java.management/sun.management=ALL-UNNAMED"}

// harnessCompilerArgs stand in for --release, which forbids internalsArgs.
// Inline concatenation keeps class generation out of the cold start.
var harnessCompilerArgs = append([]string{"-source", "17", "-target", "17", "-XDstringConcat=inline"}, internalsArgs...)

func newKey(kind string, jdk adapters.Toolchain, args []string) *cache.Key {
	return cache.NewKey(kind, jdk.Version).Text(args...).Own(cache.Embedded(harnessFiles))
}

func compileHarness(ctx context.Context, jdk adapters.Toolchain) (string, error) {
	return compileOwn(ctx, usualJDK(ctx, jdk), harnessFiles, nil)
}

// compileOwn compiles embedded sources, and returns the folder of their classes.
func compileOwn(ctx context.Context, jdk adapters.Toolchain, sources fs.FS, classpath []string) (string, error) {
	key := newKey("java-harness", jdk, harnessCompilerArgs).Files(classpath...)
	classes, _, err := cache.Embedded(sources).Unpack(ctx, key, func(dir string) error {
		files, err := javaFiles(adapters.Path(dir))
		if err != nil {
			return err
		}
		paths := []string{"-proc:none", "-cp", joinPaths(append([]string{dir}, classpath...)), "-sourcepath", dir, "-d", dir}
		return javac(ctx, jdk, dir, harnessCompilerArgs, paths, files)
	})
	return classes, err
}

// compileBenchmark prefers class files for Java 17 from the usual JDK, so that
// every runtime is given the same ones. Newer code gets the runtime's own javac.
func compileBenchmark(ctx context.Context, job adapters.Job, implementation *Implementation, libraries []string) (string, schema.Build, error) {
	sources, err := javaFiles(append([]adapters.Path{implementation.Source}, implementation.Sources...)...)
	if err != nil {
		return "", schema.Build{}, err
	}
	compile := func(jdk adapters.Toolchain, args []string) (string, schema.Build, error) {
		key := newKey("java", jdk, args).Files(sources...).Files(libraries...)
		return cache.Get(ctx, key, func(dir string) error {
			if len(sources) == 0 {
				return nil
			}
			// An empty source path keeps javac from reading files that the key does not cover.
			paths := []string{"-cp", joinPaths(append([]string{dir}, libraries...)), "-sourcepath", dir, "-d", dir}
			return javac(ctx, jdk, job.Dir, args, paths, sources)
		})
	}
	classes, built, err := compile(usualJDK(ctx, job.Toolchain), append([]string{"--release", "17"}, implementation.CompilerArgs...))
	if _, failed := errors.AsType[*cache.CompileError](err); failed {
		classes, built, err = compile(job.Toolchain, implementation.CompilerArgs)
	}
	if err != nil && (strings.Contains(err.Error(), "cannot find symbol") || strings.Contains(err.Error(), "does not exist")) {
		err = fmt.Errorf("%w\nOther files that the source needs go under sources, and libraries under classpath. For a Maven or Gradle build, name its folder with project", err)
	}
	return classes, built, err
}

// usualJDK is the one that a runtime without path or version would get.
func usualJDK(ctx context.Context, fallback adapters.Toolchain) adapters.Toolchain {
	if jdk, err := toolchain.Java.Find(ctx, adapters.Runtime{}); err == nil {
		return jdk
	}
	return fallback
}

func javac(ctx context.Context, jdk adapters.Toolchain, dir string, args ...[]string) error {
	common := []string{"-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn"}
	_, err := cache.Compiler{
		Path: filepath.Join(filepath.Dir(jdk.Path), "javac"),
		Args: append(common, slices.Concat(args...)...),
		Dir:  dir,
		Env:  toolchain.JavaEnv(),
	}.Run(ctx)
	return err
}

// javaFiles lists the files among paths, and the .java files in the folders, once each.
func javaFiles(paths ...adapters.Path) ([]string, error) {
	return walk.Expand(paths, func(name string) bool {
		// The benchmark runs on the class path, where a module has no meaning.
		return strings.HasSuffix(name, ".java") && filepath.Base(name) != "module-info.java"
	})
}
