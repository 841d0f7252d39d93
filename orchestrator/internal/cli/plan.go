package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/sources"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// planFlags are the flags that loadPlan reads.
func planFlags() []cli.Flag {
	return slices.Concat(fileFlags(), []cli.Flag{
		&cli.StringFlag{Name: "preset", Usage: "start from the settings called `NAME`: " + strings.Join(suite.PresetNames(), ", ")},
		&cli.StringFlag{Name: "filter", Usage: "use only the benchmarks whose name, params or whole group match `REGEX`"},
		excludeFlag(),
		&cli.StringSliceFlag{Name: "threads", Usage: "call each function from that many threads at once, for each of `COUNTS`, as in 1,2,4"},
		&cli.StringSliceFlag{Name: "concurrency", Usage: "keep that many calls of each async function in flight, for each of `COUNTS`, as in 1,64"},
		&cli.BoolFlag{Name: "shared-state", Usage: "give all threads the state of one setup, and not one each"},
		&cli.StringFlag{Name: "baseline", Usage: "compare the others with the runtime or variant `NAME`"},
	})
}

func excludeFlag() cli.Flag {
	return &cli.StringFlag{Name: "exclude", Usage: "leave out the benchmarks that match `REGEX`, as --filter would choose them"}
}

// fileFlags are those that go into the suite that source files stand for.
func fileFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "runtime", Usage: "use `RUNTIME`: one of the suite's or an adapter, with any version and arguments, as in 'java@25 -XX:+UseZGC' (repeatable)"},
		&cli.StringSliceFlag{Name: "param", Usage: "measure with each of the values in `NAME=A,B`, in place of a suite's (repeatable)"},
		&cli.StringSliceFlag{Name: "function", Usage: "of source files, measure the function `NAME`, in any letter case (repeatable)"},
	}
}

// loadPlan reads the target that the command's arguments name. The plan is not yet listed.
func loadPlan(c *cli.Context) (*suite.Plan, error) {
	plan, err := openTarget(c, c.Args().Slice(), planOptions(c), c.IsSet("against"))
	if err != nil {
		return nil, err
	}
	plan.Suite.Arguments, plan.ShowsSources = argumentsOf(c), c.Bool("show-source")
	return plan, checkLatency(c, plan)
}

// argumentsOf spells what another run needs in order to have the same benchmarks.
func argumentsOf(c *cli.Context) *string {
	words := c.Args().Slice()
	for _, flag := range []string{"runtime", "param", "function", "threads", "concurrency"} {
		for _, value := range c.StringSlice(flag) {
			words = append(words, "--"+flag, value)
		}
	}
	for _, flag := range []string{"preset", "cpus", "memory"} {
		if c.IsSet(flag) {
			words = append(words, "--"+flag, c.String(flag))
		}
	}
	for _, flag := range []string{"shared-state", "own-benchmarks"} {
		if c.Bool(flag) {
			words = append(words, "--"+flag)
		}
	}
	return new(phrase.Quoted(words...))
}

func showSourceFlag() cli.Flag {
	return &cli.BoolFlag{Name: "show-source", Usage: "put each benchmark's source file into the report and its page, as for a built-in suite"}
}

// checkLatency refuses a flag that could give nothing, and else says which rows will lack their latency.
func checkLatency(c *cli.Context, plan *suite.Plan) error {
	const problem = "single calls are not timed where a function is called from several threads"
	threaded := func(r *suite.Runtime) bool { return r.Labels.Threads > 0 }
	switch flagged := c.IsSet("latency"); {
	case !slices.ContainsFunc(plan.Runtimes, threaded), c.String("latency") == "0":
	case flagged && !slices.ContainsFunc(plan.Runtimes, func(r *suite.Runtime) bool { return !threaded(r) }):
		return errors.New(problem + "; leave out either --latency or the threads")
	case flagged || plan.Settings.LatencyCalls > 0:
		fmt.Fprintln(c.App.ErrWriter, problem+", so those rows will have no latency")
	}
	return nil
}

// openTarget searches the project where an old revision is wanted and no suite is
// at hand, since the built-in suite has no history.
func openTarget(c *cli.Context, args []string, options suite.Options, hasRevisions bool) (*suite.Plan, error) {
	if err := checkForMissingFlag(c, args); err != nil {
		return nil, err
	}
	switch {
	case namesSources(args):
		line := lineOf(c, args)
		if options.Filter != c.String("filter") {
			line.Note = nil // A bisection reads its target again for each benchmark.
		}
		return sources.Open(line, options)
	case c.IsSet("function"):
		return nil, errors.New("--function chooses among the functions of source files, as in: orchestrate run sort.go --function Quick; in a suite, choose with --filter")
	case len(args) > 1:
		return nil, fmt.Errorf("%s takes one suite, not %d (%s); repeat --runtime for each runtime, and choose benchmarks with --filter",
			c.Command.Name, len(args), strings.Join(args, ", "))
	}
	target := strings.Join(args, "")
	if _, hasSuite := suite.FileIn("."); target == "" && hasRevisions && !hasSuite {
		target = discover.Everything
	}
	return discover.Open(c.Context, target, options)
}

func namesSources(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return sources.Takes(arg, catalog.All) })
}

var bareParam = regexp.MustCompile(`^\w+=`)

// checkForMissingFlag finds a param or a runtime that stands where a target should.
func checkForMissingFlag(c *cli.Context, args []string) error {
	for _, arg := range args {
		if _, err := os.Lstat(arg); err == nil {
			continue
		}
		if bareParam.MatchString(arg) {
			return suite.Correct(fmt.Errorf("%s is no file; each param needs its own --param", arg), arg, "--param", arg)
		}
		if _, err := suite.RuntimesOf([]string{arg}, catalog.All); err == nil && (len(args) > 1 || c.IsSet("runtime")) {
			return suite.Correct(fmt.Errorf("%s is no file; each runtime needs its own --runtime", arg), arg, "--runtime", arg)
		}
	}
	return nil
}

func lineOf(c *cli.Context, paths []string) sources.Line {
	line := sources.Line{
		Paths: paths, Runtimes: c.StringSlice("runtime"), Params: c.StringSlice("param"), Adapters: catalog.All,
		Note: func(note string) { fmt.Fprintln(c.App.ErrWriter, withoutControls(note)) },
	}
	for _, flag := range c.StringSlice("function") {
		line.Functions = append(line.Functions, strings.Fields(strings.ReplaceAll(flag, ",", " "))...)
	}
	return line
}

func planOptions(c *cli.Context) suite.Options {
	return suite.Options{
		Adapters: catalog.All,
		Preset:   c.String("preset"),
		Runtimes: c.StringSlice("runtime"),
		Params:   c.StringSlice("param"),
		Threads:  c.StringSlice("threads"), SharedState: c.Bool("shared-state"), Concurrency: c.StringSlice("concurrency"),
		Filter: c.String("filter"), Exclude: c.String("exclude"),
		Baseline: c.String("baseline"),
	}
}
