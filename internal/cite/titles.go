package cite

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/names"
	"github.com/papersift/papersift/internal/words"
)

var (
	quoted     = regexp.MustCompile(`["“]([^"“”]{3,})["”]|(?:^|[ (])['‘](\pL.{6,}?)['’](?:$|[ ,.;:)])`)
	emphasised = regexp.MustCompile(`\*\*(.{3,}?)\*\*|\*([^*]{3,})\*|\b__?([^_]{3,})__?\b|` + labelOpen + `([^` + labelClose + `]{3,})` + labelClose)
	titleField = regexp.MustCompile(`(?i)(?:^|\| |\. )[*_]*(?:paper )?title[*_]*"?:[*_]* *(.+?)(?: \| | [*_]*(?:authors?|arxiv|id|link|url|year)[*_]*:|$)`)
	// fieldEnd is where a title stops when nothing encloses it.
	fieldEnd = regexp.MustCompile(`(?: [-–—|·] |—| ?[(\[<]? ?(?:[` + idMarker + linkMarker + labelOpen + `]|(?i:arxiv(?: preprint| e-print|\b))|CoRR\b)|` +
		`,? [(\[](?:[^()\[\]]{0,60}[ ,])?(?:19|20)\d\d[a-z]?[)\]]|, (?:[A-Z][a-z]{2,8}\.? )?(?:19|20)\d\d[a-z]?(?:[.,;]|$)|,? [Ii]n:? (?:\*|Proc|Advances)| \[Preprint\]| by \p{Lu}[\pL.]* (?:\p{Lu}\.|et al|and |\p{Lu}\pL+(?:,| and | et al|\.| \(|$)))`)
	afterAuthors = regexp.MustCompile(`^([.,:;'’)\]* ]*|[*_]* [-–—|] )(\(?(?:(?:19|20)\d\d[a-z]?|n\.d\.)(?:,? \pL+\.?(?: \d+)?)?\)|(?:19|20)\d\d[a-z]?[.,])?([.,:* ]*(?:[-–—] )?)`)
	yearAnchor   = regexp.MustCompile(`^.{5,}?(?:\. (?:19|20)\d\d[a-z]?|\((?:19|20)\d\d[a-z]?\))\. `)

	describingVerbs = words.Set(`introduces introduced proposes proposed presents presented shows showed finds found demonstrates demonstrated
		describes described studies studied explores explored argues argued provides provided analyzes analyses examines investigates
		uses used develops developed reports reported extends covers discusses this these we they it see also here source sources`)
	labelWords   = words.Set("paper papers preprint pdf link here code blog post website arxiv abstract source read article")
	linkingWords = words.Set(`by and et al in at on the see from of with paper preprint arxiv eprint id url doi available online link pdf abs
		retrieved accessed published titled entitled called is as van de der von`)
)

// cleanTitle removes the markup and punctuation around a title.
func cleanTitle(text string) string {
	text = strings.Map(func(r rune) rune {
		if isMarker(r) {
			return -1
		}
		return r
	}, text)
	text = strings.TrimLeft(words.Clean(strings.ReplaceAll(text, "**", "")), `*_"“‘.,:;|-–—)] `)
	return strings.TrimRight(text, `*_"”.,:;|-–—([< `)
}

// titleCase reports whether nearly all the words that a title would capitalise are capitalised.
func titleCase(text string) bool {
	upper, lower := 0, 0
	for word := range strings.FieldsSeq(text) {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, `("'“‘`))
		if unicode.IsUpper(first) {
			upper++
		} else if unicode.IsLower(first) && word == strings.ToLower(word) && !words.IsFunction(strings.Trim(word, ",:?")) {
			lower++
		}
	}
	return upper >= 2 && lower*3 <= upper
}

// certaintyOf judges text by its shape alone. Sentence case is enough only
// where a title is expected, since a description looks the same.
func certaintyOf(text string, expected bool) Certainty {
	all := words.Split(text)
	spaced := len(strings.Fields(text))
	switch {
	case len(all) < 4 || spaced < 3 || spaced > 35 || describes(text) || endsAsLabel(all) || isByline(text):
		return Doubtful
	case titleCase(text), expected && spaced > 4 && startsTitle(text):
		return Likely
	}
	return Doubtful
}

func describes(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return describingVerbs[strings.ToLower(strings.TrimRight(first, ",:"))]
}

// endsAsLabel spots "the original Transformer paper".
func endsAsLabel(all []string) bool { return len(all) < 8 && labelWords[all[len(all)-1]] }

// startsTitle accepts a capital or digit anywhere in the first word, as in "iGibson" or "3D".
func startsTitle(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLower(r) && words.InWord(r) || r == '$' })
}

// isByline reports whether text is only authors, with perhaps a date or a venue.
func isByline(text string) bool {
	authors, rest := names.Leading(text)
	return len(authors.Names) > 0 && (authors.Evident() && len(words.Split(rest)) < 5 || hasYear(rest) && len(words.Split(rest)) < 4)
}

// isQuotation tells quoted words from a quoted title or term, when nothing else does.
func isQuotation(text string) bool { return len(strings.Fields(text)) >= 5 && !titleCase(text) }

