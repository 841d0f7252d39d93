package store

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/orchestrate/orchestrate/schema"
)

// The files in testdata come from real runs in format 1, with the host renamed.
// They stand for files that users hold, and must never be regenerated.

func generic(t *testing.T, text []byte) (value any) {
	t.Helper()
	must(t, json.Unmarshal(text, &value))
	return value
}

func TestAVersion1ReportLosesNothing(t *testing.T) {
	const path = "testdata/report-v1.json"
	report, err := Read(path)
	must(t, err)
	report.Gate.Outcome = "" // Upgrade adds it.
	var again bytes.Buffer
	must(t, Encode(&again, report))
	if diff := cmp.Diff(generic(t, []byte(content(t, path))), generic(t, again.Bytes())); diff != "" {
		t.Error(diff)
	}
}

func TestAVersion1ReportFitsThePublishedSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("report.schema.json", generic(t, schema.JSONSchema)))
	published, err := compiler.Compile("report.schema.json")
	must(t, err)
	text := content(t, "testdata/report-v1.json")
	must(t, published.Validate(generic(t, []byte(text))))
	wantError(t, published.Validate(generic(t, []byte(strings.Replace(text, `"ok"`, `"fine"`, 1)))), "status")
}

func TestAVersion1JournalResumes(t *testing.T) {
	text := content(t, "testdata/journal-v1.jsonl")
	output := filepath.Join(t.TempDir(), "out.json")
	must(t, os.WriteFile(output+".journal", []byte(text), 0o666))
	lines := strings.Split(text, "\n")
	var first header
	must(t, json.Unmarshal([]byte(lines[0]), &first))

	j, err := OpenJournal(output, first.Identity, true)
	must(t, err)
	defer j.Close()
	const key = "count\x00\"n\"\"1000\""
	if len(j.Sets(key)) != 1 {
		t.Fatalf("resumed %d sets, want 1", len(j.Sets(key)))
	}
	for i, line := range []any{first, record{Key: key, Set: &j.Sets(key)[0]}} {
		again, err := json.Marshal(line)
		must(t, err)
		if diff := cmp.Diff(generic(t, []byte(lines[i])), generic(t, again)); diff != "" {
			t.Error(diff)
		}
	}
}
