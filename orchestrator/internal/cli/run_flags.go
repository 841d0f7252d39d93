package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

const defaultReport = "orchestrate-report.json"

// settingFlags each override the setting of a preset or suite that key names.
var settingFlags = []struct{ name, key, usage string }{
	{"warmup-mode", "warmup_mode", "end warm-up by `MODE`: adaptive, cv or fixed"},
	{"warmup", "warmup_iterations", "warm up for exactly `N` iterations"},
	{"warmup-timeout", "warmup_timeout", "end each warm-up after `DURATION` at the latest"},
	{"samples", "samples", "measure `N` samples in each process"},
	{"processes", "processes", "measure exactly `N` processes of each contender"},
	{"schedule", "schedule", "share the machine by `SCHEDULE`: paired or sequential"},
	{"outliers", "outliers", "filter the descriptive statistics by `METHOD`: iqr, mad, zscore, grubbs or none"},
	{"latency", "latency_calls", "also time `N` single calls in each process, and show their tail and the cold start"},
	{"cpus", "cpus", "give each process `N` CPUs"},
	{"memory", "memory", "give each process `SIZE` of memory, such as 512MiB"},
	{"timeout", "timeout", "give up on a child that takes longer than `DURATION` to answer"},
}

// exportFormats are the formats that a run writes when given the flag of that name.
var exportFormats = []string{"csv", "tsv", "html", "xlsx", "markdown"}

// measureFlags are the flags that measureAndReport reads.
func measureFlags() []cli.Flag {
	var flags []cli.Flag
	for _, setting := range settingFlags {
		flags = append(flags, &cli.StringFlag{Name: setting.name, Usage: setting.usage})
	}
	flags = append(flags,
		&cli.Int64Flag{Name: "seed", Usage: "order processes and turns by seed `N`", DefaultText: "random"},
		&cli.DurationFlag{Name: "time-limit", Usage: "end after `DURATION`, building included, and list what stayed open", DefaultText: "none"},
		&cli.BoolFlag{Name: "resume", Usage: "go on with the interrupted run that had the same --output"},
	)
	return slices.Concat(flags, presentationFlags(), reportFlags(), gateFlags(), []cli.Flag{gateBudgetFlag()})
}

// reportFlags are the flags that checkOutputs and publish read, and --no-lock.
func reportFlags() []cli.Flag {
	flags := []cli.Flag{&cli.StringFlag{Name: "output", Usage: "save the report as `FILE`", Value: defaultReport, TakesFile: true}}
	for _, format := range exportFormats {
		flags = append(flags, &cli.StringFlag{Name: format, Usage: "also write the results to `FILE` as " + format, TakesFile: true})
	}
	return slices.Concat(flags, outputFlags(), []cli.Flag{
		&cli.BoolFlag{Name: "no-lock", Usage: "do not wait for another run on this machine to end"},
	})
}

func applySettingFlags(c *cli.Context, settings *schema.Settings) error {
	for _, setting := range settingFlags {
		if !c.IsSet(setting.name) {
			continue
		}
		if err := suite.Override(settings, map[string]string{setting.key: c.String(setting.name)}); err != nil {
			return fmt.Errorf("--%s: %w", setting.name, err)
		}
	}
	if mode := c.String("warmup-mode"); c.IsSet("warmup") && mode != "" && !strings.EqualFold(mode, string(schema.ModeFixed)) {
		return fmt.Errorf("--warmup asks for a fixed warm-up, and --warmup-mode for %s; leave out one of them", mode)
	}
	return nil
}