// entryTitle reads text as a reference that opens with its authors, and returns them too.
func entryTitle(text string) (Title, names.List) {
	text = strings.TrimLeft(text, "*_ ")
	authors, rest := names.Leading(text)
	if len(authors.Names) == 0 {
		if anchor := yearAnchor.FindString(text); strings.Count(anchor, ",") > 1 && titleCase(anchor) {
			return Title{Text: titleAtStart(text[len(anchor):]), Certainty: Sure, Form: "entry"}, authors
		}
		return Title{}, authors
	}
	gap := afterAuthors.FindStringSubmatch(rest)
	// A name that could not be read cuts the list short; the year or the quoted title says where it really ends.
	if gap[2] == "" && strings.HasPrefix(rest, ",") && authors.Evident() {
		if anchor := yearAnchor.FindString(rest); anchor != "" && titleCase(anchor) && !strings.ContainsAny(anchor, `"“`+idMarker) {
			authors.EtAl = true
			return Title{Text: titleAtStart(rest[len(anchor):]), Certainty: Sure, Form: "entry"}, authors
		}
		if quote := strings.IndexAny(rest, `"“`); quote > 4 && strings.Count(rest[:quote], ",") > 1 && titleCase(rest[:quote]) {
			authors.EtAl = true
			return Title{Text: titleAtStart(rest[quote:]), Certainty: Sure, Form: "entry"}, authors
		}
	}
	rest = rest[len(gap[0]):]
	title := Title{Text: titleAtStart(rest), Form: "entry"}
	enclosed := strings.IndexAny(rest, `"“‘'`+labelOpen) == 0 || strings.HasSuffix(gap[0], "*")
	stopped := strings.Contains(gap[1]+gap[3], ".") || strings.HasSuffix(strings.TrimSuffix(text[:len(text)-len(rest)], " "), ".")
	initialled := authors.Evident() && !authors.EtAl
	all := words.Split(title.Text)
	switch {
	case len(all) == 0 || !enclosed && isByline(title.Text) || !enclosed && !startsTitle(title.Text) && (!stopped || authors.EtAl && gap[0] == " "):
		return Title{}, authors
	case describes(title.Text) && !titleCase(title.Text) && !enclosed, len(all) < 3 && labelWords[all[len(all)-1]]:
		title.Certainty = Doubtful
	case (authors.Evident() || gap[2] != "") && (stopped || enclosed) && !(enclosed && len(all) < 3 && !stopped), initialled:
		title.Certainty = Sure
	default:
		title.Certainty = certaintyOf(title.Text, stopped || enclosed)
	}
	return title, authors
}

// titleAtStart returns the title that text opens with.
func titleAtStart(text string) string {
	text = strings.TrimLeft(text, "*_ ")
	for _, enclosing := range []*regexp.Regexp{quoted, emphasised} {
		if at := enclosing.FindStringIndex(text); at != nil && at[0] == 0 {
			return cleanTitle(strings.Trim(text[:at[1]], "'‘’ ,.;:"))
		}
	}
	if end := fieldEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	title := ""
	for _, sentence := range words.Sentences(text) {
		if title != "" && venueOpening.MatchString(sentence) {
			break
		}
		// "Is it real? A study" is one title.
		if title += sentence; !strings.ContainsAny(sentence[max(len(sentence)-2, 0):], "?!") {
			break
		}
	}
	title, _, _ = strings.Cut(title, "*.")
	return cleanTitle(title)
}

var venueOpening = regexp.MustCompile(`^(?:\*|In[ :]|Proc|Advances|Journal|Trans|IEEE|ACM|Nature|Science|Preprint|URL|Available|\d)`)

// attached reports whether a gap between a title and an id holds only names, dates and linking words.
func attached(gap string) bool {
	stray := 0
	for start, end := range words.Spans(gap) {
		if first, _ := utf8.DecodeRuneInString(gap[start:end]); unicode.IsLower(first) && !linkingWords[gap[start:end]] {
			stray++
		}
	}
	return stray <= 1 && len(gap) < 300
}

var (
	speechCue = regexp.MustCompile(`(?i)\b(?:says?|said|stat(?:es?|ed|ing)|writes?|wrote|report(?:s|ed)?|not(?:es?|ed|ing)|claim(?:s|ed)?|conclud\w+|argu\w+|` +
		`finds?|found|shows?|showed|observ\w+|that|abstract|quot\w+|words|puts? it|according to|reads)\b[^"“]{0,60}$`)
	titleCue = regexp.MustCompile(`(?i)\b(?:(?:en)?titled|called|paper|preprint|article|survey|see|in|read)[,:]? ?[*_]*$`)
	// runBeforeID is a capitalised run that an id in brackets follows at once.
	runBeforeID = regexp.MustCompile(`((?:[\p{Lu}\d][^\s]*(?: (?:a|an|the|of|for|with|in|on|to|and|via|from|by|is|are|as|at))* ){3,})[(\[]$`)
)

