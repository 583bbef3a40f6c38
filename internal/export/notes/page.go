package notes

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// page is a note's file in its parts, byte for byte.
type page struct {
	front, body string
	id          string
	// The digests are of the parts as they were last written, and tell an edit.
	frontDigest, bodyDigest string
	rest                    string // all that follows the marker
}

var (
	marker      = lazyregexp.New(`<!-- papersift (\S+) ([0-9a-f]{8}) ([0-9a-f]{8})\b[^>]*-->`)
	frontMatter = lazyregexp.New(`^\x{feff}?---(?s:.*?)[\r\n]---[ \t]*(?:\r\n|\r|\n)`)
)

// parse gives a page with no id for a file that has no marker.
func parse(text string) page {
	at := marker.FindStringSubmatchIndex(text)
	if at == nil {
		return page{}
	}
	front := frontMatter.FindString(text[:at[0]])
	return page{
		front:       front,
		body:        text[len(front):at[0]],
		id:          text[at[2]:at[3]],
		frontDigest: text[at[4]:at[5]],
		bodyDigest:  text[at[6]:at[7]],
		rest:        text[at[1]:],
	}
}

func newPage(p paper.Paper) page {
	return page{id: p.ID.Base, frontDigest: digest(""), bodyDigest: digest(""), rest: "\n"}
}

// digest ignores what an editor changes by saving: line ends, spaces and a byte-order mark.
func digest(part string) string {
	text := strings.Join(strings.Fields(strings.TrimPrefix(part, "\ufeff")), " ")
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:4])
}

// updated rewrites each part that the user has not edited. If the body is theirs
// and lacks the paper's note or a highlight, that is appended. Held reports an edit that
// kept something newer out.
func (pg page) updated(p paper.Paper, o export.Options) (data []byte, held bool) {
	end := disk.LineEnd([]byte(pg.front + pg.body + pg.rest))
	renew := func(part, written *string, fresh string) {
		switch {
		case digest(fresh) == *written:
		case digest(*part) == *written:
			*part = strings.ReplaceAll(fresh, "\n", end)
			*written = digest(fresh)
		default:
			held = true
		}
	}
	front, body := export.Page(p, o)
	renew(&pg.front, &pg.frontDigest, front)
	renew(&pg.body, &pg.bodyDigest, body)

	const format = "%s%s<!-- papersift %s %s %s: write below this line, and what is above stays up to date -->%s"
	text := fmt.Sprintf(format, pg.front, pg.body, pg.id, pg.frontDigest, pg.bodyDigest, pg.rest)
	data = []byte(text)
	if pg.bodyDigest == digest(body) {
		return data, held
	}
	parts := []string{export.MarkdownNote(p.Note)}
	for _, h := range p.Highlights {
		parts = append(parts, export.MarkdownHighlight(h))
	}
	for _, part := range parts {
		if !hasWords(text, part) {
			data = disk.Append(data, strings.TrimPrefix(part, "\n"))
		}
	}
	return data, held
}

// isCoveredBy reports whether each line of the page's note and remarks is in its new text, or in an earlier note.
func (pg page) isCoveredBy(text string, earlier []string) bool {
	for _, note := range earlier {
		text += export.MarkdownNote(note)
	}
	return !slices.ContainsFunc(export.WrittenLines(pg.body), func(line string) bool { return !hasWords(text, line) })
}

func hasWords(text, part string) bool {
	return strings.Contains(strings.Join(strings.Fields(text), " "), strings.Join(strings.Fields(part), " "))
}
