package jvm

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
)

const mainClass = `public class Main { public static void main(String[] args) { System.out.print(Lib.word()); } }`

// library differs on every run, so that the first build is never one from the cache.
func library(word string) string {
	return "// " + time.Now().String() + "\npublic class Lib { public static String word() { return \"" + word + "\"; } }"
}

func pomOf(artifact, rest string) string {
	return `<?xml version="1.0" encoding="ISO-8859-1"?><project><modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>` + artifact +
		`</artifactId><version>1-SNAPSHOT</version><properties><maven.compiler.release>17</maven.compiler.release></properties>` + rest + `<build><plugins>
<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><configuration><skipTests>false</skipTests><failIfNoTests>true</failIfNoTests></configuration></plugin>
</plugins></build></project>`
}

const needsLib = `<dependencies><dependency><groupId>example</groupId><artifactId>lib</artifactId><version>1-SNAPSHOT</version></dependency></dependencies>`

type outcome struct {
	printed, steps string
	cached         bool
}

func buildAndRun(t *testing.T, source string) (outcome, error) {
	t.Helper()
	jdk, err := toolchain.Java.Find(t.Context(), adapters.Runtime{})
	project, found := Holding(source)
	if err != nil || !found {
		t.Fatalf("no JDK (%v), or no build holds %s", err, source)
	}
	var got outcome
	job := adapters.Job{Toolchain: jdk, Progress: func(step string) { got.steps += step + "\n" }}
	modules, cached, err := project.Build(t.Context(), job, Request{Sources: []string{source}})
	if err != nil {
		return got, err
	}
	printed, err := exec.Command(jdk.Path, "-cp", strings.Join(modules[0].Classpath, string(filepath.ListSeparator)), "Main").CombinedOutput()
	got.printed, got.cached = string(printed), cached
	return got, err
}

func TestMaven(t *testing.T) {
	const lib = "lib/src/main/java/Lib.java"
	dir := adaptertest.Tree(t, map[string]string{
		"pom.xml": pomOf("top", `<packaging>pom</packaging><modules><module>lib</module><module>unused</module></modules>
			<profiles><profile><id>extra</id><modules><module>inside</module></modules></profile></profiles>`),
		"lib/pom.xml": pomOf("lib", ""), lib: library("old"),
		"unused/pom.xml": pomOf("unused", ""), "unused/src/main/java/Bad.java": "not Java",
		"inside/pom.xml": pomOf("inside", needsLib), "inside/src/test/java/Main.java": mainClass,
		"apart/pom.xml": pomOf("apart", needsLib), "apart/src/main/java/Main.java": mainClass,
	})
	inside := filepath.Join(dir, "inside/src/test/java/Main.java")
	if got, err := buildAndRun(t, inside); err != nil || got.printed != "old" || got.cached || !strings.Contains(got.steps, "Maven: testCompile @ inside") {
		t.Fatalf("a module of a profile gave %+v and %v", got, err)
	}
	adaptertest.Write(t, dir, map[string]string{"orchestrate-report.json": "{}"})
	if got, err := buildAndRun(t, inside); err != nil || got != (outcome{printed: "old", cached: true}) {
		t.Errorf("with only a report added, got %+v and %v", got, err)
	}
	adaptertest.Write(t, dir, map[string]string{lib: library(`"`)})
	_, err := buildAndRun(t, inside)
	adaptertest.WantError(t, err, "Maven failed", filepath.Join(dir, lib)+":[2,")

	adaptertest.Write(t, dir, map[string]string{lib: library("new")})
	adaptertest.KeepsTree(t, dir)
	if got, err := buildAndRun(t, filepath.Join(dir, "apart/src/main/java/Main.java")); err != nil || got.printed != "new" {
		t.Errorf("a module that the build does not list gave %+v and %v", got, err)
	}
}

func TestGradle(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{
		"settings.gradle":               "include 'lib', 'perf'",
		"lib/build.gradle":              "apply plugin: 'java'",
		"lib/src/main/java/Lib.java":    library("built"),
		"perf/build.gradle":             "apply plugin: 'java'\nsourceSets { bench }\ndependencies { benchImplementation project(':lib') }",
		"perf/src/bench/java/Main.java": mainClass, "perf/src/test/java/Bad.java": "not Java",
	})
	adaptertest.KeepsTree(t, dir)
	got, err := buildAndRun(t, filepath.Join(dir, "perf/src/bench/java/Main.java"))
	if err != nil || got.printed != "built" || !strings.Contains(got.steps, "Gradle: :perf:compileBenchJava") {
		t.Errorf("got %+v and %v", got, err)
	}
}
