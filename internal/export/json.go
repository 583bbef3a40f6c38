package export

import (
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/plainjson"
)

func renderJSON(papers []paper.Paper, o Options) []byte {
	type view struct {
		paper.View
		Entry *paper.Entry `json:"entry,omitempty"`
	}
	views := make([]view, len(papers))
	for i, p := range papers {
		views[i].View = p.OwnView()
		if p.Entry != nil {
			// The view has the notes, tags and files.
			views[i].Entry = new(p.Entry.Without(func(origin paper.Origin, f paper.Field) bool {
				return f.Private && (!o.WithNotes || document.PrivateUse(origin, f) != document.ForOwner)
			}))
		}
	}
	return plainjson.Indented(struct {
		Demo   bool   `json:"demo,omitempty"`
		Papers []view `json:"papers"`
	}{o.Demo, views})
}
