// Package adaptertest builds and starts real contenders for the tests of
// adapters. It is not an API.
package adaptertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// Contender is a benchmark on a runtime.
type Contender struct {
	Adapter        *adapters.Adapter
	Runtime        adapters.Runtime
	Implementation any
	Params         schema.Params
}

// Build returns the program or the error of its build. A missing toolchain fails the test.
func (c Contender) Build(t testing.TB) (adapters.Program, error) {
	t.Helper()
	toolchain, err := c.Adapter.Find(t.Context(), c.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	return c.Adapter.Build(t.Context(), adapters.Job{
		Runtime: c.Runtime, Toolchain: toolchain, Implementation: c.Implementation,
		Params: c.Params, Dir: t.TempDir(), Timeout: time.Minute,
	})
}

// Try builds and starts a process that ends with the test.
func (c Contender) Try(t testing.TB) (adapters.Process, error) {
	t.Helper()
	program, err := c.Build(t)
	if err != nil {
		return nil, err
	}
	process, err := program.Launch(t.Context(), adapters.Launch{})
	if err == nil {
		t.Cleanup(func() { process.Close() })
	}
	return process, err
}

// Start is Try for a contender that must work.
func (c Contender) Start(t testing.TB) adapters.Process {
	t.Helper()
	process, err := c.Try(t)
	if err != nil {
		t.Fatal(err)
	}
	return process
}

// Returns checks the first result, given as "int:669", or as "" for none.
func (c Contender) Returns(t testing.TB, want string) adapters.Process {
	t.Helper()
	process := c.Start(t)
	got := ""
	if value := process.Info().Value; value != nil {
		got = string(value.Type) + ":" + value.Text
	}
	if got != want {
		t.Errorf("the first call returned %q, want %q", got, want)
	}
	return process
}

// Fails checks that building or starting gives an error that holds every phrase.
func (c Contender) Fails(t testing.TB, phrases ...string) {
	t.Helper()
	_, err := c.Try(t)
	WantError(t, err, phrases...)
}

// WantError checks that err holds every phrase.
func WantError(t testing.TB, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error lacks %q: %v", phrase, err)
		}
	}
}

// Params reads words such as "int:5000".
func Params(words ...string) schema.Params {
	params := make(schema.Params, len(words))
	for i, word := range words {
		kind, text, _ := strings.Cut(word, ":")
		params[i] = schema.Param{Name: string(rune('a' + i)), Value: schema.Value{Type: schema.ValueType(kind), Text: text}}
	}
	return params
}

// Tree writes files to a new folder whose name is awkward, and returns it.
func Tree(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "größe 測 $x")
	Write(t, dir, files)
	return dir
}

// Write writes each content to its name under dir.
func Write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// KeepsTree fails the test if anything under dir has changed when it ends.
func KeepsTree(t testing.TB, dir string) {
	t.Helper()
	before := snapshot(dir)
	t.Cleanup(func() {
		if after := snapshot(dir); after != before {
			t.Errorf("the source tree changed from\n%s\nto\n%s", before, after)
		}
	})
}

func snapshot(dir string) string {
	var lines []string
	_ = filepath.Walk(dir, func(path string, info os.FileInfo, err error) error {
		if err == nil {
			lines = append(lines, path+" "+info.ModTime().String())
		}
		return err
	})
	return strings.Join(lines, "\n")
}
