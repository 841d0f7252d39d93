package cargobench

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/cargo"
	"github.com/orchestrate/orchestrate/adapters/lang/rust"
)

//go:embed hook/*.rs
var hook embed.FS

// edit puts code in the place of what a pattern matches, which is $0, in the first of some files that has it.
type edit struct {
	files         []string
	pattern, code string
}

const version = `concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"))`

var criterion = []edit{
	// A process that starts another, as criterion does to find gnuplot, cannot be shown to be unchanged.
	{[]string{"lib.rs"}, `criterion_plot::version\b`, `(|| Err(criterion_plot::VersionError::Exec(std::io::ErrorKind::NotFound.into())))`},
	{[]string{"lib.rs"}, `fn filter_matches\(&self, id: &str\) -> bool \{`, `$0 return crate::orchestrate::wanted(&[Some(id)]);`},
	{[]string{"routine.rs"}, `fn test\(&mut self, m: &M, parameter: &T\) \{`, `$0 crate::orchestrate::step(` + version + `, &mut |n| {
		assert!(crate::orchestrate::is_time::<M>(), "it has a measurement of its own, which is not time");
		self.bench(m, &[n], parameter)[0]
	}); return;`},
}

var divan = []edit{
	{[]string{"divan.rs"}, `let name = child\.display_name\(\);`, `$0 let _group = crate::orchestrate::enter(name);`},
	{[]string{"divan.rs"}, `for \(i, &thread_count\) in thread_counts\.iter\(\)\.enumerate\(\) \{`, `$0
		let argument = Some(bench_display_name).filter(|_| bench_arg_names.is_some());
		if !crate::orchestrate::wanted(&[argument, Some(&*format!("t={thread_count}")).filter(|_| has_thread_branches)]) { continue; }`},
	{[]string{"bench/mod.rs", "benchmark/mod.rs"}, `let record_sample =\s+self\.sample_recorder\(gen_input, benched, drop_input\);`, `$0
		let timer = self.shared_context.timer;
		let precision_ns = timer.precision().picos as f64 / 1e3;
		crate::orchestrate::step_samples(` + version + `, self.thread_count.get(), self.options.sample_size, precision_ns, &|size, barrier| {
			let [start, end] = record_sample(size, barrier, &mut |_| {}).0;
			end.duration_since(start, timer).picos as f64 / 1e3
		}); return;`},
}

// hooks are by the name of the crate. CodSpeed's stand-ins lead to its forks of both.
var hooks = map[string][]edit{
	"criterion": criterion, "codspeed-criterion-compat-walltime": criterion,
	"divan": divan, "codspeed-divan-compat-walltime": divan,
}

// patch returns a copy of the project's own criterion or divan that has the hook.
func patch(ctx context.Context, crate cargo.Package) (string, error) {
	files := cache.Embedded(os.DirFS(filepath.Dir(crate.ManifestPath)))
	files["src/orchestrate/mod.rs"], _ = fs.ReadFile(hook, "hook/mod.rs")
	files["src/orchestrate/channel.rs"], _ = fs.ReadFile(rust.Harness, "harness/channel.rs")
	// Cargo quiets only the crates that it has fetched itself.
	files["src/lib.rs"] = fmt.Appendf(nil, "#![allow(warnings)]%s\nmod orchestrate;\n", files["src/lib.rs"])
	for _, e := range hooks[crate.Name] {
		if !e.apply(files) {
			return "", fmt.Errorf("%s %s is not supported: its %s is not as expected. criterion 0.3 to 0.8 and divan 0.1 are", crate.Name, crate.Version, e.files[0])
		}
	}
	dir, _, err := files.Unpack(ctx, cache.NewKey(crate.Name), nil)
	return dir, err
}

func (e edit) apply(files cache.Files) bool {
	for _, name := range e.files {
		text := files["src/"+name]
		if pattern := regexp.MustCompile(e.pattern); pattern.Match(text) {
			files["src/"+name] = pattern.ReplaceAll(text, []byte(e.code))
			return true
		}
	}
	return false
}

// libtest returns the flag that puts our stand-in in the place of the crate test.
func libtest(ctx context.Context, w *cargo.Workspace) (string, error) {
	files := cache.Embedded(hook)
	files["hook/channel.rs"], _ = fs.ReadFile(rust.Harness, "harness/channel.rs")
	dir, _, err := files.Unpack(ctx, cache.NewKey("libtest", w.Rustc, w.Version), func(dir string) error {
		args := []string{"--edition=2021", "--crate-type=rlib", "--cap-lints=allow", "-Copt-level=3", "-Cdebuginfo=1", "hook/libtest.rs"}
		_, err := cache.Compiler{Path: w.Rustc, Args: args, Dir: dir, Env: []string{"RUSTC_BOOTSTRAP=1"}}.Run(ctx)
		return err
	})
	return "--extern=test=" + filepath.Join(dir, "liblibtest.rlib"), err
}
