package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store/importer"
	"github.com/orchestrate/orchestrate/schema"
)

func importCommand() *cli.Command {
	return &cli.Command{
		Name:      "import",
		Usage:     "make a report of what other harnesses measured",
		ArgsUsage: "FILE...",
		Description: `Files are recognised by content: JMH JSON, BenchmarkDotNet JSON and measurements
CSV, the output of go test -bench (with or without -json), hyperfine JSON, pyperf
JSON, and CSV with the columns benchmark, runtime, process and ns_per_op. Files that
measure the same benchmarks are compared with each other, unless they are given
one runtime name. The file - is standard input.

Examples:
   orchestrate import jmh-result.json --output report.json
   orchestrate import a.json b.json --runtime jdk17 --runtime jdk25
   orchestrate import run1.txt run2.txt run3.txt --runtime go     three processes
   go test -bench . | orchestrate import - --output report.json`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "save the report as `FILE`", TakesFile: true},
			&cli.StringSliceFlag{Name: "runtime", Usage: "call the runtime `NAME`; give it once for all files, or once for each"},
			&cli.BoolFlag{Name: "ignore-failure", Usage: "keep the times of hyperfine commands that did not exit with 0"},
		}, presentationFlags(), outputFlags()),
		Action: importFiles,
	}
}

func importFiles(c *cli.Context) error {
	if !c.Args().Present() {
		return errors.New("import needs at least one file, as in: orchestrate import jmh-result.json --output report.json")
	}
	output := c.String("output")
	if output != "" {
		if err := errors.Join(checkNotReplaced(c, "output", c.Args().Slice()), store.CheckWritable(output)); err != nil {
			return err
		}
	}
	report, err := importer.Import(c.Args().Slice(), importer.Options{Runtimes: c.StringSlice("runtime"), IgnoreFailure: c.Bool("ignore-failure")})
	if err != nil {
		return err
	}
	analyzeImport(report)
	if err := present(c, report); err != nil {
		return err
	}
	if output != "" {
		if err := store.Write(output, report); err != nil {
			return err
		}
		defer fmt.Fprintln(c.App.ErrWriter, "Saved the report to", output)
	}
	return printReport(c, report)
}

// loadReport reads a report as it was stored, or imports and analyses another harness's file.
func loadReport(path string) (*schema.Report, error) {
	report, imported, err := importer.Load(path)
	if imported {
		analyzeImport(report)
	}
	return report, err
}

func analyzeImport(report *schema.Report) {
	report.ToolVersion, report.Settings.Correction = toolVersion(), schema.CorrectionBH
	analysis.Analyze(report)
}
