package outline

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestAMethodIsPlacedOnlyWhereThatIsCertain(t *testing.T) {
	const cart = `package shop;
// int total() is below.
public class Cart {
  int cached = total();
  int first() { return total(); }
  static class Line {
    int total() { return 1; }
  }
  @Override
  public int total() { return 2; }
}`
	dir := t.TempDir()
	for name, text := range map[string]string{
		"src/shop/Cart.java": cart, "src/other/Cart.java": "package other; class Cart { int total() {} }",
		"a/Twin.java": "class Twin { void run() {} }", "b/Twin.java": "class Twin { void run() {} }",
		"Till.cs": "\uFEFFnamespace Shop\r\n{\r\n  class Till\r\n  {\r\n    int Count => Sum<int>();\r\n    T Sum<T>() => default;\r\n  }\r\n}",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for named, want := range map[[2]string]string{
		{"shop", "Cart.total"}: "src/shop/Cart.java:10", {"shop", "Cart.Line.total"}: "src/shop/Cart.java:7", {"shop", "Cart.first.(lambda)"}: "src/shop/Cart.java:5",
		{"Shop", "Till.Sum"}: "Till.cs:6", {"", "Twin.run"}: ":0", {"shop", "Cart.absent"}: ":0",
	} {
		functions := []schema.Function{{Where: named[0], Name: named[1], Origin: schema.OriginOwn}}
		Place(t.Context(), dir, functions)
		if got := fmt.Sprint(functions[0].File, ":", functions[0].Line); got != want {
			t.Errorf("%s is at %s, want %s", named[1], got, want)
		}
	}
}
