package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	quoted     = lazyregexp.New(`["“]([^"“”]{3,})["”]|(?:^|[ (])['‘](\pL.{6,}?)['’](?:$|[ ,.;:)])`)
	emphasised = lazyregexp.New(`\*\*(.{3,}?)\*\*|\*([^*]{3,})\*|\b__?([^_]{3,})__?\b|` + labelOpen + `([^` + labelClose + `]{3,})` + labelClose)
	titleField = lazyregexp.New(`(?i)(?:^|\| |\. )[*_]*(?:paper )?title[*_]*"?:[*_]* *(.+?)(?: \| | [*_]*(?:authors?|arxiv|id|link|url|year)[*_]*:|$)`)
	paperField = lazyregexp.New(`(?i)(?:^|\| )[*_]*(?:paper|article|reference)[*_]*:[*_]* *(.+)`)
	leadingTag = lazyregexp.New(`^[(\[](?:PDF|HTML|(?:[^()\[\]]{0,60}[ ,])?(?:19|20)\d\d[a-z]?)[)\]] *`)

	linkingWords = words.Set(`by and et al in at on the see from of with paper preprint arxiv eprint id url doi available online link pdf abs
		retrieved accessed published titled entitled called is as van de der von`)
)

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
	speechCue = lazyregexp.New(`(?i)\b(?:says?|said|stat(?:es?|ed|ing)|writes?|wrote|report(?:s|ed)?|not(?:es?|ed|ing)|claim(?:s|ed)?|conclud\w+|argu\w+|` +
		`finds?|found|shows?|showed|observ\w+|that|abstract|quot\w+|words|puts? it|according to|reads)\b[^"“]{0,60}$`)
	titleCue = lazyregexp.New(`(?i)\b(?:(?:en)?titled|called|paper|preprint|article|survey|see|in|read)[,:]? ?[*_]*$`)
	// runBeforeID is a capitalised run that an id in brackets follows at once.
	runBeforeID = lazyregexp.New(`((?:[\p{Lu}\d][^\s]*(?: (?:a|an|the|of|for|with|in|on|to|and|via|from|by|is|are|as|at))* ){3,})[(\[]$`)
)

// titles returns what may be the title, and the quotations that are not.
func (s *scope) titles(entry Title) (titles []Title, quotes []string) {
	add := func(text, form string, certainty Certainty) {
		if text = cleanTitle(text); s.shared {
			certainty = Doubtful
		}
		remark := slices.ContainsFunc(s.remarks, func(cell string) bool { return strings.Contains(cell, text) })
		if len(words.Split(text)) > 0 && len(text) < 600 && len(titles) < 12 && !remark {
			titles = append(titles, s.placeTitle(Title{Text: text, Certainty: certainty, Form: form}))
		}
	}
	whole := s.text()
	if m := titleField.FindStringSubmatch(whole); m != nil {
		title := cleanTitle(m[1])
		if len(quoted.FindString(m[1])) > len(title)/2 || strings.ContainsAny(m[1], idMarker+labelOpen) {
			title = titleAtStart(m[1])
		}
		add(title, "labelled", Sure.onlyIf(len(strings.Fields(title)) > 2))
	}
	if m := paperField.FindStringSubmatch(whole); m != nil {
		if inField, _ := entryTitle(m[1]); inField.Certainty == Sure {
			add(inField.Text, "labelled", Sure)
		} else {
			title := titleAtStart(m[1])
			add(title, "labelled", certaintyOf(title, true))
		}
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
	enclosed := func(pattern lazyregexp.Regexp, each func(text, lead, gap string)) {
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
		certainty := certaintyOf(text, true)
		if isByline(text) && len(strings.Fields(text)) > 4 && titleCase(text) {
			certainty = Likely // capitalised words around "and" read as names, but names are not quoted
		}
		add(text, "quoted", min(certainty, Likely.onlyIf(attached(gap) || named && len(words.Sentences(gap)) < 2)))
	})
	enclosed(emphasised, func(text, lead, gap string) {
		text = cleanTitle(text)
		leads := s.entry && len(words.Split(lead)) < 3 && len(strings.Fields(text)) > 4 && titleCase(text)
		if !venueOpening.MatchString(text) && !notAVenue.MatchString(text) && VenueIn(text) == "" {
			add(text, "emphasised", min(certaintyOf(text, s.entry), Likely.onlyIf(attached(gap) || leads)))
		}
	})
	s.plainTitles(add)
	slices.SortStableFunc(titles, func(a, b Title) int { return int(b.Certainty - a.Certainty) })
	return titles, quotes
}

