package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
)

// inherited holds the prefixes of the variables that toolchains need in order to
// find themselves, their caches and their registries.
var inherited = []string{
	"HOME=", "USER", "XDG_", "APPDATA=", "LOCALAPPDATA=", "LANG=", "LC_",
	"GOPATH=", "GOCACHE=", "GOMODCACHE=", "GOPROXY=", "GOSUMDB=", "GONOSUMDB=", "GOFLAGS=", "GOTOOLCHAIN=",
	"JAVA_HOME=", "MAVEN_", "DOTNET_ROOT=", "NPM_CONFIG_", "NODE_EXTRA_CA_CERTS=", "PYENV_", "MAMBA_", "CONDA_",
	"SSL_CERT_", "CURL_CA_BUNDLE=", "HTTP_PROXY=", "HTTPS_PROXY=", "NO_PROXY=",
	"WINE", "DOTNET_JITMINOPTS=", "WINDIR=", "COMSPEC=", "PATHEXT=", "PROGRAM",
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"orchestrate": main})
}

// TestScripts runs testdata/*.txtar. Beyond what testscript offers, a script has
//
//	exits N COMMAND...   like exec, but the exit code must be N
//	$REPO                the repository's root
func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func runScripts(t *testing.T, dir string) {
	t.Helper()
	repo, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	cache, err := toolchain.CacheDir()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			inheritVariables(env)
			env.Setenv("REPO", repo)
			// Where a line wraps depends on the warnings beside it, which depend on the machine.
			env.Setenv("COLUMNS", "1000")
			env.Setenv("ORCHESTRATE_CACHE", cache)
			return nil
		},
	})
}

func inheritVariables(env *testscript.Env) {
	for _, variable := range os.Environ() {
		for _, prefix := range inherited {
			if strings.HasPrefix(strings.ToUpper(variable), prefix) {
				env.Vars = append(env.Vars, variable)
			}
		}
	}
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE COMMAND [ARG...]")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}
