package export

import (
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// machineLine is what a reference manager keeps among an entry's notes for its own use.
var machineLine = lazyregexp.New(`(?im)^(?:(?:arxiv|_eprint|doi): ?\S*\d\S*(?: \[[^\]\n]*\])?(?: version: \d+)?|citation key: \S+) *$\n?`)

// OwnPart returns what the user wrote of an entry's annotations. Exports, ours
// and Zotero's, also use those fields for identifiers and for parts of the record.
func OwnPart(a document.Annotations, record arxiv.Paper) document.Annotations {
	own := document.Annotations{Tags: a.Tags}
	for _, note := range a.Notes {
		note = paper.CleanNote(machineLine.ReplaceAllString(paper.CleanNote(note), ""))
		said := words.Clean(strings.TrimPrefix(strings.TrimPrefix(note, demoNotice+"."), "Comment: "))
		if said != "" && !isSameText(said, record.JournalRef) && !isSameText(said, record.Comment) {
			own.Notes = append(own.Notes, note)
		}
	}
	return own
}

func isSameText(text, ofRecord string) bool {
	return text == words.Clean(ofRecord) || text == tex.ToUnicode(ofRecord)
}
