package paper

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
)

func TestViewOfASparseRecord(t *testing.T) {
	p := Paper{Paper: arxiv.Paper{ID: arxiv.ID{Base: "2401.00001", Version: 2}, Updated: time.Date(2024, 1, 2, 3, 0, 0, 0, time.FixedZone("", 3600))}}
	text, err := json.Marshal(Views([]Paper{p}))
	if err != nil || strings.Contains(string(text), "null") || Views(nil) == nil {
		t.Fatalf("got %s, %v", text, err)
	}
	for _, want := range []string{
		`"id":"2401.00001v2"`, `"authors":[]`, `"published":""`, `"updated":"2024-01-02T02:00:00Z"`, `"standing":"preprint"`, `"mark":""`,
		`"pdf_url":"https://arxiv.org/pdf/2401.00001v2"`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
}

func TestDescriptions(t *testing.T) {
	for _, c := range [][2]string{
		{Byline([]string{"A", "B", "C"}, 2), "A, B, C"},
		{Byline([]string{"A", "B", "C", "D"}, 2), "A, B and 2 more"},
		{StandingLabel(arxiv.Withdrawn), "appears withdrawn"},
		{HashTags([]string{"one", "two"}), "#one #two"},
		{HashTags(nil), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
