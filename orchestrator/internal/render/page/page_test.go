package page

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

func TestTheStudysPageIsSmallAndSelfContained(t *testing.T) {
	html := written(t, rendertest.Resample(rendertest.StudyReport(34, 6), 5, 30, 200))
	if len(html) > 2_000_000 {
		t.Errorf("the page has %d bytes", len(html))
	}
	if outside := regexp.MustCompile(`src=|href="[^#]|url\(|@import`).FindString(html); outside != "" {
		t.Errorf("the page refers to something outside itself: %s", outside)
	}
	t.Logf("the page has %d bytes", len(html))
}

func TestTooManyRuntimesAreRefused(t *testing.T) {
	var results []schema.Result
	for i := range document.MostRuntimes + 1 {
		results = append(results, rendertest.Measured("sort", fmt.Sprint("r", i), 100, 0.01))
	}
	written(t, rendertest.ReportOf("r0", results[:document.MostRuntimes]...))
	report := rendertest.ReportOf("r0", results...)
	for _, err := range []error{Write(io.Discard, document.NewIndex(report), nil), WriteHistory(io.Discard, rendertest.HistoryOf(report))} {
		if err == nil || !strings.Contains(err.Error(), "at most 500 runtimes, and here are 501") {
			t.Errorf("got %v, want the limit", err)
		}
	}
}

// browser is one tab of a headless Chromium.
type browser struct {
	*testing.T
	ctx context.Context //nolint:containedctx // It is the tab.
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(stopWaiting)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatalf("Chromium (Debian's chromium) failed: %v", err)
	}
}

func (b browser) open(width int64, report *schema.Report, earlier ...*schema.Report) {
	b.Helper()
	b.show(width, written(b, report, earlier...))
}

func (b browser) show(width int64, html string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(html), 0o600); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate("file://"+filepath.ToSlash(path)))
}

// resize waits until the page's script has fitted its tables.
func (b browser) resize(screen [2]int64) {
	b.Helper()
	b.do(chromedp.EmulateViewport(screen[0], screen[1]))
	const frames = `(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); return true; })()`
	if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](frames, chromedp.EvalAwaitPromise)); err != nil {
		b.Fatal(err)
	}
}

// want evaluates an expression, in which all(selector) gives an array of elements.
func (b browser) want(expression, want string) {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("(all => String("+expression+"))(s => [...document.querySelectorAll(s)])"))
	if err != nil || got != want {
		b.Errorf("%s\n is %q (%v)\nwant %q", expression, got, err, want)
	}
}

func TestPageInChromium(t *testing.T) {
	ctx := startBrowser(t)
	for name, test := range map[string]func(browser){
		"answer": answerComesFirst, "gate": failuresComeFirst, "choice": aChoiceIsDefended, "links": backKeepsTheKeyboardsPlace, "baselines": eachRatioNamesItsBaseline,
		"sorting": matrixSorts, "markup": markupStaysText, "doubts": theTopNamesWhatNotToTrust, "plots": sweepsAndTrendsArePlotted,
		"flames": flameGraphsWorkByKeyboard, "warnings": aWarningLeadsToItsOwnText, "headings": headingsStay, "reports": everyReportIsReadable, "corpus": everyCorpusFileIsReadable, "check": theLayoutCheckSeesFaults,
	} {
		t.Run(name, func(t *testing.T) { test(browser{t, ctx}) })
	}
}

