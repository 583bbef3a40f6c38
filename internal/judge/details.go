package judge

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/lazyregexp"
	"github.com/papersift/papersift/internal/names"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/words"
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
	cited, actual := strings.Join(j.ref.Authors.Texts(), "; "), tex.ToUnicode(paper.Byline(j.Latest.Authors, 30))
	found := func(level Level, format string, args ...any) {
		j.find("authors", level, cited, actual, format, args...)
		j.WantsEarlier = true
	}
	some := func(list []string) string { return words.Shorten(strings.Join(list, "; "), 200) }
	switch {
	case !j.ref.AuthorsSure && (j.ref.Authors.EtAl || j.ref.Credited) && c.MostlyWrong():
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
	case len(c.Repeated) > 0 && j.ref.Context == "":
		found(Warning, "One person's name is cited as two authors.")
	case c.Omitted > 0 && j.ref.Context == "":
		found(Warning, "The list leaves out %s without saying so.", words.Count(c.Omitted, "author"))
	default:
		return
	}
	// The id and an exact title fix the paper, unless the title is short enough for two
	// papers to share. A published version may rightly have other authors.
	if title == titleSame && j.ref.Venue == "" && len(titleWords(j.Cited.Title)) > 3 && TitleKey(j.Cited.Title) == TitleKey(j.Latest.Title) {
		j.Fixes.Authors = j.Latest.Authors
	}
}

func (j *judgement) judgeVersion(title titleMatch) {
	cited, latest := j.ref.ID, j.Latest.ID
	switch {
	case cited.Version == 0 || latest.Version == 0:
	case cited.Version > latest.Version:
		j.find("version", Error, cited.String(), latest.String(), "The paper exists, but has no v%d; the latest is v%d.", cited.Version, latest.Version)
		if title == titleSame {
			j.Fixes.ID = cited.Base
		}
	case cited.Version < latest.Version:
		j.find("superseded", Note, cited.String(), latest.String(), "A later version exists: v%d.", latest.Version)
	}
}

func (j *judgement) judgeYear(title titleMatch) {
	first := min(j.Latest.Submitted().Year(), j.Latest.ID.Month().Year())
	years := j.ref.Years
	if len(years) == 0 || slices.ContainsFunc(years, func(y int) bool { return y >= first && y <= j.now.Year() }) {
		return
	}
	cited, actual := strconv.Itoa(years[0]), strconv.Itoa(first)
	if years[0] < first {
		j.find("year", Warning, cited, actual, "The cited year is before the first version on arXiv.")
	} else {
		j.find("year", Warning, cited, actual, "The cited year is in the future.")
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
		j.find("venue", Warning, cited, said, "The record names another venue: %s.", recorded[0])
	default:
		j.find("venue", Note, cited, said, "arXiv's record does not confirm the venue.")
	}
}

var elision = lazyregexp.New(`\.\.\.|…|\[[^\]]*\]`)

func (j *judgement) judgeQuotes() {
	for _, quote := range j.ref.Quotes {
		if !slices.ContainsFunc(j.versions(), func(p arxiv.Paper) bool {
			return !slices.ContainsFunc(elision.Split(quote, -1), func(part string) bool { return !contains(p.Title+" "+p.Abstract, part) })
		}) {
			closest := words.Closest(words.Sentences(tex.ToUnicode(j.Latest.Abstract)), quote)
			j.find("quote", Warning, quote, strings.TrimSpace(strings.Join(closest[:min(len(closest), 1)], "")),
				"The quotation is not in the abstract; it may be in the full text.")
			j.WantsEarlier = true
		}
	}
}

// pointing is the words with which a text points at a paper and says nothing of it.
var pointing = words.Stems(`arxiv see detail details read reading further link pdf code source sources available check verify cite cited citation
	figure table section appendix original originally official follow following example take taken adapt adapted base based describe described
	good great nice interesting useful important one two first second look like need want think know here also well including et al
	author authors blog post note notes next last today week exist real fake invented missing id et tag`)

func (j *judgement) judgeRelatedness() {
	const leastSaid = 3
	record := j.Latest.Title + " " + j.Latest.Abstract + " " + strings.Join(j.Latest.Authors, " ") + " " + j.Latest.Comment
	stems, joined := words.Stems(tex.Plain(record)), TitleKey(record)
	if j.bearsName(j.ref.Name) || slices.ContainsFunc(j.ref.Titles, func(t cite.Title) bool { return len(t.Text) > 2 && contains(j.Latest.Title, t.Text) }) {
		return
	}
	said := map[string]bool{}
	for _, word := range words.Split(j.ref.Context) {
		stem := words.Stem(word)
		if words.IsFunction(word) || words.IsGeneric(word) || pointing[stem] || len(word) < 3 || word[0] <= '9' {
			continue
		}
		if stems[stem] || len(stem) > 4 && strings.Contains(joined, stem) || strings.Contains(initialsOf(j.Latest.Title), word) {
			return
		}
		said[stem] = true
	}
	if len(said) >= leastSaid && !isForeign(j.ref.Context) {
		j.find("unrelated", Warning, words.Shorten(j.ref.Passage, 300), tex.ToUnicode(j.Latest.Title),
			"What the text says of this paper has no word in common with its title or abstract.")
	}
}

// foreignWords are common in other languages that use the Latin alphabet, and are not English.
var foreignWords = words.Set(`der die das ein eine einen und ist sich uber diese dieser mit von fur auf wird nicht siehe le la les une des est dans sur pour cette
	avec voir du el los las una esta este para por que en del uma um nao il di che della questo nel het een van voor och att jest sie oraz bir ve ile yang dan`)

// isForeign reports whether text is not English, and so cannot be expected to share words with a record.
func isForeign(text string) bool {
	foreign, english := 0, 0
	for _, word := range words.Split(text) {
		if foreignWords[word] || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxLatin1 && !unicode.In(r, unicode.Latin, unicode.Greek) }) {
			foreign++
		} else if words.IsFunction(word) {
			english++
		}
	}
	return foreign > english
}

// initialsOf lets "DPO" stand for "Direct Preference Optimization".
func initialsOf(title string) string {
	var initials strings.Builder
	for _, word := range words.Split(title) {
		if !words.IsFunction(word) {
			initials.WriteByte(word[0])
		}
	}
	return initials.String()
}
