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

	"github.com/papersift/papersift/internal/text/textfile"
)

// askPath asks where to write what render returns, and asks again before it replaces a file.
func (s *shell) askPath(question, name string, extensions []string, render func(ctx context.Context, path string) (data []byte, what string, err error)) {
	replace := "" // touched by jobs only
	p := s.ask(question, name+extensions[0], func(path string, self overlay) tea.Cmd {
		s.queue.add(func(ctx context.Context) outcome {
			path := textfile.ExpandHome(path)
			data, what, err := render(ctx, path)
			if err != nil {
				return outcome{err: err, retype: self}
			}
			saver := s.service.Config.Saver()
			exists, err := saver.Exists(path)
			if exists && replace != path {
				replace = path
				err = fmt.Errorf("%s exists: press enter again to replace it, or change the name", path)
			}
			if err != nil {
				return outcome{err: err, retype: self}
			}
			backup, err := saver.Write(ctx, path, data)
			status := "Wrote " + what + " to " + path
			if backup != "" {
				status = "The old file is now " + filepath.Base(backup) + ". " + status
			}
			return outcome{status: status, err: err, retype: self}
		})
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
}

type completion struct{ typed, completed string }

// completePath extends a path as far as the names that start with it agree.
func completePath(typed string) string {
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(cmp.Or(textfile.ExpandHome(folder), "."))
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
	return textfile.ExpandHome(strings.ReplaceAll(strings.Trim(text, "'\" \n"), `\ `, " "))
}
