package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

// executeProbe runs a command line whose only command, probe, does action.
func executeProbe(ctx context.Context, line string, action cli.ActionFunc) (code int, stderr string) {
	var out, diagnostics strings.Builder
	app := newApp(&out, &diagnostics)
	app.Commands = []*cli.Command{{
		Name: "probe", Action: action, OnUsageError: explainUsageError,
		Flags: []cli.Flag{&cli.StringSliceFlag{Name: "name"}, &cli.BoolFlag{Name: "on"}},
	}}
	code = execute(ctx, app, strings.Fields("orchestrate probe "+line))
	return code, diagnostics.String()
}

func TestFlagsStandAnywhere(t *testing.T) {
	for line, want := range map[string]string{
		"a --name x b --on":         "[a b] [x] true",
		"--on a -name x,y --name=z": "[a] [x,y z] true",
		"a --name --on":             "[a] [--on] false",
		"a --name -- -":             "[a -] [--] false",
		"a --on -- --name x -h b":   "[a --name x -h b] [] true",
		"a --name":                  "flag needs an argument: --name",
	} {
		got := ""
		_, stderr := executeProbe(t.Context(), line, func(c *cli.Context) error {
			got = fmt.Sprint(c.Args().Slice(), c.StringSlice("name"), c.Bool("on"))
			return nil
		})
		if !strings.Contains(got+stderr, want) {
			t.Errorf("%s gives %q, want %q", line, got+stderr, want)
		}
	}
}

func TestExitCodesAndErrorText(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for _, test := range []struct {
		ctx    context.Context
		err    error
		code   int
		stderr string
	}{
		{t.Context(), nil, 0, ""},
		{t.Context(), errors.New("a\x1b[2Jb\r\nc\u202e"), 1, "orchestrate: a\uFFFD[2Jb\nc\uFFFD\n"},
		{t.Context(), withProblems(verdict{2, "too slow"}, nil), 2, "orchestrate: too slow\n"},
		{t.Context(), withProblems(verdict{2, "too slow"}, errors.New("disk full")), 1, "orchestrate: disk full\ntoo slow\n"},
		{interrupted, context.Canceled, 130, "orchestrate: interrupted\n"},
	} {
		code, stderr := executeProbe(test.ctx, "", func(*cli.Context) error { return test.err })
		if code != test.code || stderr != test.stderr {
			t.Errorf("%v gives %d and %q, want %d and %q", test.err, code, stderr, test.code, test.stderr)
		}
	}
}

func TestAPanicIsNotAFailedThreshold(t *testing.T) {
	code, stderr := executeProbe(t.Context(), "", func(*cli.Context) error { panic("no luck") })
	if code != 1 || !strings.Contains(stderr, "no luck") || !strings.Contains(stderr, "app_test.go") {
		t.Errorf("got %d and %q", code, stderr)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range newApp(nil, nil).Commands {
		if command.Usage == "" || !strings.Contains(command.Description+command.UsageText, "orchestrate "+command.Name) {
			t.Errorf("the help of %s lacks a summary or an example", command.Name)
		}
	}
}
