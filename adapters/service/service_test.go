package service

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
	system "github.com/shirou/gopsutil/v3/process"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/proc/box"
	"github.com/orchestrate/orchestrate/schema"
)

func jobFor(t *testing.T, paths ...string) adapters.Job {
	t.Parallel()
	job := adapters.Job{Implementation: serving("{port}"), Dir: t.TempDir(), Timeout: time.Minute, Traffic: adapters.Traffic{Connections: 2}}
	for _, path := range paths {
		job.Traffic.Requests = append(job.Traffic.Requests, adapters.HTTPRequest{Path: path})
	}
	return job
}

func serving(how string) *Implementation {
	self, _ := os.Executable()
	return &Implementation{Run: shellquote.Join(self) + " serve " + how}
}

func try(t *testing.T, job adapters.Job) (adapters.Process, error) {
	t.Helper()
	program, err := build(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	server, err := program.Launch(t.Context(), adapters.Launch{})
	if err == nil {
		t.Cleanup(func() { server.Close() })
	}
	return server, err
}

func started(t *testing.T, job adapters.Job) adapters.Process {
	t.Helper()
	server, err := try(t, job)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func flooded(t *testing.T, server adapters.Process, requests int64) adapters.Batch {
	t.Helper()
	batch, err := server.Run(t.Context(), adapters.Request{Ops: requests})
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

func offered(t *testing.T, server adapters.Process, rate float64) (served schema.Served, atLeast func(time.Duration) float64) {
	t.Helper()
	served, err := server.Info().Server.Offer(t.Context(), adapters.Schedule{Rate: rate, Length: time.Second, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return served, func(least time.Duration) (count float64) {
		for i, ns := range served.Latency.Ns {
			if ns >= float64(least) {
				count += served.Latency.Counts[i]
			}
		}
		return count
	}
}

func TestFaultsGetTheirReasonAndLeaveNothingRunning(t *testing.T) {
	for _, test := range []struct {
		how, path, want, output string
		kind                    error
	}{
		{"deaf", "/", "did not listen at 127.0.0.1 within 2s", "starting", adapters.ErrTimeout},
		{"daemon", "/", "ended unasked (exit status 0); it must stay in the foreground", "starting", nil},
		{"{port}", "/fail?say=sorry", `GET /fail?say=sorry got the status 500 Internal Server Error: "sorry"`, "starting", nil},
		{"{port}", "/starting", "not ready within 2s: GET /starting got the status 503", "starting", adapters.ErrTimeout},
		{"{port}", "/endless", "longer than the limit of 16 MiB", "starting", nil},
		{"{port}", "/die?at=9", "ended unasked (exit status 1)", "out of luck", nil},
		{"{port}", "/hang?at=9", "got no response in 2s", "starting", adapters.ErrTimeout},
		{"{port}", "/change?at=9&say=same", `got "same" at first and "other" later`, "starting", adapters.ErrWrongResult},
	} {
		t.Run(test.want, func(t *testing.T) {
			job := jobFor(t, test.path)
			if job.Implementation = serving(test.how); errors.Is(test.kind, adapters.ErrTimeout) {
				job.Timeout = 2 * time.Second
			}
			server, err := try(t, job)
			var output string
			if failure, is := errors.AsType[*adapters.Failure](err); is {
				output = failure.Output
			} else if err == nil {
				_, err = server.Run(t.Context(), adapters.Request{Ops: 20})
				output = server.Close().Output
				if alive, _ := system.PidExists(int32(server.Info().PID)); alive {
					t.Error("the server is still running")
				}
			}
			adaptertest.WantError(t, err, test.want)
			if test.kind != nil && !errors.Is(err, test.kind) || !strings.Contains(output, test.output) {
				t.Errorf("got %v and the output %q, want %v and %q", err, output, test.kind, test.output)
			}
		})
	}
}

func TestAnErrorIsNoOperation(t *testing.T) {
	for _, path := range []string{"/fail?at=9", "/drop?at=9"} {
		t.Run(path, func(t *testing.T) {
			server := started(t, jobFor(t, path))
			if batch := flooded(t, server, 20); batch.Ops != 19 || batch.Readings[schema.FailedRequests] != 1 {
				t.Errorf("got %+v, want 19 operations and 1 error", batch)
			}
			if notes := server.Close().Notes; !slices.ContainsFunc(notes, func(note schema.Warning) bool { return note.Code == "request-errors" }) {
				t.Errorf("the notes are %v", notes)
			}
		})
	}
}

func TestAnErrorHasNoLatency(t *testing.T) {
	served, atLeast := offered(t, started(t, jobFor(t, "/fail?at=9")), 50)
	if served.Errors != 1 || atLeast(0) != 49 {
		t.Errorf("%d errors and %v latencies, want 1 and 49", served.Errors, atLeast(0))
	}
}

// About 40 requests fall due in the first half of the stall, and each must wait out the other
// half. Timed from when they were sent, only the two on the connections would.
func TestAStallDelaysAllThatFellDueInIt(t *testing.T) {
	_, atLeast := offered(t, started(t, jobFor(t, "/stall?at=20")), 200)
	if all, delayed := atLeast(0), atLeast(200*time.Millisecond); all != 200 || delayed < 25 {
		t.Errorf("%v of %v requests took 200 ms, want at least 25 of 200", delayed, all)
	}
}

func TestAScheduleThatCannotBeHeldIsGivenUp(t *testing.T) {
	served, atLeast := offered(t, started(t, jobFor(t, "/slow")), 1000)
	if atLeast(0) > 50 || atLeast(0)+float64(served.Unsent) != 1000 || served.Errors != 0 {
		t.Errorf("%v answered, %d unsent and %d errors, of 1000", atLeast(0), served.Unsent, served.Errors)
	}
}

func TestJSONAgreesByValue(t *testing.T) {
	server := started(t, jobFor(t, "/reorder"))
	if flooded(t, server, 10); *server.Info().Value != *Expected(`{ "b": 2e0, "a": 1 }`) {
		t.Errorf("the value is %v", server.Info().Value)
	}
	for _, pair := range [][2]string{{"[9007199254740993]", "[9007199254740992]"}, {"[1,2]", "[2,1]"}, {`"1"`, "1"}, {`{"a":null}`, "{}"}, {"1 2", "1"}} {
		if *Expected(pair[0]) == *Expected(pair[1]) {
			t.Errorf("%s agrees with %s", pair[0], pair[1])
		}
	}
}

func TestUncheckedBodiesMayVary(t *testing.T) {
	job := jobFor(t, "/change?at=3")
	job.Traffic.Unchecked = true
	if server := started(t, job); flooded(t, server, 10).Ops != 10 || server.Info().Value != nil {
		t.Error("the bodies were checked")
	}
}

func TestARequestIsSentAsWritten(t *testing.T) {
	job := jobFor(t)
	body := filepath.Join(adaptertest.Tree(t, map[string]string{"body": "\uFEFF[1]"}), "body")
	job.Traffic.Requests = []adapters.HTTPRequest{{Path: "/echo", Body: adapters.Path(body), Headers: []string{"x-key: a, b", "Host:shop"}}}
	if got, want := started(t, job).Info().Value.Text, "POST shop application/json a, b [1]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWeightsGiveTheMix(t *testing.T) {
	job := jobFor(t, "/", "/rare")
	job.Traffic.Requests[0].Weight = new(9.0)
	server := started(t, job)
	flooded(t, server, 200)
	// One more is for the first response.
	if rare := strings.Count(server.Close().Output, "rare"); rare < 20 || rare > 22 {
		t.Errorf("%d were rare, want 21", rare)
	}
}

func TestClosedConnectionsAreNoErrors(t *testing.T) {
	for path, connections := range map[string]int{"/": 64, "/close": 4} {
		t.Run(path, func(t *testing.T) {
			job := jobFor(t, path)
			job.Traffic.Connections = 0
			server := started(t, job)
			flooded(t, server, 64)
			time.Sleep(time.Second)
			if batch := flooded(t, server, 64); batch.Ops != 64 || server.Info().Server.Connections() != connections {
				t.Errorf("%d of 64 succeeded, on %d connections", batch.Ops, server.Info().Server.Connections())
			}
		})
	}
}

func TestCPUsAreDivided(t *testing.T) {
	all := []int{0, 1, 2, 3, 4, 5, 6, 7}
	for _, test := range []struct{ ours, boxed, server, generator []int }{
		{all[:1], nil, all[:1], all[:1]},
		{all[2:4], nil, all[2:3], all[3:4]},
		{all, nil, all[:6], all[6:]},
		{all, all[:2], all[:2], all[6:]},
		{all, all[:7], all[:7], all[7:]},
		{all, all, all, all[7:]},
	} {
		server, generator := divide(box.Box{CPUs: test.boxed}, test.ours)
		if !slices.Equal(server.CPUs, test.server) || !slices.Equal(generator.CPUs, test.generator) {
			t.Errorf("%+v: got %v and %v", test, server.CPUs, generator.CPUs)
		}
	}
}

func TestBadTrafficIsRefused(t *testing.T) {
	for want, request := range map[string]adapters.HTTPRequest{
		"starts with a slash":  {Path: "orders"},
		"weight must be above": {Path: "/", Weight: new(0.0)},
		"status must be from":  {Path: "/", Status: 20},
		"is not written as in": {Path: "/", Headers: []string{"A: b\r\nC: d"}},
		"invalid method":       {Path: "/", Method: "a b"},
		"must be a file":       {Path: "/", Body: adapters.Path(t.TempDir())},
	} {
		adaptertest.WantError(t, Check(adapters.Traffic{Requests: []adapters.HTTPRequest{request}}, nil), want)
	}
}
