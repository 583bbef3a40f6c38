package cite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
)

type blockKind int

const (
	paragraph blockKind = iota
	listItem
	tableRow
	heading
	quotation
	code
)

// blockBreak ends a block without ending the line.
const blockBreak = "\u2029"

// softBreak is a line feed that never ends a block.
const softBreak = "\n\u2028"

// block is a paragraph, list item, table row or reference, joined into one line.
type block struct {
	kind      blockKind
	label     string // "3" for "[3]", "^a" for a footnote, "ref" for an entry with no label
	bracketed bool   // the label is written "[3]", not "3."
	indent    int
	text      string
	starts    lineIndex // where each of its lines starts in text
	line      int       // of the first

	remarks []string // table cells whose header says that they are no titles

	masked string // text with markers in place of ids and links
	ids    []placed
}

func (b *block) lineAt(offset int) int { return b.line + b.starts.at(offset) - 1 }

var (
	itemStart     = lazyregexp.New(`^(?:[-*+•◦▪–] +|\(?(\d{1,4})[.)] +|\\?\[(\^[^\]\s]+|\d{1,4}|ref|\pL[\pL+'-]{1,24}\d{1,4}[a-z]{0,16})\\?\](?::| |$) *)`)
	tableRule     = lazyregexp.New(`^[\s|:-]+$`)
	fieldLabel    = lazyregexp.New(`(?i)^[*_]*(title|paper|article|reference|authors?|arxiv(?: id| link)?|id|link|url|year|date|published|venue|summary|abstract)[*_]*:[*_]* `)
	entryEnd      = lazyregexp.New(`(?:\pL{2}\.|[\d)\]]\.?|\.pdf|/)$`)
	entryGoesOn   = lazyregexp.New(`(?i)^(?:url|doi|available|retrieved|accessed|in:? |\[online|https?:|arxiv|preprint|corr\b|association for|curran|pmlr|ieee|acm|springer)`)
	archivePrefix = lazyregexp.New(`\b(?:hep|astro|cond|gr|quant|nucl|math|q)-$|https?://\S*-$`)
)

// splitBlocks cuts Markdown or plain text into blocks.
func splitBlocks(text string) []*block {
	s := splitter{}
	lines := strings.Split(text, "\n")
	runEnd := 0
	for at, line := range lines {
		if at >= runEnd {
			for runEnd = at + 1; runEnd < len(lines) && strings.TrimSpace(lines[runEnd]) != ""; {
				runEnd++
			}
			s.idsLast = isLoneID(lines[runEnd-1])
		}
		for i, part := range strings.Split(line, blockBreak) {
			if i > 0 {
				s.close()
			}
			s.add(part, at+1)
		}
	}
	s.close()
	return s.blocks
}

type splitter struct {
	blocks  []*block
	open    *block
	joined  []byte
	last    string // the open block's last line
	hasID   bool
	dated   bool
	fenced  bool
	idsLast bool     // this run of lines ends with an id on a line of its own
	listing bool     // the open block is an entry of an arXiv listing, with a field a line
	header  []string // of the table being read
}

func (s *splitter) close() {
	if b := s.open; b != nil {
		b.text = string(s.joined)
		if b.kind == tableRow {
			s.labelCells(b)
		} else {
			s.header = nil
		}
		s.blocks = append(s.blocks, b)
	}
	s.open, s.joined, s.hasID, s.dated, s.listing = nil, s.joined[:0], false, false, false
}

func (s *splitter) add(raw string, number int) {
	raw, soft := strings.CutPrefix(raw, "\u2028")
	line := strings.TrimSpace(raw)
	next := &block{line: number, indent: len(raw) - len(strings.TrimLeft(raw, " \t"))}
	item := itemStart.FindStringSubmatch(line[:min(len(line), 60)])
	// A wrapped reference may go on with a number, as in "2020. Title", or with a dash.
	if item != nil && s.open != nil && item[2] == "" && (len(item[1]) == 4 && len(s.open.label) < 3 ||
		s.open.kind == paragraph && !s.hasID && item[1] != "1" && s.opensWithAuthors()) {
		item = nil
	}
	switch {
	case soft && s.open != nil:
		s.join(line)
		return
	case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
		s.fenced = !s.fenced
		s.close()
		return
	case line == "":
		s.close()
		return
	case tableRule.MatchString(line):
		s.close()
		return
	case item != nil:
		next.kind, next.label, line = listItem, item[1]+item[2], line[len(item[0]):]
		next.bracketed = item[2] != ""
	case line[0] == '|' || strings.Count(line, " | ") > 1 || strings.Contains(line, "\t"):
		next.kind = tableRow
	case strings.HasPrefix(strings.TrimLeft(line, "#"), " ") && !s.fenced:
		next.kind, line = heading, strings.TrimLeft(line, "# ")
	case line[0] == '>':
		next.kind, line = quotation, strings.TrimLeft(line, "> ")
		if s.open != nil && s.open.kind == quotation {
			s.join(line)
			return
		}
	case s.open != nil && s.continues(withoutIcons(line)):
		if s.opensField(line) {
			s.joined = append(s.joined, " |"...)
		}
		s.join(withoutIcons(line))
		return
	case s.fenced:
		next.kind = code
	}
	s.close()
	s.open, s.listing = next, listingLinks.MatchString(line[max(len(line)-40, 0):])
	s.join(withoutIcons(line))
}

