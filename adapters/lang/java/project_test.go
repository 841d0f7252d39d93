package java

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/schema"
)

func inProject(dir string, function adapters.Function, params ...string) adaptertest.Contender {
	return adaptertest.Contender{
		Adapter: Adapter, Implementation: &Implementation{Function: function, Project: adapters.Path(dir)}, Params: adaptertest.Params(params...),
	}
}

func TestKotlinInAMavenProjectOfTwoModules(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{".git": ""})
	if err := os.CopyFS(dir, os.DirFS("testdata/shop")); err != nil {
		t.Fatal(err)
	}
	first, err := inProject(dir, adapters.Function{Function: "top"}).Build(t)
	if err != nil {
		t.Fatal(err)
	}
	if want := (schema.Library{Name: "kotlinx-coroutines-core-jvm", Version: "1.9.0"}); !slices.Contains(first.Libraries, want) {
		t.Errorf("the libraries are %v, without %v", first.Libraries, want)
	}

	// From here on, neither a run's own files nor another function may start Maven.
	adaptertest.Write(t, dir, map[string]string{"bench/orchestrate.yaml": "", "bench/orchestrate-report.json": "{}"})
	adaptertest.KeepsTree(t, dir)
	t.Setenv("PATH", withFailingMaven(t))
	for _, name := range []string{"top", "Cart.total", "shop.Order.make", "Order.Companion.make", "Order.marked", "quick", "Cart.later", "children"} {
		process := inProject(dir, adapters.Function{Function: name}, "int:21").Returns(t, "int:42")
		run(t, process, 10)
	}
	inProject(filepath.Join(dir, "app", "pom.xml"), adapters.Function{Function: "Cart.later", Setup: "later"}, "int:2").Returns(t, "int:8")
	inProject(dir, adapters.Function{Function: "quick", Setup: "pause"}, "int:2").Returns(t, "int:4")
	inProject(dir, adapters.Function{Function: "broken"}).Fails(t, "IllegalStateException: no luck", "prices.kt:")
	inProject(dir, adapters.Function{Function: "lazily"}).Fails(t, "returns a Sequence before its work is done")
	inProject(dir, adapters.Function{Function: "Cart.totl"}).Fails(t, "totl; it has later, total")

	// A loop that did not wait for its calls would leave most of them uncounted.
	process := inProject(dir, adapters.Function{Function: "count"}).Returns(t, "int:1")
	run(t, process, 20)
	if value, err := process.CallAgain(t.Context()); err != nil || value.Text != "22" {
		t.Errorf("the 22nd call gave %v and %v", value, err)
	}

	// Each thread waits for its own calls, and the project's code is told from its libraries.
	later := inProject(dir, adapters.Function{Function: "Cart.later"}, "int:21")
	profiletest.Start(t, profiletest.Build(t, later, adapters.Threads{Count: 3})).
		Shows(t, adapters.ProfileAlloc, 300, "orchestrate", "^own shop/Cart.later > library kotlinx.coroutines/")
}

func withFailingMaven(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mvn"), []byte("#!/bin/sh\necho '[ERROR] Maven was started'; exit 1"), 0o700); err != nil {
		t.Fatal(err)
	}
	return dir + string(filepath.ListSeparator) + os.Getenv("PATH")
}

func TestFindingTheFileOfAFunction(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{
		"a/src/main/java/one/Json.java":    "/* Licence */\r\npackage one;\r\nclass Json {}",
		"a/src/main/java11/one/Json.java":  "package one;",
		"b/src/test/java/two/Json.java":    "package two ; class Json {}",
		"b/src/test/java/two/Only.java":    "package two; class Only {}",
		"b/src/test/resources/Only.java":   "package sample;",
		"b/src/main/kotlin/text-tools.kt":  "\uFEFFpackage two.`in`\r\n\r\npublic suspend fun <T> split(t: T) = 1\r\ninternal data object Words {\r\n  fun inner() = 1 }",
		"b/src/main/kotlin/named.kt":       "@file:JvmName(\"Tools\")\npackage two // A remark.\nfun join() = 1",
		"b/src/main/kotlin/2d/7segment.kt": "fun draw() = 1",
	})
	for function, want := range map[string]string{
		"one.Json.parse":     "one.Json.parse",
		"two.Json.parse":     "two.Json.parse",
		"Only.Inner.run":     "two.Only.Inner.run",
		"split":              "two.in.Text_toolsKt.split",
		"two.in.split":       "two.in.Text_toolsKt.split",
		"Text_toolsKt.split": "two.in.Text_toolsKt.split",
		"Words.inner":        "two.in.Words.inner",
		"join":               "two.Tools.join",
		"draw":               "_7segmentKt.draw",
	} {
		if got, err := findDeclaration(dir, function); err != nil || got.fullName() != want {
			t.Errorf("%s is %s (%v), want %s", function, got.fullName(), err, want)
		}
	}
	inProject(dir, adapters.Function{Function: "Json.parse"}).Fails(t, "may be in", "as in one.Json.parse")
	inProject(dir, adapters.Function{Function: "inner"}).Fails(t, "declares inner", "write Class.method")
	inProject(dir, adapters.Function{Function: "join"}).Fails(t, "belongs to no Maven or Gradle build")
}

func TestAFileBelowAPomHasItsProjectsClasses(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{
		".git": "",
		"pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>shop</artifactId><version>1</version>
			<properties><maven.compiler.release>17</maven.compiler.release></properties>
			<dependencies><dependency><groupId>org.apache.commons</groupId><artifactId>commons-math3</artifactId><version>3.6.1</version></dependency></dependencies>
			<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin></plugins></build></project>`,
		"src/main/java/shop/Prices.java": "package shop; public class Prices { public static int of() { return 12; } }",
		"src/main/java/shop/Orders.java": "package shop; public class Orders { public static int run() { return org.apache.commons.math3.util.ArithmeticUtils.gcd(Prices.of(), 18); } }",
		"bench/Loose.java":               "public class Loose { public static int run() { return shop.Orders.run(); } }",
	})
	adaptertest.KeepsTree(t, dir)
	for _, source := range []string{"src/main/java/shop/Orders.java", "bench/Loose.java"} {
		function := adapters.Function{Source: adapters.Path(filepath.Join(dir, source)), Function: "run"}
		adaptertest.Contender{Adapter: Adapter, Implementation: &Implementation{Function: function}}.Returns(t, "int:6")
	}
}
