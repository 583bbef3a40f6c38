package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

const maxTitles = 12

// findTitles offers what is left of a scope, from the most plainly marked to the least.
func (r *reading) findTitles() {
	for _, f := range r.fields {
		r.taken = append(r.taken, f.label)
		if f.role == document.Title {
			r.addLabelled(f.textRange)
		}
	}
	if title := r.linkTitle(); title != "" {
		for _, run := range leftovers(title, textRange{0, len(title)}) {
			r.add(Title{Text: textOf(title, run), Form: Linked, Adjacent: true}, Likely, false)
		}
	}
	r.addEnclosed()
	r.addUnenclosed()
	slices.SortStableFunc(r.ref.Titles, func(a, b Title) int { return int(b.Certainty - a.Certainty) })
}

// textOf ends in an ellipsis if the run was cut short.
func textOf(text string, run textRange) string {
	title := trimmed(run.of(text))
	if rest := strings.TrimLeft(text[run.end:], " "); strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, "…") {
		return title + "…"
	}
	return title
}

// add gives a title the certainty of its place only if it reads as one.
func (r *reading) add(t Title, certainty Certainty, expected bool) {
	if !hasWords(t.Text) || len(t.Text) >= reach || len(r.ref.Titles) == maxTitles {
		return
	}
	if !r.shared && certainty > Doubtful && (certainty == Sure || r.readsAsTitle(t.Text, expected)) {
		t.Certainty = certainty
	}
	r.ref.Titles = append(r.ref.Titles, t)
}

// readsAsTitle asks for fewer words after a byline, where little else can stand.
func (r *reading) readsAsTitle(text string, expected bool) bool {
	return readsAsTitle(text, expected) || expected && r.byline.end > 0 && len(strings.Fields(text)) >= shortestTitle && MayBeTitle(text)
}

func (r *reading) addLabelled(value textRange) {
	text, _, _ := strings.Cut(strings.TrimLeft(value.of(r.text), "\x00[] "), "\x00")
	if quoted := quotedIn(text); len(quoted) > 0 && len(strings.TrimSpace(text[:quoted[0].start])) <= len("“") {
		text = quoted[0].of(text)
	} else if len(text) < len(strings.TrimSpace(value.of(r.text))) || strings.Contains(text, "...") {
		if runs := leftovers(r.text, value); len(runs) > 0 {
			text = textOf(r.text, runs[0])
		}
	}
	certainty := Doubtful
	if len(strings.Fields(text)) > 2 {
		certainty = Sure
	}
	r.add(Title{Text: trimmed(text), Form: Labelled}, certainty, true)
	r.taken = append(r.taken, value)
}

// enclosure is text in quotation marks, in emphasis or in a link.
type enclosure struct {
	textRange
	form Form
}

func (r *reading) enclosures() (all []enclosure) {
	for _, quoted := range quotedIn(r.text[r.byline.end:]) {
		all = append(all, enclosure{textRange{quoted.start + r.byline.end, quoted.end + r.byline.end}, Quoted})
	}
	for _, s := range r.spans {
		e := enclosure{textRange{max(s.Start, min(r.byline.end, s.End)), s.End}, Emphasised}
		isOwn := s.Kind == document.Link && s.Start == r.Start && s.End == r.End
		if isOwn {
			e.form = Linked
		}
		if isOwn || s.Kind != document.Literal && s.Kind <= document.Link && !isWithinPhrase(r.text, e.textRange) {
			all = append(all, e)
		}
	}
	distance := func(e enclosure) int { return len(r.gapTo(e.textRange)) }
	slices.SortStableFunc(all, func(a, b enclosure) int { return distance(a) - distance(b) })
	return all[:min(len(all), maxTitles)]
}

// isWithinPhrase spots a word or two that a title itself has in italics.
func isWithinPhrase(text string, s textRange) bool {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(text[:s.start], " "))
	return len(strings.Fields(s.of(text))) < 3 && unicode.IsLetter(before)
}

// gapTo is the text between a textRange and the id.
func (r *reading) gapTo(s textRange) string {
	if s.end <= r.Start {
		return r.text[s.end:r.Start]
	}
	return r.text[min(r.End, s.start):s.start]
}

var (
	// ofAnother introduces a work that is compared with this one, or a part of this one.
	ofAnother = lazyregexp.New(`(?i)(?:\b(unlike|than|against|(?:builds?|built|building|improves?) (?:up)?on|extends|compared? (?:to|with)|in contrast to|inspired by)|` +
		`(?:\b(?:section|sec\.|chapter|appendix|table|figure|fig\.)|§) ?[\dA-Z][\d.]*[,:]?) [("“]*$`)
	// ofVenue introduces where a work is published.
	ofVenue   = lazyregexp.New(`(?i)(?:\b(?:published|appear(?:s|ed)?|accepted|presented) (?:in|at|to|by)|[\x00,.)] in:?) $`)
	titleCues = words.Set("titled entitled called paper preprint article survey see in read")
)