// continues reports whether a line with no marker belongs to the open block. A
// pasted reference list has no blank lines, so an entry is told by how it starts.
func (s *splitter) continues(line string) bool {
	labelledLines := s.open.kind != listItem && fieldLabel.MatchString(line[:min(len(line), 30)]) && fieldLabel.Match(s.joined[:min(len(s.joined), 30)])
	if s.open.kind == heading || s.open.kind == tableRow || labelledLines {
		return false
	}
	if linkDefinition.MatchString(line) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(line)
	ids := findIDs(line, false)
	if s.hasID && len(ids) > 0 && !unicode.IsLower(first) && !entryGoesOn.MatchString(line) && !endsMidSentence(s.last) {
		return false // one citation a line
	}
	if s.hasID && opensWithID(line) && opensWithID(string(s.joined[:min(len(s.joined), 200)])) {
		return false
	}
	if s.hasID && len(ids) > 0 && ids[0].start == 0 && !isLoneID(line) {
		if above := findIDs(s.last, false); len(above) == 1 && above[0].start == 0 && !above[0].samePaper(ids[0]) && !endsMidSentence(s.last) {
			return false // rows that open with their ids
		}
	}
	if s.hasID && s.idsLast && len(ids) == 0 && startsTitle(line) && isLoneID(s.last) && !opensWithID(string(s.joined[:min(len(s.joined), 200)])) {
		return false // titles and ids on alternate lines
	}
	if !s.hasID && (!s.dated || s.open.label != "") || !entryEnd.MatchString(s.last[max(len(s.last)-12, 0):]) || entryGoesOn.MatchString(line) {
		return true
	}
	authors, rest := names.Leading(line)
	return !authors.Evident() && (len(authors.Names) == 0 || !strings.HasPrefix(rest, ". ") && !strings.HasPrefix(rest, " ("))
}

// opensWithID reports whether text starts with an id, or with a link to one.
func opensWithID(text string) bool {
	ids := findIDs(text, false)
	return len(ids) > 0 && (ids[0].start == 0 || strings.IndexAny(text, `[\(*`) == 0)
}

func (s *splitter) opensWithAuthors() bool {
	authors, _ := names.Leading(string(s.joined[:min(len(s.joined), 200)]))
	return authors.Evident()
}

// endsMidSentence guesses that a line was wrapped: it is long, and ends in a word or a comma.
func endsMidSentence(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return len(line) > 50 && (unicode.IsLower(last) && !strings.HasSuffix(line, ".pdf") || strings.ContainsRune(",-:(", last))
}

func (s *splitter) join(line string) {
	first, _ := utf8.DecodeRuneInString(line)
	switch broken := len(s.last) > 1 && strings.HasSuffix(s.last, "-") && s.last[len(s.last)-2] != ' '; {
	case len(s.joined) == 0:
	case broken && unicode.IsLower(first) && !archivePrefix.MatchString(s.last[max(len(s.last)-200, 0):]):
		s.joined = s.joined[:len(s.joined)-1]
	case !broken && line != "":
		s.joined = append(s.joined, ' ')
	}
	s.open.starts = append(s.open.starts, len(s.joined))
	// An id may have been broken across the two lines.
	from := max(len(s.joined)-30, 0)
	s.joined = append(s.joined, line...)
	s.hasID = s.hasID || len(findIDs(string(s.joined[from:]), false)) > 0
	s.dated = s.dated || hasYear(line)
	s.last = line
}

func hasYear(text string) bool {
	return (strings.Contains(text, "19") || strings.Contains(text, "20")) && yearIn.MatchString(text)
}
