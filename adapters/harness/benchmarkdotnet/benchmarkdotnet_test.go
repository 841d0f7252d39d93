package benchmarkdotnet

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/harness/driver/drivertest"
)

func TestDriveAStandIn(t *testing.T) {
	implementation := &Implementation{
		Project:   copyOf(t, "standin", "StandIn.csproj"),
		Selection: driver.Selection{Names: map[string]string{"Sieve.Run": "sieve"}, Params: map[string]string{"N": "n"}},
	}
	listed := drivertest.New(t, Adapter, implementation).Lists(t, "sieve n=500", "sieve n=5000", "Sieve.Broken")
	program, err := Adapter.Build(t.Context(), listed["sieve n=500"].Job)
	if err != nil {
		t.Fatal(err)
	}
	wantOwnLoop(t, program, "no method marked [Benchmark]")
	driven := listed["sieve n=5000"].Drive(t)
	if ns, bytes := driven.Process.Samples.NsPerOp(0), drivertest.Allocated(driven); ns != 10000 || bytes != 5024 {
		t.Errorf("%v ns and %v bytes per operation, want 10000 and 5024", ns, bytes)
	}
	_, err = listed["Sieve.Broken"].Try(t)
	adaptertest.WantError(t, err, "Demo.Sieve.Broken failed")
}

func TestPickFromRealExports(t *testing.T) {
	artifacts := fstest.MapFS{}
	for _, name := range []string{"failed", "jobs"} {
		content, err := os.ReadFile("../../formats/testdata/benchmarkdotnet/" + name + ".json")
		if err != nil {
			t.Fatal(err)
		}
		artifacts["results/"+name+"-report-full.json"] = &fstest.MapFile{Data: content}
	}
	exports, err := readExports(artifacts)
	if err != nil {
		t.Fatal(err)
	}
	driven, err := pick(exports, "Demo.Lists.Fill")
	if err != nil || drivertest.Allocated(driven) != 1048 || driven.RuntimeVersion != ".NET 10.0.12 (10.0.12, 10.0.1226.42308)" {
		t.Errorf("got %+v, %v", driven, err)
	}
	_, err = pick(exports, "Demo.Lists.Broken")
	adaptertest.WantError(t, err, "Broken failed")
	_, err = pick(exports, "Demo.Lists.Sum")
	adaptertest.WantError(t, err, "give it one job")
}
