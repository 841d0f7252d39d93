package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagGroup is a heading of --help, and the names of the flags under it.
type flagGroup struct{ heading, names string }

// flagGroups is in the order of the help: what most runs need comes first.
// The library's own categories would be sorted by name.
var flagGroups = []flagGroup{
	{"WHAT TO COMPARE", "runtime param function filter exclude name against measure-all own-benchmarks same-benchmarks baseline across threads shared-state concurrency"},
	{"WHAT TO MEASURE", "preset metric profile profile-budget show-source latency cpus memory"},
	{"WHAT TO SEND", "path rate duration connections method body header status no-check"},
	{"HOW TO LAUNCH AND CHECK COMMANDS", "shell input prepare cleanup exit-code expect same-output"},
	{"WHAT TO SHOW AND SAVE", "output format title details html markdown xlsx csv tsv"},
	{"LIMITS FOR CI", "max-slowdown max-alloc-growth thresholds accept strict inconclusive-exit gate-budget junit"},
	{"FINE CONTROL OF MEASURING", "processes samples warmup warmup-mode warmup-timeout timeout schedule seed"},
	{"FINE CONTROL OF TABLES", "view width outliers separator decimal-comma"},
	{"LONG RUNS AND SHARED MACHINES", "time-limit resume shard no-lock"},
}

// groupedCommands have too many flags for one list.
var groupedCommands = []string{"run", "bisect", "exec", "http", "report"}

const otherFlags = "OTHER OPTIONS"

// helpClutter is what the library adds to a flag's line although its usage says it better.
var helpClutter = regexp.MustCompile(` \[ --[^\t]* \]| \(default: false\)`)

// groupedHelp gives a help template that lists the flags by purpose.
func groupedHelp(flags []cli.Flag) string {
	var text strings.Builder
	rest := slices.Clone(flags)
	list := func(heading string, members []cli.Flag) {
		if len(members) > 0 {
			fmt.Fprintf(&text, "\n%s:\n", heading)
		}
		for _, flag := range members {
			fmt.Fprintf(&text, "   %s\n", helpClutter.ReplaceAllString(flag.String(), ""))
		}
	}
	for _, group := range flagGroups {
		var members []cli.Flag
		for name := range strings.FieldsSeq(group.names) {
			if i := slices.IndexFunc(rest, func(flag cli.Flag) bool { return flag.Names()[0] == name }); i >= 0 {
				members = append(members, rest[i])
				rest = slices.Delete(rest, i, i+1)
			}
		}
		list(group.heading, members)
	}
	list(otherFlags, rest)
	introduction, _, _ := strings.Cut(cli.CommandHelpTemplate, "{{if .VisibleFlagCategories}}")
	return introduction + "\n{{" + strconv.Quote(text.String()) + "}}"
}
