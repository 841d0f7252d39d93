// Package revision adds an earlier git revision to a plan, so that old and new code
// are measured in the same rounds.
//
// Two runs an hour apart differ by what the machine did in that hour. So the old
// commit is exported into a temporary tree, its suite is read there, and each of its
// contenders joins the case of the new one, with the label revision. From there on
// it is a contender like any other.
//
// The user's repository is only read: checkout, index and list of worktrees stay as
// they are.
package revision

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Attach exports ref into a temporary tree, reads the suite there with load, and
// puts each of its contenders beside the new one, on a runtime named NAME@REF.
// Unless there is an error, the caller runs cleanup once measuring is over.
func Attach(ctx context.Context, plan *suite.Plan, ref string, load func(suitePath string) (*suite.Plan, error)) (cleanup func(), err error) {
	if plan.Builtin {
		return nil, errors.New("--against needs a suite file in a git repository, and this suite is built in; name yours, or make one with orchestrate init")
	}
	top, prefix, err := locate(ctx, plan.Dir)
	if err != nil {
		return nil, err
	}
	if plan.Against, err = resolve(ctx, top, ref); err != nil {
		return nil, err
	}
	temporary, err := os.MkdirTemp("", "orchestrate-against-")
	if err != nil {
		return nil, err
	}
	remove := func() { _ = os.RemoveAll(temporary) }
	tree := filepath.Join(temporary, "tree")

	err = export(ctx, top, plan.Against, tree, filepath.Join(temporary, "index"))
	if err == nil {
		err = shareNodeModules(ctx, plan, top, tree)
	}
	if err == nil {
		err = attachTree(plan, ref, tree, prefix, load)
	}
	if err != nil {
		remove()
		return nil, fmt.Errorf("--against %s: %w", ref, err)
	}
	return remove, nil
}

// attachTree reads the old suite from the folder prefix within tree.
func attachTree(plan *suite.Plan, ref, tree, prefix string, load func(string) (*suite.Plan, error)) error {
	name := filepath.Join(prefix, filepath.Base(plan.Suite.Name))
	if _, err := os.Stat(filepath.Join(tree, name)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist at that revision; commit the suite first, or name a later revision", name)
	}
	if err := shareFixtures(plan, tree, prefix); err != nil {
		return err
	}
	old, err := load(filepath.Join(tree, name))
	if err != nil {
		return fmt.Errorf("the suite at that revision: %w", err)
	}
	if err := checkFixtures(plan, old); err != nil {
		return err
	}
	if pair(plan, old, ref) == 0 {
		return errors.New("no benchmark has the same name, params and runtime at that revision, so there is nothing to compare")
	}
	return nil
}

func checkFixtures(plan, old *suite.Plan) error {
	pinned := map[string]string{}
	for _, fixture := range plan.Fixtures {
		pinned[fixture.Name] = fixture.SHA256
	}
	for _, fixture := range old.Fixtures {
		if digest, shared := pinned[fixture.Name]; shared && digest != fixture.SHA256 {
			return fmt.Errorf("the fixture %s was different then, so old and new would not do the same work; change a fixture in a commit of its own, and compare against that", fixture.Name)
		}
	}
	return nil
}

// pair adds the old contenders that have a new counterpart, and counts them.
func pair(plan, old *suite.Plan, ref string) (paired int) {
	earlier := map[[2]string]suite.Contender{}
	for _, oldCase := range old.Cases {
		for _, contender := range oldCase.Contenders {
			earlier[identity(oldCase, contender)] = contender
		}
	}
	renamed := map[*suite.Runtime]*suite.Runtime{}
	for i, newCase := range plan.Cases {
		var contenders []suite.Contender
		for _, current := range newCase.Contenders {
			if previous, found := earlier[identity(newCase, current)]; found {
				if renamed[current.Runtime] == nil {
					runtime := *previous.Runtime
					runtime.Name, runtime.Labels.Revision = runtime.Name+"@"+ref, ref
					renamed[current.Runtime] = &runtime
				}
				previous.Runtime = renamed[current.Runtime]
				contenders = append(contenders, previous)
				paired++
			}
			contenders = append(contenders, current)
		}
		plan.Cases[i].Contenders = contenders
	}
	var runtimes []*suite.Runtime
	for _, runtime := range plan.Runtimes {
		if previous := renamed[runtime]; previous != nil {
			runtimes = append(runtimes, previous)
		}
		runtimes = append(runtimes, runtime)
	}
	plan.Runtimes = runtimes
	return paired
}

func identity(c suite.Case, contender suite.Contender) [2]string {
	return [2]string{(&schema.Result{Benchmark: c.Benchmark, Params: c.Params}).Key(), contender.Runtime.Name}
}
