package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/lazyregexp"
	"github.com/papersift/papersift/internal/names"
	"github.com/papersift/papersift/internal/words"
)

// readProse adds the citations in Markdown or plain text.
func (r *reader) readProse(text string) {
	blocks := splitBlocks(text)
	definitions, defined := map[string]*definition{}, map[*block]*definition{}
	for _, b := range blocks {
		line := b.text
		if b.label != "" {
			line = "[" + b.label + "]: " + line
		}
		if m := linkDefinition.FindStringSubmatch(line[:min(len(line), 2000)]); m != nil {
			defined[b] = &definition{target: m[2], line: b.line}
			definitions[strings.ToLower(m[1])] = defined[b]
			if b.label == "" { // its name is no part of what is said
				b.text, b.kind, b.starts = strings.TrimSpace(b.text[len(m[1])+3:]), listItem, b.starts[:1]
			}
		}
	}
	idsExpected := onlyIDs(text)
	// Definitions go last: one that a link has used is cited there, with the link's text.
	for _, definitionsNow := range []bool{false, true} {
		for _, b := range blocks {
			if d := defined[b]; (d != nil) == definitionsNow && (d == nil || !d.used) {
				(&masker{reader: r, block: b, definitions: definitions, idsExpected: idsExpected}).mask()
			}
		}
	}
	quotes := quotesByLabel(blocks)
	above := ""
	for i, b := range blocks {
		if len(b.ids) == 0 {
			if b.kind == heading {
				above = words.Shorten(unmask(b.masked), reach)
			}
			r.countUncited(blocks, i)
			continue
		}
		scopes := scopesOf(b)
		for _, s := range scopes {
			if len(scopes) == 1 {
				s.widen(blocks, i)
			}
			ref := s.reference()
			ref.Heading, above = above, ""
			if len(scopes) == 1 && b.label != "" {
				ref.Quotes = append(ref.Quotes, quotes[b.label]...)
			}
			r.References = append(r.References, ref)
		}
	}
}

var numberedCitation = lazyregexp.New(`\[(\^[^\]\s]+|\d{1,4})\]`)

// quotesByLabel credits a quotation to the one numbered reference that its sentence cites.
func quotesByLabel(blocks []*block) map[string][]string {
	quotes := map[string][]string{}
	for _, b := range blocks {
		if b.label != "" || !strings.ContainsAny(b.masked, `"“`) {
			continue
		}
		for _, sentence := range words.Sentences(b.masked) {
			if labels := numberedCitation.FindAllStringSubmatch(sentence, 2); len(labels) == 1 && !strings.Contains(sentence, idMarker) {
				for _, m := range quoted.FindAllStringSubmatch(sentence, -1) {
					if text := m[1] + m[2]; isQuotation(text) && len(quotes[labels[0][1]]) < 20 {
						quotes[labels[0][1]] = append(quotes[labels[0][1]], text)
					}
				}
			}
		}
	}
	return quotes
}

const substantialWords = 40

var citationSign = lazyregexp.New(`\[(?:\^|@|\d)|\bet al\b|\b(?:19|20)\d\d[a-z]?\)|` + linkMarker)

// countUncited notes a block with no id that is a bibliography entry, or prose that cites nothing.
func (r *reader) countUncited(blocks []*block, at int) {
	b := blocks[at]
	if b.kind == code || b.kind == heading || b.masked == "" {
		return
	}
	if b.label == "ref" || len(b.masked) < entryReach && hasYear(b.masked) {
		s := scope{before: b.masked, entry: true}
		authors, _ := names.Leading(b.masked)
		if title, _ := entryTitle(b.masked); b.label == "ref" || title.Certainty == Sure && (authors.Evident() || b.label != "") ||
			isSiblingEntry(blocks, at) {
			ref := s.reference()
			ref.Line, ref.SaysArxiv = b.line, strings.Contains(strings.ToLower(b.masked), "arxiv")
			r.WithoutID = append(r.WithoutID, ref)
			return
		}
	}
	if b.kind == paragraph && strings.Count(b.masked, " ") >= substantialWords-1 && !citationSign.MatchString(b.masked) {
		r.Unsourced++
	}
}

var afterByline = lazyregexp.New(`^(?:[.,] [^\p{Ll}]| \(\d)`)

// isSiblingEntry reports whether a numbered item reads as a reference, in a list where others have ids.
func isSiblingEntry(blocks []*block, at int) bool {
	b := blocks[at]
	if b.label == "" || !slices.ContainsFunc(blocks[max(at-maxGroup, 0):min(at+maxGroup, len(blocks))], func(other *block) bool {
		return other.label != "" && other.indent == b.indent && len(other.ids) > 0
	}) {
		return false
	}
	if next := at + 1; next < len(blocks) && blocks[next].label == "" && blocks[next].kind != heading && len(blocks[next].ids) > 0 {
		return false // its id is on a line of its own
	}
	authors, rest := names.Leading(b.masked)
	return len(authors.Names) > 0 && afterByline.MatchString(rest) || strings.IndexAny(b.masked, `"“`) == 0
}
