package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Split turns a command line into arguments, or into none if it is blank. A
// {name} becomes that param's value, which stays text inside one argument
// whatever it holds.
func Split(line, shell string, params schema.Params) ([]string, error) {
	if line = strings.TrimSpace(line); line == "" {
		return nil, nil
	}
	if shell != "" && shell != "none" {
		return throughShell(line, shell, params)
	}
	rewritten := native().asPOSIX(line)
	words, err := shellquote.Split(rewritten)
	if err != nil {
		return nil, fmt.Errorf("cannot split %q: %s", line, strings.ToLower(err.Error()))
	}
	if syntax := shellSyntax(rewritten); syntax != "" {
		return nil, fmt.Errorf("%q has the shell syntax %q, but runs without a shell; ask for one (--shell %s, or shell: %[3]s in a suite), or quote it", line, syntax, usualShell())
	}
	for i, word := range words {
		words[i] = Fill(word, params)
	}
	return words, nil
}

// Fill replaces the placeholders in plain text.
func Fill(text string, params schema.Params) string {
	var pairs []string
	for _, param := range params {
		pairs = append(pairs, "{"+param.Name+"}", param.Text)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// The states of a byte in a command line.
const (
	bare    = ' '
	escaped = '\\'
	single  = '\''
	double  = '"'
)

// quoting gives the state of each byte of line, as a POSIX shell sees it.
func quoting(line string) []byte {
	states := make([]byte, len(line))
	state := byte(bare)
	for i := 0; i < len(line); i++ {
		states[i] = state
		switch c := line[i]; {
		case c == escaped && state != single && i+1 < len(line):
			i++
			states[i] = escaped
		case c == state:
			state = bare
		case state == bare && (c == single || c == double):
			state = c
		}
	}
	return states
}

var operators = regexp.MustCompile("^\\w+=|[|&;<>$`*\n]|\\B~/")

// shellSyntax finds what the writer surely meant for a shell. Passed on as an
// argument, it would have us time something else.
func shellSyntax(line string) string {
	states := quoting(line)
	for _, match := range operators.FindAllStringIndex(line, -1) {
		if states[match[0]] == bare {
			return line[match[0]:match[1]]
		}
	}
	return ""
}

func usualShell() string {
	if native() == windows {
		return "cmd"
	}
	return "sh"
}

// parseShell gives no name if shell is not a command line.
func parseShell(shell string) (words []string, name string) {
	words, err := shellquote.Split(native().asPOSIX(shell))
	if err != nil || len(words) == 0 {
		return nil, ""
	}
	return words, child.ProgramName(words[0])
}

// throughShell hands params to the shell as its own arguments, so that it never
// reads one as code.
func throughShell(line, shell string, params schema.Params) ([]string, error) {
	words, name := parseShell(shell)
	if name == "" {
		return nil, fmt.Errorf("%q is not a shell; name one, such as %s", shell, usualShell())
	}
	flag := "-c"
	if name == "cmd" {
		flag = "/C"
	}
	if Fill(line, params) == line {
		return append(words, flag, line), nil
	}
	if slices.Contains([]string{"cmd", "powershell", "pwsh", "fish", "nu"}, name) {
		return nil, fmt.Errorf("params cannot be passed safely through %s; use sh, or no shell", name)
	}
	words = append(words, flag, referToArguments(line, params), name)
	for _, param := range params {
		words = append(words, param.Text)
	}
	return words, nil
}

// referToArguments writes ${1} for the first param and so on, quoted to suit its place.
func referToArguments(line string, params schema.Params) string {
	forms := map[byte]string{bare: `"${%d}"`, double: `${%d}`, single: `'"${%d}"'`}
	states := quoting(line)
	var script strings.Builder
	for i := 0; i < len(line); i++ {
		n := slices.IndexFunc(params, func(param schema.Param) bool { return strings.HasPrefix(line[i:], "{"+param.Name+"}") })
		if n < 0 || states[i] == escaped || strings.HasSuffix(line[:i], "$") {
			script.WriteByte(line[i])
			continue
		}
		fmt.Fprintf(&script, forms[states[i]], n+1)
		i += len(params[n].Name) + 1
	}
	return script.String()
}

var placeholder = regexp.MustCompile(`(?:^|[^$])(\{[\pL_][\w-]*\})`)

// checkPlaceholders catches a misspelt name. Braces alone prove nothing, since
// programs such as awk take them, so a param must also have gone unused.
func checkPlaceholders(text string, params schema.Params) error {
	unknown := placeholder.FindStringSubmatch(Fill(text, params))
	for _, param := range params {
		if unknown != nil && !strings.Contains(text, "{"+param.Name+"}") {
			return fmt.Errorf("the command has %s, which is not a param, and does not use the param {%s}; correct the name", unknown[1], param.Name)
		}
	}
	return nil
}
