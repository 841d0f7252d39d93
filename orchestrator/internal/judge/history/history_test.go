package history

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/schema"
)

func commit(i int) string { return fmt.Sprintf("%012d%028d", i, 0) }

// story builds the history of daily reports of one benchmark, which takes 100 ns ± 1%
// times what tell returns. They are added newest first.
func story(days int, tell func(day int, r *schema.Report) float64) *History {
	var builder Builder
	random := rand.New(rand.NewPCG(7, 7))
	for day := days - 1; day >= 0; day-- {
		summary := new(schema.Summary)
		r := &schema.Report{
			StartedAt: time.Date(2026, 1, 1+day, 0, 0, 0, 0, time.UTC), Git: &schema.Git{Commit: commit(day)},
			Machines: []schema.Machine{{CPU: "one", Hostname: fmt.Sprint("runner", day)}},
			Runtimes: []schema.Runtime{{Name: "go", Version: "1.25"}},
			Results:  []schema.Result{{Benchmark: "parse", Runtime: "go", Status: schema.StatusOK, Summary: summary}},
		}
		summary.TimeNs = 100 * (1 + 0.01*random.NormFloat64()) * tell(day, r)
		builder.Add(fmt.Sprint(day, ".json"), r)
	}
	return builder.Build()
}

func when(holds bool, factor float64) float64 {
	if holds {
		return factor
	}
	return 1
}

func wantSteps(t *testing.T, h *History, want ...string) {
	t.Helper()
	var got []string
	for _, step := range h.Steps() {
		got = append(got, fmt.Sprintf("%d-%d ×%.1f%v", step.Before, step.After, step.Ratio(), step.Also))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the steps are %q, want %q", got, want)
	}
}

func TestSteps(t *testing.T) {
	for name, c := range map[string]struct {
		days int
		tell func(day int, r *schema.Report) float64
		want []string
	}{
		"one report":  {1, func(int, *schema.Report) float64 { return 1 }, nil},
		"six reports": {6, func(day int, _ *schema.Report) float64 { return when(day >= 3, 1.3) }, []string{"2-3 ×1.3[]"}},
		"reverted":    {60, func(day int, _ *schema.Report) float64 { return when(day >= 20 && day < 23, 2) }, []string{"19-20 ×2.0[]", "22-23 ×0.5[]"}},
		"small beside large": {
			90, func(day int, _ *schema.Report) float64 { return when(day >= 31, 0.1) * when(day >= 62, 1.1) }, []string{"30-31 ×0.1[]", "61-62 ×1.1[]"},
		},
		"spikes": {60, func(day int, _ *schema.Report) float64 {
			return when(day == 0 || day == 20 || day == 21 || day == 59, 3)
		}, nil},
		"creep": {60, func(day int, _ *schema.Report) float64 { return math.Pow(1.01, float64(day)) }, nil},
		"failures leave a gap": {40, func(day int, r *schema.Report) float64 {
			if day == 19 || day == 20 {
				r.Results[0].Status = schema.StatusWrongResult
			}
			return when(day >= 20, 1.2)
		}, []string{"18-21 ×1.2[]"}},
		"an earlier revision is not followed": {40, func(day int, r *schema.Report) float64 {
			r.Runtimes[0].Labels = schema.Labels{Runtime: "go", Revision: "main"}
			return when(day >= 20, 1.2)
		}, nil},
		"settings": {40, func(day int, r *schema.Report) float64 {
			r.Settings.Samples = 10 + 10*(day/20)
			return when(day >= 20, 1.2)
		}, []string{"19-20 ×1.2[the settings]"}},
		"a twin machine": {40, func(day int, r *schema.Report) float64 {
			r.Machines[0].Hostname = fmt.Sprint(day / 20)
			return when(day >= 20, 1.2)
		}, []string{"19-20 ×1.2[the machine's name]"}},
		"machines take turns": {60, func(day int, r *schema.Report) float64 {
			r.Machines[0].CPU = fmt.Sprint(day % 2)
			return when(day%2 == 1, 1.5) * when(day >= 31, 1.2)
		}, []string{"30-31 ×1.2[]"}},
	} {
		t.Run(name, func(t *testing.T) { wantSteps(t, story(c.days, c.tell), c.want...) })
	}
}

