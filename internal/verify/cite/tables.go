package cite

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

var (
	titleHeader  = lazyregexp.New(`(?i)^\W*(?:paper )?title\W*$`)
	paperHeader  = lazyregexp.New(`(?i)title|paper|reference|citation|reading`)
	authorHeader = lazyregexp.New(`(?i)^\W*(?:first |lead )?author(?:s|\(s\))?\W*$`)
	remarkHeader = lazyregexp.New(`(?i)\b(?:use|uses|usage|best for|when|why|what|ideas?|descriptions?|summary|notes?|comments?|contributions?|` +
		`findings?|results?|takeaways?|insights?|innovations?|strengths?|weakness(?:es)?|limitations?|pros|cons|topics?|category|tasks?|focus|purpose|` +
		`applications?|domain|venue|affiliations?|institutions?|relevance|abstract)\b`)
	idHeader = lazyregexp.New(`(?i)^\W*(?:arxiv.{0,12}|id|paper id)\W*$`)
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
		case remarkHeader.MatchString(name) && !paperHeader.MatchString(name) && len(findIDs(cells[i], false)) == 0:
			b.remarks = append(b.remarks, cleanTitle(cells[i]))
		}
	}
	b.text = strings.Join(cells, " | ")
	if len(b.starts) > 1 {
		b.starts = b.starts[:1] // the offsets of later lines have moved
	}
}

// fromCSV turns each record into a table row on the line where it starts. Text that is not CSV stays as it is.
func fromCSV(text string) string {
	records := csv.NewReader(strings.NewReader(text))
	records.FieldsPerRecord, records.TrimLeadingSpace = -1, true
	if header, _, _ := strings.Cut(text, "\n"); strings.Count(header, ";") > strings.Count(header, ",") {
		records.Comma = ';'
	}
	flatten := strings.NewReplacer("\n", " ", "|", "/")
	var table strings.Builder
	for line := 1; ; {
		cells, err := records.Read()
		if err == io.EOF {
			return table.String()
		} else if err != nil {
			return text
		}
		for start, _ := records.FieldPos(0); line < start; line++ {
			table.WriteByte('\n')
		}
		for _, cell := range cells {
			table.WriteString("| " + flatten.Replace(cell) + " ")
		}
	}
}
