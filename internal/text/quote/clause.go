package quote

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Omission is a word outside a quotation that governs what the quotation says.
type Omission struct {
	Kind string // "negation", "condition" or "question mark"
	Word string
}

// These are closed classes of English grammar. Other languages are not read.
var (
	negators = words.Set(`not no never neither nor none nothing nobody nowhere cannot hardly scarcely barely rarely seldom`)
	// implicit negators deny the clause or phrase that follows them.
	implicit = words.Set(`without few little fail fails failed failing unable incapable impossible unlikely false untrue lack lacks lacked`)
	// refuting verbs deny a clause that "that" makes their object, or their object's.
	refuting = words.Set(`refute refutes refuted disprove disproves disproved deny denies reject rejects rejected contradict contradicts contrary`)
	// conditionals open a clause that must hold for another to.
	conditionals = words.Set(`if unless when whenever until except assuming supposing`)
	// joiners start a clause that stands by itself.
	joiners      = words.Set(`; : — | but whereas while whilst although though yet however because since thus hence therefore thereby`)
	relatives    = words.Set(`which who whose where`)
	auxiliaries  = words.Set(`is are was were be been do does did has have had can could may might must will would should`)
	prepositions = words.Set(`in on at for with under after before above below within during by to where`)
)

// token is a word with its hyphens, so that "no-reference" is no negator, or a mark of punctuation.
var token = lazyregexp.New(`[\pL\pN]+(?:[-‐'’][\pL\pN]+|[.,:]\d+)*|---?|[,;:—|()\[\]?]`)

func tokens(text string) []string {
	all := token.FindAllString(strings.ReplaceAll(strings.ToLower(text), " – ", " — "), -1)
	for i, t := range all {
		if strings.HasPrefix(t, "--") {
			all[i] = "—"
		}
	}
	return all
}

// sentence is tokens, of which those from start to end are quoted.
type sentence struct {
	tokens     []string
	start, end int
}

// Omitted reports a negation or a condition of the quotation's clause that the quotation leaves out.
func (m Match) Omitted() (Omission, bool) {
	before, quoted, after := tokens(m.Before), tokens(m.quoted), tokens(m.After)
	s := sentence{slices.Concat(before, quoted, after), len(before), len(before) + len(quoted)}
	s.dropAsides()
	for _, find := range []func() (Omission, bool){s.governor, s.frontedCondition, s.sequel, s.question} {
		if o, found := find(); found {
			return o, true
		}
	}
	return Omission{}, false
}

func (s *sentence) at(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i]
}

// dropAsides removes what interrupts a clause outside the quotation: brackets, and the "in general" of
// "do not, in general, help". A bracket that opens with a condition is kept, as a clause after a comma.
func (s *sentence) dropAsides() {
	for i := 0; i < len(s.tokens); i++ {
		closer := map[string]string{"(": ")", "[": "]", ",": ",", "—": "—"}[s.tokens[i]]
		length := slices.Index(s.tokens[i+1:], closer) + 2
		last := i + length - 1
		if length < 2 || last >= s.start && i < s.end {
			continue
		}
		if s.condition(i+1) != "" {
			s.tokens[i], s.tokens[last] = ",", ","
			continue
		}
		isVerb := func(at int) bool { return auxiliaries[s.at(at)] || negators[s.at(at)] || isContraction(s.at(at)) }
		if closer == s.tokens[i] && !isVerb(i-1) && !auxiliaries[s.at(last+1)] && s.at(i-1) != "that" && s.at(last+1) != "that" {
			continue
		}
		s.tokens = slices.Delete(s.tokens, i, last+1)
		if i < s.start {
			s.start, s.end = s.start-length, s.end-length
		}
		i--
	}
}

func isContraction(word string) bool {
	return strings.HasSuffix(word, "n't") || strings.HasSuffix(word, "n’t")
}

// negates reports whether the word at i is a negation. "Not only" is none.
func (s *sentence) negates(i int) bool {
	next := s.at(i + 1)
	adds := s.at(i) == "not" && (next == "only" || next == "just" || next == "merely")
	return (negators[s.at(i)] || isContraction(s.at(i))) && !adds
}

// denial returns the word at i, or the pair that starts there, if it denies what follows it.
func (s *sentence) denial(i int) string {
	switch word, pair := s.at(i), s.at(i)+" "+s.at(i+1); {
	case pair == "rather than", pair == "instead of", pair == "far from":
		return pair
	case s.negates(i), implicit[word] && (s.at(i-1) != "a" || word == "lack"):
		return word
	}
	return ""
}

// condition returns the words at i that open a condition. "Even if" concedes, and "when compared" compares.
func (s *sentence) condition(i int) string {
	word, next := s.at(i), s.at(i+1)
	switch {
	case s.at(i-1) == "even", next == "compared":
		return ""
	case conditionals[word]:
		return word
	case word == "only" && s.at(i-1) != "not" && (prepositions[next] || conditionals[next]):
		return word + " " + next
	case (word == "provided" || word == "providing") && (next == "that" || s.at(i-1) == "," && !prepositions[next] && word == "provided"):
		return word
	case (word == "as" || word == "so") && next == "long" && s.at(i+2) == "as":
		return word + " long as"
	case word == "under" && s.namesAssumption(i+1):
		return word
	}
	return ""
}

