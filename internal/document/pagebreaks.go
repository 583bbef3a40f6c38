package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document/pdf"

	"github.com/papersift/papersift/internal/document/mention"
)

const (
	maxFurnitureLines = 8 // between two pages' text, blank ones included
	maxRunningHead    = 100
)

// withoutPageBreaks drops a page's number, its running head and the blank lines around them
// where they cut a sentence, as in text copied from a PDF. It gives the source line of each line left.
func withoutPageBreaks(text string) (joined string, sourceLines []int32) {
	lines := strings.Split(text, "\n")
	var uses map[string]int
	kept := make([]string, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		kept = append(kept, lines[i])
		sourceLines = append(sourceLines, int32(i+1))
		next := lines[i+1 : min(i+1+maxFurnitureLines/2, len(lines))]
		if !isUnfinished(lines[i]) || !slices.ContainsFunc(next, pdf.IsPageNumber) {
			continue
		}
		if uses == nil {
			uses = countShortLines(lines)
		}
		i += furnitureAt(lines[i+1:], uses)
	}
	if len(kept) == len(lines) {
		return text, nil
	}
	return strings.Join(kept, "\n"), sourceLines
}

func isUnfinished(line string) bool {
	line = strings.TrimSpace(line)
	last, _ := utf8.DecodeLastRuneInString(line)
	return strings.Count(line, " ") > 2 && line[0] != '#' && (unicode.IsLetter(last) || strings.ContainsRune(",:-.", last)) &&
		(last != '.' || !mention.Has(line))
}

func countShortLines(lines []string) map[string]int {
	uses := map[string]int{}
	for _, line := range lines {
		if len(line) < maxRunningHead {
			uses[strings.TrimSpace(line)]++
		}
	}
	return uses
}

// furnitureAt counts the lines of a page break that lines opens with; 0 if there is none.
func furnitureAt(lines []string, uses map[string]int) int {
	numbered, headed := false, false
	for i, line := range lines[:min(len(lines), maxFurnitureLines)] {
		line = strings.TrimSpace(line)
		_, _, labelSize := labelOf(line)
		mayBeHead := len(line) < maxRunningHead && labelSize == 0 && !mention.Has(line)
		standsAlone := i+2 < len(lines) && strings.TrimSpace(lines[i+1]) == "" && !strings.HasSuffix(line, ".")
		switch {
		case line == "":
		case pdf.IsPageNumber(line) && !numbered:
			numbered = true
		case mayBeHead && uses[line] > 1:
		case mayBeHead && standsAlone && !headed && (numbered || i > 0):
			headed = true
		case numbered:
			return i
		default:
			return 0
		}
	}
	return 0
}
