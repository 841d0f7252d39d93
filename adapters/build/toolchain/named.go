package toolchain

import (
	"os/exec"
	"path/filepath"

	"github.com/orchestrate/orchestrate/adapters"
)

// Named finds a runtime's own program, of which nothing is known but its path.
func Named(runtime adapters.Runtime) (adapters.Toolchain, error) {
	path, err := exec.LookPath(runtime.Path)
	if err != nil {
		return adapters.Toolchain{}, &adapters.MissingError{What: runtime.Path, Remedy: "install it, or correct the path of the runtime " + runtime.Name}
	}
	path, err = filepath.Abs(path)
	return adapters.Toolchain{Path: path, Origin: originConfigured}, err
}
