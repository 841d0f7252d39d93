package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// reassuring warnings leave a reader trusting the time.
var reassuring = []string{"bimodal", "heavy-gc", "level-shift", "mean-differs", "native-loop", "odd-process", "one-process"}

// ourRows uses orchestrate as any user does, from outside. Each of the sides runs the whole project.
func ourRows(ctx context.Context, p project, key string, sides ...string) ([]row, error) {
	runtimes := map[string]any{}
	for _, side := range sides {
		runtimes[side] = map[string]string{"adapter": p.adapter}
	}
	implementation := map[string]string{key: p.path}
	if key == "source" && p.adapter != "pytest" {
		implementation["dir"] = packageRoot(p.path)
	}
	suite, err := json.Marshal(map[string]any{"version": 1, "runtimes": runtimes, "benchmarks": []any{map[string]any{"name": "all", p.adapter: implementation}}})
	if err != nil {
		return nil, err
	}
	suitePath, reportPath := filepath.Join(p.scratch, "suite.yaml"), filepath.Join(p.scratch, "report.json")
	if err := os.WriteFile(suitePath, suite, 0o600); err != nil {
		return nil, err
	}
	args := append([]string{"run", suitePath, "--output", reportPath}, strings.Fields(*runFlags)...)
	if p.filter != "" {
		args = append(args, "--filter", p.filter)
	}
	_, runErr := execute(ctx, "", nil, *orchestrate, args...)
	var report schema.Report
	if err := readJSON(reportPath, &report); err != nil {
		return nil, fmt.Errorf("%w: %w", err, runErr)
	}
	var rows []row
	for _, result := range report.Results {
		r := row{name: result.Benchmark, failed: result.Status != schema.StatusOK, paired: result.Design == schema.DesignPaired, remark: result.Reason}
		for _, param := range result.Params {
			r.params = append(r.params, param.Name+"="+param.Text)
		}
		if result.Summary != nil {
			r.ns = result.Summary.TimeNs
		}
		if result.Comparison != nil && result.Comparison.Verdict != schema.VerdictBaseline {
			r.ratio = result.Comparison.Ratio
		}
		for _, warning := range result.Warnings {
			r.warned = r.warned || !slices.Contains(reassuring, warning.Code)
			if r.remark += " " + warning.Code; warning.Code == "native-loop" {
				r.remark += " (" + warning.Message + ")"
			}
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// execute returns standard output even after a failure, since a failed benchmark is an answer.
func execute(ctx context.Context, dir string, env []string, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	var diagnostics strings.Builder
	cmd.Dir, cmd.Stderr = dir, &diagnostics
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.2000s%.2000s", name, err, output, diagnostics.String())
	}
	return string(output), err
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(strings.TrimPrefix(string(content), "\ufeff")), into)
}
