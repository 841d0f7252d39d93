package benchmarkdotnet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// jobSettings are what harness/Job.cs makes of a BenchmarkDotNet job.
type jobSettings struct {
	ID, Key, OwnLoop string
	Env, Unapplied   []string
	Invocations      int64
	Cold             bool

	// label tells it from the method's other jobs, if there are any.
	label string
	// passedOver is what jobs asked for that differ from this one only in what cannot be applied.
	passedOver []string
	// inCode are calls that set up a job where no attribute shows it.
	inCode []string
}

// distinctJobs leaves one of the jobs that would be measured alike: the one that is met best.
func distinctJobs(all []jobSettings) []jobSettings {
	var jobs []jobSettings
	for _, job := range all {
		i := slices.IndexFunc(jobs, func(other jobSettings) bool { return other.Key == job.Key })
		if i < 0 {
			jobs = append(jobs, job)
			continue
		}
		passedOver := jobs[i].passedOver
		if len(job.Unapplied) < len(jobs[i].Unapplied) {
			job, jobs[i] = jobs[i], job
		}
		jobs[i].passedOver = append(passedOver, job.Unapplied...)
	}
	for i := range jobs {
		if len(jobs) > 1 {
			jobs[i].label = cmp.Or(jobs[i].ID, jobs[i].summary())
		}
	}
	return jobs
}

// summary names a job that has no name. The values of its own variables may be secret.
func (j *jobSettings) summary() string {
	var words []string
	for _, entry := range j.Env {
		setting, ofRuntime := strings.CutPrefix(entry, "DOTNET_")
		if !ofRuntime {
			setting, _, _ = strings.Cut(entry, "=")
		}
		words = append(words, strings.Replace(setting, "=", ":", 1))
	}
	if j.Cold {
		words = append(words, "cold")
	}
	if j.Invocations > 1 {
		words = append(words, fmt.Sprint("invocations:", j.Invocations))
	}
	return cmp.Or(strings.Join(words, ","), "default")
}

// notes say what the row ran without. Only BenchmarkDotNet's own loop forces collections.
func (j *jobSettings) notes(ownLoop bool) []schema.Warning {
	unapplied := slices.DeleteFunc(slices.Clone(j.Unapplied), func(setting string) bool { return ownLoop && setting == "Force=True" })
	var notes []schema.Warning
	add := func(format string, settings []string, advice string) {
		if len(settings) > 0 {
			list := strings.Join(slices.Compact(slices.Sorted(slices.Values(settings))), ", ")
			notes = append(notes, schema.Warning{Code: "job-not-applied", Message: fmt.Sprintf(format, list), Advice: advice})
		}
	}
	const listRuntimes = "To compare runtimes, list them in the suite; to compare versions of the code, use --against."
	add("it ran without what its job asks for: %s", unapplied, listRuntimes)
	add("its other jobs were not run: %s", j.passedOver, listRuntimes)
	add("the project sets up a job in code that did not run: %s", j.inCode, "Name that configuration in a [Config] attribute, or give the runtime an env.")
	return notes
}
