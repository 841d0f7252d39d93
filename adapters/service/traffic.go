package service

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/adapters/service/generator"
	"github.com/orchestrate/orchestrate/schema"
)

// RateParam is the param that gives requests a second.
const RateParam = "rate"

const (
	maxRate        = 1_000_000
	maxConnections = 10_000
	maxBodyBytes   = 16 << 20
	// host has no port, so that a response which quotes it is the same from every server.
	host = "127.0.0.1"
)

var headerLine = regexp.MustCompile("^([\\w!#$%&'*+.^`|~-]+):[ \t]*([^\r\n]*)$")

// RateOf is 0 if the params leave the rate to be chosen.
func RateOf(params schema.Params) (float64, error) {
	for _, param := range params {
		if param.Name != RateParam {
			continue
		}
		if rate, err := strconv.ParseFloat(param.Text, 64); err == nil && 1 <= rate && rate <= maxRate {
			return rate, nil
		}
		return 0, fmt.Errorf("the rate is a number of requests a second from 1 to %d, not %q", maxRate, param.Text)
	}
	return 0, nil
}

// Check finds what is wrong with a case's traffic, before anything is built.
func Check(traffic adapters.Traffic, params schema.Params) error {
	_, rateErr := RateOf(params)
	_, err := requestsOf(traffic, params)
	return cmp.Or(rateErr, err)
}

func requestsOf(traffic adapters.Traffic, params schema.Params) ([]generator.Request, error) {
	if traffic.Connections < 0 || traffic.Connections > maxConnections {
		return nil, fmt.Errorf("the number of connections must be from 1 to %d, not %d", maxConnections, traffic.Connections)
	}
	if traffic.Duration < 0 || traffic.Duration > time.Hour {
		return nil, fmt.Errorf("the duration must be above 0 and at most an hour, not %v", traffic.Duration)
	}
	if len(traffic.Requests) == 0 {
		traffic.Requests = []adapters.HTTPRequest{{Path: "/"}}
	}
	requests := make([]generator.Request, len(traffic.Requests))
	for i, written := range traffic.Requests {
		written.Path = command.Fill(written.Path, params)
		var err error
		if requests[i], err = requestOf(written); err != nil {
			return nil, fmt.Errorf("the request for %q: %w", written.Path, err)
		}
	}
	return requests, nil
}

func requestOf(written adapters.HTTPRequest) (r generator.Request, err error) {
	r = generator.Request{Method: http.MethodGet, Path: written.Path, Status: written.Status, Weight: *cmp.Or(written.Weight, new(1.0))}
	switch {
	case !strings.HasPrefix(r.Path, "/"):
		return r, fmt.Errorf("a path starts with a slash, as in /orders; a service is always reached at %s", host)
	case !(0 < r.Weight && r.Weight <= maxRate):
		return r, fmt.Errorf("its weight must be above 0 and at most %d, not %v", maxRate, r.Weight)
	case r.Status != 0 && (r.Status < 200 || r.Status > 599):
		return r, fmt.Errorf("its status must be from 200 to 599, not %d", r.Status)
	}
	var body []byte
	if written.Body != "" {
		if body, err = readBody(string(written.Body)); err != nil {
			return r, err
		}
		r.Method = http.MethodPost
	}
	r.Method = cmp.Or(strings.ToUpper(written.Method), r.Method)
	request, err := http.NewRequest(r.Method, "http://"+host+strings.ReplaceAll(r.Path, " ", "%20"), bytes.NewReader(body))
	if err != nil {
		return r, err
	}
	for _, line := range written.Headers {
		header := headerLine.FindStringSubmatch(strings.TrimSpace(line))
		if header == nil {
			// The value may be a secret.
			return r, fmt.Errorf("the header that starts with %.8q is not written as in 'Accept: text/html'", line)
		}
		request.Header.Add(header[1], header[2])
	}
	if request.Header.Get("Content-Type") == "" && json.Valid(body) {
		request.Header.Set("Content-Type", "application/json")
	}
	request.Host = cmp.Or(request.Header.Get("Host"), host)
	var wire bytes.Buffer
	err = request.Write(&wire)
	r.Wire = wire.Bytes()
	return r, err
}

// readBody leaves out the mark that an editor may have put before JSON, which servers refuse.
func readBody(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > maxBodyBytes || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("its body %s must be a file of at most %d MiB", path, maxBodyBytes>>20)
	}
	body, err := os.ReadFile(path)
	if text := bytes.TrimPrefix(body, []byte("\uFEFF")); json.Valid(text) {
		body = text
	}
	return body, err
}
