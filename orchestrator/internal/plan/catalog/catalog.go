// Package catalog lists the adapters that this build knows.
//
// It is the only package that imports them all. Every other one receives them as a
// list, so a new runtime is one folder under adapters and one line here.
package catalog

import (
	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/adapters/harness/benchmarkdotnet"
	"github.com/orchestrate/orchestrate/adapters/harness/cargobench"
	"github.com/orchestrate/orchestrate/adapters/harness/cppbench"
	"github.com/orchestrate/orchestrate/adapters/harness/gotest"
	"github.com/orchestrate/orchestrate/adapters/harness/jmh"
	"github.com/orchestrate/orchestrate/adapters/harness/jsbench"
	"github.com/orchestrate/orchestrate/adapters/harness/pytest"
	"github.com/orchestrate/orchestrate/adapters/lang/cpp"
	"github.com/orchestrate/orchestrate/adapters/lang/custom"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
	"github.com/orchestrate/orchestrate/adapters/lang/golang"
	"github.com/orchestrate/orchestrate/adapters/lang/java"
	"github.com/orchestrate/orchestrate/adapters/lang/node"
	"github.com/orchestrate/orchestrate/adapters/lang/python"
	"github.com/orchestrate/orchestrate/adapters/lang/rust"
	"github.com/orchestrate/orchestrate/adapters/service"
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
	rust.Adapter,
	cpp.Adapter,
	custom.Adapter,
	command.Adapter,
	service.Adapter,
	jmh.Adapter,
	gotest.Adapter,
	benchmarkdotnet.Adapter,
	jsbench.Tinybench,
	jsbench.Mitata,
	jsbench.Vitest,
	pytest.Adapter,
	cargobench.Adapter,
	cppbench.Adapter,
}
