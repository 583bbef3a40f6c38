package model

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/papersift/papersift/internal/fault"
)

// loaded is a model in memory.
type loaded struct {
	tokenizer *tokenizer
	network   *network
	weights   *os.File
}

// failure is why some files could not be loaded.
type failure struct {
	err   error
	files string // their stamp
}

// stamp differs once a file has been changed. It is "" while one is so new that its time might not show a change.
func (m *Model) stamp() (stamp string) {
	const coarsestClock = 2 * time.Second
	for _, f := range m.Files {
		info, err := os.Stat(filepath.Join(m.Dir, f.Name))
		switch {
		case err != nil:
			stamp += "none;"
		case time.Since(info.ModTime()).Abs() < coarsestClock:
			return ""
		default:
			stamp += fmt.Sprint(info.Size(), info.ModTime().UnixNano(), ";")
		}
	}
	return stamp
}

// load reads the files the first time that it succeeds. Damaged ones are read again only once they have changed.
func (m *Model) load() (*loaded, error) {
	m.loading.Lock()
	defer m.loading.Unlock()
	if m.loaded != nil {
		return m.loaded, nil
	}
	stamp := m.stamp()
	if stamp != "" && stamp == m.failed.files {
		return nil, m.failed.err
	}
	files, err := m.open()
	l := &loaded{weights: files[WeightsFile]}
	if err == nil {
		err = l.read(files)
	}
	for _, file := range files {
		if err != nil || file != l.weights {
			_ = file.Close()
		}
	}
	if _, mayPass := errors.AsType[*fs.PathError](err); mayPass { // such as too many open files
		return nil, m.unusable(err)
	}
	if err != nil {
		m.failed = failure{m.unusable(err), stamp}
		return nil, m.failed.err
	}
	m.loaded = l
	return l, nil
}

// Check reads every file, and says what is wrong with the first that is not the pinned one.
func (m *Model) Check() error {
	files, err := m.open()
	for _, file := range files {
		_ = file.Close()
	}
	return m.unusable(err)
}

func (m *Model) unusable(err error) error {
	if err == nil {
		return nil
	}
	return fault.Setupf("the %s cannot be used: %w; run `papersift models get %[1]s` to mend it", m.Name, err)
}

// open also compares each file with its checksum. The caller closes those that it returns, even with an error.
func (m *Model) open() (map[string]*os.File, error) {
	files := map[string]*os.File{}
	for _, f := range m.Files {
		path := filepath.Join(m.Dir, f.Name)
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			return files, fmt.Errorf("%s is missing", path)
		} else if err != nil {
			return files, err
		}
		files[f.Name] = file
		if info, err := file.Stat(); err == nil && info.Size() != f.Size {
			return files, fmt.Errorf("%s has %d bytes instead of %d, so it is cut short or another file", path, info.Size(), f.Size)
		}
		if err := f.Check(file); err != nil {
			return files, fmt.Errorf("%s: %w", path, err)
		}
	}
	return files, nil
}

func (l *loaded) read(files map[string]*os.File) error {
	content := map[string][]byte{}
	for _, name := range []string{ConfigFile, VocabularyFile, MergesFile} {
		var err error
		if content[name], err = io.ReadAll(io.NewSectionReader(files[name], 0, 1<<30)); err != nil {
			return err
		}
	}
	var both errgroup.Group
	both.Go(func() (err error) {
		l.tokenizer, err = newTokenizer(content[VocabularyFile], content[MergesFile])
		return err
	})
	both.Go(func() (err error) {
		l.network, err = readNetwork(content[ConfigFile], l.weights)
		return err
	})
	return both.Wait()
}

// Close releases the weights' file. The model is read again if it is needed again.
func (m *Model) Close() {
	if m == nil {
		return
	}
	m.loading.Lock()
	defer m.loading.Unlock()
	if m.loaded != nil {
		_ = m.loaded.weights.Close()
		m.loaded = nil
	}
}
