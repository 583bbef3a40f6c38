package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/paper"
)

// bibliographyRead is the user's bibliography as it now is.
type bibliographyRead struct {
	index *bibliography.Index
	err   error
}

// watchBibliography reports each change until the program ends. It keeps off
// the queue, where a long file would hold up a mark.
func (s *shell) watchBibliography() {
	var last bibliographyRead
	for {
		index, err := s.service.Bibliography.Index()
		if index != last.index || fmt.Sprint(err) != fmt.Sprint(last.err) {
			last = bibliographyRead{index, err}
			s.queue.send(last)
		}
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(pulseInterval):
		}
	}
}

// cite adds papers to the user's bibliography, which it asks for if none is named.
func (s *shell) cite(papers []paper.Paper, begun func()) {
	addTo := func(path string, retype overlay) {
		begun()
		s.queue.add(func(ctx context.Context) outcome { return s.addAndCopy(ctx, path, papers, retype) })
	}
	if path := s.service.Bibliography.Path(); path != "" {
		addTo(path, nil)
		return
	}
	p := s.ask("Add "+nameOf(papers...)+" to which .bib file?", "", func(path string, self overlay) tea.Cmd {
		addTo(typedPath(path), self)
		return nil
	})
	p.tabHint, p.complete = "complete", completePath
	p.below = func(string) string { return "it is used until you quit; to keep it, set bibliography in config.toml" }
}

func (s *shell) addAndCopy(ctx context.Context, path string, papers []paper.Paper, retype overlay) outcome {
	merged, err := s.service.Bibliography.Merge(ctx, path, papers)
	if err != nil {
		return outcome{err: err, retype: retype}
	}
	s.service.Bibliography.Use(path)
	var keys []string
	for _, p := range slices.Concat(merged.Present, merged.Added) {
		keys = append(keys, p.BibKey)
	}
	command := `\cite{` + strings.Join(keys, ",") + `}`
	done := "Added " + nameOf(merged.Added...) + " to " + filepath.Base(path)
	if len(merged.Added) == 0 {
		done = "Already in " + filepath.Base(path)
	}
	return outcome{reply: copyText(command), status: dotted(done, "copied "+command)}
}
