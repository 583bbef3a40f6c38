package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/tagger"
)

const substantialWords = 40

var citationSign = lazyregexp.New(`\[(?:\^|@|\d|cited)|\bet al\b|\b(?:19|20)\d\d[a-z]?\)`)

// isUnsourced reports a substantial paragraph of prose that cites nothing.
func (p *passage) isUnsourced() bool {
	isSubstantial := p.Kind == document.Paragraph && strings.Count(p.plain, " ") >= substantialWords-1
	return isSubstantial && !p.linked && !citationSign.MatchString(p.plain)
}

// takeEntries puts a PDF's own list of references in place of the entries that were guessed.
func (r *reader) takeEntries(entries []document.Block) {
	if len(entries) == 0 {
		return
	}
	guessed := r.WithoutID
	r.WithoutID = nil
	for i := range entries {
		p := newReader(&Document{}).prepare(&entries[i])
		ref, isEntry := asEntry([]*passage{p}, 0)
		if !isEntry {
			continue
		}
		ref.Key = ""
		if at := slices.IndexFunc(guessed, func(g Reference) bool { return g.Line == ref.Line }); at >= 0 {
			ref.Sentences, ref.Claims = guessed[at].Sentences, guessed[at].Claims
		}
		r.WithoutID = append(r.WithoutID, ref)
	}
}

// asEntry reads a block with no id as an entry, if its place or its parts make it one.
func asEntry(passages []*passage, at int) (ref Reference, isEntry bool) {
	p := passages[at]
	if len(p.ids) > 0 || p.Kind == document.Code || p.Kind == document.Heading || !hasWords(p.plain) {
		return ref, false
	}
	isInList := p.inReferences && (p.Label != "" || p.Kind == document.Item) && p.Level <= 1
	s := entryScope(passages, at)
	if p.Kind != document.Entry && (!isInList && !mayBeEntry(s.text) || len(p.plain) > entryReach || hasIDBelow(passages, at)) {
		return ref, false
	}
	s.listed = s.listed || isInList
	r := s.read()
	ref = r.ref
	ref.Address = firstAddress(p.Text)
	if link := slices.IndexFunc(p.Spans, func(s document.Span) bool { return s.Kind == document.Link }); link >= 0 {
		ref.Address = p.Spans[link].Target
	}
	ref.SaysArxiv = strings.Contains(strings.ToLower(p.plain), "arxiv")
	if p.Kind == document.Entry && !p.Bracketed {
		ref.Key = p.Label
	}
	// An item of a reading list may put its title first.
	isItem := p.Kind == document.Item || p.Label != "" || p.role() == document.Authors || r.count(tagger.Other) == 0
	isTitled := isItem && r.opensWithTitle() && (len(ref.Authors.Names) > 0 || ref.Venue != "")
	return ref, p.Kind == document.Entry || isInList || ref.IsEntry || isTitled
}

// entryScope is a block with no id. A line for authors takes in its heading and the labelled lines below, unless one has an id.
func entryScope(passages []*passage, at int) *scope {
	s := passages[at].whole()
	if passages[at].role() != document.Authors {
		return s
	}
	for _, below := range passages[at+1 : min(at+maxGroup, len(passages))] {
		if len(below.ids) > 0 {
			return s
		}
		if below.role() == document.Other {
			break
		}
	}
	return s.widened(passages, at)
}

// mayBeEntry is a quick test that saves tagging a paragraph with no date, or one too long for anything but names.
func mayBeEntry(text string) bool {
	if !words.HasYear(text) {
		return false
	}
	_, rest := names.Leading(text)
	return strings.Count(rest, " ") < 2*substantialWords
}

// hasIDBelow reports an entry whose id is on a line of its own.
func hasIDBelow(passages []*passage, at int) bool {
	if at+1 == len(passages) {
		return false
	}
	next := passages[at+1]
	return passages[at].Label != "" && next.Label == "" && len(next.ids) > 0 && len(words.Split(next.plain)) <= bareWords
}

func firstAddress(text string) string {
	if all := mention.Addresses(text); len(all) > 0 {
		return text[all[0][0]:all[0][1]]
	}
	return ""
}
