package pace

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/papersift/papersift/internal/fault"
)

// lock guards a state, and is held for the length of a request.
type lock interface {
	// try takes the lock if it is free. Either way it returns the state.
	try() (s state, locked bool, err error)
	// save and release are for the holder.
	save(state) error
	release()
}

// memoryLock paces one process.
type memoryLock struct {
	held  sync.Mutex
	state atomic.Pointer[state]
}

func (l *memoryLock) try() (s state, locked bool, err error) {
	locked = l.held.TryLock()
	if saved := l.state.Load(); saved != nil {
		s = *saved
	}
	return s, locked, nil
}

func (l *memoryLock) save(s state) error {
	l.state.Store(&s)
	return nil
}

func (l *memoryLock) release() { l.held.Unlock() }

// fileLock paces every process that names its file. The system releases it when its holder dies.
type fileLock struct {
	held  sync.Mutex // flock does not keep this process's own callers apart
	flock *flock.Flock
	file  *os.File // open while held
}

func newFileLock(path string) *fileLock {
	return &fileLock{flock: flock.New(path, flock.SetPermissions(0o600))}
}

func (l *fileLock) try() (state, bool, error) {
	if !l.held.TryLock() {
		return l.peek(), false, nil
	}
	locked, err := l.lockAndOpen()
	if !locked {
		l.held.Unlock()
		return l.peek(), false, unusable(err)
	}
	return decode(l.file), true, nil
}

func (l *fileLock) lockAndOpen() (locked bool, err error) {
	if err := os.MkdirAll(filepath.Dir(l.flock.Path()), 0o700); err != nil {
		return false, err
	}
	locked, err = l.flock.TryLock()
	if !locked {
		return false, err
	}
	l.file, err = os.OpenFile(l.flock.Path(), os.O_RDWR, 0)
	if err != nil {
		_ = l.flock.Unlock()
		return false, err
	}
	return true, nil
}

// peek reads what the holder last wrote. A waiting caller looks again and again, so a failure costs nothing.
func (l *fileLock) peek() state {
	file, err := os.Open(l.flock.Path())
	if err != nil {
		return state{}
	}
	defer file.Close()
	return decode(file)
}

func (l *fileLock) save(s state) error {
	_, err := l.file.WriteAt(s.encode(), stateOffset)
	return unusable(err)
}

func (l *fileLock) release() {
	_ = l.file.Close()
	_ = l.flock.Unlock()
	l.held.Unlock()
}

func unusable(err error) error {
	if err == nil {
		return nil
	}
	return fault.Storef("cannot use the pacing lock, which every request needs: %w; "+
		"remove it and make its folder writable, or set PAPERSIFT_HOME to one that is", err)
}
