package python

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

var project = map[string]string{
	"values.py":        "OFFSET = 1",
	"broken.py":        "a = 1\ndef run(:\n",
	"marked.py":        "\ufeffdef run():\r\n    return 'é'\r\n",
	"uses.py":          "import twice\ndef run(n): return twice.of(n)",
	"shop/__init__.py": "",
	"shop/tax.py":      "RATE = 20",
	"shop/cart.py":     "from . import tax\ndef total(n): return n + tax.RATE",
	"work.py": `import array, dataclasses
from values import OFFSET
def fail(): raise KeyError("no luck")
def run(n): return n + OFFSET
@dataclasses.dataclass
class Shape:
    sides: "int" = 4
    @classmethod
    def count(cls): return cls().sides
def lazy(): return map(str, [1])
def abc(): return bytearray(b"abc")
def numbers(): return array.array("d", [1, -2, 3.0000000000000004])
def mixed(): return (1.5, True, None, "é", [b"\xff"])
def circle(): found = []; found += [found, found]; return found
if __name__ == "__main__": raise SystemExit("run as a script")`,
}

func contender(adapter *adapters.Adapter, dir, source, function string, params ...string) adaptertest.Contender {
	return adaptertest.Contender{
		Adapter:        adapter,
		Runtime:        adapters.Runtime{Adapter: adapter.Name},
		Implementation: &Implementation{adapters.Function{Source: adapters.Path(filepath.Join(dir, source)), Function: function}},
		Params:         adaptertest.Params(params...),
	}
}

func TestModulesResultsAndMistakes(t *testing.T) {
	t.Parallel()
	dir := adaptertest.Tree(t, project)
	adaptertest.KeepsTree(t, dir)
	contender(Adapter, dir, "work.py", "run", "int:20").Returns(t, "int:21")
	contender(Adapter, dir, "work.py", "Shape.count").Returns(t, "int:4")
	contender(Adapter, dir, "marked.py", "run").Returns(t, "string:é")
	contender(Adapter, dir, "shop/cart.py", "total", "int:100").Returns(t, "int:120")

	// The digests are those of docs/protocol.md, from sha256sum.
	contender(Adapter, dir, "work.py", "abc").Returns(t, "bytes:3:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
	contender(Adapter, dir, "work.py", "numbers").Returns(t, "list:3:b1a5545e21e67dddd4be992b7517f2f9573c67de6106f6af0cf4575c8d35b6ca")
	contender(PyPy, dir, "work.py", "mixed").Returns(t, "list:5:49619f806f30ffa1d9a3cd9d817ad59c46346efa8d7b32deab238a79cff71255")
	contender(Adapter, dir, "work.py", "circle").Returns(t, "")

	contender(Adapter, dir, "work.py", "rum").Fails(t, "work.py has no function rum", "run")
	contender(Adapter, dir, "work.py", "fail").Fails(t, "KeyError: 'no luck'", "work.py:3")
	contender(Adapter, dir, "work.py", "lazy").Fails(t, "lazy returns a lazy map")
	contender(Adapter, dir, "broken.py", "run").Fails(t, "broken.py:2:")
	contender(Adapter, dir, "uses.py", "run", "int:1").Fails(t, "No module named 'twice'", "virtual environment")
}

func TestAnEditOfAnImportIsNoticed(t *testing.T) {
	t.Parallel()
	dir := adaptertest.Tree(t, project)
	program, err := contender(Adapter, dir, "shop/cart.py", "total").Build(t)
	if err != nil || program.Unedited() != nil {
		t.Fatal("the build failed, or counts as edited:", err)
	}
	adaptertest.Write(t, dir, map[string]string{"shop/tax.py": "RATE = 7"})
	adaptertest.WantError(t, program.Unedited(), "tax.py")
}

func TestAnActiveVirtualEnvironment(t *testing.T) {
	for _, adapter := range []*adapters.Adapter{Adapter, PyPy} {
		t.Run(adapter.Name, func(t *testing.T) {
			dir := adaptertest.Tree(t, project)
			base, err := adapter.Find(t.Context(), adapters.Runtime{})
			if err != nil {
				t.Fatal(err)
			}
			environment := filepath.Join(dir, ".venv")
			if printed, err := exec.Command(base.Path, "-m", "venv", "--without-pip", environment).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, printed)
			}
			packages, _ := filepath.Glob(filepath.Join(environment, "lib", "*", "site-packages"))
			adaptertest.Write(t, packages[0], map[string]string{
				"twice.py":                       "def of(n): return 2 * n",
				"doubler-1.2.dist-info/METADATA": "Name: doubler\nVersion: 1.2\n",
				"doubler-1.2.dist-info/RECORD":   "twice.py,,\n",
				"unused-3.dist-info/METADATA":    "Name: unused\nVersion: 3\n",
				"unused-3.dist-info/RECORD":      "unused.py,,\n",
			})
			t.Setenv("VIRTUAL_ENV", environment)
			uses := contender(adapter, dir, "uses.py", "run", "int:20")
			uses.Returns(t, "int:40")
			uses.Uses(t, "doubler 1.2")
			if found, err := Adapter.Find(t.Context(), adapters.Runtime{}); adapter == PyPy && strings.HasPrefix(found.Path, dir) {
				t.Errorf("PyPy was taken for CPython: %v, %v", found, err)
			}
		})
	}
}

func TestDeclaredFunctions(t *testing.T) {
	got, err := declaredFunctions("", `"""
def quoted(): pass
"""
def square(x): return x * x

@cache
async def total(
    n: dict[str, int],  # a comment, with a comma
    /, step=(1, 2), *, verbose=False
) -> int:

    def inner(): pass
    return square(n).sort()
def sort(items): pass
def _hidden(): pass
def main():
    total(1)
`)
	want := []adapters.Declared{
		{Name: "square", Params: []string{"x"}, Helper: true},
		{Name: "total", Params: []string{"n", "step"}, Optional: 1},
		{Name: "sort", Params: []string{"items"}},
		{Name: "main", Helper: true},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEachProcessPutsItsObjectsElsewhere(t *testing.T) {
	t.Parallel()
	// The system moves only whole pages.
	place := contender(Adapter, adaptertest.Tree(t, map[string]string{"place.py": "def run(): return id(run) % 4096"}), "place.py", "run")
	place.Runtime.Env = map[string]string{"PYTHONHASHSEED": "0"}
	seen := map[string]bool{}
	for range 8 {
		seen[place.Start(t).Info().Value.Text] = true
	}
	if len(seen) < 2 {
		t.Errorf("eight processes had the function at %v", seen)
	}
}
