package cite

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Claim is a whole sentence that cites a work, or an item of a list that describes one.
type Claim struct {
	File string
	document.Place
	Written string // with its citations
	Text    string // without them
	Others  int    // how many other works it cites
	// Own is the part that is credited to this work and to no other; it may be "".
	Own string
	// Name is what the sentence calls the work's method.
	Name       string
	NameBeside bool // the name stands right at the citation, or is explained as a name is
	// Follows is another name right before the citation, which may be for that alone.
	Follows   string
	Elsewhere bool // it points at an entry, and does not hold the id itself
}

// MaxClaims is how many are kept for one reference.
const MaxClaims = 500

// pointer is a claim whose work is still to be found.
type pointer struct {
	target
	Claim
}

// site is an id's offset in its block plus 1, or with 0 the block as an entry.
type site struct {
	*passage
	offset int
}

// findClaims returns the claims for this document's ids and numbered entries.
// Those that go by a key or by an author may mean another file, and wait for Attach.
func (r *reader) findClaims(passages []*passage, entries map[string][]*passage, listed []document.Block) map[site][]Claim {
	claims := map[site][]Claim{}
	r.labels = labelsOf(r.Document)
	var numbers []pointer
	inSources := false
	for _, p := range passages {
		opensSources := p.opensReferences() && !strings.Contains(strings.ToLower(p.plain), "notes") // a note may make a claim
		inSources = opensSources || inSources && p.Kind != document.Heading
		isSource := inSources && len(p.ids) > 0 || p.isEntry() || isListedAt(listed, p.Line)
		if isSource || p.Kind == document.Code || p.Kind == document.Formula {
			continue
		}
		isEntry := slices.Contains(entries[strings.ToLower(p.Label)], p)
		for _, found := range p.pointers(p.markers(len(entries) > 0 && !isEntry, r.labels)) {
			found.File, found.Elsewhere = r.Name, found.offset == 0
			switch {
			case found.offset > 0:
				claims[site{p, found.offset}] = append(claims[site{p, found.offset}], found.Claim)
			case found.number != "":
				numbers = append(numbers, found)
			default:
				r.pointers = append(r.pointers, found)
			}
		}
	}
	for _, found := range numbers {
		if entry := (site{passage: entryFor(entries[found.number], found.Line, numbers[0].Line)}); entry.passage != nil && len(claims[entry]) < MaxClaims {
			claims[entry] = append(claims[entry], found.Claim)
		}
	}
	r.Dangling = danglingNumbers(numbers, entries, len(listed) > 0 || len(passages) > 0 && passages[0].Page > 0)
	return claims
}

// isListedAt reports a line within a PDF's list of references.
func isListedAt(entries []document.Block, line int) bool {
	return len(entries) > 0 && entries[0].Line <= line && line <= entries[len(entries)-1].Line
}

// continuation matches the start of a sentence that still speaks of the work which the previous one cited.
var continuation = lazyregexp.New(`^(?:It|Its|They|Their|The (?:authors|paper|method|approach)|This (?:paper|method|approach))\b`)

// pointers gives each target of each marker its sentence.
func (p *passage) pointers(markers []marker) (found []pointer) {
	if len(markers) == 0 {
		return nil
	}
	host, markers, asides := p.withoutAsides(markers)
	found = host.pointersInBlock(markers)
	for _, a := range asides {
		p.findNouns(a.markers)
		found = append(found, p.pointersIn(p.sentencesAround(a.textRange, a.markers), a.markers)...)
	}
	return found
}

func (p *passage) findNouns(markers []marker) {
	for i := range markers {
		markers[i].narrative = markers[i].narrative || p.isNoun(markers[i])
	}
}

func (p *passage) pointersInBlock(markers []marker) []pointer {
	p.findNouns(markers)
	isSole := len(markers) == 1 && len(markers[0].targets) == 1
	sentences := []textRange{{0, len(p.plain)}}
	switch {
	case isSole && p.Kind == document.Row && len(p.plain) > longRow:
		return p.cellPointers(markers[0])
	case !isSole || p.Kind != document.Item && p.Kind != document.Row || len(p.plain) > reach:
		sentences = p.sentencesAround(sentences[0], markers)
	}
	return p.pointersIn(sentences, markers)
}

