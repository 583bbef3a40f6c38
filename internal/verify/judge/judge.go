package judge

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Cited is what the document says of the paper, as far as it could be read.
type Cited struct {
	Title   string   `json:"title"`
	Authors []string `json:"authors"`
	Year    int      `json:"year,omitempty"`
	Venue   string   `json:"venue,omitempty"`
	Key     string   `json:"key,omitempty"`
	Text    string   `json:"text"`
	// Sentences are the first that cite it from elsewhere: by number, by key, or by author and year.
	Sentences []cite.Sentence `json:"sentences"`
}

// Facts is what is known about a cited id.
type Facts struct {
	Latest  *paper.Work
	Earlier []paper.Work // versions on arXiv
	Absent  bool         // a complete answer from arXiv lacks the paper
	// Doubt says why these cannot show a citation to be wrong: the record
	// is stale, or its earlier versions could not be had.
	Doubt string
	// Titled holds other papers by the TitleKey of a title that was searched for.
	Titled  map[string][]paper.Work
	Habits  Habits   // of the citation's document
	Listing *Listing // nil unless the other catalogs are asked
}

// Verdict is the judgement of one citation.
type Verdict struct {
	Status     Status
	Reason     string // why it is NotFound, Invalid or Unchecked
	Cited      Cited
	Findings   []Finding
	Confirmed  []string // the parts of the citation that are the record's
	Suggestion *paper.Work
	Work       *paper.Work // another catalog's record
	Preprint   *paper.Work // arXiv's, for a reference that has no id
	Published  *paper.Work // the version at a venue, if it is surely of this work

	Wants        Reach
	WantsEarlier bool       // earlier versions might clear it
	WantsSearch  cite.Title // a search for this title might find the paper that was meant
	Fixes        Fixes
}

// Fixes are the corrections that are certain. A zero field needs none.
type Fixes struct {
	ID      string
	Title   string
	Authors []string
	EtAl    bool // Authors is only the start of the list
	Year    int
	DOI     string
	Venue   *paper.Work // where it appeared, and not at the cited venue
	// Published is the version at a venue of a cited preprint. To cite that is a choice, and no correction.
	Published *paper.Work
}

// Judge compares one citation with the facts.
func Judge(ref cite.Reference, e Facts, now time.Time) Verdict {
	j := judgement{ref: ref, Facts: e, now: now}
	j.Cited = Cited{
		Authors:   paper.List(ref.Authors.Texts()),
		Venue:     ref.Venue,
		Key:       ref.Key,
		Text:      ref.Shown(),
		Sentences: paper.List(ref.Citing()),
	}
	if len(ref.Years) > 0 {
		j.Cited.Year = ref.Years[0]
	}
	switch {
	case ref.Fault != "":
		j.withoutRecord(Invalid, "This cannot be an arXiv id: "+ref.Fault+".")
	case ref.Written == "" && e.Listing != nil:
		j.withoutID()
	case e.Latest != nil:
		j.withRecord()
	case paper.InFuture(ref.ID, now):
		j.withoutRecord(Invalid, "This cannot be an arXiv id yet: it would date from "+ref.ID.Month().Format("January 2006")+".")
	case e.Absent && paper.MayNotBeIndexed(ref.ID, now):
		j.withoutRecord(Unchecked, "arXiv does not list it, but an id this new may not be indexed yet.")
	case e.Absent:
		j.withoutRecord(NotFound, "arXiv has no paper with this id.")
	default:
		j.withoutRecord(Unchecked, "Could not check: "+e.Doubt+".")
	}
	if ref.LeadsTo != "" {
		j.find("link", Warning, ref.Written, ref.LeadsTo, "The link shows this id, but leads to %s.", ref.LeadsTo)
	}
	j.Findings = paper.List(j.Findings)
	return j.Verdict
}

type judgement struct {
	ref cite.Reference
	Facts
	now time.Time
	Verdict

	listed       []paper.Work // the other catalogs' records of the work
	atCitedVenue bool
}

// find adds a finding against the work's main record.
func (j *judgement) find(code string, level Level, cited, actual, format string, args ...any) {
	var record paper.Work
	if j.Latest != nil {
		record = *j.Latest
	}
	j.findIn(record, code, level, cited, actual, fmt.Sprintf(format, args...))
}

