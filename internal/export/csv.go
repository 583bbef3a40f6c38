package export

import (
	"bytes"
	"encoding/csv"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func renderCSV(papers []paper.Paper, o Options) []byte {
	header := strings.Fields("id key title authors date primary_category categories url doi journal_ref standing mark tags note abstract")
	if o.Demo {
		header = append([]string{"demo"}, header...)
	}
	rows := [][]string{header}
	for _, p := range papers {
		row := []string{
			p.ID.String(), p.Key, tex.ToUnicode(title(p)), strings.Join(names.Display(p.Authors), "; "), date(p).String(),
			p.PrimaryCategory, strings.Join(p.Categories, " "), p.URL(), doi(p), place(p),
			string(p.Standing()), string(p.Mark), strings.Join(p.Tags, ", "), p.Note, tex.ToUnicode(p.Abstract),
		}
		if o.Demo {
			row = append([]string{demoNotice}, row...)
		}
		for i := range row {
			row[i] = inertCell(row[i])
		}
		rows = append(rows, row)
	}
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll(rows) // a buffer takes every write
	return b.Bytes()
}

// inertCell puts an apostrophe before what a spreadsheet would run as a formula.
func inertCell(cell string) string {
	cell = strings.TrimSpace(words.Printable(cell))
	if strings.IndexAny(cell, "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
