package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/service"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

func httpCommand() *cli.Command {
	return &cli.Command{
		Name:      "http",
		Usage:     "compare HTTP services under load, without a suite",
		ArgsUsage: "'COMMAND {port}'...",
		Description: `Quote each command. It starts a server that listens at 127.0.0.1, on the port that it
gets as {port} and in PORT. The servers take turns on the same requests, must give
the same responses, and are compared with the first.

Examples:
   orchestrate http './server {port}' 'node server.mjs {port}' --path /orders --rate 500
   orchestrate http 'java -jar app.jar' 'java -XX:+UseZGC -jar app.jar' --rate 500,1000,2000 --html load.html
   orchestrate http ./old ./new --path /quote --body basket.json`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "path", Usage: "ask for `PATH` (repeatable, for an even mix)", DefaultText: "/"},
			&cli.StringFlag{Name: "rate", Usage: "measure latency at `N` requests a second, or at each of N,M,...", DefaultText: "one that all can hold"},
			&cli.DurationFlag{Name: "duration", Usage: "keep that rate up for `DURATION` in each process", DefaultText: "1s to 5s"},
			&cli.IntFlag{Name: "connections", Usage: "keep `N` connections, each with one request at a time", DefaultText: "64"},
			&cli.StringFlag{Name: "method", Usage: "send requests by `METHOD`", DefaultText: "GET, or POST with --body"},
			&cli.StringFlag{Name: "body", Usage: "send `FILE` with each request", TakesFile: true},
			&cli.StringSliceFlag{Name: "header", Usage: "send the header `'NAME: VALUE'` (repeatable)"},
			&cli.IntFlag{Name: "status", Usage: "require every response to have the status `CODE`", DefaultText: "200 to 299"},
			&cli.StringFlag{Name: "expect", Usage: "require every response to be `TEXT`; JSON is compared by value"},
			&cli.BoolFlag{Name: "no-check", Usage: "let the bodies of responses differ, as those that hold the time do"},
			&cli.BoolFlag{Name: "same-output", Usage: "require all servers to give the same responses, as is the default"},
		}, commandFlags(), measureFlags()),
		Action: func(c *cli.Context) error {
			plan, err := httpPlan(c)
			if err != nil {
				return err
			}
			return measureAndReport(c, plan)
		},
	}
}

func httpPlan(c *cli.Context) (*suite.Plan, error) {
	commands := suite.Commands{Via: service.Adapter, Case: suite.Case{Benchmark: "http", Check: !c.Bool("no-check"), Traffic: trafficOf(c)}}
	switch {
	case c.NArg() == 0:
		return nil, errors.New("http needs the command that starts a server, as in orchestrate http './server {port}'")
	case slices.ContainsFunc(c.Args().Slice(), isURL):
		return nil, errors.New("http starts each server itself, and takes no address; give its command, as in orchestrate http './server {port}' --path /orders")
	case c.IsSet("connections") && c.Int("connections") == 0:
		return nil, errors.New("--connections must be at least 1")
	case c.Bool("no-check") && (c.IsSet("expect") || c.Bool("same-output")):
		return nil, errors.New("--no-check leaves responses unchecked; leave it out, or --expect and --same-output")
	case c.IsSet("expect") && len(c.StringSlice("path")) > 1:
		return nil, errors.New("--expect is for one --path")
	case c.IsSet("expect"):
		commands.Case.Expect = service.Expected(c.String("expect"))
	}
	params := c.StringSlice("param")
	if c.IsSet("rate") {
		params = append(params, service.RateParam+"="+c.String("rate"))
	}
	// The rate is used although no command names it.
	uses := append(c.StringSlice("path"), "{"+service.RateParam+"}")
	plan, err := commandsPlan(c, commands, params, uses, func(line, prepare, cleanup string) validated {
		return &service.Implementation{Run: line, Shell: c.String("shell"), Prepare: prepare, Cleanup: cleanup, Input: absolute(c.String("input"))}
	})
	if err != nil {
		return nil, err
	}
	for _, planned := range plan.Cases {
		if err := service.Check(planned.Traffic, planned.Params); err != nil {
			return nil, fmt.Errorf("http: %w", err)
		}
	}
	return plan, checkOutputs(c, []string{c.String("body")})
}

func isURL(text string) bool {
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}

func trafficOf(c *cli.Context) adapters.Traffic {
	traffic := adapters.Traffic{Connections: c.Int("connections"), Duration: c.Duration("duration"), Unchecked: c.Bool("no-check")}
	paths := c.StringSlice("path")
	if len(paths) == 0 {
		paths = []string{"/"}
	}
	for _, path := range paths {
		traffic.Requests = append(traffic.Requests, adapters.HTTPRequest{
			Path: path, Method: c.String("method"), Headers: c.StringSlice("header"), Body: absolute(c.String("body")), Status: c.Int("status"),
		})
	}
	return traffic
}

func absolute(path string) adapters.Path {
	if path == "" {
		return ""
	}
	full, _ := filepath.Abs(path)
	return adapters.Path(cmp.Or(full, path))
}
