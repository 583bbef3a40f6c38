package cite

import (
	"strings"

	"github.com/papersift/papersift/internal/text/words"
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
	uses := usesOfEntries(blocks)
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
			if len(scopes) == 1 {
				ref.Sentences, ref.Quotes = uses[b].sentences, append(ref.Quotes, uses[b].quotes...)
			}
			r.References = append(r.References, ref)
		}
	}
}
