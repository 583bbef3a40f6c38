package fulltext

import (
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// sectionAnchor is LaTeXML's for a numbered section, or for anything in one.
var sectionAnchor = lazyregexp.New(`#S(\d+)(?:\.|$)`)

// lacksSections reports a conversion that has lost some of the paper's main sections: their numbers skip,
// several are bare headings, or the text links to one past the last.
func lacksSections(id arxiv.ID, blocks []document.Block) bool {
	highest, labelled, bare, linked := 0, 0, 0, 0
	isMain := func(i int) bool {
		return i == len(blocks) || blocks[i].Kind == document.Heading && blocks[i].Level == 1
	}
	for i, b := range blocks {
		for _, span := range b.Spans {
			if m := sectionAnchor.FindStringSubmatch(span.Target); m != nil && (span.Target[0] == '#' || strings.Contains(span.Target, id.Base)) {
				n, _ := strconv.Atoi(m[1])
				linked = max(linked, n)
			}
		}
		if !isMain(i) || b.Label == "" {
			continue
		}
		labelled++
		n := ordinal(b.Label)
		if n > highest+1 {
			return true
		}
		highest = max(highest, n)
		if n > 0 && isMain(i+1) {
			bare++
		}
	}
	return bare > 1 || labelled > 0 && linked > labelled
}
