package cite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// entry is a reference whose parts come labelled, whatever the format. Its text is plain.
type entry struct {
	line               int
	key                string
	title, date, venue string
	authors            names.List
	eprint             string   // a field that holds an arXiv id and nothing else
	locators           []string // fields that say where the work is
	remarks            []string // fields that may also mention other works
	bibtex             *bibtex.Entry
}

var (
	yearIn     = lazyregexp.New(`\b(?:19|20)\d\d\b`)
	notAVenue  = lazyregexp.New(`(?i)arxiv|\bcorr\b|preprint|computing research repository|^https?:|unpublished|tech(?:nical|\.) rep|submitted|under review`)
	otherWorks = lazyregexp.New(`(?i)see also|overlap|supersede|extend|companion|erratum|comment on|reply|merged|based on`)
)

func (r *reader) addEntry(e entry) {
	ref := Reference{Line: e.line, Key: e.key, Authors: e.authors, AuthorsSure: true, Entry: e.bibtex}
	if title := strings.TrimSuffix(words.Clean(e.title), "."); title != "" {
		ref.Titles = []Title{{Text: title, Certainty: Sure, Form: "field"}}
	}
	year := yearIn.FindString(e.date)
	if n, err := strconv.Atoi(year); err == nil {
		ref.Years = []int{n}
	}
	if !notAVenue.MatchString(e.venue) {
		ref.Venue = words.Clean(e.venue)
	}
	locators := strings.Join(append(e.locators, e.venue), " ; ")
	mentions := append(findIDs(e.eprint, true), findIDs(locators, false)...)
	for _, remark := range e.remarks {
		if len(mentions) == 0 && !otherWorks.MatchString(remark) {
			mentions = findIDs(remark, false)
			mentions = mentions[:min(len(mentions), 1)]
		}
	}
	r.addLinks(locators, e.line)

	var parts []string
	for _, part := range []string{strings.Join(e.authors.Texts(), "; "), words.Clean(e.title), words.Clean(e.venue), year} {
		if part != "" {
			parts = append(parts, strings.TrimSuffix(words.Shorten(part, 600), "."))
		}
	}
	ref.Passage = strings.Join(parts, ". ") + "."
	if len(mentions) == 0 {
		ref.SaysArxiv = strings.Contains(strings.ToLower(locators), "arxiv") || strings.EqualFold(e.venue, "corr")
		r.WithoutID = append(r.WithoutID, ref)
	}
	for _, m := range distinct(mentions[:min(len(mentions), maxIDsInEntry)]) {
		cited := ref
		cited.Written, cited.ID, cited.Fault = m.written, m.id, m.fault
		if !strings.Contains(cited.Passage, m.written) {
			cited.Passage = strings.TrimPrefix(cited.Passage+" arXiv:"+m.written, ". ")
		}
		r.References = append(r.References, cited)
	}
}

const maxIDsInEntry = 20

// readBibTeX adds the entries in text, and returns the text without them.
func (r *reader) readBibTeX(text string) string {
	entries := bibtex.Parse(text)
	if len(entries) == 0 {
		return text
	}
	lines := indexLines(text)
	var ranges [][2]int
	for i := range entries {
		b := &entries[i]
		ranges = append(ranges, [2]int{b.Start, b.End})
		if !b.IsReference() {
			continue
		}
		e := fromBibTeX(b)
		e.line = lines.at(b.Start)
		if b.Fault != "" {
			r.Problems = append(r.Problems, fmt.Sprintf("%s:%d: the entry %s is broken (%s), so only part of it was read",
				r.Name, e.line, words.Shorten(words.Clean(b.Key), 60), b.Fault))
			e.bibtex, e.remarks = nil, append(e.remarks, words.Clean(text[b.Start:b.End]))
		}
		r.addEntry(e)
	}
	return blankOut(text, ranges)
}

func fromBibTeX(b *bibtex.Entry) entry {
	plain := func(fields ...string) string {
		return tex.Plain(hrefTarget.ReplaceAllString(b.Field(fields...).Value, ""))
	}
	verbatim := func(field string) string {
		return words.Clean(strings.NewReplacer("{", "", "}", "", `\url`, "", `\href`, "", `\`, "", "~", " ").Replace(strings.ReplaceAll(b.Field(field).Value, "}{", " ")))
	}
	e := entry{key: words.Clean(b.Key), title: plain("title"), date: plain("year", "date"), venue: plain("booktitle", "journal", "journaltitle"), bibtex: b}
	if subtitle := plain("subtitle"); subtitle != "" {
		e.title += ": " + subtitle
	}
	for _, name := range bibtex.SplitNames(b.Field("author").Value) {
		addAuthor(&e.authors, tex.Plain(name))
	}
	if archive := strings.ToLower(plain("archiveprefix", "eprinttype")); archive == "" || strings.Contains(archive, "arxiv") {
		e.eprint = verbatim("eprint") + " " + verbatim("arxiv") + " " + verbatim("arxivid")
		e.locators = []string{archive}
	}
	for field := range strings.FieldsSeq("url doi volume number eid pages howpublished ee link pdf publisher series institution") {
		if value := verbatim(field); value != "" {
			e.locators = append(e.locators, value)
		}
	}
	if e.venue == "" || notAVenue.MatchString(e.venue) {
		e.locators = append(e.locators, verbatim("journal"))
	}
	e.remarks = []string{verbatim("note"), verbatim("annotation"), verbatim("annote"), verbatim("addendum"), verbatim("extra"), verbatim("title")}
	return e
}

var hrefTarget = lazyregexp.New(`\\href\s*\{[^{}]*\}`)

// addAuthor also takes several names that were wrongly separated by commas.
func addAuthor(list *names.List, text string) {
	parts := slices.DeleteFunc(strings.Split(text, ","), func(part string) bool { return strings.TrimSpace(part) == "" })
	severalFull := len(parts) == 2 && strings.HasSuffix(text, ",") && len(strings.Fields(parts[0])) > 1
	if len(parts) > 2 || severalFull || strings.Contains(text, ";") {
		if several := names.Field(text); len(several.Names) > 1 {
			list.Names, list.EtAl = append(list.Names, several.Names...), list.EtAl || several.EtAl
			return
		}
	}
	if len(parts) == 2 && len(strings.Fields(parts[0])) > 1 && len(strings.Fields(parts[1])) > 1 {
		list.EtAl = true // one person with long names, or two: the count is unknown
	}
	list.Add(text)
}
