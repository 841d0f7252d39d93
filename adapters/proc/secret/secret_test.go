package secret_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/secret"
)

func TestWhatIsHidden(t *testing.T) {
	folder := t.TempDir()
	for _, c := range []struct{ name, value, text, want string }{
		{"DB_URL", "postgres://app:hunter2@db/shop", "no route to postgres://app:hunter2@db/shop!", "no route to [$DB_URL]!"},
		{"DB_URL", "postgres://app:p%40ss@db/shop", "bad password p@ss", "bad password [$DB_URL]"},
		{"REMOTE", "https://tok3n-tok3n@example.com", "as tok3n-tok3n", "as [$REMOTE]"},
		{"JAVA_TOOL_OPTIONS", "-Xmx1g -Dhttps.proxyPassword=hunter2", "[-Xmx1g, -Dhttps.proxyPassword=hunter2]", "[-Xmx1g, -Dhttps.proxyPassword=[$JAVA_TOOL_OPTIONS]]"},
		{"CONNECTION", "Server=db;Pwd='a b c';", "login a b c", "login [$CONNECTION]"},
		{"SETTINGS", `{"user": "app", "api_key": "k3y-k3y"}`, "sent k3y-k3y", "sent [$SETTINGS]"},
		{"HOOK", "https://example.com/in?token=abcd&x=1", "abcd", "[$HOOK]"},
		{"ANYTHING", "correcthorse", "correcthorsecorrecthorse", "[$ANYTHING][$ANYTHING]"},
		{"ANYTHING", `say "a\b" now`, `"say \"a\\b\" now"`, `"[$ANYTHING]"`},
		{"ANYTHING", "/no-such-top/T0/B0", "/no-such-top/T0/B0", "[$ANYTHING]"},
		{"PEM", "first line\r\nsecond line\r\n", "> second line", "> [$PEM]"},
		{"PGPASSWORD", "1234", "tried 1234", "tried [$PGPASSWORD]"},
		{"GITHUB_TOKEN", "abcdefgh", "abcdefgh", "[$GITHUB_TOKEN]"},

		{"SIZE", "10000000", "10000000", "10000000"},
		{"KEY_COUNT", "1000", "1000", "1000"},
		{"USE_AUTH", "true", "true", "true"},
		{"MODE", "fast", "fast", "fast"},
		{"GITHUB_JOB", "benchmarks", "no benchmarks", "no benchmarks"},
		{"OUT", folder + "/later", folder + "/later/a.go:3", folder + "/later/a.go:3"},
		{"PART", "adapters", "in adapters", "in adapters"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv(c.name, c.value)
			if got := secret.Hide(c.text); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestASuiteHasTheLastWord(t *testing.T) {
	t.Setenv("REGION", "north-west")
	t.Setenv("CODE", "42")
	set := secret.Of(adapters.Runtime{Env: map[string]string{"REGION": "north-west"}, Secrets: []string{"CODE"}})
	if got := set.Hide("north-west 42"); got != "north-west [secret]" {
		t.Errorf("got %q", got)
	}
}

// Secrets are in capitals here, and overlap or hold each other.
func TestNoPartOfASecretIsInAnExcerpt(t *testing.T) {
	set := secret.Set{"ABCD": "*", "CDEF": "*", "BC": "*"}
	words := []string{"ABCD", "CDEF", "ABCDEF", "BC", "x", "yz"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text string
		for range 6 {
			text += words[random.IntN(len(words))]
		}
		from := random.IntN(len(text))
		to := from + random.IntN(len(text)-from+1)
		want := regexp.MustCompile("[A-F]").ReplaceAllString(text[from:to], "")
		if got := set.Excerpt(text, from, to); strings.ReplaceAll(got, "*", "") != want {
			t.Fatalf("%q[%d:%d] gave %q", text, from, to, got)
		}
	}
}
