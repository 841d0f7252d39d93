package python

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// coverage has harness/ran.py start a script of the harness, which is the last so many of a command's arguments.
func coverage(scriptArgs int) *child.Coverage {
	const file = "ran.json"
	return &child.Coverage{
		Ask: func(command *child.Command, dir string) {
			at := len(command.Args) - scriptArgs
			command.Args = slices.Insert(slices.Clone(command.Args), at, filepath.Join(filepath.Dir(command.Args[at]), "ran.py"), filepath.Join(dir, file))
		},
		Read: func(dir string) (sums map[string]string) {
			if text, err := os.ReadFile(filepath.Join(dir, file)); err != nil || json.Unmarshal(text, &sums) != nil {
				return nil
			}
			return sums
		},
	}
}
