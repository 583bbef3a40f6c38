package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// exportShortlist asks for a file and writes the papers that pass the filter: of
// the kept ones, or with setAside also of those that only have a note or a tag.
func (s *shell) exportShortlist(filter func(*paper.Paper) bool, setAside bool, what string) {
	s.askExport(what, func() {}, func(ctx context.Context) ([]paper.Paper, error) {
		marks := []paper.Mark{paper.Kept}
		if setAside {
			marks = append(marks, paper.Dismissed, paper.Unmarked)
		}
		papers, err := s.service.Library.Marked(ctx, nil, marks...)
		papers = slices.DeleteFunc(papers, func(p paper.Paper) bool { return p.Mark != paper.Kept && !p.IsNoted() || !filter(&p) })
		if err == nil && len(papers) == 0 {
			err = fmt.Errorf("there is no kept paper to export: press esc, then %s on a paper", s.keys.label(actKeep))
		}
		return papers, err
	})
}

// exportJob writes papers to one path. Its methods run on the queue.
type exportJob struct {
	*shell
	writer *fileWriter
	path   string
	papers []paper.Paper
	prompt overlay
}

func exportExtensions() (extensions []string) {
	for _, format := range append(export.Formats(), export.Notes) {
		extensions = append(extensions, format.Extension())
	}
	return extensions
}

func (s *shell) askExport(what string, begun func(), load func(context.Context) ([]paper.Paper, error)) {
	writer := &fileWriter{saver: s.service.Config.Saver()}
	name := cmp.Or(s.service.Bibliography.Path(), "shortlist.bib")
	p := s.askFile("Export "+what+" to", name, exportExtensions(), func(path string, self overlay) {
		begun()
		s.queue.add(func(ctx context.Context) outcome {
			papers, err := load(ctx)
			if err != nil {
				return outcome{err: err, retype: self}
			}
			return exportJob{s, writer, path, papers, self}.run(ctx)
		})
	})
	p.below = func(path string) string {
		switch format, known := export.FormatOf(path); {
		case format == export.BibTeX:
			return "without your notes · a .bib that exists can be added to · / for a notes folder"
		case format.IsForSharing():
			return "without your notes and tags"
		case known:
			return "with your notes and tags"
		}
		return "the ending picks the format · end with / for a folder of notes"
	}
}

func (j exportJob) run(ctx context.Context) outcome {
	format, known := export.FormatOf(j.path)
	exists, _ := j.writer.saver.Exists(j.path) // writing reports the error
	switch {
	case !known:
		err := fmt.Errorf("the name must end in one of %s, which picks the format", strings.Join(exportExtensions(), " "))
		return outcome{err: err, retype: j.prompt}
	case format == export.Notes:
		return j.writeNotes(ctx)
	case format == export.BibTeX && exists:
		return outcome{next: j.addOrReplace(bibliography.LossAt(ctx, j.path, j.papers, false))}
	}
	return j.write(ctx, format)
}

func (j exportJob) write(ctx context.Context, format export.Format) outcome {
	withNotes := !format.IsForSharing()
	data, err := j.service.Library.Export(ctx, format, j.papers, export.Options{WithNotes: withNotes})
	if err != nil {
		return outcome{err: err, retype: j.prompt}
	}
	what := words.Count(len(j.papers), "paper")
	if withNotes && paper.AnyNoted(j.papers) {
		what += ", with your notes,"
	}
	j.writer.loss = bibliography.LossAt(ctx, j.path, j.papers, withNotes)
	return j.writer.write(ctx, j.path, data, what, j.prompt)
}

func (j exportJob) addOrReplace(loss bibliography.Loss) overlay {
	add := func(ctx context.Context) outcome {
		merged, err := j.service.Bibliography.Merge(ctx, j.path, j.papers)
		return outcome{status: merged.Summary(j.path), err: err, retype: j.prompt}
	}
	replace := func(ctx context.Context) outcome {
		j.writer.confirmed = j.path
		return j.write(ctx, export.BibTeX)
	}
	return j.newMenu(words.Clean(j.path)+" exists", "", func(string) []option {
		return []option{
			{"add the papers that it lacks, and change nothing else", func(overlay) { j.queue.add(add) }},
			{"replace it" + dropping(loss), func(overlay) { j.queue.add(replace) }},
		}
	})
}

func (j exportJob) writeNotes(ctx context.Context) outcome {
	result, err := j.service.Bibliography.WriteNotes(ctx, j.path, j.papers)
	status := result.String() + " in " + j.path
	if err == nil && len(result.Notes) > 0 {
		return outcome{err: errors.New(status + ". " + strings.Join(result.Notes, " "))}
	}
	return outcome{status: status, err: err, retype: j.prompt}
}
