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
	worked    time.Duration
}

// NewSieves takes its number of rounds from the environment.
func NewSieves() *Sieves {
	rounds, _ := strconv.Atoi(os.Getenv("ROUNDS"))
	return &Sieves{rounds: rounds, composite: make([]bool, 5001)}
}

// RunSieves counts the primes up to 5000, again and again.
func RunSieves(s *Sieves) int {
	total := 0
	for range s.rounds {
		total += sieve(s.composite)
	}
	return total / s.rounds
}

// RunStalling sleeps for 20 ms after every 100 ms of work.
func RunStalling(s *Sieves) int {
	start := time.Now()
	primes := RunSieves(s)
	if s.worked += time.Since(start); s.worked >= 100*time.Millisecond {
		s.worked -= 100 * time.Millisecond
		time.Sleep(20 * time.Millisecond)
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
