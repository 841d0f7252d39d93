package jsbench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// request tells the hook what to do; hooks/request.mjs describes it.
type request struct {
	Action     string  `json:"action"`
	ID         string  `json:"id"`
	Place      *place  `json:"place,omitempty"`
	Company    bool    `json:"company"`
	Source     string  `json:"source"`
	Config     string  `json:"config"`
	Library    library `json:"library"`
	AnswerPath string  `json:"answerPath"`
	WarmupMs   float64 `json:"warmupMs"`
	MeasureMs  float64 `json:"measureMs"`
	MinSamples int     `json:"minSamples"`
}

type answer struct {
	Error   string
	Entries []entry
	// Projects are those of vitest that run the file, by name.
	Projects map[string]struct{ Flags, Modules []string }
	// Native says why a benchmark cannot be stepped, and is "" if it can.
	Native *string
	// Company holds the IDs of those that need the benchmarks before them.
	Company map[string]bool
	// Each sample took TimesNs for Calls calls, and occurred Weights times.
	TimesNs, Weights []float64
	Calls            float64

	crashed bool
}

type entry struct {
	ID     string
	Names  []string
	Params [][2]string
	// Native is as in an answer, and nil if only a probe can tell.
	Native *string
	Place  *place
}

// place is where vitest has a benchmark.
type place struct {
	Project string `json:"project"`
	Test    string `json:"test"`
}

// command launches the file with its hook, which may write in scratch.
func (s *script) command(job *adapters.Job, asked request, scratch string) (child.Command, error) {
	job.Dir = cmp.Or(s.dir, job.Dir)
	asked.Source, asked.Config, asked.Library, asked.AnswerPath = s.source, s.config, s.library, answerPath(scratch)
	asked.Company = s.needsCompany(asked.ID)
	var flags []string
	if listed := s.listing(); asked.ID != "" {
		if asked.Place = listed.find(asked.ID).Place; asked.Place != nil {
			flags = listed.Projects[asked.Place.Project].Flags
		}
	}
	encoded, err := json.Marshal(asked)
	if err != nil {
		return child.Command{}, err
	}
	args := slices.Concat(flags, job.Runtime.Args, []string{s.hook})
	if s.library.Name != vitest {
		loader, err := s.typeScriptLoader(*job)
		if err != nil {
			return child.Command{}, err
		}
		args = slices.Concat(loader, []string{"--import", fileURL(s.hook)}, job.Runtime.Args, []string{s.source})
	}
	return child.Command{
		Path: job.Toolchain.Path,
		Args: slices.Concat([]string{"--expose-gc"}, args),
		Env:  []string{"ORCHESTRATE_JSBENCH=" + string(encoded)},
	}, nil
}

// typeScriptLoader picks the project's tsx, unless the runtime's args bring a loader.
func (s *script) typeScriptLoader(job adapters.Job) ([]string, error) {
	hasLoader := slices.ContainsFunc(job.Runtime.Args, func(arg string) bool {
		flag, _, _ := strings.Cut(arg, "=")
		return slices.Contains([]string{"--import", "--require", "-r"}, flag) || strings.HasSuffix(flag, "-loader") || strings.HasSuffix(flag, "-types")
	})
	if hasLoader || !slices.Contains([]string{".ts", ".mts", ".cts", ".tsx"}, filepath.Ext(s.source)) {
		return nil, nil
	}
	if tsx, err := findPackage("tsx", s.source); err == nil {
		return []string{"--import", fileURL(filepath.Join(tsx.Folder, "dist", "loader.mjs"))}, nil
	}
	if major, minor := majorAndMinor(job.Toolchain.Version); major < 22 || major == 22 && minor < 18 {
		return nil, fmt.Errorf("%s is TypeScript, which Node.js %s cannot run; install tsx in the project, or use Node.js 22.18 or later",
			filepath.Base(s.source), job.Toolchain.Version)
	}
	return nil, nil
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func newScratch() (string, error) {
	dir, _, err := cache.Scratch("jsbench") // A process that is stepped removes it when it ends.
	return dir, err
}

func answerPath(scratch string) string { return filepath.Join(scratch, "answer.jsonl") }

// run prefers the hook's answer to the exit code, so that a file which fails late
// keeps its earlier benchmarks.
func (s *script) run(ctx context.Context, job adapters.Job, asked request) (answer, error) {
	scratch, err := newScratch()
	if err != nil {
		return answer{}, err
	}
	defer os.RemoveAll(scratch)
	command, err := s.command(&job, asked, scratch)
	if err != nil {
		return answer{}, err
	}
	output, runErr := child.Run(ctx, job, command)
	text, readErr := os.ReadFile(answerPath(scratch))
	var answered answer
	switch {
	case ctx.Err() != nil, errors.Is(runErr, adapters.ErrTimeout):
		err = runErr
	case readErr != nil && runErr != nil:
		err = fmt.Errorf("%s failed outside its benchmarks (%w)%s", filepath.Base(s.source), runErr, s.missingImportAdvice(output))
	case readErr != nil:
		err = fmt.Errorf("%s ended without running the benchmarks: it must import %s and call run", filepath.Base(s.source), s.library.Name)
	default:
		if answered, err = decode(text); answered.Error != "" {
			err = errors.New(child.NewOutput(job.Runtime).Hide(answered.Error) + s.missingImportAdvice(answered.Error))
		}
	}
	if err == nil && runErr != nil && asked.ID != "" {
		err = fmt.Errorf("%s failed after its last call (%w)", asked.ID, runErr)
	}
	if err != nil {
		return answer{}, &adapters.Failure{Err: err, Output: output}
	}
	answered.crashed = runErr != nil
	return answered, nil
}

// decode gathers the lines of an answer into one.
func decode(text []byte) (answer, error) {
	var whole answer
	var entries []entry
	for line := range bytes.Lines(text) {
		if err := json.Unmarshal(line, &whole); err != nil {
			return answer{}, err
		}
		entries, whole.Entries = append(entries, whole.Entries...), nil
	}
	whole.Entries = entries
	return whole, nil
}

func (s *script) missingImportAdvice(printed string) string {
	for _, sign := range []string{"Cannot find package", "Cannot find module", "Failed to load url", "Failed to resolve"} {
		if strings.Contains(printed, sign) {
			return "; it imports something that is missing: " + installAdvice(filepath.Dir(s.source)) + ", or if that is built, give the command as build"
		}
	}
	return ""
}
