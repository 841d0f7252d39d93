package discover

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// runBuilds runs each build command once in each tree. They take turns, since two
// commands in one folder may write the same files.
func runBuilds(ctx context.Context, listings []*listing, progress Progress) {
	outcomes := map[[2]string]error{}
	for _, l := range listings {
		if l.Build == "" || l.Err != nil {
			continue
		}
		step := [2]string{l.Dir, l.Build}
		if _, done := outcomes[step]; !done {
			tell(progress, "running "+l.Build+l.revision())
			outcomes[step] = runBuild(ctx, l.job, l.Build)
		}
		l.Err = outcomes[step]
	}
}

// runBuild has no time limit, as a first build may fetch much. The runtime's toolchain
// comes first on its PATH, so that one in our cache serves too.
func runBuild(ctx context.Context, job adapters.Job, line string) error {
	command := child.Command{Path: "sh", Args: []string{"-c", line}}
	if runtime.GOOS == "windows" {
		command = child.Command{Path: "cmd", Args: []string{"/C", line}}
	}
	if job.Toolchain.Path != "" {
		command.Env = []string{"PATH=" + filepath.Dir(job.Toolchain.Path) + string(os.PathListSeparator) + os.Getenv("PATH")}
	}
	job.Timeout = 0
	if output, err := child.Run(ctx, job, command); err != nil {
		return &adapters.Failure{Err: fmt.Errorf("the build %q failed: %w", line, err), Output: output}
	}
	return nil
}
