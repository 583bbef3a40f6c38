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

var (
	tag    = lazyregexp.New(`<[^>]*>`)
	source = lazyregexp.New(`src="([^"]*)"`)
)

// pdfOf relies on each of a page's blocks having a line of its own.
func pdfOf(page []byte) []byte {
	var paragraphs []string
	for line := range strings.Lines(string(page)) {
		text := words.Clean(tag.ReplaceAllString(line, " "))
		switch {
		case strings.HasPrefix(line, "<img"):
			paragraphs = append(paragraphs, plots[source.FindStringSubmatch(line)[1]].drawing())
		case text == "":
		case strings.HasPrefix(line, "<h"):
			paragraphs = append(paragraphs, "# "+text)
		default:
			paragraphs = append(paragraphs, text)
		}
	}
	return standin.PDF(paragraphs...)
}

// Publish gives the stand-in's catalogs some invented papers, under a DOI prefix that no publisher has.
func Publish(s *standin.Server) {
	s.Publish(
		standin.Published{
			Title:   "Reward Models Are Overconfident",
			Authors: []string{"Tobiah Quennell", "Saoirse Dunmarrow", "Kwabena Oforiwe"},
			Venue:   "ICLR",
			Year:    2024,
		},
		standin.Published{
			Title:   "RLHF Does Not Hurt Calibration If You Ask in Words",
			Authors: []string{"Priyamvada Kelkarni", "Jonas Ehrenwick"},
			Venue:   "EMNLP",
			Year:    2024,
			DOI:     "10.99999/emnlp.2024.412",
		},
		standin.Published{
			Title:   "Temperature Scaling under Shifting Label Priors",
			Authors: []string{"Ilse Varnhagen", "Dele Akinmoro"},
			Venue:   "ICML",
			Year:    2021,
		},
		standin.Published{
			Title:   "Counting Confident Mistakes in Image Classifiers",
			Authors: []string{"Ruoxin Taishen", "Colm Tierlagh", "Ilse Varnhagen"},
			Venue:   "CVPR Workshops",
			Year:    2022,
			DOI:     "10.99999/cvprw.2022.77",
		},
		standin.Published{
			Title:       "Weather Forecasters Grow Overconfident with Praise",
			Authors:     []string{"Edda Mirrowdale", "Anselm Okoriwe"},
			Venue:       "Journal of Invented Psychology",
			Year:        2016,
			DOI:         "10.99999/jip.2016.31",
			Retracted:   true,
			OutsideDBLP: true,
		},
	)
}
