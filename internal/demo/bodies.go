package demo

import (
	"embed"
	"strings"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// bodies are invented, in the markup of arXiv's HTML.
//
//go:embed bodies/*.html
var bodies embed.FS

// AddBodies serves the full texts that a few of the papers have, in both forms.
func AddBodies(server *standin.Server) {
	entries, _ := bodies.ReadDir("bodies") // they are compiled in
	for _, entry := range entries {
		page, _ := bodies.ReadFile("bodies/" + entry.Name())
		id := strings.TrimSuffix(entry.Name(), ".html")
		server.SetBody("html", id, page)
		server.SetBody("pdf", id, pdfOf(page))
	}
}

var tag = lazyregexp.New(`<[^>]*>`)

// pdfOf relies on each of a page's blocks having a line of its own.
func pdfOf(page []byte) []byte {
	var paragraphs []string
	for line := range strings.Lines(string(page)) {
		text := words.Clean(tag.ReplaceAllString(line, " "))
		switch {
		case text == "":
		case strings.HasPrefix(line, "<h"):
			paragraphs = append(paragraphs, "# "+text)
		default:
			paragraphs = append(paragraphs, text)
		}
	}
	return standin.PDF(paragraphs...)
}
