// Package figure reads the quantities in a sentence, and says whether one bears another out.
package figure

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Kind is what a figure measures, as far as its sign tells.
type Kind int

// The kinds.
const (
	Plain Kind = iota
	Percent
	Ratio
)

// Hedge is how a sentence loosens a figure.
type Hedge int

// The hedges.
const (
	Exactly Hedge = iota
	About
	AtLeast
	AtMost
)

// Role tells a score from a change in one, where the words before it do.
type Role int

// The roles.
const (
	Unclear Role = iota
	Level
	Change
	Baseline // where a change starts
)

// Figure is a number or a range.
type Figure struct {
	Start, End int // in the text, with its sign
	Low, High  float64
	Step       float64 // the worth of its last digit
	lowStep    float64
	Kind       Kind
	Hedge      Hedge
	Role       Role
	Unit       string // the stem of the word after a Plain one
	Spelt      bool   // in letters
	InPoints   bool   // a Percent that is a difference of two
}

const (
	digits    = `(?:\d{1,3}(?:,\d{3}| 000)+(?:\.\d+)?|\d+(?:\.\d+|,\d\d?)?)`
	sign      = ` ?(?:\\?%|percent(?:age points?)?\b|per cent\b|×|[xX]\b|\\times|times\b|-?fold\b)`
	plusMinus = ` ?(?:±|\+/?-) ?`
	scale     = `(?:[kKMBT]\b| (?:thousand|million|billion|trillion)\b)`
	spelt     = `two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|forty|fifty|hundred`
)

var (
	quantity = lazyregexp.New(`(?:(` + digits + `)(?:` + sign + `)? ?(?:-{1,2}|–|~|∼|to) ?)?` +
		`(?:(` + digits + `)|\b((?i:` + spelt + `)))(?:` + plusMinus + digits + `)?(` + scale + `)?\+?(` + sign + `)?`)
	// label is what stands before a number that counts nothing.
	label = lazyregexp.New(`(?:(?i:\b(?:table|figure|fig\.|section|sec\.|appendix|equation|eq\.|theorem|lemma|chapter|` +
		`page|pp?\.|version|step|stage|phase|level|layer|task|arxiv:?)) |[\pL\d][-_.:/@^]|[§#\pL\d]|` + plusMinus + `)$`)
	unit   = lazyregexp.New(`^[ -]?(\pL+)`)
	hedges = map[Hedge]lazyregexp.Regexp{
		About:   lazyregexp.New(`(?i)(?:\b(?:about|around|roughly|approximately|approx\.|nearly|almost|some|close to) |[~∼≈] ?)$`),
		AtLeast: lazyregexp.New(`(?i)(?:\b(?:over|above|more than|at least|exceeding|exceeds?|upwards of) |[>≥] ?)$`),
		AtMost:  lazyregexp.New(`(?i)(?:\b(?:up to|as (?:much|many|high) as|under|below|(?:less|fewer) than|at most|within) |[<≤] ?)$`),
	}
	level  = lazyregexp.New(`\b(?:to|reach\w*) $`)
	change = lazyregexp.New(`(?:\bby |\+)$`)
	scales = map[string]float64{"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "billion": 1e9, "t": 1e12, "trillion": 1e12}
	values = map[string]float64{
		"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
		"eleven": 11, "twelve": 12, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100,
	}
	// gluedUnits may follow a number with no space. Other letters make it a name, such as 3D.
	gluedUnits = words.Set("bit bits ms s gb mb kb tb db fps hz khz mhz ghz gev tev mev kev ev nm mm cm km m pp")
)

// Find returns the figures in a text that has no TeX. Years, labels and the digits of names are none.
func Find(text string) (found []Figure) {
	if !mayHaveFigure(text) {
		return nil
	}
	for _, at := range quantity.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string {
			if at[2*n] < 0 {
				return ""
			}
			return text[at[2*n]:at[2*n+1]]
		}
		f := Figure{Start: at[0], End: at[1], Kind: kindOf(group(5)), Spelt: group(3) != ""}
		f.InPoints = strings.Contains(group(5), "point")
		f.High, f.Step = valueOf(group(2) + group(3))
		f.Low = f.High
		if first, step := valueOf(group(1)); group(1) != "" && first < f.High && !label.MatchString(before(text, f.Start)) && !isChange(text, at) {
			f.Low, f.lowStep = first, step
		} else if group(1) != "" {
			found = append(found, firstOfTwo(text, at, f.Kind)...)
			f.Start = max(at[4], at[6])
		}
		if factor := scales[strings.ToLower(strings.TrimSpace(group(4)))]; factor > 0 {
			f.Low, f.High = f.Low*factor, f.High*factor
			f.lowStep, f.Step = f.lowStep*factor, f.Step*factor
		}
		if f.read(text) {
			found = append(found, f)
		}
	}
	return found
}