func (j *judgement) findIn(record paper.Work, code string, level Level, cited, actual, message string) {
	f := Finding{Code: code, Level: level, Message: message, Cited: cited, Actual: actual}
	if record.Arxiv == nil {
		f.Source = record.Source
	}
	j.Findings = append(j.Findings, f)
}

func (j *judgement) has(level Level) bool {
	return slices.ContainsFunc(j.Findings, func(f Finding) bool { return f.Level == level })
}

func (j *judgement) withoutRecord(status Status, reason string) {
	j.Status, j.Reason = status, reason
	title := j.citedTitle()
	if title.Chance >= cite.Likely {
		j.Cited.Title = title.Text
	}
	if status.Fails() {
		j.suggest(title)
	}
}

func (j *judgement) withRecord() {
	j.fillUndecoded()
	j.takeListed()
	authors := j.compareAuthors()
	title := j.judgeTitle(authors)
	if !j.ref.IsRecord && title == titleSame && lengthOf(j.ref.Venue) > 1 && contains(j.Cited.Title, j.ref.Venue) {
		j.ref.Venue, j.Cited.Venue = "", "" // a part of the title was misread
	}
	j.judgeAuthors(authors, title)
	j.judgeVersion(title)
	if j.Listing != nil {
		j.judgeListed(title, authors)
	} else if !j.has(Error) {
		j.judgeYear(title)
		j.judgeVenue()
	}
	if j.ref.Written != "" && !j.has(Error) {
		j.judgeQuotes()
	}
	if j.ref.Written != "" && title == titleNone && len(authors.Same) == 0 && !j.has(Error) && !j.has(Warning) {
		j.judgeRelatedness()
	}
	j.judgeWithdrawal()

	switch {
	case j.Doubt != "" && (j.has(Error) || j.WantsEarlier):
		j.markUnchecked("It differs from the stored record, but that proves nothing: " + j.Doubt + ".")
	case j.awaitsCatalog():
		j.markUnchecked("Could not check all of it: " + j.Listing.Gap + ".")
	case j.has(Error):
		j.Status = Mismatch
	case title == titleSame, title == titleNear && (authors.Agrees() || len(authors.Absent) == 0 && !changesMeaning(j.Cited.Title, j.versions())):
		j.Status = Verified
	default:
		j.Status = Exists
	}
	j.confirm("title", j.Status == Verified)
	j.confirm("authors", len(authors.Same) > 0 && len(authors.Absent) == 0)
	j.confirm("name", j.Status == Exists && words.IsCoined(j.ref.Name) && j.usesName(j.ref.Name))
}

// confirm records a part that agrees, unless there is a finding against it.
func (j *judgement) confirm(part string, agrees bool) {
	if agrees && !slices.ContainsFunc(j.Findings, func(f Finding) bool { return f.Code == part }) {
		j.Confirmed = append(j.Confirmed, part)
	}
}

func (j *judgement) markUnchecked(reason string) {
	j.Status, j.Reason = Unchecked, reason
	j.softenErrors()
}

// softenErrors turns each error into a warning, which no correction follows from.
func (j *judgement) softenErrors() {
	j.Fixes = Fixes{}
	for i := range j.Findings {
		if j.Findings[i].Level == Error {
			j.Findings[i].Level = Warning
		}
	}
}

// versions returns the latest version, then the earlier ones, then the other catalogs'.
func (j *judgement) versions() []paper.Work {
	return slices.Concat([]paper.Work{*j.Latest}, j.Earlier, j.listed)
}

// fillUndecoded replaces each byte that could not be decoded by the letter that the record has there.
func (j *judgement) fillUndecoded() {
	if !strings.ContainsRune(j.ref.Passage, utf8.RuneError) {
		return
	}
	known := tex.Plain(j.Latest.Title + " " + j.Latest.Abstract + " " + strings.Join(j.Latest.Authors, " "))
	j.ref.Authors = j.ref.Authors.FillUndecoded(j.Latest.Authors)
	j.ref.Passage = words.FillUndecoded(j.ref.Passage, known)
	j.ref.Titles = slices.Clone(j.ref.Titles)
	for i, t := range j.ref.Titles {
		j.ref.Titles[i].Text = words.FillUndecoded(t.Text, known)
	}
	j.ref.Quotes = slices.Clone(j.ref.Quotes)
	for i, quote := range j.ref.Quotes {
		j.ref.Quotes[i] = words.FillUndecoded(quote, known)
	}
}