func answerComesFirst(b browser) {
	b.open(1200, rendertest.Resample(rendertest.SoundReport(), 2, 10, 10))
	b.want(`all("h1")[0].textContent`, "java is fastest, 1.9× as fast as go and 1.9× as fast as dotnet.")
	b.want(`all("#ranking .label").map(label => label.textContent + ": " + label.nextSibling.firstChild.textContent.trim())`, "1. java: the reference,2. go: 1.88× as slow,2. dotnet: 1.95× as slow")
	b.want(`[...all("#ranking tbody tr")[1].cells].map(cell => cell.firstChild?.textContent.trim())`, "go,1.88× as slow,,unclear (too few rows agree): 3.5% faster")
	b.want(`all("#ratios .figure").map(figure => figure.innerText.split(" [")[0])`,
		"1.88× as fast,unclear: 4% slower,15.3% slower,same: 0.4% slower,4.1× as fast,unclear: 7% slower")
	// The ratios are 0.53, 1.04, 1.15, 1.004, 0.25 and 1.07.
	b.want(`all("#ratios use").map(dot => dot.x.baseVal.value > all("#ratios .reference")[0].x1.baseVal.value)`, "false,true,true,true,false,true")
	b.want(`all("#b1 figure").map(f => f.firstChild.textContent).slice(0, 5)`,
		"Distribution of samples,Each process against its runtime's mean,time per operation (log scale),resident memory, MiB,CPU, cores busy")
	b.want(`all("#b1 .chart")[0].querySelector("rect").getBBox().width > 0`, "true")
}

func failuresComeFirst(b browser) {
	report := rendertest.ChangeReport()
	report.Gate.Decisions[0].Outcome = schema.OutcomeInconclusive
	b.wantReadable(report)
	b.resize(screens[0])
	b.want(`[document.title, all("h1")[0].textContent]`, "Benchmark results against main,Gate failed: load on go is 10.4% slower [8.7%, 12.1%], and the limit is 5% slower.")
	b.want(`all("#review tbody tr").map(row => row.querySelector("a").hash + " " + row.lastChild.textContent)`, "#b1 fail,#b2 fail,#b1 inconclusive")
	b.want(`all("#review tbody tr")[0].getBoundingClientRect().bottom < innerHeight`, "true")
	b.want(`all("dt").find(name => name.textContent === "baseline").nextSibling.textContent`, "go@main")
}

func aChoiceIsDefended(b browser) {
	report := sweepBy("")
	report.Runtimes[1].Collector, report.Runtimes[1].HeapLimitBytes, report.Runtimes[1].Args = "G1", new(2.0*(1<<30)), []string{"-Xmx2g"}
	report.Sources = []schema.Source{{Path: "Sort.java", Text: "class Sort<T> {\r\n\t</pre><b id=x>\r\n}", Benchmarks: []string{"sort"}}}
	b.wantReadable(report)
	b.want(`all("section")[0].id`, "choice")
	b.want(`all("#choice tbody tr").slice(1).map(row => [...row.cells].map(cell => cell.textContent).join("|"))`,
		"java|453 ns 4.00× as slow|905 ns 4.00× the least|7.07 MiB|45.3 ms 4.00× the least,go|1.20|||,java|1.20|G1|2.00 GiB|-Xmx2g")
	b.want(`[all(all("#b1 .links a")[0].hash)[0].textContent, all("#x").length]`, "class Sort<T> {\n\t</pre><b id=x>\n},0")
}

func backKeepsTheKeyboardsPlace(b browser) {
	first, second := rendertest.Measured("org.example.codec.Json.readValue", "go", 100, 0.01), rendertest.Measured("org.example.codec.Xml.write", "go", 100, 0.01)
	b.open(1200, rendertest.ReportOf("go", first, second))
	b.want(`all(".sortable td a").map(link => link.innerHTML + " " + getComputedStyle(link).textDecorationLine)`, "Json.<wbr>read<wbr>Value underline,Xml.<wbr>write underline")
	const there = `(async () => {
		const link = document.querySelectorAll(".sortable td a")[1];
		const after = (event, act) => new Promise(done => (addEventListener(event, () => setTimeout(done, 50), { once: true }), act()));
		link.focus();
		await after("hashchange", () => link.click());
		document.querySelector("summary").focus();
		await after("hashchange", () => history.back());
		return document.activeElement === link;
	})()`
	if back, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](there, chromedp.EvalAwaitPromise)); err != nil || !back {
		b.Errorf("Back did not return to the link (%v)", err)
	}
}

