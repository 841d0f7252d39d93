package service

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// TestMain makes the tests' executable a server when it is given serve and a port.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "serve" {
		os.Exit(m.Run())
	}
	fmt.Println("starting")
	switch os.Args[2] {
	case "deaf":
		time.Sleep(time.Hour)
	case "daemon":
		return
	case os.Getenv("PORT"):
		server := &http.Server{Addr: "127.0.0.1:" + os.Args[2], Handler: scripted(), IdleTimeout: 700 * time.Millisecond}
		log.Fatal(server.ListenAndServe())
	}
}

// scripted answers with the query's say. With at=N, the Nth request for a path does what the path says.
func scripted() http.HandlerFunc {
	var mutex sync.Mutex
	var seen atomic.Int64
	counts := map[string]int{}
	return func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		counts[r.URL.Path]++
		at, _ := strconv.ParseInt(r.URL.Query().Get("at"), 10, 64)
		say := r.URL.Query().Get("say")
		switch now := seen.Add(1) == at || at == 0; {
		case r.URL.Path == "/echo":
			body, _ := io.ReadAll(r.Body)
			say = fmt.Sprint(r.Method, " ", r.Host, " ", r.Header.Get("Content-Type"), " ", r.Header.Get("X-Key"), " ", string(body))
		case r.URL.Path == "/reorder" && seen.Load()%2 == 0:
			say = `{"b": 2.0, "a": 1}`
		case r.URL.Path == "/reorder":
			say = `{"a":1,"b":2}`
		case r.URL.Path == "/rare":
			fmt.Println("rare", counts["/rare"])
		case !now:
		case r.URL.Path == "/die":
			log.Fatal("out of luck")
		case r.URL.Path == "/hang":
			time.Sleep(time.Hour)
		case r.URL.Path == "/stall":
			time.Sleep(400 * time.Millisecond)
		case r.URL.Path == "/slow":
			time.Sleep(100 * time.Millisecond)
		case r.URL.Path == "/fail":
			w.WriteHeader(http.StatusInternalServerError)
		case r.URL.Path == "/starting":
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/drop":
			panic(http.ErrAbortHandler)
		case r.URL.Path == "/change":
			say = "other"
		case r.URL.Path == "/close":
			w.Header().Set("Connection", "close")
		case r.URL.Path == "/endless":
			for _, err := w.Write(make([]byte, 1<<20)); err == nil; _, err = w.Write(make([]byte, 1<<20)) {
			}
		}
		fmt.Fprint(w, say)
	}
}
