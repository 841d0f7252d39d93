package revision

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// fence keeps a commit's code within its own tree. A relative path stays there by
// itself. An absolute one into the checkout would have today's code compared with
// itself, and always pass, so it is redirected wherever it stands: in the suite, a
// link, a build file or a search path. What cannot be redirected is refused.
type fence struct {
	top, root string
	// mention matches the checkout's path, or the tree's, which may lie within it.
	mention *regexp.Regexp
}

// buildFile matches the names of files from which a toolchain or a script finds code.
var buildFile = regexp.MustCompile(`^(go\.(mod|work)|pom\.xml|(package|deno|tsconfig)\.json|Makefile)$|\.([cf]sproj|props|targets|gradle|kts|[cm]?[jt]sx?|sh|py|rb)$`)

// searchPaths are the inherited variables that lead to code.
var searchPaths = strings.Fields("CLASSPATH NODE_PATH PYTHONPATH RUBYLIB PERL5LIB GOWORK GOFLAGS LD_LIBRARY_PATH DYLD_LIBRARY_PATH PKG_CONFIG_PATH CGO_CFLAGS CGO_CPPFLAGS CGO_LDFLAGS")

// fence also knows the checkout by the name under which dir was reached, which may hold links.
func (t *tree) fence(dir string) fence {
	spellings := []string{regexp.QuoteMeta(t.root), regexp.QuoteMeta(t.top)}
	if reached := strings.TrimSuffix(dir, string(filepath.Separator)+t.prefix); reached != t.top && resolved(reached) == t.top {
		spellings = append(spellings, regexp.QuoteMeta(reached))
	}
	return fence{t.top, t.root, regexp.MustCompile(`(^|[^\w./\\}~)-]|file://|-[ILD])(?:` + strings.Join(spellings, "|") + `)($|[^\w.-])`)}
}

func (f fence) redirect(text string) string {
	return f.mention.ReplaceAllString(text, "${1}"+strings.ReplaceAll(f.root, "$", "$$")+"${2}")
}

// redirectPath goes by where a path leads. A link that we made to what is shared is left alone.
func (f fence) redirectPath(path string) string {
	if inner, in := within(f.top, resolved(path)); in && !f.holds(path) {
		return filepath.Join(f.root, inner)
	}
	return f.redirect(path)
}

func (f fence) holds(path string) bool {
	_, in := within(f.root, path)
	return in
}

// redirectFiles mends the commit's own links and build files.
func (f fence) redirectFiles(fixtures []suite.Fixture) error {
	return filepath.WalkDir(f.root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == nodeModules:
			return fs.SkipDir
		case entry.Type() == fs.ModeSymlink:
			target, err := os.Readlink(path)
			if err != nil || !filepath.IsAbs(target) || f.redirectPath(target) == target || slices.ContainsFunc(fixtures, func(shared suite.Fixture) bool { return shared.Path == target }) {
				return err
			}
			return relink(f.redirectPath(target), path)
		case entry.Type().IsRegular() && buildFile.MatchString(entry.Name()):
			content, err := os.ReadFile(path)
			if err != nil || !strings.Contains(string(content), filepath.Base(f.top)) || !f.mention.Match(content) {
				return err
			}
			return os.WriteFile(path, []byte(f.redirect(string(content))), 0)
		}
		return nil
	})
}

// redirectPlan leaves params alone, since both sides must be given the same input.
func (f fence) redirectPlan(plan *suite.Plan) {
	for _, runtime := range plan.Runtimes {
		runtime.Args, runtime.Env = slices.Clone(runtime.Args), maps.Collect(maps.All(runtime.Env))
		f.redirectValue(&runtime.Args)
		for _, name := range searchPaths {
			if _, set := runtime.Env[name]; !set && f.mention.MatchString(os.Getenv(name)) && !slices.Contains(runtime.Secrets, name) {
				runtime.Env[name] = os.Getenv(name)
			}
		}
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
			contender.Isolated = f.watch(*contender)
		}
	}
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

// sameCodeWarnings tells of a comparison that can show only noise.
func sameCodeWarnings(ctx context.Context, top, commit string) []schema.Warning {
	if changed, err := git(ctx, top, "", "-c", "diff.autoRefreshIndex=false", "diff", "--numstat", commit, "--"); err != nil || changed != "" {
		return nil
	}
	return []schema.Warning{{
		Code: "same-code", Message: "old and new are the same code: no file that git tracks differs",
		Advice: "the ratios say nothing about a change in the code. To measure committed work, name an earlier revision, such as HEAD~1 or main",
	}}
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// within gives a path from a folder, if it lies in it.
func within(folder, path string) (string, bool) {
	inner, err := filepath.Rel(folder, path)
	return inner, err == nil && filepath.IsLocal(inner)
}

func relink(target, path string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	return os.Symlink(target, path)
}
