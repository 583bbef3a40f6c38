package cite

import (
	"html"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// Masking replaces addresses and link syntax with private-use characters, so
// that the dots and digits in them are not mistaken for sentences and years.
const (
	idMarker   = "\ue000" // stands for an id
	labelOpen  = "\ue001" // these two enclose a link's label
	labelClose = "\ue002"
	linkMarker = "\ue003" // stands for any other address
)

func isMarker(r rune) bool { return r >= '\ue000' && r <= '\ue003' }

// placed is an id in a block's masked text.
type placed struct {
	mention
	line       int
	from, upTo int    // the range of its marker, with its link's label
	label      string // of the link whose target it is
	leadsTo    string // the link's target, if this id is only its text
}

// definition is the target of a Markdown reference link.
type definition struct {
	target string
	line   int
	used   bool
}

var (
	linkDefinition = lazyregexp.New(`^\[([^\]^][^\]]*)\]: *<?(\S+?)>?(?: +["'(].*["')])?$`)
	escapedNumbers = lazyregexp.New(`\\\[\d[\d,; –-]*\\\]`)
	htmlAnchor     = lazyregexp.New(`(?i)<a\s[^>]*?href=["']?([^"'\s>]+)[^>]*>(.*?)</a>`)
	htmlTag        = lazyregexp.New(`(?i)</?(?:b|strong|i|em|br|p|div|span|sup|sub|img|td|tr|li|summary|details)\b[^<>]*>|<!--|-->`)
	otherAddress   = lazyregexp.New(`(?i)\b(?:https?://|www\.[a-z0-9-]+\.[a-z])(?:[^\s<>"'\x60\[\](){}|\x{e000}-\x{e003}]|\([^\s()]*\))+|\b(?:doi: ?)?10\.\d{4,9}/(?:[^\s<>"'\[\](){},|\x{e000}-\x{e003}]|\([^\s()]*\))+`)
	arxivAddress   = lazyregexp.New(`(?i)^(?:https?://)?(?:[\w-]+\.)*arxiv\.org(?:/|$)|10\.48550/`)
	unescaper      = strings.NewReplacer(`\[`, "(", `\]`, ")", `\_`, "_", `\*`, "", `\.`, ".", `\-`, "-", `\(`, "(", `\)`, ")", `\&`, "&", "`", "")
)

type masker struct {
	*reader
	block       *block
	definitions map[string]*definition
	idsExpected bool
	out         strings.Builder
}

func (m *masker) mask() {
	text := m.block.text
	if strings.Contains(text, "<") {
		// Tags keep their length, so that offsets still give the right lines.
		text = htmlAnchor.ReplaceAllStringFunc(text, func(anchor string) string {
			parts := htmlAnchor.FindStringSubmatch(anchor)
			return padded("["+parts[2]+"]("+parts[1]+")", anchor)
		})
		text = htmlTag.ReplaceAllStringFunc(text, func(tag string) string {
			name := strings.ToLower(strings.Trim(tag, "</> "))
			return padded(map[string]string{"b": "**", "strong": "**", "i": "*", "em": "*", "br": " | "}[name], tag)
		})
	}
	if strings.Contains(text, `\[`) {
		text = escapedNumbers.ReplaceAllStringFunc(text, func(escaped string) string { return padded(strings.ReplaceAll(escaped, `\`, ""), escaped) })
	}
	from := 0
	for at := 0; at < len(text); at++ {
		if text[at] != '[' || at > 0 && text[at-1] == '\\' {
			continue
		}
		label, target, line, end := m.linkAt(text, at)
		if end == 0 {
			continue
		}
		m.plain(text[from:at], from)
		m.link(label, target, at, line)
		from, at = end, end-1
	}
	m.plain(text[from:], from)
	m.block.masked = m.out.String()
}

// filler pads a replacement to the length of what it replaced, and is dropped later.
const filler = "\x00"

func padded(replacement, original string) string {
	return replacement + strings.Repeat(filler, max(len(original)-len(replacement), 0))
}

// linkAt reads the inline or reference link that starts at a bracket; end is 0 if none does.
func (m *masker) linkAt(text string, at int) (label, target string, line, end int) {
	labelEnd := closing(text, at, '[', ']')
	if labelEnd < 0 {
		return "", "", 0, 0
	}
	label, end = text[at+1:labelEnd], labelEnd+1
	if targetEnd := closing(text, end, '(', ')'); targetEnd > 0 {
		return label, text[end+1 : targetEnd], m.block.lineAt(at), targetEnd + 1
	}
	name := label
	if nameEnd := closing(text, end, '[', ']'); nameEnd > 0 && (nameEnd == end+1 || !isNumber(label)) {
		if nameEnd > end+1 {
			name = text[end+1 : nameEnd]
		}
		end = nameEnd + 1
	}
	d := m.definitions[strings.ToLower(name)]
	if d == nil || isNumber(label) || strings.HasPrefix(label, "@") {
		return "", "", 0, 0
	}
	d.used = true
	return label, d.target, d.line, end
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789,;–- ") == "" }

// closing finds the partner of the bracket at text[at], or returns -1.
func closing(text string, at int, open, shut byte) int {
	const longest, deepest = 1000, 16
	if at >= len(text) || text[at] != open {
		return -1
	}
	for i, depth := at, 0; i < min(len(text), at+longest) && depth < deepest; i++ {
		switch text[i] {
		case '\\':
			i++
		case open:
			depth++
		case shut:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (m *masker) link(label, target string, offset, line int) {
	from := m.out.Len()
	m.addLinks(target, line)
	inLabel, inTarget := findIDs(label, false), findIDs(target, false)
	for i := len(inLabel) - 1; i >= 0; i-- {
		label = label[:inLabel[i].start] + " " + label[inLabel[i].end:]
	}
	label = strings.Trim(tidy(otherAddress.ReplaceAllString(label, "")), " :-–—|")
	label = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(label, "[ ]"), "( )"))
	m.out.WriteString(labelOpen + label + labelClose)
	ids := distinct(append(inTarget, inLabel...))
	if len(ids) == 0 {
		m.out.WriteString(linkMarker)
		return
	}
	m.out.WriteString(idMarker)
	for _, id := range ids {
		if len(inTarget) == 0 {
			line = m.block.lineAt(offset)
		}
		p := placed{mention: id, line: line, from: from, upTo: m.out.Len(), label: label}
		if len(inTarget) == 1 && len(inLabel) == 1 && !id.samePaper(inTarget[0]) {
			p.leadsTo = inTarget[0].written
		}
		m.block.ids = append(m.block.ids, p)
	}
}

func (m *masker) plain(text string, offset int) {
	from := 0
	write := func(upTo int) {
		part := text[from:upTo]
		if mayHoldAddress(part) {
			part = otherAddress.ReplaceAllStringFunc(part, func(address string) string {
				return linkMarker + address[len(trimAddress(address)):]
			})
		}
		m.out.WriteString(tidy(part))
	}
	ids := findIDs(text, m.idsExpected)
	if mayHoldAddress(text) {
		for _, at := range otherAddress.FindAllStringIndex(text, -1) {
			// An address that an id's own prefix takes in is arXiv's, even if a line break cut it short.
			i, _ := slices.BinarySearchFunc(ids, at[0], func(id mention, at int) int { return id.end - 1 - at })
			if i == len(ids) || ids[i].start > at[0] {
				m.addLinks(text[at[0]:at[1]], m.block.lineAt(offset+at[0]))
			}
		}
	}
	for _, id := range ids {
		if m.block.kind == code && id.end-id.start == len(id.written) && strings.ContainsAny(m.block.text, "=(){};") {
			continue // a number in a program
		}
		write(id.start)
		at := m.out.Len()
		m.out.WriteString(idMarker)
		m.block.ids = append(m.block.ids, placed{mention: id, line: m.block.lineAt(offset + id.end - 1), from: at, upTo: m.out.Len()})
		from = id.end
	}
	write(len(text))
}

func tidy(text string) string {
	if strings.Contains(text, "&") {
		text = plainPunctuation(html.UnescapeString(text))
	}
	return unescaper.Replace(strings.ReplaceAll(text, filler, ""))
}
