package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// line is one of a block's lines, with what the guesses about it need.
type line struct {
	start, end int
	text       string
	ids        []mention.ID // offsets are in text; a link's target counts where the link starts
	hasWords   bool         // besides its ids
}

func (l line) opensWithID() bool {
	return len(l.ids) > 0 && len(words.Split(l.text[:l.ids[0].Start])) == 0
}

func (l line) isLoneID() bool { return len(l.ids) == 1 && !l.hasWords }

// isRow spots cells in a text that declares no table.
func (l line) isRow() bool {
	return strings.HasPrefix(l.text, "|") || strings.Count(l.text, " | ") > 1 || strings.Contains(l.text, "\t")
}

// narrowestWrap is the fewest bytes at which a text is likely to be wrapped.
const narrowestWrap = 50

// endsMidSentence guesses that a line was wrapped.
func (l line) endsMidSentence() bool {
	last, _ := utf8.DecodeLastRuneInString(l.text)
	return len(l.text) > narrowestWrap && (unicode.IsLower(last) && !strings.HasSuffix(l.text, ".pdf") || strings.ContainsRune(",-:(", last))
}

func linesOf(b Block) []line {
	var lines []line
	ids, spans := mention.Find(b.Text), b.Spans
	for start := 0; start <= len(b.Text); {
		text, _, _ := strings.Cut(b.Text[start:], "\n")
		l := line{start: start, end: start + len(text), text: text}
		rest, from := "", 0
		for ; len(ids) > 0 && ids[0].End <= l.end; ids = ids[1:] {
			id := ids[0]
			id.Start, id.End = max(id.Start-start, 0), id.End-start
			l.ids = append(l.ids, id)
			rest, from = rest+text[from:id.Start], id.End
		}
		l.hasWords = strings.ContainsFunc(rest+text[from:], unicode.IsLetter)
		for ; len(spans) > 0 && spans[0].Start <= l.end; spans = spans[1:] {
			if linked := mention.InAddress(spans[0].Target); len(l.ids) == 0 && len(linked) > 0 {
				linked[0].Start = max(spans[0].Start-start, 0)
				l.ids = linked[:1]
			}
		}
		lines = append(lines, l)
		start = l.end + 1
	}
	return lines
}

var label = lazyregexp.New(`^(?:[-*+•◦▪●○–] +|\(?(\d{1,4})[.)](?:[ \t]+|(\p{Lu}|[\["“]))|` +
	`\[(\^[^\]\s]+|\d{1,6}|\pL[\pL+'-]{1,24}(?: \+ ?)?\d{1,4}[a-z]{0,16})\](?::|[ \t]|$|(\p{Lu}))[ \t]*)`)

// labelOf reads the bullet or number that a line opens with, and how many bytes that takes.
func labelOf(text string) (name string, bracketed bool, size int) {
	found := label.FindStringSubmatch(text[:min(len(text), 60)])
	if found == nil {
		return "", false, 0
	}
	return found[1] + found[3], found[3] != "", len(found[0]) - len(found[2]) - len(found[4])
}

// isYear reports whether a number is the "2020." of a wrapped reference, and not the next number of a long list.
func isYear(number, previous string) bool {
	return len(number) == 4 && len(previous) < 3
}

// run is the lines of one entry so far.
type run struct {
	lines  []line
	block  Block
	skip   int // bytes of its label
	hasID  bool
	dated  bool
	idsEnd bool // the whole block ends with an id on a line of its own
}

// addLines cuts a block where its lines are separate entries, as in a pasted reference list.
func (b *builder) addLines(whole Block) {
	if whole.Kind == Row || whole.Kind == Heading {
		b.add(whole)
		return
	}
	lines, spans := linesOf(whole), whole.Spans
	var open run
	flush := func() {
		from, to := open.lines[0].start+open.skip, open.lines[len(open.lines)-1].end
		for len(spans) > 0 && spans[0].End < open.lines[0].start {
			spans = spans[1:]
		}
		b.add(open.finished(whole.slice(from, to, spans)))
	}
	for i, l := range lines {
		if i%1000 == 999 && b.stopped() {
			return
		}
		next, separate := open.next(l)
		if i == 0 && (!separate || whole.Label != "" || whole.Kind == Entry && next.skip == 0) {
			next = run{block: whole}
		}
		if i > 0 && separate {
			flush()
		}
		if i == 0 || separate {
			open = next
			open.idsEnd = lines[len(lines)-1].isLoneID()
			if open.block.Kind == Paragraph && whole.Kind != Item || whole.Kind == Code || whole.Kind == Entry {
				open.block.Kind = whole.Kind
			}
			open.block.Level = max(open.block.Level, whole.Level)
		}
		open.lines = append(open.lines, l)
		open.hasID = open.hasID || len(l.ids) > 0
		open.dated = open.dated || words.HasYear(l.text)
	}
	flush()
}

