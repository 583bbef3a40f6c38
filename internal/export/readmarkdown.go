package export

import (
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

var paperHeading = lazyregexp.New(`^## \[.*\]\((\S+)\)$`)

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
		if link == nil {
			continue
		}
		id, err := arxiv.ParseID(link[1])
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
