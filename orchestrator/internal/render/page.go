package render

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

var (
	//go:embed page/page.html.tmpl
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/sort.js
	pageScript string
)

// page is all that the template sees. Plots are drawn here, so the page needs
// its script only for sorting.
type page struct {
	document
	Answer   summary
	Title    string
	Subtitle string
	Ratios   strips
	// Overview is the sortable table.
	Overview    table
	Trend       *trend
	Scaling     []chart
	Benchmarks  []benchmarkSection
	Scripts     []chartRow
	Environment []fact
}

type benchmarkSection struct {
	Title, Anchor           string
	Tables                  []table
	Distribution, Processes strips
	OverTime                []chartRow
}

type chartRow struct {
	Title  string
	Charts []chart
}

func writePage(w io.Writer, x *index, earlier []*schema.Report) error {
	digest := sha256.Sum256([]byte(pageScript))
	t, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(pageStyle) }, //nolint:gosec // Our own file.
		"script": func() template.JS { return template.JS(pageScript) },  //nolint:gosec // Our own file.
		// policy keeps the page from loading anything, or running any script but ours.
		"policy": func() string {
			return "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
		},
		"text": visible,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, newPage(x, earlier))
}

func newPage(x *index, earlier []*schema.Report) page {
	notes := newFootnotes(x, true)
	p := page{
		document: newDocument(x, notes, true), Answer: answer(x), Title: "orchestrate report", Ratios: ratioPlot(x),
		Trend: newTrend(x, earlier), Scaling: scalingCharts(x), Environment: environment(x),
	}
	if x.Suite != nil {
		p.Title = x.Suite.Name
	}
	p.Subtitle = join(" · ", p.Title, moment(x.StartedAt), machines(x))
	if p.Answer.Headline == "" {
		p.Answer.Headline = uncomparedHeadline(x)
	}
	if x.change {
		p.Overview = changeTable(x, notes)
	} else if len(x.benchmarks) > 0 {
		p.Overview = pageMatrix(x, notes)
		p.Legend = join(" ", p.Legend, matrixLegend(p.Overview))
	}
	for _, b := range x.benchmarks {
		p.Benchmarks = append(p.Benchmarks, newBenchmarkSection(x, b, notes))
	}
	for _, result := range x.loads {
		if charts := loadCharts(result.Load); len(charts) > 0 {
			p.Scripts = append(p.Scripts, chartRow{result.Title(), charts})
		}
	}
	return p
}

func uncomparedHeadline(x *index) string {
	if len(x.loads) > 0 {
		return "CPU and memory under " + plural(len(x.loads), "load script") + "."
	}
	if !x.anyContender(timed) {
		return "Nothing was measured."
	}
	return plural(len(x.benchmarks), "benchmark") + " on " + abridge(x.runtimes, 4) + ", with no ratio to show."
}

func newBenchmarkSection(x *index, b *benchmark, notes *footnotes) benchmarkSection {
	section := benchmarkSection{Title: b.title, Anchor: b.anchor}
	only := []*benchmark{b}
	for _, t := range append([]table{listTable(only, nil, notes)}, detailTables(only, true)...) {
		section.Tables = append(section.Tables, t.withoutTitles())
	}
	results := slices.DeleteFunc(slices.Clone(b.results), func(r *schema.Result) bool { return !timed(r) })
	if len(results) == 0 {
		return section
	}
	section.Distribution = distributionPlot(x, b, results)
	if slices.ContainsFunc(results, func(r *schema.Result) bool { return r.Summary.Processes > 1 }) {
		section.Processes = processPlot(x, results)
	}
	for _, result := range results {
		if charts := processCharts(x.style(result.Runtime), result); len(charts) > 0 {
			section.OverTime = append(section.OverTime, chartRow{result.Runtime, charts})
		}
	}
	return section
}

// withoutTitles drops the first column, which a section's heading replaces.
func (t table) withoutTitles() table {
	var rest []int
	for c := 1; c < len(t.Columns); c++ {
		rest = append(rest, c)
	}
	t.Keys--
	return t.pick(rest)
}
