package assemble

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// stack reads frames such as "loop: own:parse".
func stack(weight float64, text string) adapters.Stack {
	s := adapters.Stack{Weight: weight}
	for _, word := range strings.Fields(text) {
		origin, name, _ := strings.Cut(word, ":")
		s.Frames = append(s.Frames, schema.Function{Name: name, Origin: schema.Origin(origin)})
	}
	return s
}

func TestOnlyTimedFramesAreKept(t *testing.T) {
	profile, err := Profile([]Process{{CPU: adapters.Capture{Stacks: []adapters.Stack{
		stack(1, "harness:serve loop: own:run own:walk own:walk own:walk"),
		stack(2, "harness:serve own:reset"),
		stack(4, "harness:serve loop: own:run harness:stopTimer"),
		stack(8, "library:thread own:helper"),
		stack(16, "harness:serve loop:"),
		stack(32, "harness:serve loop:run"),
		stack(64, "harness:serve loop:run own:walk"),
	}}}})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]float64{}
	for call, weight := range profile.CPU.Weights[0] {
		path := ""
		for i := call; i >= 0; i = profile.CPU.Parent[i] {
			path = "/" + profile.Functions[profile.CPU.Function[i]].Name + path
		}
		got[path] = weight
	}
	if diff := cmp.Diff(map[string]float64{"/run": 32, "/run/walk": 65, "/thread": 0, "/thread/helper": 8}, got); diff != "" {
		t.Error(diff)
	}
	if _, err := Profile([]Process{{CPU: adapters.Capture{Stacks: []adapters.Stack{stack(2, "harness:serve")}}}}); err == nil {
		t.Error("a profile without a timed sample was made")
	}
}

func TestAnyProcessAndABusyMachineGiveACaveat(t *testing.T) {
	span := schema.ProfiledProcess{ElapsedNs: 100, StarvedNs: 20}
	got := caveatOf([]Process{{Span: span}, {CPU: adapters.Capture{Caveat: "Gaps."}, Span: span}, {CPU: adapters.Capture{Caveat: "Gaps."}, Span: span}})
	if !strings.HasPrefix(got, "Gaps. The machine was busy") || caveatOf([]Process{{Span: schema.ProfiledProcess{ElapsedNs: 100, StarvedNs: 5}}}) != "" {
		t.Errorf("got %q", got)
	}
}

func TestALargeProfileStaysSmallAndKeepsItsHotFunctions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := rand.NewZipf(random, 1.1, 1, 5000)
	want, processes := map[string]float64{}, make([]Process, 4)
	for p := range processes {
		for range 2000 {
			s := adapters.Stack{Weight: 1}
			for range 1 + random.IntN(60) {
				id := pick.Uint64()
				s.Frames = append(s.Frames, schema.Function{
					Name: fmt.Sprint("AbstractStreamingParserFactory.createNonBlockingParser", id), Where: "com.example.project.internal.streaming.parsers",
					Origin: []schema.Origin{schema.OriginOwn, schema.OriginLibrary}[id%2],
				})
			}
			want[leafOf(s.Frames).Name]++
			processes[p].CPU.Stacks = append(processes[p].CPU.Stacks, s)
		}
		processes[p].Allocations = &processes[p].CPU
	}
	profile, err := Profile(processes)
	if err != nil {
		t.Fatal(err)
	}
	got, all := map[string]float64{}, 0.0
	for _, weights := range profile.CPU.Weights {
		for call, weight := range weights {
			got[profile.Functions[profile.CPU.Function[call]].Name] += weight
			all += weight
		}
	}
	for name, samples := range want {
		if samples > 0.001*all && got[name] != samples {
			t.Errorf("%s has %v samples, want %v", name, got[name], samples)
		}
	}
	var stored bytes.Buffer
	if err := store.Encode(&stored, &schema.Report{Results: []schema.Result{{Profile: profile}}}); err != nil || stored.Len() > 200_000 || all != 8000 {
		t.Errorf("%v samples take %d bytes (%v)", all, stored.Len(), err)
	}
}
