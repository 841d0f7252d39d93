package schedule

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

func newReport(ctx context.Context, plan *suite.Plan, toolVersion string) *schema.Report {
	report := plan.Outline()
	report.Format, report.Version, report.ToolVersion = schema.Format, schema.Version, toolVersion
	report.StartedAt, report.Suite, report.Warnings = time.Now().UTC(), &plan.Suite, plan.Warnings
	report.Machines, report.Sources = []schema.Machine{usage.Machine()}, plan.Texts()
	if !plan.Builtin {
		report.Git = gitState(ctx, plan.Dir, plan.Against)
	}
	return report
}

// gitState is nil outside a repository.
func gitState(ctx context.Context, dir, against string) *schema.Git {
	commit, commitErr := git.Run(ctx, dir, "rev-parse", "--verify", "HEAD")
	changes, changesErr := git.Run(ctx, dir, "status", "--porcelain", "--untracked-files=no")
	if errors.Join(commitErr, changesErr) != nil {
		return nil
	}
	return &schema.Git{Commit: strings.TrimSpace(commit), Dirty: changes != "", Against: against}
}

func environmentWarnings(runtimes []*suite.Runtime) []schema.Warning {
	warnings := inheritedInfluences(runtimes)
	for _, r := range runtimes {
		for _, name := range r.Secrets {
			if os.Getenv(name) == "" {
				warnings = append(warnings, schema.Warning{
					Code:    "unset-secret",
					Message: fmt.Sprintf("runtime %s names the secret %s, which is not set", r.Name, name),
					Advice:  "the times can be used if the benchmark does not need it. Check its spelling before you share the report: a secret under another name is not hidden",
				})
			}
		}
	}
	return warnings
}

// inheritedInfluences warns, by name only, of variables that change a runtime's
// speed although the suite does not mention them.
func inheritedInfluences(runtimes []*suite.Runtime) []schema.Warning {
	var names []string
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		matches := func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		}
		if value != "" && slices.ContainsFunc(runtimes, func(r *suite.Runtime) bool {
			_, stated := r.Env[name]
			return !stated && slices.ContainsFunc(r.Via.Influences, matches)
		}) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	return []schema.Warning{{
		Code:    "inherited-env",
		Message: fmt.Sprintf("the environment sets %s, which can change the results", strings.Join(names, ", ")),
		Advice:  "the times hold only with these variables. Unset them, or state them in the runtime's env so that the report records their values",
	}}
}
