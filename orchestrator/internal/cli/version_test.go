package cli

import (
	"regexp"
	"testing"
)

func TestABuildWithoutAStampNamesTheReleaseBefore(t *testing.T) {
	since := regexp.MustCompile(`(?m)^## Since (\S+)`).FindStringSubmatch(textOf(t, repository+"/CHANGELOG.md"))
	if since == nil || since[1] != lastRelease {
		t.Errorf("the changelog begins with %q, and the last release is %s", since, lastRelease)
	}
}
