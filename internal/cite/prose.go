package cite

import (
	"strings"

	"github.com/papersift/papersift/internal/lazyregexp"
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
