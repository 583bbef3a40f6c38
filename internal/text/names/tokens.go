package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// The classes of a byline's tokens. A list's shape is a string of them.
const (
	word      = 'W' // capitalised
	capitals  = 'A' // a few, which may be initials or a short surname
	dotted    = 'I' // an initial with its full stop
	initial   = 'i' // one without
	particle  = 'p'
	suffix    = 's'
	comma     = ','
	separator = ';'
	and       = '&'
	ellipsis  = 'D'
	more      = 'E' // "et al."
	stop      = '.' // anything else that a list can end before
	other     = 'x' // a word that is no name
)

// byline is the opening of a text, as far as it could be a list of names.
type byline struct {
	shape  []byte
	ranges [][2]int
}

var (
	conjunctions = words.Set("and und et y e och og ja ve en i a ir un és și dan")
	moreAuthors  = lazyregexp.New(`(?i)^\[?[*_]?(?:et\.? ?al(?:ii)?\b|et coll?\b|u\. ?a\.|m\. ?fl\b|i in\.|y otros|e outros|и др|(?:and|&) (?:\d+ )?(?:others|colleagues|more))\.?[*_]?\]?`)
	opensPhrase  = lazyregexp.New(`^ \p{Ll}{4}`)
	shortForms   = words.Set("md th ch ph")
	stopWords    = words.Set("in at on arxiv")
)

// notNames rule a capitalised word out: they are of titles, journals and the like.
var notNames = words.Set(`the of for with from via is are using towards toward all learning network networks model models
	neural language deep large survey analysis data system systems attention training generation optimization
	proceedings conference journal transactions advances arxiv preprint corr available retrieved accessed url doi paper see
	table figure section appendix however also this these that authors author title review letters physical physics nature
	science phys rev lett math astron astrophys chem comput mach res stat sci proc conf trans int appl mod nucl eur soc adv syst
	inf intell anal mech energy cosmol biol ieee acm quantum international annals communications unlike further similarly
	finally recently moreover additionally notably following related reading work what when how why your our its`)

// maxListBytes is longer than any author list that is written out in running text.
const maxListBytes = 96 << 10

func readByline(text string) (b byline) {
	for at := 0; at < min(len(text), maxListBytes); {
		if text[at] == ' ' {
			at++
			continue
		}
		class, size := classify(text[at:], at > 0 && text[at-1] == ' ')
		// After the list's "and", the "i" or "y" of "Roca i Puig" joins two surnames.
		if class == and && size == 1 && text[at] != '&' && slices.Contains(b.shape, and) {
			class = particle
		}
		if class != 0 {
			b.shape = append(b.shape, class)
			b.ranges = append(b.ranges, [2]int{at, at + size})
		}
		if class == stop || class == other || class == more {
			break
		}
		at += size
	}
	return b
}

// classify reads one token. Its class is 0 if it is to be passed over.
func classify(text string, spaced bool) (class byte, size int) {
	first, size := utf8.DecodeRuneInString(text)
	if strings.ContainsRune("eEumiyи&a[*_", first) {
		if found := moreAuthors.FindString(text[:min(len(text), 30)]); found != "" {
			return more, len(found)
		}
	}
	switch {
	case strings.HasPrefix(text, "..."), strings.HasPrefix(text, ". . ."), first == '…':
		return ellipsis, len(text) - len(strings.TrimLeft(text, ".… "))
	case first == ',':
		return comma, size
	case first == '&':
		return and, size
	case strings.ContainsRune(";/·•", first), spaced && strings.ContainsRune("–—-", first):
		return separator, size
	case first == '(':
		return bracketed(text)
	case first == '\\':
		return other, size
	case !inName(first) || strings.ContainsRune("-'’`", first):
		return stop, size
	}
	size = len(text) - len(strings.TrimLeftFunc(text, inName))
	token := strings.TrimRight(text[:size], "-'’")
	return classifyWord(token, text[len(token):])
}

// inName allows for an accent that a PDF has set beside its letter, and for an undecodable byte.
func inName(r rune) bool {
	return unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Sk) || strings.ContainsRune("-'’`\ufffd", r)
}

// bracketed reads the initials of "Roe (J.)", and passes over the nickname of "Jane (Jo) Roe".
func bracketed(text string) (class byte, size int) {
	inside, after, closed := strings.Cut(text[1:min(len(text), 24)], ")")
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
	switch {
	case closed && strings.HasSuffix(inside, ".") && isInitials(strings.ReplaceAll(inside, " ", "")):
		return dotted, len(inside) + 2
	case closed && inside != "" && strings.TrimFunc(inside, unicode.IsLetter) == "" && !strings.Contains(inside, " ") && unicode.IsUpper(next):
		return 0, len(inside) + 2
	}
	return stop, 1
}

func classifyWord(token, after string) (class byte, size int) {
	size = len(token)
	lower := strings.ToLower(token)
	letters := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lo) || r == utf8.RuneError {
			return r
		}
		return -1
	}, token)
	count := utf8.RuneCountInString(letters)
	hasCapital := lower != token || strings.HasPrefix(token, "\ufffd") && count > 1
	isInitial := hasCapital && (count == 1 || count <= 3 && strings.Count(token, "-") == count-1)
	switch {
	case after != "" && after[0] >= '0' && after[0] <= '9':
		return other, size
	case isInitial && strings.HasPrefix(after, "."):
		return dotted, size + initialsGoOn(after)
	case token == "A" && opensPhrase.MatchString(after[:min(len(after), 12)]):
		return stop, size
	case isInitial:
		return initial, size
	case hasCapital && lower != "md" && lower != "phd" && token != "SR" && token != "JR" && suffixes[lower]:
		return suffix, len(token) + len(after) - len(strings.TrimPrefix(after, "."))
	case token == lower && particles[lower], token == "l": // TeX's ł, as a PDF has it
		return particle, size
	case conjunctions[lower] && (token == lower || token == "AND"):
		return and, size
	case token == lower && stopWords[lower], lower == "arxiv":
		return stop, size
	case !hasCapital || notNames[lower] || len(lower) > 4 && words.IsFunction(lower) || !startsName(token):
		return other, size
	case count == 2 && strings.HasPrefix(after, ".") && shortForms[lower],
		count <= 3 && letters == strings.ToUpper(letters) && (strings.HasPrefix(after, ".,") || strings.HasPrefix(after, ".;")):
		return dotted, size + 1
	case count <= 4 && letters == strings.ToUpper(letters), count <= 5 && strings.HasPrefix(token, "Md"):
		return capitals, size
	}
	return word, size
}

// initialsGoOn measures the full stop after an initial, with the rest of "J.-P." or "M.-w.".
func initialsGoOn(after string) int {
	size := 1
	for {
		rest, hyphenated := strings.CutPrefix(strings.TrimPrefix(after[size:], " "), "-")
		letter, width := utf8.DecodeRuneInString(rest)
		next, _ := utf8.DecodeRuneInString(rest[width:])
		if !hyphenated || !unicode.IsLetter(letter) || width < len(rest) && unicode.IsLetter(next) {
			return size
		}
		size = len(after) - len(strings.TrimPrefix(rest[width:], "."))
	}
}

func startsName(token string) bool {
	for _, prefix := range []string{"d'", "d’", "l'", "l’", "al-", "el-"} {
		token = strings.TrimPrefix(token, prefix)
	}
	return !words.StartsLower(token)
}
