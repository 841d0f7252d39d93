package rust

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/outline"
)

const countingAllocator = "#[global_allocator]\nstatic ALLOCATOR: orchestrate::Counting = orchestrate::Counting;\n"

const driver = `use {orchestrate::values::{Known as _, Probe, Unknown as _}, subject::*};

fn main() {
    let setup = |params: &orchestrate::values::Params| %s;
    orchestrate::run(
        setup,
        |state| { std::hint::black_box(%s); },
        |state| {
            let (elapsed_ns, result) = orchestrate::timed(|| %[2]s);
            (elapsed_ns, (&Probe(&result)).value().and_then(orchestrate::values::describe))
        },
        %s,
        %s,
    )
}
`

var (
	commentsAndStrings = regexp.MustCompile(outline.Comments + `|(?s:\bb?r"[^"]*"|\bb?r#".*?"#|\bb?r##".*?"##|"(?:[^"\\]|\\.)*")|'(?:[^'\\]|\\.[^']*)'`)
	// definition is held against the surface of the code, on which parameters and bodies are blank.
	definition = regexp.MustCompile(`(\bpub(?:\s*\( *\))?\s+)?((?:(?:const|async|unsafe|extern)\s+)*)\bfn\s+(\w+)\s*(<[^(]*)?(\() *\)((?:[^{;\[]|\[ *\])*)(\{)`)
	lifetime   = regexp.MustCompile(`'\w+\s*,?\s*`)
	lazyType   = regexp.MustCompile(`\b(impl|dyn)\s+[\w:]*(Iterator|Future)\b`)
	resultType = regexp.MustCompile(`^\s*->\s*[\w:]*Result\b`)
)

// signature is a function of the top level that the driver could call.
type signature struct {
	outline.Function
	types []string
	// lazy is true if calling it does no work, and fallible if it returns a Result.
	lazy, fallible bool
}

func signatures(text string) (all []signature) {
	code := outline.Blank(text, commentsAndStrings)
	for _, at := range definition.FindAllStringSubmatchIndex(outline.Surface(code), -1) {
		part := func(i int) string { return code[max(at[2*i], 0):max(at[2*i+1], 0)] }
		generic := strings.Trim(lifetime.ReplaceAllString(part(4), ""), "<> \n") != ""
		s := signature{
			Function: outline.Function{Name: part(3), Body: outline.Inside(code, at[14]), Hidden: part(1) == "" || generic || strings.Contains(part(2), "unsafe")},
			lazy:     strings.Contains(part(2), "async") || lazyType.MatchString(part(6)), fallible: resultType.MatchString(part(6)),
		}
		for _, param := range outline.Split(strings.ReplaceAll(outline.Inside(code, at[10]), "->", "  ")) {
			name, kind, _ := strings.Cut(param, ":")
			s.Params = append(s.Params, strings.TrimSpace(strings.TrimPrefix(name, "mut ")))
			s.types = append(s.types, strings.TrimSpace(lifetime.ReplaceAllString(kind, "")))
		}
		all = append(all, s)
	}
	return all
}

func declaredFunctions(_, text string) ([]adapters.Declared, error) {
	var functions []outline.Function
	for _, s := range signatures(text) {
		functions = append(functions, s.Function)
	}
	return outline.Declare(functions, "pub fn run(n: usize) -> usize")
}

// driverMain writes the calls from the signatures, since Rust cannot ask a function for its own.
func driverMain(function adapters.Function, job adapters.Job) (string, error) {
	text, err := outline.Read(string(function.Source))
	if err != nil {
		return "", err
	}
	all, found := signatures(text), map[string]signature{}
	for _, name := range []string{function.Function, function.Setup, function.Reset} {
		switch at := slices.IndexFunc(all, func(s signature) bool { return s.Name == name }); {
		case name == "":
		case at < 0 || all[at].Hidden:
			return "", fmt.Errorf("%s has no function %s that is pub, at its top level, and neither generic nor unsafe", filepath.Base(string(function.Source)), name)
		case all[at].lazy:
			return "", fmt.Errorf("%s returns a future or an iterator, which does no work by itself; time a function that runs it to its end", name)
		default:
			found[name] = all[at]
		}
	}
	return writeMain(found[function.Function], found[function.Setup], found[function.Reset], job)
}

// writeMain takes a setup and a reset that have no name if there are none.
func writeMain(timed, setup, reset signature, job adapters.Job) (string, error) {
	takesParams := timed
	if setup.Name != "" {
		takesParams = setup
	}
	if len(takesParams.types) != len(job.Params) {
		return "", fmt.Errorf("%s takes %d params, and the benchmark has %d", takesParams.Name, len(takesParams.types), len(job.Params))
	}
	state, places := "", []string{}
	for i, kind := range takesParams.types {
		owned := strings.TrimPrefix(strings.TrimPrefix(kind, "&"), "mut ")
		if owned == "str" {
			owned = "String"
		} else if strings.Contains(owned, "Path") {
			owned = "std::path::PathBuf"
		}
		state, places = state+fmt.Sprintf("params.get::<%s>(%d), ", owned, i), append(places, fmt.Sprint("state.", i))
	}
	state, sketch, resets := "("+state+")", "None", "None"
	if setup.Name != "" {
		// What setup returns may borrow from the params.
		state, places = fmt.Sprintf("{ let state = Box::leak(Box::new(%s)); %s }", state, setup.call(places, ".clone()")), []string{"(*state)"}
	}
	switch {
	case setup.Name != "" && job.Threads.SharedState:
		state, places = "orchestrate::shared(|| "+state+")", []string{"(**state)"}
	case reset.Name != "":
		resets = "Some(|state| { " + reset.call(places, "") + "; })"
	case setup.Name != "" && len(timed.types) > 0:
		sketch = "Some(|state| (&Probe(state)).value().map(orchestrate::values::sketch))"
	}
	if len(timed.types) > len(places) || len(reset.types) > len(places) {
		return "", errors.New("the function and its reset must take what setup returns, as in &State or &mut State")
	}
	return fmt.Sprintf(driver, state, timed.call(places, ""), resets, sketch), nil
}

// call passes each place as the parameter asks: borrowed, or else with a suffix.
func (s signature) call(places []string, byValue string) string {
	var arguments []string
	for i, kind := range s.types[:min(len(s.types), len(places))] {
		switch {
		case strings.HasPrefix(kind, "&mut"):
			arguments = append(arguments, "&mut "+places[i])
		case strings.HasPrefix(kind, "&"):
			arguments = append(arguments, "&"+places[i])
		default:
			arguments = append(arguments, places[i]+byValue)
		}
	}
	call := "subject::" + s.Name + "(" + strings.Join(arguments, ", ") + ")"
	if s.fallible {
		call += fmt.Sprintf(".expect(%q)", s.Name+" failed")
	}
	return call
}
