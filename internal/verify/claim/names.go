package claim

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// wellKnown is how many papers use a name before any paper may speak of it in its body alone.
const wellKnown = 12

var (
	survey      = lazyregexp.New(`(?i)\b(?:survey|review|overview|tutorial|comparison|comparative|empirical study|benchmarking)\b`)
	nameOfTitle = lazyregexp.New(`^(\S+?) ?(?::| [-–—]{1,2} )`)
	// namingPhrase is how an abstract gives its method a name, directly or after spelling it out.
	namingPhrase = lazyregexp.New(`\b(?i:(?:called|named|dubbed|termed|coined|we call(?: it)?|we (?:\pL+ly )?(?:propose|introduce|present|develop))) ` +
		`(?:["“']?(\pL[\pL\d.+-]*[\pL\d+])["”']?|(?:[\pL\d-]+ ){1,9}?\((\pL[\pL\d.+-]*)\))(?:[,.:;]| \(| [-–—]| (?:which|that|to|for|an?) )`)
)

// namesOf returns what a paper calls its own methods, the surest first.
func namesOf(record *arxiv.Paper) (names []string) {
	if found := nameOfTitle.FindStringSubmatch(tex.ToUnicode(record.Title)); found != nil {
		names = append(names, found[1])
	}
	for _, found := range namingPhrase.FindAllStringSubmatch(tex.ToUnicode(record.Abstract), -1) {
		if name := found[1] + found[2]; name != strings.ToLower(name) {
			names = append(names, name)
		}
	}
	return names
}

func (p *Paper) ownName() string { return strings.Join(namesOf(p.record), " ") }

func (p *Paper) isCalled(name string) bool { return isCalled(p.record, name) }

func isCalled(record *arxiv.Paper, name string) bool {
	return slices.ContainsFunc(namesOf(record), func(own string) bool {
		return own == name || words.IsCoined(name) && words.IsCoined(own) && squashed(own) == squashed(name)
	})
}

func squashed(text string) string { return strings.Join(words.Split(text), "") }

// Lacks reports whether a claim credits the paper with a name that it has in no form.
func (p *Paper) Lacks(c cite.Claim) bool {
	if c.Name == "" || survey.MatchString(p.record.Title) || p.hasItsLastName(c) {
		return false
	}
	return !p.Mentions(c.Name) && !slices.ContainsFunc(namesOf(p.record), func(own string) bool {
		return c.Others == 0 && words.IsCoined(own) && strings.Contains(c.Text, own) || isVariant(c.Name, own)
	})
}

// hasItsLastName reports that the citation may be for the name right before it, as in "StarCoder does well on HumanEval [1]".
func (p *Paper) hasItsLastName(c cite.Claim) bool {
	return p.isCalled(c.Follows) || isDistinctive(strings.TrimSuffix(c.Follows, "s")) && p.Mentions(c.Follows)
}

// isVariant reports a name that is built on the paper's own, as KIVI-2 is.
func isVariant(name, own string) bool {
	return len(own) > 2 && strings.HasPrefix(squashed(name), squashed(own))
}

// Mentions reports whether the paper has a name in any spelling, or the words that it shortens.
func (p *Paper) Mentions(name string) bool {
	record := tex.ToUnicode(strings.Join(append([]string{p.record.Title, p.record.Abstract, p.record.Comment}, p.record.Authors...), ". "))
	if words.IsCoined(name) {
		name = strings.TrimSuffix(name, "s")
	}
	if family := strings.TrimRight(name, "0123456789.-+"); len(family) > 3 {
		name = family
	}
	parts := words.Split(name)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	written := regexp.MustCompile(`(?:^|[^\pL])` + strings.Join(parts, `[^\pL\d]?`) + `(?:s|[^\pL]|$)`)
	return written.MatchString(words.Fold(record)) || words.IsCoined(name) && isSpeltOut(name, record) ||
		slices.ContainsFunc(p.sentences, func(s sentence) bool { return s.inBody && written.MatchString(words.Fold(s.text)) })
}

var namePart = lazyregexp.New(`\p{Lu}\p{Ll}*|\p{Ll}+`)

// isSpeltOut finds words in a row that start with the name's parts, as "residual networks" do for ResNet.
func isSpeltOut(name, text string) bool {
	parts := namePart.FindAllString(name, -1)
	all := words.Split(text)
	starts := func(word, part string) bool { return strings.HasPrefix(word, words.Fold(part)) }
	for _, candidates := range [][]string{all, slices.DeleteFunc(slices.Clone(all), words.IsFunction)} {
		for i := 0; len(parts) > 1 && i+len(parts) <= len(candidates); i++ {
			if slices.EqualFunc(candidates[i:i+len(parts)], parts, starts) {
				return true
			}
		}
	}
	return false
}

// Uses reports whether a record's title or abstract has a name as it is spelt.
func Uses(record *arxiv.Paper, name string) bool {
	return strings.Contains(record.Title, name) || strings.Contains(record.Abstract, name)
}

// Owner returns the paper whose method a claim names, or nil if none clearly is. Users are
// the papers known to use the name; cited tells those that the documents cite elsewhere.
func Owner(c cite.Claim, credited *arxiv.Paper, users []*arxiv.Paper, cited func(*arxiv.Paper) bool) *arxiv.Paper {
	said := keywordStems(c.Text)
	for stem := range keywordStems(c.Name) {
		delete(said, stem)
	}
	fit := func(record *arxiv.Paper) int {
		return words.Shared(said, keywordStems(record.Title+" "+record.Abstract))
	}
	var owners []*arxiv.Paper
	for _, user := range users {
		isFirst := !slices.ContainsFunc(users, func(other *arxiv.Paper) bool { return other.ID.Month().Before(user.ID.Month()) })
		isTitled := strings.HasPrefix(words.Fold(tex.ToUnicode(user.Title)), words.Fold(c.Name))
		if user.ID.Base != credited.ID.Base && isCalled(user, c.Name) && (isTitled || isFirst || !IsWellKnown(users) && isDistinctive(c.Name)) {
			owners = append(owners, user)
		}
	}
	if len(owners) == 0 {
		return nil
	}
	owner := slices.MaxFunc(owners, func(a, b *arxiv.Paper) int { return fit(a) - fit(b) })
	lead := fit(owner) - fit(credited)
	// A paper with no name of its own may be known by one that a later paper has taken as well.
	mayBeNickname := len(namesOf(credited)) == 0 && credited.ID.Month().Before(owner.ID.Month())
	isOnlyOne := len(owners) == 1 && (isDistinctive(c.Name) || cited(owner) || !IsWellKnown(users) && words.IsCoined(c.Name) && len(namesOf(credited)) > 0)
	switch {
	case lead >= 2, lead > 0 && c.NameBeside && cited(owner):
		return owner
	case !c.NameBeside && IsWellKnown(users), mayBeNickname && lead <= 0:
		return nil
	case isOnlyOne:
		return owner
	}
	return nil
}

// isDistinctive reports a name that two papers are unlikely to have hit on apart.
func isDistinctive(name string) bool {
	return words.IsCoined(name) && (len(name) >= 7 || len(name) >= 4 && strings.ContainsFunc(name, unicode.IsLower))
}

// IsWellKnown reports whether enough papers use a name for it to be common knowledge.
func IsWellKnown(users []*arxiv.Paper) bool { return len(users) >= wellKnown }
