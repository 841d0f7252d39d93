package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var unitNs = map[string]float64{"ps": 1e-3, "ns": 1, "us": 1e3, "µs": 1e3, "ms": 1e6, "s": 1e9}

// pytestRows takes a test file, and needs pytest-benchmark in the python3 on PATH. The filter must be plain text.
func pytestRows(ctx context.Context, p project) (rows []row, err error) {
	path := filepath.Join(p.scratch, "pytest.json")
	output, err := execute(ctx, p.scratch, nil, "python3", "-B", "-m", "pytest", p.path, "-k", p.filter, "-rfE", "-o", "addopts=", "-p", "no:cacheprovider",
		"--benchmark-only", "--benchmark-json", path, "--benchmark-max-time", fmt.Sprint(p.length.Seconds()))
	var export struct {
		Benchmarks []struct {
			FullName string
			Stats    struct{ Mean float64 }
		}
	}
	err = errors.Join(err, readJSON(path, &export))
	for _, match := range regexp.MustCompile(`(?m)^(?:FAILED|ERROR) (\S+)`).FindAllStringSubmatch(output, -1) {
		rows = append(rows, row{name: match[1], failed: true})
	}
	for _, b := range export.Benchmarks {
		if _, name, _ := strings.Cut(b.FullName, "::"); !strings.Contains(output, "::"+name+" - ") {
			rows = append(rows, row{name: b.FullName, ns: b.Stats.Mean * 1e9})
		}
	}
	return rows, err
}

var (
	criterionResult = regexp.MustCompile(`(?m)^(\S.*?)\s+time: +\[\S+ \S+ (\S+) (\S+) `)
	libtestResult   = regexp.MustCompile(`(?m)^test (\S+) +\.\.\. bench: +([\d,.]+) (ns)/iter`)
	// divanResult is a leaf of divan's tree, with its mean.
	divanResult = regexp.MustCompile(`(?m)^[│ ]*[├╰]─ (\S.*?) +[\d.]+ \S+ +│[^│]*│[^│]*│ ([\d.]+) (\S+)`)
)

// cargoRows takes the folder of a package. libtest has no flag for a length. Of divan's rows, it knows only those at the top.
func cargoRows(ctx context.Context, p project) (rows []row, err error) {
	if lock := filepath.Join(p.path, "Cargo.lock"); !exists(lock) {
		defer os.Remove(lock)
	}
	target := cmp.Or(os.Getenv("CARGO_TARGET_DIR"), p.scratch)
	manifest, _ := os.ReadFile(filepath.Join(p.path, "Cargo.toml"))
	args, seconds := []string{"bench", "--bench", "*", "--", p.filter}, p.length.Seconds()
	if bytes.Contains(manifest, []byte("criterion")) {
		args = append(args, "--noplot", "--warm-up-time", fmt.Sprint(seconds/5), "--measurement-time", fmt.Sprint(seconds*4/5))
	} else if bytes.Contains(manifest, []byte("divan")) {
		args = append(args, "--min-time", fmt.Sprint(seconds))
	}
	output, err := execute(ctx, p.path, []string{"CARGO_TARGET_DIR=" + target, "CRITERION_HOME=" + p.scratch}, "cargo", args...)
	for _, pattern := range []*regexp.Regexp{criterionResult, libtestResult, divanResult} {
		for _, match := range pattern.FindAllStringSubmatch(output, -1) {
			time, _ := strconv.ParseFloat(strings.ReplaceAll(match[2], ",", ""), 64)
			rows = append(rows, row{name: match[1], ns: time * unitNs[match[3]]})
		}
	}
	return rows, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// googleRows takes the folder of a CMake project whose author has built the programs that GOOGLE_BENCHMARKS lists.
func googleRows(ctx context.Context, p project) (rows []row, err error) {
	for _, program := range filepath.SplitList(os.Getenv("GOOGLE_BENCHMARKS")) {
		if !strings.HasPrefix(program, p.path+string(filepath.Separator)) {
			continue
		}
		path := filepath.Join(p.scratch, "google.json")
		_, runErr := execute(ctx, p.path, nil, program, "--benchmark_filter="+cmp.Or(p.filter, "."), "--benchmark_out="+path, fmt.Sprintf("--benchmark_min_time=%gs", p.length.Seconds()))
		var export struct {
			Benchmarks []struct {
				Name   string
				Type   string  `json:"run_type"`
				Time   float64 `json:"real_time"`
				Unit   string  `json:"time_unit"`
				Failed bool    `json:"error_occurred"`
			}
		}
		err = errors.Join(err, runErr, readJSON(path, &export))
		for _, b := range export.Benchmarks {
			if b.Type == "iteration" {
				rows = append(rows, row{name: b.Name, failed: b.Failed, ns: b.Time * unitNs[b.Unit]})
			}
		}
	}
	return rows, err
}
