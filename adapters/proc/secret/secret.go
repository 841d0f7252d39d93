// Package secret keeps the values of inherited variables out of what is saved or shown.
// Nobody can tell which of them are secret, so all are hidden but those that are
// plainly not. It is not an API.
package secret

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

// Shorter values would be found in any text.
const shortestValue, shortestPassword = 8, 4

var (
	passwordName = regexp.MustCompile(`(?i)(key|token|secret|pass(word|wd|phrase)?|[a-z_.]pwd|auth|credentials?|_pin)$`)
	// publicName matches what shells and CI systems set to words that any message may hold.
	publicName = regexp.MustCompile(`(?i)^(_|LANG|LANGUAGE|LC_\w+|\w*TERM|USER|USERNAME|LOGNAME|HOSTNAME|\w*_VERSION|NODE_ENV|npm_(package_name|lifecycle_event)|` +
		`GITHUB_(ACTION|ACTOR|EVENT_NAME|JOB|WORKFLOW|SHA|REPOSITORY(_OWNER)?|(BASE_|HEAD_)?REF(_NAME)?|SERVER_URL)|CI_(JOB|PROJECT|COMMIT_REF)_(NAME|PATH))$`)
	// A program may quote a part of a value: the password in a URL, or one of several options.
	urlUser = regexp.MustCompile(`://([^/\s:@]*)(?::(\S+))?@`)
	option  = regexp.MustCompile(`([\w.-]+)"?\s*[=:]\s*("[^"]*"|'[^']*'|[^\s;&,"'=:/]+[^\s;&,"']*)`)
)

// Set maps each text that is hidden to what is shown in its place.
type Set map[string]string

// Of gives what must be hidden in all that a runtime's processes print.
func Of(runtime adapters.Runtime) Set {
	set := Set{}
	folder, _ := os.Getwd()
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		// What a suite states is in the report already.
		if stated, found := runtime.Env[name]; !found || stated != value {
			set.addVariable(name, strings.TrimSpace(value), folder)
		}
	}
	for _, name := range runtime.Secrets {
		set.add(os.Getenv(name), 1, "[secret]")
	}
	return set
}

// Hide is for text that belongs to no runtime, such as a compiler's.
func Hide(text string) string { return Of(adapters.Runtime{}).Hide(text) }

func (s Set) addVariable(name, value, folder string) {
	shown := "[$" + name + "]"
	switch _, notNumber := strconv.ParseFloat(value, 64); {
	case isPath(value):
	case passwordName.MatchString(name):
		s.addPassword(value, shown)
	case notNumber != nil && !publicName.MatchString(name) && !strings.Contains(folder, value):
		s.add(value, shortestValue, shown)
	}
	if strings.Contains(value, "\n") {
		for line := range strings.Lines(value) {
			s.add(strings.TrimSpace(line), shortestValue, shown)
		}
	}
	for _, match := range urlUser.FindAllStringSubmatch(value, -1) {
		decoded, _ := url.PathUnescape(match[2])
		s.addPassword(match[2], shown)
		s.addPassword(decoded, shown)
		if match[2] == "" { // Then the user may be a token.
			s.add(match[1], shortestValue, shown)
		}
	}
	for _, match := range option.FindAllStringSubmatch(value, -1) {
		if passwordName.MatchString("_" + match[1]) {
			s.addPassword(strings.Trim(match[2], `"'`), shown)
		}
	}
}

func (s Set) addPassword(value, shown string) {
	if _, notSwitch := strconv.ParseBool(value); notSwitch != nil {
		s.add(value, shortestPassword, shown)
	}
}

// add also hides text as it looks between quotes and in a URL.
func (s Set) add(text string, shortest int, shown string) {
	if len(text) < shortest {
		return
	}
	quoted := strconv.Quote(text)
	for _, form := range []string{text, quoted[1 : len(quoted)-1], url.QueryEscape(text)} {
		s[form] = shown
	}
}

// isPath is true of a path on this machine, or a list of them. Without those no stack trace could be read.
func isPath(value string) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(value, ".:;"), string(filepath.ListSeparator))
	for path := first; filepath.IsAbs(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Stat(path); err == nil {
			return true
		}
	}
	return false
}

// Longest is the length of the longest text that is hidden.
func (s Set) Longest() (length int) {
	for text := range s {
		length = max(length, len(text))
	}
	return length
}

// Hide returns text as valid UTF-8 without secrets.
func (s Set) Hide(text string) string { return s.Excerpt(text, 0, len(text)) }

// Excerpt returns text[from:to] as Hide does. A secret that either end cuts is hidden too.
func (s Set) Excerpt(text string, from, to int) string {
	type span struct {
		start, end int
		shown      string
	}
	var spans []span
	for secret, shown := range s {
		for at := 0; ; {
			found := strings.Index(text[at:], secret)
			if found < 0 {
				break
			}
			at += found + len(secret)
			spans = append(spans, span{at - len(secret), at, shown})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var excerpt strings.Builder
	for _, hidden := range spans {
		if hidden.end > from && hidden.start < to {
			excerpt.WriteString(text[from:max(from, hidden.start)] + hidden.shown)
			from = hidden.end
		}
	}
	return strings.ToValidUTF8(excerpt.String()+text[min(from, to):to], "\uFFFD")
}
