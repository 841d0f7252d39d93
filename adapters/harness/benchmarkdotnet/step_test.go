package benchmarkdotnet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/adapters/harness/driver/drivertest"
)

const longText = "Text=a tex(...) show [31]"

// stepped gives what each case prints when it is set up, called once, asked for
// two operations and closed, and how many operations that batch then has.
var stepped = []struct {
	title, prints string
	ops           int64
	note          string
}{
	{title: "Values.Run N=1 " + longText + " Order=?"},
	{title: "Values.Run N=1 " + longText + " Order=Up"},
	{title: "Values.Run N=1 " + longText + " Order=Down"},
	{title: "Values.Run N=2 " + longText + " Order=?"},
	{title: "Values.Run N=2 " + longText + " Order=Up"},
	{"Values.Run N=2 " + longText + " Order=Down", "2 Down 31;", 2, ""},
	{"Arguments.Plain number=1 text=?", "0.25;0.25;0.25;", 2, ""},
	{title: "Arguments.Plain number=2 text=b"},
	{title: "Arguments.Span numbers=Int32[2] text=x"},
	{"Arguments.Span numbers=Int32[2] text=x entry=2", "4x;4x;4x;", 2, ""},
	{"Arguments.Reference step=5", "5;11;18;", 2, ""},
	{"Hooks.Inherited", "setup;derived;derived;derived;cleanup;", 2, ""},
	{"Hooks.Fresh", "own;(f)(f)(f)cleanup;", 2, ""},
	{"Hooks.Shared", "setup;(ss)(ss)cleanup;", 2, ""},
	{"Hooks.Ten", "setup;ttcleanup;", 10, ""},
	{"Hooks.Awaited", "setup;<><><>cleanup;", 2, ""},
	{"Generic<Int32>.Run", "III", 2, ""},
	{"Jobs.One", "1 Interactive false copied", 2, "without what its job asks for: Runtime=Mono"},
	{"Jobs.Several job=gcConcurrent:0,gcServer:1", "1 Batch false copied", 2, ""},
	{"Jobs.Several job=Usual", "1 Interactive false copied", 2, "other jobs were not run: Platform=X86"},
	{title: "Jobs.Cold"},
	{title: "Mistakes.Lazy"},
	{title: "Mistakes.Stream"},
	{title: "Mistakes.Forgotten"},
	{title: "Mistakes.Unbalanced"},
	{title: "Mistakes.Source"},
	{title: "Mistakes.Throws"},
	{title: "Profiled.Sort"},
}

func copyOf(t *testing.T, folder, project string) adapters.Path {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", folder))); err != nil {
		t.Fatal(err)
	}
	adaptertest.KeepsTree(t, dir)
	return adapters.Path(filepath.Join(dir, project))
}

