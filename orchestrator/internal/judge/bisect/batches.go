package bisect

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/question"
	"github.com/orchestrate/orchestrate/schema"
)

// batches is a step as the scheduler's question. It hands the step the settings' least number of sets at a time.
type batches struct {
	step    Step
	commits []string
	// taken counts the sets that the step has had of each subject.
	taken map[Subject]int
	// fail ends the search, for a fault that is no commit's.
	fail func(error)
}

func subjectOf(benchmark string, params schema.Params, of schema.Labels) Subject {
	return Subject{benchmark, params.String(), labels.Spell(labels.Today(of))}
}

func (b *batches) Wants(evidence question.Evidence) question.Request {
	table, size := labels.Of(evidence.Outline), evidence.Outline.Settings.Processes
	var subjects []Subject
	results := map[Subject][]schema.Result{}
	for _, result := range evidence.Results {
		subject := subjectOf(result.Benchmark, result.Params, table.Labels(result.Runtime))
		if results[subject] == nil {
			subjects = append(subjects, subject)
		}
		results[subject] = append(results[subject], result)
	}
	request := question.Request{Urgency: question.Open, Brief: true, Sets: size}
	for _, subject := range subjects {
		own := question.Evidence{Outline: evidence.Outline, Results: results[subject]}
		taken, begun := b.taken[subject]
		fresh, whole := len(own.Results[0].Processes)-taken, len(own.Active()) == len(b.commits)
		if fresh >= size && whole || !whole && b.step.Wants(subject) {
			for i := range own.Results {
				own.Results[i].Processes = own.Results[i].Processes[min(taken, len(own.Results[i].Processes)):]
			}
			own.Walls = evidence.Walls[max(0, len(evidence.Walls)-size):]
			b.taken[subject], begun, fresh = taken+fresh, true, 0
			series, err := b.seriesOf(subject, own.Analyzed(), table)
			if err != nil {
				b.fail(err)
				return question.Request{}
			}
			b.step.Take(series, own.Spent())
		}
		if whole && !b.step.Glance && (fresh > 0 || b.step.Wants(subject)) {
			for _, result := range own.Results {
				request.Runtimes = append(request.Runtimes, result.Runtime)
			}
			if !begun || fresh > 0 {
				request.Urgency = question.FirstLook
			}
		}
	}
	return request
}

func (b *batches) seriesOf(subject Subject, report *schema.Report, table *labels.Table) (Series, error) {
	series := Series{Subject: subject, TimesNs: map[string][]float64{}, Failures: map[string]string{}}
	withheld := map[string]bool{}
	for _, result := range report.Results {
		if result.Comparison != nil {
			withheld[result.Comparison.Withheld] = true
		}
	}
	for _, commit := range b.commits {
		at := slices.IndexFunc(report.Results, func(r schema.Result) bool { return table.Labels(r.Runtime).Revision == Short(commit) })
		if at < 0 {
			series.Failures[commit] = lacksBenchmark
			continue
		}
		result := report.Results[at]
		switch doubt := slices.IndexFunc(result.Warnings, func(w schema.Warning) bool { return withheld[w.Code] }); {
		case result.Status.Broken() && blamesTheDisk(result.Reason+result.Output):
			return series, errors.New(Short(commit) + " could not be measured for lack of disk space; free some, and go on with --resume: " + result.Reason)
		case result.Status == schema.StatusUnchanged:
			series.Unchanged = true
		case result.Status != schema.StatusOK:
			series.Failures[commit] = cmp.Or(result.Reason, "it gave no samples")
		case result.Summary == nil: // Another commit has failed first.
		case doubt < 0:
			series.TimesNs[commit] = result.Summary.ProcessTimesNs
		case result.Warnings[doubt].Code != "unsettled": // Another batch may settle.
			series.Failures[commit] = result.Warnings[doubt].Message
		}
	}
	return series, nil
}

// blamesTheDisk goes by words, since the fault is mostly a compiler's. Stepping over such a commit would hide a good one.
func blamesTheDisk(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "no space left on device") || strings.Contains(text, "disk quota exceeded") || strings.Contains(text, "not enough space on the disk")
}
