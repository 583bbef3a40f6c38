package disk

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// replace writes data beside the target, and renames it into place if ready allows.
func (s Saver) replace(t target, data []byte, ready func() error) error {
	if !s.Swept {
		Sweep(t.path)
	}
	temp, release, err := createTemporary(filepath.Dir(t.path))
	if err != nil {
		return err
	}
	defer release()
	defer os.Remove(temp.Name())
	if err := fill(temp, bytes.NewReader(data), t.mode()); err != nil {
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

// fill puts content on disk and closes the file.
func fill(file *os.File, content io.Reader, mode fs.FileMode) error {
	_, err := io.Copy(file, content)
	return cmp.Or(err, file.Chmod(mode), file.Sync(), file.Close())
}

// syncFolder makes a file's name survive a power cut, on systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// followLinks is filepath.EvalSymlinks for a file that may not exist yet. The result is absolute.
func followLinks(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		dir, base := filepath.Split(path)
		resolved, err := RealPath(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(resolved, base)
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if !filepath.IsAbs(link) {
			link = resolved + string(filepath.Separator) + link // Join would resolve ".." too early
		}
		path = link
	}
	return "", errors.New("too many symbolic links")
}

// RealPath is the absolute path of an existing file, with no link in it.
func RealPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	// The working folder may be known by a link, from which ".." leads elsewhere.
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	return filepath.Join(here, path), err
}
