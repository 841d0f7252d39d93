package command

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// maxResultBytes bounds an output that goes into the report as a value.
const maxResultBytes = 4 << 10

// Result says which value a command's output gives.
type Result string

// The kinds of result.
const (
	ResultOutput Result = "output"
	ResultDigest Result = "digest"
)

// Choices lists the valid values.
func (Result) Choices() []string { return []string{"output", "digest"} }

// readsOutput is false when the output can go to the null device.
func (i *Implementation) readsOutput() bool {
	return i.expectsOutput() || i.Result != ""
}

func (i *Implementation) expectsOutput() bool { return i.Output != nil || i.OutputContains != "" }

func (i *Implementation) checkExitCode(code int) error {
	switch {
	case i.ExitCode != nil && code != *i.ExitCode:
		return fmt.Errorf("%w: exit code %d, expected %d", adapters.ErrWrongResult, code, *i.ExitCode)
	case i.ExitCode == nil && code != 0:
		return fmt.Errorf("exit code %d; if that is right, expect it with --exit-code, or exit_code in a suite", code)
	}
	return nil
}

// checkOutput passes what it quotes through hide.
func (i *Implementation) checkOutput(output []byte, params schema.Params, hide func(string) string) error {
	if !i.expectsOutput() {
		return nil
	}
	text := plain(output)
	if i.Output != nil {
		if want := plain([]byte(Fill(*i.Output, params))); text != want {
			return fmt.Errorf("%w: printed %.200q, expected %.200q", adapters.ErrWrongResult, hide(text), want)
		}
	}
	if want := plain([]byte(Fill(i.OutputContains, params))); !strings.Contains(text, want) {
		return fmt.Errorf("%w: printed %.200q, which does not contain %.200q", adapters.ErrWrongResult, hide(text), want)
	}
	return nil
}

// plain drops the differences that depend on the system or on a last newline.
func plain(output []byte) string {
	return strings.ReplaceAll(string(bytes.TrimSpace(output)), "\r\n", "\n")
}

var (
	integerText = regexp.MustCompile(`^(0|-?[1-9]\d{0,17})$`)
	floatText   = regexp.MustCompile(`^-?\d+\.\d+([eE][-+]?\d+)?$`)
)

// value is nil when no result was asked for.
func (r Result) value(output []byte, hide func(string) string) (*schema.Value, error) {
	if r == "" {
		return nil, nil
	}
	if r == ResultDigest {
		sum := sha256.Sum256(output)
		return &schema.Value{Type: schema.TypeString, Text: hex.EncodeToString(sum[:])}, nil
	}
	text := hide(plain(output))
	if len(text) > maxResultBytes {
		return nil, fmt.Errorf("the output is longer than the limit of %d KiB for a result; use result: digest", maxResultBytes>>10)
	}
	return new(Typed(text)), nil
}

// Typed gives text the type that it looks like, so that what a command prints
// can agree with what a function returns.
func Typed(text string) schema.Value {
	value := schema.Value{Type: schema.TypeString, Text: text}
	switch {
	case integerText.MatchString(text):
		value.Type = schema.TypeInt
	case floatText.MatchString(text):
		value.Type = schema.TypeFloat
	case text == "true" || text == "false":
		value.Type = schema.TypeBool
	}
	return value
}
