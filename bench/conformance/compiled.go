package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

var (
	goResult  = regexp.MustCompile(`(?m)Benchmark(\S*)\s+\d+\s+([\d.]+) ns/op`)
	goFailure = regexp.MustCompile(`--- FAIL: Benchmark(\S*)`)
	jmhTitle  = regexp.MustCompile(`# Benchmark: (\S+)(?:\s+# Parameters: \((.*)\))?`)
)

// goTestRows takes the folder of one package.
func goTestRows(ctx context.Context, p project) (rows []row, err error) {
	// Under -v a name and its numbers share a line, whatever the benchmark prints.
	output, err := execute(ctx, p.path, nil, "go", "test", "-v", "-vet=off", "-run=^$", "-timeout=0",
		"-bench="+strings.ReplaceAll(cmp.Or(p.filter, "."), "^", "^Benchmark"), "-benchtime="+p.length.String())
	named := func(printed string) (r row) {
		if procs := runtime.GOMAXPROCS(0); procs > 1 {
			printed = strings.TrimSuffix(printed, fmt.Sprint("-", procs))
		}
		for i, part := range strings.Split(printed, "/") {
			if i > 0 && strings.Index(part, "=") > 0 {
				r.params = append(r.params, part)
			} else {
				r.name += "/" + part
			}
		}
		r.name = r.name[1:]
		return r
	}
	for _, match := range goResult.FindAllStringSubmatch(output, -1) {
		r := named(match[1])
		r.ns, _ = strconv.ParseFloat(match[2], 64)
		rows = append(rows, r)
	}
	for _, match := range goFailure.FindAllStringSubmatch(output, -1) {
		if r := named(match[1]); !strings.Contains(output, match[0]+"/") {
			r.failed = true
			rows = append(rows, r)
		}
	}
	return rows, err
}

// jmhRows takes a jar, and runs it with the java on PATH. A benchmark with several modes is one row.
func jmhRows(ctx context.Context, p project) (rows []row, err error) {
	path, each, count := filepath.Join(p.scratch, "jmh.json"), fmt.Sprint(p.length.Milliseconds(), "ms"), "3"
	if *rowsOnly {
		count = "1"
	}
	output, err := execute(ctx, p.scratch, nil, "java", "-Djmh.ignoreLock=true", "-jar", p.path, cmp.Or(p.filter, "."),
		"-f", "1", "-wf", "0", "-wi", count, "-i", count, "-w", each, "-r", each, "-tu", "ns", "-rf", "json", "-rff", path)
	var results []struct {
		Benchmark, Mode string
		Threads         float64
		Params          map[string]string
		PrimaryMetric   struct{ Score float64 }
	}
	err = errors.Join(err, readJSON(path, &results))
	add := func(r row) {
		if !slices.ContainsFunc(rows, r.standsFor) {
			rows = append(rows, r)
		}
	}
	for _, mode := range []string{"avgt", "thrpt", "sample", "ss"} {
		for _, result := range results {
			r := row{name: result.Benchmark, params: pairs(result.Params), ns: result.PrimaryMetric.Score}
			if mode == "thrpt" {
				r.ns = result.Threads / r.ns
			}
			if result.Mode == mode {
				add(r)
			}
		}
	}
	for _, match := range jmhTitle.FindAllStringSubmatch(output, -1) {
		r := row{name: match[1], failed: true}
		if match[2] != "" {
			r.params = strings.Split(strings.ReplaceAll(match[2], " = ", "="), ", ")
		}
		add(r)
	}
	return rows, err
}

// benchmarkDotNetRows takes a project whose Main hands its arguments to BenchmarkSwitcher. The filter must be plain text.
func benchmarkDotNetRows(ctx context.Context, p project) (rows []row, err error) {
	_, err = execute(ctx, filepath.Dir(p.path), nil, "dotnet", "run", "--project", p.path, "--configuration", "Release", "--disable-build-servers", "--",
		"--filter", "*"+p.filter+"*", "--inProcess", "--iterationTime", fmt.Sprint(p.length.Milliseconds()), "--warmupCount", "3", "--iterationCount", "3",
		"--exporters", "fulljson", "--artifacts", p.scratch)
	exports, _ := filepath.Glob(filepath.Join(p.scratch, "results", "*-full.json"))
	for _, path := range exports {
		var export struct {
			Benchmarks []struct {
				Namespace, Type, Method, Parameters string
				Statistics                          *struct{ Mean float64 }
			}
		}
		if err := readJSON(path, &export); err != nil {
			return nil, err
		}
		for _, b := range export.Benchmarks {
			r := row{name: b.Namespace + "." + b.Type + "." + b.Method, failed: b.Statistics == nil}
			if b.Parameters != "" {
				r.params = strings.Split(b.Parameters, "&")
			}
			if !r.failed {
				r.ns = b.Statistics.Mean
			}
			rows = append(rows, r)
		}
	}
	return rows, err
}

func pairs(params map[string]string) (list []string) {
	for name, value := range params {
		list = append(list, name+"="+value)
	}
	return list
}
