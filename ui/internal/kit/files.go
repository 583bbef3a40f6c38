package kit

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export/bibliography"
)

// AskFile asks for a file's name. The tab key goes through the extensions.
func (env *Env) AskFile(question, name string, extensions []string, submit func(path string)) *Prompt {
	p := env.Ask(question, name, func(path string) { submit(disk.ExpandHome(path)) })
	if len(extensions) > 1 {
		p.TabHint, p.OnTab = "next format", func(path string) string {
			i := slices.IndexFunc(extensions, func(e string) bool { return strings.HasSuffix(path, e) })
			if i >= 0 {
				path = strings.TrimSuffix(path, extensions[i])
			}
			return path + extensions[(i+1)%len(extensions)]
		}
	}
	return p
}

// AskPath asks for an existing file or folder, which the tab key completes. Pass the text to TypedPath.
func (env *Env) AskPath(question, value string, submit func(text string)) *Prompt {
	p := env.Ask(question, value, submit)
	p.TabHint, p.isPath = "complete", true
	return p
}

// AskReport asks where to write the Markdown that render returns.
func (env *Env) AskReport(name, what string, render func(ctx context.Context) ([]byte, error)) {
	w := &FileWriter{Saver: env.Service.Config.Saver()}
	env.AskFile("Write the report to", name+".md", nil, func(path string) {
		env.Enqueue(func(ctx context.Context) Outcome {
			data, err := render(ctx)
			if err != nil {
				return Outcome{Err: err}
			}
			return w.Write(ctx, path, data, what)
		})
	})
}

// FileWriter replaces a file only when it is named a second time. Only jobs touch it.
type FileWriter struct {
	Saver     disk.Saver
	Confirmed string
	Loss      bibliography.Loss // of the next write
}

// Dropping returns the words that follow "replace it" to say what would be lost, or "".
func Dropping(loss bibliography.Loss) string {
	if loss.String() == "" {
		return ""
	}
	return " and drop " + loss.String()
}

// Write writes data to path.
func (w *FileWriter) Write(ctx context.Context, path string, data []byte, what string) Outcome {
	exists, err := w.Saver.Exists(path)
	if exists && w.Confirmed != path {
		w.Confirmed = path
		err = fmt.Errorf("%s exists: press enter again to replace it%s, or change the name", path, Dropping(w.Loss))
	}
	if err != nil {
		return Outcome{Err: err}
	}
	backup, err := w.Loss.Saver(w.Saver).Write(ctx, path, data)
	status := WithBackup(backup, "Wrote "+what+" to "+path)
	if w.Loss.String() != "" {
		status = "Dropped " + w.Loss.String() + ". " + status
	}
	return Outcome{Status: status, Err: err}
}

// WithBackup starts a status with the name of the copy that was made of a replaced file, if one was.
func WithBackup(backup, status string) string {
	if backup == "" {
		return status
	}
	return "The old file is now " + filepath.Base(backup) + ". " + status
}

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

// TypedPath removes the quotes and escapes that a terminal puts in a path, and expands "~".
func TypedPath(text string) string {
	return disk.ExpandHome(strings.ReplaceAll(strings.Trim(text, "'\" \n"), `\ `, " "))
}
