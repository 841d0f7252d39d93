package main

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

//go:embed record.mjs
var recorder []byte

// packageRoot is the nearest folder above a file that has a package.json.
func packageRoot(path string) string {
	dir := filepath.Dir(path)
	if _, err := os.Stat(filepath.Join(dir, "package.json")); err == nil || dir == path {
		return dir
	}
	return packageRoot(dir)
}

// scriptRows takes a file, which measures for as long as it likes.
func scriptRows(ctx context.Context, p project) (rows []row, err error) {
	hook, path := filepath.Join(p.scratch, "record.mjs"), filepath.Join(p.scratch, "rows.json")
	library, err := execute(ctx, filepath.Dir(p.path), nil, "node", "--input-type=module", "--eval", "console.log(import.meta.resolve('"+p.adapter+"'))")
	if err := errors.Join(err, os.WriteFile(hook, recorder, 0o600)); err != nil {
		return nil, err
	}
	env := []string{"CONFORMANCE_ROWS=" + path, "CONFORMANCE_LIBRARY=" + strings.TrimSpace(library)}
	_, err = execute(ctx, packageRoot(p.path), env, "node", "--expose-gc", "--import", hook, p.path)
	var recorded []struct {
		Name   string
		Params []string
		Failed bool
		Ns     float64
	}
	err = errors.Join(err, readJSON(path, &recorded))
	for _, r := range recorded {
		rows = append(rows, row{name: r.Name, params: r.Params, failed: r.Failed, ns: r.Ns})
	}
	return rows, err
}

// vitestRows takes a file of one project of vitest 2 or later.
func vitestRows(ctx context.Context, p project) (rows []row, err error) {
	root, path := packageRoot(p.path), filepath.Join(p.scratch, "vitest.json")
	vitest := func(args ...string) (string, error) {
		return execute(ctx, root, nil, "npx", append([]string{"--no", "--", "vitest", "bench"}, args...)...)
	}
	flags := []string{"--reporter=json", "--outputFile", path}
	if help, _ := vitest("--help"); strings.Contains(help, "--outputJson") {
		flags = []string{"--outputJson", path}
	}
	_, err = vitest(append(flags, "--run", p.path)...)
	var report vitestReport
	err = errors.Join(err, readJSON(path, &report))
	return append(report.groupRows(), report.testRows()...), err
}

// vitestReport has files up to version 4, and test results from version 5.
type vitestReport struct {
	Files []struct {
		Groups []struct {
			FullName   string
			Benchmarks []struct {
				Name string
				Mean float64
			}
		}
	}
	TestResults []struct {
		AssertionResults []struct {
			AncestorTitles []string
			Title, Status  string
			Benchmarks     []struct {
				Tasks []struct {
					Name    string
					Latency struct{ Mean float64 }
				}
			}
		}
	}
}

func (v vitestReport) groupRows() (rows []row) {
	for _, file := range v.Files {
		for _, group := range file.Groups {
			for _, b := range group.Benchmarks {
				rows = append(rows, row{name: strings.ReplaceAll(group.FullName, " > ", "/") + "/" + b.Name, failed: b.Mean == 0, ns: b.Mean * 1e6})
			}
		}
	}
	return rows
}

func (v vitestReport) testRows() (rows []row) {
	for _, file := range v.TestResults {
		for _, test := range file.AssertionResults {
			title := strings.Join(append(test.AncestorTitles, test.Title), "/")
			for _, group := range test.Benchmarks {
				for _, task := range group.Tasks {
					rows = append(rows, row{name: title + "/" + task.Name, failed: test.Status == "failed", ns: task.Latency.Mean * 1e6})
				}
			}
		}
	}
	return rows
}
