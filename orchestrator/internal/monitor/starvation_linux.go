package monitor

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/kernel"
	"github.com/orchestrate/orchestrate/schema"
)

// batchesPerThreadScan trades the cost of listing threads against missing a new one.
const batchesPerThreadScan = 16

type starvable struct {
	adapters.Process
	threads map[string]*thread
	batches int
}

// thread holds the scheduler's totals, in nanoseconds, as last read.
type thread struct {
	file        *kernel.ProcFile
	ran, waited float64
}

// WatchStarvation returns process with each batch's starved_ns added: the time
// for which it was ready to run and none of it was running.
func WatchStarvation(process adapters.Process) adapters.Process {
	if process.Info().PID == 0 {
		return process
	}
	return &starvable{Process: process, threads: map[string]*thread{}}
}

func (s *starvable) Run(ctx context.Context, ops int64) (adapters.Batch, error) {
	if s.batches%batchesPerThreadScan == 0 {
		s.scan()
	}
	s.batches++
	s.advance()
	batch, err := s.Process.Run(ctx, ops)
	if ran, waited := s.advance(); err == nil && len(s.threads) > 0 {
		// Threads also wait for each other, which is the program's own doing. So only
		// time that the process did not fill can count.
		batch.Readings[schema.StarvedNs] = min(waited, max(0, batch.ElapsedNs-ran))
	}
	return batch, err
}

func (s *starvable) scan() {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", s.Info().PID)) // Without it, starvation stays unknown.
	for _, entry := range entries {
		if id := entry.Name(); s.threads[id] == nil {
			s.threads[id] = &thread{file: kernel.OpenProc(fmt.Sprintf("/proc/%d/task/%s/schedstat", s.Info().PID, id))}
		}
	}
}

// advance sums what the threads did since the last call, and forgets ended ones.
func (s *starvable) advance() (ran, waited float64) {
	for id, t := range s.threads {
		text, err := t.file.Read()
		fields := bytes.Fields(text)
		if err != nil || len(fields) < 2 {
			t.file.Close()
			delete(s.threads, id)
			continue
		}
		nowRan, _ := strconv.ParseFloat(string(fields[0]), 64)
		nowWaited, _ := strconv.ParseFloat(string(fields[1]), 64)
		ran, waited = ran+nowRan-t.ran, waited+nowWaited-t.waited
		t.ran, t.waited = nowRan, nowWaited
	}
	return ran, waited
}

func (s *starvable) Close() adapters.Exit {
	for _, t := range s.threads {
		t.file.Close()
	}
	return s.Process.Close()
}
