package cli

import (
	"context"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fulltext/figures"
)

// savedFigure is the result of read --figure.
type savedFigure struct {
	ID      string   `json:"id"`
	Figure  string   `json:"figure"`
	Caption string   `json:"caption"`
	Page    int      `json:"page"`
	File    string   `json:"file"`
	Backup  string   `json:"backup,omitempty"`
	Notes   []string `json:"notes"`
}

func (a *app) saveFigure(ctx context.Context, service *core.Service, id, number, path string) (result, error) {
	saver := service.Config.Saver()
	if _, err := saver.Exists(path); err != nil { // before a request is spent
		return result{}, err
	}
	id, err := idToRead(ctx, service, id)
	if err != nil {
		return result{}, err
	}
	p, err := service.FullText.Record(ctx, id)
	if err != nil {
		return result{}, err
	}
	set, err := service.Figures.Open(ctx, p.ID)
	if err != nil {
		return result{}, err
	}
	f, err := set.Numbered(number)
	if err != nil {
		return result{}, err
	}
	picture, err := service.Figures.Picture(ctx, set, f.Region)
	if err != nil {
		return result{}, err
	}
	saved := savedFigure{ID: p.ID.String(), Figure: f.Number, Caption: f.Caption, Page: f.Page + 1, File: path, Notes: []string{}}
	if set.IsWholePage(f) {
		saved.Notes = append(saved.Notes, "The figure could not be told apart from its page, so this is the whole page.")
	}
	if saved.Backup, err = saver.Write(ctx, path, figures.PNG(picture)); err != nil {
		return result{}, err
	}
	return result{saved, func() {
		a.out.noteBackup(saved.Backup)
		a.out.notef("Saved %s. %s", path, f.Caption) // not on stdout, which may be the file
		a.out.notes(saved.Notes)
	}}, nil
}
