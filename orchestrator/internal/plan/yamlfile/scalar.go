package yamlfile

import (
	"errors"
	"io/fs"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
)

// Text returns a single value exactly as it is written, so 1.20 stays "1.20".
func (n Node) Text() (string, error) {
	if n.raw == nil || n.raw.Kind != yaml.ScalarNode {
		return "", n.mismatch("a single value")
	}
	return n.raw.Value, nil
}

var (
	// A whole number has at most 64 digits, since parsing takes quadratic time.
	wholeNumber = regexp.MustCompile(`^[-+]?(\d[\d_]{0,63}|0[xX][[:xdigit:]_]{1,64}|0o[0-7_]{1,64}|0b[01_]{1,80})$`)
	// YAML versions disagree on whether 010 is eight or ten.
	leadingZero = regexp.MustCompile(`^[-+]?0[\d_]+$`)
	notFinite   = map[string]string{".inf": "Infinity", "+.inf": "Infinity", "-.inf": "-Infinity", ".nan": "NaN"}
)

// Value returns a single value with the type that its spelling gives it: 5 is
// an int, 5.0 a float, true a bool, and "5" a string.
func (n Node) Value() (schema.Value, error) {
	if !n.Present() || n.raw.Kind != yaml.ScalarNode {
		return schema.Value{}, n.mismatch("a number, a string, true or false")
	}
	text, tag := n.raw.Value, n.raw.ShortTag()
	switch {
	case n.raw.Style == 0 && wholeNumber.MatchString(text), tag == "!!int":
		number, err := n.integer()
		return schema.Value{Type: schema.TypeInt, Text: number.String()}, err
	case tag == "!!float":
		if name, special := notFinite[strings.ToLower(text)]; special {
			text = name
		}
		return schema.Value{Type: schema.TypeFloat, Text: strings.ReplaceAll(text, "_", "")}, nil
	case tag == "!!bool":
		return schema.Value{Type: schema.TypeBool, Text: strings.ToLower(text)}, nil
	}
	return schema.Value{Type: schema.TypeString, Text: text}, nil
}

func (n Node) integer() (*big.Int, error) {
	text := n.raw.Value
	if leadingZero.MatchString(text) {
		return nil, n.Errorf("%s has a leading zero in %s; drop it (and any thousands separator), or quote the value if it is a string", n.key, text)
	}
	if wholeNumber.MatchString(text) {
		if number, ok := new(big.Int).SetString(strings.ReplaceAll(text, "_", ""), 0); ok {
			return number, nil
		}
	}
	return nil, n.mismatch("a whole number")
}

func (n Node) float() (float64, error) {
	number, err := strconv.ParseFloat(strings.ReplaceAll(n.raw.Value, "_", ""), 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return 0, n.mismatch("a plain number such as 2.5")
	}
	return number, nil
}

func (n Node) boolean() (bool, error) {
	switch strings.ToLower(n.raw.Value) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, n.mismatch("true or false")
}

func (n Node) duration() (time.Duration, error) {
	duration, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(n.raw.Value, " ", "")))
	if err != nil {
		return 0, n.mismatch("a time with a unit, such as 500us, 20ms, 3s or 5m")
	}
	return duration, nil
}

func (n Node) choice(choices []string) (string, error) {
	text, err := n.Text()
	if err != nil {
		return "", err
	}
	for _, choice := range choices {
		if strings.EqualFold(choice, text) {
			return choice, nil
		}
	}
	return "", n.Errorf("%s cannot be %q; %s", n.key, text, phrase.Suggest(text, choices))
}

// path resolves a file or folder against the file's own folder, and checks that it exists.
func (n Node) path() (string, error) {
	text := n.raw.Value
	if text == "" {
		return "", n.mismatch("a path")
	}
	path := n.Resolve(text)
	_, err := os.Stat(path)
	switch {
	case err == nil, n.source.unbuilt:
		return path, nil
	case !errors.Is(err, fs.ErrNotExist):
		return "", n.Errorf("%s: %w", n.key, err)
	}
	siblings, _ := os.ReadDir(filepath.Dir(path))
	if near, ok := phrase.Nearest(filepath.Base(path), lists.Map(siblings, fs.DirEntry.Name)); ok {
		return "", n.Errorf("%s %q does not exist; did you mean %q?", n.key, text, strings.TrimSuffix(text, filepath.Base(path))+near)
	}
	return "", n.Errorf("%s %q does not exist; paths are relative to %s", n.key, text, n.Dir())
}

// Resolve makes a path from the file absolute. Either slash separates folders,
// so that one file serves every system, and ~ is the home folder.
func (n Node) Resolve(path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(n.Dir(), path)
}
