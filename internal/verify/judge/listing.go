package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Listing is what the catalogs have said of a citation.
type Listing struct {
	Works        []paper.Work // with titles like the cited one
	OfDOI        *paper.Work
	Registration Registration
	Complete     bool   // dblp has no other title like it
	Crowded      bool   // dblp has more like it than it lists
	Gap          string // why a catalog that could change the verdict has not answered
}

// Registration is what doi.org says of the cited DOI.
type Registration int

// The zero value is no answer.
const (
	Registered Registration = iota + 1
	Unregistered
)

// Reach is how far the search for a work must go.
type Reach int

// Each includes the one before.
const (
	Settled    Reach = iota
	Indexes          // dblp and arXiv
	Everywhere       // and Crossref's search
)

// Degrees of Likeness below the same title.
const loosely, nearly = 0.9, 0.8

// Likeness is 1 for the same title, and 0 for one too unlike to be a version of it or a slip for it.
func Likeness(cited, listed string) float64 {
	if TitleKey(cited) == TitleKey(listed) {
		return 1
	}
	switch o := overlapOf(cited, listed, ""); {
	case sameTitle(cited, listed, true), len(titleWords(listed)) >= distinctTitle && contains(cited, listed):
		return loosely
	case o.near():
		return nearly
	case o.shared >= mostlyShared, sameName(cited, listed) && o.shared >= partlyShared:
		return o.shared * nearly
	case len(titleWords(cited)) > 2 && strings.HasPrefix(TitleKey(listed), TitleKey(cited)):
		return mostlyShared * nearly
	}
	return 0
}

// TitlesToFind are the cited titles that the catalogs are asked for, the likeliest first. An unsure reading has several.
func TitlesToFind(ref cite.Reference) (titles []string) {
	for _, t := range ref.Titles {
		if t.Chance >= cite.Likely || ref.Listed && t.Chance >= leastSought {
			titles = append(titles, strings.TrimSuffix(t.Text, "…"))
		}
	}
	return titles
}

// TitleToFind is the first of TitlesToFind, or "".
func TitleToFind(ref cite.Reference) string { return cmp.Or(TitlesToFind(ref)...) }

// fitOf ranks a work as the one that a reference means; 0 if it cannot be.
// A like title is not enough: the authors must speak for it, and the venue not against it.
func (j *judgement) fitOf(w paper.Work) float64 {
	authors := names.Compare(j.ref.Authors, w.Authors)
	hasAuthors := len(authors.Same)+len(authors.OtherGiven) > 0 && !authors.MostlyWrong()
	likeness := 0.0
	for _, t := range j.ref.Titles {
		likeness = max(likeness, Likeness(t.Text, w.Title))
	}
	if hasAuthors && !j.ref.IsRecord && len(titleWords(w.Title)) > 2 && containsTitle(j.ref.Passage, w.Title, true) {
		likeness = 1
	}
	relation := venue.Unknown
	if w.Published() && j.ref.Venue != "" {
		relation = venue.Compare(j.ref.Venue, w.Venue)
	}
	inYear := slices.Contains(j.ref.Years, w.Year)
	// A DOI that no catalog describes shows that there is a version at the cited venue.
	isAnotherVersion := w.Published() && j.ref.Venue != "" && relation != venue.Same &&
		j.Listing.Registration == Registered && j.Listing.OfDOI == nil && !j.isOfDOI(w) && !j.isIndexed()
	fit := likeness
	switch {
	case likeness == 0, likeness < 1 && relation == venue.Different, isAnotherVersion:
		return 0
	case likeness < nearly && len(authors.Absent) > 0: // another paper of the same group
		return 0
	case hasAuthors:
		fit += likeness
	case likeness < 1, len(titleWords(w.Title)) < longTitle && !(relation == venue.Same && inYear):
		return 0 // many works share a short title
	}
	for _, speaksForIt := range []bool{relation == venue.Same, inYear, w.Published()} {
		if speaksForIt {
			fit += tieBreak
		}
	}
	return fit
}

func sharePeople(a, b paper.Work) bool {
	c := names.Compare(names.ListOf(a.Authors[:min(len(a.Authors), longAuthorList)]...), b.Authors)
	return len(c.Same) > 0 && !c.MostlyWrong()
}

// all returns every work, that of the cited DOI first.
func (l *Listing) all() []paper.Work {
	if l.OfDOI == nil {
		return l.Works
	}
	return append([]paper.Work{*l.OfDOI}, l.Works...)
}

// takeListed finds the catalogs' records that are versions of the work. A preprint and its paper are
// linked by nothing but their titles and their authors.
func (j *judgement) takeListed() {
	if j.Listing == nil {
		return
	}
	cited := j.citedTitle().Text
	for _, w := range j.Listing.all() {
		isCited := j.Latest.Arxiv != nil && Likeness(cited, w.Title) == 1 && Likeness(j.Latest.Title, w.Title) > 0
		isSame := w.URL == j.Latest.URL
		likeness := Likeness(j.Latest.Title, w.Title)
		isRetitled := likeness >= nearly && !(w.Published() && j.Latest.Published()) // two in print are two works
		if isSame || (likeness >= loosely || isRetitled || isCited) && sharePeople(w, *j.Latest) {
			j.listed = append(j.listed, w)
		}
	}
}

