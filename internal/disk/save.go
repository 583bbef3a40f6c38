// Package disk reads the user's files within limits, and replaces them safely.
package disk

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/papersift/papersift/internal/fault"
)

// Saver writes files. The zero Saver protects nothing and remembers nothing.
type Saver struct {
	// Protected maps each of papersift's own files, present or not, to what it is.
	Protected map[string]string
	// Ledger is a folder for the digests of what was written. Without one, every
	// file that is replaced counts as the user's.
	Ledger string
	// AlwaysBackUp makes a backup also of a file that is as Write last left it.
	AlwaysBackUp bool
	// Swept says that the caller has removed abandoned temporary files, so that many writes need not each read the folder.
	Swept bool
}

// target is where a path leads.
type target struct {
	path string      // absolute, with its links followed
	info fs.FileInfo // nil if nothing is there
}

// Write puts data at path, and returns the name of the backup if it made one.
// It makes none of an empty file, or of one that is as Write last left it.
//
// A link is followed, and an existing file keeps its mode; a new one is private
// to the user. A device, a pipe or the standard output is written to directly.
func (s Saver) Write(ctx context.Context, path string, data []byte) (backup string, err error) {
	t, err := s.locate(path)
	if err != nil {
		return "", err
	}
	if t.isStream() {
		if err := writeStream(ctx, path, t.info, data); err != nil {
			return "", fault.Setupf("cannot write %s: %w; it may have received only a part", path, reasonOf(err))
		}
		return "", nil
	}
	err = s.replace(t, copying(bytes.NewReader(data)), func() (err error) {
		if s.wouldLose(t, data) {
			backup, err = backUp(t)
		}
		return err
	})
	if err != nil {
		return "", cannotWrite(path, err)
	}
	s.remember(t, data)
	return asTyped(backup, path), nil
}

// Update is Write for data that was made from old, the file's content, and
// carries all of it over. So it makes no backup, and fails if the file has changed.
func (s Saver) Update(path string, old, data []byte) error {
	return s.UpdateWith(path, old, copying(bytes.NewReader(data)))
}

// UpdateWith is Update for content that is written piece by piece. If write fails, the file stays as it was.
func (s Saver) UpdateWith(path string, old []byte, write func(io.Writer) error) error {
	t, err := s.locate(path)
	if err != nil {
		return err
	}
	if t.isStream() {
		return cannotWrite(path, errors.New("it is not an ordinary file"))
	}
	return cannotWrite(path, s.replace(t, write, func() error {
		now, err := os.ReadFile(t.path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !bytes.Equal(now, old) {
			return errors.New("another program changed it meanwhile")
		}
		return nil
	}))
}

// Exists reports whether Write would replace a file. It fails where Write would refuse.
func (s Saver) Exists(path string) (bool, error) {
	t, err := s.locate(path)
	return t.info != nil && !t.isStream(), err
}

func (s Saver) locate(path string) (target, error) {
	if path == "" {
		return target{}, fault.Inputf("no file name was given")
	}
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return target{}, cannotWrite(path, err)
	}
	if info != nil && info.IsDir() {
		return target{}, cannotWrite(path, errors.New("it is a folder"))
	}
	resolved, err := followLinks(path)
	if err != nil {
		return target{}, cannotWrite(path, err)
	}
	t := target{resolved, info}
	for own, what := range s.Protected {
		if t.is(own) {
			return target{}, fault.Inputf("%s is papersift's own %s, so nothing was written; choose another name", path, what)
		}
	}
	return t, nil
}

// is compares files where they exist, which finds a hard link too, and else
// their names, in any case, since some file systems ignore it.
func (t target) is(other string) bool {
	if sameFile(t.info, other) {
		return true
	}
	other, err := followLinks(other)
	if err != nil || !strings.EqualFold(filepath.Base(t.path), filepath.Base(other)) {
		return false
	}
	folder, _ := os.Stat(filepath.Dir(t.path))
	return sameFile(folder, filepath.Dir(other))
}

func sameFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return info != nil && err == nil && os.SameFile(info, other)
}

// reasonOf leaves out the name in the system's error, which may be that of a temporary file.
func reasonOf(err error) error {
	switch e := err.(type) {
	case *fs.PathError:
		return e.Err
	case *os.LinkError:
		return e.Err
	}
	return err
}

// cannotWrite leaves an error that has been explained already, as one from the content's source has.
func cannotWrite(path string, err error) error {
	if err == nil || fault.KindOf(err) != fault.Unknown {
		return err
	}
	return fault.Setupf("cannot write %s: %w; nothing was changed, so choose another place, or mend this one", path, reasonOf(err))
}