func TestEqualValuesHaveOnlyTheirSteps(t *testing.T) {
	flat := slices.Repeat([]float64{math.Log(3)}, 50)
	if got := fitLevels(append(flat, 2, 2, 2, 2)).bounds; !slices.Equal(got, []int{0, 50, 54}) {
		t.Errorf("the levels start at %v", got)
	}
}

func TestAnotherSetupIsNoStep(t *testing.T) {
	h := story(60, func(day int, r *schema.Report) float64 {
		if day >= 20 {
			r.Machines[0].CPU = "two"
		}
		if day >= 40 {
			r.Runtimes[0].Version = "1.26"
		}
		return when(day >= 20, 1.5) * when(day >= 40, 0.8)
	})
	wantSteps(t, h)
	var got []string
	for _, s := range h.Switches {
		got = append(got, fmt.Sprintf("%d %s>%s %s %s>%s ×%.1f", s.At, s.From.Machine.CPU, s.To.Machine.CPU, s.Runtime, s.From.Version, s.To.Version, s.Median))
	}
	if want := []string{"20 one>two  > ×1.5", "40 two>two go 1.25>1.26 ×0.8"}; !slices.Equal(got, want) {
		t.Errorf("the switches are %q, want %q", got, want)
	}
}

func TestTheNewestTimeStrays(t *testing.T) {
	for _, factor := range []float64{1, 2} {
		got := story(20, func(day int, _ *schema.Report) float64 { return when(day == 19, factor) }).Series[0].Stray
		if want := 2 * (factor - 1); math.Abs(got-want) > 0.1 {
			t.Errorf("at ×%v it strays by %v", factor, got)
		}
	}
}

func TestABisectionKeepsNamesAsText(t *testing.T) {
	const name, runtime = "a.b $(x) `y` 'z' \\ \x1b\n!", "it's; #go"
	h := story(20, func(day int, r *schema.Report) float64 {
		r.Suite, r.Results[0].Benchmark, r.Results[0].Runtime = &schema.Suite{Name: "--my suite.yaml"}, name, runtime
		return when(day >= 10, 1.2)
	})
	command, err := h.Confirmation(h.Series[0], Step{Earliest: 8, Latest: 11, BeforeNs: 100, AfterNs: 125})
	if err != nil {
		t.Fatal(err)
	}
	words, err := shellquote.Split(command)
	if err != nil || len(words) != 11 {
		t.Fatal(command, err)
	}
	want := []string{"orchestrate", "bisect", "000000000008", "000000000011", "./--my suite.yaml", "--filter", words[6], "--runtime", runtime, "--max-slowdown", "12.5%"}
	if filter := regexp.MustCompile(words[6]); !slices.Equal(words, want) || !filter.MatchString(name) || filter.MatchString(name+"2") {
		t.Errorf("the command is %s", command)
	}
}

func TestNoBisectionWithoutTwoCommits(t *testing.T) {
	for _, hash := range []string{"", "--output=x", commit(1)} {
		h := story(20, func(day int, r *schema.Report) float64 {
			r.Git.Commit = hash
			return when(day >= 10, 1.2)
		})
		if command, err := h.Confirmation(h.Series[0], h.Series[0].Steps[0]); err == nil {
			t.Errorf("%q gives %s", hash, command)
		}
	}
}

func TestAConfirmationRepeatsFilesParamsAndThreads(t *testing.T) {
	h := story(20, func(day int, r *schema.Report) float64 {
		r.Suite, r.Runtimes = &schema.Suite{Name: "a.go B.java"}, []schema.Runtime{{Name: "go:4t", Labels: schema.Labels{Runtime: "go", Threads: 4}}}
		r.Results[0].Benchmark, r.Results[0].Runtime = "a", "go:4t"
		r.Results[0].Params = schema.Params{{Name: "n", Value: schema.Value{Type: schema.TypeInt, Text: "5"}}, {Name: "s", Value: schema.Value{Type: schema.TypeString, Text: "1,2"}}}
		return when(day >= 10, 1.2)
	})
	const want = ` a.go B.java --param n=5 --param 's="1\,2"' --threads 4 --filter '^a n=5 s=1,2$' --runtime go --max-slowdown 12.5%`
	if got, err := h.Confirmation(h.Series[0], Step{Earliest: 8, Latest: 11, BeforeNs: 100, AfterNs: 125}); err != nil || !strings.HasSuffix(got, want) {
		t.Errorf("got %s, %v", got, err)
	}
}
