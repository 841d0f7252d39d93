// Package page draws a report as one HTML file that loads nothing.
//
// The words and tables come from package document, and the plots are made here from the
// raw samples. A plot has series over one axis or two. An axis turns values into
// percentages of a plot's size, so that a plot fills any width with no script. The
// template only places what has been laid out, and escapes every text.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/hex"
	"html/template"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

//go:embed *.tmpl *.css *.js
var assets embed.FS

// longText is the number of letters from which a cell may wrap.
const longText = 22

// page is all that the template sees. Plots are drawn here, so the page needs
// its script only to sort and fit tables, and to zoom flame graphs.
type page struct {
	x                *document.Index
	Answer           document.Answer
	Title, Origin    string
	Alerts, Problems []document.Remark
	// Review opens the page of a gate, and Choice that of a comparison of runtimes.
	Review    *document.Review
	Decisions document.Table
	Choice    []document.Block
	// Prefix is left out of the names of benchmarks.
	Prefix   string
	Warnings warnings
	// Places stands in for Ranks where they cannot be drawn.
	Places              document.Table
	Pairs               []document.Table
	Ranks, Ratios       plot
	Legend, RatioLegend string
	// Overview is the sortable table.
	Overview, Loads, Threads, Services document.Table
	Trend                              *trend
	Scaling, Memory, SpeedUps          []plot
	Profiles                           []profiledCase
	Benchmarks                         []benchmarkSection
	Scripts                            []plotRow
	Environment                        []document.Fact
	Sources                            []schema.Source
	Unmeasured                         []string
}

type benchmarkSection struct {
	*document.Benchmark
	Tables   []document.Table
	Strips   []plot
	OverTime []plotRow
	Sources  []schema.Source
}

type plotRow struct {
	Title string
	Plots []plot
}

type profiledCase struct {
	document.Explanation
	Flames []document.Flame
}

// Write draws the report. A history that ends in it adds a trend.
func Write(w io.Writer, x *document.Index, h *history.History) error {
	if err := document.CheckWidth("the page", len(x.RuntimeNames)); err != nil {
		return err
	}
	p := newPage(x, h)
	return execute(w, "page.html.tmpl", &p, p)
}

func asset(names ...string) string {
	return strings.Join(document.Map(names, func(name string) string {
		content, _ := assets.ReadFile(name) // It is embedded.
		return string(content)
	}), "")
}

// execute takes the report's page, if any, to say more about the results in its cells.
func execute(w io.Writer, name string, p *page, data any) error {
	script, stacked := asset("sort.js", "fit.js", "flame.js", "links.js"), asset("stacked.css")
	// The script stacks the tables that do not fit. Without it, a narrow screen stacks them all.
	style := asset("page.css", "flame.css") + ".frame.stacked {" + stacked + "}\n@media (width <= 900px) { :where(html:not(.fitted)) .frame {" + stacked + "} }"
	digest := sha256.Sum256([]byte(script))
	t, err := template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) }, //nolint:gosec // Our own file.
		"script": func() template.JS { return template.JS(script) },  //nolint:gosec // Our own file.
		// policy keeps the page from loading anything, or running any script but ours.
		"policy": func() string {
			return "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
		},
		"text": document.Visible,
		"code": func(text string) string {
			return document.VisibleExcept(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t")
		},
		"anchor":            func(s schema.Source) string { return "s" + hex.EncodeToString([]byte(s.Path)) },
		"name":              breakable,
		"short":             func(title string) string { return strings.TrimPrefix(title, p.Prefix) },
		"warning":           func(r *schema.Result) *rowWarning { return p.Warnings.of[r] },
		"harness":           func(r *schema.Result) string { return p.x.HarnessFigure(r) },
		"explanationLegend": func() string { return document.ExplanationLegend },
		// long keeps figures and short names on one line, and lets no long text widen a table.
		"long": func(texts ...string) bool {
			return slices.ContainsFunc(texts, func(text string) bool { return utf8.RuneCountInString(text) > longText })
		},
	}).ParseFS(assets, "*.tmpl")
	if err != nil {
		return err
	}
	return t.ExecuteTemplate(w, name, data)
}

func newPage(x *document.Index, h *history.History) page {
	overview, signs := x.Overview()
	p := page{
		x: x, Answer: document.AnswerOf(x), Title: document.Heading(x), Origin: document.Origin(x), Warnings: newWarnings(x),
		Alerts: document.Alerts(x), Problems: document.Problems(x, true), Choice: document.Choice(x), Prefix: sharedPrefix(x),
		Places: document.RankingTable(x), Ranks: rankingPlot(x), Pairs: document.PairTables(x), Ratios: ratioPlot(x), RatioLegend: document.RatioLegend(x),
		Overview: overview, Legend: document.Join(" ", document.Legend(x), signs, document.HarnessLegend(x)), Loads: x.LoadTable(), Threads: x.ScalingTable(), Services: x.ServiceTable(),
		Trend: newTrend(x, h), Scaling: scalingPlots(x), Memory: memoryPlots(x), SpeedUps: speedUpPlots(x),
		Environment: document.Environment(x), Unmeasured: document.Unmeasured(x), Sources: x.Sources,
	}
	if x.Gate != nil {
		p.Review, p.Decisions = new(document.ReviewOf(x)), document.DecisionsTable(x)
	}
	cases := profile.Explain(x.Report)
	for i, explanation := range document.Explanations(x, cases) {
		p.Profiles = append(p.Profiles, profiledCase{explanation, document.Flames(cases[i])})
	}
	p.Benchmarks = document.Map(x.Shown, func(b *document.Benchmark) benchmarkSection {
		only := []*document.Benchmark{b}
		tables := append([]document.Table{x.ListTable(x.Entries(only, nil))}, document.DetailTables(only, true)...)
		overTime := document.Map(document.Filter(b.Results, document.Timed), func(r *schema.Result) plotRow { return plotRow{r.Runtime, processPlots(x, r)} })
		sources := document.Filter(x.Sources, func(s schema.Source) bool { return slices.Contains(s.Benchmarks, b.Results[0].Benchmark) })
		return benchmarkSection{b, document.Map(tables, document.Table.WithoutTitles), benchmarkStrips(x, b), document.Filter(overTime, plotRow.filled), sources}
	})
	p.Scripts = document.Filter(document.Map(x.Loads, func(r *schema.Result) plotRow { return plotRow{r.Title(), loadPlots(r.Load)} }), plotRow.filled)
	return p
}

func (r plotRow) filled() bool { return len(r.Plots) > 0 }

// HasWarmup is true if any of the plots over time shades some.
func (b benchmarkSection) HasWarmup() bool {
	return slices.ContainsFunc(b.OverTime, func(r plotRow) bool {
		return slices.ContainsFunc(r.Plots, func(p plot) bool { return len(p.Shades) > 0 })
	})
}
