package document

import (
	"iter"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document/mention"
)

// shortenOwnLinks undoes what a browser does when it saves a page, which is to put the page's address before
// each "#part". If that is a paper's address, the links to its abstract, PDF and figures are no citations either.
func (b *builder) shortenOwnLinks(own string) {
	papers := mention.InAddress(own)
	if len(papers) == 0 {
		return
	}
	b.omit(own)
	for link := range b.links() {
		if slices.ContainsFunc(mention.InAddress(link.Target), papers[0].SamePaper) {
			_, part, _ := strings.Cut(link.Target, "#")
			link.Target = "#" + part
		}
	}
}

// ownAddress is the one whose links most often name an element of this page. It is "" where those are relative.
func (b *builder) ownAddress(anchors []string) (own string) {
	slices.Sort(anchors)
	counts := map[string]int{}
	for link := range b.links() {
		address, part, _ := strings.Cut(link.Target, "#")
		if _, isHere := slices.BinarySearch(anchors, part); isHere {
			if counts[address]++; counts[address] > max(counts[own], 1) { // one may do so by chance
				own = address
			}
		}
	}
	return own
}

func (b *builder) links() iter.Seq[*Span] {
	return func(yield func(*Span) bool) {
		for _, block := range b.doc.Blocks {
			for i := range block.Spans {
				if kind := block.Spans[i].Kind; (kind == Link || kind == Image) && !yield(&block.Spans[i]) {
					return
				}
			}
		}
	}
}
