package demo

import (
	"embed"
	"strings"

	"github.com/papersift/papersift/internal/standin"
)

// bodies are invented, in the markup of arXiv's HTML.
//
//go:embed bodies/*.html
var bodies embed.FS

// AddBodies serves the full texts that a few of the papers have.
func AddBodies(server *standin.Server) {
	entries, _ := bodies.ReadDir("bodies") // they are compiled in
	for _, entry := range entries {
		page, _ := bodies.ReadFile("bodies/" + entry.Name())
		server.SetBody("html", strings.TrimSuffix(entry.Name(), ".html"), page)
	}
}