// next reports whether a line starts another entry, and gives that entry.
func (r *run) next(l line) (run, bool) {
	name, bracketed, size := labelOf(l.text)
	goesOn := len(r.lines) > 0 && size > 0 && !bracketed && (isYear(name, r.block.Label) || name != "1" && r.awaitsID())
	switch {
	case len(r.lines) > 0 && r.block.Kind == Entry && r.block.Page == 0:
		return run{}, false
	case size > 0 && !goesOn:
		return run{block: Block{Kind: Item, Level: 1, Label: name, Bracketed: bracketed}, skip: size}, true
	case l.isRow():
		return run{block: Block{Kind: Row}}, true
	case len(r.lines) == 0:
		return run{}, false
	}
	return run{}, r.block.Kind == Row || r.endsBefore(l)
}

// awaitsID reports an unnumbered reference that is still open, and may go on with a number or a dash.
func (r *run) awaitsID() bool {
	if r.hasID || r.block.Kind != Paragraph {
		return false
	}
	authors, _ := names.Leading(r.lines[0].text)
	return authors.Evident()
}

var (
	entryEnd = lazyregexp.New(`(?:\pL{2}\.|\d[a-z]?\.?|[)\]]\.?|\.pdf|/)$`)
	// afterLoneName is a title or a year. Any other number makes the word a label, as in "Vol. 24".
	afterLoneName = lazyregexp.New(`^(?:\. | \()(?:\D|$|(?:1[5-9]|20)\d\d\b|20\d\d[a-z]|\d+\pL)`)
	// entryTail opens the last lines of a reference.
	entryTail = words.Set("url doi available retrieved accessed in online http https arxiv preprint corr association curran pmlr ieee acm springer")
)

func (r *run) endsBefore(l line) bool {
	first, last := r.lines[0], r.lines[len(r.lines)-1]
	opening := words.Split(l.text[:min(len(l.text), 20)])
	isTail := len(opening) > 0 && entryTail[opening[0]]
	hasOtherID := r.hasID && len(l.ids) > 0 && !(len(last.ids) > 0 && last.ids[0].SamePaper(l.ids[0]))
	switch {
	case hasOtherID && !words.StartsLower(l.text) && !isTail && !last.endsMidSentence():
		return true // one citation a line
	case hasOtherID && l.opensWithID() && (first.opensWithID() || last.opensWithID() && l.hasWords && !last.endsMidSentence()):
		return true // entries that open with their ids
	case r.idsEnd && last.isLoneID() && len(l.ids) == 0 && !words.StartsLower(l.text) && !first.opensWithID():
		return true // titles and ids on alternate lines
	}
	complete := r.hasID || r.dated && r.block.Label == ""
	if !complete || isTail || first.opensWithID() || !entryEnd.MatchString(last.text[max(len(last.text)-12, 0):]) {
		return false
	}
	authors, rest := names.Leading(l.text)
	opensEntry := authors.Evident() || len(authors.Names) > 0 && afterLoneName.MatchString(rest)
	return opensEntry && (r.hasID || !r.isOnlyByline())
}

// isOnlyByline reports names and a year, whose title is yet to come.
func (r *run) isOnlyByline() bool {
	var text []string
	for _, l := range r.lines[:min(len(r.lines), 20)] {
		text = append(text, l.text)
	}
	_, rest := names.Leading(strings.Join(text, " "))
	return len(words.Split(rest)) < 2
}

// finished gives a slice of the block the entry's kind, and joins its wrapped lines.
func (r *run) finished(part Block) Block {
	part.Kind, part.Level = r.block.Kind, r.block.Level
	part.Label, part.Bracketed = r.block.Label, r.block.Bracketed
	if part.Kind == Row {
		return asRow(part)
	}
	width := narrowestWrap
	for _, l := range r.lines {
		if !l.isLoneID() {
			width = max(width, len(l.text))
		}
	}
	text := []byte(part.Text)
	for i, l := range r.lines[1:] {
		if offset := l.start - 1 - r.lines[0].start - r.skip; offset >= 0 && (part.Page > 0 || !isMeantBreak(r.lines[i], l, width)) {
			text[offset] = ' '
		}
	}
	part.Text = string(text)
	return part
}

// isMeantBreak reports a line that opens a field, or whose first word had room on the line before.
func isMeantBreak(before, l line, width int) bool {
	first, _ := utf8.DecodeRuneInString(l.text)
	word, _, _ := strings.Cut(l.text, " ")
	name, _, labelled := strings.Cut(l.text[:min(len(l.text), 30)], ": ")
	switch {
	case unicode.Is(unicode.So, first) && first != utf8.RuneError, first == ':', labelled && RoleOf(name) != Other:
		return true
	case words.StartsLower(l.text) || strings.HasSuffix(before.text, ",") || strings.HasSuffix(before.text, "."):
		return false
	case 3*(len(before.text)+len(word)) < 2*width: // letters differ in width
		return !words.EndsInFunctionWord(before.text)
	}
	authors, rest := names.Leading(l.text)
	return authors.Evident() && rest == "" && !strings.Contains(before.text, ",")
}

// asRow turns bars into tabs, keeping every offset.
func asRow(part Block) Block {
	if !strings.Contains(part.Text, "\t") {
		part.Text = strings.ReplaceAll(part.Text, "|", "\t")
	}
	if strings.HasPrefix(part.Text, "\t ") {
		return part.slice(1, len(part.Text), part.Spans)
	}
	return part
}
