// Package page draws a report as one HTML file that loads nothing.
//
// The words and tables come from package document, and the plots are made here from the
// raw samples. An axis turns values into percentages of a plot's size, so that a plot
// fills any width with no script. A chart has two axes; strips are labelled rows over
// one. The template only places what has been laid out, and escapes every text.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

var (
	//go:embed page.html.tmpl
	pageTemplate string
	//go:embed parts.html.tmpl
	partsTemplate string
	//go:embed history.html.tmpl
	historyTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed stacked.css
	stackedStyle string
	//go:embed sort.js
	sortScript string
	//go:embed fit.js
	fitScript string

	pageScript = sortScript + fitScript + flameScript
	// The script stacks the tables that do not fit. Without it, a narrow screen stacks them all.
	wholeStyle = pageStyle + flameStyle + ".frame.stacked {" + stackedStyle + "}\n@media (width <= 900px) { :where(html:not(.fitted)) .frame {" + stackedStyle + "} }"
)

// page is all that the template sees. Plots are drawn here, so the page needs
// its script only to sort and fit tables, and to zoom flame graphs.
type page struct {
	document.Document
	Answer        document.Answer
	Title, Origin string
	Warnings      warnings
	RankingTitle  string
	// Places stands in for Ranks where they cannot be drawn.
	Places      document.Table
	Ranks       strips
	Pairs       []document.Table
	RatioLegend string
	Ratios      strips
	// Overview is the sortable table.
	Overview, LoadTable table
	Trend               *trend
	Scaling, Memory     []chart
	ThreadCounts        threads
	Profiles            profiles
	Benchmarks          []benchmarkSection
	Scripts             []chartRow
	Environment         []document.Fact
}

type benchmarkSection struct {
	Title, Anchor                    string
	Tables                           []table
	Figures, Distribution, Processes strips
	OverTime                         []chartRow
}

type chartRow struct {
	Title  string
	Charts []chart
}

// Write draws the report. A history that ends in it adds a trend.
func Write(w io.Writer, x *document.Index, h *history.History) error {
	if err := document.CheckWidth("the page", len(x.RuntimeNames)); err != nil {
		return err
	}
	return execute(w, "page", newPage(x, h))
}

func execute(w io.Writer, name string, data any) error {
	digest := sha256.Sum256([]byte(pageScript))
	t, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(wholeStyle) }, //nolint:gosec // Our own file.
		"script": func() template.JS { return template.JS(pageScript) },   //nolint:gosec // Our own file.
		// policy keeps the page from loading anything, or running any script but ours.
		"policy": func() string {
			return "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
		},
		"text":  document.Visible,
		"table": tableOf,
		"long":  isLong,
	}).Parse(pageTemplate + partsTemplate + flameTemplate + historyTemplate)
	if err != nil {
		return err
	}
	return t.ExecuteTemplate(w, name, data)
}

func newPage(x *document.Index, h *history.History) page {
	notes := document.NewFootnotes(x, true)
	d := document.New(x, notes, true)
	w := newWarnings(x, notes, d.Notes)
	p := page{
		Document: d, Answer: document.AnswerOf(x), Title: document.Heading(x), Origin: document.Origin(x), Warnings: w,
		Places: document.SpellSigns(document.RankingTable(x)), Ranks: rankingPlot(x), Pairs: document.PairTables(x),
		Ratios: ratioPlot(x, w), RatioLegend: document.RatioLegend(x),
		LoadTable: rowForRow(x, d.Loads, x.Loads, w), Trend: newTrend(x, h), Scaling: scalingCharts(x), Memory: memoryCharts(x),
		ThreadCounts: newThreads(x, d.Threads, w), Profiles: newProfiles(x), Environment: document.Environment(x),
	}
	p.RankingTitle, p.Places.Title = p.Places.Title, ""
	var signs string
	p.Overview, signs = overview(x, notes, w)
	p.Legend = document.Join(" ", p.Legend, signs, document.HarnessLegend(x))
	for _, b := range x.Benchmarks {
		p.Benchmarks = append(p.Benchmarks, newBenchmarkSection(x, b, notes, w))
	}
	for _, result := range x.Loads {
		if charts := loadCharts(result.Load); len(charts) > 0 {
			p.Scripts = append(p.Scripts, chartRow{result.Title(), charts})
		}
	}
	return p
}

func newBenchmarkSection(x *document.Index, b *document.Benchmark, notes *document.Footnotes, w warnings) benchmarkSection {
	section := benchmarkSection{Title: b.Title, Anchor: b.Anchor, Figures: figurePlot(x, b)}
	only := []*document.Benchmark{b}
	section.Tables = []table{rowForRow(x, document.ListTable(x, only, nil, notes).WithoutTitles(), b.Results, w)}
	for _, t := range document.DetailTables(only, true) {
		section.Tables = append(section.Tables, tableOf(t.WithoutTitles()))
	}
	results := slices.DeleteFunc(slices.Clone(b.Results), func(r *schema.Result) bool { return !document.Timed(r) })
	if len(results) == 0 {
		return section
	}
	section.Distribution = distributionPlot(x, b, results)
	if slices.ContainsFunc(results, func(r *schema.Result) bool { return r.Summary.Processes > 1 }) {
		section.Processes = processPlot(x, results)
	}
	for _, result := range results {
		if charts := processCharts(styleOf(x, result.Runtime), result); len(charts) > 0 {
			section.OverTime = append(section.OverTime, chartRow{result.Runtime, charts})
		}
	}
	return section
}
