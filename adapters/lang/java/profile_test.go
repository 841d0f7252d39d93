package java

import (
	"errors"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
)

func from(t *testing.T, file string, function adapters.Function, params ...string) adaptertest.Contender {
	t.Helper()
	source, err := filepath.Abs(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	function.Source = adapters.Path(source)
	return contender(t, function, params...)
}

func TestProfile(t *testing.T) {
	const sorting = `^own example/Profiled.run > own example/Profiled.run.\(lambda\) > library java.util/Arrays.sort`
	const pool = "^library java.lang/Thread.run > .* > own example/Profiled.Inner.squares"
	const untimed = "shuffle|jdk.jfr|java.lang.invoke|Lambda"
	for _, jdk := range jdks {
		c := from(t, "Profiled.java", adapters.Function{Function: "run", Setup: "numbers", Reset: "shuffle"})
		c.Runtime.Version = jdk
		profiled := profiletest.Start(t, profiletest.Build(t, c, adapters.Threads{}))
		profiled.Shows(t, adapters.ProfileCPU, 20, untimed, sorting, pool)
		profiled.Shows(t, adapters.ProfileAlloc, 20, untimed, pool)
	}
}

func TestProfileKeepsStacksThatAreTooDeep(t *testing.T) {
	c := from(t, "Profiled.java", adapters.Function{Function: "descend"}, "int:1100")
	profiletest.Start(t, profiletest.Build(t, c, adapters.Threads{})).
		Shows(t, adapters.ProfileCPU, 20, "Driver", `^library /\(deep stack\) > own example/Profiled.descend`)
}

func TestProfileWithoutARecorder(t *testing.T) {
	c := contender(t, adapters.Function{Function: "twice"}, "int:1")
	jdk, err := Adapter.Find(t.Context(), c.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	image := filepath.Join(t.TempDir(), "image")
	link := exec.Command(filepath.Join(filepath.Dir(jdk.Path), "jlink"), "--add-modules=jdk.management,jdk.compiler", "--output", image)
	if printed, err := link.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	c.Runtime.Path = filepath.Join(image, "bin", filepath.Base(jdk.Path))
	err = profiletest.Start(t, profiletest.Build(t, c, adapters.Threads{})).Begin(t.Context(), adapters.ProfileCPU)
	if !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}
