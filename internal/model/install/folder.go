package install

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/progress"
)

const (
	// partSuffix ends the name of a file until its checksum is known to be right.
	partSuffix = ".part"
	lockFile   = ".papersift.lock"
)

// State is what a model's folder holds.
type State string

// The states.
const (
	Absent  State = "absent"
	Partial State = "partial" // some of the files, but not the weights
	Damaged State = "damaged"
	Ready   State = "ready"
)

// StateOf reads every file of a model that is present. The error says what is wrong with a Damaged one.
func StateOf(m *model.Model) (State, error) {
	if !m.Present() {
		if hasAnyFile(m) {
			return Partial, nil
		}
		return Absent, nil
	}
	if err := m.Check(); err != nil {
		return Damaged, err
	}
	return Ready, nil
}

// ownPaths are those of the files and their parts, the weights first.
func ownPaths(m *model.Model) (paths []string) {
	for _, f := range slices.Backward(m.Files) {
		path := filepath.Join(m.Dir, f.Name)
		paths = append(paths, path, path+partSuffix)
	}
	return paths
}

func hasAnyFile(m *model.Model) bool {
	return slices.ContainsFunc(ownPaths(m), func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	})
}

// lacking returns the files that are absent or damaged.
func lacking(m *model.Model) (files []model.File) {
	for _, f := range m.Files {
		if !isAt(f, filepath.Join(m.Dir, f.Name)) {
			files = append(files, f)
		}
	}
	return files
}

func isAt(f model.File, path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != f.Size {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return f.Check(file) == nil
}

// lock makes the folder, and waits until no one else is changing it. Unlocking leaves no lock file and no empty folder.
func lock(ctx context.Context, m *model.Model) (unlock func(), err error) {
	for waited := false; ; waited = true {
		if unlock, err := tryLock(m); err != nil {
			return nil, unwritable(m, err)
		} else if unlock != nil {
			return unlock, nil
		}
		if !waited {
			progress.Waiting(ctx, progress.Wait{For: "another papersift, which is fetching the " + m.Name})
			defer progress.Waiting(ctx, progress.Wait{})
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// tryLock returns nil if the lock is taken.
func tryLock(m *model.Model) (unlock func(), err error) {
	if err := os.MkdirAll(m.Dir, 0o755); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(m.Dir, lockFile), flock.SetPermissions(0o644))
	locked, err := file.TryLock()
	if errors.Is(err, fs.ErrNotExist) { // the last holder has just removed the folder
		return nil, nil
	}
	if !locked {
		return nil, err
	}
	held, _ := file.Stat()
	if named, _ := os.Stat(file.Path()); !os.SameFile(held, named) { // or the file
		return nil, file.Unlock()
	}
	return func() {
		err := os.Remove(file.Path())
		_ = file.Unlock()
		if err != nil { // Windows removes only a file that no one has open
			_ = os.Remove(file.Path())
		}
		_ = syscall.Rmdir(m.Dir) // unlike os.Remove, it spares a link
	}, nil
}

func isDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

func unwritable(m *model.Model, err error) error {
	switch {
	case err == nil:
		return nil
	case isDiskFull(err):
		return fault.Storef("the disk is full, and the %s needs %d MB in %s; free some space, or set model_dir to a folder on another disk",
			m.Name, m.Megabytes(), m.Dir)
	}
	return fault.Storef("the %s's folder cannot be written: %w; make it writable, or set model_dir to a folder that is", m.Name, err)
}