// placeTitle notes how a title stands to the id, and whether it was cut short.
func (s *scope) placeTitle(t Title) Title {
	_, gap, precedes := strings.Cut(s.before, t.Text)
	switch {
	case t.Form == "link":
		t.Place = Adjacent
	case t.Form == "inline" && len(words.Split(gap)) == 0, t.Form != "labelled" && s.head != "" && strings.Contains(s.head, t.Text) && s.onlyByline(),
		t.Form != "quoted" && strings.HasPrefix(strings.TrimLeft(gap, "*_"), ":"):
		t.Place = Over
	case precedes && (t.Form == "quoted" || t.Form == "emphasised") && len(words.Split(gap)) == 0:
		t.Place = Adjacent
	}
	if _, rest, _ := strings.Cut(s.text(), t.Text); t.Certainty > Doubtful && strings.HasPrefix(strings.TrimLeft(rest, " "), "...") {
		t.Text += "…"
	}
	return t
}

// onlyByline reports whether the id's own line gives it for a short byline, such as "He et al. (2015)".
func (s *scope) onlyByline() bool {
	_, line, _ := cutLast(s.before, " | ")
	return isByline(s.label) || len(line) < 60 && isByline(cleanTitle(line))
}

var creditOpening = lazyregexp.New(`,? by \p{Lu}`)

// runBeforeByline returns the capitalised run in "start with Some Long Title by He et al., at".
func runBeforeByline(text string) string {
	credits := creditOpening.FindAllStringIndex(text, -1)
	if len(credits) == 0 {
		return ""
	}
	at := credits[len(credits)-1][0]
	if gap := text[at:]; !attached(gap) || len(words.Sentences(gap)) > 1 || strings.Contains(gap, " see ") {
		return ""
	}
	all := strings.Fields(text[:at])
	start := len(all)
	for i, word := range slices.Backward(all) {
		if strings.HasSuffix(word, ".") || strings.ContainsAny(word, `"“”*|`+labelClose) || !startsTitle(word) && !words.IsFunction(word) && word != "using" && word != "&" {
			break
		}
		if startsTitle(word) {
			start = i
		}
	}
	return strings.Join(all[start:], " ")
}

// plainTitles offers the stretches of text that nothing encloses.
func (s *scope) plainTitles(add func(text, form string, certainty Certainty)) {
	if m := runBeforeID.FindStringSubmatch(s.before[max(len(s.before)-300, 0):]); m != nil && !s.entry && !strings.Contains(m[1], ". ") {
		add(m[1], "inline", certaintyOf(cleanTitle(m[1]), false))
	}
	if run := runBeforeByline(s.before[max(len(s.before)-400, 0):]); run != "" && !strings.HasPrefix(strings.TrimLeft(s.before, " "), run) || !s.entry {
		// A short run is as likely to name a method.
		add(run, "inline", min(certaintyOf(run, false), Likely.onlyIf(len(strings.Fields(run)) > 4)))
	}
	stretches := func(text, form string, certain func(rest string) bool) {
		for n := 0; text != "" && n < 8; n++ {
			text = strings.TrimLeft(text, " ,.:;|-–—)]>"+labelClose+idMarker+linkMarker)
			text = text[len(leadingTag.FindString(text)):]
			title := titleAtStart(text)
			at := strings.Index(text, title)
			if title == "" || at < 0 {
				_, text, _ = strings.Cut(text, " ")
				continue
			}
			wasEnclosed := strings.ContainsAny(text[:at], `"“*_`+labelOpen)
			if text = text[at+len(title):]; !wasEnclosed && !fieldLabel.MatchString(title+" ") && VenueIn(title) == "" {
				add(title, form, min(certaintyOf(title, false), Likely.onlyIf(certain(text) && !words.IsFunction(strings.Fields(title)[0]))))
			}
		}
	}
	if s.head != "" && !titleLabel.MatchString(s.head) {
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