// isOfAnother allows for "this builds on “A Title” (arXiv:...)", where the work compared is the one cited.
func isOfAnother(lead, gap string, precedes bool) bool {
	cue := ofAnother.FindStringSubmatch(lead)
	isPart := cue != nil && cue[1] == ""
	labelsTitle := isPart && strings.ContainsAny(cue[0], ",:") && !hasWords(gap) // as in a syllabus
	return cue != nil && (!precedes || !isAttached(gap, 0) || isPart && !labelsTitle)
}

func (r *reading) addEnclosed() {
	for _, e := range r.enclosures() {
		lead, gap := r.text[max(e.start-80, 0):e.start], r.gapTo(e.textRange)
		if r.roleAt(e.start) == document.Title || r.roleAt(e.start) == document.Authors {
			continue
		}
		r.taken = append(r.taken, e.textRange)
		if e.form != Linked && isOfAnother(lead, gap, e.start < r.Start) {
			r.ref.Context = strings.Replace(r.ref.Context, trimmed(e.of(r.text)), "", 1)
			continue
		}
		cue := words.Split(lead)
		named := len(cue) > 0 && titleCues[cue[len(cue)-1]] && len(words.Sentences(gap)) < 2
		attached := isAttached(gap, 1) || r.byline.end > 0 && !hasLetters(r.text[r.byline.end:max(e.start, r.byline.end)])
		text := trimmed(e.of(r.text))
		if e.form == Quoted && isQuotation(text) && !named && r.byline.end == 0 && (speechCue.MatchString(lead) || !startsTitle(text) || !attached) {
			holdsID := e.start < r.Start && r.End <= e.end
			if !r.shared && !holdsID && isCredited(lead, gap, e.start < r.Start) {
				r.ref.Quotes = append(r.ref.Quotes, text)
			}
			r.add(Title{Text: text, Form: Quoted}, Doubtful, false)
			continue
		}
		opensEntry := r.entry && len(words.Split(r.text[:e.start])) < 3 && len(strings.Fields(text)) > shortestTitle && isTitleCase(text)
		r.addInside(e, attached || opensEntry || named && e.form == Quoted)
	}
}

func hasLetters(text string) bool {
	return slices.ContainsFunc(words.Split(text), func(w string) bool { return !isBoilerplate(w) })
}

func (r *reading) addInside(e enclosure, attached bool) {
	title := Title{Form: e.form, Adjacent: !hasWords(r.gapTo(e.textRange)) && e.start <= r.Start}
	certainty := Likely
	lead, rest := r.text[max(e.start-20, 0):e.start], r.text[e.end:]
	switch {
	case !attached && e.form != Linked, r.roleAt(e.start) == document.Remark && (e.form != Linked && len(r.header) > 0):
		certainty = Doubtful
	case e.form == Emphasised && ofVenue.MatchString(lead) && (r.byline.end > 0 || !strings.HasSuffix(lead, " In ")):
		certainty = Doubtful
	case e.form == Emphasised && r.byline.end > 0 && isTitleCase(e.of(r.text)) && len(strings.Fields(e.of(r.text))) <= longestJournalName-2:
		certainty = Leftover
	case e.form == Emphasised && (strings.HasPrefix(rest, ":") || strings.HasSuffix(e.of(r.text), ":") || e.end <= r.headEnd && r.onlyByline()):
		title.Form = Over
	}
	expected := e.form != Emphasised || r.entry || r.byline.end > 0
	if e.form == Quoted {
		title.Text = textOf(r.text, textRange{e.start, e.start + len(strings.TrimRight(e.of(r.text), ".… "))})
		r.add(title, certainty, expected)
		return
	}
	for i, run := range leftovers(r.text, e.textRange) {
		title.Text = textOf(r.text, run)
		r.add(title, certainty, expected)
		if i > 0 || readsAsTitle(title.Text, expected) {
			certainty = Doubtful
		}
	}
}

// onlyByline reports whether the id's own line gives it for a short byline, such as "He et al. (2015)".
func (s *scope) onlyByline() bool {
	line := s.text[strings.LastIndexByte(s.before(), '\n')+1 : s.End]
	return len(line) < 120 && isByline(trimmed(line))
}

var linkingWords = words.Set("by and see of with the titled entitled called is as van de der von")

// isAttached reports whether a gap between a title and an id holds little but names, dates and linking words.
func isAttached(gap string, strays int) bool {
	if len(gap) > 2*reach {
		return false
	}
	for start, end := range words.Spans(gap) {
		word := gap[start:end]
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) && !linkingWords[word] && !boilerplate[strings.ToLower(word)] {
			strays--
		}
	}
	return strays >= 0 && len(gap)-strings.Count(gap, "\x00") < 300
}

