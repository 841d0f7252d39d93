// Package nettrace reads the events of a .NET trace. It is not an API.
//
// It knows versions 4 and 5 of the format, which EventPipeFormat.md in
// microsoft/perfview describes: a header, then blocks of metadata, stacks and events.
package nettrace

import (
	"bytes"
	"errors"
	"fmt"
)

const (
	magic          = "Nettrace\x14\x00\x00\x00!FastSerialization.1"
	beginObject    = 5
	newestVersion  = 5
	compressedFlag = 1
)

// The bits that say which fields an event's header has. The others are as in the event before.
const (
	hasMetadata = 1 << iota
	hasSequence
	hasThread
	hasStack
	hasActivity
	hasRelatedActivity
	_
	hasSize
)

var errCut = errors.New("the trace is cut short")

// Kind tells events apart.
type Kind struct {
	Provider string
	ID       uint32
}

// Event is one record of a trace.
type Event struct {
	Kind
	// Stack holds code addresses, the innermost first.
	Stack   []uint64
	Payload Fields
}

type reader struct {
	pointerSize int
	kinds       map[uint64]Kind
	stacks      map[uint64][]uint64
	events      []Event
}

// Read returns the events of a whole trace, which are not in order of time.
func Read(trace []byte) ([]Event, error) {
	if !bytes.HasPrefix(trace, []byte(magic)) {
		return nil, errors.New("the trace is not in a known version of the nettrace format")
	}
	r := reader{kinds: map[uint64]Kind{}, stacks: map[uint64][]uint64{}}
	in := Fields{rest: trace[len(magic):]}
	for in.byte() == beginObject {
		in.Skip(2 + 4) // The tags that open its type, and the version.
		leastVersion := in.Uint32()
		name := string(in.take(int(in.Uint32())))
		in.Skip(1)
		if leastVersion > newestVersion {
			return nil, fmt.Errorf("the trace needs a reader for version %d of the nettrace format", leastVersion)
		}
		if name == "Trace" {
			in.Skip(32) // The clock.
			r.pointerSize = int(in.Uint32())
			in.Skip(12)
		} else {
			size := int(in.Uint32())
			in.Skip(-(len(trace) - len(in.rest)) & 3)
			if err := r.readBlock(name, Fields{rest: in.take(size)}); err != nil {
				return nil, err
			}
		}
		in.Skip(1)
	}
	return r.events, in.Err()
}

func (r *reader) readBlock(name string, block Fields) error {
	switch name {
	case "StackBlock":
		return r.readStacks(block)
	case "MetadataBlock":
		return r.readEvents(block, func(event Event) {
			id := uint64(event.Payload.Uint32())
			r.kinds[id] = Kind{Provider: event.Payload.Text(), ID: event.Payload.Uint32()}
		})
	case "EventBlock":
		return r.readEvents(block, func(event Event) { r.events = append(r.events, event) })
	}
	return nil
}

// readStacks may overwrite earlier ones, since their numbers start again after a sequence point.
func (r *reader) readStacks(block Fields) error {
	first, count := uint64(block.Uint32()), uint64(block.Uint32())
	for id := first; id < first+count && !block.cut; id++ {
		var stack []uint64
		for addresses := (Fields{rest: block.take(int(block.Uint32()))}); len(addresses.rest) > 0; {
			if r.pointerSize == 4 {
				stack = append(stack, uint64(addresses.Uint32()))
			} else {
				stack = append(stack, addresses.Uint64())
			}
		}
		r.stacks[id] = stack
	}
	return block.Err()
}

func (r *reader) readEvents(block Fields, visit func(Event)) error {
	headerSize, flags := block.uint16(), block.uint16()
	block.Skip(int(headerSize) - 4)
	if flags&compressedFlag == 0 && !block.cut {
		return errors.New("the trace has uncompressed events, which no known runtime writes")
	}
	var kind, stack, size uint64
	for len(block.rest) > 0 {
		has := block.byte()
		if has&hasMetadata != 0 {
			kind = block.varint()
		}
		if has&hasSequence != 0 {
			block.skipVarints(3)
		}
		if has&hasThread != 0 {
			block.skipVarints(1)
		}
		if has&hasStack != 0 {
			stack = block.varint()
		}
		block.skipVarints(1) // The time.
		if has&hasActivity != 0 {
			block.Skip(16)
		}
		if has&hasRelatedActivity != 0 {
			block.Skip(16)
		}
		if has&hasSize != 0 {
			size = block.varint()
		}
		visit(Event{Kind: r.kinds[kind], Stack: r.stacks[stack], Payload: Fields{rest: block.take(int(size))}})
	}
	return block.Err()
}
