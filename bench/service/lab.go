package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/adapters/proc/box"
	"github.com/orchestrate/orchestrate/schema"
)

// lab holds the built program, the flags that every run gets, and the path of the present trial's report.
type lab struct {
	program, report string
	flags           []string
	// long is the length of a run alone.
	long time.Duration
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func execute(cmd *exec.Cmd) {
	printed, err := cmd.CombinedOutput()
	if err != nil {
		log.Fatalf("%v: %v\n%s", cmd, err, printed)
	}
}

// run gives the results of orchestrate, and how long it took.
func (l *lab) run(verb string, args ...string) ([]schema.Result, time.Duration) {
	start := time.Now()
	execute(exec.Command(l.program, append(append([]string{verb, "--output", l.report}, l.flags...), args...)...))
	took := time.Since(start).Round(time.Second)
	stored, err := os.ReadFile(l.report)
	must(err)
	var report schema.Report
	must(json.Unmarshal(stored, &report))
	return report.Results, took
}

var requestsPerSecond = regexp.MustCompile(`Requests/sec:\s+([\d.]+)`)

// wrk gives a fresh server's capacity. The server and wrk get the CPUs that orchestrate
// would give them, and a fifth of the time warms the server up.
func wrk(server string, length time.Duration) float64 {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	must(err)
	url, port := "http://"+listener.Addr().String()+"/", listener.Addr().(*net.TCPAddr).Port
	must(listener.Close())
	words, err := shellquote.Split(server)
	must(err)
	ctx, stop := context.WithCancel(context.Background())
	cmd, cpus := exec.CommandContext(ctx, words[0], words[1:]...), box.OurCPUs()
	cmd.Env = append(os.Environ(), fmt.Sprint("PORT=", port))
	own := max(1, len(cpus)/4)
	must(box.Box{CPUs: cpus[:max(1, len(cpus)-own)]}.Start(cmd, (*exec.Cmd).Start))
	defer func() { stop(); _ = cmd.Wait() }()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		if response, err := http.Get(url); err == nil {
			response.Body.Close()
			break
		}
	}
	var rate float64
	for _, part := range []time.Duration{length / 5, length * 4 / 5} {
		var printed []byte
		load := exec.Command("wrk", "-t", strconv.Itoa(own), "-c", "64", "-d", fmt.Sprintf("%.0fs", max(1, part.Seconds())), "--timeout", "60s", url)
		_ = box.Box{CPUs: cpus[len(cpus)-own:]}.Start(load, func(load *exec.Cmd) (err error) { printed, err = load.Output(); return err })
		found := requestsPerSecond.FindSubmatch(printed)
		if found == nil {
			stop()
			log.Fatalf("wrk gave no rate; is it installed?\n%s", printed)
		}
		rate, _ = strconv.ParseFloat(string(found[1]), 64)
	}
	return rate
}
