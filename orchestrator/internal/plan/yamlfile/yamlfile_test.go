package yamlfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

type path string

func (p *path) SetPath(absolute string) { *p = path(absolute) }

type Common struct {
	Source path `yaml:"source"`
}

type part struct {
	Name string `yaml:"name" jsonschema:"required"`
	Size int    `yaml:"size"`
}

func (p *part) Validate() error {
	if p.Size < 0 {
		return errors.New("size is negative")
	}
	return nil
}

type sample struct {
	Common   `yaml:",inline"`
	Text     string            `yaml:"text"`
	Count    *int              `yaml:"count"`
	Share    float64           `yaml:"share"`
	On       bool              `yaml:"on"`
	Wait     time.Duration     `yaml:"wait"`
	Schedule schema.Schedule   `yaml:"schedule"`
	Words    []string          `yaml:"words"`
	Env      map[string]string `yaml:"env"`
	Parts    []part            `yaml:"parts"`
}

func decode(dir, text string) (sample, error) {
	got := sample{Share: 0.5}
	root, err := yamlfile.Parse("f", dir, []byte(text))
	if err == nil {
		err = root.Decode(&got, "other")
	}
	return got, err
}

func folderWithSource(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Sieve.cs"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestDecode(t *testing.T) {
	dir := folderWithSource(t)
	const text = `---
source: .\Sieve.cs
text: 1.20
count: 1_000
share:
on: Yes
wait: 1.5 s
schedule: Paired
words: alone
env: {A: 010, B: true, C: }
other: [left, to, the, caller]
parts:
  - &first {name: a, size: 2}
  - {<<: *first, name: b}
---
`
	want := sample{
		Common: Common{path(filepath.Join(dir, "Sieve.cs"))},
		Text:   "1.20", Count: new(1000), Share: 0.5, On: true, Wait: 1500 * time.Millisecond, Schedule: schema.SchedulePaired,
		Words: []string{"alone"}, Env: map[string]string{"A": "010", "B": "true", "C": ""}, Parts: []part{{"a", 2}, {"b", 2}},
	}
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		got, err := decode(dir, saved)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
}

func TestMistakes(t *testing.T) {
	dir := folderWithSource(t)
	bomb := "a0: &a0 [x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"# nothing":                  "f is empty",
		"just words":                 "f:1: the file needs keys with values",
		"\ncuont: 1":                 `f:2: unknown key "cuont"; did you mean "count"?`,
		"parts: {name: a, zzz: 1}":   `f:1: unknown key "zzz"; the choices are name, size`,
		"{count:1}":                  `f:1: unknown key "count:1"; put a space after the colon`,
		"count: 1\ncount: 2":         `f:2: "count" is already set on line 1`,
		"count: 1\n---\ncount: 2":    "f:3: a second document would go unread",
		"count: 2.9":                 `f:1: count needs a whole number, not "2.9"`,
		"count: 010":                 "f:1: count has a leading zero",
		"count: 9223372036854775808": "f:1: count needs a smaller number",
		"share: 2,5":                 "f:1: share needs a plain number",
		"share: NaN":                 "f:1: share needs a plain number",
		"on: maybe":                  "f:1: on needs true or false",
		"wait: 5":                    "f:1: wait needs a time with a unit",
		"text: [a]":                  "f:1: text needs a single value, not a list",
		"words: [a, null]":           "f:1: words has an empty item",
		"schedule: random":           `f:1: schedule cannot be "random"; the choices are paired, sequential`,
		"source: sieve.c":            `f:1: source "sieve.c" does not exist; did you mean "Sieve.cs"?`,
		"parts:\n- size: 1":          `f:2: parts: the key "name" is missing`,
		"parts: {name: a, size: -1}": "f:1: parts: size is negative",
		"env:\n\tA: b":               "f:2: found character that cannot start any token; indent with spaces",
		"text:\u00a0a\ncount: 1":     "f:2: mapping values are not allowed in this context; line 1 has a no-break space",
		"words: &a [*a]":             "f:1: values are nested past the limit",
		"words: " + strings.Repeat("[", 99) + strings.Repeat("]", 99): "f:1: values are nested past the limit",
		strings.Repeat("#", 3<<20):                                    "f is larger than the limit of 2 MiB",
		bomb:                                                          "f holds more than the limit",
	} {
		if _, err := decode(dir, text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %s", text, err, want)
		}
	}
}

func TestValueKeepsTypeAndDigits(t *testing.T) {
	for text, want := range map[string]string{
		"5_000": "int 5000", "0x10": "int 16", "-7": "int -7", "18446744073709551617": "int 18446744073709551617",
		"1.20": "float 1.20", "1e-9": "float 1e-9", "-.inf": "float -Infinity", "True": "bool true",
		`"5"`: "string 5", "no": "string no", "2001-02-03": "string 2001-02-03", `""`: "string ",
	} {
		root, err := yamlfile.Parse("f", "", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		value, err := root.Value()
		if got := string(value.Type) + " " + value.Text; err != nil || got != want {
			t.Errorf("%s gave %s, %v; want %s", text, got, err, want)
		}
	}
}
