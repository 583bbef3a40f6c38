package judge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func (j *judgement) judgeVersion(title titleMatch) {
	if j.ref.Written == "" {
		return
	}
	cited, latest := j.ref.ID, j.Latest.Arxiv.ID
	switch {
	case cited.Version == 0 || latest.Version == 0:
	case cited.Version > latest.Version:
		j.find(
			"version",
			Error,
			cited.String(),
			latest.String(),
			"The paper exists, but has no v%d; the latest is v%d.",
			cited.Version,
			latest.Version,
		)
		if title == titleSame {
			j.Fixes.ID = cited.Base
		}
	case cited.Version < latest.Version:
		j.find("superseded", Note, cited.String(), latest.String(), "A later version exists: v%d.", latest.Version)
	}
}

func (j *judgement) judgeYear(title titleMatch) {
	first, years := j.Latest.Year, j.ref.Years
	for _, w := range j.listed {
		first = min(first, cmp.Or(w.OnlineYear, w.Year, first))
	}
	if j.Latest.Published() && !slices.ContainsFunc(j.listed, func(w paper.Work) bool { return !w.Published() }) {
		first -= yearsInReview // a preprint that was not found may be older
	}
	fits := func(year int) bool {
		return year >= first && year <= j.now.Year() || slices.Contains(words.Years(j.Latest.Venue), year)
	}
	if len(years) == 0 || slices.ContainsFunc(years, fits) {
		return
	}
	when := "in the future"
	if years[0] < first && j.Latest.Arxiv == nil {
		when = "before the record's"
	} else if years[0] < first {
		when = "before the first version on arXiv"
	}
	j.find("year", Warning, strconv.Itoa(years[0]), strconv.Itoa(j.Latest.Year), "The cited year is %s.", when)
	// A published version has a year of its own.
	if title == titleSame && j.ref.Venue == "" {
		j.Fixes.Year = j.Latest.Year
	}
}

// notFinal marks a mention of a venue that does not say where the paper ended up.
var notFinal = lazyregexp.New(`(?i)submi|review|reject|workshop|earlier|previous|prelimin|extend|extension|short(?:er)? version|journal version|challenge|competition|template|style|format`)

// venueSaid is what a paper's authors have told arXiv of where it appeared.
func (j *judgement) venueSaid() string {
	return tex.ToUnicode(strings.Trim(j.Latest.Venue+"; "+j.comment(), "; "))
}

func (j *judgement) recordConfirmsVenue() bool {
	if j.Latest.Arxiv == nil {
		return false
	}
	said := j.venueSaid()
	recorded, claimed := venue.All(said+" "+j.Latest.DOI), venue.All(j.ref.Venue)
	return slices.ContainsFunc(claimed, func(v string) bool { return slices.Contains(recorded, v) }) ||
		len(claimed) == 0 && said != "" && overlapOf(j.ref.Venue, said, "").support >= wellSupported
}

func (j *judgement) judgeVenue() {
	cited := j.ref.Venue
	if cited == "" {
		return
	}
	said := j.venueSaid()
	recorded := venue.All(said + " " + j.Latest.DOI)
	claimed := venue.All(cited)
	switch {
	case j.recordConfirmsVenue():
	case len(recorded) > 0 && len(claimed) > 0 && !notFinal.MatchString(said) && !notFinal.MatchString(cited):
		j.find("venue", Warning, cited, said, "The record names another venue: %s.", recorded[0])
	default:
		j.find("venue", Note, cited, said, "arXiv's record does not confirm the venue.")
	}
}

func (j *judgement) judgeQuotes() {
	for _, quotation := range j.ref.Quotes {
		if slices.ContainsFunc(j.versions(), func(w paper.Work) bool { return quote.Abridged(w.Title+". "+w.Abstract, quotation) }) {
			continue
		}
		closest := rank.Closest(words.Sentences(tex.ToUnicode(j.Latest.Abstract)), quotation)
		level, message := Note, "The quotation is not in the abstract, and the body was not read."
		if quote.Altered(j.Latest.Abstract, quotation) {
			level, message = Warning, "The quotation differs from the abstract's words; the body was not read."
		}
		j.find("quote", level, quotation, strings.TrimSpace(cmp.Or(closest...)), "%s", message)
		j.WantsEarlier = true
	}
}

func (j *judgement) comment() string {
	if j.Latest.Arxiv == nil {
		return ""
	}
	return j.Latest.Arxiv.Comment
}

func (j *judgement) judgeWithdrawal() {
	if j.Latest.Arxiv == nil || j.Latest.Arxiv.Standing() != arxiv.Withdrawn {
		return
	}
	opening, _ := arxiv.Truncate(j.Latest.Abstract, 200)
	notice := tex.ToUnicode(cmp.Or(j.comment(), opening))
	j.find("withdrawn", Warning, j.ref.ID.String(), notice, "The paper appears to be withdrawn: %s", notice)
}
