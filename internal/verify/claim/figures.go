package claim

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/figure"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Conflict is a claimed figure, and the other one that the paper gives for the same thing.
type Conflict struct {
	Claimed, Given string
	Evidence       Evidence
}

const (
	nearWords = 4 // keywords on each side of a figure, which say what it measures
	// leastCovered is the share of a claim's words around a figure that the paper's sentence must have, if few are next to its figure.
	leastCovered = 0.5
	// leastInAbstract is the share of a claim's words without which it is likely to come from the body.
	leastInAbstract = 0.6
	// mostFigures is how many a sentence has before it is a table that has lost its headings.
	mostFigures = 16
)

// Unconfirmed returns the figures credited to the paper that it has nowhere.
func (p *Paper) Unconfirmed(c cite.Claim) (unconfirmed []figure.Figure) {
	if c.Follows != "" && p.isCalled(c.Follows) {
		return nil // the citation is for a baseline at the end of a sentence about something else
	}
	claimed := figure.Find(c.Own)
	if len(claimed) > mostFigures {
		return nil
	}
	for _, f := range claimed {
		measured := around(c.Own, claimed, f)
		if !slices.ContainsFunc(p.sentences, func(s sentence) bool { return s.confirms(f, measured) }) {
			unconfirmed = append(unconfirmed, f)
		}
	}
	return unconfirmed
}

// confirms reports whether the sentence has a claimed figure. It is lenient with an abstract; a body has nearly every
// number somewhere, so there it must be of the same kind.
func (s sentence) confirms(f figure.Figure, measured map[string]bool) bool {
	for i, given := range s.figures {
		isAlike := f.Kind == given.Kind && (f.Kind != figure.Plain || f.Unit == given.Unit)
		isExact := f.Low == given.Low && f.High == given.High
		switch {
		case s.inBody && isExact && (isAlike || f.Step < 1):
			return true
		case s.inBody && f.Repeats(given) && (isAlike || s.isRow) && words.Shared(s.stems, measured) > 0:
			return true
		case s.inBody:
		case f.Repeats(given) && (f.Kind == given.Kind || isExact && f.Step < 1):
			return true
		case words.Shared(s.stems, measured) == 0:
		case f.Restates(given), slices.ContainsFunc(s.figures[:i], func(first figure.Figure) bool { return isDerived(f, first, given) }):
			return true
		}
	}
	return false
}

// isDerived reports a figure that was worked out from two others: their sum, their difference, their ratio or the range between them.
func isDerived(f, a, b figure.Figure) bool {
	if a.Kind != b.Kind {
		return false
	}
	low, high := min(a.High, b.High), max(a.High, b.High)
	is := func(value, exact float64) bool { return math.Abs(value-exact) <= f.Step/2 }
	switch {
	case f.Low < f.High:
		return f.Kind == a.Kind && math.Abs(f.Low-low) < 1 && math.Abs(f.High-high) < 1
	case f.Kind == figure.Ratio && a.Kind != figure.Ratio:
		return low > 0 && is(f.High, high/low)
	}
	return a.Kind == figure.Percent && is(f.High, high-low) || a.Kind == figure.Plain && f.Kind == figure.Plain && (is(f.High, high+low) || is(f.High, high-low))
}

// Conflicts returns those of a claim's unconfirmed figures for which the paper gives another. Where the claim
// has a setting that the paper's sentence lacks, the figure may be another result, and is not reported.
func (p *Paper) Conflicts(c cite.Claim, unconfirmed []figure.Figure) (conflicts []Conflict) {
	if len(unconfirmed) == 0 || !p.hasBody && p.mayBeFromBody(c, unconfirmed) {
		return nil
	}
	claimed := figure.Find(c.Own)
	for _, f := range unconfirmed {
		if s, given, found := p.counterpart(c.Own, claimed, f); found && !f.Allows(given) {
			conflict := Conflict{Claimed: c.Own[f.Start:f.End], Given: s.text[given.Start:given.End]}
			conflict.Evidence = s.evidenceFor(keywordStems(c.Own), claimed)
			conflicts = append(conflicts, conflict)
		}
	}
	if !p.hasBody && len(conflicts) < len(unconfirmed) && len(unconfirmed) == len(claimed) {
		return nil // it has other figures that the abstract knows nothing of, and none that it does
	}
	return conflicts
}

