package cppbench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/native"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// recordLink runs a linker's command, after it has written the folder and the command beside the output.
const recordLink = `for word; do
  if [ "$previous" = -o ]; then printf '%s\0' "$PWD" "$@" >"$word.link"; fi
  previous=$word
done
exec "$@"
`

// project is a configured build folder, which is ours until it is closed.
type project struct {
	job         adapters.Job
	source, dir string
	cmake       cache.Compiler
	close       func()
}

var (
	// benchOption matches an option that builds a project's benchmarks, as SPDLOG_BUILD_BENCH does.
	benchOption = regexp.MustCompile(`(?im)^\s*\w*option\s*\(\s*((?:\w+_)?(?:BENCH|BENCHES|BENCHMARKS?|BENCHMARKING))\s`)
	otherOption = regexp.MustCompile(`(?i)(^|_)(NO|DISABLE|SKIP|SYSTEM|EXTERNAL|DOWNLOAD|FETCH|INSTALL|RUN)_`)
)

func configure(ctx context.Context, job adapters.Job, source string, args []string) (_ *project, err error) {
	cmake, err := toolchain.CMake.Find(ctx, adapters.Runtime{})
	if err != nil {
		return nil, err
	}
	env := child.Command{Env: []string{"CXX=" + job.Toolchain.Path}}.Prepare(job).Env
	settings := []string{"-DCMAKE_BUILD_TYPE=Release", "-DBUILD_SHARED_LIBS=OFF", "-DBENCHMARK_ENABLE_TESTING=OFF"}
	text, _ := os.ReadFile(filepath.Join(source, "CMakeLists.txt"))
	for _, option := range benchOption.FindAllStringSubmatch(string(text), -1) {
		if !otherOption.MatchString(option[1]) {
			settings = append(settings, "-D"+option[1]+"=ON")
		}
	}
	// CMake reads these variables only when it first configures a folder.
	setting := func(name string) string { return cmp.Or(job.Runtime.Env[name], os.Getenv(name)) }
	key := cache.NewKey("cmake", source, cmake.Version, job.Toolchain.Path, job.Toolchain.Version, fmt.Sprint(job.Runtime.Env)).Text(settings...).Text(args...)
	key.Text(setting("CC"), setting("CFLAGS"), setting("CXXFLAGS"), setting("LDFLAGS"), setting("CMAKE_PREFIX_PATH"))
	files := cache.Files{"record-link": []byte(recordLink), ".cmake/api/v1/query/codemodel-v2": nil}
	dir, _, err := files.Unpack(ctx, key, nil)
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	// Sections serve layouts, and lines profiles. No path of this tree is left in the program.
	flags := shellquote.Join("-ffunction-sections", "-g1", "-ffile-prefix-map="+source+"=.", "-ffile-prefix-map="+dir+"=build")
	for _, name := range []string{"CFLAGS", "CXXFLAGS"} {
		env = append(env, name+"="+setting(name)+" "+flags)
	}
	p := &project{job: job, source: source, dir: dir, cmake: cache.Compiler{Path: cmake.Path, Dir: dir, Env: env}, close: func() { _ = lock.Close() }}
	launcher := "-DCMAKE_CXX_LINKER_LAUNCHER=sh;" + filepath.Join(dir, "record-link")
	if err := p.run(ctx, slices.Concat([]string{"-S", source, "-B", dir, "-Wno-dev", "--log-level=ERROR", launcher}, settings, args)...); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *project) run(ctx context.Context, args ...string) error {
	cmake := p.cmake
	cmake.Args = args
	_, err := cmake.Run(ctx)
	return err
}

type fragments []struct{ Fragment string }

// target is as CMake's file API describes it.
type target struct {
	Name, Type    string
	Artifacts     []struct{ Path string }
	Link          struct{ CommandFragments fragments }
	CompileGroups []struct {
		Language                string
		CompileCommandFragments fragments
		Includes                []struct{ Path string }
		Defines                 []struct{ Define string }
	}
}

func (f fragments) words() (words []string) {
	for _, fragment := range f {
		more, _ := shellquote.Split(fragment.Fragment)
		words = append(words, more...)
	}
	return words
}

// targets gives the programs. CMake removes the replies of earlier runs.
func (p *project) targets() (programs []target, _ error) {
	replies := filepath.Join(p.dir, ".cmake", "api", "v1", "reply")
	entries, err := os.ReadDir(replies)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "target-") {
			continue
		}
		var t target
		text, err := os.ReadFile(filepath.Join(replies, entry.Name()))
		if err = cmp.Or(err, json.Unmarshal(text, &t)); err != nil {
			return nil, err
		}
		if t.Type == "EXECUTABLE" && len(t.Artifacts) > 0 {
			programs = append(programs, t)
		}
	}
	return programs, err
}

var harnessLibrary = regexp.MustCompile(`(^-l|lib)benchmark(_main)?($|\.a|\.so)`)

func (t target) linksHarness() bool {
	return slices.ContainsFunc(t.Link.CommandFragments.words(), harnessLibrary.MatchString)
}

func (t target) compileFlags() (flags []string) {
	for _, group := range t.CompileGroups {
		if group.Language != "CXX" {
			continue
		}
		flags = group.CompileCommandFragments.words()
		for _, include := range group.Includes {
			flags = append(flags, "-I"+include.Path)
		}
		for _, define := range group.Defines {
			flags = append(flags, "-D"+define.Define)
		}
		break
	}
	return flags
}

func (p *project) build(ctx context.Context, t target) (linked native.Linked, _ error) {
	if err := p.run(ctx, "--build", p.dir, "--target", t.Name, "--parallel", cmp.Or(os.Getenv("CMAKE_BUILD_PARALLEL_LEVEL"), fmt.Sprint(runtime.NumCPU()))); err != nil {
		return linked, err
	}
	if linked.Path = t.Artifacts[0].Path; !filepath.IsAbs(linked.Path) {
		linked.Path = filepath.Join(p.dir, linked.Path)
	}
	text, err := os.ReadFile(linked.Path + ".link")
	words := strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00")
	linked.Dir, linked.Command, linked.Outputs = words[0], words[1:], []string{p.dir, p.source}
	return linked, err
}
