package cite

import (
	"regexp"
	"slices"
	"strings"
)

var (
	titleHeader  = regexp.MustCompile(`(?i)^\W*(?:paper )?title\W*$`)
	authorHeader = regexp.MustCompile(`(?i)^\W*(?:first |lead )?author(?:s|\(s\))?\W*$`)
	idHeader     = regexp.MustCompile(`(?i)^\W*(?:arxiv.{0,12}|id|paper id)\W*$`)
)

// labelCells names the cells that the table's first row says are titles, authors and ids.
func (s *splitter) labelCells(b *block) {
	cells := strings.Split(strings.Trim(strings.NewReplacer(`\|`, "/", "\t", "|").Replace(b.text), "| "), "|")
	if s.header == nil {
		s.header = slices.Clone(cells)
		return
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if i >= len(s.header) || len(s.header[i]) > 200 {
			continue
		}
		switch name := strings.TrimSpace(s.header[i]); {
		case titleHeader.MatchString(name):
			cells[i] = "Title: " + cells[i]
		case authorHeader.MatchString(name):
			cells[i] = "Authors: " + cells[i]
		case idHeader.MatchString(name) && newShape.MatchString(cells[i]) && (strings.Contains(strings.ToLower(name), "arxiv") || len(findIDs(cells[i], false)) > 0):
			cells[i] = "arXiv:" + cells[i]
		}
	}
	b.text = strings.Join(cells, " | ")
	if len(b.starts) > 1 {
		b.starts = b.starts[:1] // the offsets of later lines have moved
	}
}
