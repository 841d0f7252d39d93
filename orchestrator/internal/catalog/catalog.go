// Package catalog lists the adapters that this build knows.
//
// It is the only package that imports them all. Every other one receives them as a
// list, so a new runtime is one folder under adapters and one line here.
package catalog

import (
	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/benchmarkdotnet"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/adapters/custom"
	"github.com/orchestrate/orchestrate/adapters/dotnet"
	"github.com/orchestrate/orchestrate/adapters/golang"
	"github.com/orchestrate/orchestrate/adapters/gotest"
	"github.com/orchestrate/orchestrate/adapters/java"
	"github.com/orchestrate/orchestrate/adapters/jmh"
	"github.com/orchestrate/orchestrate/adapters/jsbench"
	"github.com/orchestrate/orchestrate/adapters/node"
	"github.com/orchestrate/orchestrate/adapters/python"
)

// All has one line per adapter.
var All = []*adapters.Adapter{
	golang.Adapter,
	java.Adapter,
	dotnet.Adapter,
	dotnet.Mono,
	dotnet.Framework,
	node.Adapter,
	node.Deno,
	node.Bun,
	python.Adapter,
	python.PyPy,
	custom.Adapter,
	command.Adapter,
	jmh.Adapter,
	gotest.Adapter,
	benchmarkdotnet.Adapter,
	jsbench.Tinybench,
	jsbench.Mitata,
	jsbench.Vitest,
}