func TestStepAttributedMethods(t *testing.T) {
	var titles []string
	for _, c := range stepped {
		titles = append(titles, c.title)
	}
	listed := drivertest.New(t, Adapter, &Implementation{Project: copyOf(t, "attributed", "Attributed.csproj")}).Lists(t, titles...)
	build := func(title string) (adapters.Program, error) { return Adapter.Build(t.Context(), listed[title].Job) }
	for _, c := range stepped {
		if c.prints == "" {
			continue
		}
		program, err := build(c.title)
		if err != nil || program.Launch == nil || !program.NoResult {
			t.Fatalf("%s: got %+v, %v", c.title, program, err)
		}
		wantNote(t, program, "job-not-applied", c.note)
		process, err := program.Launch(t.Context(), adapters.Launch{})
		if err != nil {
			t.Fatalf("%s: %+v", c.title, err)
		}
		batch, err := process.Run(t.Context(), adapters.Request{Ops: 2})
		if printed := process.Close().Output; err != nil || batch.Ops != c.ops || printed != c.prints {
			t.Errorf("%s: %d operations printed %q (%v), want %d and %q", c.title, batch.Ops, printed, err, c.ops, c.prints)
		}
	}

	sorting, err := build("Profiled.Sort")
	if err != nil {
		t.Fatal(err)
	}
	profiled := profiletest.Start(t, sorting)
	profiled.Shows(t, adapters.ProfileCPU, 20, "Shuffle", "^own Demo/Profiled.Sort > library System")
	profiled.Shows(t, adapters.ProfileAlloc, 20, "Shuffle", "^own Demo/Profiled.Sort$")
	if batch, err := profiled.Run(t.Context(), adapters.Request{Ops: 3}); err != nil || batch.Ops != 4 {
		t.Errorf("a profiled process made %d operations (%v), want two calls of two", batch.Ops, err)
	}

	threaded := listed["Hooks.Inherited"].Job
	threaded.Threads.Count = 2
	refusing, err := Adapter.Build(t.Context(), threaded)
	if err == nil {
		_, err = refusing.Launch(t.Context(), adapters.Launch{})
	}
	adaptertest.WantError(t, err, "several threads")

	cold, err := build("Jobs.Cold")
	if err != nil || cold.Launch != nil {
		t.Errorf("a cold start must not be stepped: %+v, %v", cold, err)
	}
	wantOwnLoop(t, cold, "cold starts")
	for title, want := range map[string]string{
		"Lazy": "does no work until it is read", "Stream": "returns IAsyncEnumerable", "Forgotten": "async void", "Source": "no method or property Missing",
	} {
		_, err = build("Mistakes." + title)
		adaptertest.WantError(t, err, want)
	}
	if exit := listed["Mistakes.Unbalanced"].Step(t); exit.Err == nil || !strings.Contains(exit.Output, "the books do not add up") {
		t.Errorf("a cleanup that throws gave %+v", exit)
	}
	throws, _ := build("Mistakes.Throws")
	_, err = throws.Launch(t.Context(), adapters.Launch{})
	adaptertest.WantError(t, err, "as planned")
}

func wantNote(t *testing.T, program adapters.Program, code, phrase string) {
	t.Helper()
	notes := program.Notes
	if phrase == "" && len(notes) == 0 || phrase != "" && len(notes) == 1 && notes[0].Code == code && strings.Contains(notes[0].Message, phrase) {
		return
	}
	t.Errorf("got the notes %+v, want %s with %q", notes, code, phrase)
}

func wantOwnLoop(t *testing.T, program adapters.Program, phrase string) {
	t.Helper()
	if program.Launch != nil || !strings.Contains(program.OwnLoop.Reason, phrase) {
		t.Errorf("got %+v, want the own loop because of %q", program.OwnLoop, phrase)
	}
}

func TestUnoptimizedLibrary(t *testing.T) {
	t.Parallel()
	const project = `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net$(NETCoreSdkVersion.Split('.')[0]).0</TargetFramework></PropertyGroup>%s</Project>`
	dir := adaptertest.Tree(t, map[string]string{
		"slow/Slow.csproj": fmt.Sprintf(project, "<PropertyGroup><Optimize>false</Optimize></PropertyGroup>"),
		"slow/Slow.cs":     "public static class Slow { public static int One() => 1; }",
		"uses/Uses.csproj": fmt.Sprintf(project, `<ItemGroup><ProjectReference Include="../slow/Slow.csproj" /></ItemGroup>`),
		"uses/Uses.cs": `namespace BenchmarkDotNet.Attributes;
public class BenchmarkAttribute : System.Attribute;
public class Uses { [Benchmark] public int Run() => Slow.One(); }`,
	})
	listed := drivertest.New(t, Adapter, &Implementation{Project: adapters.Path(filepath.Join(dir, "uses", "Uses.csproj"))}).Lists(t, "Uses.Run")
	program, err := Adapter.Build(t.Context(), listed["Uses.Run"].Job)
	if err != nil {
		t.Fatal(err)
	}
	wantNote(t, program, "unoptimized-library", ": Slow")
}