// titles returns what may be the title, and the quotations that are not.
func (s *scope) titles(entry Title) (titles []Title, quotes []string) {
	add := func(text, form string, certainty Certainty) {
		if text = cleanTitle(text); s.shared {
			certainty = Doubtful
		}
		if len(words.Split(text)) > 0 && len(text) < 600 && len(titles) < 12 {
			titles = append(titles, Title{text, certainty, form})
		}
	}
	whole := s.text()
	if m := titleField.FindStringSubmatch(whole); m != nil {
		title := cleanTitle(m[1])
		if len(quoted.FindString(m[1])) > len(title)/2 || strings.ContainsAny(m[1], idMarker+labelOpen) {
			title = titleAtStart(m[1])
		}
		add(title, "labelled", map[bool]Certainty{true: Sure}[len(strings.Fields(title)) > 2])
	}
	add(entry.Text, entry.Form, entry.Certainty)
	if inLabel, _ := entryTitle(s.label); inLabel.Certainty == Sure {
		add(inLabel.Text, "link", Sure)
	}
	label := cleanTitle(s.label)
	if end := fieldEnd.FindStringIndex(label); end != nil && end[0] > len(label)/2 {
		add(label[:end[0]], "link", certaintyOf(label[:end[0]], true))
	}
	add(label, "link", certaintyOf(label, true))

	// gap is the text between a match and the id.
	enclosed := func(pattern *regexp.Regexp, each func(text, lead, gap string)) {
		for _, at := range slices.Backward(pattern.FindAllStringIndex(s.before, -1)) {
			each(strings.Trim(s.before[at[0]:at[1]], " ,;:()'‘’"), s.before[:at[0]], s.before[at[1]:])
		}
		for _, at := range pattern.FindAllStringIndex(s.after, 4) {
			each(strings.Trim(s.after[at[0]:at[1]], " ,;:()'‘’"), s.before+" "+s.after[:at[0]], s.after[:at[0]])
		}
	}
	enclosed(quoted, func(text, lead, gap string) {
		text, lead = cleanTitle(text), lead[max(len(lead)-80, 0):]
		named := titleCue.MatchString(lead)
		if isQuotation(text) && !named && (speechCue.MatchString(lead) || !startsTitle(text) || !attached(gap)) {
			if !s.shared && len(words.Sentences(gap+"A")) <= 2 {
				quotes = append(quotes, text)
			}
			add(text, "quoted", Doubtful)
			return
		}
		add(text, "quoted", min(certaintyOf(text, true), map[bool]Certainty{true: Likely}[attached(gap) || named && len(words.Sentences(gap)) < 2]))
	})
	enclosed(emphasised, func(text, lead, gap string) {
		text = cleanTitle(text)
		leads := s.entry && len(words.Split(lead)) < 3 && len(strings.Fields(text)) > 4 && titleCase(text)
		if !venueOpening.MatchString(text) && !notAVenue.MatchString(text) && VenueIn(text) == "" {
			add(text, "emphasised", min(certaintyOf(text, s.entry), map[bool]Certainty{true: Likely}[attached(gap) || leads]))
		}
	})
	s.plainTitles(add)
	slices.SortStableFunc(titles, func(a, b Title) int { return int(b.Certainty - a.Certainty) })
	return titles, quotes
}

// plainTitles offers the stretches of text that nothing encloses.
func (s *scope) plainTitles(add func(text, form string, certainty Certainty)) {
	if m := runBeforeID.FindStringSubmatch(s.before[max(len(s.before)-300, 0):]); m != nil && !s.entry && !strings.Contains(m[1], ". ") {
		add(m[1], "inline", certaintyOf(cleanTitle(m[1]), false))
	}
	stretches := func(text, form string, certain func(rest string) bool) {
		for n := 0; text != "" && n < 8; n++ {
			text = strings.TrimLeft(text, " ,.:;|-–—)]>"+labelClose+idMarker+linkMarker)
			title := titleAtStart(text)
			at := strings.Index(text, title)
			if title == "" || at < 0 {
				_, text, _ = strings.Cut(text, " ")
				continue
			}
			wasEnclosed := strings.ContainsAny(text[:at], `"“*_`+labelOpen)
			if text = text[at+len(title):]; !wasEnclosed && !fieldLabel.MatchString(title+" ") && VenueIn(title) == "" {
				add(title, form, min(certaintyOf(title, false), map[bool]Certainty{true: Likely}[certain(text)]))
			}
		}
	}
	if s.head != "" {
		title := titleAtStart(strings.TrimLeft(s.head, "0123456789.) "))
		add(title, "heading", certaintyOf(title, false))
	}
	if s.entry {
		stretches(s.before, "before", attached)
	}
	if s.entry && len(words.Split(s.before)) < 4 || opensDescription.MatchString(s.after) {
		first := true
		stretches(strings.TrimLeft(s.after, " ("), "after", func(string) bool {
			was := first
			first = false
			return was
		})
	}
}

// MayBeTitle rules out text that is plainly a description, a byline or a label such as "the paper".
func MayBeTitle(text string) bool {
	all := words.Split(text)
	return len(all) > 0 && len(all) < 40 && startsTitle(text) && !describes(text) && !endsAsLabel(all) && !isByline(text)
}
