package usage

import (
	"errors"
	"fmt"
)

// ErrEnded is returned for a tree whose root is no longer running.
var ErrEnded = errors.New("the process has ended")

// Tree follows a process and its descendants. One that was once seen stays in
// the tree when its parent ends.
type Tree struct {
	root      *member
	members   map[int]*member
	newcomers *newcomers
	ledger    ledger
	// branched is true once the root is known to have had a child.
	branched bool
}

// Follow starts following the process pid.
func Follow(pid int) (*Tree, error) {
	root := openMember(pid)
	tree := &Tree{root: root, members: map[int]*member{pid: root}, newcomers: watchNewcomers()}
	if _, err := tree.Read(); err != nil {
		tree.Close()
		return nil, fmt.Errorf("process %d: %w", pid, err)
	}
	return tree, nil
}

// Read returns the usage since the last Read, or since Follow.
func (t *Tree) Read() (Usage, error) {
	t.adopt(t.newcomers.parents())
	accounts := make(map[int]account, len(t.members))
	for pid, process := range t.members {
		account, err := process.read()
		switch {
		case process == t.root && (err != nil || process.ended):
			return Usage{}, errors.Join(ErrEnded, err)
		case err != nil:
			process.close()
			delete(t.members, pid)
		default:
			accounts[pid] = account
		}
	}
	t.branched = t.branched || len(accounts) > 1 || t.root.hadChildren
	return t.ledger.advance(accounts), nil
}

// adopt takes in the processes that descend from a member.
func (t *Tree) adopt(parents map[int]int) {
	for grown := true; grown; {
		grown = false
		for pid, parent := range parents {
			if t.members[parent] != nil && t.members[pid] == nil {
				t.members[pid], grown = openMember(pid), true
			}
		}
	}
}

// Close releases the tree's files. The processes go on.
func (t *Tree) Close() {
	for _, process := range t.members {
		process.close()
	}
	t.newcomers.close()
}

// Everyone follows the CPU time of all the processes that we can see. Its first
// Read covers their whole lives.
type Everyone struct{ ledger ledger }

// Read returns the CPU time used since the last Read.
func (e *Everyone) Read() (cpuNs float64, err error) {
	accounts, err := readEveryone()
	if err != nil {
		return 0, fmt.Errorf("listing processes: %w", err)
	}
	return e.ledger.advance(accounts).CPUNs, nil
}
