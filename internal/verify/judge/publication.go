package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/names"
)

// judgePublication compares the cited venue and year with those of every version.
func (j *judgement) judgePublication(title titleMatch, authors names.Comparison) {
	cited := j.venueText()
	published, relation := j.closestPublished(cited)
	if published != nil {
		j.Work = published
	}
	isSure := title == titleSame && !authors.MostlyWrong()
	if isSure && published != nil && !venue.IsWorkshop(published.Venue) {
		j.Published = published
	}
	switch {
	case published == nil && j.Latest.Arxiv == nil && j.isOfDOI(*j.Latest) && !j.Latest.Published() && !j.isIndexed():
		j.judgeYear(title) // the cited venue may be the repository, which the record does not name
	case j.ref.Venue == "":
		j.judgeYear(title)
		j.notePublished(published, isSure)
	case relation == venue.Same:
		j.judgeYearAt(*published, isSure)
		j.atCitedVenue = true
	case relation != venue.Beside && j.recordConfirmsVenue():
		j.judgeYear(title)
	default:
		j.judgeYear(title)
		j.judgeOtherVenue(cited, published, relation, isSure)
	}
}

// closestPublished returns the published version nearest to the cited venue. Of two in one year, it prefers a venue
// that differs to one that cannot be compared.
func (j *judgement) closestPublished(cited string) (closest *paper.Work, relation venue.Relation) {
	best := -1
	for _, w := range j.listed {
		if !w.Published() || w.Venue == "" {
			continue
		}
		its := venue.Compare(cited, w.Venue)
		rank := 8 * map[venue.Relation]int{venue.Same: 3, venue.Beside: 2, venue.Different: 1}[its]
		if its == venue.Unknown && !slices.ContainsFunc(j.listed, func(o paper.Work) bool { return o.Published() && o.Year == w.Year && o.URL != w.URL }) {
			rank = 12
		}
		if j.fitsYearAt(w) {
			rank += 2
		}
		if !venue.IsWorkshop(w.Venue) && Likeness(j.Latest.Title, w.Title) == 1 {
			rank++
		}
		if rank > best {
			closest, relation, best = &w, its, rank
		}
	}
	return closest, relation
}

// fitsYearAt reports whether a cited year is the work's. A journal or a workshop may be a year off either way, since
// their volumes come out late.
func (j *judgement) fitsYearAt(w paper.Work) bool {
	slack := 0
	if w.Kind != paper.Conference || venue.IsWorkshop(w.Venue) {
		slack = 1
	}
	return len(j.ref.Years) == 0 || w.Year == 0 || slices.ContainsFunc(j.ref.Years, func(year int) bool {
		return year == w.OnlineYear || w.Year-slack <= year && year <= w.Year+slack
	})
}

func (j *judgement) judgeYearAt(w paper.Work, isSure bool) {
	if j.fitsYearAt(w) {
		return
	}
	j.findIn(w, "year", Warning, strconv.Itoa(j.ref.Years[0]), strconv.Itoa(w.Year), "It appeared there in another year.")
	if isSure {
		j.Fixes.Year = w.Year
	}
}

func placeOf(w paper.Work) string { return fmt.Sprint(w.Venue, " ", w.Year) }

func (j *judgement) notePublished(w *paper.Work, isSure bool) {
	if w == nil || j.ref.Written == "" && !j.ref.SaysArxiv {
		return
	}
	j.findIn(*w, "published", Note, "a preprint", placeOf(*w), "It has since appeared at "+placeOf(*w)+".")
	if isSure && !venue.IsWorkshop(w.Venue) {
		j.Fixes.Published = w
	}
}

// OnlyAPreprint is the record's side of a finding on a venue, where no published version was found.
const OnlyAPreprint = "a preprint"

