package service

import (
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"

	"github.com/orchestrate/orchestrate/adapters/proc/box"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/adapters/service/generator"
)

// generatorShare is the part of the CPUs that sends requests.
const generatorShare = 4

// divide gives the generator the last CPUs, and the server the rest unless it has a box.
// They overlap only where there are too few.
func divide(server box.Box, cpus []int) (_, generator box.Box) {
	own := max(1, min(len(cpus)/generatorShare, len(cpus)-len(server.CPUs)))
	if len(server.CPUs) == 0 {
		server.CPUs = cpus[:max(1, len(cpus)-own)]
	}
	return server, box.Box{CPUs: cpus[len(cpus)-own:]}
}

// sender is our end of a generator.
type sender struct {
	group   *child.Group
	cmd     *exec.Cmd
	orders  *gob.Encoder
	replies *gob.Decoder
	usage   *usage.Tree
}

func newSender(within box.Box) (*sender, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s := &sender{cmd: exec.Command(self, generator.Argument)}
	// What the user has set for a server in Go is not meant for us.
	s.cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", len(within.CPUs)), "GODEBUG=")
	s.cmd.Stderr = os.Stderr
	orders, err := s.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.orders, s.replies = gob.NewEncoder(orders), gob.NewDecoder(replies)
	if s.group, err = child.NewGroup(); err != nil {
		return nil, err
	}
	if err = within.Start(s.cmd, s.group.Start); err == nil {
		s.usage, err = usage.Follow(s.cmd.Process.Pid)
	}
	if err != nil {
		s.close()
		return nil, fmt.Errorf("starting the load generator: %w", err)
	}
	return s, nil
}

func (s *sender) ask(ctx context.Context, order generator.Order) (reply generator.Reply, err error) {
	defer context.AfterFunc(ctx, s.group.Kill)()
	if err = s.orders.Encode(order); err == nil {
		err = s.replies.Decode(&reply)
	}
	switch {
	case ctx.Err() != nil:
		return reply, context.Cause(ctx)
	case err != nil:
		return reply, fmt.Errorf("the load generator was ended: %w", err)
	case reply.Fault != nil:
		return reply, reply.Fault
	}
	return reply, nil
}

func (s *sender) close() {
	s.group.Close()
	_ = s.cmd.Wait() // It was just killed.
	if s.usage != nil {
		s.usage.Close()
	}
}
