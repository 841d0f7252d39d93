package main

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v3/process"
)

// wallTrial times the sieve on four runtimes.
func wallTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	preset := []string{"fast", "default"}[i%2]
	seen, _, err := l.watch(ctx, "builtin:default", "--filter", "^sieve$", "--preset", preset)
	seen.Workload = "sieve, " + preset
	return []observation{seen}, err
}

// watch times a run whose builds are cached, and reads the orchestrator's own process.
func (l *lab) watch(ctx context.Context, args ...string) (seen observation, table string, err error) {
	if !l.builtinBuilt {
		if _, err := l.orchestrate(ctx, "builtin:default", "--processes", "1", "--samples", "1", "--warmup", "0"); err != nil {
			return seen, "", err
		}
		l.builtinBuilt = true
	}
	var output strings.Builder
	cmd := exec.CommandContext(ctx, l.file("orchestrate"), l.runArgs(args...)...)
	cmd.Stdout = &output
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return seen, "", err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	watched := process.Process{Pid: int32(cmd.Process.Pid)}
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case err := <-ended:
			seen.Seconds = time.Since(start).Seconds()
			return seen, output.String(), err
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
