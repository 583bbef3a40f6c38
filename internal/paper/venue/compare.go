package venue

import (
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Relation is how two names of venues relate.
type Relation int

// From the least to the most alike.
const (
	Different Relation = iota
	Beside             // one is a workshop or the Findings of the other
	Unknown            // they cannot be compared
	Same
)

var (
	workshop = lazyregexp.New(`(?i)worksh|\b(?:CVPR|ICCV|ECCV|WACV|NIPS|NeurIPS|ICML|ICLR)[- ]?WS?\b|@`)
	findings = lazyregexp.New(`(?i)\bfindings\b`)
	// series is a publisher's name for many venues' proceedings.
	series = lazyregexp.New(`(?i)^(?:proc\w*\.? (?:of )?mach\w*\.? learn\w*\.? res\w*|pmlr|jmlr workshop|lect\w*\.? notes|lncs|ceur|curran|springer|` +
		`communications in computer and|frontiers in artificial intelligence and app|mit press|openreview|association for comput\w+ \w+$|ieee$|acm$)`)
	// medlineExtra is what PubMed adds to a journal's name.
	medlineExtra = lazyregexp.New(` : .*| \(\p{Lu}\p{Ll}[^()]*\)$| U\.? ?S\.? ?A\.?$| of the United States of America$`)
	fillers      = words.Set("proceedings proc annual volume vol long short papers poster oral ieee acm cvf th st nd rd")
)

// IsWorkshop reports whether a name is a workshop's.
func IsWorkshop(name string) bool { return workshop.MatchString(name) && !series.MatchString(name) }

// Tracks returns the words by which some text sets a paper apart from a conference's main track.
func Tracks(text string) string {
	return strings.Join([]string{workshop.FindString(text), findings.FindString(text), sideTrack.FindString(text)}, " ")
}

// Compare tells how two names of venues relate. It allows for acronyms, abbreviations, and all that a volume's title adds.
func Compare(a, b string) Relation {
	knownA, knownB := All(a), All(b)
	sharesName := slices.ContainsFunc(knownA, func(name string) bool { return slices.Contains(knownB, name) })
	wordsA, wordsB := keywords(medlineExtra.ReplaceAllString(a, "")), keywords(medlineExtra.ReplaceAllString(b, ""))
	loosely := !IsPlain(a) && !IsPlain(b) // a well-known name with a word added is another venue's
	switch {
	case namesGuest(a, b), namesGuest(b, a):
		return Same
	case sharesName && (IsWorkshop(a) != IsWorkshop(b) || findings.MatchString(a) != findings.MatchString(b)):
		return Beside
	case sharesName:
		return Same
	case len(knownA) > 0 && len(knownB) > 0:
		return Different
	case shortens(a, wordsA, wordsB, loosely), shortens(b, wordsB, wordsA, loosely):
		return Same
	case len(wordsA) == 0, len(wordsB) == 0, series.MatchString(a) && len(knownA) == 0, series.MatchString(b) && len(knownB) == 0:
		return Unknown
	case loosely && (isAcronym(a, wordsA) || isAcronym(b, wordsB)):
		return Unknown // one may be made in any way
	}
	return Different
}

// namesGuest reports whether a name has the workshop of one that dblp writes as "SemEval@ACL".
func namesGuest(name, listed string) bool {
	guest, _, isHosted := strings.Cut(listed, "@")
	return isHosted && len(guest) > 2 && strings.Contains(words.Spaced(name), words.Spaced(guest))
}

func keywords(name string) []string {
	return slices.DeleteFunc(words.Split(name), func(w string) bool { return w[0] <= '9' || fillers[w] || len(w) > 1 && words.IsFunction(w) })
}

func isAcronym(name string, all []string) bool {
	first, _, _ := strings.Cut(name, " ")
	hasInnerCapital := len(all) == 1 && len(first) > 1 && first[1:] != strings.ToLower(first[1:])
	return hasInnerCapital || len(all) <= 2 && len(all[0]) > 1 && strings.Contains(name, strings.ToUpper(all[0]))
}

// shortens reports whether a name is the other's initials, or its words cut short. Loosely, it may leave words out.
func shortens(name string, short, long []string, loosely bool) bool {
	if len(short) == 0 {
		return false
	}
	if isAcronym(name, short) && len(short[0]) > 2 {
		return slices.Contains(long, short[0]) || (loosely || len(long) == len(short[0])) && inOrder(strings.Split(short[0], ""), long)
	}
	// "Nature" is not "Nature Methods", and "Machine Learning" not every conference on it.
	const distinct = 3
	return inOrder(short, long) && (len(short) == len(long) || loosely && len(short) >= distinct)
}

// inOrder reports whether each part opens a word, one after another.
func inOrder(parts, all []string) bool {
	for _, word := range all {
		if len(parts) > 0 && (strings.HasPrefix(word, parts[0]) || contractions[parts[0]] == word) {
			parts = parts[1:]
		}
	}
	return len(parts) == 0
}

var contractions = map[string]string{"natl": "national", "intl": "international", "jour": "journal"}

var sideTrack = lazyregexp.New(`(?i)demo|student|tutorial|tiny|blog|industry|companion|doctoral|abstract|challenge|competition|shared task|symposium|submi|review|appear|dataset`)

// Settled reports whether the proceedings of a year have had time to be indexed.
func Settled(year int, now time.Time) bool {
	const months = 9
	return year < now.AddDate(0, -months, 0).Year()
}

// Indexed reports whether dblp lists every paper of a venue in a year, so that one which it lacks was not there.
func Indexed(name string, year int, now time.Time) bool {
	if !IsPlain(name) || IsWorkshop(name) || findings.MatchString(name) || sideTrack.MatchString(name) {
		return false
	}
	return Settled(year, now) && !slices.ContainsFunc(All(name), func(short string) bool {
		since := byShortName(short).indexedSince
		return since == 0 || year < since
	})
}
