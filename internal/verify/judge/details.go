package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

func (j *judgement) judgeVersion(title titleMatch) {
	cited, latest := j.ref.ID, j.Latest.ID
	switch {
	case cited.Version == 0 || latest.Version == 0:
	case cited.Version > latest.Version:
		j.find(
			"version",
			finding.Error,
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
		j.find("superseded", finding.Note, cited.String(), latest.String(), "A later version exists: v%d.", latest.Version)
	}
}

func (j *judgement) judgeYear(title titleMatch) {
	first := min(j.Latest.Submitted().Year(), j.Latest.ID.Month().Year())
	years := j.ref.Years
	if len(years) == 0 || slices.ContainsFunc(years, func(y int) bool { return y >= first && y <= j.now.Year() }) {
		return
	}
	cited := strconv.Itoa(years[0])
	actual := strconv.Itoa(first)
	if years[0] < first {
		j.find("year", finding.Warning, cited, actual, "The cited year is before the first version on arXiv.")
	} else {
		j.find("year", finding.Warning, cited, actual, "The cited year is in the future.")
	}
	// A published version has a year of its own.
	if title == titleSame && j.ref.Venue == "" {
		j.Fixes.Year = first
	}
}

// notFinal marks a mention of a venue that does not say where the paper ended up.
var notFinal = lazyregexp.New(`(?i)submi|review|reject|workshop|earlier|previous|prelimin|extend|extension|short(?:er)? version|journal version|challenge|competition|template|style|format`)

func (j *judgement) judgeVenue() {
	cited := j.ref.Venue
	if cited == "" {
		return
	}
	said := tex.ToUnicode(strings.Trim(j.Latest.JournalRef+"; "+j.Latest.Comment, "; "))
	recorded := cite.VenuesIn(said + " " + strings.Join(j.Latest.DOIs, " "))
	claimed := cite.VenuesIn(cited)
	switch {
	case slices.ContainsFunc(claimed, func(v string) bool { return slices.Contains(recorded, v) }),
		len(claimed) == 0 && said != "" && overlapOf(cited, said, "").support >= 0.6:
	case len(recorded) > 0 && len(claimed) > 0 && !notFinal.MatchString(said) && !notFinal.MatchString(cited):
		j.find("venue", finding.Warning, cited, said, "The record names another venue: %s.", recorded[0])
	default:
		j.find("venue", finding.Note, cited, said, "arXiv's record does not confirm the venue.")
	}
}

var elision = lazyregexp.New(`\.\.\.|…|\[[^\]]*\]`)

func (j *judgement) judgeQuotes() {
	for _, quote := range j.ref.Quotes {
		if !slices.ContainsFunc(j.versions(), func(p arxiv.Paper) bool {
			return !slices.ContainsFunc(elision.Split(quote, -1), func(part string) bool { return !contains(p.Title+" "+p.Abstract, part) })
		}) {
			closest := words.Closest(words.Sentences(tex.ToUnicode(j.Latest.Abstract)), quote)
			j.find("quote", finding.Warning, quote, strings.TrimSpace(strings.Join(closest[:min(len(closest), 1)], "")),
				"The quotation is not in the abstract; it may be in the full text.")
			j.WantsEarlier = true
		}
	}
}
