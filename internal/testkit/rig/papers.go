package rig

import (
	"fmt"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// Invented is paper 2401.0000n, submitted late on day n of January 2024.
func Invented(n int, title, category string, authors ...string) arxiv.Paper {
	p := sample.Paper(fmt.Sprintf("2401.%05d", n), title, "We boil water. It gets hot.", authors...)
	return submitted(p, time.Date(2024, 1, n, 23, 30, 0, 0, time.UTC), category)
}

func submitted(p arxiv.Paper, at time.Time, categories ...string) arxiv.Paper {
	p.Published, p.Updated = at, at
	p.Categories, p.PrimaryCategory = categories, categories[0]
	return p
}

// Shelf is six papers; the last has two versions, and is withdrawn.
func Shelf() []arxiv.Paper {
	papers := []arxiv.Paper{
		Invented(1, "Quantum computing with kettles", "quant-ph", "John Smith"),
		Invented(2, "Computing quantum shadows", "cs.LG", "John Doe", "Ada Smith"),
		Invented(3, "Quantum gravity", "hep-th", "J. Smith"),
		Invented(4, "Dropout and calibration", "cs.CL", "Pál Erdős", "Łukasz Sørensen"),
		Invented(5, "Uso de Inteligência Artificial: modelos", "cs.DB", "Inês O'Brien"),
		Invented(6, "First title", "math.GT", "Mei Lin"),
		Invented(6, "Second title", "math.GT", "Mei Lin"),
	}
	papers[0].Updated = papers[0].Updated.AddDate(1, 0, 0)
	papers[2].Comment, papers[2].JournalRef, papers[2].DOIs = "12 pages", "Teapot Letters 1", []string{"10.1000/tea"}
	papers[3].Abstract = "Gravity is not involved."
	papers[6].ID.Version, papers[6].Comment = 2, "This paper has been withdrawn"
	return papers
}

// March is a day of March 2026, whose 10th is the Tuesday on which the rig's clock starts.
func March(day int) time.Time { return time.Date(2026, 3, day, 15, 0, 0, 0, time.UTC) }

// Submission is a paper submitted on a day of March.
func Submission(id string, day int, categories ...string) arxiv.Paper {
	return submitted(sample.Paper(id, "Kettles", "We boil water.", "Mei Lin"), March(day), categories...)
}

// Digits names papers by the last digit of their ids, in order.
func Digits(papers []paper.Paper) string {
	var s string
	for _, p := range papers {
		s += p.ID.Base[len(p.ID.Base)-1:]
	}
	return s
}
