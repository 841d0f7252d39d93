//go:build unix

package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
)

func writeScript(t *testing.T, path, body string) {
	t.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755))
	if err != nil {
		t.Fatal(err)
	}
}

// machine is a kind of toolchain with an empty folder for its whole world.
func machine(t *testing.T) (*Kind, string) {
	t.Helper()
	root := t.TempDir()
	t.Setenv("PATH", filepath.Join(root, "path"))
	t.Setenv("ORCHESTRATE_CACHE", filepath.Join(root, "cache"))
	t.Setenv("TOOL_HOME", filepath.Join(root, "home"))
	t.Setenv("MAMBA_EXE", "")
	t.Setenv("CONDA_EXE", "")
	return &Kind{
		Name: "tool", Title: "Tool", executable: "tool", homeVariable: "TOOL_HOME", oldest: "2", probe: printedVersion(),
		folders: []string{root + "/system/*"}, condaPackage: "tool", pins: []string{"9.1", "8.4"},
	}, root
}

func TestSearchOrder(t *testing.T) {
	kind, root := machine(t)
	for path, version := range map[string]string{
		"chosen/bin/tool": "3.0", "home/bin/tool": "4.0", "path/tool": "5.0", "system/a/bin/tool": "6.9", "system/b/bin/tool": "6.10",
		"cache/toolchains/tool-7/bin/tool": "7.0", "cache/toolchains/tool-7/" + completeMarker: "", "cache/toolchains/tool-8/bin/tool": "8.0",
	} {
		writeScript(t, filepath.Join(root, path), "echo v"+version)
	}
	check := func(runtime adapters.Runtime, want string) {
		t.Helper()
		found, err := kind.Find(t.Context(), runtime)
		got := found.Version + " from " + found.Origin
		if _, missing := errors.AsType[*adapters.MissingError](err); missing {
			got = err.Error()
		} else if err != nil {
			got = "refused: " + err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v gives %q (%v), want %q", runtime, got, err, want)
		}
	}
	chosen := filepath.Join(root, "chosen")
	check(adapters.Runtime{Path: chosen}, "3.0 from configured path")
	check(adapters.Runtime{Path: chosen + "/bin/tool"}, "3.0 from configured path")
	check(adapters.Runtime{Path: chosen, Version: "4"}, "that is version 3.0")
	check(adapters.Runtime{Path: chosen + "x"}, "correct the runtime's path")
	check(adapters.Runtime{}, "4.0 from TOOL_HOME")
	check(adapters.Runtime{Version: "5"}, "5.0 from PATH")
	check(adapters.Runtime{Version: "6"}, "6.10 from system folder")
	check(adapters.Runtime{Version: "6.1"}, "Tool 6.1 was not found")
	check(adapters.Runtime{Version: "7"}, "7.0 from cache")
	check(adapters.Runtime{Version: "8"}, "orchestrate doctor --install tool@8")
	if all := All(t.Context(), kind); len(all) != 5 {
		t.Errorf("All lists %v, want five", all)
	}

	t.Setenv("TOOL_HOME", "")
	writeScript(t, filepath.Join(root, "path/tool"), "echo 1.8")
	check(adapters.Runtime{}, "7.0 from cache")
	check(adapters.Runtime{Version: "3"}, "is version 1.8, and 2 or later is needed")
	check(adapters.Runtime{Version: "1"}, "refused: Tool 1 is not supported")
}

func TestInstall(t *testing.T) {
	kind, root := machine(t)
	if _, err := Install(t.Context(), Request{kind, ""}); !errors.Is(err, ErrNoInstaller) {
		t.Fatalf("without an installer: %v", err)
	}

	// $5 is the prefix and $9 the package.
	const create = `/bin/mkdir -p "$5/bin"; printf '#!/bin/sh\necho %s\n' "$9" > "$5/bin/tool"; /bin/chmod +x "$5/bin/tool"`
	installer := filepath.Join(root, "path/micromamba")
	writeScript(t, installer, create+"; echo disk full; exit 1")
	if _, err := Install(t.Context(), Request{kind, "8"}); err == nil || !strings.Contains(err.Error(), "disk full") {
		t.Errorf("a failed installation gives %v", err)
	}
	if found := All(t.Context(), kind); len(found) > 0 {
		t.Errorf("a failed installation left %v", found)
	}

	writeScript(t, installer, create)
	for asked, want := range map[string]string{"": "9.1", "8": "8.4", "7.2": "7.2"} {
		installed, err := Install(t.Context(), Request{kind, asked})
		found, _ := kind.Find(t.Context(), adapters.Runtime{Version: want})
		if err != nil || installed.Version != want || found != installed {
			t.Errorf("asking for %q installs %v (%v) and finds %v, want version %s", asked, installed, err, found, want)
		}
	}
}

func TestParseRequest(t *testing.T) {
	if got, err := ParseRequest("Java@21"); err != nil || got != (Request{Java, "21"}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "cobol", "java@", "java@11", "java@latest", "java@../x"} {
		if _, err := ParseRequest(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
