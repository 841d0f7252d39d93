package generator

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

const (
	maxResponseBytes = 16 << 20
	// staleAfter is the idle time after which a server may have closed a connection, through no fault of its own.
	staleAfter = 500 * time.Millisecond
)

var errNoListener = errors.New("it accepts no connection")

// connection speaks HTTP/1.1, one request at a time. It connects when it has to.
type connection struct {
	target *Target
	socket net.Conn
	// limit lies between socket and reader, and bounds each response.
	limit    io.LimitedReader
	reader   bufio.Reader
	body     bytes.Buffer
	lastUsed time.Time
}

// exchange returns a response whose body is valid until the next one.
func (c *connection) exchange(request *Request) (response, error) {
	now := time.Now()
	stale := c.socket != nil && now.Sub(c.lastUsed) > staleAfter
	c.lastUsed = now
	err := c.begin(request, now.Add(c.target.Timeout))
	if err != nil && stale && !errors.Is(err, os.ErrDeadlineExceeded) {
		c.close()
		err = c.begin(request, now.Add(c.target.Timeout))
	}
	var got response
	if err == nil {
		if got, err = c.read(request); err == nil {
			return got, nil
		}
	}
	c.close()
	name := request.Method + " " + request.Path
	if timeout, is := errors.AsType[net.Error](err); is && timeout.Timeout() {
		return got, &Fault{TimedOut: true, Text: fmt.Sprintf("%s got no response in %v; if it is that slow, raise --timeout", name, c.target.Timeout)}
	}
	if errors.Is(err, errNoListener) {
		return got, err
	}
	if c.limit.N <= 0 {
		return got, &Fault{Text: fmt.Sprintf("the response to %s is longer than the limit of %d MiB", name, maxResponseBytes>>20)}
	}
	// The cause of a network error is kept without its ports, which differ every time.
	if network, is := errors.AsType[*net.OpError](err); is {
		err = network.Err
	}
	return got, fmt.Errorf("%s got no whole response: %w", name, err)
}

// begin sends a request and waits for the first byte of the response.
func (c *connection) begin(request *Request, deadline time.Time) error {
	if c.socket == nil {
		socket, err := (&net.Dialer{Deadline: deadline}).Dial("tcp4", "127.0.0.1:"+strconv.Itoa(c.target.Port))
		if err != nil {
			return fmt.Errorf("%w: %w", errNoListener, errors.Unwrap(err))
		}
		c.socket, c.limit.R = socket, socket
		c.reader.Reset(&c.limit)
	}
	c.limit.N = maxResponseBytes
	_ = c.socket.SetDeadline(deadline) // It fails only where writing does too.
	if _, err := c.socket.Write(request.Wire); err != nil {
		return err
	}
	_, err := c.reader.Peek(1)
	return err
}

var headRequest = &http.Request{Method: http.MethodHead}

func (c *connection) read(request *Request) (response, error) {
	var asked *http.Request
	if request.Method == http.MethodHead {
		asked = headRequest
	}
	head, err := http.ReadResponse(&c.reader, asked)
	for err == nil && head.StatusCode < http.StatusOK {
		head, err = http.ReadResponse(&c.reader, asked)
	}
	if err != nil {
		return response{}, err
	}
	c.body.Reset()
	if _, err := c.body.ReadFrom(head.Body); err != nil {
		return response{}, err
	}
	if c.limit.N <= 0 {
		return response{}, io.ErrUnexpectedEOF
	}
	if head.Close {
		c.close()
	}
	return response{status: head.StatusCode, body: c.body.Bytes(), zipped: head.Header.Get("Content-Encoding") == "gzip"}, nil
}

func (c *connection) close() {
	if c.socket != nil {
		_ = c.socket.Close()
		c.socket = nil
	}
}
