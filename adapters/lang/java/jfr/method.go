package jfr

import (
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

var (
	// generatedClass matches those of lambdas and proxies, which only pass a call on.
	generatedClass = regexp.MustCompile(`\$\$Lambda|(^|\.)\$Proxy\d+$`)
	// accessor matches the methods through which a nested class reaches a private member.
	accessor = regexp.MustCompile(`^access\$`)
	// address follows the name of a class that was defined at run time.
	address = regexp.MustCompile(`[+/.]0x[0-9a-f]+.*$`)
	// The numbers of lambdas and anonymous classes shift when one is added before them.
	javaLambda   = regexp.MustCompile(`^lambda\$(.+?)(\$[0-9a-f]+)*\$\d+$`)
	kotlinLambda = regexp.MustCompile(`(\$lambda[$-]\d+|\$\d+)+$`)
	classNumber  = regexp.MustCompile(`\$\d+`)
)

// Method is a frame as the VM knows it. Class is a binary name, such as java.util.Map$Entry.
type Method struct {
	Class, Name string
}

// In reports whether the method is in one of the packages or classes, or in what they hold.
func (m Method) In(scopes ...string) bool {
	return slices.ContainsFunc(scopes, func(scope string) bool {
		rest, found := strings.CutPrefix(m.Class, scope)
		return found && (rest == "" || rest[0] == '.' || rest[0] == '$')
	})
}

func (m Method) isPlumbing() bool {
	return m.In("java.lang.invoke", "jdk.internal.reflect") || m == Method{"java.lang.reflect.Method", "invoke"} ||
		generatedClass.MatchString(m.Class) || accessor.MatchString(m.Name)
}

// function names the method as one of a library.
func (m Method) function() schema.Function {
	where, class := "", address.ReplaceAllString(m.Class, "")
	if dot := strings.LastIndex(class, "."); dot >= 0 {
		where, class = class[:dot], class[dot+1:]
	}
	class = classNumber.ReplaceAllString(class, "$$(anonymous)")
	class = strings.Join(strings.FieldsFunc(class, func(r rune) bool { return r == '$' }), ".")
	name := kotlinLambda.ReplaceAllString(javaLambda.ReplaceAllString(m.Name, "$1.(lambda)"), ".(lambda)")
	return schema.Function{Name: class + "." + name, Where: where, Origin: schema.OriginLibrary}
}
