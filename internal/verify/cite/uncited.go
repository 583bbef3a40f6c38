package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
)

const substantialWords = 40

var citationSign = lazyregexp.New(`\[(?:\^|@|\d)|\bet al\b|\b(?:19|20)\d\d[a-z]?\)|` + linkMarker)

// countUncited notes a block with no id that is a bibliography entry, or prose that cites nothing.
func (r *reader) countUncited(blocks []*block, at int) {
	b := blocks[at]
	if b.kind == code || b.kind == heading || b.masked == "" {
		return
	}
	if b.label == "ref" || len(b.masked) < entryReach && hasYear(b.masked) {
		s := scope{before: b.masked, entry: true}
		authors, _ := names.Leading(b.masked)
		if title, _ := entryTitle(b.masked); b.label == "ref" || title.Certainty == Sure && (authors.Evident() || b.label != "") ||
			isSiblingEntry(blocks, at) {
			ref := s.reference()
			ref.Line, ref.SaysArxiv = b.line, strings.Contains(strings.ToLower(b.masked), "arxiv")
			r.WithoutID = append(r.WithoutID, ref)
			return
		}
	}
	if b.kind == paragraph && strings.Count(b.masked, " ") >= substantialWords-1 && !citationSign.MatchString(b.masked) {
		r.Unsourced = append(r.Unsourced, b.line)
	}
}

var afterByline = lazyregexp.New(`^(?:[.,] [^\p{Ll}]| \(\d)`)

// isSiblingEntry reports whether a numbered item reads as a reference, in a list where others have ids.
func isSiblingEntry(blocks []*block, at int) bool {
	b := blocks[at]
	if b.label == "" || !slices.ContainsFunc(blocks[max(at-maxGroup, 0):min(at+maxGroup, len(blocks))], func(other *block) bool {
		return other.label != "" && other.indent == b.indent && len(other.ids) > 0
	}) {
		return false
	}
	if next := at + 1; next < len(blocks) && blocks[next].label == "" && blocks[next].kind != heading && len(blocks[next].ids) > 0 {
		return false // its id is on a line of its own
	}
	authors, rest := names.Leading(b.masked)
	return len(authors.Names) > 0 && afterByline.MatchString(rest) || strings.IndexAny(b.masked, `"“`) == 0
}
