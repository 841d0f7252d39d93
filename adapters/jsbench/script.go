package jsbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/child"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// shortCallNs is the time below which two readings of the clock are a visible share of a call.
const shortCallNs = 2000

// script is a benchmark file together with the hook for its library.
type script struct {
	library, source, hook string
}

// request tells the hook what to do. Without an ID it lists.
type request struct {
	Library    string  `json:"library"`
	AnswerPath string  `json:"answerPath"`
	ID         string  `json:"id"`
	WarmupMs   float64 `json:"warmupMs"`
	MeasureMs  float64 `json:"measureMs"`
	MinSamples int     `json:"minSamples"`
}

type answer struct {
	Error          string
	LibraryVersion string
	Entries        []struct {
		ID     string
		Names  []string
		Params [][2]string
	}
	// Each sample took TimesNs for Calls calls, and occurred Weights times.
	TimesNs, Weights []float64
	Calls            float64

	crashed bool
}

func (s *script) List(ctx context.Context, job adapters.Job, _ string) ([]driver.Case, error) {
	listed, err := s.run(ctx, job, request{})
	cases := make([]driver.Case, len(listed.Entries))
	for i, benchmark := range listed.Entries {
		cases[i] = driver.Case{ID: benchmark.ID, Names: benchmark.Names}
		for _, param := range benchmark.Params {
			cases[i].Params = append(cases[i].Params, formats.Param(param[0], param[1]))
		}
	}
	if listed.crashed {
		// It may hold more benchmarks. Driving this case repeats the crash, as a failed row.
		rest := "rest of " + filepath.Base(s.source)
		cases = append(cases, driver.Case{ID: rest, Names: []string{rest}})
	}
	return cases, err
}

func (s *script) Drive(ctx context.Context, job adapters.Job, benchmark driver.Case, effort adapters.Effort) (adapters.Driven, error) {
	warmup := time.Duration(driver.Warmups(effort)) * driver.SampleTime(effort)
	measured, err := s.run(ctx, job, request{
		ID: benchmark.ID, WarmupMs: warmup.Seconds() * 1e3, MeasureMs: effort.MeasureTime.Seconds() * 1e3,
		MinSamples: max(effort.Settings.MinSamples, 1),
	})
	if err != nil {
		return adapters.Driven{}, err
	}
	if len(measured.TimesNs) == 0 {
		return adapters.Driven{}, fmt.Errorf("%s gave no samples for %s", s.library, benchmark.ID)
	}
	samples := schema.Samples{
		ElapsedNs: measured.TimesNs, Weight: measured.Weights,
		Ops: slices.Repeat([]float64{measured.Calls}, len(measured.TimesNs)),
	}
	driven := adapters.Driven{
		Process:        schema.Process{Samples: samples, Unordered: true},
		RuntimeVersion: job.Toolchain.Version,
		HarnessVersion: s.library + " " + measured.LibraryVersion,
	}
	if measured.TimesNs[0] < shortCallNs {
		driven.Notes = []schema.Warning{{
			Code:    "clock-overhead",
			Message: s.library + " read the clock around calls of less than 2 µs, and that cost is part of this time",
			Advice:  "time the function through the js key, which reads the clock once for many calls",
		}}
	}
	return driven, nil
}

// run prefers the hook's answer to the exit code, so that a file which fails late
// keeps its earlier benchmarks.
func (s *script) run(ctx context.Context, job adapters.Job, asked request) (answer, error) {
	scratch, err := os.MkdirTemp("", "orchestrate-jsbench-")
	if err != nil {
		return answer{}, err
	}
	defer os.RemoveAll(scratch)
	asked.Library, asked.AnswerPath = s.library, filepath.Join(scratch, "answer.json")
	encoded, err := json.Marshal(asked)
	if err != nil {
		return answer{}, err
	}
	hook := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.hook), "/")}
	output, runErr := child.Run(ctx, job, child.Command{
		Path: job.Toolchain.Path,
		Args: slices.Concat([]string{"--expose-gc", "--import", hook.String()}, job.Runtime.Args, []string{s.source}),
		Env:  []string{"ORCHESTRATE_JSBENCH=" + string(encoded)},
	})
	answered := answer{crashed: runErr != nil}
	text, readErr := os.ReadFile(asked.AnswerPath)
	switch {
	case ctx.Err() != nil, errors.Is(runErr, adapters.ErrTimeout):
		err = runErr
	case readErr != nil && runErr != nil:
		err = fmt.Errorf("%s failed outside its benchmarks (%w)", filepath.Base(s.source), runErr)
	case readErr != nil:
		err = fmt.Errorf("%s ended without running the benchmarks: it must import %s and call run", filepath.Base(s.source), s.library)
	default:
		if err = json.Unmarshal(text, &answered); answered.Error != "" {
			err = errors.New(child.NewOutput(job.Runtime).Hide(answered.Error))
		}
	}
	if err != nil {
		return answer{}, &adapters.Failure{Err: err, Output: output}
	}
	return answered, nil
}
