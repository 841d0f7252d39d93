package dotnet_test

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
)

func TestProfile(t *testing.T) {
	const sorting = "^own Example/Profiled.Run > own Example/Profiled.Sort > library System"
	const pool = "^library System.Threading/.* > own Example/Profiled.Squares"
	const untimed = "Shuffle|Tracing|GateThread"
	run := in(testdata(t), "Profiled.cs", "Profiled.Run")
	run.Setup, run.Reset = "Numbers", "Shuffle"
	for _, runtime := range []adaptertest.Contender{net10, net8} {
		profiled := profiletest.Start(t, profiletest.Build(t, on(runtime, run), adapters.Threads{}))
		profiled.Shows(t, adapters.ProfileCPU, 20, untimed, sorting, pool)
		profiled.Shows(t, adapters.ProfileAlloc, 20, untimed, pool)
	}
}

func TestProfileKeepsStacksThatAreTooDeep(t *testing.T) {
	deep := on(net10, in(testdata(t), "Profiled.cs", "Profiled.Descend"), "int:150")
	profiletest.Start(t, profiletest.Build(t, deep, adapters.Threads{})).
		Shows(t, adapters.ProfileCPU, 20, "Driver", `^library /\(deep stack\) > own Example/Profiled.Descend`)
}

func TestProfileWithoutEventPipe(t *testing.T) {
	function := in(testdata(t), "Shapes.cs", "Shapes.Identity")
	if profiletest.Build(t, on(mono, function), adapters.Threads{}).Profiles {
		t.Error("Mono offers a profile")
	}
	closed := on(net10, function)
	closed.Runtime.Env = map[string]string{"DOTNET_EnableDiagnostics": "0"}
	err := profiletest.Start(t, profiletest.Build(t, closed, adapters.Threads{})).Begin(t.Context(), adapters.ProfileCPU)
	adaptertest.WantError(t, err, "DOTNET_EnableDiagnostics")
}