func (p *passage) pointersIn(sentences []textRange, markers []marker) (found []pointer) {
	for i, whole := range sentences {
		count := 0
		for count < len(markers) && (markers[count].start < whole.end || i == len(sentences)-1) {
			count++
		}
		s := sentence{p, whole, markers[:count]}
		if markers = markers[count:]; count == 0 {
			continue
		}
		s.start, s.end = min(s.start, s.markers[0].start), max(s.end, s.markers[count-1].end)
		if i+1 < len(sentences) && s.works() == 1 && (len(markers) == 0 || markers[0].start >= sentences[i+1].end) && continuation.MatchString(sentences[i+1].of(p.plain)) {
			s.end = max(s.end, sentences[i+1].end)
		}
		found = append(found, s.pointers()...)
	}
	return found
}

// longRow is the length from which a row's cells say different things.
const longRow = 250

// cellPointers makes a claim of each cell that is long enough to be one.
func (p *passage) cellPointers(m marker) (found []pointer) {
	const leastWords = 5
	start := 0
	for _, cell := range strings.Split(p.plain, "\t") {
		s := sentence{p, textRange{start, start + len(cell)}, []marker{m}}
		start += len(cell) + 1
		if text := words.Shorten(s.said(s.textRange), 2*reach); len(strings.Fields(text)) >= leastWords {
			claim := Claim{Place: p.PlaceAt(m.start), Written: words.Shorten(s.written(), 2*reach), Text: text, Own: text}
			claim.Name, claim.NameBeside = subjectOf(text)
			found = append(found, pointer{m.targets[0], claim})
		}
	}
	return found
}

// lowerCaseName opens a sentence with no capital, as vLLM does.
var lowerCaseName = lazyregexp.New(`[.?!] +([a-z])[A-Z]`)

// sentencesAround splits a range into sentences. A marker that follows a full stop stays with the sentence before it,
// and no link's text is cut.
func (p *passage) sentencesAround(within textRange, markers []marker) (sentences []textRange) {
	masked := []byte(strings.ReplaceAll(within.of(p.plain), "\x00", " "))
	for _, m := range markers {
		fill := " "
		if m.narrative {
			fill = "X"
		}
		copy(masked[m.start-within.start:], bytes.Repeat([]byte(fill), m.end-m.start))
	}
	for _, at := range lowerCaseName.FindAllStringSubmatchIndex(string(masked), -1) {
		masked[at[2]] = 'X'
	}
	start := within.start
	for line := range strings.Lines(string(masked)) {
		for _, text := range words.Sentences(line) {
			sentences = append(sentences, textRange{start, start + len(text)})
			start += len(text)
		}
	}
	return sentences
}

// sentence is a sentence of a passage, with the markers in it.
type sentence struct {
	*passage
	textRange
	markers []marker
}

func (s sentence) works() int {
	distinct := map[target]bool{}
	for _, m := range s.markers {
		for _, t := range m.targets {
			distinct[t] = true
		}
	}
	return len(distinct)
}

func (s sentence) pointers() (found []pointer) {
	const longest = 2 * reach
	whole := Claim{Written: words.Shorten(s.written(), longest), Text: words.Shorten(s.said(s.textRange), longest), Others: s.works() - 1}
	isLong := s.end-s.start > 2*longest // it is a list, or text that was badly read
	for i, m := range s.markers {
		claim := whole
		claim.Place = s.PlaceAt(m.start)
		if len(m.targets) == 1 && !isLong {
			s.credit(i, &claim)
		}
		for _, t := range m.targets {
			found = append(found, pointer{t, claim})
		}
	}
	return found
}

// written spells out the keys that a TeX command has left as a placeholder.
func (s sentence) written() string {
	var text strings.Builder
	from := s.start
	for _, span := range s.Spans {
		if span.Kind == document.Cite && from <= span.Start && span.End <= s.end && s.Text[span.End-1] != blank {
			text.WriteString(s.Text[from:span.Start] + "[" + strings.ReplaceAll(span.Target, ",", ", ") + "]")
			from = span.End
		}
	}
	return shown(text.String() + s.Text[from:s.end])
}

var (
	emptyAside = lazyregexp.New(` ?[(\[][ ,;]*[)\]]`)
	looseMarks = strings.NewReplacer(" ,", ",", " .", ".", " ;", ";", " :", ":", " )", ")")
)

// said returns a part of the sentence without its markers, apart from the narrative ones.
func (s sentence) said(part textRange) string {
	var text strings.Builder
	from := part.start
	for _, m := range s.markers {
		if m.start < from || m.end > part.end {
			continue
		}
		if text.WriteString(s.plain[from:m.start]); m.narrative {
			text.WriteString(cmp.Or(m.label, sentence{s.passage, m.textRange, nil}.written()))
		}
		from = m.end
	}
	text.WriteString(s.plain[from:part.end])
	return strings.Trim(looseMarks.Replace(emptyAside.ReplaceAllString(shown(text.String()), "")), "-–—:,| ")
}
