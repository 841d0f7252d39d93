package monitor

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/shirou/gopsutil/v3/cpu"

	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	shortestInterval = 100 * time.Millisecond
	longestInterval  = 2 * time.Second
	// intervalsPerRun sets how the interval grows between those two.
	intervalsPerRun = 30
)

// intervalAt suits a run of any length without knowing it beforehand.
func intervalAt(elapsed time.Duration) time.Duration {
	return min(max(elapsed/intervalsPerRun, shortestInterval), longestInterval)
}

// sampler appends rows to a series.
type sampler struct {
	// target is nil before a script that is its own target has started.
	target   *usage.Tree
	everyone usage.Everyone
	began    time.Time
	// busyNs and totalNs are the machine's totals at the last row.
	busyNs, totalNs float64
	// othersNs carries a shortfall to the next row. The time of all processes is
	// counted in ticks, and so can lag behind the target's.
	othersNs float64
	series   schema.LoadSeries
}

// newSampler begins the first row.
func newSampler(target *usage.Tree) (*sampler, error) {
	s := &sampler{target: target}
	err := s.sample()
	s.began, s.othersNs, s.series = time.Now(), 0, schema.LoadSeries{}
	return s, err
}

func (s *sampler) sample() (err error) {
	var used usage.Usage
	atNs := float64(time.Since(s.began))
	if s.target != nil {
		if used, err = s.target.Read(); err != nil {
			return err
		}
	}
	busyNs, totalNs, err := machineTimes()
	if err != nil {
		return err
	}
	everyoneNs, err := s.everyone.Read()
	if err != nil {
		return err
	}
	s.othersNs = min(s.othersNs, 0) + everyoneNs - used.CPUNs
	series := &s.series
	series.AtNs = append(series.AtNs, atNs)
	series.CPUNs = append(series.CPUNs, used.CPUNs)
	series.RSSBytes = append(series.RSSBytes, used.RSSBytes)
	series.OthersNs = append(series.OthersNs, max(0, s.othersNs))
	series.BusyNs = append(series.BusyNs, math.Round(max(0, busyNs-s.busyNs)))
	series.TotalNs = append(series.TotalNs, math.Round(max(0, totalNs-s.totalNs)))
	s.busyNs, s.totalNs = busyNs, totalNs
	return nil
}

// machineTimes does not count as busy the time that a hypervisor gave to other
// machines, nor the time spent waiting for a disk.
func machineTimes() (busyNs, totalNs float64, err error) {
	times, err := cpu.Times(false)
	if err != nil {
		return 0, 0, fmt.Errorf("reading the machine's CPU time: %w", err)
	}
	if len(times) == 0 {
		return 0, 0, errors.New("this system does not give the machine's CPU time")
	}
	t := times[0]
	busy := t.User + t.Nice + t.System + t.Irq + t.Softirq
	return busy * 1e9, (busy + t.Idle + t.Iowait + t.Steal) * 1e9, nil
}
