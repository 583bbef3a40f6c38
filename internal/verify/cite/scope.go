package cite

import (
	"slices"
	"sort"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// textRange is a range of some text.
type textRange struct{ start, end int }

func (r textRange) of(text string) string { return text[r.start:r.end] }

// scope is the text that speaks of one id. The id's range and the spans are in text.
type scope struct {
	placed
	offset      int    // of the id, in its block
	text        string // blanked
	doi         string
	doiMayBeCut bool
	spans       []document.Span
	header      []string      // of the row that it is
	kind        document.Kind // of its block
	listed      bool          // it is the whole of an entry of a bibliography
	shared      bool          // other ids stand right beside it, so the text may be about any of them
	headEnd     int           // where the heading or item that it hangs under ends, in text
	isPart      bool          // of a sentence
	quotation   string        // a block quotation that it is the source of
}

const (
	reach      = 700      // bytes of running text on each side of an id
	entryReach = 96 << 10 // an entry can open with thousands of authors
)

func (s *scope) before() string { return s.text[:s.Start] }
func (s *scope) after() string  { return s.text[s.End:] }

// add appends a part of a passage, on a line of its own.
func (s *scope) add(p *passage, from, to int) (shift int) {
	if s.text != "" {
		s.text += "\n"
	}
	shift = len(s.text) - from
	s.text += p.plain[from:to]
	if s.doi == "" {
		s.doi, s.doiMayBeCut = mention.DOI(p.Text[from:to])
	}
	first := sort.Search(len(p.Spans), func(i int) bool { return p.Spans[i].Start >= from })
	for _, span := range p.Spans[first:] {
		if span.Start > to {
			break
		}
		span.Start, span.End = span.Start+shift, min(span.End, to)+shift
		s.spans = append(s.spans, span)
		if linked, _ := mention.DOI(span.Target); linked != "" && strings.HasPrefix(linked, s.doi) {
			s.doi, s.doiMayBeCut = linked, false
		}
	}
	return shift
}

func (s *scope) addOwn(p *passage, id placed, from, to int) {
	shift := s.add(p, from, to)
	s.placed, s.offset, s.kind = id, id.Start, p.Kind
	if p.isEntry() {
		s.kind = document.Entry
	}
	s.Start, s.End = min(max(id.Start, from), to)+shift, min(max(id.End, from), to)+shift
}

// group is ids with no words between them.
type group struct {
	ids        []placed
	start, end int
}

func (p *passage) groups(ids []placed) (groups []group) {
	for _, id := range ids {
		last := len(groups) - 1
		if last >= 0 && !hasWords(p.label(id)) && areAdjacent(p.plain[min(groups[last].end, id.Start):id.Start]) {
			groups[last].ids = append(groups[last].ids, id)
			groups[last].end = max(groups[last].end, id.End)
		} else {
			groups = append(groups, group{[]placed{id}, id.Start, id.End})
		}
	}
	return groups
}

func hasWords(text string) bool { return strings.ContainsFunc(text, words.InWord) }

// closeUp blanks the "and" or "or" between a group's ids, which is about none of them.
func (p *passage) closeUp(g group) {
	for i, id := range g.ids[1:] {
		from := min(g.ids[i].End, id.Start)
		if gap := p.plain[from:id.Start]; hasWords(gap) && len(p.plain) < entryReach {
			p.plain = p.plain[:from] + strings.Repeat(string(blank), len(gap)) + p.plain[id.Start:]
		}
	}
}

func areAdjacent(gap string) bool {
	return len(gap) < 12 && !slices.ContainsFunc(words.Split(gap), func(w string) bool { return w != "and" && w != "or" })
}

var opensDescription = lazyregexp.New(`^[\])*]*(?::| [-–—|(]|\t|,? ["“*])`)

// scopesAt returns the scope of each id in one of the passages.
func scopesAt(passages []*passage, at int) []*scope {
	scopes := passages[at].scopes()
	if len(scopes) == 1 {
		scopes[0] = scopes[0].widened(passages, at)
	}
	return scopes
}

// whole is the scope of a block that has no id.
func (p *passage) whole() *scope {
	s, end := &scope{listed: p.isEntry()}, min(len(p.plain), entryReach)
	s.addOwn(p, placed{ID: mention.ID{Start: end, End: end}, at: p.Place}, 0, end)
	return s
}

// scopes shares a block's text out among its ids. Text between two ids goes
// to the later one, unless the sentence puts its ids first.
func (p *passage) scopes() (scopes []*scope) {
	own, scopes := p.setAside()
	groups := p.groups(own)
	if len(groups) == 0 {
		return scopes
	}
	sentences := p.sentences()
	idsFirst := false
	for i, g := range groups {
		p.closeUp(g)
		start, end := 0, len(p.plain)
		if i > 0 {
			_, start = sentences.around(groups[i-1].end - 1)
		}
		if start <= g.start {
			opening, _ := sentences.around(g.start)
			idsFirst = p.opensWithID(g, p.plain[max(opening, g.start-100):g.start])
		} else if idsFirst {
			start = g.start
		} else {
			start = min(groups[i-1].end, g.start)
		}
		if i+1 < len(groups) {
			_, end = sentences.around(g.end - 1)
			if next := groups[i+1].start; next < end && idsFirst {
				end = max(next, g.end)
			} else if next < end {
				end = g.end
			}
		}
		alone, limit := len(groups) == 1, reach
		if len(p.ids) == 1 {
			limit = entryReach
		}
		for _, id := range g.ids {
			s := &scope{
				shared: len(g.ids) > 1 && !hasWords(p.label(id)),
				listed: alone && p.isEntry(),
			}
			from := min(max(start, id.Start-limit), id.Start)
			s.addOwn(p, id, from, max(min(end, id.End+reach), id.End))
			s.isPart = p.cutsSentence(id, textRange{from, from + len(s.text)}, sentences)
			if len(p.Header) > 0 && from < entryReach {
				s.header = p.Header[min(strings.Count(p.plain[:from], "\t"), len(p.Header)):]
			}
			scopes = append(scopes, s)
		}
	}
	slices.SortStableFunc(scopes, func(a, b *scope) int { return a.offset - b.offset })
	return scopes
}

func (p *passage) cutsSentence(id placed, part textRange, sentences sentenceEnds) bool {
	start, _ := sentences.around(id.Start)
	_, end := sentences.around(max(id.End-1, id.Start))
	return p.Kind != document.Row && (hasWords(p.plain[min(start, part.start):part.start]) || hasWords(p.plain[min(part.end, end):end]))
}

// setAside gives only its cell to an id that a row has beside its own, as under "builds on".
func (p *passage) setAside() (own []placed, aside []*scope) {
	if len(p.Header) == 0 || len(p.ids) > len(p.Header)*maxGroup {
		return p.ids, nil
	}
	roleOf := func(id placed) document.Role {
		if column := strings.Count(p.plain[:id.Start], "\t"); column < len(p.Header) {
			return document.RoleOf(p.Header[column])
		}
		return document.Other
	}
	isOwn := func(id placed) bool {
		return slices.Contains([]document.Role{document.Title, document.Work, document.Eprint, document.Locator}, roleOf(id))
	}
	hasOwn := slices.ContainsFunc(p.ids, isOwn)
	for _, id := range p.ids {
		if isOwn(id) || !hasOwn && roleOf(id) != document.Related {
			own = append(own, id)
			continue
		}
		rest, _, _ := strings.Cut(p.plain[id.End:], "\t")
		from, to := strings.LastIndexByte(p.plain[:id.Start], '\t')+1, id.End+len(rest)
		s := &scope{shared: slices.ContainsFunc(p.ids, func(other placed) bool {
			return other.Start != id.Start && from <= other.Start && other.Start < to
		})}
		s.addOwn(p, id, max(from, id.Start-reach), min(to, id.End+reach))
		aside = append(aside, s)
	}
	return own, aside
}

func (p *passage) opensWithID(g group, lead string) bool {
	const shortLead = 3
	return !hasWords(p.label(g.ids[0])) && opensDescription.MatchString(p.plain[g.end:min(g.end+12, len(p.plain))]) &&
		(len(words.Split(lead)) < shortLead || strings.HasSuffix(strings.TrimSpace(lead), ":"))
}

// sentenceEnds is in order, and ends with the text's length.
type sentenceEnds []int

func (ends sentenceEnds) around(offset int) (start, end int) {
	i := min(sort.SearchInts(ends, offset+1), len(ends)-1)
	if i > 0 {
		start = ends[i-1]
	}
	return start, ends[i]
}

// sentences returns where the sentences end. It never cuts a link's text or a quoted question, and keeps an id that
// follows a full stop in brackets with the sentence before it.
func (p *passage) sentences() (ends sentenceEnds) {
	end, quotes, spans, ids := 0, 0, p.Spans, p.ids
	for _, sentence := range words.Sentences(p.plain) {
		end += len(sentence)
		quotes += strings.Count(sentence, `"`) + strings.Count(sentence, "“") + strings.Count(sentence, "”")
		if quotes%2 == 1 && (strings.HasSuffix(sentence, "? ") || strings.HasSuffix(sentence, "! ")) {
			continue
		}
		quotes = 0
		for len(spans) > 0 && (spans[0].End <= end || spans[0].Kind != document.Link) {
			spans = spans[1:]
		}
		for len(ids) > 0 && ids[0].Start <= end {
			ids = ids[1:]
		}
		inLink := len(spans) > 0 && spans[0].Start < end
		beforeID := len(ids) > 0 && ids[0].Start == end+1 && ids[0].link == nil && strings.ContainsAny(p.plain[end:end+1], "([")
		if end < len(p.plain) && !inLink && !beforeID {
			ends = append(ends, end)
		}
	}
	return append(ends, len(p.plain))
}
