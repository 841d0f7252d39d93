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
	"strings"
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

// github stands in, on loopback, for the private repositories of o: their git and large files,
// and pull request 7 of o/r. It follows the documentation of the REST API and of Git LFS.
type github struct {
	*httptest.Server
	// bare is the repository's folder.
	bare string

	lock     sync.Mutex
	comments []comment
	// fetches counts the requests for objects.
	fetches int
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
	mux.Handle("/o/", &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=bot"}})
	mux.HandleFunc("POST /o/r.git/info/lfs/objects/batch", g.locateLargeFiles)
	mux.Handle("GET /o/large/", http.StripPrefix("/o/large/", http.FileServer(http.Dir(filepath.Join(g.bare, "lfs", "objects")))))
	mux.HandleFunc("GET /api/repos/o/r/compare/{span}", g.compare)
	mux.HandleFunc("GET /api/repos/o/r/pulls", func(w http.ResponseWriter, r *http.Request) {
		pulls := []object{}
		if r.FormValue("head") == "someone:fix&more" {
			pulls = append(pulls, object{"number": 7, "head": object{"sha": g.ask("rev-parse", "refs/pull/7/head")}})
		}
		_ = json.NewEncoder(w).Encode(pulls)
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

type object = map[string]any

func (g *github) ask(args ...string) string {
	printed, _ := exec.Command("git", append([]string{"-C", g.bare}, args...)...).Output()
	return strings.TrimSpace(string(printed))
}

func (g *github) compare(w http.ResponseWriter, r *http.Request) {
	base, head, _ := strings.Cut(r.PathValue("span"), "...")
	commits := []object{}
	for hash := range strings.FieldsSeq(g.ask("rev-list", "--reverse", base+".."+head)) {
		commits = append(commits, object{"commit": object{"message": g.ask("show", "--no-patch", "--format=%B", hash)}})
	}
	_ = json.NewEncoder(w).Encode(object{"commits": commits, "merge_base_commit": object{"sha": g.ask("merge-base", base, head)}})
}

func (g *github) locateLargeFiles(w http.ResponseWriter, r *http.Request) {
	var batch struct {
		Objects []object `json:"objects"`
	}
	_ = json.NewDecoder(r.Body).Decode(&batch)
	for _, file := range batch.Objects {
		id := file["oid"].(string)
		file["actions"] = object{"download": object{"href": g.URL + "/o/large/" + id[:2] + "/" + id[2:4] + "/" + id}}
	}
	w.Header().Set("Content-Type", "application/vnd.git-lfs+json")
	_ = json.NewEncoder(w).Encode(batch)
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
		if strings.HasSuffix(r.URL.Path, "/info/refs") {
			g.fetches++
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