func (j *judgement) judgeOtherVenue(cited string, w *paper.Work, relation venue.Relation, isSure bool) {
	j.Wants = max(j.Wants, j.reach())
	if j.Listing.Gap != "" && (w == nil || !j.isOfDOI(*w)) { // the catalog that has not answered may have it there
		return
	}
	isProof := j.isIndexed() && j.Listing.Complete
	isRecent := len(j.ref.Years) > 0 && !venue.Settled(j.ref.Years[0], j.now)
	if w == nil {
		level, message := Warning, "Only a preprint was found; no catalog has it at that venue."
		if venue.IsWorkshop(cited) || isRecent {
			level, message = Note, "No catalog confirms the venue, but they list workshops and new papers unevenly."
		} else if isProof {
			message = "Only a preprint has this title: dblp lists every paper of that venue and year."
		}
		j.findIn(*j.Latest, "venue", level, j.ref.Venue, OnlyAPreprint, message)
		return
	}
	isOfDOI := j.isOfDOI(*w)
	if isOfDOI && relation != venue.Unknown {
		j.Wants = Settled
	}
	// Many a paper is shown at another conference's workshop on its way.
	wasOnItsWay := venue.IsWorkshop(cited) && !isOfDOI && len(j.ref.Years) > 0 &&
		(j.ref.Years[0] < w.Year || relation == venue.Different && len(venue.All(cited)) > 0)
	level, message := Warning, "It appeared at "+placeOf(*w)+"; no catalog has it at the cited venue."
	switch {
	case relation == venue.Unknown, wasOnItsWay:
		level, message = Note, "It appeared at "+placeOf(*w)+", which does not confirm the cited venue."
	case relation == venue.Beside:
		message = "It appeared at " + placeOf(*w) + ". A conference is not its workshops or its Findings."
	case isProof && isSure && venue.Indexed(w.Venue, w.Year, j.now):
		level, j.Fixes.Venue = Error, w
	}
	j.findIn(*w, "venue", level, j.ref.Venue, placeOf(*w), message)
}

func (j *judgement) isOfDOI(w paper.Work) bool {
	return w.DOI != "" && strings.EqualFold(w.DOI, j.ref.DOI)
}

// judgeDOI checks the cited DOI. That of any version is accepted.
func (j *judgement) judgeDOI(title titleMatch) {
	other := j.Listing.OfDOI
	switch {
	case j.ref.DOI == "", slices.ContainsFunc(j.versions(), j.isOfDOI), j.isOfVolume():
		return
	case j.isUnregistered():
		j.findUnregistered()
	case other == nil, j.Latest.Arxiv != nil && sharePeople(*other, *j.Latest) && j.ref.Written != "": // retitled for the journal
		return
	default:
		j.findIn(*other, "doi", Error, j.ref.DOI, other.Title, "The DOI is that of another work.")
	}
	if j.Work != nil && j.Work.Published() && title == titleSame {
		j.Fixes.DOI = j.Work.DOI
	}
}

func (j *judgement) judgeRetraction() {
	at := slices.IndexFunc(j.listed, func(w paper.Work) bool { return w.Notice != "" })
	if at < 0 {
		return
	}
	w := j.listed[at]
	message := "Its publisher has issued a notice: " + w.Notice + "."
	if w.Notice == "retraction" {
		message = "The work has been retracted."
	}
	j.findIn(w, "retracted", Warning, cmp.Or(j.Cited.Title, j.ref.DOI), w.URL, message)
}

// judgeListed is the part of a verdict that the other catalogs decide.
func (j *judgement) judgeListed(title titleMatch, authors names.Comparison) {
	j.judgePublication(title, authors)
	j.judgeDOI(title)
	j.judgeRetraction()
	if j.ref.Written != "" {
		return
	}
	isOfDOI := j.isOfDOI(*j.Latest)
	switch {
	case isOfDOI && j.Latest.Kind == paper.Deposit && (title != titleOther || !authors.MostlyWrong()):
		j.softenErrors() // each release has its own title and its own contributors
	case isOfDOI && title == titleOther:
		j.Wants = max(j.Wants, Indexes) // to show the work that has the title
		j.blameDOI()
	case isOfDOI, title == titleSame && (j.atCitedVenue || !authors.MostlyWrong()):
	default:
		j.Wants = max(j.Wants, j.reach())
	}
	if !isOfDOI && !j.atCitedVenue || authors.MostlyWrong() && !isOfDOI {
		j.Fixes.Authors = nil
	}
}

func (j *judgement) blameDOI() {
	for i, f := range j.Findings {
		if f.Code == "title" {
			j.Findings[i].Code, j.Findings[i].Message = "doi", "The DOI is that of a work with another title."
		}
	}
}

// awaitsCatalog reports a verdict that a catalog which has not answered could overturn.
// An id or a DOI that is another work's stays wrong, whatever that catalog has.
func (j *judgement) awaitsCatalog() bool {
	return j.Listing != nil && j.Listing.Gap != "" && !slices.ContainsFunc(j.Findings, func(f Finding) bool {
		return f.Level == Error && (f.Code == "doi" || f.Code != "venue" && (j.ref.Written != "" || j.Wants == Settled))
	})
}