// free returns the parts of the scope near the id that nothing has taken.
func (r *reading) free() (parts []textRange) {
	slices.SortFunc(r.taken, func(a, b textRange) int { return a.start - b.start })
	start := 0
	if r.byline.end == 0 && !r.entry {
		start = max(r.Start-reach, 0)
	}
	for _, taken := range append(r.taken, textRange{len(r.text), len(r.text)}) {
		if taken.start > start {
			parts = append(parts, textRange{start, taken.start})
		}
		start = max(start, taken.end)
	}
	return parts
}

// agendaItem is the "Week 3:" of a syllabus or a plan.
var agendaItem = lazyregexp.New(`(?i)^(?:week|day|lecture|step|part|module|session|chapter|unit|lesson|phase|stage|topic|option|update|note) \d+\b`)

func (r *reading) addUnenclosed() {
	placed := slices.ContainsFunc(r.ref.Titles, func(t Title) bool { return t.Certainty > Doubtful })
	isAgenda := agendaItem.MatchString(r.text)
	var said []string
	for _, part := range r.free() {
		for _, run := range leftovers(r.text, part) {
			title := Title{Text: textOf(r.text, run), Form: Unmarked}
			said = append(said, title.Text)
			certainty, expected := Doubtful, false
			switch role := r.roleAt(run.start); {
			case role == document.Related, role == document.Remark && (len(r.header) > 0 || r.fields[0].label.start > 0), role == document.Venue:
				continue
			case placed, isAgenda, run.end <= r.Start && r.isSubjectTerm(title.Text):
			case role == document.Work && r.byline.end == 0:
				title.Form, certainty, expected = Labelled, Likely, true
			case r.byline.end > 0 && r.followsVenue(run):
			case r.byline.end > 0 && (run.end <= r.Start || r.entry):
				title.Form, certainty, expected = AfterNames, Leftover, true
			case run.end <= r.headEnd && r.onlyByline():
				title.Form, certainty = Over, Likely
			case r.entry && r.standsAlone(run):
				title.Form, certainty = Leading, Likely
			}
			r.add(title, certainty, expected)
			placed = placed || certainty > Doubtful && r.readsAsTitle(title.Text, expected || r.byline.end > 0)
			if !placed && !isAgenda && run.end <= r.Start {
				r.add(Title{Text: capitalisedEnd(title.Text), Form: Unmarked}, r.certaintyInSentence(run), false)
			}
		}
	}
	for _, t := range r.ref.Titles {
		if t.Form != Unmarked && t.Form != Leading && t.Form != AfterNames {
			said = append(said, t.Text)
		}
	}
	r.ref.Said = strings.Join(slices.DeleteFunc(said, noTitle.MatchString), " | ")
}

var (
	abbreviated = lazyregexp.New(`^(?:[^ :]+ ){2,4}\(\p{Lu}[\pL\d]*\p{Lu}s?\)?$`)
	verbNext    = lazyregexp.New(`^[\x00 )\]]* \p{Ll}+ `)
)

// isSubjectTerm reports a method's name that the sentence goes on about, as in "In-Context Learning (ICL) (id) needs".
func (r *reading) isSubjectTerm(text string) bool {
	isTerm := len(strings.Fields(text)) < shortestTitle || abbreviated.MatchString(text)
	next := verbNext.FindString(r.text[r.End:])
	return isTerm && r.byline.end == 0 && next != "" && !linkingWords[strings.Trim(next, "\x00 )]")]
}

// followsVenue reports a run where a reference has its places and publishers, and no longer its title.
func (r *reading) followsVenue(run textRange) bool {
	return run.start > r.byline.end && venue.In(r.text[r.byline.end:run.start]) != ""
}

// standsAlone reports a run that an item gives for its id, with only details between them.
func (r *reading) standsAlone(run textRange) bool {
	gap := r.gapTo(run)
	if run.end <= r.Start && strings.TrimSpace(gap) == "" && words.EndsInFunctionWord(trimmed(run.of(r.text))) {
		return false // the id is part of its sentence
	}
	return run.end <= r.headEnd || isAttached(gap, 1) || r.Start < run.start && !hasLetters(r.before()) || len(r.header) > 0
}

func (r *reading) certaintyInSentence(run textRange) Certainty {
	if isAttached(r.gapTo(run), 0) && len(words.Sentences(r.text[run.end-1:r.Start]+"A")) < 3 {
		return Leftover
	}
	return Doubtful
}

// capitalisedEnd returns the run of capitalised words with which a sentence leads up to its id, if that is not all of it.
func capitalisedEnd(text string) string {
	all := strings.Fields(text)
	start := len(all)
	for i, word := range slices.Backward(all) {
		isJoiner := words.IsFunction(word) || word == "using" || word == "&"
		if !startsTitle(word) && !isJoiner {
			break
		}
		if !isJoiner {
			start = i
		}
	}
	if start == 0 || len(all)-start <= shortestTitle-2 {
		return ""
	}
	return strings.Join(all[start:], " ")
}
