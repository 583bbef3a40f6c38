package words

import "sort"

// Lines is the offset at which each line of a text starts.
type Lines []int

// IndexLines finds where each line starts. Only a line feed ends a line.
func IndexLines(text string) Lines {
	starts := Lines{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// At is the number, from 1, of the line that holds an offset.
func (starts Lines) At(offset int) int { return sort.SearchInts(starts, offset+1) }
