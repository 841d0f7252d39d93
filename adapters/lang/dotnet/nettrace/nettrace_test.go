package nettrace

import (
	"encoding/binary"
	"slices"
	"testing"
)

// withBlock appends an object of version 2 to a trace.
func withBlock(trace []byte, name, content string) []byte {
	trace = binary.LittleEndian.AppendUint32(append(trace, 5, 5, 1, 2, 0, 0, 0, 2, 0, 0, 0), uint32(len(name)))
	trace = binary.LittleEndian.AppendUint32(append(append(trace, name...), 6), uint32(len(content)))
	return append(append(append(trace, make([]byte, -len(trace)&3)...), content...), 6)
}

func TestRead(t *testing.T) {
	const header = "\x04\x00\x01\x00"
	trace := withBlock([]byte(magic), "MetadataBlock", header+"\x80\x00\x0c"+"\x01\x00\x00\x00P\x00\x00\x00\x0a\x00\x00\x00")
	trace = withBlock(trace, "StackBlock", "\x01\x00\x00\x00\x01\x00\x00\x00"+"\x08\x00\x00\x00\x2a\x00\x00\x00\x00\x00\x00\x00")
	// The second event takes its kind, stack and size from the first.
	trace = append(withBlock(trace, "EventBlock", header+"\x89\x01\x01\x00\x04\x07\x00\x00\x00"+"\x00\x05\x08\x00\x00\x00"), 1)
	events, err := Read(trace)
	if err != nil || len(events) != 2 {
		t.Fatalf("got %v and %v", events, err)
	}
	for i, event := range events {
		if event.Kind != (Kind{"P", 10}) || !slices.Equal(event.Stack, []uint64{42}) || event.Payload.Uint32() != uint32(7+i) {
			t.Errorf("event %d is %+v", i, event)
		}
	}
	for length := range len(trace) {
		if _, err := Read(trace[:length]); err == nil {
			t.Errorf("the first %d of %d bytes pass for a trace", length, len(trace))
		}
	}
}
