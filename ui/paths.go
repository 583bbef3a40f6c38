package ui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export/bibliography"
)

// askFile asks for a file's name. The tab key goes through the extensions.
func (s *shell) askFile(question, name string, extensions []string, submit func(path string, self overlay)) *prompt {
	p := s.ask(question, name, func(path string, self overlay) tea.Cmd {
		submit(disk.ExpandHome(path), self)
		return nil
	})
	if len(extensions) > 1 {
		p.tabHint, p.onTab = "next format", func(path string) string {
			i := slices.IndexFunc(extensions, func(e string) bool { return strings.HasSuffix(path, e) })
			if i >= 0 {
				path = strings.TrimSuffix(path, extensions[i])
			}
			return path + extensions[(i+1)%len(extensions)]
		}
	}
	return p
}

// askReport asks where to write the Markdown that render returns.
func (s *shell) askReport(name, what string, render func(ctx context.Context) ([]byte, error)) {
	w := &fileWriter{saver: s.service.Config.Saver()}
	s.askFile("Write the report to", name+".md", nil, func(path string, self overlay) {
		s.queue.add(func(ctx context.Context) outcome {
			data, err := render(ctx)
			if err != nil {
				return outcome{err: err, retype: self}
			}
			return w.write(ctx, path, data, what, self)
		})
	})
}

// fileWriter replaces a file only when it is named a second time. Only jobs touch it.
type fileWriter struct {
	saver     disk.Saver
	confirmed string
	loss      bibliography.Loss // of the next write
}

// dropping goes on from the words "replace it".
func dropping(loss bibliography.Loss) string {
	if loss.String() == "" {
		return ""
	}
	return " and drop " + loss.String()
}

func (w *fileWriter) write(ctx context.Context, path string, data []byte, what string, retype overlay) outcome {
	exists, err := w.saver.Exists(path)
	if exists && w.confirmed != path {
		w.confirmed = path
		err = fmt.Errorf("%s exists: press enter again to replace it%s, or change the name", path, dropping(w.loss))
	}
	if err != nil {
		return outcome{err: err, retype: retype}
	}
	backup, err := w.loss.Saver(w.saver).Write(ctx, path, data)
	status := "Wrote " + what + " to " + path
	if backup != "" {
		status = "The old file is now " + filepath.Base(backup) + ". " + status
	}
	if w.loss.String() != "" {
		status = "Dropped " + w.loss.String() + ". " + status
	}
	return outcome{status: status, err: err, retype: retype}
}

type completion struct{ typed, completed string }

// completePath extends a path as far as the names that start with it agree.
func completePath(typed string) string {
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(cmp.Or(disk.ExpandHome(folder), "."))
	common, found := "", false
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += string(filepath.Separator)
		}
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' {
			continue
		}
		if !found {
			common, found = name, true
		}
		for !strings.HasPrefix(name, common) {
			common = common[:len(common)-1]
		}
	}
	return folder + cmp.Or(strings.ToValidUTF8(common, ""), start)
}

func typedPath(text string) string {
	return disk.ExpandHome(strings.ReplaceAll(strings.Trim(text, "'\" \n"), `\ `, " "))
}
