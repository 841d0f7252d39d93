package child

import (
	"context"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

// coverageTime is how long a process may take to write down what it ran.
const coverageTime = 10 * time.Second

// Coverage has a runtime tell which functions of its source files a watched process ran.
type Coverage struct {
	// Ask changes the command so that it writes into a folder as it ends.
	Ask func(command *Command, dir string)
	// Read gives the Parts of a watch.Seen, or none if it is in any doubt.
	Read func(dir string) map[string]string
}

// covered is a process that has a folder for its coverage for as long as it lives.
type covered struct {
	*process
	read func()
}

func startCovered(ctx context.Context, job adapters.Job, command Command) (adapters.Process, error) {
	dir, remove, err := cache.Scratch("coverage")
	if err != nil {
		return nil, err
	}
	command.Coverage.Ask(&command, dir)
	command.Teardown = max(command.Teardown, coverageTime)
	p, err := start(ctx, job, command)
	if err != nil {
		remove()
		return nil, err
	}
	return covered{p, func() {
		defer remove()
		command.Watch.Parts = command.Coverage.Read(dir)
	}}, nil
}

func (c covered) Close() adapters.Exit {
	defer c.read()
	return c.process.Close()
}
