package engine

import (
	"context"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/box"
)

func TestBusyMachineIsToldOfAnOwnLoop(t *testing.T) {
	// The thread is never unlocked, so it ends with the test. Its child gets its one CPU.
	runtime.LockOSThread()
	var one unix.CPUSet
	one.Set(box.OurCPUs()[0])
	if err := unix.SchedSetaffinity(0, &one); err != nil {
		t.Fatal(err)
	}
	other := exec.Command("sh", "-c", "while :; do :; done")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = other.Process.Kill(), other.Wait() }()
	loop := &adapters.OwnLoop{Drive: func(context.Context, adapters.Effort) (adapters.Driven, error) {
		time.Sleep(300 * time.Millisecond)
		return adapters.Driven{}, nil
	}}
	set := Set{Random: rand.New(rand.NewPCG(1, 1)), Now: time.Now}
	notes := set.Run(t.Context(), []Contender{{Program: adapters.Program{OwnLoop: loop}}})[0].Notes
	if len(notes) != 1 || notes[0].Code != "starved" {
		t.Errorf("got %v, want a warning that the machine was busy", notes)
	}
}
