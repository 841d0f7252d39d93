package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// world is a user's repository, with a folder beside it for what is published and installed.
type world struct {
	*testing.T
	dir, outside string
	env          []string
}

func newWorld(t *testing.T) *world {
	base := t.TempDir()
	w := &world{T: t, dir: filepath.Join(base, "my project"), outside: filepath.Join(base, "outside")}
	w.env = []string{
		"ORCHESTRATE_CACHE=" + filepath.Join(base, "cache"), "VIRTUAL_ENV=" + filepath.Join(w.outside, "venv"), "OUTSIDE=" + w.outside,
		"PIP_NO_INDEX=1", "PIP_FIND_LINKS=" + w.outside, "UV_OFFLINE=1", "UV_FIND_LINKS=" + w.outside, "UV_CACHE_DIR=" + filepath.Join(base, "uv"),
		"YARN_CACHE_FOLDER=" + filepath.Join(base, "yarn"), "npm_config_update_notifier=false", "GOPROXY=off",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.org", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.org",
	}
	w.write(".gitignore", "node_modules\ngo.work\n", "../outside/backend.py", pythonBackend)
	w.sh("git init --quiet")
	return w
}

// write takes a name and a text for each file.
func (w *world) write(files ...string) {
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(w.dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			w.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o644); err != nil {
			w.Fatal(err)
		}
	}
}

func (w *world) exits(code int, line string) string {
	w.Helper()
	command := exec.Command("sh", "-ec", line)
	command.Dir, command.Env = w.dir, append(os.Environ(), w.env...)
	output, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != code {
		w.Fatalf("%s: exit code %d, want %d\n%s", line, got, code, output)
	}
	return string(output)
}

func (w *world) sh(line string) string { w.Helper(); return w.exits(0, line) }

func (w *world) commit() string {
	return strings.TrimSpace(w.sh("git add --all; git -c commit.gpgSign=false -c maintenance.auto=false commit --quiet --message change; git rev-parse HEAD"))
}

// snapshot covers every file of the checkout, those of .git too, and the user's Python environment.
func (w *world) snapshot() map[string]string {
	files := map[string]string{}
	for _, dir := range []string{w.dir, filepath.Join(w.outside, "venv")} {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			content, _ := os.ReadFile(path)
			target, _ := os.Readlink(path)
			files[path] = string(content) + target
			return nil
		})
	}
	return files
}

// projectKind writes a project whose function work takes the given number of steps.
type projectKind struct {
	name string
	// language is the key of its benchmark in a suite, or empty for go test.
	language string
	code     func(w *world, steps int)
	// install is what its user runs after getting the code.
	install string
}

func jsWork(steps int) string {
	return fmt.Sprintf("export function work() { let x = 1; for (let i = 0; i < %d; i++) x = Math.imul(x, 31) + i | 0; return x !== 0.5 + x; }\n", steps*20)
}

func pythonWork(steps int) string {
	return fmt.Sprintf("def work():\n    return sum(range(%d)) > 0\n", steps)
}

func goWork(steps int) string {
	return fmt.Sprintf("package lib\n\nvar sink int\n\nfunc Work() {\n\tfor i := range %d {\n\t\tsink = sink*31 + i\n\t}\n}\n", steps*20)
}

// jsDependency publishes a version of a package, and depends on it.
func jsDependency(w *world, steps int) {
	w.write("../outside/package/package.json", fmt.Sprintf(`{"name": "lib", "version": "1.0.%d", "type": "module", "main": "index.js"}`, steps),
		"../outside/package/index.js", jsWork(steps),
		"package.json", fmt.Sprintf(`{"name": "app", "private": true, "dependencies": {"lib": "file:%s/lib-%d.tgz"}}`, w.outside, steps))
	w.sh(fmt.Sprintf(`cd "$OUTSIDE"; tar czf lib-%d.tgz package`, steps))
}

func pythonProject(name, requires string) string {
	return fmt.Sprintf("[project]\nname = %q\nversion = \"1\"\nrequires-python = \">=3.9\"\ndependencies = [%s]\n", name, requires)
}

func pythonLibrary(w *world, steps int) {
	w.write("src/lib/__init__.py", pythonWork(steps), "backend.py", pythonBackend,
		"pyproject.toml", pythonProject("lib", "")+"[build-system]\nrequires = []\nbuild-backend = \"backend\"\nbackend-path = [\".\"]\n")
}

