package document

import (
	"encoding/csv"
	"strings"
)

func csvReader(text string, delimiter rune) *csv.Reader {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma = delimiter
	records.FieldsPerRecord = -1
	records.LazyQuotes = true
	records.TrimLeadingSpace = delimiter != '\t'
	return records
}

// delimiterOf is the one that cuts the most of the first rows into the same number of cells.
// A comma comes last, since it may be a decimal mark.
func delimiterOf(text string) rune {
	const sampled = 30
	best, most := ';', 0
	for _, delimiter := range "\t;|," {
		records := csvReader(text, delimiter)
		rows := map[int]int{}
		for i := range sampled {
			cells, err := records.Read()
			if err != nil {
				break
			}
			rows[len(cells)]++
			if len(cells) > 1 && rows[len(cells)] > most {
				best, most = delimiter, rows[len(cells)]
			}
			if i == 0 && len(cells) == 1 && delimiter == ',' && most == 0 && RoleOf(cells[0]) == Eprint {
				return best // one column, of ids
			}
		}
	}
	return best
}

func (b *builder) readCSV(text string) {
	records := csvReader(text, delimiterOf(text))
	for count := 1; count%1000 != 0 || !b.stopped(); count++ {
		cells, err := records.Read()
		if err != nil { // with lazy quotes, only the end
			return
		}
		b.start(Block{Kind: Row})
		b.at.Line, _ = records.FieldPos(0)
		b.block.Annotations = rowAnnotations(b.table.header, cells)
		for i, cell := range cells {
			if i > 0 {
				b.write("\t")
			}
			b.write(strings.ReplaceAll(cell, "\t", " "))
		}
	}
}
