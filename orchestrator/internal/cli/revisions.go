package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/revision"
)

func sameBenchmarksFlag() cli.Flag {
	return &cli.BoolFlag{Name: "same-benchmarks", Usage: "run the working tree's suite and benchmark files in every revision, and never older ones"}
}

func ownBenchmarksFlag() cli.Flag {
	return &cli.BoolFlag{
		Name: "own-benchmarks", Usage: "let each revision run its own suite and benchmark files",
		Action: func(c *cli.Context, own bool) error {
			if own && c.Bool("same-benchmarks") {
				return errors.New("--own-benchmarks and --same-benchmarks exclude each other")
			}
			return nil
		},
	}
}

func revisionOptions(c *cli.Context, progress *progress, benchmarksOf string, commits ...revision.Commit) revision.Options {
	return revision.Options{
		Commits: commits, BenchmarksOf: benchmarksOf, SameBenchmarks: c.Bool("same-benchmarks"), OwnBenchmarks: c.Bool("own-benchmarks"), Progress: progress,
	}
}
