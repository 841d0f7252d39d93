package golang_test

import (
	"os/exec"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestALibraryOrHeaderOutsideThePackageIsPartOfTheBuild(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	dir := adaptertest.Tree(t, map[string]string{
		"go.mod":     "module example.com/native\ngo 1.22",
		"c/tens.h":   "#define TENS 10\nint ones(void);\n",
		"go/call.go": "package call\n\n// #cgo CFLAGS: -I${SRCDIR}/../c\n// #cgo LDFLAGS: -L${SRCDIR}/../c -lones\n// #include \"tens.h\"\nimport \"C\"\n\nfunc Call() int { return int(C.TENS + C.ones()) }\n",
	})
	archive := func(ones string) {
		adaptertest.Write(t, dir, map[string]string{"c/ones.c": "int ones(void) { return " + ones + "; }\n"})
		command := exec.CommandContext(t.Context(), "sh", "-c", "cd c && cc -c ones.c && ar rcs libones.a ones.o")
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	call := contender(dir, "go/call.go", named("Call"))
	archive("1")
	call.Returns(t, "int:11")
	archive("2")
	call.Returns(t, "int:12")
	adaptertest.Write(t, dir, map[string]string{"c/tens.h": "#define TENS 20\nint ones(void);\n"})
	call.Returns(t, "int:22")
}
