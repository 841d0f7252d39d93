package schedule

import (
	"strconv"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// value reads "type:text", and "" as no value.
func value(text string) *schema.Value {
	kind, text, found := strings.Cut(text, ":")
	if !found {
		return nil
	}
	return &schema.Value{Type: schema.ValueType(kind), Text: text}
}

func TestAgree(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"int:669", "float:669", true},
		{"int:9007199254740993", "int:9007199254740992", false},
		{"float:0.30000000000000004", "float:3E-1", true},
		{"int:1152921504706846976", "float:1152921504606847000", false},
		{"float:1152921504606847000", "int:1152921504606846976", true},
		{"int:9007199254740993", "float:9007199254740992", false},
		{"float:1.152921504706847e18", "float:1152921504606847000", true},
		{"int:3", "float:3.0000000000000004", true},
		{"float:0.3", "float:0.30001", false},
		{"float:NaN", "float:NaN", true},
		{"float:Infinity", "float:1e308", false},
		{"string:669", "int:669", false},
		{"bool:true", "bool:true", true},
		{"", "int:0", false},
	} {
		if got := analysis.Agree(value(c.a), value(c.b), 1e-9); got != c.want {
			t.Errorf("%s and %s: got %v", c.a, c.b, got)
		}
	}
}

func TestWhoIsWrong(t *testing.T) {
	for _, c := range []struct {
		expect string
		values []string
		want   string
	}{
		{"", []string{"int:1", "int:1", "int:2"}, "agreed agreed wrong"},
		{"", []string{"int:1", "int:2"}, "wrong wrong"},
		{"", []string{"int:1", "int:1", "int:2", "int:2"}, "wrong wrong wrong wrong"},
		{"", []string{"int:1", "int:1", ""}, "agreed agreed wrong"},
		{"", []string{"", ""}, "none none"},
		{"", []string{"list:2:ab", "list:2:ab", "", ""}, "agreed agreed none none"},
		{"", []string{"bytes:2:ab", "bytes:2:cd", ""}, "wrong wrong none"},
		{"", []string{"float:NaN", "float:NaN"}, "none none"},
		{"", []string{"float:Infinity", "float:Infinity"}, "none none"},
		{"", []string{"float:1", "float:1", "float:NaN"}, "agreed agreed wrong"},
		{"int:2", []string{"int:1", "int:1", "int:2"}, "wrong wrong expected"},
	} {
		mc := measuredCase{Case: suite.Case{Check: true, Expect: value(c.expect)}}
		for i, text := range c.values {
			mc.contenders = append(mc.contenders, &contender{Result: schema.Result{Runtime: strconv.Itoa(i), Status: schema.StatusOK, Value: value(text)}})
		}
		mc.checkFirstResults()
		var got []string
		for _, e := range mc.contenders {
			if e.Status == schema.StatusWrongResult {
				e.Check = "wrong"
			}
			got = append(got, string(e.Check))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%v expecting %q: got %v", c.values, c.expect, got)
		}
	}
}

func TestLongStringsAreShownWhereTheyDiffer(t *testing.T) {
	padding := strings.Repeat("é", 500)
	if got := show(value("string:"+padding+"left"+padding), value("string:"+padding+"right")); !strings.Contains(got, "éleft") || len(got) > 200 {
		t.Errorf("got %s", got)
	}
}
