package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

const substantialWords = 40

var citationSign = lazyregexp.New(`\[(?:\^|@|\d|cited)|\bet al\b|\b(?:19|20)\d\d[a-z]?\)`)

// addUncited notes a block with no id that is a bibliography entry, or prose that cites nothing.
func (r *reader) addUncited(passages []*passage, at int, used usage, claims []Claim) {
	p := passages[at]
	if p.Kind == document.Code || p.Kind == document.Heading || !hasWords(p.plain) {
		return
	}
	if ref, isEntry := asEntry(passages, at); isEntry {
		ref.Sentences, ref.Claims = used.sentences, claims
		r.WithoutID = append(r.WithoutID, ref)
		return
	}
	isSubstantial := p.Kind == document.Paragraph && strings.Count(p.plain, " ") >= substantialWords-1
	if isSubstantial && !p.linked && !citationSign.MatchString(p.plain) {
		r.Unsourced = append(r.Unsourced, p.Line)
	}
}

// takeEntries puts a PDF's own list of references in place of the entries that were guessed.
func (r *reader) takeEntries(entries []document.Block) {
	if len(entries) == 0 {
		return
	}
	guessed := r.WithoutID
	r.WithoutID = nil
	for i := range entries {
		scratch := reader{Document: &Document{}, linked: map[string]bool{}, seen: map[string]bool{}}
		p := scratch.prepare(&entries[i])
		if len(p.ids) > 0 {
			continue
		}
		ref, _ := asEntry([]*passage{p}, 0)
		ref.Key = ""
		if at := slices.IndexFunc(guessed, func(g Reference) bool { return g.Line == ref.Line }); at >= 0 {
			ref.Sentences, ref.Claims = guessed[at].Sentences, guessed[at].Claims
		}
		r.WithoutID = append(r.WithoutID, ref)
	}
}

// narrates opens prose whose subject is a citation, as in "Z. Liu et al. (2024) show that".
var narrates = lazyregexp.New(`^[^()]{1,60}\((?:19|20)\d\d[a-z]?\) (?:\p{Ll}+ly |also )?(?:show|find|found|report|propose|introduce|present|argue|observe|stud|use|demonstrate)\p{Ll}* `)

func asEntry(passages []*passage, at int) (ref Reference, isEntry bool) {
	p := passages[at]
	isInList := p.inReferences && (p.Label != "" || p.Kind == document.Item) && p.Level <= 1
	citesVenue := p.Kind == document.Item && words.HasYear(p.plain) && venue.In(p.plain) != "" && len(p.plain) < reach &&
		(strings.Contains(p.plain, "et al") || hasCitedNeighbour(passages, at))
	if p.Kind != document.Entry {
		authors, _ := names.Leading(p.plain)
		opensAsOne := isInList || citesVenue || len(authors.Names) > 0 || strings.IndexFunc(p.plain, isQuoteMark) == 0
		if !opensAsOne || narrates.MatchString(p.plain) || !isInList && !words.HasYear(p.plain) || len(p.plain) > entryReach || hasIDBelow(passages, at) {
			return ref, false
		}
	}
	s := &scope{entry: true, listed: p.isEntry() || isInList}
	s.addOwn(p, placed{at: p.Place}, 0, min(len(p.plain), entryReach))
	s.Start, s.End = len(s.text), len(s.text)
	ref = s.reference()
	ref.Address = firstAddress(p.Text)
	if link := slices.IndexFunc(p.Spans, func(s document.Span) bool { return s.Kind == document.Link }); link >= 0 {
		ref.Address = p.Spans[link].Target
	}
	ref.SaysArxiv = strings.Contains(strings.ToLower(p.plain), "arxiv")
	if p.Kind == document.Entry && !p.Bracketed {
		ref.Key = p.Label
	}
	isTitled := len(ref.Titles) > 0 && ref.Titles[0].Certainty > Doubtful
	isShort := len(strings.Fields(p.plain)) < 2*substantialWords+3*len(ref.Authors.Names)
	isListed := p.Label != "" && (isTitled || hasCitedSibling(passages, at))
	hasInitials := slices.ContainsFunc(ref.Authors.Names, names.Name.HasInitial)
	hasByline := ref.AuthorsSure && (isListed || ref.Authors.Evident() && (isTitled || hasInitials))
	return ref, p.Kind == document.Entry || isInList || isShort && (hasByline || citesVenue && isTitled || isListed && isTitled && hasCitedSibling(passages, at))
}

// hasIDBelow reports an entry whose id is on a line of its own.
func hasIDBelow(passages []*passage, at int) bool {
	if at+1 == len(passages) {
		return false
	}
	next := passages[at+1]
	return passages[at].Label != "" && next.Label == "" && len(next.ids) > 0 && len(words.Split(next.plain)) <= bareWords
}

// hasCitedNeighbour reports an item of the same list that has an arXiv id.
func hasCitedNeighbour(passages []*passage, at int) bool {
	return slices.ContainsFunc(passages[max(at-2, 0):min(at+3, len(passages))], func(other *passage) bool {
		return other.Kind == document.Item && other.Level == passages[at].Level && len(other.ids) > 0
	})
}

func hasCitedSibling(passages []*passage, at int) bool {
	return slices.ContainsFunc(passages[max(at-maxGroup, 0):min(at+maxGroup, len(passages))], func(other *passage) bool {
		return other.Label != "" && other.Level == passages[at].Level && len(other.ids) > 0
	})
}

func firstAddress(text string) string {
	if all := mention.Addresses(text); len(all) > 0 {
		return text[all[0][0]:all[0][1]]
	}
	return ""
}
