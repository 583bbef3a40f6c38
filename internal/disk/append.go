package disk

import (
	"bytes"
	"slices"
	"strings"
)

// LineEnd is what ends the first line of a file.
func LineEnd(data []byte) string {
	at := bytes.IndexAny(data, "\r\n")
	switch {
	case at < 0 || data[at] == '\n':
		return "\n"
	case bytes.HasPrefix(data[at:], []byte("\r\n")):
		return "\r\n"
	}
	return "\r"
}

// Append returns a file's bytes, a blank line, and text with the file's line ends.
func Append(data []byte, text string) []byte {
	end := LineEnd(data)
	switch {
	case len(data) == 0, bytes.HasSuffix(data, []byte(end+end)):
	case bytes.HasSuffix(data, []byte(end)):
		text = "\n" + text
	default:
		text = "\n\n" + text
	}
	return slices.Concat(data, []byte(strings.ReplaceAll(text, "\n", end)))
}
