package rust

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/schema"
)

func contender(source, names string, params ...string) adaptertest.Contender {
	return adaptertest.Contender{Adapter: Adapter, Implementation: &Implementation{adaptertest.Function(source, names)}, Params: adaptertest.Params(params...)}
}

func TestFunctions(t *testing.T) {
	profiletest.Compiled(t, func(names string, params ...string) adaptertest.Contender {
		return contender("testdata/cases.rs", names, params...)
	})
}

func TestWhatDoesNoWorkIsRefused(t *testing.T) {
	contender("testdata/cases.rs", "lazy").Fails(t, "does no work")
	contender("testdata/cases.rs", "roots", "int:1").Fails(t, "has no function roots that is pub")
}

func TestDeclaredFunctions(t *testing.T) {
	declared, err := declaredFunctions("", `
// pub fn comment() {}
pub fn first<'a>(mut n: u8, pairs: &'a HashMap<u8, [u8; 2]>) -> [u8; 2] { let _ = '{'; drop(helper("}")); }
pub(crate) fn helper(text: &str) {}
pub fn generic<T>(t: T) {}
impl A { pub fn method() {} }
fn main() { first(1) }`)
	if got, want := fmt.Sprint(declared, err), "[{first [n pairs] 0 false} {helper [text] 0 true}] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Cargo gives both trees' libraries the same name, and would take the older files of the second for built.
func TestEachTreeOfACargoProjectRunsItsOwnCode(t *testing.T) {
	tree := func(factor string) string {
		return adaptertest.Tree(t, map[string]string{
			"Cargo.toml":         "[package]\nname = \"the-shop\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[dependencies]\nlevy = {package = \"tax\", path = \"tax\"}\n[profile.release]\nlto = true\n",
			"src/lib.rs":         "pub fn net() -> u32 { 10 }",
			"tax/Cargo.toml":     "[package]\nname = \"tax\"\nversion = \"0.1.0\"\n",
			"tax/src/lib.rs":     "pub fn gross(net: u32) -> u32 { net * " + factor + " }",
			"benches/measure.rs": "pub fn total() -> u32 { levy::gross(the_shop::net()) }",
		})
	}
	var digests []schema.Build
	for i, dir := range []string{tree("2"), tree("3"), tree("2")} {
		c := contender(filepath.Join(dir, "benches", "measure.rs"), "total")
		c.Returns(t, []string{"int:20", "int:30"}[i%2])
		program, _ := c.Build(t)
		digests = append(digests, program.Build)
		if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) != 4 {
			t.Errorf("the project now holds %q", left)
		}
	}
	flagged := contender(filepath.Join(tree("if cfg!(more) { 5 } else { 2 }"), "benches", "measure.rs"), "total")
	flagged.Runtime.Args = []string{"--cfg", "more"}
	flagged.Returns(t, "int:50")
	if digests[0].Digest != digests[2].Digest || digests[0].Digest == digests[1].Digest {
		t.Errorf("only the first and last are the same code, but the builds are %v", digests)
	}
}
