package words

import "strconv"

// Years returns the numbers in text that could be a year of publication, such as the 2021 of "2021b".
func Years(text string) (years []int) {
	for start, end := range Spans(text) {
		word := text[start:end]
		if len(word) == 5 && word[4] >= 'a' && word[4] <= 'z' {
			word = word[:4]
		}
		if len(word) != 4 || word < "1900" || word > "2099" {
			continue
		}
		if year, err := strconv.Atoi(word); err == nil {
			years = append(years, year)
		}
	}
	return years
}

// HasYear reports whether Years would find one.
func HasYear(text string) bool { return len(Years(text)) > 0 }
