// Command history fills a folder with copies of one report, as if it had been measured
// at one commit an hour, for history.sh. Each copy has times of its own: noise that
// drifts, and in every tenth result one step of 10%.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

func main() {
	reports := flag.Int("reports", 1000, "number of copies")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: history [-reports N] REPORT FOLDER")
	}
	text, err := os.ReadFile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	// The text between the times stays as orchestrate wrote it, but for its opening brace.
	between := regexp.MustCompile(`"time_ns": [^,]+`).Split(string(text[1:]), -1)
	random, drift := rand.New(rand.NewPCG(1, 1)), make([]float64, len(between)-1)
	for i := range *reports {
		started := time.Date(2026, 1, 1, i, 0, 0, 0, time.UTC).Format(time.RFC3339)
		out := fmt.Appendf(nil, `{"started_at": %q, "git": {"commit": "%.20x"},`, started, sha256.Sum256([]byte(started)))
		for result := range drift {
			drift[result] = 0.5*drift[result] + 0.015*random.NormFloat64()
			timeNs := 15_000 * math.Exp(drift[result])
			if result%10 == 0 && i >= *reports*(1+result%7)/8 {
				timeNs *= 1.1
			}
			out = fmt.Appendf(append(out, between[result]...), `"time_ns": %g`, timeNs)
		}
		if err := os.WriteFile(filepath.Join(flag.Arg(1), fmt.Sprint(i, ".json")), append(out, between[len(drift)]...), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
