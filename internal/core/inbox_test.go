package core_test

import (
	"fmt"
	"testing"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
)

func TestTheInboxLearnsFromMarks(t *testing.T) {
	r := following(t, category("cs.CL"))
	for i, title := range []string{"Steel kettles", "Moss", "Lidar maps", "Copper kettles", "Tin kettles", "Iron kettles", "Lidar beams"} {
		p := submission(fmt.Sprintf("2603.0000%d", i+1), 9, "cs.CL")
		p.Title, p.Abstract = title, ""
		r.Arxiv.Announce(march(10), p)
	}
	refreshed(t, r, 10)
	listed := func(newestFirst bool) (papers []paper.Paper) {
		inbox, err := r.Service.Inbox(t.Context(), newestFirst)
		must(t, err)
		for _, item := range inbox.Items {
			papers = append(papers, item.Paper)
		}
		return papers
	}
	dismiss := core.Change{Mark: new(paper.Dismissed)}
	_, err := r.Service.Mark(t.Context(), listed(true)[:1], dismiss)
	must(t, err)
	keep(t, r.Service, "2603.00006", "2603.00005")
	expect(t, "with too little to learn from", digits(listed(false)), "4321")
	keep(t, r.Service, "2603.00004")
	expect(t, "ranked", digits(listed(false)), "123")
	expect(t, "newest first", digits(listed(true)), "321")
	items := inboxOf(t, r.Service)
	expect(t, "words", fmt.Sprint(items[0].For, items[2].Against), "[kettles] [lidar]")

	edits, err := r.Service.Mark(t.Context(), listed(false), dismiss)
	must(t, err)
	expect(t, "all dismissed, and harvested again", refreshed(t, r, 13), "")
	_, err = r.Service.Undo(t.Context(), edits)
	must(t, err)
	expect(t, "undone", digits(listed(false)), "123")
}
