package main

import (
	"context"
	"os/exec"
	"time"

	"github.com/shirou/gopsutil/v3/process"
)

// wallTrial times the sieve on four runtimes, and watches the orchestrator's own process.
func wallTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	args := []string{"builtin:default", "--filter", "^sieve$"}
	if _, err := l.orchestrate(ctx, append(args, "--processes", "1", "--samples", "1", "--warmup", "0")...); err != nil {
		return nil, err
	}
	seen := observation{Tool: "orchestrate", Workload: []string{"fast", "default"}[i%2]}
	cmd := exec.CommandContext(ctx, l.file("orchestrate"), l.runArgs(append(args, "--preset", seen.Workload)...)...)
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	watched := process.Process{Pid: int32(cmd.Process.Pid)}
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case err := <-ended:
			seen.Seconds = time.Since(start).Seconds()
			return []observation{seen}, err
		case <-ticks:
			if times, err := watched.Times(); err == nil {
				seen.CPUSeconds = times.User + times.System
			}
			if memory, err := watched.MemoryInfo(); err == nil {
				seen.RSSBytes = max(seen.RSSBytes, float64(memory.RSS))
			}
		}
	}
}
