package page

import (
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

// profiledReport has 100 ns of parse and 100 of write, and then 300 of parse. Write's name is markup.
func profiledReport() *schema.Report {
	old := rendertest.Measured("load", "old", 200, 0.01)
	results := []schema.Result{old, rendertest.Against(old, "new", 2, 0.01, schema.VerdictSlower)}
	for i, parseSamples := range []float64{2000, 3000} {
		ns, weights := results[i].Summary.TimeNs, []float64{0, parseSamples, 4000 - parseSamples}
		for set := range results[i].Processes {
			results[i].Processes[set].Samples = schema.Samples{ElapsedNs: []float64{ns, ns}, Ops: []float64{1, 1}}
		}
		results[i].Profile = &schema.Profile{
			Functions: []schema.Function{{Name: "load", Origin: schema.OriginOwn}, {Name: "parse", Origin: schema.OriginOwn}, {Name: `"><b id=x>write`, Origin: schema.OriginLibrary}},
			CPU:       schema.CallTree{Parent: []int{-1, 0, 0}, Function: []int{0, 1, 2}, Weights: [][]float64{weights, weights}},
			Processes: make([]schema.ProfiledProcess, 2),
		}
	}
	return rendertest.ReportOf("old", results...)
}

func flameGraphsWorkByKeyboard(b browser) {
	b.open(1200, profiledReport())
	b.want(`all(".flame h4").map(title => title.textContent)`, "new against old,old,new")
	b.want(`[all("#profiles p")[0].textContent.split(" (")[0], all("#x").length]`, "new: parse +200 ns,0")
	const widths = `all(".flame")[0].querySelectorAll(".frames button").values().map(f => f.className + " " + Math.round(100 * f.offsetWidth / f.parentNode.offsetWidth)).toArray()`
	b.want(widths, "unchanged 100,unchanged 100,slower 75,unchanged 25")

	b.want(`all(".flame button")[0].focus()`, "undefined")
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown))
	b.want(`all(".flame output")[0].textContent`, "parse: 100 ns → 300 ns, self 100 ns → 300 ns, which is slower")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.Enter))
	b.want(widths, "unchanged 100,unchanged 100,slower 0,unchanged 100")
	b.want(`all(".reset").map(button => button.hidden)`, "false,true,true")
	b.want(`(all(".reset")[0].click(), all(".reset")[0].hidden)`, "true")
	b.want(widths, "unchanged 100,unchanged 100,slower 75,unchanged 25")
	b.want(`all(".frames button")[1].title`, "load: 200 ns → 400 ns, self 0 ns → 0 ns; the samples show no change of its own")
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown + kb.Enter + kb.Escape + kb.Tab))
	b.want(widths, "unchanged 100,unchanged 100,slower 75,unchanged 25")
	b.want(`document.activeElement.closest(".flame").querySelector("h4").textContent`, "old")
}
