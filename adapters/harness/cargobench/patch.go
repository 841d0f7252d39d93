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

//go:embed hook/mod.rs
var hook embed.FS

// edit adds code after what a pattern matches, in the first of some files that exists.
type edit struct {
	files       []string
	after, code string
}

const version = `concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"))`

var criterion = []edit{
	{[]string{"lib.rs"}, `fn filter_matches\(&self, id: &str\) -> bool \{`, `return crate::orchestrate::wanted(&[Some(id)]);`},
	{[]string{"routine.rs"}, `fn test\(&mut self, m: &M, parameter: &T\) \{`, `crate::orchestrate::step(` + version + `, &mut |n| {
		assert!(crate::orchestrate::is_time::<M>(), "it has a measurement of its own, which is not time");
		self.bench(m, &[n], parameter)[0]
	}); return;`},
}

var divan = []edit{
	{[]string{"divan.rs"}, `let name = child\.display_name\(\);`, `let _group = crate::orchestrate::enter(name);`},
	{[]string{"divan.rs"}, `for \(i, &thread_count\) in thread_counts\.iter\(\)\.enumerate\(\) \{`, `
		let argument = Some(bench_display_name).filter(|_| bench_arg_names.is_some());
		if !crate::orchestrate::wanted(&[argument, Some(&*format!("t={thread_count}")).filter(|_| has_thread_branches)]) { continue; }`},
	{[]string{"bench/mod.rs", "benchmark/mod.rs"}, `let record_sample =\s+self\.sample_recorder\(gen_input, benched, drop_input\);`, `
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
		if at := regexp.MustCompile(e.after).FindIndex(text); at != nil {
			files["src/"+name] = fmt.Appendf(nil, "%s %s%s", text[:at[1]], e.code, text[at[1]:])
			return true
		}
	}
	return false
}
