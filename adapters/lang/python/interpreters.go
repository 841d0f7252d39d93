package python

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
)

// The version of both is that of the language.
var (
	cpython = toolchain.Define(toolchain.Definition{
		Name: "python", Title: "Python", Executable: cpythonExecutable(), HomeVariable: "VIRTUAL_ENV", Oldest: "3.9",
		Folders:   []string{"~/.pyenv/versions/3*", "~/.local/share/uv/python/cpython-*", "/opt/homebrew/opt/python@*/libexec", "/usr"},
		ProbeArgs: probeArgs, ReadProbe: expect("cpython"),
		CondaPackage: "python", Pins: []string{"3.12"},
	})
	pypy = toolchain.Define(toolchain.Definition{
		Name: "pypy", Title: "PyPy", Executable: "pypy3", HomeVariable: "VIRTUAL_ENV", Oldest: "3.9",
		Folders:   []string{"~/.pyenv/versions/pypy*", "~/.local/share/uv/python/pypy-*", "/usr"},
		ProbeArgs: probeArgs, ReadProbe: expect("pypy"),
		CondaPackage: "pypy", Pins: []string{"7.3.15"},
	})
)

// probeArgs see through a version manager's shim, which picks anew in every folder.
var probeArgs = []string{"-E", "-S", "-X", "utf8", "-c", "import sys; print(sys.implementation.name, '%d.%d.%d' % sys.version_info[:3], sys.executable)"}

func cpythonExecutable() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

// expect keeps PyPy, which an environment also calls python3, from being measured as CPython.
func expect(implementation string) func(string) (adapters.Toolchain, error) {
	return func(printed string) (adapters.Toolchain, error) {
		words := strings.SplitN(strings.TrimSpace(printed), " ", 3)
		if len(words) < 3 || words[0] != implementation {
			return adapters.Toolchain{}, fmt.Errorf("it is %s, not %s", words[0], implementation)
		}
		return adapters.Toolchain{Version: words[1], Path: words[2]}, nil
	}
}
