package ui

import (
	"testing"

	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestAPastedLinkIsNotSearchedAsWords(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.search("openreview.net/forum?id=rJl-b3RcF7").shows("cannot be resolved").lacks("No hits")
	h.search("https://openreview.net/forum?id=rJl-b3RcF7").shows("cannot be resolved").lacks("No hits")
	if asked := r.Arxiv.Requests(); len(asked) > 0 {
		t.Errorf("arXiv was asked: %v", asked)
	}
	h.search("https://scirate.com/arxiv/2207.00003").selects(sensor)
}
