package triage

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// ExportShortlist asks for a file and writes the papers that pass the filter: of
// the kept ones, or with setAside also of those that only have a note or a tag.
func ExportShortlist(env *kit.Env, filter func(*paper.Paper) bool, setAside bool, what string) {
	askExport(env, what, func() {}, func(ctx context.Context) ([]paper.Paper, error) {
		marks := []paper.Mark{paper.Kept}
		if setAside {
			marks = append(marks, paper.Dismissed, paper.Unmarked)
		}
		papers, err := env.Service.Library.Marked(ctx, nil, marks...)
		papers = slices.DeleteFunc(papers, func(p paper.Paper) bool { return p.Mark != paper.Kept && !p.IsNoted() || !filter(&p) })
		if err == nil && len(papers) == 0 {
			err = fmt.Errorf("there is no kept paper to export: press esc, then %s on a paper", env.Keys.Label(action.Keep))
		}
		return papers, err
	})
}

// BibTeXWritten names a file that has just been exported or added to.
type BibTeXWritten string

// exportJob writes papers to one path. Its methods run on the queue.
type exportJob struct {
	*kit.Env
	writer *kit.FileWriter
	path   string
	papers []paper.Paper
	prompt kit.Overlay // that asked for the path
}

func exportExtensions() (extensions []string) {
	for _, format := range append(export.Formats(), export.Outline, export.Notes) {
		extensions = append(extensions, format.Extension())
	}
	return extensions
}

func askExport(env *kit.Env, what string, begun func(), load func(context.Context) ([]paper.Paper, error)) {
	writer := &kit.FileWriter{Saver: env.Service.Config.Saver()}
	name := cmp.Or(env.Service.Bibliography.Path(), "shortlist.bib")
	var p *kit.Prompt
	p = env.AskFile("Export "+what+" to", name, exportExtensions(), func(path string) {
		begun()
		env.Enqueue(func(ctx context.Context) kit.Outcome {
			papers, err := load(ctx)
			if err != nil {
				return kit.Outcome{Err: err}
			}
			return exportJob{env, writer, path, papers, p}.run(ctx)
		})
	})
	p.Below = func(path string) string {
		switch format, known := export.FormatOf(path); {
		case format == export.BibTeX:
			return "without your notes · a .bib that exists can be added to · / for a notes folder"
		case format.IsForSharing():
			return "without your notes and tags"
		case format == export.Outline:
			return "an outline by tag, in LaTeX, with your notes"
		case known:
			return "with your notes and tags"
		}
		return "the ending picks the format · end with / for a folder of notes"
	}
}

func (j exportJob) run(ctx context.Context) kit.Outcome {
	format, known := export.FormatOf(j.path)
	exists, _ := j.writer.Saver.Exists(j.path) // writing reports the error
	switch {
	case !known:
		err := fmt.Errorf("the name must end in one of %s, which picks the format", strings.Join(exportExtensions(), " "))
		return kit.Outcome{Err: err}
	case format == export.Notes:
		return j.writeNotes(ctx)
	case format == export.BibTeX && exists:
		return kit.Outcome{Next: j.addOrReplace(bibliography.LossAt(ctx, j.path, j.papers, false))}
	}
	return j.write(ctx, format)
}

func (j exportJob) write(ctx context.Context, format export.Format) kit.Outcome {
	withNotes := !format.IsForSharing()
	data, err := j.render(ctx, format, export.Options{WithNotes: withNotes})
	if err != nil {
		return kit.Outcome{Err: err}
	}
	what := words.Count(len(j.papers), "paper")
	if withNotes && paper.AnyNoted(j.papers) {
		what += ", with your notes,"
	}
	j.writer.Loss = bibliography.LossAt(ctx, j.path, j.papers, withNotes)
	outcome := j.writer.Write(ctx, j.path, data, what)
	if format == export.BibTeX {
		outcome.Reply = BibTeXWritten(j.path)
	}
	return outcome
}

func (j exportJob) render(ctx context.Context, format export.Format, o export.Options) ([]byte, error) {
	if format == export.Outline {
		data, _, err := j.Service.Bibliography.Outline(ctx, j.path, j.papers, o)
		return data, err
	}
	return j.Service.Library.Export(ctx, format, j.papers, o)
}

func (j exportJob) addOrReplace(loss bibliography.Loss) kit.Overlay {
	add := func(ctx context.Context) kit.Outcome {
		merged, err := j.Service.Bibliography.Merge(ctx, j.path, j.papers, export.Options{})
		return kit.Outcome{Reply: BibTeXWritten(j.path), Status: merged.Summary(j.path), Err: err}
	}
	replace := func(ctx context.Context) kit.Outcome {
		j.writer.Confirmed = j.path
		return j.write(ctx, export.BibTeX)
	}
	return j.NewChoice(words.Clean(j.path)+" exists",
		kit.Option{Label: "add the papers that it lacks, and change nothing else", Choose: func() { j.Enqueue(kit.Reopening(j.prompt, add)) }},
		kit.Option{Label: "replace it" + kit.Dropping(loss), Choose: func() { j.Enqueue(kit.Reopening(j.prompt, replace)) }})
}

func (j exportJob) writeNotes(ctx context.Context) kit.Outcome {
	result, err := j.Service.Bibliography.WriteNotes(ctx, j.path, j.papers)
	status := result.String() + " in " + j.path
	if err == nil && len(result.Notes) > 0 { // a warning, which needs no other path
		return kit.Outcome{Reply: kit.Status{Text: words.Clean(status + ". " + strings.Join(result.Notes, " ")), Failed: true}}
	}
	return kit.Outcome{Status: status, Err: err}
}

// citePapers adds papers to the user's bibliography, which it asks for if none is named.
func citePapers(env *kit.Env, papers []paper.Paper, begun func()) {
	addTo := func(path string) {
		begun()
		env.Enqueue(func(ctx context.Context) kit.Outcome { return addAndCopy(ctx, env, path, papers) })
	}
	if path := env.Service.Bibliography.Path(); path != "" {
		addTo(path)
		return
	}
	p := env.AskPath("Add "+nameOf(papers...)+" to which .bib file?", "", func(path string) { addTo(kit.TypedPath(path)) })
	p.Below = func(string) string { return "it is used until you quit; to keep it, set bibliography in config.toml" }
}

func addAndCopy(ctx context.Context, env *kit.Env, path string, papers []paper.Paper) kit.Outcome {
	merged, err := env.Service.Bibliography.Merge(ctx, path, papers, export.Options{})
	if err != nil {
		return kit.Outcome{Err: err}
	}
	env.Service.Bibliography.Use(path)
	var keys []string
	for _, p := range slices.Concat(merged.Present, merged.Added) {
		keys = append(keys, p.BibKey)
	}
	command := `\cite{` + strings.Join(keys, ",") + `}`
	done := "Added " + nameOf(merged.Added...) + " to " + filepath.Base(path)
	if len(merged.Added) == 0 {
		done = "Already in " + filepath.Base(path)
	}
	return kit.Outcome{Reply: kit.CopyText(command), Status: kit.JoinDots(done, "copied "+command)}
}
