package ui

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
)

// download is the saving of one PDF, which goes on while the user does other things.
type download struct {
	task   *task
	id     string
	folder string // as it was last typed
}

type pdfSaved struct{ path, backup string }

// askDownload offers to stop instead while a PDF is on its way.
func (s *shell) askDownload(p paper.Paper) {
	d := &s.download
	if s.service.Config.Demo {
		s.say("A demo paper is invented, so it has no PDF")
		return
	}
	if d.task != nil {
		s.overlay = s.newMenu("The PDF of "+d.id+" is on its way", "", func(string) []option {
			return []option{{"wait for it", func(overlay) {}}, {"stop", func(overlay) { stop(&d.task) }}}
		})
		return
	}
	prompt := s.ask("Save the PDF of "+p.ID.Base+" in which folder?", d.folder, func(folder string, _ overlay) tea.Cmd {
		d.id = p.ID.Base
		d.folder = folder
		s.say("Fetching the PDF of %s; %s can stop it", d.id, s.keys.label(actSavePDF))
		return start(s, &d.task, "fetching", func(ctx context.Context) (saved pdfSaved, err error) {
			record, err := s.wholeRecord(ctx, p)
			if err == nil {
				saved.path, saved.backup, err = s.service.FullText.Download(ctx, record.Paper, cmp.Or(typedPath(folder), "."))
			}
			return saved, err
		})
	})
	prompt.tabHint = "complete"
	prompt.complete = completePath
	prompt.below = func(string) string { return "leave it empty for the working folder" }
}

func (s *shell) finishDownload(r reply[pdfSaved]) {
	switch {
	case !r.settles(&s.download.task):
	case r.err != nil:
		s.complain(fmt.Errorf("the PDF of %s was not saved: %w", s.download.id, r.err))
	case r.value.backup != "":
		s.say("The old file is now %s. Saved %s", filepath.Base(r.value.backup), r.value.path)
	default:
		s.say("Saved %s", r.value.path)
	}
}

func (d download) activity() string {
	if d.task == nil {
		return ""
	}
	return "PDF: " + d.task.activity()
}