// publishWheel gives the requirement that asks for it.
func publishWheel(w *world, steps int) string {
	w.write("../outside/src/lib/__init__.py", pythonWork(steps))
	w.sh(fmt.Sprintf(`cd "$OUTSIDE"; python3 -B -c 'import backend; backend.build_wheel(".", version="%d")'`, steps))
	return fmt.Sprintf("lib==%d", steps)
}

// pythonBackend builds the package in src with nothing to download.
const pythonBackend = `import os, zipfile

def pack(folder, version, files):
    name, info = f"lib-{version}-py3-none-any.whl", f"lib-{version}.dist-info/"
    files[info + "METADATA"] = f"Metadata-Version: 2.1\nName: lib\nVersion: {version}\n"
    files[info + "WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[info + "RECORD"] = "".join(f"{file},,\n" for file in [*files, info + "RECORD"])
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        for file, text in files.items():
            wheel.writestr(file, text)
    return name

def build_wheel(folder, config_settings=None, metadata_directory=None, version="1"):
    return pack(folder, version, {"lib/__init__.py": open("src/lib/__init__.py").read()})

def build_editable(folder, config_settings=None, metadata_directory=None):
    return pack(folder, "1", {"lib.pth": os.path.abspath("src") + "\n"})
`

// withPip borrows the system's pip, which is quicker than installing one.
const withPip = `python3 -m venv --without-pip --system-site-packages "$VIRTUAL_ENV"; "$VIRTUAL_ENV/bin/python" -B -m pip install --quiet `

var projectKinds = []projectKind{
	{"go", "", func(w *world, steps int) {
		w.write("go.mod", "module example.org/app\ngo 1.24\n", "lib/lib.go", goWork(steps))
	}, "true"},
	{"go.work", "", func(w *world, steps int) {
		w.write("go.mod", "module example.org/app\ngo 1.24\n", "lib/go.mod", "module example.org/app/lib\ngo 1.24\n", "lib/lib.go", goWork(steps))
	}, "rm -f go.work; go work init . ./lib"},
	{"npm workspace", "js", func(w *world, steps int) {
		w.write("package.json", `{"workspaces": ["lib"]}`, "lib/package.json", `{"name": "lib", "type": "module", "main": "index.js"}`, "lib/index.js", jsWork(steps))
	}, "npm install --offline --no-audit"},
	{"npm", "js", jsDependency, "npm install --offline --no-audit"},
	{"npm without a lock file", "js", jsDependency, "npm install --offline --no-audit --no-package-lock"},
	{"pnpm", "js", jsDependency, "pnpm install --offline --no-frozen-lockfile"},
	{"yarn", "js", jsDependency, "yarn install"},
	{"pip editable", "python", pythonLibrary, withPip + "--editable ."},
	{"pip", "python", pythonLibrary, withPip + "."},
	{"pip requirements", "python", func(w *world, steps int) {
		w.write("requirements.txt", "\ufeff# What the app needs\r\n"+publishWheel(w, steps)+"\r\n")
	}, withPip + "--requirement requirements.txt"},
	{"uv", "python", func(w *world, steps int) {
		w.write("pyproject.toml", pythonProject("app", `"`+publishWheel(w, steps)+`"`))
	}, `UV_PROJECT_ENVIRONMENT=$VIRTUAL_ENV uv sync --quiet --python "$(python3 -c 'import sys; print(sys.executable)')"`},
}

// benchmark writes one that calls work so many times.
func (k projectKind) benchmark(w *world, name string, calls int) {
	suite := fmt.Sprintf("version: 1\nbenchmarks:\n  - {name: %s, params: {calls: [%d]}, %s: {function: run, source: ", name, calls, k.language)
	switch k.language {
	case "js":
		w.write("orchestrate.yaml", suite+"bench.mjs}}\n",
			"bench.mjs", "import { work } from 'lib';\nexport function run(calls) { let n = 0; while (n < calls) n += work(); return n; }\n")
	case "python":
		w.write("orchestrate.yaml", suite+"bench.py}}\n", "bench.py", "from lib import work\ndef run(calls):\n    return sum(work() for _ in range(calls))\n")
	default:
		w.write("app_test.go", fmt.Sprintf("package app\n\nimport (\"testing\"; \"example.org/app/lib\")\n\n"+
			"func Benchmark%s(b *testing.B) { for b.Loop() { for range %d { lib.Work() } } }\n", name, calls))
	}
}
