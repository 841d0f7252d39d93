package sources_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
)

// listed writes an optional param with ?, and a helper with ~.
func listed(t *testing.T, name, text string) string {
	t.Helper()
	i := slices.IndexFunc(catalog.All, func(adapter *adapters.Adapter) bool {
		return adapter.Files != nil && slices.Contains(adapter.Files.Extensions, filepath.Ext(name))
	})
	functions, err := catalog.All[i].Files.Functions(name, text)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, function := range functions {
		word := fmt.Sprintf("%s(%s%s)", function.Name, strings.Join(function.Params, ","), strings.Repeat("?", function.Optional))
		if function.Helper {
			word = "~" + word
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestFunctionsAreFoundWithoutACompiler(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"library.go", "package p\nfunc Run(a, b int) {}\nfunc hidden() {}\nfunc (T) Method() {}\nfunc Any[T any]() {}", "Run(a,b)"},
		{"program.go", "package main\nfunc main() { fib(3) }\nfunc fib(n int) int { return add(fib(n-1), 1) }\nfunc add(a, b int) int { return a + b }", "fib(n) ~add(a,b)"},
		{"Mixed.java", `package a.b;
			import static java.lang.Math.max;
			/** public static void inComment() {} */
			@SuppressWarnings({"a", "b"}) public final class Mixed {
				public static final String TEXT = "} public static void inString() {";
				public static final int[] TABLE = build(3);
				static { char brace = '}'; }
				private static int[] build(int n) { return null; }
				@Deprecated(since = "1") public static java.util.Map<String, int[]> count(final Map<String, Long> seen, int sizes[]) throws Exception {
					return new Object() { public static void local() {} };
				}
				public int instance() { return 0; }
				public static void main(String[] args) {}
				public static class Inner { static public long run() { return """
					}""".length(); } }
			}`, "Mixed.count(seen,sizes) Mixed.Inner.run()"},
		{"Mixed.cs", `namespace A.B;
			#region public static void InDirective() {
			public static class Mixed {
				public static string Path => @"c:\";
				public static int Size { get; } = Compute(1);
				[MethodImpl(MethodImplOptions.NoInlining)]
				public static (int, int) Pair(int n, string text = "a,b") => (n, n);
				public static async Task<List<int>> Later() { return null; }
				public static void Main() {}
			}`, "Mixed.Pair(n,text) Mixed.Later()"},
		{"Block.cs", "namespace A { public class B { public static int Run(int n) { return n; } } }", "B.Run(n)"},
		{"module.ts", "const brace = /[{]/;\nfunction hidden() {}\nexport function run(n: number, seen: Map<string, number> = new Map()): number { return `${n}}`.length }\n" +
			"export const arrow = async (text: string): Promise<number> => 1;\nexport const SIZE = (1 + 2);\nexport class K { static go(a?: number) {} }\nexport { hidden as shown };",
			"run(n,seen?) arrow(text) K.go(a?) shown()"},
		{"common.cjs", "function a(x) {}\nmodule.exports = { a, b: y => y, c(z) {}, size: 3 };", "a(x) b(y) c(z)"},
		{"default.mjs", "export default function (n) {}", "default(n)"},
		{"script.js", "function add(a, b) { return a + b }\nfunction sum(n) { return add(n, 1) }\nconsole.log(sum(3))", "~add(a,b) sum(n)"},
		{"Empty.java", "class Empty { public static void main(String[] a) {} }", "there is no method to measure"},
		{"empty.js", "console.log(1)", "there is no function to measure"},
	} {
		if got, _, _ := strings.Cut(listed(t, test.name, test.text), ";"); got != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", test.name, got, test.want)
		}
	}
}
