package cite

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

const maxIDsInRecord = 20

func (r *reader) addRecord(b *document.Block) {
	record := b.Record
	locators := strings.Join(record.Locators, " ; ")
	doi, _ := mention.DOI(locators)
	ref := Reference{
		Place:       b.Place,
		Key:         record.Key,
		Type:        record.Type,
		DOI:         doi,
		Address:     firstAddress(strings.Join(append([]string{locators}, record.Remarks...), " ")),
		Remarks:     strings.Join(record.Remarks, " "),
		AuthorsSure: true,
		IsRecord:    true,
		Listed:      true,
		Entry:       record.BibTeX,
		Annotations: record.Annotations,
		Record:      record,
	}
	for _, author := range record.Authors {
		addAuthor(&ref.Authors, html.UnescapeString(author)) // as dblp's exports have them
	}
	if title := strings.TrimSuffix(words.Clean(html.UnescapeString(record.Title)), "."); title != "" {
		ref.Titles = []Title{{Text: title, Chance: InField}}
	}
	if years := words.Years(record.Date); len(years) > 0 {
		ref.Years = years[:1]
	}
	if paper.IsVenue(record.Venue) {
		ref.Venue = record.Venue
	}
	ref.Passage = passageOf(ref, record)
	r.addLinksIn(locators, b.Place)

	ids := idsOf(record, locators)
	r.see(ids...)
	if len(ids) == 0 {
		ref.SaysArxiv = strings.Contains(strings.ToLower(locators), "arxiv") || strings.EqualFold(record.Venue, "corr")
		r.WithoutID = append(r.WithoutID, ref)
	}
	for _, m := range mention.Distinct(ids[:min(len(ids), maxIDsInRecord)]) {
		cited := ref
		cited.Written, cited.ID, cited.Fault = m.Written, m.ID, m.Fault
		if !strings.Contains(cited.Passage, m.Written) {
			cited.Passage = strings.TrimPrefix(cited.Passage+" arXiv:"+m.Written, ". ")
		}
		r.References = append(r.References, cited)
	}
}

func passageOf(ref Reference, record *document.Record) string {
	parts := []string{strings.Join(ref.Authors.Texts(), "; "), record.Title, record.Venue}
	for _, year := range ref.Years {
		parts = append(parts, strconv.Itoa(year))
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(words.Shorten(part, reach-100), ".")
	}
	return strings.Join(parts, ". ") + "."
}

// idsOf takes an id from a remark only if the record has no other, and nothing introduces it as another work's.
func idsOf(record *document.Record, locators string) []mention.ID {
	ids := append(mention.FindAll(record.Eprint), mention.InAddress(locators)...)
	for _, remark := range slices.Concat(record.Remarks, []string{record.Key}) {
		found := mention.Find(remark)
		if len(ids) > 0 || len(found) == 0 {
			continue
		}
		if IntroducesOwnID(remark[:found[0].Start]) {
			ids = found[:1]
		}
	}
	if inTitle := mention.Find(record.Title); len(ids) == 0 && len(inTitle) > 0 && !otherWork.MatchString(record.Title) {
		return inTitle[:1]
	}
	return ids
}

var addressStart = lazyregexp.New(`\S*$`)

// IntroducesOwnID reports whether the text of a remark before an id or a DOI leaves it the record's own, and not another work's.
func IntroducesOwnID(lead string) bool {
	lead = addressStart.ReplaceAllString(lead, "")
	lead = lead[strings.LastIndexAny(lead, ".;")+1:]
	return !slices.ContainsFunc(words.Split(lead), func(w string) bool { return !isLocator(w) && !ownNoteWords[w] })
}

var (
	ownNoteWords = words.Set("e print prints at from on in also as full accepted appear appears to submitted cite comment issn isbn oclc publisher")
	otherWork    = lazyregexp.New(`(?i)erratum|comment on|reply`)
)

// addAuthor adds an author to the list, or several if their names were wrongly separated by commas.
func addAuthor(list *names.List, text string) {
	parts := slices.DeleteFunc(strings.Split(text, ","), func(part string) bool { return strings.TrimSpace(part) == "" })
	twoLong := len(parts) == 2 && len(strings.Fields(parts[0])) > 1
	if len(parts) > 2 || twoLong && strings.HasSuffix(text, ",") || strings.Contains(text, ";") || strings.Contains(text, " and ") {
		if several := names.Field(text); len(several.Names) > 1 {
			list.Names = append(list.Names, several.Names...)
			list.EtAl = list.EtAl || several.EtAl
			return
		}
	}
	if twoLong && len(strings.Fields(parts[1])) > 1 {
		list.EtAl = true // one person with long names, or two: the count is unknown
	}
	list.Add(text)
}
