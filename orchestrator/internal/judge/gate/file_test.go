package gate

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"github.com/orchestrate/orchestrate/schema"
)

func readText(t *testing.T, text string) (*File, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "limits.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func mustRead(t *testing.T, platforms string) *File {
	t.Helper()
	file, err := readText(t, "version: 1\nplatforms: "+platforms)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// testdata/version1.json is a promise to users: never edit it.
func TestVersion1FileReadsTheSameHoweverItIsSaved(t *testing.T) {
	content, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	sieve := func(limit schema.Limit, ceiling float64) schema.Threshold {
		return schema.Threshold{Platform: "linux/amd64", Benchmark: "sieve", Limit: limit, Ceiling: &ceiling}
	}
	want := []schema.Threshold{
		sieve("p50", 2_000_000), sieve("p95", 5_000_000), sieve("rss", 209_715_200), sieve("rss_growth", 8_388_608),
		sieve("read_bytes", 1_048_576), sieve("write_bytes", 0), sieve("slowdown", 5),
		{Platform: "*", Benchmark: "* n=10", Runtime: "java", Limit: "alloc_bytes", Ceiling: new(1500.0)},
		{Platform: "*", Benchmark: "* n=10", Runtime: "java", Limit: "p50"},
	}
	clean := string(content)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": utf16,
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "tabs": strings.ReplaceAll(clean, "  ", "\t"),
		"capitals": strings.ReplaceAll(clean, "linux/amd64", "Linux/AMD64"),
	} {
		file, err := readText(t, text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got []schema.Threshold
		for _, threshold := range file.thresholds {
			got = append(got, threshold.Threshold)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAmounts(t *testing.T) {
	for unit, amounts := range map[schema.Unit]map[string]float64{
		schema.UnitNs:      {"4.35ms": 4_350_000, "2 µs": 2000, "2μs": 2000, "2US": 2000, ".5s": 5e8, "1min": 6e10, "1e3ns": 1000, "0": 0, "010ns": 10},
		schema.UnitBytes:   {"512": 512, "1.5KiB": 1536, "1 kB": 1000, "2mb": 2e6, "1\u00a0GiB": 1 << 30, "1.": 1},
		schema.UnitPercent: {"5%": 5, "2.5 %": 2.5, "0": 0},
	} {
		for text, want := range amounts {
			if got, err := parseAmount(text, unit); err != nil || got != want {
				t.Errorf("%q = %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

// badSections are the values of platforms that the reader and the JSON Schema both refuse.
var badSections = map[string]string{
	`{}`:                                 "holds no limit",
	`{"*": {}}`:                          "holds no limit",
	`{"*": {"a": {}}}`:                   "holds no limit",
	`{"*": {"a": {"runtimes": {}}}}`:     "holds no limit",
	`{"linux": {"a": {"p50": "1ms"}}}`:   "not a platform",
	`{"*": {"a": {"p59": "1ms"}}}`:       `unknown key "p59"; did you mean`,
	`{"*": {"a": {"p50": 5}}}`:           "a time with its unit",
	`{"*": {"a": {"p50": "5MiB"}}}`:      "a time with its unit",
	`{"*": {"a": {"p50": null}}}`:        "a time with its unit",
	`{"*": {"a": {"rss": "1,5MiB"}}}`:    "a number of bytes",
	`{"*": {"a": {"rss": -1}}}`:          "a number of bytes",
	`{"*": {"a": {"slowdown": 0.05}}}`:   "a percentage",
	`{"*": {"a": {"slowdown": ["5%"]}}}`: "single value",
	`{"*": {"a": {"runtimes": {"go": {"runtimes": {"go": {"rss": 1}}}}}}}`: `unknown key "runtimes"`,
}

func TestBadFilesNameLineAndCause(t *testing.T) {
	files := map[string]string{
		"platforms: {}\nversion: 2\nnovelty: 1":                              "version 1, not 2",
		"version: 1\nplatform: {}":                                           `did you mean "platforms"`,
		"version: 1\nplatforms: {linux/x64: {a: {p50: 1ms}}}":                "not a platform",
		"version: 1\nplatforms: {'*': {a: {p50: 1ms, p50: 9s}}}":             "already set",
		"version: 1\nplatforms: {'*': {a: {runtimes: {'': {p50: 1ms}}}}}":    "needs a name",
		"version: 1\nplatforms: {'*': {a: {p50: 1e999999999999999999999s}}}": "a time with its unit",
	}
	for section, want := range badSections {
		files["version: 1\nplatforms: "+section] = want
	}
	for text, want := range files {
		if _, err := readText(t, text); err == nil || !strings.Contains(err.Error(), "limits.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want line 2 and %q", text, err, want)
		}
	}
}

func TestPublishedSchemaIsCurrent(t *testing.T) {
	const path = "../../../../schema/thresholds.schema.json"
	compiler := jsonschema.NewCompiler()
	published, limits := compiler.MustCompile(path), compiler.MustCompile(path+"#/$defs/limits")
	accepts := func(platforms string) bool {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(`{"version": 1, "platforms": ` + platforms + "}"))
		return err == nil && published.Validate(document) == nil
	}
	var keys []string
	for _, limit := range schema.Limits() {
		keys = append(keys, string(limit))
		notation := notations[limit.Unit()]
		amounts := []string{`0`, `"none"`}
		for _, suffix := range slices.Concat(notation.written, notation.others) {
			amounts = append(amounts, `"1.5`+suffix.name+`"`)
		}
		for _, amount := range amounts {
			pair := `"` + string(limit) + `": ` + amount
			section := `{"linux/arm64": {"a": {` + pair + `, "runtimes": {"go": {` + pair + `}}}}}`
			if mustRead(t, section); !accepts(section) {
				t.Errorf("the schema refuses %s", section)
			}
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(keys)), slices.Sorted(maps.Keys(limits.Properties))); diff != "" {
		t.Error(diff)
	}
	for section := range badSections {
		if accepts(section) {
			t.Errorf("the schema accepts %s", section)
		}
	}
}
