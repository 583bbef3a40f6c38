package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// reading is a scope with its words labelled.
type reading struct {
	*scope
	tagger.Reading
	tagged string // the text that the parts are of
	ref    Reference
}

func (s *scope) read() *reading {
	r := &reading{scope: s}
	r.ref = Reference{
		Place:   s.at,
		Written: s.Written,
		ID:      s.ID.ID,
		Fault:   s.Fault,
		LeadsTo: s.leadsTo,
		Passage: s.passage(),
		Listed:  s.listed,
		IsPart:  s.isPart,
	}
	fields := s.fields()
	in := s.input(fields)
	r.Reading, r.tagged = nearestReading(in), in.Text
	r.ref.Name, r.ref.Linked = s.name()
	r.ref.Describes = r.count(tagger.Other)+r.count(tagger.Title) > r.count(tagger.Identifier) && r.count(tagger.Venue) == 0
	if s.shared {
		return r
	}
	r.takeParts()
	r.takeTitles()
	for _, f := range fields {
		r.takeField(f)
	}
	r.ref.IsEntry = r.opensWithEntry()
	r.takeQuotes()
	// Running text may cite another work by a DOI.
	if s.Written == "" || s.listed || len(s.header) > 0 || r.opensWithAuthors() && r.count(tagger.Other) == 0 {
		r.ref.DOI, r.ref.DOIMayBeCut = s.doi, s.doiMayBeCut
	}
	return r
}

// nearestReading prefers a sure title before the id to one that a later remark mentions.
func nearestReading(in tagger.Input) tagger.Reading {
	whole := tagger.Read(in)
	if len(whole.Titles) == 0 || whole.Titles[0].Start < in.Own.End || !hasWords(in.Text[in.Own.End:whole.Titles[0].Start]) {
		return whole
	}
	in.Text = in.Text[:len(in.Text)-len(strings.TrimLeft(in.Text[in.Own.End:], ")]"))]
	if opening := tagger.Read(in); len(opening.Titles) > 0 && opening.Titles[0].Chance >= Sure && opening.Titles[0].Marked {
		return opening
	}
	return whole
}

// count is how many words have a label.
func (r *reading) count(label tagger.Label) (n int) {
	for _, p := range r.Parts {
		if p.Label == label {
			n += p.Words
		}
	}
	return n
}

func (r *reading) opensWithAuthors() bool {
	first := slices.IndexFunc(r.Parts, func(p tagger.Part) bool { return p.Label == tagger.Author })
	return r.ref.AuthorsSure && first >= 0 && len(words.Split(r.tagged[:r.Parts[first].Start])) <= 1
}

// takeTitles copies the tagger's titles. A lone phrase in sentence case is never sure, since a remark can be spelt
// and placed just as a title is.
func (r *reading) takeTitles() {
	isLone := len(r.ref.Authors.Names) == 0 && r.ref.Venue == ""
	for _, t := range r.Titles {
		title := Title{Text: titleAt(r.tagged, t.Range), Chance: min(t.Chance, InField-0.001), Quoted: t.Quoted, Marked: t.Marked, Setting: t.Setting}
		if isLone && isSentenceCase(title.Text) && !strings.ContainsAny(title.Text, ":…") {
			title.Chance = min(title.Chance, Likely)
		}
		if hasWords(title.Text) {
			r.ref.Titles = append(r.ref.Titles, title)
		}
	}
}

// titleAt takes in the punctuation that is a title's own, such as a question mark or the half of a pair.
func titleAt(text string, at tagger.Range) string {
	before, title, after := text[:at.Start], at.Of(text), text[at.End:]
	title = before[len(strings.TrimRight(before, `$\#¿¡`)):] + title
	for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"{", "}"}, {"“", "”"}, {"«", "»"}, {"‘", "’"}} {
		if strings.Count(title, pair[0]) < strings.Count(title, pair[1]) && strings.HasSuffix(before, pair[0]) {
			title = pair[0] + title
		}
		if rest, closes := strings.CutPrefix(after, pair[1]); closes && strings.Count(title, pair[0]) > strings.Count(title, pair[1]) {
			title, after = title+pair[1], rest
		}
	}
	title += after[:len(after)-len(strings.TrimLeft(after, "?!+$%#"))]
	if rest := strings.TrimLeft(after, " "); strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, "…") {
		title += "…"
	}
	return shown(title)
}

// notYet leads to a venue at which the work has not appeared.
var notYet = lazyregexp.New(`(?i)\b(?:submit|reject|review)\w* \w+ $`)

// takeParts takes the first authors, and every date and venue.
func (r *reading) takeParts() {
	var venues []string
	var venueYears []int
	for i, p := range r.Parts {
		text := p.Of(r.tagged)
		const manyWords = 12
		isFarFromID := p.End <= r.Start && i+1 < len(r.Parts) && r.Parts[i+1].Label == tagger.Other && r.Parts[i+1].Words > manyWords
		switch {
		case p.Chance < Likely, p.Chance < Sure && isFarFromID:
		case p.Label == tagger.Author && len(r.ref.Authors.Names) == 0:
			rest := r.tagged[p.End:]
			r.setAuthors(text+rest[:len(rest)-len(strings.TrimPrefix(rest, "."))], p.Chance)
		case p.Label == tagger.Date:
			r.ref.Years = append(r.ref.Years, words.Years(text)...)
		case p.Label == tagger.Venue && paper.IsVenue(text) && !notYet.MatchString(r.tagged[max(p.Start-20, 0):p.Start]):
			venues = append(venues, titleAt(r.tagged, p.Range))
			venueYears = append(venueYears, words.Years(text)...)
		}
	}
	r.ref.Years = slices.Concat(r.ref.Years, venueYears)
	r.ref.Venue = strings.Join(venues, ", ")
}

