package disk

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// wouldLose reports whether the target holds anything that is neither data nor what Write last put there.
func (s Saver) wouldLose(t target, data []byte) bool {
	file, err := os.Open(t.path)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	defer file.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	if err != nil {
		return true
	}
	present := fmt.Sprintf("%x", hash.Sum(nil))
	return size > 0 && present != Digest(data) && (s.AlwaysBackUp || present != s.lastWritten(t))
}

// Digest is the SHA-256 of a file's content, in hex.
func Digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (s Saver) entry(t target) string { return filepath.Join(s.Ledger, Digest([]byte(t.path))) }

func (s Saver) lastWritten(t target) string {
	if s.Ledger == "" {
		return ""
	}
	last, _ := os.ReadFile(s.entry(t))
	return string(last)
}

// remember may fail, at the cost of one needless backup.
func (s Saver) remember(t target, data []byte) {
	if s.Ledger != "" {
		_ = os.Mkdir(s.Ledger, 0o700)
		_ = os.WriteFile(s.entry(t), []byte(Digest(data)), 0o600)
	}
}

// backUp copies the target to NAME.bak or, if that is taken, NAME.2.bak and so on.
func backUp(t target) (string, error) {
	old, err := os.Open(t.path)
	if err != nil {
		return "", noBackup(err)
	}
	defer old.Close()
	name := t.path + ".bak"
	for n := 2; ; n++ {
		backup, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			name = fmt.Sprintf("%s.%d.bak", t.path, n)
			continue
		}
		if err != nil {
			return "", noBackup(err)
		}
		if err := fill(backup, copying(old), t.mode()); err != nil {
			_ = os.Remove(name)
			return "", noBackup(err)
		}
		syncFolder(name)
		return name, nil
	}
}

func noBackup(err error) error { return fmt.Errorf("no copy of what it holds could be kept (%w)", err) }

// asTyped names a backup by way of the folder that the user typed, if it lies there.
func asTyped(backup, typed string) string {
	folder, _ := filepath.Split(typed)
	short := folder + filepath.Base(backup)
	if info, err := os.Stat(backup); err == nil && sameFile(info, short) {
		return short
	}
	return backup
}
