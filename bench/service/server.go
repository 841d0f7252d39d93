package main

import (
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

var sink atomic.Uint64

// serve is the server with known faults. Its work is a chain of dependent steps, so that its cost is in proportion to their number.
func serve(args []string) {
	flags := flag.NewFlagSet("serve", flag.ExitOnError)
	steps := flags.Int("steps", 0, "take `N` steps for each request")
	stalls := flags.Bool("stalls", false, "stand still now and then")
	must(flags.Parse(args))
	var running sync.RWMutex
	if *stalls {
		go func() {
			for range time.Tick(stallPeriod) {
				running.Lock()
				time.Sleep(stallLength)
				running.Unlock()
			}
		}()
	}
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		running.RLock()
		defer running.RUnlock()
		x := uint64(1)
		for range *steps {
			x = (x ^ x>>7) * 0x9e3779b97f4a7c15
		}
		sink.Store(x)
		fmt.Fprint(w, `{"ok":true}`)
	})))
}
