package cite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// blank stands for each byte of an id or an address, so that their dots and digits
// are not mistaken for sentences and years, and every offset stays.
const blank = '\x00'

// passage is a block with its ids found.
type passage struct {
	*document.Block
	plain  string   // the text, with ids and addresses blanked
	ids    []placed // in order
	linked bool     // it has another address
	// inReferences is set under a heading such as "References".
	inReferences bool
}

// placed is an id in a passage. For a link, its range is that of the link's text.
type placed struct {
	mention.ID
	at      document.Place
	link    *document.Span
	leadsTo string // the link's target, if this id is only its text
}

func (r *reader) prepare(b *document.Block) *passage {
	p := &passage{Block: b}
	plain := []byte(b.Text)
	ids := r.idsInText(b)
	for _, id := range ids {
		clear(plain[id.Start:id.End])
	}
	for _, at := range mention.Addresses(b.Text) {
		address := b.Text[at[0]:at[1]]
		// An address that an id's own prefix takes in is arXiv's, even if a line break cut it short.
		if plain[at[0]] != blank && !isStartOfLink(b, at[0], address) {
			r.addAddress(b.Text, at, b.PlaceAt(at[0]))
			p.linked = true
		}
		if !slices.Contains(plain[at[0]:at[1]], blank) {
			for _, id := range mention.InAddress(address) {
				id.Start, id.End = at[0], at[1]
				ids = append(ids, id)
			}
		}
		clear(plain[at[0]:at[1]])
	}
	p.plain = string(plain)
	slices.SortStableFunc(ids, func(a, b mention.ID) int { return a.Start - b.Start })
	r.placeIDs(p, ids)
	p.mergeRepeats()
	return p
}

// isStartOfLink reports an address in a PDF that a line's end has cut, and whose link has it whole.
func isStartOfLink(b *document.Block, offset int, address string) bool {
	return b.Page > 0 && slices.ContainsFunc(b.Spans, func(s document.Span) bool {
		return s.Start <= offset && offset < s.End && strings.HasPrefix(s.Target, address)
	})
}

func (r *reader) idsInText(b *document.Block) []mention.ID {
	if b.Kind == document.Row {
		return r.idsInRow(b)
	}
	find := mention.Find
	if r.idsExpected {
		find = mention.FindAll
	}
	ids := find(b.Text)
	r.see(ids...)
	if strings.Contains(b.Text, "submit/") && strings.Contains(strings.ToLower(b.Text), "arxiv:submit/") {
		r.Problems = append(r.Problems, fmt.Sprintf("%s:%d: arXiv:submit/… is the stamp of a submission, and not an id that can be checked", r.Name, b.Line))
	}
	isProgram := b.Kind == document.Code && strings.ContainsAny(b.Text, "=(){};")
	return slices.DeleteFunc(ids, func(id mention.ID) bool { return isProgram && !id.Offered })
}

// spreadsheetID is an id that a spreadsheet has taken for a number.
var spreadsheetID = lazyregexp.New(`^ ?\d{3,4}[.,]\d{1,5} ?$`)

// reformattedID is such a number with its thousands grouped, or with an exponent.
var reformattedID = lazyregexp.New(`^ ?(?:\d[,.' ]\d{3}[.,]\d+|\d[.,]\d+[eE]\+?0?[2-8]) ?$`)

// idsInRow finds the ids in a row by each cell's column: under "arXiv" any number is meant as an id, and under "loss" none is.
func (r *reader) idsInRow(b *document.Block) (ids []mention.ID) {
	if b.Header == nil && !r.idsExpected {
		ids = mention.Find(b.Text)
		r.see(ids...)
		return ids
	}
	offset := 0
	for i, cell := range b.Cells() {
		header := ""
		if i < len(b.Header) {
			header = b.Header[i]
		}
		role := document.RoleOf(header)
		found := mention.Find(cell)
		switch isNumber := len(cell) < 14 && spreadsheetID.MatchString(cell); {
		case isNumber && role == document.Eprint:
			found = []mention.ID{numberAsID(cell)}
		case isNumber && (role == document.Locator || role == document.Related) && strings.Contains(cell, ","):
			found = mention.Find(strings.Replace(cell, ",", ".", 1))
		case role == document.Eprint && reformattedID.MatchString(cell):
			found = []mention.ID{{Written: strings.TrimSpace(cell), End: len(cell), Fault: "a spreadsheet has made a number of it, so store that column as text"}}
		case role == document.Eprint, r.idsExpected:
			found = mention.FindAll(cell)
		case isNumber && len(words.Split(header)) > 0 && (role == document.Other || role == document.Remark || role == document.Related) && !namesIDs(header):
			found = nil
		}
		r.see(found...)
		for _, id := range found {
			id.Start += offset
			id.End += offset
			ids = append(ids, id)
		}
		offset += len(cell) + 1
	}
	return ids
}

