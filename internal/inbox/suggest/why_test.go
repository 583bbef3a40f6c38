package suggest

import (
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestShortNamePassesOverAnAuthorThatIsNoName(t *testing.T) {
	p := arxiv.Paper{ID: arxiv.ID{Base: "1706.03762"}, Title: "Gardens", Authors: []string{":", "Jo Doe"}}
	expect.Equal(t, "with a second author", shortName(&p), "Doe 2017")
	p.Authors = p.Authors[:1]
	expect.Equal(t, "with no other", shortName(&p), "“Gardens”")
}