// setUp stands before a figure that describes an experiment, as in "with 10% of the labels".
var setUp = lazyregexp.New(`(?i)\b(?:with|at|using|on) (?:only |just )?$`)

// mayBeFromBody reports a claim with words, a subject or an experiment that the abstract does not have.
func (p *Paper) mayBeFromBody(c cite.Claim, unconfirmed []figure.Figure) bool {
	isSetUp := func(f figure.Figure) bool { return setUp.MatchString(c.Own[:f.Start]) }
	isOtherExperiment := len(unconfirmed) > 1 && slices.ContainsFunc(unconfirmed, isSetUp)
	isOtherSubject := words.IsCoined(c.Name) && p.hasItsLastName(c) && !p.Mentions(c.Name)
	return isOtherExperiment || isOtherSubject || p.hasUnknownCondition(c.Own) || p.shareOf(c.Own) < leastInAbstract
}

// condition is a phrase that says on what, or how, a result was got. It runs to the next mark of punctuation.
var condition = lazyregexp.New(`(?i)(?:^(?:with|without|for|in|at|after|using)|\b(?:on|when|under))((?: [\pL\d-]+)+)`)

// hasUnknownCondition reports a claim that is narrowed down in words of which the record has none.
func (p *Paper) hasUnknownCondition(claim string) bool {
	return slices.ContainsFunc(condition.FindAllStringSubmatch(claim, -1), func(found []string) bool {
		stems := slices.Collect(maps.Keys(keywordStems(found[1])))
		return len(stems) > 0 && !slices.ContainsFunc(stems, p.inRecord)
	})
}

// counterpart finds the paper's figure for the same thing as one of a claim's. Of two as likely, it takes the nearer in value.
func (p *Paper) counterpart(claim string, claimed []figure.Figure, f figure.Figure) (in sentence, best figure.Figure, found bool) {
	measured := around(claim, claimed, f)
	for stem := range keywordStems(p.ownName()) {
		delete(measured, stem)
	}
	most := 0.0
	for _, s := range p.sentences {
		for _, given := range s.figures {
			score := s.likeness(f, measured, given)
			isNearer := math.Abs(given.High-f.High) < math.Abs(best.High-f.High)
			isBetter := score > most || found && score == most && isNearer
			takes := func(other figure.Figure) bool { return other != f && other.Kind == given.Kind && other.Repeats(given) }
			if isBetter && !slices.ContainsFunc(claimed, takes) && !p.hasOtherSetting(claim, s) {
				most, found = score, true
				in, best = s, given
			}
		}
	}
	return in, best, found
}

// shareOf is the part of a text's keywords that the paper has.
func (p *Paper) shareOf(text string) float64 {
	said, had := 0, 0
	for _, word := range words.Split(text) {
		isAuthor := func(author string) bool { return slices.Contains(words.Split(author), word) }
		if isKeyword(word) && !measureWords[word] && !slices.ContainsFunc(p.record.Authors, isAuthor) {
			said++
			if stem := words.Stem(word); slices.ContainsFunc(p.sentences, func(s sentence) bool { return s.stems[stem] }) {
				had++
			}
		}
	}
	return float64(had) / float64(max(said, 1))
}

// likeness is above 0 if a given figure is of the same thing as a claimed one, and higher the surer that is.
func (s sentence) likeness(f figure.Figure, measured map[string]bool, given figure.Figure) float64 {
	isTable := s.isRow || s.inBody && len(s.figures) > mostFigures
	if !f.MayMeasureTheSame(given) || isTable || f.Spelt && f.Kind == figure.Plain || words.Shared(measured, s.stems) == 0 {
		return 0
	}
	least := 1
	if f.Kind == figure.Plain {
		areScores := f.Step < 1 && given.Step < 1 && (f.Unit == "" || given.Unit == "")
		if !areScores && (f.Unit == "" || f.Unit != given.Unit) {
			return 0
		}
		least = 2
	}
	if s.inBody {
		least++
	}
	near := words.Shared(measured, around(s.text, s.figures, given))
	covered := float64(words.Shared(measured, s.stems)) / float64(max(len(measured), 1))
	if near < least || near == least && covered < leastCovered {
		return 0
	}
	if !s.inBody {
		covered++
	}
	return float64(near) + covered
}