// mayHaveFigure spares most sentences the pattern, which is slow.
func mayHaveFigure(text string) bool {
	if strings.ContainsAny(text, "0123456789") {
		return true
	}
	for start, end := range words.Spans(text) {
		if values[strings.TrimSuffix(strings.ToLower(text[start:end]), "fold")] > 0 {
			return true
		}
	}
	return false
}

// isChange tells "from 10 to 20" from a range.
func isChange(text string, at []int) bool {
	return strings.HasSuffix(before(text, at[0]), "from ") && !strings.HasSuffix(before(text, at[0]), "ranging from ")
}

func firstOfTwo(text string, at []int, kind Kind) []Figure {
	f := Figure{Start: at[2], End: at[3], Kind: kind}
	f.High, f.Step = valueOf(text[f.Start:f.End])
	if f.Low = f.High; !f.read(text) {
		return nil
	}
	return []Figure{f}
}

func before(text string, offset int) string { return text[max(offset-24, 0):offset] }

// read takes in the words on both sides, and reports whether the number is a figure at all.
func (f *Figure) read(text string) bool {
	lead, rest := before(text, f.Start), text[f.End:min(f.End+30, len(text))]
	for hedge, pattern := range hedges {
		if pattern.MatchString(lead) {
			f.Hedge = hedge
		}
	}
	switch {
	case change.MatchString(lead):
		f.Role = Change
	case f.Low == f.High && strings.HasSuffix(lead, "from "):
		f.Role = Baseline
	case f.Kind == Percent && f.Hedge == Exactly && level.MatchString(lead):
		f.Role = Level
	}
	if strings.HasSuffix(text[:f.End], "+") {
		f.Hedge = AtLeast
	}
	next, _ := utf8.DecodeRuneInString(rest)
	if label.MatchString(lead) || unicode.IsDigit(next) || len(rest) > 1 && rest[0] == '.' && unicode.IsDigit(rune(rest[1])) {
		return false
	}
	if f.Kind != Plain {
		return true
	}
	word := ""
	if found := unit.FindStringSubmatch(rest); found != nil {
		word = strings.ToLower(found[1])
	}
	if unicode.IsLetter(next) && (f.Spelt || !gluedUnits[word]) {
		return false
	}
	if !words.IsFunction(word) {
		f.Unit = words.Stem(word)
	}
	written := text[f.Start:f.End]
	isYear := f.Low >= 1900 && f.High <= 2099 && !strings.ContainsAny(written, ",.kK")
	isNumbering := strings.HasPrefix(rest, ")") && (lead == "" || strings.HasSuffix(lead, "(") || strings.HasSuffix(lead, " ")) && len(written) == 1
	isArxivID := strings.Index(written, ".") == 4 && len(written) > 8
	return !isYear && !isNumbering && !isArxivID
}

func kindOf(sign string) Kind {
	switch {
	case sign == "":
		return Plain
	case strings.Contains(sign, "%"), strings.Contains(sign, "cent"):
		return Percent
	}
	return Ratio
}

var separators = strings.NewReplacer(",", "", " ", "")

func valueOf(written string) (value, step float64) {
	if value, isSpelt := values[strings.ToLower(written)]; isSpelt {
		return value, 1
	}
	if comma := strings.LastIndexByte(written, ','); comma >= 0 && len(written)-comma < len(",000") {
		written = written[:comma] + "." + written[comma+1:] // a decimal comma
	}
	value, _ = strconv.ParseFloat(separators.Replace(written), 64)
	step = 1
	_, decimals, _ := strings.Cut(written, ".")
	for range decimals {
		step /= 10
	}
	return value, step
}

// IsLabel reports a noun, such as "table", whose number says which one and not how many.
func IsLabel(noun string) bool { return label.MatchString(noun + " ") }
