package suite

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/adapters"
)

var (
	plainVersion = regexp.MustCompile(`^\d+(\.\d+)*$`)
	assignment   = regexp.MustCompile(`^[A-Z][A-Za-z0-9_]*=`)
	// misspelt matches a runtime and a version with anything but @ between them.
	misspelt = regexp.MustCompile(`^([A-Za-z.]+?)(?:[-:=@ ]?v?(\d+(?:\.\d+)*))?(\s.*)?$`)
)

// runtimeFlag is a value of --runtime that says more than a name: 'java@25 -XX:+UseZGC'.
type runtimeFlag struct {
	base, version string
	args          []string
	env           map[string]string
}

func parseRuntimeFlag(text string) (flag runtimeFlag, err error) {
	line := text
	if os.PathSeparator == '\\' {
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	words, err := shellquote.Split(line)
	if err != nil {
		return flag, fmt.Errorf("--runtime %q: %w", text, err)
	}
	flag.env = map[string]string{}
	for _, word := range words {
		switch {
		case assignment.MatchString(word):
			name, value, _ := strings.Cut(word, "=")
			flag.env[name] = value
		case flag.base == "":
			flag.base = word
		default:
			flag.args = append(flag.args, word)
		}
	}
	if base, version, _ := strings.Cut(flag.base, "@"); plainVersion.MatchString(version) {
		flag.base, flag.version = base, version
	}
	return flag, nil
}

// resolve finds the runtime that a flag names, or adds the one that it describes. That
// is a copy of another with a version, more arguments or more variables. It may be nil.
func (r *runtimeSet) resolve(name string) (*Runtime, error) {
	if runtime := r.findOrAdd(name); runtime != nil {
		return runtime, nil
	}
	flag, err := parseRuntimeFlag(name)
	if err != nil {
		return nil, err
	}
	base := r.findOrAdd(flag.base)
	if base == nil {
		ofVariant, _, found := strings.Cut(name, "/")
		if !found {
			return nil, nil
		}
		return r.resolve(ofVariant)
	}
	if len(flag.args) > 0 && plainVersion.MatchString(flag.args[0]) && flag.version == "" && base.Path == "" {
		return nil, nil
	}
	derived := *base
	derived.Name, derived.Labels.Runtime, derived.base = name, name, base.suiteName()
	derived.Version, derived.Args = cmp.Or(flag.version, base.Version), slices.Concat(base.Args, flag.args)
	if len(flag.env) > 0 {
		derived.Env = map[string]string{}
		maps.Copy(derived.Env, base.Env)
		maps.Copy(derived.Env, flag.env)
	}
	for _, secret := range base.Secrets {
		if _, set := flag.env[secret]; set {
			return nil, fmt.Errorf("--runtime sets the secret %s, which the report would record; set it in your shell instead", secret)
		}
	}
	r.all = append(r.all, &derived)
	return &derived, nil
}

// choose returns the names that flags give, and adds the runtimes that the suite lacks.
func (r *runtimeSet) choose(flags []string, mayLack bool) ([]string, error) {
	var chosen []string
	for _, flag := range flags {
		for _, name := range r.namesIn(flag) {
			runtime, err := r.resolve(name)
			switch {
			case err != nil:
				return nil, err
			case runtime != nil:
				runtime.Named = true
			case !mayLack:
				return nil, r.unknown(name, flag)
			}
			chosen = append(chosen, name)
		}
	}
	return chosen, nil
}

// namesIn splits a flag at its commas, unless they are part of a name or an argument.
func (r *runtimeSet) namesIn(flag string) []string {
	if r.find(flag) != nil {
		return []string{flag}
	}
	names := strings.Split(flag, ",")
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
		ofVariant, _, _ := strings.Cut(names[i], "/")
		if strings.Contains(names[i], " ") && cmp.Or(r.find(names[i]), r.find(ofVariant)) == nil {
			return append(names[:i], strings.TrimSpace(strings.Join(strings.Split(flag, ",")[i:], ",")))
		}
	}
	return names
}

// otherNames are what people call runtimes, beyond the keys of their languages.
var otherNames = map[string]string{"jdk": "java", "openjdk": "java", "jvm": "java", "golang": "go", "net": "dotnet", ".net": "dotnet", "nodejs": "node"}

func (r *runtimeSet) unknown(name, flag string) error {
	if parts := misspelt.FindStringSubmatch(name); parts != nil {
		word := strings.ToLower(parts[1])
		if meant := cmp.Or(r.adapter(word), r.adapter(otherNames[word]), r.adapterFor(word)); meant != nil {
			right := strings.TrimSuffix(meant.Name+"@"+parts[2], "@") + parts[3]
			return Correct(fmt.Errorf("unknown runtime %q; did you mean %q?", name, right), flag, strings.Replace(flag, name, right, 1))
		}
	}
	choices := union(namesOf(r.all), r.adapterNames())
	word, _, _ := strings.Cut(name, " ")
	if word, _, _ = strings.Cut(word, "@"); slices.Contains(choices, word) {
		return fmt.Errorf("unknown runtime %q; a version is numbers and dots, as in %s@21", name, word)
	}
	return notAmong("unknown runtime", word, flag, choices)
}

// RuntimesOf reads values of --runtime where there is no suite to choose from.
func RuntimesOf(flags []string, catalog []*adapters.Adapter) ([]*Runtime, error) {
	r := &runtimeSet{adapters: catalog}
	names, err := r.choose(flags, false)
	var runtimes []*Runtime
	for _, name := range union(names) {
		runtime := r.find(name)
		if runtime == nil {
			return nil, fmt.Errorf("--runtime %s names a variant; choose among the functions of files with --function", name)
		}
		runtimes = append(runtimes, runtime)
	}
	return runtimes, err
}
