package revision

import (
	"context"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
)

// Trailer is the value of a line "Key: value" in a commit's message.
type Trailer struct{ Commit, Value string }

// Trailers finds those with a key in the commits that HEAD has and base lacks. It reads
// every line, since squashing leaves trailers in the middle of a message.
func Trailers(ctx context.Context, dir, base, key string) ([]Trailer, error) {
	commit, err := resolve(ctx, dir, base)
	if err != nil {
		return nil, err
	}
	span := []string{commit + "..HEAD"}
	if _, err := git.Run(ctx, dir, "merge-base", commit, "HEAD"); err != nil {
		// A shallow clone cannot tell which older commits the base has too.
		span = []string{"--max-count=1", "HEAD"}
	}
	log, err := git.Run(ctx, dir, append(append([]string{"log", "--no-show-signature", "--encoding=UTF-8", "-z", "--format=%H%n%B"}, span...), "--")...)
	var trailers []Trailer
	for entry := range strings.SplitSeq(log, "\x00") {
		hash, message, _ := strings.Cut(entry, "\n")
		for line := range strings.Lines(message) {
			if name, value, found := strings.Cut(line, ":"); found && strings.EqualFold(name, key) {
				trailers = append(trailers, Trailer{hash, strings.TrimSpace(value)})
			}
		}
	}
	return trailers, err
}
