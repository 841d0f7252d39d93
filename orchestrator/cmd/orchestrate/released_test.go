package main

import (
	"bytes"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The files in testdata/released were written by the first release, a9353a6, and those
// in its folder by 63ba447. They stand for files that users hold, and must never be regenerated.
const released = "testdata/released"

func orchestrate(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), "orchestrate", args...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = dir, &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("orchestrate %s: %v\n%s", strings.Join(args, " "), err, &complaints)
	}
	return output
}

func rowsOf(t *testing.T, text []byte) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func releasedFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(released, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestReleasedReportsOpenValidateAndExportTheSameValues(t *testing.T) {
	for _, name := range []string{"against", "monitor", "merged", "exec", "unfinished", "63ba447/against", "63ba447/profile", "63ba447/unfinished"} {
		t.Run(name, func(t *testing.T) {
			orchestrate(t, released, "validate", name+".json")
			want := rowsOf(t, releasedFile(t, name+".csv"))
			if table := orchestrate(t, released, "report", name+".json"); !bytes.Contains(table, []byte(want[1][0])) {
				t.Errorf("the table lacks %q:\n%s", want[1][0], table)
			}
			got := rowsOf(t, orchestrate(t, released, "report", name+".json", "--format", "csv"))
			for i := range got {
				got[i] = got[i][:len(want[0])] // Later releases add columns at the end.
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
