// Package workloads holds the Go side of the accuracy benchmark.
package workloads

import (
	"os"
	"strconv"
	"time"
)

// Sieves repeats one piece of work, so its time is proportional to rounds.
type Sieves struct {
	rounds    int
	composite []bool
	stall     time.Duration
	worked    time.Duration
}

// NewSieves takes its number of rounds, and the length of any stall, from the environment.
func NewSieves() *Sieves {
	rounds, _ := strconv.Atoi(os.Getenv("ROUNDS"))
	stall, _ := time.ParseDuration(os.Getenv("STALL"))
	return &Sieves{rounds: rounds, stall: stall, composite: make([]bool, 5001)}
}

// RunSieves counts the primes up to 5000, again and again.
func RunSieves(s *Sieves) int {
	total := 0
	for range s.rounds {
		total += sieve(s.composite)
	}
	return total / s.rounds
}

// RunStalling sleeps after every 100 ms of work.
func RunStalling(s *Sieves) int {
	start := time.Now()
	primes := RunSieves(s)
	if s.worked += time.Since(start); s.worked >= 100*time.Millisecond {
		s.worked -= 100 * time.Millisecond
		time.Sleep(s.stall)
	}
	return primes
}

func sieve(composite []bool) int {
	clear(composite)
	primes := 0
	for i := 2; i < len(composite); i++ {
		if !composite[i] {
			primes++
			for multiple := 2 * i; multiple < len(composite); multiple += i {
				composite[multiple] = true
			}
		}
	}
	return primes
}
