package benchmarkdotnet

import (
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
)

func TestBuildableTargets(t *testing.T) {
	got := buildable("net48; netstandard2.0;\n net10.0-windows;netcoreapp3.1;net8.0;net11.0;net10.0;", "10.0.401")
	if want := []string{"net10.0", "net8.0", "netcoreapp3.1", "net10.0-windows"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARuntimeIsFoundApartFromTheSDK(t *testing.T) {
	sdk, err := Adapter.Find(t.Context(), adapters.Runtime{Version: "10"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		version      string
		rollsForward bool
		want         string
	}{{"8.0", false, "8"}, {"4.9", true, "10"}, {"4.9", false, ""}} {
		runtime, found := findRuntime(t.Context(), adapters.Job{Toolchain: sdk}, c.version, c.rollsForward)
		if major, _, _ := strings.Cut(runtime.Version, "."); major != c.want || found != (c.want != "") {
			t.Errorf("%+v: got %+v", c, runtime)
		}
	}
}
