package java

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/jvm"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// sourceSet captures a folder such as src/main, which has a folder for each language.
var sourceSet = regexp.MustCompile(`^((?:.*/)?src/[^/]+)/(?:java|kotlin)/`)

// buildProject builds the module that declares the function, and those that it needs.
func buildProject(ctx context.Context, job adapters.Job, implementation *Implementation) (code, error) {
	dir := string(implementation.Project)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	declared, err := findDeclaration(dir, implementation.Function.Function)
	if err != nil {
		return code{}, err
	}
	project, found := jvm.Holding(filepath.Join(dir, declared.file))
	if !found {
		return code{}, fmt.Errorf("%s belongs to no Maven or Gradle build; name plain files with sources, or another tool's jars with classpath", dir)
	}
	modules, cached, err := project.Build(ctx, job, jvm.Request{Sources: sourceRoots(dir, declared.file)})
	if err != nil {
		return code{}, err
	}
	built := code{classpath: modules[0].Classpath, own: modules[0].Own, packageName: declared.packageName, function: declared.function, notes: modules[0].Notes()}
	key := cache.NewKey("java-project").Own(cache.Embedded(harnessFiles)).Files(built.classpath...)
	built.build.Cached, built.unchanged = cached, key.Unchanged
	built.build.Digest, err = key.Digest()
	return built, err
}

// moduleAround builds the source set of a file, or else the main one of the module in whose folder it lies.
func moduleAround(ctx context.Context, job adapters.Job, project jvm.Project, source string) (jvm.Module, error) {
	dir := filepath.Dir(walk.Nearest(filepath.Dir(source), "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")[0])
	file, _ := filepath.Rel(dir, source)
	if !sourceSet.MatchString(filepath.ToSlash(file)) {
		file = "src/main/java/"
	}
	modules, _, err := project.Build(ctx, job, jvm.Request{Sources: sourceRoots(dir, file)})
	if err != nil {
		return jvm.Module{}, err
	}
	return modules[0], nil
}

// sourceRoots is the same for all files of a source set, so that they share one build.
func sourceRoots(dir, file string) []string {
	match := sourceSet.FindStringSubmatch(filepath.ToSlash(file))
	if match == nil {
		return []string{filepath.Join(dir, file)}
	}
	return []string{filepath.Join(dir, match[1], "java"), filepath.Join(dir, match[1], "kotlin")}
}

// findDeclaration fails before a long build does, unless the class may be generated or lie in a library.
func findDeclaration(dir, function string) (declaration, error) {
	files, err := jvm.Files(dir)
	if err != nil {
		return declaration{}, err
	}
	var found []declaration
	for _, file := range files {
		if declared, ok := declarationIn(dir, file, function); ok {
			found = append(found, declared)
		}
	}
	if exact := slices.DeleteFunc(slices.Clone(found), func(d declaration) bool { return !d.inFull }); len(exact) > 0 {
		found = exact
	}
	// A class may have a copy for each release of Java, of which the build picks.
	found = slices.CompactFunc(found, func(a, b declaration) bool { return a.fullName() == b.fullName() && a.module() == b.module() })
	_, err = os.Stat(filepath.Join(dir, "src", "main"))
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return declaration{}, fmt.Errorf("%s may be in %s or in %s; write its package too, as in %s, or give its module as the project",
			function, found[0].file, found[1].file, found[0].fullName())
	case err == nil && strings.Count(function, ".") > 1:
		return declaration{file: filepath.Join("src", "main", "java", "generated"), function: function}, nil
	}
	return declaration{}, fmt.Errorf("no Java or Kotlin file in %s declares %s; write Class.method, or the name alone for a top-level Kotlin function. "+
		"For a class that is generated or in a library, write its package too, and give a module as the project", dir, function)
}