func namesIDs(header string) bool {
	return slices.ContainsFunc(words.Split(header), func(w string) bool {
		return isLocator(w) || w == "sources" || strings.HasPrefix(w, "ref") || strings.HasPrefix(w, "cit") || w == "ids"
	})
}

// numberAsID undoes a decimal comma and a lost zero at the start. Zeros lost at the end cannot be told from a slip.
func numberAsID(cell string) mention.ID {
	written := strings.Replace(strings.TrimSpace(cell), ",", ".", 1)
	if written[3] == '.' {
		written = "0" + written
	}
	id := mention.Parse(written)
	id.End = len(cell)
	if id.Fault != "" {
		id.Fault += "; a spreadsheet may have dropped its last zeros, so store that column as text"
	}
	return id
}

// placeIDs gives each link the ids of its target and of its text.
func (r *reader) placeIDs(p *passage, inText []mention.ID) {
	takeUpTo := func(end int) (taken []mention.ID) {
		count := 0
		for count < len(inText) && inText[count].Start < end {
			count++
		}
		taken, inText = inText[:count], inText[count:]
		return taken
	}
	addPlain := func(ids []mention.ID) {
		for _, id := range ids {
			p.ids = append(p.ids, placed{ID: id, at: p.PlaceAt(id.End - 1)})
		}
	}
	for i := range p.Spans {
		span := &p.Spans[i]
		if span.Kind != document.Link && span.Kind != document.Image {
			continue
		}
		addPlain(takeUpTo(span.Start))
		at := p.PlaceAt(span.Start)
		at.Line = cmp.Or(span.Line, at.Line)
		r.addLinksIn(span.Target, at)
		p.linked = p.linked || span.Kind == document.Link
		inTarget, inLabel := mention.InAddress(span.Target), takeUpTo(span.End)
		r.see(slices.Concat(inTarget, mention.Find(span.Title))...)
		for _, id := range mention.Distinct(slices.Concat(inTarget, inLabel)) {
			id.Start, id.End = span.Start, span.End
			cited := placed{ID: id, at: at, link: span}
			if len(inTarget) == 1 && len(inLabel) == 1 && !id.SamePaper(inTarget[0]) {
				cited.leadsTo = inTarget[0].Written
			}
			// A link that a PDF has cut in two shows only a part of its id.
			if cited.leadsTo == "" || id.Fault == "" || !strings.HasPrefix(cited.leadsTo, id.Written) {
				p.ids = append(p.ids, cited)
			}
		}
	}
	addPlain(inText)
}

func (p *passage) label(id placed) string {
	if id.link == nil {
		return ""
	}
	return p.plain[id.link.Start:id.link.End]
}

// mergeRepeats makes one citation of an id that a reference gives twice, as "arXiv:" and as an address.
func (p *passage) mergeRepeats() {
	const titleWords = 3
	var ids []placed
	for _, id := range p.ids {
		last := len(ids) - 1
		if last < 0 || !ids[last].SamePaper(id.ID) || p.citesAgain(ids[last], id) {
			ids = append(ids, id)
			continue
		}
		first := &ids[last]
		if len(words.Split(p.label(id))) >= titleWords {
			if len(words.Split(p.label(*first))) >= titleWords && !p.isEntry() {
				ids = append(ids, id)
				continue
			}
			first.Start, first.End, first.link = id.Start, id.End, id.link
		}
		if first.ID.ID.Version == 0 {
			first.Written, first.ID.ID = id.Written, id.ID.ID
		}
	}
	p.ids = ids
}

// citesAgain reports a repeat that is far away, or written alike after a sentence's worth of words.
func (p *passage) citesAgain(first, second placed) bool {
	const nearBytes, sentenceWords = 250, 6
	if p.isEntry() || second.Start <= first.End {
		return false
	}
	alike := second.link == nil && p.Text[first.Start:first.End] == p.Text[second.Start:second.End]
	return second.Start-first.End > nearBytes || alike && len(words.Split(p.plain[first.End:second.Start])) >= sentenceWords
}

// isEntry reports a block that its kind or label makes one of a list of references.
func (p *passage) isEntry() bool {
	return p.Kind == document.Entry || p.Bracketed && p.Kind != document.Footnote
}

var (
	withoutBlanks = strings.NewReplacer("\x00", "", "\t", " | ", "\n", " | ")
	emptyBrackets = strings.NewReplacer("( ", "(", "[ ", "[", "[] ", "", "[@", "[")
)

// shown cleans blanked text for a person to read.
func shown(plain string) string {
	return emptyBrackets.Replace(words.Clean(withoutBlanks.Replace(strings.ToValidUTF8(plain, ""))))
}
