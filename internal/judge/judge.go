// Package judge compares what a citation claims with arXiv's record. It does
// no I/O: a Verdict says what further evidence could change it.
package judge

import (
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/tex"
)

// Status is the outcome for one citation.
type Status string

// The first three are failures.
const (
	Mismatch  Status = "mismatch"  // the paper exists, with a finding of level Error
	NotFound  Status = "not_found" // arXiv answered properly and has no such paper
	Invalid   Status = "invalid"   // offered as an arXiv id, but cannot be one
	Unchecked Status = "unchecked" // no reliable answer could be had
	Exists    Status = "exists"    // the paper exists, and no cited title confirms it
	Verified  Status = "verified"  // the cited title is its title, or nearly
)

// Fails reports whether the citation is known to be wrong.
func (s Status) Fails() bool { return s == Mismatch || s == NotFound || s == Invalid }

// Level is how much a finding weighs.
type Level string

// Only an Error changes a status.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
)

// Finding is one difference, with both of its sides.
type Finding struct {
	Code    string `json:"code"`
	Level   Level  `json:"level"`
	Message string `json:"message"`
	Cited   string `json:"cited"`
	Actual  string `json:"actual"`
}

// AgainstRecord reports whether Actual is arXiv's side. For a link, both sides are the document's.
func (f Finding) AgainstRecord() bool { return f.Code != "link" }

// Cited is what the document says of the paper, as far as it could be read.
type Cited struct {
	Title   string   `json:"title"`
	Authors []string `json:"authors"`
	Year    int      `json:"year,omitempty"`
	Venue   string   `json:"venue,omitempty"`
	Key     string   `json:"key,omitempty"`
	Text    string   `json:"text"`
	// Sentences cite it by number, from elsewhere in the document.
	Sentences []cite.Sentence `json:"sentences"`
}

// Evidence is what is known about a cited id.
type Evidence struct {
	Latest  *arxiv.Paper
	Earlier []arxiv.Paper
	Absent  bool // a complete answer from arXiv lacks the paper
	// Doubt says why the evidence cannot show a citation to be wrong: the record
	// is stale, or its earlier versions could not be had.
	Doubt string
	// Titled holds other papers by the TitleKey of a title that was searched for.
	Titled map[string][]arxiv.Paper
	// TitleForms holds the forms in which this document is seen to give titles.
	TitleForms map[string]bool
}

// Verdict is the judgement of one citation.
type Verdict struct {
	Status     Status
	Reason     string // why it is NotFound, Invalid or Unchecked
	Cited      Cited
	Findings   []Finding
	Suggestion *arxiv.Paper

	WantsEarlier bool       // earlier versions might clear it
	WantsSearch  cite.Title // a search for this title might find the paper that was meant
	TitleForm    string     // the form of the title that was confirmed
	Fixes        Fixes
}

// Fixes are the corrections that are certain. A zero field needs none.
type Fixes struct {
	ID      string
	Title   string
	Authors []string
	EtAl    bool // Authors is only the start of the list
	Year    int
}

// Judge compares one citation with the evidence.
func Judge(ref cite.Reference, e Evidence, now time.Time) Verdict {
	j := judgement{ref: ref, Evidence: e, now: now}
	j.Cited = Cited{Authors: paper.List(ref.Authors.Texts()), Venue: ref.Venue, Key: ref.Key, Text: ref.Passage, Sentences: paper.List(ref.Sentences)}
	if len(ref.Years) > 0 {
		j.Cited.Year = ref.Years[0]
	}
	switch {
	case ref.Fault != "":
		j.withoutRecord(Invalid, "This cannot be an arXiv id: "+ref.Fault+".")
	case e.Latest != nil:
		j.withRecord()
	case InFuture(ref.ID, now):
		j.withoutRecord(Invalid, "This cannot be an arXiv id yet: it would date from "+ref.ID.Month().Format("January 2006")+".")
	case e.Absent && MayNotBeIndexed(ref.ID, now):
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

// InFuture allows a day for time zones.
func InFuture(id arxiv.ID, now time.Time) bool { return id.Month().After(now.Add(24 * time.Hour)) }

// MayNotBeIndexed reports whether an id is so new that arXiv's index, which
// trails announcements by a day or more, could lack a real paper.
func MayNotBeIndexed(id arxiv.ID, now time.Time) bool {
	const lag = 3 * 24 * time.Hour
	return now.Before(id.Month().AddDate(0, 1, 0).Add(lag)) && !InFuture(id, now)
}

type judgement struct {
	ref cite.Reference
	Evidence
	now time.Time
	Verdict
}

func (j *judgement) find(code string, level Level, cited, actual, format string, args ...any) {
	j.Findings = append(j.Findings, Finding{code, level, fmt.Sprintf(format, args...), cited, actual})
}

func (j *judgement) has(level Level) bool {
	return slices.ContainsFunc(j.Findings, func(f Finding) bool { return f.Level == level })
}

func (j *judgement) withoutRecord(status Status, reason string) {
	j.Status, j.Reason = status, reason
	title := j.likeliestTitle()
	if title.Certainty > cite.Doubtful {
		j.Cited.Title = title.Text
	}
	if status.Fails() {
		j.suggest(title)
	}
}

func (j *judgement) withRecord() {
	j.findByline()
	authors := j.compareAuthors()
	j.dropLabels(authors)
	title := j.judgeTitle(authors)
	j.judgeAuthors(authors, title)
	j.judgeVersion(title)
	if !j.has(Error) {
		j.judgeYear(title)
		j.judgeVenue()
		j.judgeQuotes()
	}
	if title == titleNone && len(authors.Same) == 0 && !j.has(Error) && !j.has(Warning) {
		j.judgeRelatedness()
	}
	if j.Latest.Standing() == arxiv.Withdrawn {
		notice := j.Latest.Comment
		if notice == "" {
			notice, _ = arxiv.Truncate(j.Latest.Abstract, 200)
		}
		j.find("withdrawn", Warning, j.ref.ID.String(), tex.ToUnicode(notice), "The paper appears to be withdrawn: %s", tex.ToUnicode(notice))
	}

	switch {
	case j.Doubt != "" && (j.has(Error) || j.WantsEarlier):
		j.Status, j.Fixes = Unchecked, Fixes{}
		j.Reason = "It differs from the stored record, but that proves nothing: " + j.Doubt + "."
		for i := range j.Findings {
			if j.Findings[i].Level == Error {
				j.Findings[i].Level = Warning
			}
		}
	case j.has(Error):
		j.Status = Mismatch
	case title == titleSame, title == titleNear && (authors.Agrees() || len(authors.Absent) == 0 && !changesMeaning(j.Cited.Title, j.versions())):
		j.Status = Verified
	default:
		j.Status = Exists
	}
}

// versions returns the latest version, then the earlier ones.
func (j *judgement) versions() []arxiv.Paper { return append([]arxiv.Paper{*j.Latest}, j.Earlier...) }
