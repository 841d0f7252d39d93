//go:build !linux || !(amd64 || arm64)

package watch

import (
	"errors"
	"os/exec"
)

// Files and Functions say what this system can watch.
const Files, Functions = false, false

func (*Watch) start(*exec.Cmd, func(*exec.Cmd) error) (func() error, error) {
	return nil, errors.ErrUnsupported
}
