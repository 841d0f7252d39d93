package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

// OpenJournal starts the journal of the run that will be saved at outputPath. With
// resume it goes on from the complete sets of an earlier run of the same identity.
// Without, it moves such a run's journal aside.
func OpenJournal(outputPath string, identity Identity, resume bool) (*Journal, error) {
	j := &Journal{path: outputPath + journalSuffix, identity: identity}
	if isStream(outputPath) {
		if resume {
			return nil, fmt.Errorf("cannot resume: no journal is kept for %s; give --output an ordinary file", outputPath)
		}
		return j, nil
	}
	var err error
	if j.release, err = claim(j.path + ".lock"); err != nil {
		return nil, cannotWrite(outputPath, err)
	}
	if resume {
		err = j.resume()
	} else {
		err = j.setAside(outputPath)
	}
	if err == nil {
		err = j.open()
	}
	if err != nil {
		j.release()
		return nil, err
	}
	return j, nil
}

func (j *Journal) resume() error {
	earlier, err := readJournal(j.path)
	if err != nil {
		return fmt.Errorf("cannot resume from %s: %w", j.path, err)
	}
	if earlier.count == 0 {
		j.notice = "nothing to resume in " + j.path + "; starting afresh"
		return nil
	}
	j.otherBuilds = j.identity.adoptBuilds(&earlier.Identity)
	if changes := j.identity.changesSince(&earlier.Identity); len(changes) > 0 {
		return fmt.Errorf("cannot resume from %s: %s; undo that, or run without --resume to start afresh", j.path, strings.Join(changes, "; "))
	}
	j.identity, j.resumed, j.hasSets = earlier.Identity, earlier.sets, true
	j.committed = earlier.length
	j.notice = fmt.Sprintf("resuming from %s (complete sets of processes: %d)", j.path, earlier.count)
	return nil
}

// setAside renames a journal that holds work, or that we cannot judge, to that
// of an output name which is not in use.
func (j *Journal) setAside(outputPath string) error {
	if earlier, err := readJournal(j.path); err == nil && earlier.count == 0 {
		return nil
	}
	extension := filepath.Ext(outputPath)
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.interrupted-%d%s", strings.TrimSuffix(outputPath, extension), n, extension)
		if exists(aside) || exists(aside+journalSuffix) {
			continue
		}
		j.notice = fmt.Sprintf("an interrupted run's journal is now %s; delete it, or finish that run with --resume --output %s", aside+journalSuffix, aside)
		return os.Rename(j.path, aside+journalSuffix)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// open drops whatever follows the last complete set, or writes a new header.
func (j *Journal) open() error {
	file, err := os.OpenFile(j.path, os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return cannotWrite(j.path, err)
	}
	j.file = file
	if err = cannotWrite(j.path, file.Truncate(j.committed)); err == nil && !j.hasSets {
		err = j.commit(header{Format: journalFormat, Version: journalVersion, Identity: j.identity})
	}
	if err != nil {
		_ = file.Close()
	}
	return err
}

// recovered is the intact start of a journal, which is length bytes long.
type recovered struct {
	header
	sets   map[string][]Set
	count  int
	length int64
}

// readJournal stops at the first line that is not a complete, sound set. A
// missing journal is an empty one.
func readJournal(path string) (*recovered, error) {
	found := &recovered{sets: map[string][]Set{}}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return found, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadBytes('\n')
		switch {
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			return nil, err
		case found.length == 0:
			if err := found.takeHeader(line); err != nil {
				return nil, err
			}
		case !found.takeSet(line):
			return found, nil
		}
		found.length += int64(len(line))
	}
}

func (r *recovered) takeHeader(line []byte) error {
	err := jsonstream.Unmarshal(line, &r.header)
	switch {
	case r.Format == journalFormat && r.Version > journalVersion:
		return fmt.Errorf("it has journal format %d, and this orchestrate reads up to %d; upgrade orchestrate", r.Version, journalVersion)
	case r.Format != journalFormat || err != nil:
		return errors.New("its first line is not that of a journal; run without --resume to start afresh")
	}
	return nil
}

func (r *recovered) takeSet(line []byte) bool {
	var entry record
	if jsonstream.Unmarshal(line, &entry) != nil || entry.Set == nil {
		return false
	}
	for _, result := range entry.Set.Results {
		for i := range result.Processes {
			if checkProcess(&result.Processes[i]) != nil {
				return false
			}
		}
	}
	if entry.Set.Index == 0 {
		r.sets[entry.Key] = nil // The case was begun again.
	}
	r.sets[entry.Key] = append(r.sets[entry.Key], *entry.Set)
	r.count++
	return true
}
