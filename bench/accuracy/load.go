package main

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"
)

const (
	meanBurst = 150 * time.Millisecond
	meanPause = 200 * time.Millisecond
	loadBytes = 8 << 20
)

// loaded runs a trial beside one worker per core, each busy in random bursts.
func loaded(trial trialFunc) trialFunc {
	return func(ctx context.Context, l *lab, i int) ([]observation, error) {
		loadCtx, stop := context.WithCancel(ctx)
		var workers sync.WaitGroup
		for range runtime.NumCPU() {
			workers.Go(func() { burst(loadCtx) })
		}
		defer workers.Wait()
		defer stop()
		return trial(ctx, l, i)
	}
}

func burst(ctx context.Context) {
	memory := make([]byte, loadBytes)
	around := func(mean time.Duration) time.Duration { return time.Duration(rand.ExpFloat64() * float64(mean)) }
	for ctx.Err() == nil {
		for end := time.Now().Add(around(meanBurst)); time.Now().Before(end); {
			for range 1000 {
				memory[rand.IntN(loadBytes)]++
			}
		}
		time.Sleep(around(meanPause))
	}
}
