package eventpipe

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
)

// The diagnostics protocol is described in ipc-protocol.md of dotnet/diagnostics.
const (
	magic      = "DOTNET_IPC_V1\x00"
	headerSize = len(magic) + 6

	eventPipeCommands = 2
	stopTracing       = 1
	collectTracing2   = 3
	failed            = 0xff

	bufferMegabytes = 256
	nettraceFormat  = 1
	withRundown     = 1
	verbose         = 5
)

var order = binary.LittleEndian

// provider is a source of events, and the keywords that pick among them.
type provider struct {
	name     string
	keywords uint64
}

// session is a trace that a runtime is sending.
type session struct {
	port  port
	id    uint64
	done  chan struct{}
	trace []byte
	err   error
}

func startSession(ctx context.Context, port port, source provider) (*session, error) {
	request := order.AppendUint32(order.AppendUint32(nil, bufferMegabytes), nettraceFormat)
	request = order.AppendUint32(append(request, withRundown), 1) // One provider follows.
	request = order.AppendUint32(order.AppendUint64(request, source.keywords), verbose)
	name := utf16.Encode([]rune(source.name + "\x00"))
	request, _ = binary.Append(order.AppendUint32(request, uint32(len(name))), order, name)
	stream, id, err := command(ctx, port, collectTracing2, order.AppendUint32(request, 0)) // It has no filter.
	if err != nil {
		return nil, err
	}
	s := &session{port: port, id: id, done: make(chan struct{})}
	// The stream ends with the session, or with the process.
	go func() {
		s.trace, s.err = io.ReadAll(stream)
		_ = stream.Close()
		close(s.done)
	}()
	return s, nil
}

// stop returns the trace, which ends with the rundown: the addresses of all methods.
func (s *session) stop(ctx context.Context) ([]byte, error) {
	stream, _, err := command(ctx, s.port, stopTracing, order.AppendUint64(nil, s.id))
	if err != nil {
		return nil, err
	}
	_ = stream.Close()
	select {
	case <-s.done:
		return s.trace, s.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// command returns the connection, on which more may follow, and the session that the answer names.
func command(ctx context.Context, port port, id byte, payload []byte) (io.ReadCloser, uint64, error) {
	stream, err := port.open(ctx)
	if err != nil {
		return nil, 0, err
	}
	defer context.AfterFunc(ctx, func() { _ = stream.Close() })()
	header := append(order.AppendUint16([]byte(magic), uint16(headerSize+len(payload))), eventPipeCommands, id, 0, 0)
	answer := make([]byte, headerSize+8)
	if _, err = stream.Write(append(header, payload...)); err == nil {
		_, err = io.ReadFull(stream, answer)
	}
	// A refusal is shorter, and holds a code.
	if answer[headerSize-3] == failed {
		err = fmt.Errorf("the runtime refused to trace, with the code %#x", order.Uint32(answer[headerSize:]))
	}
	if err != nil {
		return nil, 0, errors.Join(context.Cause(ctx), err, stream.Close())
	}
	return stream, order.Uint64(answer[headerSize:]), nil
}