func TestAnImportedFileIsDescribedTruly(t *testing.T) {
	result := rendertest.Measured("find", "java", 100, 0.01)
	for i := range result.Processes {
		result.Processes[i].Warmup = nil
	}
	report := rendertest.ReportOf("java", result)
	report.Suite, report.Imported, report.Runtimes[0].Adapter = nil, []string{"results.json"}, "jmh"
	html := written(t, report)
	if strings.Contains(html, "arm-up is") || strings.Contains(html, "since warm-up") || !strings.Contains(html, "results.json · ") || !strings.Contains(html, "version 1.20, adapter jmh") {
		t.Errorf("the page is\n%s", html[strings.Index(html, "<main>"):])
	}
}

func theTopNamesWhatNotToTrust(b browser) {
	report := rendertest.SoundReport()
	report.Title, report.Results[1].Warnings = "Which runtime?", []schema.Warning{{Code: "near-empty-loop", Message: "as quick as nothing"}}
	report.Results[2].Warnings = []schema.Warning{{Code: "drift", Message: "it drifted"}}
	b.wantReadable(report)
	b.want(`[document.title, all(".heading")[0].textContent]`, "Which runtime?,Which runtime?")
	b.want(`all(".doubts")[0].textContent.match(/Do not trust .*? on \w+|with care: .*? on \w+/g)`, "Do not trust sieve n=5000 on java,with care: sieve n=5000 on dotnet")
	b.want(`all(".sortable .mark.caution").map(mark => [...all(mark.hash)[0].querySelectorAll("b")].map(b => b.textContent).join(": "))`,
		"sieve n=5000 on java: Do not trust this number.,sieve n=5000 on dotnet: Use this number with care.")
}

func eachRatioNamesItsBaseline(b browser) {
	b.open(1200, rendertest.LabelledReport(schema.AcrossRuntime))
	b.want(`all("#ratios .section").slice(0, 4).map(s => s.firstChild.textContent + ": " + s.querySelector(".label").textContent)`,
		"geometric mean against jdk17/jackson: jdk25/jackson,geometric mean against jdk17/gson: jdk25/gson,"+
			"parse against jdk17/jackson: jdk25/jackson,parse against jdk17/gson: jdk25/gson")
	// Each baseline's column sorts by how far it is behind, and the others by ratio.
	b.want(`[...all(".sortable tbody tr")[0].cells].slice(1).map(cell => cell.dataset.order)`, "1.25,0.8,1.66667,0.6")
}

func matrixSorts(b browser) {
	// By time, go is worst on "long"; against java it is worst on "short".
	long, short, hung, absent := rendertest.Measured("long", "go", 9e6, 0.01), rendertest.Measured("short", "go", 5, 0.01),
		rendertest.Measured("hung", "go", 700, 0.01), rendertest.Measured("absent", "go", 8e6, 0.01)
	b.open(1200, rendertest.ReportOf("go",
		absent, schema.Result{Benchmark: "absent", Runtime: "java", Status: schema.StatusSkipped},
		short, rendertest.Against(short, "java", 0.25, 0.01, schema.VerdictFaster), long, rendertest.Against(long, "java", 3, 0.01, schema.VerdictSlower),
		hung, schema.Result{Benchmark: "hung", Runtime: "java", Status: schema.StatusTimeout},
	))
	sorted := func(column int) string {
		return fmt.Sprintf(`(all(".sortable th button")[%d].click(), all(".sortable tbody tr:not(.total)").map(row => row.cells[0].textContent))`, column)
	}
	b.want(sorted(2), "hung,long,short,absent")
	b.want(sorted(2), "short,long,hung,absent")
	b.want(sorted(1), "short,long,hung,absent")
	b.want(sorted(0), "absent,hung,long,short")

	change := rendertest.ChangeReport()
	change.Results[3] = schema.Result{Benchmark: "save", Runtime: "go", Status: schema.StatusTimeout}
	b.open(1200, change)
	b.want(sorted(4), "save,load,print,export")
}

