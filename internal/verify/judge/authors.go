package judge

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// setAsideNonNames drops, in free text, a "name" that is the paper's subject or its journal, such as "Stable Diffusion (2022)".
func (j *judgement) setAsideNonNames() {
	cited := &j.ref.Authors
	if j.ref.IsRecord || len(cited.Names) == 0 {
		return
	}
	last := len(cited.Names) - 1
	isInRecord := func(n names.Name, text string) bool {
		return strings.Contains(words.Spaced(text), words.Spaced(n.Text)) && !names.Compare(names.List{Names: []names.Name{n}}, j.Latest.Authors).Agrees()
	}
	switch {
	case cited.EtAl:
	case last < 2 && !slices.ContainsFunc(cited.Names, func(n names.Name) bool { return !isInRecord(n, j.Latest.Title+" "+j.Latest.Abstract) }):
		cited.Names = nil
	default:
		for ; last >= 0 && isInRecord(cited.Names[last], j.Latest.Title+" | "+j.Latest.Venue); last-- {
			cited.Names = cited.Names[:last]
		}
	}
	j.Cited.Authors = paper.List(cited.Texts())
}

// compareAuthors compares the cited authors with those of the version that fits them best.
func (j *judgement) compareAuthors() names.Comparison {
	if len(j.ref.Authors.Names) == 0 {
		return names.Comparison{}
	}
	best := names.Compare(j.ref.Authors, j.Latest.Authors)
	if faultsOf(best) > 0 {
		j.setAsideNonNames()
		best = names.Compare(j.ref.Authors, j.Latest.Authors)
	}
	for _, version := range j.versions()[1:] {
		if c := names.Compare(j.ref.Authors, version.Authors); len(version.Authors) > 0 && 2*faultsOf(c)+min(c.Fewer, 1) < 2*faultsOf(best)+min(best.Fewer, 1) {
			best = c
		}
	}
	return best
}

// inAlphabeticalOrder is the prefix of NeurIPS's DOIs, whose records may list authors so.
const inAlphabeticalOrder = "10.52202/"

func faultsOf(c names.Comparison) int {
	faults := 3*len(c.Absent) + 2*len(c.OtherGiven) + min(c.Omitted, 1)
	if c.Misplaced {
		faults++
	}
	return faults
}

// namesOthers reports a citation that plainly credits people, most of whom are not on the paper.
func (j *judgement) namesOthers(c names.Comparison) bool {
	return j.ref.AuthorsSure && c.MostlyWrong() && !j.missedByline(c)
}

// missedByline reports free text that has the record's own authors outside the names that were read.
func (j *judgement) missedByline(c names.Comparison) bool {
	missed := names.CountIn(j.ref.Passage, j.Latest.Authors) - len(c.Same) - len(c.OtherGiven)
	return !j.ref.IsRecord && missed > 0 && 2*missed >= min(len(j.Latest.Authors), len(c.Absent)+len(c.OtherGiven))
}

func (j *judgement) judgeAuthors(c names.Comparison, title titleMatch) {
	cited := strings.Join(j.ref.Authors.Texts(), "; ")
	actual := tex.ToUnicode(paper.Byline(j.Latest.Authors, 30))
	found := func(level Level, format string, args ...any) {
		j.find("authors", level, cited, actual, format, args...)
		j.Findings[len(j.Findings)-1].differing = differingNames(j.ref.Authors, j.Latest.Authors, c)
		j.WantsEarlier = true
	}
	some := func(list []string) string {
		return strings.TrimSuffix(words.Shorten(strings.Join(list, "; "), 200), ".")
	}
	switch {
	case faultsOf(c) > 0 && j.missedByline(c):
		return
	case !j.ref.AuthorsSure && (j.ref.Authors.EtAl || title != titleNone) && c.MostlyWrong():
		found(Warning, "The name nearest to the id is not on the paper.")
		return
	case !j.ref.AuthorsSure:
		return
	case c.MostlyWrong() && len(j.ref.Authors.Names) == 1:
		found(Error, "The cited author is not on the paper.")
	case c.MostlyWrong():
		found(Error, "Most of the cited authors are not on the paper.")
	case len(c.Absent) > 0:
		found(Warning, "Not on the paper: %s.", some(c.Absent))
	case len(c.OtherGiven) > 0:
		found(Warning, "The record has another given name for: %s.", some(c.OtherGiven))
	case len(c.Repeated) > 0 && j.ref.IsRecord:
		found(Warning, "One person's name is cited as two authors.")
	case c.Misplaced && !strings.HasPrefix(j.Latest.DOI, inAlphabeticalOrder):
		found(Warning, "The first author is %s.", tex.ToUnicode(j.Latest.Authors[0]))
	case c.Omitted > 0 && j.ref.IsRecord:
		found(Warning, "The list leaves out %s without saying so.", words.Count(c.Omitted, "author"))
	case c.Fewer > 0 && j.ref.IsRecord && len(j.listed) > 0 && j.ref.Venue != "":
		found(Warning, "The list stops %s short without saying so.", words.Count(c.Fewer, "author"))
	default:
		return
	}
	// The id and an exact title fix the paper, unless the title is short enough for two
	// papers to share. A published version may rightly have other authors.
	exactTitle := title == titleSame && TitleKey(j.Cited.Title) == TitleKey(j.Latest.Title)
	if exactTitle && (j.ref.Venue == "" || j.Latest.Published()) && len(titleWords(j.Cited.Title)) >= distinctTitle {
		j.Fixes.Authors, j.Fixes.EtAl = correctedAuthors(j.ref.Authors, j.Latest.Authors)
	}
}

// differingNames gives the cited names that are at fault, and the record's that may have been meant or were left out.
func differingNames(cited names.List, record []string, c names.Comparison) [2]string {
	const shown, searched = 3, 100
	wrong := slices.Concat(c.Absent, c.OtherGiven, c.Repeated)
	if len(wrong) == 0 && c.Misplaced {
		return [2]string{cited.Names[0].Text, tex.ToUnicode(record[0])}
	}
	var uncited []string
	for i, name := range record[:min(len(record), searched)] {
		one := names.Compare(cited, []string{name})
		if len(one.Same) == 0 && (len(wrong) == 0 || len(one.OtherGiven) > 0 || len(c.Absent) > 0 && i < len(cited.Names)) {
			uncited = append(uncited, name)
		}
	}
	if len(wrong) > shown+1 {
		wrong = append(wrong[:shown:shown], "and "+words.Number(len(wrong)-shown)+" more")
	}
	return [2]string{strings.Join(wrong, "; "), tex.ToUnicode(paper.Byline(uncited, shown))}
}

// correctedAuthors keeps a list that was cut short as long as it was cited.
func correctedAuthors(cited names.List, actual []string) (authors []string, etAl bool) {
	short := cited.EtAl || len(actual) > longAuthorList
	if short && len(cited.Names) < len(actual) {
		return actual[:len(cited.Names)], true
	}
	return actual, false
}
