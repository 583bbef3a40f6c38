package store

import (
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
)

func TestARecordIsStoredInTheReleasedForm(t *testing.T) {
	t.Parallel()
	day := time.Date(2024, 1, 2, 3, 4, 5, 0, time.UTC)
	got := encodeRecord(arxiv.Paper{
		ID:              arxiv.ID{Base: "2401.00001", Version: 2},
		Title:           "Kettles",
		Authors:         []string{"Mei Lin"},
		Abstract:        "We boil.",
		Categories:      []string{"cs.SD"},
		PrimaryCategory: "cs.SD",
		Published:       day,
		Updated:         day.AddDate(0, 1, 0),
		Comment:         "3 pages",
		JournalRef:      "Tea 1",
		DOIs:            []string{"10.5555/1"},
	})
	const want = `{"ID":{"Base":"2401.00001","Version":2},"Title":"Kettles","Authors":["Mei Lin"],"Abstract":"We boil.",` +
		`"Categories":["cs.SD"],"PrimaryCategory":"cs.SD","Published":"2024-01-02T03:04:05Z","Updated":"2024-02-02T03:04:05Z",` +
		`"Comment":"3 pages","JournalRef":"Tea 1","DOIs":["10.5555/1"]}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
