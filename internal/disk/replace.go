package disk

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// replace has write fill a file beside the target, and renames it into place if ready allows.
func (s Saver) replace(t target, write func(io.Writer) error, ready func() error) error {
	if !s.Swept {
		Sweep(t.path)
	}
	temp, release, err := createTemporary(filepath.Dir(t.path))
	if err != nil {
		return err
	}
	defer release()
	defer os.Remove(temp.Name())
	if err := fill(temp, write, t.mode()); err != nil {
		return err
	}
	if err := ready(); err != nil {
		return err
	}
	if err := os.Rename(temp.Name(), t.path); err != nil {
		return err
	}
	syncFolder(t.path)
	return nil
}

func (t target) mode() fs.FileMode {
	if t.info == nil {
		return 0o600
	}
	return t.info.Mode().Perm()
}

// fill puts what is written on disk, and closes the file.
func fill(file *os.File, write func(io.Writer) error, mode fs.FileMode) error {
	return cmp.Or(write(file), file.Chmod(mode), file.Sync(), file.Close())
}

func copying(content io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}
}

// syncFolder makes a file's name survive a power cut, on systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
