package arxiv

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// paceState is what processes share. Its times are read off the machine's
// uptime, which setting the clock does not move.
type paceState struct {
	stamp    time.Duration // when the last request ended; 0 before the first
	cooldown time.Duration // counted from stamp
	strikes  uint          // throttled answers in a row
	running  bool
}

// paceFile holds a paceState under a lock that the system releases when its
// holder dies. The methods do nothing on a nil paceFile.
type paceFile struct {
	flock *flock.Flock
	file  *os.File // open while locked
}

// Windows forbids access to the locked first byte, so the record starts later.
const (
	recordOffset = 8
	recordSize   = 80
)

func newPaceFile(path string) *paceFile {
	return &paceFile{flock: flock.New(path, flock.SetPermissions(0o600))}
}

// lock takes the lock if it is free, and then reads the shared state.
func (f *paceFile) lock(state *paceState) (bool, error) {
	if f == nil {
		return true, nil
	}
	if err := os.MkdirAll(filepath.Dir(f.flock.Path()), 0o700); err != nil {
		return false, f.fault(err)
	}
	locked, err := f.flock.TryLock()
	if !locked {
		return false, f.fault(err)
	}
	if f.file, err = os.OpenFile(f.flock.Path(), os.O_RDWR, 0); err != nil {
		_ = f.flock.Unlock()
		return false, f.fault(err)
	}
	var read paceState
	record := io.NewSectionReader(f.file, recordOffset, recordSize)
	if _, err := fmt.Fscan(record, &read.stamp, &read.cooldown, &read.strikes, &read.running); err != nil || read.stamp < 0 {
		info, err := f.file.Stat()
		read = paceState{running: err != nil || info.Size() > 0} // unreadable: wait out one interval
	}
	read.cooldown = min(read.cooldown, longestCooldown)
	*state = read
	return true, nil
}

func (f *paceFile) save(s paceState) error {
	if f == nil {
		return nil
	}
	record := fmt.Sprintf("%d %d %d %t", s.stamp, s.cooldown, s.strikes, s.running)
	_, err := f.file.WriteAt(fmt.Appendf(nil, "%-*s", recordSize, record), recordOffset)
	return f.fault(err)
}

func (f *paceFile) unlock() {
	if f != nil {
		_ = f.file.Close()
		_ = f.flock.Unlock()
	}
}

func (f *paceFile) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use the pacing lock, which every request needs: %w; make its folder writable, or set PAPERSIFT_HOME to one that is", err)
}
