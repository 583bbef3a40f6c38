package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path in one step, so that a failure leaves the
// old contents whole. It follows symbolic links and keeps an existing file's
// mode; a new file is private to the user. A device, a pipe or the program's
// own standard output is written to directly.
func Write(path string, data []byte) error {
	if path == "" {
		return errors.New("write file: no file name given")
	}
	if err := write(path, data); err != nil {
		// The system's error may name the temporary file, which would only confuse.
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
			err = linkErr.Err
		}
		return fmt.Errorf("write %s: %w; choose another place, or mend this one", path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	mode := fs.FileMode(0o600)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder")
	case standardStream(info) != nil:
		_, err := standardStream(info).Write(data)
		return err
	case !info.Mode().IsRegular():
		return writeThrough(path, data)
	default:
		mode = info.Mode().Perm()
	}
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	return replaceFile(target, data, mode)
}

// standardStream recognises /dev/stdout even when the shell has pointed it at a
// regular file, which must not be replaced under the shell's feet.
func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

func writeThrough(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// followLinks is filepath.EvalSymlinks for a file that may not exist yet.
func followLinks(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		dir, base := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(resolved, base)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if !filepath.IsAbs(target) {
			target = resolved + string(filepath.Separator) + target // Join would resolve ".." too early
		}
		path = target
	}
	return "", errors.New("too many symbolic links")
}

func replaceFile(path string, data []byte, mode fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".papersift-*.tmp")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
		return err
	}
	// Makes the rename survive a power cut, on systems that can sync a folder.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		dir.Sync()
		dir.Close()
	}
	return nil
}
