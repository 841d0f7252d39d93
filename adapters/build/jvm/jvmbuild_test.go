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

const laterRelease = `<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version><executions><execution>
<id>later</id><goals><goal>compile</goal></goals><configuration><multiReleaseOutput>true</multiReleaseOutput>
<compileSourceRoots><root>${project.basedir}/src/main/java17</root></compileSourceRoots></configuration></execution></executions></plugin>
<plugin><artifactId>maven-jar-plugin</artifactId><configuration><archive><manifestEntries><Multi-Release>true</Multi-Release></manifestEntries></archive></configuration></plugin>`

func TestMavenBuildsASiblingFolderWithItsClassesForThisRelease(t *testing.T) {
	t.Parallel()
	plain := `<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>`
	dir := adaptertest.Tree(t, map[string]string{
		".git": "", "lib/pom.xml": strings.Replace(pomOf("lib", ""), plain, laterRelease, 1),
		"lib/src/main/java/Lib.java": library("fallback"), "lib/src/main/java17/Lib.java": library("later"),
		"bench/pom.xml": pomOf("bench", needsLib), "bench/src/main/java/Main.java": mainClass,
	})
	adaptertest.KeepsTree(t, dir)
	if got, err := buildAndRun(t, filepath.Join(dir, "bench/src/main/java/Main.java")); err != nil || got.printed != "later" {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestGradleBuildsASiblingFolderAndItsOwnClassesForThisRelease(t *testing.T) {
	t.Parallel()
	dir := adaptertest.Tree(t, map[string]string{
		".git": "", "library/settings.gradle": "rootProject.name = 'lib'", "library/build.gradle": "apply plugin: 'java'\ngroup = 'example'",
		"library/src/main/java/Lib.java": library("built"),
		"bench/build.gradle": `apply plugin: 'java'
			repositories { mavenLocal() }
			sourceSets { later }
			dependencies { implementation 'example:lib:1'; laterImplementation 'example:lib:1' }
			jar { into('META-INF/versions/17') { from sourceSets.later.output }; manifest.attributes('Multi-Release': 'true') }`,
		"bench/src/main/java/Main.java":  mainClass,
		"bench/src/later/java/Main.java": strings.Replace(mainClass, "Lib.word()", `"later " + Lib.word()`, 1),
	})
	if got, err := buildAndRun(t, filepath.Join(dir, "bench/src/main/java/Main.java")); err != nil || got.printed != "later built" {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestARevisionNeverRunsWhatWasInstalledFromItsRepository(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{
		"tree" + adapters.TreeMark: "", "tree/lib/pom.xml": pomOf("lib", ""), "tree/bench/build.gradle": "",
		"m2/lib/maven-metadata-local.xml": "", "m2/other/maven-metadata-local.xml": "",
	})
	project, _ := Holding(filepath.Join(dir, "tree/bench"))
	check := func(jar string) error {
		return project.checkInstalled([]Module{{Classpath: []string{filepath.Join(dir, jar)}}}, project.producers(t.Context()))
	}
	adaptertest.WantError(t, check("m2/lib/1/lib-1.jar"), "was installed from this repository")
	if err := check("m2/other/1/other-1.jar"); err != nil {
		t.Error(err)
	}
}
