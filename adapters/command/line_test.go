//go:build unix

package command

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestSplitWithoutAShell(t *testing.T) {
	params := adaptertest.Params("string:two words", "string:{a}")
	for line, want := range map[string][]string{
		`  `:                           nil,
		`grep -c "a b" 'c|d' e\;f`:     {"grep", "-c", "a b", "c|d", "e;f"},
		`tool --in={a} {b}`:            {"tool", "--in=two words", "{a}"},
		`awk '{print $1}' n=1 HEAD~/x`: {"awk", "{print $1}", "n=1", "HEAD~/x"},
	} {
		if got, err := Split(line, "", params); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestShellSyntaxNeedsAShell(t *testing.T) {
	for _, line := range []string{"a | b", "a>b", "a && b", "a; b", "ls *.go", "echo $HOME", "A=1 b", "cat ~/x", "a\nb", "echo 'x' `b`"} {
		_, err := Split(line, "", nil)
		adaptertest.WantError(t, err, "shell syntax", "--shell sh")
	}
	_, err := Split(`echo "a`, "", nil)
	adaptertest.WantError(t, err, "unterminated")
}

func TestAParamStaysOneArgumentInAShell(t *testing.T) {
	const awkward = `it's "$(echo no)" * ; \`
	args, err := Split(`a=x; printf '[%s]' {a} "<{a}>" '<{a}>' ${a} \{a} {b}`, "sh", adaptertest.Params("string:"+awkward, "string:"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := exec.CommandContext(t.Context(), args[0], args[1:]...).Output()
	if want := "[" + awkward + "][<" + awkward + ">][<" + awkward + ">][x][{a}][]"; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	_, err = Split("echo {a}", "pwsh", adaptertest.Params("int:1"))
	adaptertest.WantError(t, err, "cannot be passed safely")
}
