package triage

import (
	"cmp"
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// Background runs the work on papers that goes on whichever screen is showing:
// one PDF being saved, and one request for citation counts.
type Background struct {
	*kit.Env
	counting *kit.Task
	saving   *kit.Task
	savingID string
	folder   string         // as it was last typed
	stopped  meaningStopped // the last that was said
}

type pdfWanted paper.Paper

// Receive takes the screens' requests.
func (b *Background) Receive(msg tea.Msg) {
	switch msg := msg.(type) {
	case pdfWanted:
		b.askFolder(paper.Paper(msg))
	case countsWanted:
		b.count(msg)
	case meaningStopped:
		if msg != b.stopped {
			b.stopped = msg
			b.Send(kit.Status{Text: words.Clean(string(msg)), Failed: true})
		}
	}
}

// Activity describes the work under way, or returns "".
func (b *Background) Activity() string {
	if b.counting == nil && b.saving != nil {
		return "PDF: " + b.saving.Activity()
	}
	return b.counting.Activity()
}

// askFolder offers to stop instead while a PDF is on its way.
func (b *Background) askFolder(p paper.Paper) {
	switch {
	case b.Service.Config.Demo:
		b.Say("A demo paper is invented, so it has no PDF")
	case b.saving != nil:
		b.Send(b.NewChoice("The PDF of "+b.savingID+" is on its way",
			kit.Option{Label: "wait for it", Choose: func() {}},
			kit.Option{Label: "stop", Choose: func() { kit.Stop(&b.saving) }}))
	default:
		prompt := b.AskPath("Save the PDF of "+p.ID.Base+" in which folder?", b.folder, func(folder string) { b.save(p, folder) })
		prompt.Below = func(string) string { return "leave it empty for the working folder" }
	}
}

func (b *Background) save(p paper.Paper, folder string) {
	b.savingID, b.folder = p.ID.Base, folder
	b.Say("Fetching the PDF of %s; %s can stop it", p.ID.Base, b.Keys.Label(action.SavePDF))
	kit.Start(b.Env, &b.saving, "fetching", func(ctx context.Context) (status string, err error) {
		record, err := WholeRecord(ctx, b.Service, p)
		if err != nil {
			return "", err
		}
		path, backup, err := b.Service.FullText.Download(ctx, record.Paper, cmp.Or(kit.TypedPath(folder), "."))
		return kit.WithBackup(backup, "Saved "+path), err
	}, func(status string, err error) {
		if err != nil {
			b.Fail(fmt.Errorf("the PDF of %s was not saved: %w", p.ID.Base, err))
		} else {
			b.Say("%s", status)
		}
	})
}
