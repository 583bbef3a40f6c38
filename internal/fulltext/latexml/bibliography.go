package latexml

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// entryNumber is too short to be a year.
	entryNumber     = lazyregexp.New(`^\d{1,3}$`)
	withoutBrackets = strings.NewReplacer("[", "", "]", "")
)

// link notes the target, and the number by which the text cites an entry.
func (r *reader) link(n *html.Node) {
	target := strings.Join(strings.Fields(attribute(n, "href")), "")
	shown := r.captured(n)
	r.verbatim(shown)
	r.block.Spans = append(r.block.Spans, document.Span{Kind: document.Link, Target: target})
	if _, anchor, _ := strings.Cut(target, "#"); strings.HasPrefix(anchor, "bib.") && entryNumber.MatchString(strings.TrimSpace(shown)) {
		r.citedAs[anchor] = strings.TrimSpace(shown)
	}
}

// entry adds the year to one that has it only in its label.
func (r *reader) entry(n *html.Node) {
	r.within(document.Block{Kind: document.Entry}, func() {
		r.children(n)
		if years := words.Years(r.block.Label); len(years) > 0 && !bytes.Contains(r.text, []byte(strconv.Itoa(years[0]))) {
			r.write(" (" + strconv.Itoa(years[0]) + ")")
		}
		r.block.Label = cmp.Or(r.citedAs[attribute(n, "id")], r.block.Label)
	})
}
