package eventpipe

import (
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// The compiler numbers what it generates, and the numbers shift when a member is added.
var (
	arity        = regexp.MustCompile("`\\d+")
	fileLocal    = regexp.MustCompile(`^<[^>]*>F[0-9A-F]+__`)
	stateMachine = regexp.MustCompile(`^<(.+)>d(__\d+)?$`)
	lambda       = regexp.MustCompile(`^<(.+)>b__[\d_]+$`)
	local        = regexp.MustCompile(`^<(.+)>g__(.+)\|[\d_]+$`)
)

// functionOf names a method as one of a library. A class is such as Shop.Cart+Line`1[System.Int32].
func functionOf(class, method string) schema.Function {
	class, _, _ = strings.Cut(class, "[")
	nested := strings.Split(arity.ReplaceAllString(class, ""), "+")
	where := ""
	if dot := strings.LastIndex(nested[0], "."); dot >= 0 {
		where, nested[0] = nested[0][:dot], nested[0][dot+1:]
	}
	var parts []string
	for _, name := range nested {
		if match := stateMachine.FindStringSubmatch(name); match != nil {
			// The body of an async method or an iterator.
			if method == "MoveNext" {
				method = match[1]
			} else {
				parts = append(parts, written(match[1]))
			}
		} else if !strings.HasPrefix(name, "<>c") {
			parts = append(parts, fileLocal.ReplaceAllString(name, ""))
		}
	}
	return schema.Function{Name: strings.Join(append(parts, written(method)), "."), Where: where, Origin: schema.OriginLibrary}
}

// written names a lambda or a local function after the method that holds it.
func written(method string) string {
	return local.ReplaceAllString(lambda.ReplaceAllString(method, "$1.(lambda)"), "$1.$2")
}
