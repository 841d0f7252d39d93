//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

const (
	writeToken = "token-that-writes"
	readToken  = "token-that-reads"
)

type comment struct {
	ID   int               `json:"id"`
	Body string            `json:"body"`
	User map[string]string `json:"user"`
}

// github stands in, on loopback, for the private repository o/r: its git, and the
// comments of pull request 7. It follows the REST API's documentation.
type github struct {
	*httptest.Server
	// bare is the repository's folder.
	bare string

	lock      sync.Mutex
	comments  []comment
	mergeBase string
	// beforePush runs once, before a push is served.
	beforePush func()
}

func newGitHub(t *testing.T) *github {
	root := t.TempDir()
	g := &github{bare: filepath.Join(root, "o", "r.git")}
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/o/r.git/", &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=bot"}})
	mux.HandleFunc("GET /api/repos/o/r/compare/", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]any{"merge_base_commit": map[string]string{"sha": g.mergeBase}})
	})
	mux.HandleFunc("GET /api/repos/o/r/issues/7/comments", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		size, _ := strconv.Atoi(r.FormValue("per_page"))
		_ = json.NewEncoder(w).Encode(append([]comment{}, g.comments[min((page-1)*size, len(g.comments)):min(page*size, len(g.comments))]...))
	})
	mux.HandleFunc("POST /api/repos/o/r/issues/7/comments", func(_ http.ResponseWriter, r *http.Request) {
		_ = json.NewDecoder(r.Body).Decode(g.add("Bot", ""))
	})
	mux.HandleFunc("PATCH /api/repos/o/r/issues/comments/{id}", func(_ http.ResponseWriter, r *http.Request) {
		id, _ := strconv.Atoi(r.PathValue("id"))
		_ = json.NewDecoder(r.Body).Decode(&g.comments[id-1])
	})
	g.Server = httptest.NewServer(g.guarded(mux))
	t.Cleanup(g.Close)
	return g
}

func (g *github) guarded(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		g.lock.Lock()
		defer g.lock.Unlock()
		_, password, isGit := r.BasicAuth()
		has := func(token string) bool { return password == token || r.Header.Get("Authorization") == "Bearer "+token }
		writes := !isGit && r.Method != http.MethodGet || r.URL.Query().Get("service") == "git-receive-pack"
		if !has(writeToken) && (writes || !has(readToken)) {
			http.Error(w, `{"message": "Resource not accessible by integration"}`, http.StatusForbidden)
			return
		}
		if before := g.beforePush; writes && before != nil {
			g.beforePush = nil
			before()
		}
		next.ServeHTTP(w, r)
	}
}

func (g *github) add(authorType, body string) *comment {
	g.comments = append(g.comments, comment{len(g.comments) + 1, body, map[string]string{"type": authorType, "login": authorType}})
	return &g.comments[len(g.comments)-1]
}

// change runs between jobs, in step with the server's own reads and writes.
func (g *github) change(do func()) {
	g.lock.Lock()
	defer g.lock.Unlock()
	do()
}
