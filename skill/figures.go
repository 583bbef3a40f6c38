package skill

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// unquotedFigures returns the figures of a claim, as it writes them, that none of the quotations has.
func unquotedFigures(claim string, quotations []string) (missing []string) {
	text := strings.Join(quotations, " ; ")
	quoted := figuresIn(inDigits(text))
	for _, f := range figuresIn(notFigures.ReplaceAllString(claim, " ; ")) {
		isSizeInName := f.scale > 1 && strings.Contains(text, "-"+f.text)
		isQuoted := isSizeInName || slices.ContainsFunc(quoted, f.equals)
		if !f.isLabel && !isQuoted && !slices.Contains(missing, f.text) {
			missing = append(missing, f.text)
		}
	}
	return missing
}

type figure struct {
	text         string
	value, scale float64
	unit         string // "×", "%" or none
	isLabel      bool   // it may be a year, or part of a name
}

// equals lets either leave out a unit or a scale, as a table's row does.
func (f figure) equals(other figure) bool {
	const rounding = 1e-9 // of the multiplication
	sameUnit := f.unit == other.unit || f.unit == "" || other.unit == ""
	sameDigits := f.value == other.value && (f.scale == 1 || other.scale == 1)
	return sameUnit && (sameDigits || math.Abs(f.value*f.scale-other.value*other.scale) < rounding*f.value*f.scale)
}

var (
	// notFigures matches addresses, arXiv ids and citations by number.
	notFigures = lazyregexp.New(`https?://\S+|\b\d{4}\.\d{4,5}(?:v\d+)?\b|\b[A-Za-z.-]+/\d{7}(?:v\d+)?|\[\d+(?:[,;–-] ?\d+)*\]`)
	// number matches a name that holds digits, or else digits with their unit and any other letters that follow.
	number = lazyregexp.New(`[\p{Latin}\p{Greek}](?:[-‑@.]?[\p{Latin}\d])*|` +
		`(\d{1,3}(?:,\d{3})+\b|\d*\.\d+|\d+)( ?(?:[×%]|(?:x|times|percent|thousand|million|billion|trillion)\b)|-?fold\b|[XkKMBT]\b)?((?:[A-Za-z]\w*)?)`)

	units  = map[string]string{"×": "×", "x": "×", "times": "×", "fold": "×", "%": "%", "percent": "%"}
	scales = map[string]float64{"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "billion": 1e9, "t": 1e12, "trillion": 1e12}
	// labelEndings make a name or a place in an order: 3D, 2nd, 1990s.
	labelEndings = words.Set("D d st nd rd th s")
	// quantifiers may open a sentence before a figure, where another capitalised word is a name, as in "Llama 2".
	quantifiers = words.Set("only nearly almost around roughly approximately across")

	numberWords = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen twenty`)
)

func inDigits(text string) string {
	fields := strings.Fields(text)
	for i, field := range fields {
		word, _, _ := strings.Cut(strings.ToLower(strings.Trim(field, ",.;:()")), "-")
		if n := slices.Index(numberWords, word); n >= 0 {
			fields[i] = strconv.Itoa(n)
		}
	}
	return strings.Join(fields, " ")
}

func figuresIn(text string) (figures []figure) {
	text = display(text)
	for _, at := range number.FindAllStringSubmatchIndex(text, -1) {
		if at[2] < 0 {
			continue
		}
		digits := text[at[2]:at[3]]
		ending := text[at[6]:at[7]]
		suffix := strings.ToLower(strings.Trim(text[at[3]:at[6]], " -"))
		f := figure{text: text[at[0]:at[1]], scale: max(scales[suffix], 1), unit: units[suffix]}
		f.value, _ = strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
		isYear := suffix == "" && len(digits) == 4 && digits >= "1950" && digits < "2040"
		isName := labelEndings[ending] || strings.ContainsAny(ending, "0123456789")
		f.isLabel = isYear || isName || f.unit == "" && endsInName(text[:at[0]])
		figures = append(figures, f)
	}
	return figures
}

// endsInName reports whether a number after text would go with a name, as in "Table 2" and "Llama 2 7B".
func endsInName(text string) bool {
	last := strings.TrimRight(text, "0123456789. ")
	if strings.HasPrefix(text[len(last):], ". ") {
		return false
	}
	last = last[strings.LastIndexAny(last, " (")+1:]
	word := words.Fold(last)
	isName := strings.ContainsFunc(last, unicode.IsUpper) && words.IsTopical(word) && !quantifiers[word]
	return isName && !strings.ContainsAny(last, ",:;)")
}
