package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// reading is the work of finding out what one scope says.
type reading struct {
	*scope
	ref    Reference
	fields []field
	byline textRange   // of a reference; empty in running text
	taken  []textRange // by a field, a byline or an enclosure
}

// field is a labelled line, or a cell under a header.
type field struct {
	textRange
	label textRange
	role  document.Role
}

var continuation = lazyregexp.New(`^[\x00)\]]*,? \p{Ll}`)

var blanks = lazyregexp.New(`[\x00\t\n]+`)

func (s *scope) reference() Reference {
	r := &reading{scope: s}
	r.ref = Reference{
		Place:       s.at,
		Written:     s.Written,
		ID:          s.ID.ID,
		Fault:       s.Fault,
		DOI:         s.doi,
		DOIMayBeCut: s.doiMayBeCut,
		LeadsTo:     s.leadsTo,
		Passage:     s.passage(),
	}
	if s.link != nil && s.link.Kind == document.Image && !hasWords(s.text) {
		return r.ref
	}
	r.fields = s.findFields()
	r.ref.Context = words.Clean(blanks.ReplaceAllString(strings.ToValidUTF8(s.text, "")+" \n"+s.linkTitle(), " | "))
	r.ref.Continues = continuation.MatchString(s.after())
	r.ref.Name, r.ref.Linked = s.name()
	r.findByline()
	r.findTitles()
	r.ref.Listed = s.listed
	if !r.ownsDOI() {
		r.ref.DOI, r.ref.DOIMayBeCut = "", false
	}
	if quotation := trimmed(shown(s.quotation)); isQuotation(quotation) && len(r.ref.Quotes) == 0 {
		r.ref.Quotes = []string{quotation}
	}
	if !s.shared {
		r.findCredit()
		r.findDetails()
	}
	return r.ref
}

// isProse reports a sentence that speaks of a paper, as opposed to a reference to it.
func (r *reading) isProse() bool { return r.ref.Continues && !r.listed && r.byline.end == 0 }

// ownsDOI reports whether the scope's DOI is of its arXiv paper. Running text may cite another work by one.
func (r *reading) ownsDOI() bool {
	isEntry := r.listed || len(r.header) > 0 || r.entry && r.byline.end > 0 && !r.ref.Continues
	return r.Written == "" || isEntry
}

func (s *scope) linkTitle() string {
	if s.link == nil {
		return ""
	}
	return s.link.Title
}

func (s *scope) passage() string {
	id := ""
	if s.Written != "" {
		id = " arXiv:" + s.Written
	}
	before := s.text[:s.End]
	for extra := len(before) - strings.Count(before, "\x00") - reach; extra > 0; before = before[1:] {
		if before[0] != blank {
			extra--
		}
	}
	return strings.Trim(strings.TrimLeft(shown(before+id+s.after()), ")],;. "), "| ")
}

// label opens a field, at the start of a line or after punctuation.
var label = lazyregexp.New(`(?:^|[\n\t|]|[.,;] )[^\pL\n\t]{0,8}(\pL[\pL ()]{1,24}?)"?:`)

func (s *scope) findFields() (fields []field) {
	start := 0
	for _, header := range s.header {
		cell, _, more := strings.Cut(s.text[start:], "\t")
		fields = append(fields, field{textRange{start, start + len(cell)}, textRange{start, start}, document.RoleOf(header)})
		if start += len(cell) + 1; !more {
			break
		}
	}
	if len(fields) > 0 || !strings.Contains(s.text, ":") || len(s.text) > 4*reach {
		return fields
	}
	for _, at := range label.FindAllStringSubmatchIndex(s.text, maxGroup) {
		role := document.RoleOf(s.text[at[2]:at[3]])
		if role == document.Other || len(strings.Fields(s.text[at[2]:at[3]])) > 3 {
			continue
		}
		if last := len(fields) - 1; last >= 0 {
			fields[last].end = max(min(fields[last].end, at[0]), fields[last].start)
		}
		line, _, _ := strings.Cut(s.text[at[1]:], "\n")
		fields = append(fields, field{textRange{at[1], at[1] + len(line)}, textRange{at[2], at[1]}, role})
	}
	return fields
}

func (r *reading) roleAt(offset int) document.Role {
	for _, f := range r.fields {
		if f.start <= offset && offset < f.end {
			return f.role
		}
	}
	return document.Other
}

var lastWord = lazyregexp.New(`(?:^|[ \n\t(])(\pL[\pL\d.+-]*)[ \t,:|–—]*[(\[]?$`)

// name returns the word that the id is given for, if it has a capital and could name a paper.
func (s *scope) name() (name string, linked bool) {
	name = trimmed(s.text[s.Start:s.End])
	linked = name != "" && !labelWords[strings.ToLower(name)]
	if !linked {
		found := lastWord.FindStringSubmatch(s.text[max(s.Start-60, 0):s.Start])
		if found == nil {
			return "", false
		}
		name = found[1]
	}
	lower := strings.ToLower(name)
	isOrdinary := labelWords[lower] || isBoilerplate(lower) || describingVerbs[lower] || words.IsFunction(lower)
	if lower == name && !linked || len(name) < 3 || strings.Count(name, " ") > 1 || strings.Contains(name+" ", ". ") || isOrdinary || venue.In(name) != "" {
		return "", false
	}
	return name, linked
}

var comparison = lazyregexp.New(`(?i)\b(?:unlike|than|against|builds? on|extends?|follow(?:s|ing)|compared?)\b`)

// findDetails takes years and a venue only from a reference: prose mentions other works' too.
func (r *reading) findDetails() {
	const longestEntry = 80 // words, the names aside
	titles := r.ref.Titles
	isTitled := len(titles) > 0 && (titles[0].Certainty >= Likely || titles[0].Form == AfterNames && titles[0].Certainty == Leftover)
	rest := r.ref.Context
	if !isTitled || r.isProse() || !r.entry && r.byline.end == 0 || strings.Count(r.text[r.byline.end:], " ") > longestEntry {
		return
	}
	rest = strings.Replace(rest, strings.TrimSuffix(titles[0].Text, "…"), " ", 1)
	if !comparison.MatchString(rest[max(len(rest)-reach, 0):]) {
		r.ref.Venue = venue.In(rest)
	}
	r.ref.Years = slices.Clip(words.Years(rest))
}
