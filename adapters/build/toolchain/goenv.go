package toolchain

import (
	"maps"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
)

// keepGo stops the go command from handing over to the version that a module asks for.
const keepGo = "GOTOOLCHAIN=local"

// GoEnv is what the go command needs in its environment to build for a runtime. One that
// is pinned by version or path builds with that Go or fails, whatever go.mod prefers.
func GoEnv(runtime adapters.Runtime) []string {
	var env []string
	if runtime.Version != "" || runtime.Path != "" {
		env = append(env, keepGo)
	}
	for _, name := range slices.Sorted(maps.Keys(runtime.Env)) {
		if name != "GOTOOLCHAIN" || runtime.Version == "" {
			env = append(env, name+"="+runtime.Env[name])
		}
	}
	return env
}
