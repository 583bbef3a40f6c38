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
	var people [][]string
	byWord := map[string][]int{}
	for _, name := range record {
		name = tex.Romanise(tex.Plain(name))
		if !isGroup(name) {
			person := tokens(name)
			for _, word := range person {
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
		case slices.ContainsFunc(record, func(name string) bool { return isGroup(name) && n.like(tokens(name)) == samePerson }):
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

func (n Name) closest(people [][]string, among []int, claimed map[int]bool) (best likeness, who int) {
	for _, i := range among {
		if like := n.like(people[i]); like > best || like == best && claimed[who] {
			best, who = like, i
		}
	}
	return best, who
}

// like allows for a record that has the family name first, or spaced otherwise.
func (n Name) like(person []string) likeness {
	whole := strings.Join(person, "")
	family := strings.Join(n.family, "")
	given := strings.Join(n.given, "")
	if whole == given+family || whole == family+given {
		return samePerson
	}
	best := unlike
	for i, word := range person {
		found := slices.ContainsFunc(n.family, func(f string) bool { return sameSpelling(f, word) }) ||
			i > 0 && strings.Join(person[i:], "") == family
		if !found {
			continue
		}
		others := slices.Delete(slices.Clone(person), i, i+1)
		if len(n.given) == 0 || len(others) == 0 || slices.ContainsFunc(n.given, func(g string) bool {
			return !particles[g] && slices.ContainsFunc(others, func(o string) bool { return sameGiven(g, o) })
		}) {
			return samePerson
		}
		if i > 0 {
			best = sameFamily
		}
	}
	return best
}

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

// sameGiven accepts an initial, a short form and a nickname.
func sameGiven(a, b string) bool {
	if strings.HasPrefix(a, b) || strings.HasPrefix(b, a) || sameSpelling(a, b) {
		return true
	}
	return slices.ContainsFunc(nicknames, func(group []string) bool { return slices.Contains(group, a) && slices.Contains(group, b) })
}

var nicknames = [][]string{
	{"alexander", "alexandre", "aleksandr", "alexandr", "sasha", "alex"}, {"andrew", "andy", "drew"}, {"anthony", "tony"},
	{"catherine", "katherine", "kathryn", "kate", "katie", "cathy"}, {"charles", "charlie", "chuck"}, {"daniel", "danny"},
	{"david", "dave"}, {"dmitry", "dmitri", "dmitriy", "dzmitry", "dima"}, {"diederik", "durk"}, {"edward", "ted", "eddie"},
	{"elizabeth", "liz", "beth"}, {"geoffrey", "jeffrey", "jeff", "geoff"}, {"jacob", "jake"}, {"james", "jim", "jimmy", "jamie"},
	{"jennifer", "jenny"}, {"john", "jack", "jon"}, {"joseph", "joe"}, {"lawrence", "larry"}, {"margaret", "meg", "maggie"},
	{"michael", "mike"}, {"mikhail", "misha"}, {"mohammad", "mohammed", "mohamed", "muhammad"},
	{"nicholas", "nicolas", "nick"}, {"rebecca", "becky"}, {"richard", "rick", "dick"}, {"robert", "bob", "bobby"},
	{"sergey", "sergei"}, {"stephen", "steven", "steve"}, {"thomas", "tom", "tommy"}, {"william", "bill", "billy"},
	{"yuri", "yury", "yuriy"}, {"zachary", "zack", "zak"},
}