// around returns the stems of the nearest keywords on both sides of a figure, within its sentence and up to any other figure of its kind.
func around(text string, all []figure.Figure, f figure.Figure) map[string]bool {
	from, to := 0, 0
	for _, sentence := range words.Sentences(text) {
		if to <= f.Start {
			from, to = to, to+len(sentence)
		}
	}
	for _, other := range all {
		isListed := func(gap string) bool { return !slices.ContainsFunc(words.Split(gap), isKeyword) }
		switch {
		case other.Kind != f.Kind || other.Kind == figure.Plain:
		case from <= other.End && other.End <= f.Start && !isListed(text[other.End:f.Start]):
			from = other.End + strings.LastIndexByte(text[other.End:f.Start], '|') + 1 // the rest of its cell is the other's
		case other.Start >= f.End && other.Start < to && !isListed(text[f.End:other.Start]):
			to = other.Start
		}
	}
	keep := func(part string) []string {
		return slices.DeleteFunc(words.Split(part), func(word string) bool { return !isKeyword(word) || measureWords[word] })
	}
	before, after := keep(text[from:f.Start]), keep(text[min(f.End, to):to])
	return keywordStems(strings.Join(slices.Concat(before[max(len(before)-nearWords, 0):], after[:min(len(after), nearWords)]), " "))
}

// measureWords is the words that go with any figure.
var measureWords = words.Set(`up achieve achieves achieved achieving reach reaches reached reaching obtain obtains obtained attain attains yield yields
	yielding deliver delivers report reports reported get gets cut cuts cutting lower lowers less fewer higher compared relative only nearly
	approximately around roughly almost least percent times fold state art`)

// settings narrow a result down.
var settings = words.Stems("average median worst tail ablation without variant vanilla absolute relative smaller larger smallest largest subset zero few shot")

// hasOtherSetting reports a name or a condition in the claim that neither the sentence nor the paper's title has.
func (p *Paper) hasOtherSetting(claim string, s sentence) bool {
	if p.namesOtherSize(claim, s) {
		return true
	}
	for start, end := range words.Spans(claim) {
		word := claim[start:end]
		stem := words.Stem(words.Fold(word))
		isName := words.IsCoined(word) && word[0] > '9' || start > 0 && word != strings.ToLower(word) && !strings.HasSuffix(strings.TrimRight(claim[:start], " "), ".")
		isAuthor := func(author string) bool { return strings.Contains(author, word) }
		switch {
		case s.stems[stem] || p.sentences[0].stems[stem] || words.IsFunction(words.Fold(word)):
		case settings[stem]:
			return true
		case isName && !p.inRecord(stem) && !slices.ContainsFunc(p.record.Authors, isAuthor) && !p.hasBody && isCondition(claim[:start]):
			return true
		}
	}
	return false
}

// size is one of a family of models, as in "Codex-S", "EfficientNet-B0" and "the base model".
var size = lazyregexp.New(`\b(\p{Lu}[\pL\d]+)-(?:\p{Lu}[\pL\d]*|\d+[BM]|base|large|small|tiny)\b|\b[Tt]he (?:base|small|tiny|big) `)

// namesOtherSize reports a member of the paper's family of models of which the sentence does not speak.
func (p *Paper) namesOtherSize(claim string, s sentence) bool {
	named := squashed(p.sentences[0].text + " " + s.text + " " + p.ownName())
	return slices.ContainsFunc(size.FindAllStringSubmatch(claim, -1), func(found []string) bool {
		family := found[1]
		return (family == "" || Uses(p.record, family)) && !strings.Contains(named, squashed(found[0]))
	})
}

func (p *Paper) inRecord(stem string) bool {
	return slices.ContainsFunc(p.sentences, func(s sentence) bool { return !s.inBody && s.stems[stem] })
}

var conditions = words.Set("on with for in over than against to using at under across versus vs when where while whereas")

// isCondition reports whether a preposition shortly before a name makes it a data set, a model or a baseline.
func isCondition(lead string) bool {
	all := strings.Fields(lead)
	return slices.ContainsFunc(all[max(len(all)-3, 0):], func(word string) bool { return conditions[word] })
}
