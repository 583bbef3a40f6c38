package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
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

// withFigureFlag lets the command read save a figure.
func (a *app) withFigureFlag(read *cobra.Command) *cobra.Command {
	var number, path string
	read.Flags().StringVar(&number, "figure", "", "save the figure of this `NUMBER` as PNG; needs -o")
	read.Flags().StringVarP(&path, "output", "o", "", "with --figure, write the picture to this `FILE`")
	for _, other := range []string{"outline", "references", "find", "section"} {
		read.MarkFlagsMutuallyExclusive("figure", other)
	}
	read.Example += "\n  papersift read 1706.03762 --figure 1 -o model.png"
	readText := read.RunE
	save := a.withResult(func(ctx context.Context, service *core.Service, ids []string) (result, error) {
		return a.saveFigure(ctx, service, ids[0], number, path)
	})
	read.RunE = func(cmd *cobra.Command, args []string) error {
		switch wanted := cmd.Flags().Changed("figure"); {
		case wanted && path == "":
			return fault.Inputf("--figure needs a file for the picture: add -o FILE.png")
		case wanted:
			return save(cmd, args)
		case path != "":
			return fault.Inputf("-o is for --figure; to save the text, redirect it with > FILE")
		}
		return readText(cmd, args)
	}
	return read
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