// withoutID judges a reference against the work that fits it best.
func (j *judgement) withoutID() {
	title, best := j.citedTitle(), 0.0
	j.Latest = j.Listing.OfDOI
	if j.isOfVolume() {
		j.Latest = nil
	}
	for _, w := range j.Listing.all() {
		if fit := j.fitOf(w); fit > best {
			j.Latest, best = &w, fit
		}
	}
	if j.Latest == nil {
		j.Cited.Title = TitleToFind(j.ref)
		j.judgeAbsence(title)
		return
	}
	j.Work = new(*j.Latest)
	j.withRecord()
	for _, w := range j.listed {
		j.Work.Summary = cmp.Or(j.Work.Summary, w.Summary)
	}
	if at := slices.IndexFunc(j.listed, func(w paper.Work) bool { return w.Arxiv != nil }); at >= 0 {
		j.Preprint = &j.listed[at]
	}
}

// isOfVolume reports the DOI of a whole book, given for a paper in it.
func (j *judgement) isOfVolume() bool {
	w := j.Listing.OfDOI
	return w != nil && w.Kind == paper.Book && (j.ref.Venue != "" || j.ref.DOIMayBeCut)
}

// venueText is the cited venue, with any track that is named apart from it.
func (j *judgement) venueText() string {
	if j.ref.Venue == "" {
		return ""
	}
	beside := j.ref.Remarks
	if !j.ref.IsRecord {
		beside = strings.Replace(j.ref.Passage, j.Cited.Title, " | ", 1)
	}
	return strings.TrimSpace(j.ref.Venue + " " + venue.Tracks(beside))
}

func (j *judgement) isIndexed() bool {
	return len(j.ref.Years) > 0 && !slices.ContainsFunc(j.ref.Years, func(year int) bool { return !venue.Indexed(j.venueText(), year, j.now) })
}

// reach returns how far to search. Crossref's search is skipped where dblp's answer is proof.
func (j *judgement) reach() Reach {
	if j.isIndexed() {
		return Indexes
	}
	return Everywhere
}

func (j *judgement) judgeAbsence(title cite.Title) {
	// A few words with bare surnames may be what people call the work.
	isInformal := lengthOf(title.Text) < titleNotLabel && !slices.ContainsFunc(j.ref.Authors.Names, func(n names.Name) bool { return strings.Contains(n.Text, " ") })
	isFirm := title.Chance >= cite.Sure && (j.ref.IsRecord || !isInformal)
	namesake := slices.IndexFunc(j.Listing.Works, func(w paper.Work) bool { return Likeness(title.Text, w.Title) == 1 })
	j.Wants = j.reach()
	switch l := j.Listing; {
	case l.Gap != "":
		j.Status, j.Reason = Unchecked, "Could not check: "+l.Gap+"."
	case j.isUnregistered():
		j.Status, j.Reason = NotFound, "Its DOI is not registered, and no catalog has its title."
		j.findUnregistered()
	case l.Registration == Registered && !j.isIndexed():
		j.Status, j.Reason = Exists, "Its DOI is registered, but no record of it could be compared."
	case namesake >= 0:
		w := l.Works[namesake]
		j.Status = Unlisted
		j.Reason = fmt.Sprintf("No catalog has it by these authors. One work with its title is by %s: %s", paper.FirstAuthor(w.Authors), w.URL)
	case l.Complete && j.isIndexed() && isFirm && l.Registration != Registered:
		j.Status = NotFound
		j.Reason = fmt.Sprintf("dblp lists every paper of %s %d, and none has this title; nor has arXiv.", cmp.Or(venue.All(j.ref.Venue)...), j.ref.Years[0])
	case l.Crowded:
		j.Status, j.Reason = Unlisted, "dblp has too many titles like it to list, and no other catalog has it."
	default:
		j.Status, j.Reason = Unlisted, "No catalog has it. That proves little: look for it yourself."
	}
}

// isUnregistered reports whether the cited DOI is known not to exist. It excuses one that may have been misread, and
// the numbers that ACM's library gives to papers that have no DOI.
func (j *judgement) isUnregistered() bool {
	return j.Listing.Registration == Unregistered && j.Listing.OfDOI == nil && !j.ref.DOIMayBeCut && !strings.HasPrefix(j.ref.DOI, "10.5555/")
}

func (j *judgement) findUnregistered() {
	j.findIn(paper.Work{Source: "doi.org"}, "doi", Error, j.ref.DOI, "no such DOI", "The DOI is not registered.")
}