// namesAssumption reads the phrase after "under".
func (s *sentence) namesAssumption(from int) bool {
	const longestPhrase = 5
	return slices.ContainsFunc(s.tokens[from:min(from+longestPhrase, len(s.tokens))], func(word string) bool {
		word = strings.TrimSuffix(word, "s")
		return word == "assumption" || word == "condition"
	})
}

// governor walks back from the quotation to the start of its clause, through any clause that
// has it as a complement, as in "no evidence that".
func (s *sentence) governor() (Omission, bool) {
	inList := s.at(s.start) == "or" // of alternatives, over all of which a negation reaches
	coordinated := s.at(s.start) == "and"
	if joiners[s.at(s.start)] {
		return Omission{}, false
	}
	isComplement := false
	for i := s.start - 1; i >= 0; i-- {
		switch word := s.at(i); {
		case relatives[word]:
			return s.emptyAntecedent(i)
		case joiners[word], word == "," && !inList:
			return Omission{}, false
		case isComplement && refuting[word]:
			return Omission{"negation", word}, true
		case coordinated && s.negates(i) && word != "no" && s.at(i+2) == "and": // as in "do not learn and adapt"
			return Omission{"negation", word}, true
		case word == "or":
			inList = true
		case word == "and":
			coordinated = true
		case word == "whether":
			return Omission{"condition", word}, true
		case s.condition(i) != "":
			return Omission{"condition", s.condition(i)}, true
		case word == "that":
			coordinated, isComplement = false, true
		case s.denial(i) != "" && !coordinated:
			return Omission{"negation", s.denial(i)}, true
		}
	}
	return Omission{}, false
}

// emptyAntecedent finds the "no" of "there is no method which", given the relative's place.
func (s *sentence) emptyAntecedent(relative int) (Omission, bool) {
	for i := relative - 1; i >= 0 && s.at(i) != "," && !joiners[s.at(i)] && !auxiliaries[s.at(i)]; i-- {
		if (s.at(i) == "no" || s.at(i) == "nothing" || s.at(i) == "none") && !prepositions[s.at(i-1)] {
			return Omission{"negation", s.at(i)}, true
		}
	}
	return Omission{}, false
}

// frontedCondition finds one that is set off before the quotation's clause, as in "If it rains, ...".
func (s *sentence) frontedCondition() (Omission, bool) {
	for i := s.start - 1; i >= 0 && s.at(i) != ";" && s.at(i) != "|"; i-- {
		opens := i == 0 || s.at(i-1) == "," || s.at(i-1) == "that" || s.at(i-1) == "and" || joiners[s.at(i-1)]
		switch {
		case opens && s.condition(i) != "":
			return Omission{"condition", s.condition(i)}, true
		case opens && s.at(i) == "without":
			return Omission{"condition", "without"}, true
		case s.at(i) == "but", s.at(i) == "whereas":
			return Omission{}, false
		}
	}
	return Omission{}, false
}

// sequel walks from the quotation to the end of its clause. A negation counts only in the clause's own
// verb or right after the quotation, and not in a further phrase such as "with no labels".
func (s *sentence) sequel() (Omission, bool) {
	nested := false
	for i := s.end; i < len(s.tokens); i++ {
		word := s.at(i)
		switch {
		case s.condition(i) != "":
			return Omission{"condition", s.condition(i)}, true
		case word == "," || word == "—" || word == "but" || word == "though" || word == "although" || word == "albeit":
			if s.condition(i+1) == "" && s.at(i+1) != "but" && s.at(i+1) != "though" && s.at(i+1) != "although" {
				return Omission{}, false
			}
		case joiners[word], word == "and" && i == s.end, word == "so" && s.at(i+1) == "that", word == "even":
			return Omission{}, false
		case relatives[word], word == "that", word == "and":
			nested = true
		case !nested && s.deniesVerb(i):
			return Omission{"negation", word}, true
		}
	}
	return Omission{}, false
}

func (s *sentence) deniesVerb(i int) bool {
	word, previous := s.at(i), s.at(i-1)
	if s.negates(i) {
		return word != "no" || !prepositions[previous] || previous == "in"
	}
	isVerb := strings.HasPrefix(word, "fail") || word == "lacks"
	return s.denial(i) == word && word != "without" && (isVerb || auxiliaries[previous])
}

// question finds a quotation from inside a question, which asserts nothing.
func (s *sentence) question() (Omission, bool) {
	rest := s.tokens[s.end:]
	mark := slices.Index(rest, "?")
	isWhole := s.start == 0 && mark == 0
	if mark < 0 || isWhole || slices.Contains(rest[:mark], ":") {
		return Omission{}, false
	}
	return Omission{"question mark", "?"}, true
}
