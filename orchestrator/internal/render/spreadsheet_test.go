package render

import (
	"bytes"
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
)

// openedSheet is a sheet as LibreOffice saves it in flat OpenDocument.
type openedSheet struct {
	Name string `xml:"name,attr"`
	Rows []struct {
		Cells []struct {
			Repeated int    `xml:"number-columns-repeated,attr"`
			Type     string `xml:"value-type,attr"`
			Value    string `xml:"value,attr"`
			Formula  string `xml:"formula,attr"`
			Text     string `xml:"p"`
		} `xml:"table-cell"`
	} `xml:"table-row"`
}

// record gives a row by column name, each cell as its type and its value.
func (s openedSheet) record(row int) map[string]string {
	expand := func(row int) (contents []string) {
		for _, c := range s.Rows[row].Cells {
			content := join(" ", c.Formula, c.Type, c.Value)
			if c.Type == "string" {
				content += " " + c.Text
			}
			for range max(c.Repeated, 1) {
				contents = append(contents, content)
			}
		}
		return contents
	}
	record, contents := map[string]string{}, expand(row)
	for i, name := range expand(0) {
		record[strings.TrimPrefix(name, "string ")] = contents[i]
	}
	return record
}

func openInLibreOffice(t *testing.T, profile, name, filter, content string) []openedSheet {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"-env:UserInstallation=file://" + filepath.ToSlash(profile), "--headless"}
	if filter != "" {
		args = append(args, "--infilter=CSV:"+filter)
	}
	soffice := exec.CommandContext(t.Context(), "soffice", append(args, "--convert-to", "fods", name)...)
	soffice.Dir = dir
	if out, err := soffice.CombinedOutput(); err != nil {
		t.Fatalf("LibreOffice (Debian's libreoffice-calc) failed: %v\n%s", err, out)
	}
	saved, err := os.ReadFile(filepath.Join(dir, "results.fods"))
	if err != nil {
		t.Fatal(err)
	}
	var document struct {
		Sheets []openedSheet `xml:"body>spreadsheet>table"`
	}
	if err := xml.Unmarshal(saved, &document); err != nil {
		t.Fatal(err)
	}
	return document.Sheets
}

func TestLibreOfficeReadsTheSameValues(t *testing.T) {
	base := measuredResult("=1+1", "go", 1234.5, 0.01)
	base.Group = "größe; \"µ\", 大"
	report := reportOf("go", base, against(base, "-XX:+UseZGC", 0.25, 0.01, "faster"))
	profile := t.TempDir()
	for _, c := range []struct {
		name    string
		options Options
		// filter gives separator, quote, UTF-8, first line, column types and language.
		filter     string
		apostrophe string
		sheet      int
	}{
		{"results.csv", Options{Format: CSV}, "44,34,76,1,,1033", "'", 0},
		{"results.csv", Options{Format: CSV, DecimalComma: true}, "59,34,76,1,,1031", "'", 0},
		{"results.tsv", Options{Format: TSV}, "9,34,76,1,,1033", "'", 0},
		{"results.xlsx", Options{Format: XLSX}, "", "", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			sheets := openInLibreOffice(t, profile, c.name, c.filter, rendered(t, report, c.options))
			wantCells(t, sheets[c.sheet].record(2), map[string]string{
				"benchmark": "string " + c.apostrophe + "=1+1", "runtime": "string " + c.apostrophe + "-XX:+UseZGC", "group": "string " + base.Group,
				"time_ns": "float 308.625", "mean_ms": "float 0.000308625", "ratio": "float 0.25", "samples": "float 4", "cycles": "",
			})
			if c.options.Format == XLSX {
				wantCells(t, sheets[0].record(1), map[string]string{"benchmark": "string =1+1", "-XX:+UseZGC ratio": "float 0.25", "go time_ns": "float 1234.5"})
				wantCells(t, sheets[2].record(1), map[string]string{"phase": "string warmup", "ns_per_op": "float 4938"})
				wantCells(t, sheets[3].record(1), map[string]string{"name": "string orchestrate", "value": "string 1.0.0"})
			}
		})
	}
}

func TestAFullSheetContinuesOnAnother(t *testing.T) {
	var out bytes.Buffer
	// Six contenders have 36 samples, and a sheet has room for 19 below its header.
	if err := writeWorkbook(&out, newIndex(soundReport()), 20); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"matrix", "summary", "samples", "samples 2", "environment"}, book.GetSheetList()); diff != "" {
		t.Fatal(diff)
	}
	for name, want := range map[string]int{"samples": 20, "samples 2": 18} {
		if rows, err := book.GetRows(name); err != nil || len(rows) != want || rows[0][0] != "benchmark" {
			t.Errorf("%s has %d rows, want %d with a header (%v)", name, len(rows), want, err)
		}
	}
	for _, name := range book.GetSheetList() {
		if panes, err := book.GetPanes(name); err != nil || !panes.Freeze || panes.YSplit != 1 {
			t.Errorf("the header of %s is not frozen (%v)", name, err)
		}
	}
}
