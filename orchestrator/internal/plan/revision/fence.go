package revision

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// fence redirects an absolute path into the checkout, so that it leads to a revision's own
// code as a relative one does. That is a convenience: what it misses, the proof finds.
type fence struct {
	top, root string
	// mention matches the checkout's path, or the tree's, which may lie within it.
	mention *regexp.Regexp
}

// fence also knows the checkout by the name under which dir was reached, which may hold links.
func (c *comparison) fenceOf(t *tree) fence {
	top := c.checkout.Root
	spellings := []string{regexp.QuoteMeta(t.Root), regexp.QuoteMeta(top)}
	if reached := strings.TrimSuffix(c.plan.Dir, string(filepath.Separator)+c.prefix); reached != top && walk.Resolved(reached) == top {
		spellings = append(spellings, regexp.QuoteMeta(reached))
	}
	return fence{top, t.Root, regexp.MustCompile(`(^|[^\w./\\}~)-]|file://|-[ILD])(?:` + strings.Join(spellings, "|") + `)($|[^\w.-])`)}
}

func (f fence) redirect(text string) string {
	return f.mention.ReplaceAllString(text, "${1}"+strings.ReplaceAll(f.root, "$", "$$")+"${2}")
}

// redirectPath goes by where a path leads.
func (f fence) redirectPath(path string) string {
	if inner, in := within(f.top, walk.Resolved(path)); in && !f.holds(path) {
		return filepath.Join(f.root, inner)
	}
	return f.redirect(path)
}

func (f fence) holds(path string) bool {
	_, in := within(f.root, path)
	return in
}

// redirectFiles mends the tree's own links, and the files that match the patterns.
func (f fence) redirectFiles(files, patterns []string) (err error) {
	for _, name := range files {
		path := filepath.Join(f.root, name)
		if target, notLink := os.Readlink(path); notLink == nil {
			if filepath.IsAbs(target) && f.redirectPath(target) != target {
				err = errors.Join(err, os.Remove(path), os.Symlink(f.redirectPath(target), path))
			}
		} else if matches(patterns, name) {
			if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(filepath.Base(f.top))) && f.mention.Match(content) {
				err = errors.Join(err, os.WriteFile(path, []byte(f.redirect(string(content))), 0))
			}
		}
	}
	return err
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, filepath.Base(name))
		return matched
	})
}

var pathInVariable = regexp.MustCompile(`[^` + string(os.PathListSeparator) + `]+`)

// inherited redirects our own variables, where the tree has what they name. The rest, such as
// a toolchain or a cache that is kept beside the code, serves every revision.
func (f fence) inherited() map[string]string {
	env := map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		redirected := pathInVariable.ReplaceAllStringFunc(value, func(part string) string {
			_, inner, mentions := strings.Cut(f.redirect(part), f.root)
			if word, _, _ := strings.Cut(inner, " "); mentions && (exists(f.root+inner) || exists(f.root+word)) {
				return f.redirect(part)
			}
			return part
		})
		if redirected != value && name != "PWD" {
			env[name] = redirected
		}
	}
	return env
}

// redirectPlan leaves params alone, since both sides must be given the same input.
// It returns the checks that follow the builds.
func (f fence) redirectPlan(plan *suite.Plan) (checks []func() error) {
	for _, runtime := range plan.Runtimes {
		runtime.Args, runtime.Env = slices.Clone(runtime.Args), maps.Clone(runtime.Env)
		f.redirectValue(&runtime.Args)
		for name, value := range runtime.Env {
			runtime.Env[name] = f.redirect(value)
		}
		// A toolchain that is kept beside the code, out of git, serves both sides.
		if path := f.redirect(runtime.Path); exists(path) {
			runtime.Path = path
		}
	}
	for _, c := range plan.Cases {
		for i := range c.Contenders {
			contender := &c.Contenders[i]
			contender.Build = f.redirect(contender.Build)
			if contender.MayMakeProgram() {
				contender.Runtime.Path = f.redirect(contender.Runtime.Path)
			}
			f.redirectValue(contender.Implementation)
			if locate := contender.Locate; locate != nil {
				contender.Locate = func() (any, error) {
					implementation, err := locate()
					f.redirectValue(implementation)
					return implementation, err
				}
			}
			checks = append(checks, f.checkOutside(*contender))
		}
	}
	return checks
}

func (f fence) redirectValue(pointer any) {
	eachText(reflect.ValueOf(pointer), func(text reflect.Value, isPath bool) {
		if isPath {
			text.SetString(f.redirectPath(text.String()))
		} else {
			text.SetString(f.redirect(text.String()))
		}
	})
}

// eachText visits the strings of any adapter's implementation, so that none has to know of revisions.
func eachText(value reflect.Value, visit func(text reflect.Value, isPath bool)) {
	switch value.Kind() {
	case reflect.Pointer:
		eachText(value.Elem(), visit)
	case reflect.Struct:
		for _, field := range value.Fields() {
			eachText(field, visit)
		}
	case reflect.Slice:
		for i := range value.Len() {
			eachText(value.Index(i), visit)
		}
	case reflect.String:
		if value.CanSet() && value.Len() > 0 {
			_, isPath := value.Addr().Interface().(interface{ SetPath(string) })
			visit(value, isPath)
		}
	}
}

// within gives a path from a folder, if it lies in it.
func within(folder, path string) (string, bool) {
	inner, err := filepath.Rel(folder, path)
	return inner, err == nil && filepath.IsLocal(inner)
}
