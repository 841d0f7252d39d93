package pytest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/adapters/harness/driver/drivertest"
)

var project = map[string]string{
	"pyproject.toml": `[tool.pytest.ini_options]
addopts = "--cov --benchmark-skip -m 'not benchmark' --junitxml=out.xml"
filterwarnings = ["error"]
`,
	"src/shop.py":       "def total(n):\n    return sum(i * i for i in range(n))\n",
	"tests/conftest.py": "def test_like(benchmark): pass\n",
	"tests/test_old.py": "def test_plain(): pass\n",
	"tests/test_shop.py": `import gc, os, sys, time
import pytest
import shop

@pytest.fixture
def log():
    calls = []
    yield calls
    with open(os.environ["LOG"], "a") as file:
        file.write("".join(calls) + "\n")

class TestShop:
    @pytest.mark.parametrize("n", [500], ids=["a::b"])
    def test_total(self, benchmark, n):
        assert sys.gettrace() is None and gc.isenabled()
        assert benchmark(shop.total, n=n) == 41541750
        assert benchmark.stats.stats.mean < 0

def test_pedantic(benchmark, log):
    def setup():
        log.append("<")
        time.sleep(0.5)
        return (log,), {}
    benchmark.pedantic(lambda calls: calls.append("x"), setup=setup, teardown=lambda calls: calls.append(">"))

@pytest.mark.benchmark
def test_marked(log):
    log.append("gc" if gc.isenabled() else "m")

def test_wrong(codspeed_benchmark):
    assert codspeed_benchmark(shop.total, 3) == 6

def test_skipped(benchmark):
    pytest.importorskip("no_such_package")

def test_plain():
    raise AssertionError("no benchmark")
`,
}

func suiteOf(t *testing.T, dir, file string) *drivertest.Suite {
	s := drivertest.New(t, Adapter, &Implementation{Source: adapters.Path(filepath.Join(dir, file))})
	var err error
	// scripts/test names an environment that has both plugins and pytest-cov.
	if s.Job.Toolchain, err = Adapter.Find(t.Context(), adapters.Runtime{Path: os.Getenv("TEST_PYTEST_HOME")}); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBenchmarksAreSteppedInsideTheirTests(t *testing.T) {
	dir, log := adaptertest.Tree(t, project), filepath.Join(t.TempDir(), "log")
	adaptertest.KeepsTree(t, dir)
	found, err := discover(t.Context(), dir)
	if err != nil || len(found) != 1 || found[0].Keys["source"] != "tests/test_shop.py" {
		t.Fatalf("found %v, %v", found, err)
	}
	s := suiteOf(t, dir, "tests/test_shop.py")
	s.Job.Runtime.Env = map[string]string{"LOG": log}
	listed := s.Lists(t, "test_total[a::b]", "test_pedantic", "test_marked", "test_wrong", "test_skipped")

	_, err = Adapter.Build(t.Context(), listed["test_wrong"].Job)
	adaptertest.WantError(t, err, "the test fails", "assert 5 == 6")

	for name, want := range map[string]string{"test_pedantic": "<x><x><x>", "test_marked": "gcmm"} {
		process := listed[name].Start(t)
		batch, err := process.Run(t.Context(), adapters.Request{Ops: 2})
		if err != nil || batch.ElapsedNs > 0.9e9 {
			t.Errorf("%s: a batch without its setups gave %+v, %v", name, batch, err)
		}
		process.Close()
		if text, _ := os.ReadFile(log); !strings.HasSuffix(string(text), "\n"+want+"\n") {
			t.Errorf("%s: its fixture saw %q, want %q last", name, text, want)
		}
	}

	program, err := Adapter.Build(t.Context(), listed["test_total[a::b]"].Job)
	if err != nil {
		t.Fatal(err)
	}
	profiletest.Start(t, program).Shows(t, adapters.ProfileCPU, 100, "pytest", `^own shop.py/total > own shop.py/.*genexpr>$`)
}

func TestAFileThatCannotBeImportedSaysWhy(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{"test_a.py": "import no_such_package\ndef test_a(benchmark): pass\n"})
	_, err := Adapter.List(t.Context(), suiteOf(t, dir, "test_a.py").Job)
	adaptertest.WantError(t, err, "No module named 'no_such_package'")
}
