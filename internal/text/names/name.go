// Package names reads authors' names as citation styles write them, and
// compares them with the names on a record.
package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Name is one cited author.
type Name struct {
	Text   string   // as cited
	family []string // folded words, without particles
	given  []string // folded words and initials
	group  bool     // a team or a company
	// spellings have the given names and then the family name, with its particles.
	spellings []spelling
}

// Surname is the last word of the family name, folded.
func (n Name) Surname() string {
	if len(n.family) == 0 {
		return ""
	}
	parts := words.Split(n.family[len(n.family)-1])
	return strings.Join(parts[max(len(parts)-1, 0):], "")
}

// List is the authors of one citation.
type List struct {
	Names []Name
	EtAl  bool // the citation says that there are more
}

// ListOf makes a list of names that are already apart, such as a record's.
func ListOf(texts ...string) (l List) {
	for _, text := range texts {
		l.Add(text)
	}
	return l
}

// Texts returns the names as cited.
func (l List) Texts() []string {
	texts := make([]string, 0, len(l.Names)+1)
	for _, n := range l.Names {
		texts = append(texts, n.Text)
	}
	if l.EtAl {
		texts = append(texts, "et al.")
	}
	return texts
}

// Add appends one name written as "First Last", "Last, First" or "Last AB".
// "others" and "et al." only say that there are more.
func (l *List) Add(text string) {
	text = strings.Trim(words.Clean(text), ",; ")
	if at := etAl.FindStringIndex(text); at != nil {
		text, l.EtAl = strings.Trim(text[:at[0]], ", "), true
	}
	parts := slices.DeleteFunc(strings.Split(text, ","), func(part string) bool { return len(tokens(part)) == 0 })
	if len(parts) == 0 {
		return
	}
	family, given := parts[0], strings.Join(parts[1:], " ")
	if fields := strings.Fields(family); given == "" && len(fields) > 1 {
		last := len(fields) - 1
		for last > 0 && (len(tokens(fields[last])) == 0 && !isCapitalPair(fields[last]) || particles[fields[last]]) {
			last--
		}
		if isInitials(fields[last]) && (!isInitials(fields[0]) || isShortSurname(fields[0], fields[last])) {
			first := last
			for first > 1 && isInitials(fields[first-1]) && utf8.RuneCountInString(initialMarks.Replace(fields[first-1])) == 1 {
				first--
			}
			family = strings.Join(fields[:first], " ")
			given = strings.Join(fields[first:last+1], " ")
		} else {
			family = fields[last]
			given = strings.Join(fields[:last], " ")
		}
	}
	given = spellInitials(given, family)
	n := Name{Text: text, family: tokens(family), given: tokens(given), group: isGroup(text), spellings: spellingsOf(given + " " + family)}
	if bare := slices.DeleteFunc(slices.Clone(n.family), func(w string) bool { return particles[w] }); len(bare) > 0 {
		n.family = bare
	}
	if !slices.ContainsFunc(n.given, func(w string) bool { return !particles[w] }) && given == strings.ToLower(given) {
		n.given = nil
	}
	l.Names = append(l.Names, n)
}

// isCapitalPair reports whether a word is initials, such as "SR", that would otherwise be taken for a suffix.
func isCapitalPair(word string) bool {
	word = strings.TrimSuffix(word, ".")
	return word == "SR" || word == "JR" || word == "MD"
}

// FillUndecoded reads undecodable bytes as the letters of a record's authors, where they could be.
func (l List) FillUndecoded(record []string) List {
	if !slices.ContainsFunc(l.Names, func(n Name) bool { return strings.ContainsRune(n.Text, utf8.RuneError) }) {
		return l
	}
	filled := List{EtAl: l.EtAl}
	known := tex.Plain(strings.Join(record, " "))
	for _, n := range l.Names {
		filled.Add(words.FillUndecoded(n.Text, known))
	}
	return filled
}

// Affiliations reports whether the list names places of work rather than people, as in "Georgia Tech, Peking University".
func (l List) Affiliations() bool {
	places := 0
	for _, n := range l.Names {
		if slices.ContainsFunc(words.Split(n.Text), func(w string) bool {
			return w == "university" || w == "institute" || w == "college"
		}) {
			places++
		}
	}
	return !l.EtAl && places > 0 && 2*places >= len(l.Names)
}

// tokens folds a name into words. An apostrophe joins, as in O'Brien.
func tokens(text string) []string {
	all := words.Split(strings.Map(withoutLooseMark, text))
	return slices.DeleteFunc(all, func(w string) bool { return suffixes[w] || w[0] >= '0' && w[0] <= '9' })
}

// spelling is a name's folded words.
type spelling struct {
	words  []string
	joined string
}

var spellUmlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa")

// spellingsOf has the name without its accents and then, if it has umlauts, with those spelt out.
func spellingsOf(name string) (spellings []spelling) {
	name = strings.ToLower(norm.NFC.String(name))
	for _, text := range slices.Compact([]string{name, spellUmlauts.Replace(name)}) {
		all := tokens(text)
		spellings = append(spellings, spelling{all, strings.Join(all, "")})
	}
	return spellings
}

// withoutLooseMark drops an apostrophe, and an accent that a PDF has set beside its letter.
func withoutLooseMark(r rune) rune {
	if r == '\'' || r == '’' || r == '`' || r >= utf8.RuneSelf && unicode.In(r, unicode.Sk, unicode.Lm) {
		return -1
	}
	return r
}

var initialMarks = strings.NewReplacer(".", "", "-", "", "(", "", ")", "", "Md", "M")

func isInitials(word string) bool {
	letters := []rune(initialMarks.Replace(word))
	return len(letters) > 0 && len(letters) <= 5 && !slices.ContainsFunc(letters, func(r rune) bool { return !unicode.IsUpper(r) })
}

// isShortSurname reports whether the first of two words in capitals is the surname, as in "HE K" and "LI XY" but not "JK LI".
func isShortSurname(first, last string) bool {
	if len(first) < 2 || strings.ContainsAny(first, ".-") {
		return false
	}
	if strings.Contains(last, ".") {
		return true
	}
	return len(strings.Trim(last, ".")) == 1 || strings.ContainsAny(first, "AEIOUY") && (len(last) < min(len(first), 3) || !strings.ContainsAny(last, "AEIOU"))
}

// spellInitials turns "JP" into "J P", unless it may be a given name in capitals.
func spellInitials(given, family string) string {
	fields := strings.Fields(given)
	for i, field := range fields {
		if isInitials(field) && (family != strings.ToUpper(family) || len(field) < 3) {
			fields[i] = strings.Join(strings.Split(field, ""), " ")
		}
	}
	return strings.Join(fields, " ")
}
