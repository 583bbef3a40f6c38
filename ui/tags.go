package ui

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/words"
)

type tagsLoaded []string

// askTags offers the tags that are in use, and the tab key takes the first.
func (s *shell) askTags(question string, current []string, submit func(tags []string, self overlay)) {
	s.queue.add(func(ctx context.Context) outcome {
		tags, err := s.service.Library.Tags(ctx)
		return outcome{reply: tagsLoaded(tags), err: err}
	})
	p := s.ask(question, strings.Join(append(slices.Clone(current), ""), ", "), func(text string, self overlay) tea.Cmd {
		s.justKept.used(actTags)
		submit(library.ParseTags(text), self)
		return nil
	})
	p.tabHint = "complete"
	p.below = func(text string) string {
		_, fitting := completeTag(text, s.tags)
		return dotted("commas between tags", strings.Join(fitting, ", "))
	}
	p.onTab = func(text string) string {
		finished, fitting := completeTag(text, s.tags)
		if len(fitting) == 0 {
			return text
		}
		return strings.TrimSpace(finished+" "+fitting[0]) + ", "
	}
}

// completeTag returns the text before the tag being typed, and the known tags that could be that one.
func completeTag(text string, known []string) (finished string, fitting []string) {
	at := max(strings.LastIndex(text, ","), strings.LastIndex(text, " #")) + 1
	finished = strings.TrimSpace(text[:at])
	if finished != "" && !strings.HasSuffix(finished, ",") {
		finished += ","
	}
	start := words.Fold(strings.TrimLeft(text[at:], "# "))
	given := library.ParseTags(words.Fold(finished))
	for _, tag := range known {
		folded := words.Fold(tag)
		if strings.HasPrefix(folded, start) && !slices.Contains(given, folded) {
			fitting = append(fitting, tag)
		}
	}
	return finished, fitting
}
