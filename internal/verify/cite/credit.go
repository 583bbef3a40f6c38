package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

const methodName = `\pL[\pL\d]*(?:[-.][\pL\d]+)*\+*`

var (
	// contrast parts what a sentence says of one work from what it says of another.
	contrast = lazyregexp.New(`; |,? (?:while|whereas) |, (?:and|but) `)
	// ownWork makes a sentence the writer's report, with the citation as background.
	ownWork = lazyregexp.New(`\b(?:[Ww]e|[Oo]urs?|[Mm]y)\b`)
	// inPassing is what stands before a baseline, a data set or a tool.
	inPassing = lazyregexp.New(`(?i)\b(?:than|over|against|unlike|versus|vs\.?|(?:outperform|surpass|exceed|beat|match|extend|follow|use|appl[yi]|adopt|combin|replac)\w*|` +
		`using|on|with|to|in|for|from|of|by|upon|via|into|across) (?:the |a |an )?$`)
	comparing = lazyregexp.New(`(?i)\b(?:than|against|unlike|versus|vs|compar\w+|baselines?|(?:outperform|surpass|exceed|beat)\w*)\b`)
	// remark opens what a third paper may have found out about a method.
	remark = lazyregexp.New(`(?i)^ (?:\pL+ly |also |still |often |can |may )?(?:is|are|was|were|has|have|had|remains?|` +
		`suffers?|fails?|struggles?|lacks?|requires?|ignores?|overlooks?|tends?|does|do|cannot|degrades?|exhibits?|performs?|and|or)\b`)
	// derives opens what a method has taken from the cited work.
	derives = lazyregexp.New(`^ (?:\pL+ly |also |further )?(?:(?:builds|built|improves|expands) (?:up)?on|generali[sz]es|inherits|borrows|follows) `)

	// followsSubject is a verb or an adverb, or what parts a name from its description.
	followsSubject = lazyregexp.New(`(?:s|ed|ly)$|^(?:further|also|system|method|framework|[:|])$`)

	nameAtEnd   = lazyregexp.New(`(?:^|[^\pL\d.+-])(` + methodName + `)\)?[ ,:(]*$`)
	nameAtStart = lazyregexp.New(`^(?:(?:\pL+ly|For (?:example|instance)|In (?:addition|contrast|a similar \pL+)|Moreover|Furthermore|Meanwhile|Likewise|More recently), )?(?:The )?(` + methodName + `)`)
	introduced  = lazyregexp.New(`\b(?:propos|introduc|present|develop)(?:e|es|ed|s)? (` + methodName + `)(?:[,.:]| to | for | which | that |$)`)
	explained   = lazyregexp.New(`^(?:, | is |: | [-–—] )(?:an?|the first) `)
	adjective   = lazyregexp.New(`-(?:based|like|style|aware|driven|specific|only|free|level|guided|powered|generated|augmented|enhanced)$`)
)

// credit finds what the sentence ascribes to the work of one marker alone.
func (s sentence) credit(index int, claim *Claim) {
	m := s.markers[index]
	clause := s.clauseOf(index)
	before := s.said(textRange{clause.start, m.start})
	isLast := !hasWords(s.said(textRange{m.end, clause.end}))
	name, lead := s.nameBeside(m, before)
	isPassing := name != "" && (inPassing.MatchString(lead) || comparing.MatchString(lead))
	if name != "" && !isPassing && (!isLast || len(s.markers) > 1 || endsInIntroduction(lead)) {
		claim.Name, claim.NameBeside = name, true
	}
	isAlone := !slices.ContainsFunc(s.markers, func(other marker) bool {
		return other.start != m.start && clause.start <= other.start && other.start < clause.end
	})
	own := s.said(clause)
	if !isAlone || ownWork.MatchString(claim.Text) || isPassing && !isLast {
		return
	}
	claim.Own = own
	if claim.Name == "" && (name == "" || isLast) {
		claim.Name, claim.NameBeside = subjectOf(own)
	}
	if name != claim.Name {
		claim.Follows = name
	}
}

func endsInIntroduction(lead string) bool {
	all := words.Split(lead)
	return len(all) == 0 || introducing[all[len(all)-1]]
}

var introducing = words.Set(`as like include includes including called named namely see g is
	propose proposes proposed introduce introduces introduced present presents presented`)

// clauseOf cuts the sentence at the last contrast between each two markers.
func (s sentence) clauseOf(index int) textRange {
	cut := func(left, right marker) (textRange, bool) {
		all := contrast.FindAllStringIndex(s.plain[left.end:right.start], -1)
		if len(all) == 0 {
			return textRange{}, false
		}
		last := all[len(all)-1]
		return textRange{left.end + last[0], left.end + last[1]}, true
	}
	clause := s.textRange
	for i := 1; i < len(s.markers); i++ {
		at, found := cut(s.markers[i-1], s.markers[i])
		if found && i <= index {
			clause.start = at.end
		} else if found {
			clause.end = at.start
			break
		}
	}
	return clause
}

// nameBeside returns a name that is a link's text or stands right before a marker, and the text that leads up to it.
func (s sentence) nameBeside(m marker, before string) (name, lead string) {
	if isMethodName(m.label) && !strings.Contains(m.label, " ") && (m.narrative || words.IsCoined(m.label)) {
		return m.label, before + " "
	}
	at := nameAtEnd.FindStringSubmatchIndex(before)
	if at == nil || m.narrative || !isMethodName(before[at[2]:at[3]]) {
		return "", ""
	}
	name, lead = before[at[2]:at[3]], before[:at[2]]
	previous := nameAtEnd.FindStringSubmatch(lead)
	isPartOfLonger := strings.HasSuffix(lead, " ") && !strings.HasSuffix(lead, ", ") && previous != nil && isMethodName(previous[1]) && !words.IsCoined(name)
	if isPartOfLonger {
		return "", ""
	}
	return name, lead
}

// subjectOf finds the method that a clause is about, as in "KIVI reduces" or "Liu et al. propose KIVI".
func subjectOf(clause string) (name string, isExplained bool) {
	if found := introduced.FindStringSubmatch(clause); found != nil && isMethodName(found[1]) {
		return found[1], true
	}
	at := nameAtStart.FindStringSubmatchIndex(clause)
	if at == nil || !isMethodName(clause[at[2]:at[3]]) {
		return "", false
	}
	name, rest := clause[at[2]:at[3]], clause[at[3]:]
	if explained.MatchString(rest) {
		return name, true
	}
	next, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " ")
	isOthers := remark.MatchString(rest) || derives.MatchString(rest)
	if !followsSubject.MatchString(next) || isOthers || next != strings.ToLower(next) || strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, "’") {
		return "", false
	}
	return name, false
}

func isMethodName(word string) bool {
	lower := strings.ToLower(word)
	if lower == word || len(word) < 3 || len(word) > 40 || adjective.MatchString(word) {
		return false
	}
	isOrdinary := isPointer(lower) || isLocator(lower) || words.IsFunction(lower) || words.IsGeneric(lower)
	return !isOrdinary && venue.In(word) == ""
}

// locatorWords lead to a work's own id or address, and linkWords to any. Neither names anything.
var (
	locatorWords = words.Set("arxiv org preprint eprint corr abs pdf html url doi id link online available retrieved accessed published version paper")
	linkWords    = words.Set("papers code blog post website abstract source sources read article here see")
)

func isLocator(word string) bool { return locatorWords[word] || word[0] <= '9' }

func isPointer(word string) bool { return locatorWords[word] || linkWords[word] }
