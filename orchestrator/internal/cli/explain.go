package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

func explainCommand() *cli.Command {
	return &cli.Command{
		Name:      "explain",
		Usage:     "say where the time goes, and which functions changed",
		ArgsUsage: "[REPORT]",
		Description: `REPORT comes from a run with --profile, and is ` + defaultReport + ` by default.
Its HTML page has the flame graphs.

Examples:
   orchestrate run --against main --filter Parse --profile; orchestrate explain
   orchestrate explain report.json --filter json --format csv
   orchestrate explain report.json --pprof profiles`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "format", Usage: "write `FORMAT`: table, csv or tsv", Value: string(render.Table)},
			&cli.StringFlag{Name: "pprof", Usage: "also write each profile into `FOLDER`, for go tool pprof", TakesFile: true},
		}, flagsNamed(slices.Concat(regroupFlags(), outputFlags()), "filter", "exclude", "runtime", "baseline", "across", "width", "separator", "decimal-comma")),
		Action: explainReport,
	}
}

func flagsNamed(flags []cli.Flag, names ...string) []cli.Flag {
	return slices.DeleteFunc(flags, func(flag cli.Flag) bool { return !slices.Contains(names, flag.Names()[0]) })
}

func explainReport(c *cli.Context) error {
	format, err := render.ParseExplainFormat(c.String("format"))
	if err != nil {
		return err
	}
	if c.NArg() > 1 {
		return errors.New("explain takes one report, as in: orchestrate explain report.json")
	}
	path := append(c.Args().Slice(), defaultReport)[0]
	report, err := loadReport(path)
	if err != nil {
		return err
	}
	if err := regroup(c, report); err != nil {
		return err
	}
	cases := profile.Explain(report)
	if len(cases) == 0 {
		return lackOfProfiles(path, report)
	}
	if err := emit(c, format, func(w io.Writer, options render.Options) error { return render.Explain(w, report, cases, options) }); err != nil || !c.IsSet("pprof") {
		return err
	}
	return writePprof(c, cases)
}

func lackOfProfiles(path string, report *schema.Report) error {
	for _, result := range report.Results {
		for _, note := range result.Notes {
			if note.Code == "no-profile" {
				return fmt.Errorf("%s holds no profile; of %s on %s it says: %s", path, result.Title(), result.Runtime, note.Message)
			}
		}
	}
	return fmt.Errorf("%s holds no profile; run again with --profile", path)
}

// unfitForFiles leaves what every file system takes, and no shell needs quoted.
var unfitForFiles = regexp.MustCompile(`[^\pL\pN=@_]+`)

func writePprof(c *cli.Context, cases []profile.Case) error {
	folder := c.String("pprof")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return fmt.Errorf("--pprof: %w", err)
	}
	taken := map[string]int{}
	for _, profiled := range cases {
		for _, contender := range profiled.Contenders {
			stem := strings.Trim(fmt.Sprintf("%.40s.%.20s", unfitForFiles.ReplaceAllString(profiled.Title, "-"), unfitForFiles.ReplaceAllString(contender.Runtime, "-")), "-.")
			if taken[strings.ToLower(stem)]++; taken[strings.ToLower(stem)] > 1 {
				stem += fmt.Sprint(".", taken[strings.ToLower(stem)])
			}
			for _, file := range []struct {
				tree       *profile.Tree
				kind, unit string
			}{{contender.Time, "cpu", "nanoseconds"}, {contender.Allocations, "alloc", "bytes"}} {
				if file.tree == nil {
					continue
				}
				path := filepath.Join(folder, stem+"."+file.kind+".pb.gz")
				if err := store.WriteFile(path, func(w io.Writer) error { return file.tree.WritePprof(w, file.kind, file.unit) }); err != nil {
					return err
				}
				fmt.Fprintln(c.App.ErrWriter, "wrote", withoutControls(path))
			}
		}
	}
	return nil
}
