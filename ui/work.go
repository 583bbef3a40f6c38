package ui

import (
	"cmp"
	"context"
	"errors"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/ui/internal/kit"
	verifyscreen "github.com/papersift/papersift/ui/internal/verify"
)

func (m *model) askBackup() {
	m.AskFile("Save all your work, in every project, to", "papersift-backup.json", nil, func(path string) {
		m.Enqueue(func(ctx context.Context) kit.Outcome {
			displaced, err := m.Service.Backups.Save(ctx, path)
			return kit.Outcome{Status: kit.WithBackup(displaced, "Wrote "+path+"; papersift restore merges it back"), Err: err}
		})
	})
}

// verifyBibliography checks the file that was just exported, or else the project's own. With neither, it checks the kept papers.
func (m *model) verifyBibliography() {
	service := m.Service
	path := cmp.Or(m.exported, service.Bibliography.Path())
	m.closeLayers(verifyTab, 0)
	m.screens[verifyTab].Leave()
	m.active = verifyTab
	m.screens[verifyTab] = verifyscreen.New(m.Fork(), func(ctx context.Context) ([]cite.Document, error) {
		files := verify.Files(service.Config)
		if path != "" {
			return files.ReadPath(ctx, path)
		}
		kept, err := service.Library.Marked(ctx, nil, paper.Kept)
		if err != nil {
			return nil, err
		}
		if len(kept) == 0 {
			return nil, errors.New("you have kept no paper in this project yet")
		}
		entries, err := service.Library.Export(ctx, export.BibTeX, kept, export.Options{})
		if err != nil {
			return nil, err
		}
		return files.ReadBytes(ctx, "kept papers.bib", entries)
	})
}
