package revision

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

type files map[string]string

func (r repository) writeAll(all files) {
	for name, content := range all {
		r.write(name, content)
	}
}

// goBenchmarks takes a name and a body for each. The comment tells the file's age.
func goBenchmarks(age string, parts ...string) string {
	text := "package p // " + age + "\n\nimport (\"os\"; \"testing\")\n\nvar _ = os.Args\n"
	for pair := range slices.Chunk(parts, 2) {
		text += "func Benchmark" + pair[0] + "(b *testing.B) { _ = os.Args; " + pair[1] + " }\n"
	}
	return text
}

func goCode(age, declaration string) string {
	return "package p // " + age + "\n\n" + declaration + "\n"
}

// describeSides tells of each contender whose code and whose benchmarks it has, or why it has none.
func describeSides(plan *suite.Plan) (lines []string) {
	age := func(dir, name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		return cmp.Or(regexp.MustCompile("old|new").FindString(string(text)), "no")
	}
	for _, c := range plan.Cases {
		var sides []string
		for _, contender := range c.Contenders {
			side := fmt.Sprintf("%s code, %s benchmarks", age(contender.Dir, "p.go"), age(contender.Dir, "p_test.go"))
			if cmp.Or(contender.Err, contender.Foreseen) != nil {
				side = "fails"
			}
			side, _, _ = strings.Cut(cmp.Or(contender.Skip, side), ".")
			side, _, _ = strings.Cut(side, ":")
			sides = append(sides, side)
		}
		lines = append(lines, c.Title()+": "+strings.Join(sides, " | "))
	}
	return lines
}

func TestBothSidesRunTheSameBenchmark(t *testing.T) {
	const (
		withNew   = "old code, new benchmarks | new code, new benchmarks"
		withOld   = "old code, old benchmarks | new code, old benchmarks"
		needsData = `if _, err := os.Stat("corpus.bin"); err != nil { b.%s(err) }`
	)
	oneArgument := goCode("new", "func Work(int) {}")
	for name, test := range map[string]struct {
		old, today files
		options    Options
		want       []string
	}{
		"lighter":        {today: files{"p_test.go": goBenchmarks("new", "A", "")}, want: []string{"A: " + withNew}},
		"own benchmarks": {today: files{"p_test.go": goBenchmarks("new", "A", "")}, options: Options{OwnBenchmarks: true}, want: []string{"A: old code, old benchmarks | new code, new benchmarks"}},
		"renamed":        {today: files{"p_test.go": goBenchmarks("new", "B", "Work()")}, want: []string{"B: " + withNew, "A: removed since HEAD"}},
		"a test that needs today's code": {
			today: files{"p.go": goCode("new", "func Work() {}; func More() {}"), "more_test.go": "package p\nimport \"testing\"\nfunc TestMore(*testing.T) { More() }\n"},
			want:  []string{"A: " + withOld},
		},
		"the first benchmark": {old: files{"p_test.go": "package p // old"}, today: files{"p_test.go": goBenchmarks("new", "A", "Work()")}, want: []string{"A: " + withNew}},
		"skipped now": {
			today: files{"p_test.go": goBenchmarks("new", "A", "b.Skip()")},
			want:  []string{"A: old code, old benchmarks | it skips itself now, and ran at HEAD"},
		},
		"a benchmark of a new function": {
			today: files{"p.go": goCode("new", "func Work() {}; func More() {}"), "p_test.go": goBenchmarks("new", "A", "", "B", "More()")},
			want:  []string{"A: " + withOld, "B: new code, new benchmarks"},
		},
		"renamed, and calls a new function": {
			today: files{"p.go": goCode("new", "func Work() {}; func More() {}"), "p_test.go": goBenchmarks("new", "B", "More()")},
			want:  []string{"B: new code, new benchmarks", "A: " + withOld},
		},
		"neither builds on both": {
			today: files{"p.go": oneArgument, "p_test.go": goBenchmarks("new", "A", "Work(1)")},
			want:  []string{"A: neither version of this benchmark works on both sides | new code, new benchmarks"},
		},
		"the old side lacks data, and skips": {
			old: files{"p_test.go": goBenchmarks("old", "A", fmt.Sprintf(needsData, "Skip"))}, today: files{"corpus.bin": ""},
			want: []string{"A: it skips itself at HEAD | new code, old benchmarks"},
		},
		"the old side lacks data, and fails": {
			old: files{"p_test.go": goBenchmarks("old", "A", fmt.Sprintf(needsData, "Fatal"))}, today: files{"corpus.bin": ""},
			want: []string{"A: it fails outside the checkout, with today's code too | new code, old benchmarks"},
		},
		"repaired": {old: files{"p.go": goCode("old", "func Work() { panic(1) }")}, want: []string{"A: fails | new code, old benchmarks"}},
		"a namesake in another package": {
			old:     files{"p_test.go": "package p // old", "orders/p_test.go": goBenchmarks("old", "A", "")},
			today:   files{"p_test.go": goBenchmarks("new", "A", "")},
			options: Options{OwnBenchmarks: true},
			want:    []string{"A: new code, new benchmarks", "orders.A: old code, old benchmarks | new code, new benchmarks"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t)
			old := files{".gitignore": "corpus.bin", "go.mod": "module example.org/p\ngo 1.24\n", "p.go": goCode("old", "func Work() {}"), "p_test.go": goBenchmarks("old", "A", "Work()")}
			maps.Copy(old, test.old)
			r.writeAll(old)
			r.commit()
			r.write("p.go", goCode("new", "func Work() {}"))
			r.writeAll(test.today)
			plan, err := discover.In(t.Context(), r.dir, suite.Options{Adapters: catalog.All})
			if err != nil {
				t.Fatal(err)
			}
			test.options.Commits = []Commit{{Ref: "HEAD", Label: "HEAD"}}
			cleanup, err := Attach(t.Context(), plan, test.options)
			if err != nil {
				t.Fatal(err)
			}
			defer cleanup()
			if got := describeSides(plan); !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}