// setAuthors sets the reference's authors. One bare word needs a higher chance, since it may be a product or a company.
func (r *reading) setAuthors(text string, chance float64) {
	list := names.Field(shown(text))
	isOneWord := len(list.Names) == 1 && !list.EtAl && !strings.Contains(list.Names[0].Text, " ")
	if len(list.Names) > 0 && !list.Affiliations() && (!isOneWord || chance >= Sure) {
		r.ref.Authors, r.ref.AuthorsSure = list, chance >= Sure && !isOneWord
	}
}

// takeField takes the title or the authors from a field whose label or header names them.
func (r *reading) takeField(f field) {
	text, _, _ := strings.Cut(strings.TrimLeft(f.of(r.text), "\x00[] "), "\x00")
	switch {
	case f.role == document.Authors:
		r.setAuthors(text, 1)
	case f.role == document.Title && hasWords(text):
		title := Title{Text: trimmed(text), Chance: InField}
		if len(r.ref.Titles) > 0 && r.ref.Titles[0].Chance >= Sure && strings.Contains(f.of(r.text), r.Titles[0].Of(r.tagged)) {
			title.Text = r.ref.Titles[0].Text
		}
		if !strings.Contains(title.Text, " ") {
			title.Chance = 0 // one word is a short name
		}
		r.ref.Titles = slices.Insert(r.ref.Titles, 0, title)
	}
}

// takeQuotes finds the words that the text gives as the work's own.
func (r *reading) takeQuotes() {
	title := r.ref.Title()
	for _, inside := range quotedIn(r.text) {
		text, lead := trimmed(inside.of(r.text)), r.text[max(inside.start-80, 0):inside.start]
		gap := r.text[min(r.End, inside.start):inside.start]
		if inside.end <= r.Start {
			gap = r.text[inside.end:r.Start]
		}
		isTitle := title.Chance >= Likely && !speechCue.MatchString(lead) && (strings.Contains(text, title.Text) || strings.Contains(title.Text, text))
		holdsID := inside.start < r.Start && r.End <= inside.end
		if isQuotation(text) && !isTitle && !holdsID && !r.ref.IsEntry && isCredited(lead, gap, inside.start < r.Start) {
			r.ref.Quotes = append(r.ref.Quotes, text)
		}
	}
	if quotation := trimmed(shown(r.quotation)); isQuotation(quotation) && len(r.ref.Quotes) == 0 {
		r.ref.Quotes = []string{quotation}
	}
}

// opensWithTitle reports whether the text starts with its title. A number, a label, a date or a byline may come first, but no prose.
func (r *reading) opensWithTitle() bool {
	const longestLabel = 2
	if len(r.Titles) == 0 || r.ref.Title().Chance < Likely {
		return false
	}
	return !slices.ContainsFunc(r.Parts, func(p tagger.Part) bool {
		isLabel := p.Words <= longestLabel && strings.IndexAny(r.tagged[p.End:], ":.") == 0
		return p.Label == tagger.Other && p.End <= r.Titles[0].Start && !isLabel
	})
}

// opensWithEntry reports authors and then a title or a venue, as opposed to a sentence that opens with names.
func (r *reading) opensWithEntry() bool {
	next := slices.IndexFunc(r.Parts, func(p tagger.Part) bool {
		return p.Label == tagger.Title || p.Label == tagger.Venue || p.Label == tagger.Other && p.Words > 1
	})
	return r.opensWithAuthors() && next >= 0 && r.Parts[next].Label != tagger.Other
}

var lastWord = lazyregexp.New(`(?:^|[ \n\t(])(\pL[\pL\d.+-]*)[ \t,:|–—]*[(\[]?$`)

// name returns the word that the id is given for, if it could name a paper.
func (s *scope) name() (name string, linked bool) {
	name = trimmed(s.text[s.Start:s.End])
	if name != "" && !isPointer(strings.ToLower(name)) {
		if len(name) < 3 || strings.Count(name, " ") > 1 || strings.Contains(name+" ", ". ") || words.IsFunction(strings.ToLower(name)) {
			return "", false
		}
		return name, true
	}
	found := lastWord.FindStringSubmatch(s.text[max(s.Start-60, 0):s.Start])
	if found == nil || !isMethodName(found[1]) || strings.HasSuffix(found[1], ".") {
		return "", false
	}
	return found[1], false
}

// trimmed removes the punctuation and icons around some words.
func trimmed(text string) string {
	text = strings.TrimLeftFunc(words.Clean(text), func(r rune) bool {
		return r >= '←' && unicode.In(r, unicode.So, unicode.Sk, unicode.Mn, unicode.Me) && r != unicode.ReplacementChar || strings.ContainsRune(`*_"“‘«„.,:;|-–—)]> `, r)
	})
	return strings.TrimRight(strings.TrimSuffix(text, "()"), `*_"”».,:;|-–—([< `)
}
