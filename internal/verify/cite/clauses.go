package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// textRange is a range of some text.
type textRange struct{ start, end int }

func (r textRange) of(text string) string { return text[r.start:r.end] }

// clauseBreak is punctuation that may end a title. Those in its first group always do.
var clauseBreak = lazyregexp.New(`([\x00\n\t]+| [-–—|·•/\x{fffd}] |—|//|(?:\.\.\.|…)[.,]?|\.(?: |$))|[,;?!] |[()\[\]]| by `)

// leftovers returns the runs of text that remain once bylines, dates, venues and boilerplate are set aside.
func leftovers(text string, within textRange) (runs []textRange) {
	joins := false // the clause before was kept, and only a comma or a bracket follows it
	start := within.start
	take := func(end int, breaks bool) {
		clause := textRange{start, end}
		switch {
		case !hasWords(clause.of(text)):
			joins = joins && !breaks
			return
		case isSetAside(text[:within.end], clause, joins, joins && isTitleCase(runs[len(runs)-1].of(text)) && end == within.end):
			joins = false
			return
		case joins:
			runs[len(runs)-1].end = end
		default:
			runs = append(runs, clause)
		}
		joins = !breaks
	}
	for _, at := range clauseBreak.FindAllStringSubmatchIndex(within.of(text), maxClauses) {
		from, to := within.start+at[0], within.start+at[1]
		if text[from:to] == ". " && !words.EndsSentence(text[start:from]) {
			continue
		}
		if text[from] == '?' || text[from] == '!' {
			from++
		}
		take(from, at[2] >= 0 && !setsOffSubtitle(text[start:from], text[from:to], text[to:within.end]))
		start = to
	}
	take(within.end, true)
	for i := range runs {
		runs[i] = withoutBoilerplate(text, runs[i])
	}
	return slices.DeleteFunc(runs, func(run textRange) bool { return isJournal(text, run) })
}

// setsOffSubtitle reports the dash of "NAME - The Rest of a Title".
func setsOffSubtitle(before, mark, after string) bool {
	name := strings.TrimSpace(before)
	if mark != " - " && mark != " – " || strings.Contains(name, " ") || len(name) < 3 || name[1:] == strings.ToLower(name[1:]) {
		return false
	}
	article, _, _ := strings.Cut(strings.ToLower(after[:min(len(after), 4)]), " ")
	return (article == "a" || article == "an") && isTitleCase(after[:min(len(after), 100)])
}

// isJournal reports a short name that a volume follows.
func isJournal(text string, run textRange) bool {
	name := run.of(text)
	return strings.Count(name, " ") < longestJournalName && isTitleCase(name) && volume.MatchString(text[run.end:min(run.end+30, len(text))])
}

const maxClauses = 200

var (
	boilerplate = words.Set(`arxiv org preprint preprints eprint eprints e print prints corr abs pdf html url doi id link online internet web www
		available at from on in retrieved accessed access cited viewed visited last date published version vol volume no pp p page pages
		january february march april may june july august september october november december
		jan feb mar apr jun jul aug sep sept oct nov dec n d et al eds ed paper code cs ol eb j`)
	venueWords = words.Set("journal proceedings proc conference conf transactions trans symposium workshop letters lett annals bulletin notices phys rev acta")
	// bodyWords name publishers and affiliations, but also come up in titles.
	bodyWords = words.Set("press ieee acm springer elsevier university institute college laboratory labs society magazine")
	// collaboration is the "(ATLAS Collaboration)" after some names.
	collaboration      = lazyregexp.New(`^[\pL\d ,&/-]{2,60} Collaborations?\)$`)
	abbreviatedJournal = lazyregexp.New(`^ ?\p{Lu}\p{Ll}{0,6}\. (?:\p{Lu}\p{Ll}{0,7}\.|\p{Lu}\pL+ \p{Lu}\p{Ll}{0,4}\. \d)`)
	// trailing is boilerplate that some styles put after a title with only a space between.
	trailing = lazyregexp.New(`(?i)(?: *arxiv\b[:.]?| +(?:preprints?|e-?prints?|corr|url|doi|available(?: at| from| online)?)\b[:.]?)+ *$`)
	volume   = lazyregexp.New(`^[ ,.]*(?:\[\pL+\][ ,.]*)?(?:\(?(?:19|20)\d\d\)?[ ,.;:]+)?(?:[Vv](?:ol)?\.? ?\d|\(?\d{1,3}\b\)?(?:[,:;.]? ?\(?[\dp]))`)
)

func isBoilerplate(word string) bool { return boilerplate[word] || word[0] <= '9' }

func withoutBoilerplate(text string, run textRange) textRange {
	tail := text[max(run.end-40, run.start):run.end]
	run.end -= len(trailing.FindString(tail))
	if strings.Count(run.of(text), "(") > strings.Count(run.of(text), ")") && strings.HasPrefix(text[run.end:], ")") {
		run.end++
	}
	return run
}

// isSetAside reports a clause that is no part of a title. Names are a byline only after what may
// be a title; and "by Two Words" may be the end of one, if nothing follows.
func isSetAside(text string, clause textRange, afterTitle, isLast bool) bool {
	said := strings.TrimSpace(clause.of(text))
	if !slices.ContainsFunc(words.Split(said), func(w string) bool { return !isBoilerplate(w) }) || isVenue(said) {
		return true
	}
	if collaboration.MatchString(text[clause.start:min(clause.end+1, len(text))]) || afterTitle && abbreviatedJournal.MatchString(text[clause.start:min(clause.start+30, len(text))]) {
		return true
	}
	if endsInVolume(said) && len(strings.Fields(said)) <= longestJournalName {
		return true
	}
	credited := strings.HasSuffix(text[:clause.start], " by ")
	if !afterTitle && !credited {
		return false
	}
	list, rest := names.Leading(strings.TrimLeft(text[clause.start:min(clause.start+reach, len(text))], " "))
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, ",; "))
	isParenthetical := len(list.Names) > 1 && strings.HasSuffix(text[:clause.start], "(") && afterNames.MatchString(rest)
	return isParenthetical || list.Evident() && !unicode.IsLower(first) || credited && !isLast && len(list.Names) > 0 && len(said) < 30 && !unicode.IsLower(first)
}

// longestJournalName is in words, with the volume.
const longestJournalName = 7

func endsInVolume(clause string) bool {
	all := strings.Fields(clause)
	last := all[len(all)-1]
	return len(all) > 1 && last[0] >= '0' && last[0] <= '9' && strings.Trim(last, "0123456789:;-–") == "" && !strings.Contains(clause, ": ")
}

// isVenue spots a journal, a conference, a publisher or an affiliation.
func isVenue(clause string) bool {
	all := words.Split(clause)
	const sentenceLike = 14
	_, subtitle, _ := strings.Cut(clause, ": ")
	hasSubtitle := len(strings.Fields(subtitle)) >= shortestTitle
	isOfVenue := func(w string) bool { return venueWords[w] || bodyWords[w] && !hasSubtitle }
	isNamed := slices.ContainsFunc(all, isOfVenue) && (isTitleCase(clause) || len(all) < 4 || isOfVenue(all[0]) || all[0] == "in")
	return strings.HasPrefix(clause, "In: ") || isNamed || len(all) < sentenceLike && venue.In(clause) != ""
}
