package names

import (
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Comparison sorts cited names by how they relate to a record's. Teams and
// companies are in none of the lists, since records name them unevenly.
type Comparison struct {
	Same       []string
	OtherGiven []string // the family name is on the paper, with another given name
	Absent     []string
	Repeated   []string // a second name for a person already cited, as in "Lovelace and Ada"
	Omitted    int      // authors left out from within a list that does not say "et al."
	Fewer      int      // those, or the ones after the end of such a list

	Misplaced bool // the first name is on the paper, but not first

	onRecord int
}

// Agrees reports whether some names were compared, and all are on the paper.
func (c Comparison) Agrees() bool { return len(c.Same) > 0 && len(c.OtherGiven)+len(c.Absent) == 0 }

// MostlyWrong reports whether most of the cited people are not on the paper.
func (c Comparison) MostlyWrong() bool {
	// A list that has nearly everyone on the record and more besides is of a version with more authors.
	if len(c.Same) > 4 && 5*len(c.Same) >= 4*c.onRecord {
		return false
	}
	return len(c.Absent) > 0 && len(c.Absent)+len(c.OtherGiven) > len(c.Same)+len(c.Repeated) || len(c.OtherGiven) > 2+len(c.Same)
}

type likeness int

const (
	unlike likeness = iota
	sameFamily
	samePerson
)

// Compare looks for each cited name among a record's authors.
func Compare(cited List, record []string) Comparison {
	var c Comparison
	var people [][]spelling
	byWord := map[string][]int{}
	for _, name := range record {
		name = tex.Romanise(tex.Plain(name))
		if !isGroup(name) {
			person := spellingsOf(name)
			for _, word := range person[0].words {
				byWord[word] = append(byWord[word], len(people))
			}
			people = append(people, person)
		}
	}
	if len(people) == 0 {
		return c
	}
	c.onRecord = len(people)
	everyone := make([]int, len(people))
	for i := range everyone {
		everyone[i] = i
	}
	claimed := map[int]bool{}
	groups := len(people) < len(record)
	hasLead := !groups && len(people) <= largeTeam
	for i, n := range cited.Names {
		if n.group || len(n.family) == 0 {
			groups = true
			continue
		}
		best, who := n.closest(people, byWord[n.family[0]], claimed)
		if best < samePerson && len(cited.Names)*len(people) < maxPairs {
			best, who = n.closest(people, everyone, claimed)
		}
		switch {
		case best == samePerson && claimed[who] && len(n.given) == 0:
			c.Repeated = append(c.Repeated, n.Text)
		case best == samePerson:
			c.Misplaced = c.Misplaced || i == 0 && hasLead && n.like(people[0]) == unlike
			c.Same, claimed[who] = append(c.Same, n.Text), true
		case slices.ContainsFunc(record, func(name string) bool { return isGroup(name) && n.like(spellingsOf(name)) == samePerson }):
		case best == sameFamily:
			c.OtherGiven = append(c.OtherGiven, n.Text)
		default:
			c.Absent = append(c.Absent, n.Text)
		}
	}
	// A list that merely stops early is common, and misleads nobody.
	claimsWholeList := !cited.EtAl && !groups && len(c.Same) == len(cited.Names)
	if claimsWholeList && len(people) <= largeTeam {
		c.Fewer = max(len(people)-len(cited.Names), 0)
	}
	if claimsWholeList && len(claimed) > 1 && slices.Max(slices.Collect(maps.Keys(claimed))) >= len(cited.Names) {
		c.Omitted = len(people) - len(cited.Names)
	}
	return c
}

// CountIn counts the people of a record whose family names text has, anywhere.
func CountIn(text string, record []string) (count int) {
	said := map[string]bool{}
	for _, word := range tokens(text) {
		said[word] = true
	}
	for _, name := range record {
		person := tokens(tex.Romanise(tex.Plain(name)))
		if last := len(person) - 1; last >= 0 && len(person[last]) > 1 && said[person[last]] {
			delete(said, person[last])
			count++
		}
	}
	return count
}

// largeTeam is a number of authors above which their order is often alphabetical, and cited otherwise.
const largeTeam = 30

// maxPairs bounds the search for misspelt names in a large collaboration.
const maxPairs = 250_000

func (n Name) closest(people [][]spelling, among []int, claimed map[int]bool) (best likeness, who int) {
	for _, i := range among {
		if like := n.like(people[i]); like > best || like == best && claimed[who] {
			best, who = like, i
		}
	}
	return best, who
}

func (n Name) like(person []spelling) (best likeness) {
	for _, cited := range n.spellings {
		for _, recorded := range person {
			best = max(best, n.likeIn(cited, recorded))
		}
	}
	return best
}

// likeIn allows for a record that has the family name first. Spaces and hyphens count for nothing in
// a family name, and "Yann Le Cun" does not say where it starts, so runs of words are compared.
func (n Name) likeIn(cited, person spelling) (best likeness) {
	if len(cited.joined) == len(person.joined) && isRotation(cited, person.joined) {
		return samePerson
	}
	// found takes the range of the record's words that is the family name.
	found := func(given []string, from, to int) {
		others := slices.Concat(person.words[:from], person.words[to:])
		if len(given) == 0 || len(person.words) == 1 || shareGiven(given, others) {
			best = samePerson
		} else if from > 0 {
			best = max(best, sameFamily)
		}
	}
	given := cited.words[:min(len(n.given), len(cited.words))]
	for _, word := range cited.words[len(given):] {
		for i, recorded := range person.words {
			if sameSpelling(word, recorded) && (!particles[word] || slices.Contains(n.family, word)) {
				found(given, i, i+1)
			}
		}
	}
	rest := cited.joined
	for i, word := range cited.words {
		// An initial is no part of a family name, nor is the first name unless it may be a particle.
		mayStart := i >= len(given) || len(word) > 1 && (i > 0 || particles[word])
		if from, to := person.runOf(rest); mayStart && from < to {
			found(given[:min(i, len(given))], from, to)
		}
		rest = rest[len(word):]
	}
	return best
}

// isRotation reports whether joined is the name's words, from any of them on and round to the start.
func isRotation(name spelling, joined string) bool {
	cut := 0
	for _, word := range name.words {
		if strings.HasPrefix(joined, name.joined[cut:]) && strings.HasSuffix(joined, name.joined[:cut]) {
			return true
		}
		cut += len(word)
	}
	return false
}

// runOf finds the last range of words that are text when joined. It is empty if there is none.
func (s spelling) runOf(text string) (from, to int) {
	for to = len(s.words); to > 0; to-- {
		rest := text
		for from = to; from > 0 && strings.HasSuffix(rest, s.words[from-1]); from-- {
			rest = strings.TrimSuffix(rest, s.words[from-1])
		}
		if rest == "" {
			return from, to
		}
	}
	return 0, 0
}

// shareGiven allows for someone who goes by a middle name. Many share a particle or a middle
// initial, but a first name is never a particle: "Ben Taskar" is not "Ahmed Ben Ali".
func shareGiven(cited, recorded []string) bool {
	for i, a := range cited {
		for j, b := range recorded {
			isCommon := i > 0 && (particles[a] || j > 0 && min(len(a), len(b)) == 1)
			if !isCommon && sameGiven(a, b) {
				return true
			}
		}
	}
	return false
}

// umlauts is for two spellings of which neither has kept its dots.
var umlauts = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u")

func sameSpelling(a, b string) bool {
	if a == b {
		return true
	}
	if min(len(a), len(b)) < 5 || a[0] != b[0] {
		return false
	}
	return umlauts.Replace(a) == umlauts.Replace(b) || min(len(a), len(b)) > 6 && words.Distance([]byte(a), []byte(b)) == 1
}

// sameGiven reports whether two given names may be one person's: an initial, a short form or a nickname counts.
func sameGiven(a, b string) bool {
	if strings.HasPrefix(a, b) || strings.HasPrefix(b, a) || sameSpelling(a, b) || isPetForm(a, b) || isPetForm(b, a) {
		return true
	}
	return slices.ContainsFunc(nicknames, func(group []string) bool { return slices.Contains(group, a) && slices.Contains(group, b) })
}

// isPetForm reports the start of a name with -y or -ie, as in Kathy, Bertie and Sammy. A shorter
// start would make Mary a Martin, and -jie is a Chinese syllable.
func isPetForm(pet, name string) bool {
	const leastStart = 4
	start, found := strings.CutSuffix(pet, "y")
	if !found {
		start, found = strings.CutSuffix(pet, "ie")
	}
	last := len(start) - 1
	if !found || len(start) < leastStart || len(name) <= len(pet) || start[last] == 'j' {
		return false
	}
	if start[last] == start[last-1] {
		start = start[:last]
	}
	return strings.HasPrefix(name, start)
}

var nicknames = [][]string{
	{"alexander", "alexandre", "aleksandr", "alexandr", "sasha", "alex"}, {"andrew", "andy", "drew"}, {"anthony", "tony"},
	{"catherine", "katherine", "kathryn", "kate", "katie", "cathy"}, {"charles", "charlie", "chuck"},
	{"david", "dave"}, {"dmitry", "dmitri", "dmitriy", "dzmitry", "dima"}, {"diederik", "durk"}, {"edward", "ted", "eddie"},
	{"elizabeth", "liz", "beth"}, {"geoffrey", "jeffrey", "jeff", "geoff"}, {"jacob", "jake"}, {"james", "jim", "jimmy", "jamie"},
	{"john", "jack", "jon"}, {"joseph", "joe"}, {"lawrence", "larry"}, {"margaret", "meg", "maggie"},
	{"michael", "mike"}, {"mikhail", "misha"}, {"mohammad", "mohammed", "mohamed", "muhammad"},
	{"nicholas", "nicolas", "nick"}, {"rebecca", "becky"}, {"richard", "rick", "dick"}, {"robert", "bob", "bobby"},
	{"sergey", "sergei"}, {"stephen", "steven", "steve"}, {"thomas", "tom", "tommy"}, {"william", "bill", "billy"},
	{"yuri", "yury", "yuriy"}, {"zachary", "zack", "zak"},
}
