package paper_test

import (
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestParseDate(t *testing.T) {
	for text, want := range map[string]string{
		"2017-06-12T10:00:00Z": "2017-06-12",
		"2017/06//":            "2017-06",
		"2017 6 12":            "2017-06-12",
		"2017.0 6.0 12.0":      "2017-06-12",
		"2017 6.0 12":          "2017-06-12",
		"2017.0":               "2017",
		"2017-13-01":           "2017",
		"Summer 2017":          "2017",
		"in press":             "",
	} {
		expect.Equal(t, text, paper.ParseDate(text).String(), want)
	}
}