func headingsStay(b browser) {
	b.open(1200, rendertest.StudyReport(35, 4))
	for _, screen := range screens {
		b.resize(screen)
		b.want(`(all(".sortable tbody tr")[30].scrollIntoView(), all(".sortable th button").map(button => {
			const box = button.getBoundingClientRect();
			return document.elementFromPoint(box.x + 5, box.y + 5) === button;
		}))`, "true,true,true,true,true")
	}
}

func aWarningLeadsToItsOwnText(b browser) {
	follow := func(link string) string {
		return `(` + link + `.click(), all(":target")[0].innerText.replace(/\s+/g, " ").match(/^.* on \S+|\d+% of the time/g))`
	}
	b.open(360, rendertest.SoundReport())
	b.want(follow(`all(".sortable tbody tr")[1].cells[1].querySelector(".mark")`), "binary-trees depth=10 on go,31% of the time")
	b.want(follow(`all(".sortable tbody tr")[1].cells[2].querySelector(".mark")`), "binary-trees depth=10 on java,24% of the time")
	b.want(follow(`all("#b2 .mark")[1]`), "binary-trees depth=10 on java,24% of the time")
	b.want(`all(".sortable tbody tr")[0].querySelector(".mark")`, "null")

	change := rendertest.ChangeReport()
	change.Results[0].Warnings = []schema.Warning{{Code: "heavy-gc", Message: "paused for 40% of the time"}}
	b.open(1200, change)
	b.want(follow(`all(".sortable tbody tr")[0].cells[2].querySelector(".mark")`), "load on go@main,40% of the time")
}

func markupStaysText(b browser) {
	const name = `"'></title></svg></script><script>window.ran=1</script><img src=x onerror="window.ran=1">&amp;`
	b.open(1200, rendertest.ReportNamed(name), rendertest.ReportNamed(name))
	b.want(`[window.ran, all("img").length, all("script").length]`, ",0,1")
	b.want(`document.title`, name)
	b.want(`all(".sortable th")[2].textContent`, name)
	b.want(`all("#trend .legend span")[1].textContent`, name)
}

func sweepsAndTrendsArePlotted(b browser) {
	sweep := func(slowdown float64) *schema.Report {
		var results []schema.Result
		for _, n := range []int{1000, 10, 100} {
			results = append(results, rendertest.Measured("sort", "go", slowdown*float64(n), 0.01))
			results[len(results)-1].Params = rendertest.IntParam("n", n)
		}
		return rendertest.ReportOf("go", results...)
	}
	older := sweep(1)
	older.Machines[0].Cores = 64
	b.open(1200, sweep(3), older, sweep(2))
	tips := func(chart string) string {
		return fmt.Sprintf(`[...all(%q)[0].querySelectorAll("use title")].map(tip => tip.textContent)`, chart)
	}
	b.want(tips("#scaling .chart"), "go: 30.0 ns ±1.0% at n=10,go: 300 ns ±1.0% at n=100,go: 3.00 µs ±1.0% at n=1000")
	b.want(tips("#trend .chart"), "go: 1.00 µs ±1.0% at 1.json,go: 2.00 µs ±1.0% at 2.json,go: 3.00 µs ±1.0% at 3.json")
	b.want(`[...all("#trend .chart")[0].querySelectorAll(".x")].map(tick => tick.textContent)`, "1.json,2.json,3.json")
	b.want(`all("#trend .banner").map(banner => banner.firstChild.textContent)`, "Machine changed:")
}

func written(t testing.TB, report *schema.Report, earlier ...*schema.Report) string {
	t.Helper()
	var out strings.Builder
	var h *history.History
	if len(earlier) > 0 {
		h = rendertest.HistoryOf(append(earlier, report)...)
	}
	if err := Write(&out, document.NewIndex(report), h); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
