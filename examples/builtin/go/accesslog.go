package benchmarks

import (
	"os"
	"regexp"
	"strconv"
)

var request = regexp.MustCompile(`"(?:GET|POST) [^ ]+ HTTP/[0-9.]+" ([0-9]{3}) ([0-9]+)`)

// ReadLog loads the input of BytesServed.
func ReadLog(path string) (string, error) {
	log, err := os.ReadFile(path)
	return string(log), err
}

// BytesServed sums the sizes of the successful requests in a web server's log.
func BytesServed(log string) int {
	total := 0
	for _, match := range request.FindAllStringSubmatch(log, -1) {
		if match[1] == "200" {
			size, _ := strconv.Atoi(match[2]) // The pattern admits only digits.
			total += size
		}
	}
	return total
}
