package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const temporaryName = ".papersift-*.tmp"

// Windows's locks would keep the writer itself from writing and renaming.
const canLock = runtime.GOOS != "windows"

// abandonedAfter tells a dead process's file from a live one's where there are no locks.
const abandonedAfter = 10 * time.Minute

func lockOn(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }

// createTemporary makes a file that RemoveIfAbandoned spares until release is called, or this process ends.
func createTemporary(folder string) (file *os.File, release func(), err error) {
	for {
		file, err := os.CreateTemp(folder, temporaryName)
		if err != nil {
			return nil, nil, err
		}
		lock := lockOn(file.Name())
		if canLock {
			_ = lock.Lock() // without it, the file's age protects it
		}
		release := func() { _ = lock.Close() }
		if _, err := os.Lstat(file.Name()); !os.IsNotExist(err) {
			return file, release, nil
		}
		release() // another process removed it before it was locked
		_ = file.Close()
	}
}

// RemoveIfAbandoned removes the file at path if it is a temporary one that a killed process left.
func RemoveIfAbandoned(path string, entry fs.DirEntry) {
	if ours, _ := filepath.Match(temporaryName, entry.Name()); !ours || !entry.Type().IsRegular() {
		return
	}
	if canLock {
		lock := lockOn(path)
		defer lock.Close()
		if free, err := lock.TryLock(); err == nil {
			if free {
				_ = os.Remove(path)
			}
			return
		}
	}
	if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
		_ = os.Remove(path)
	}
}

// Sweep removes the abandoned temporary files beside path.
func Sweep(path string) {
	path, err := followLinks(path)
	if err != nil {
		return
	}
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		RemoveIfAbandoned(filepath.Join(folder, entry.Name()), entry)
	}
}
