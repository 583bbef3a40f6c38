package judge

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// compareAuthors takes the version whose authors fit the citation best.
func (j *judgement) compareAuthors() names.Comparison {
	cited := j.ref.Authors
	if len(cited.Names) == 0 {
		return names.Comparison{}
	}
	faults := func(c names.Comparison) int { return 3*len(c.Absent) + 2*len(c.OtherGiven) + min(c.Omitted, 1) }
	best := names.Compare(cited, j.Latest.Authors)
	for _, version := range j.Earlier {
		if c := names.Compare(cited, version.Authors); faults(c) < faults(best) {
			best = c
		}
	}
	// "Smith J. BERT: A study" reads as one long name.
	if last := strings.Fields(cited.Names[len(cited.Names)-1].Text); j.ref.Context != "" && len(best.Absent) == 1 &&
		strings.HasPrefix(j.Latest.Title, last[len(last)-1]+":") {
		best.Absent = nil
	}
	// In free text, "Stable Diffusion (2022)" reads as a name, but is the paper's subject.
	if j.ref.Context != "" && len(best.Same) == 0 && !cited.EtAl && len(cited.Names) < 3 &&
		!slices.ContainsFunc(cited.Names, func(n names.Name) bool { return !contains(j.Latest.Title+" "+j.Latest.Abstract, n.Text) }) {
		j.Cited.Authors = []string{}
		return names.Comparison{}
	}
	return best
}

func (j *judgement) judgeAuthors(c names.Comparison, title titleMatch) {
	cited := strings.Join(j.ref.Authors.Texts(), "; ")
	actual := tex.ToUnicode(paper.Byline(j.Latest.Authors, 30))
	found := func(level finding.Level, format string, args ...any) {
		j.find("authors", level, cited, actual, format, args...)
		j.WantsEarlier = true
	}
	some := func(list []string) string {
		return strings.TrimSuffix(words.Shorten(strings.Join(list, "; "), 200), ".")
	}
	switch {
	case !j.ref.AuthorsSure && (j.ref.Authors.EtAl || j.ref.Credited) && c.MostlyWrong():
		found(finding.Warning, "The name nearest to the id is not on the paper.")
		return
	case !j.ref.AuthorsSure:
		return
	case c.MostlyWrong() && len(j.ref.Authors.Names) == 1:
		found(finding.Error, "The cited author is not on the paper.")
	case c.MostlyWrong():
		found(finding.Error, "Most of the cited authors are not on the paper.")
	case len(c.Absent) > 0:
		found(finding.Warning, "Not on the paper: %s.", some(c.Absent))
	case len(c.OtherGiven) > 0:
		found(finding.Warning, "The record has another given name for: %s.", some(c.OtherGiven))
	case len(c.Repeated) > 0 && j.ref.Context == "":
		found(finding.Warning, "One person's name is cited as two authors.")
	case c.Omitted > 0 && j.ref.Context == "":
		found(finding.Warning, "The list leaves out %s without saying so.", words.Count(c.Omitted, "author"))
	default:
		return
	}
	// The id and an exact title fix the paper, unless the title is short enough for two
	// papers to share. A published version may rightly have other authors.
	exactTitle := title == titleSame && TitleKey(j.Cited.Title) == TitleKey(j.Latest.Title)
	if exactTitle && j.ref.Venue == "" && len(titleWords(j.Cited.Title)) > 3 {
		j.Fixes.Authors, j.Fixes.EtAl = correctedAuthors(j.ref.Authors, j.Latest.Authors)
	}
}

// longAuthorList is more names than anyone means to write out.
const longAuthorList = 100

// correctedAuthors keeps a list that was cut short as long as it was cited.
func correctedAuthors(cited names.List, actual []string) (authors []string, etAl bool) {
	short := cited.EtAl || len(actual) > longAuthorList
	if short && len(cited.Names) < len(actual) {
		return actual[:len(cited.Names)], true
	}
	return actual, false
}
