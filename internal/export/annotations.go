package export

import (
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	paperHeading = lazyregexp.New(`^## \[.*\]\((\S+)\)$`)
	refInFacts   = lazyregexp.New(`(?m)^ref\\?:\S+`)
)

// ReadMarkdown returns the notes and tags in a Markdown export, still escaped,
// for each of its papers by id. It reports false for any other text.
func ReadMarkdown(text string) (map[string]document.Annotations, bool) {
	if !strings.HasPrefix(text, markdownHeading) {
		return nil, false
	}
	papers := map[string]document.Annotations{}
	for section := range strings.SplitSeq(text, "\n## ") {
		heading, body, _ := strings.Cut(section, "\n")
		link := paperHeading.FindStringSubmatch("## " + heading)
		if ref := refInFacts.FindString(body); ref != "" {
			link = []string{"", strings.ReplaceAll(ref, `\`, "")}
		}
		if link == nil {
			continue
		}
		id, err := paper.ParseID(link[1])
		if err != nil {
			continue
		}
		a := document.Annotations{Notes: NoteLines(body)}
		if _, rest, found := strings.Cut(body, "\n"+tagsLabel); found {
			tags, _, _ := strings.Cut(rest, "\n")
			a.Tags = []string{tags}
		}
		papers[id.Base] = a
	}
	return papers, len(papers) > 0
}

// NoteLines returns the lines, still escaped, of the MarkdownNote that a text ends with.
func NoteLines(text string) []string {
	_, note, _ := strings.Cut(text, "\n"+noteLabel)
	return strings.FieldsFunc(note, func(r rune) bool { return r == '\n' || r == '\r' })
}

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

// Importable makes one note of an entry's own, and puts in it the keywords that are too long for tags.
func Importable(a document.Annotations, record arxiv.Paper) (note string, tags []string) {
	a = OwnPart(a, record)
	for _, text := range a.Notes {
		if !paper.HasText(note, text) {
			note += "\n\n" + text
		}
	}
	var long []string
	for _, tag := range paper.ParseTags(a.Tags...) {
		if utf8.RuneCountInString(tag) > paper.MaxTagChars {
			long = append(long, tag)
		} else {
			tags = append(tags, tag)
		}
	}
	if len(long) > 0 {
		note += "\n\nKeywords: " + strings.Join(long, ", ")
	}
	return paper.CleanNote(note), tags
}
