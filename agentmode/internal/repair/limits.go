package repair

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/papersift/papersift/internal/text/words"
)

// Limits on arguments.
const (
	MaxBytes     = 8 << 20
	maxNesting   = 64
	maxValues    = 10_000 // names, values and brackets
	maxTextChars = 20_000 // of a string whose schema is not Long
)

// CheckSize refuses JSON that is too large, deep or many-parted to work on. It does not check the syntax.
func CheckSize(raw []byte) error {
	if len(raw) > MaxBytes {
		return fmt.Errorf("the arguments are over the limit of %d MiB: send less at once", MaxBytes>>20)
	}
	tokens := json.NewDecoder(bytes.NewReader(raw))
	tokens.UseNumber()
	for count, depth := 1, 0; ; count++ {
		token, err := tokens.Token()
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		switch {
		case err != nil:
			return nil
		case depth > maxNesting:
			return fmt.Errorf("the arguments nest over the limit of %d levels: send one flat object", maxNesting)
		case count > maxValues:
			return fmt.Errorf("the arguments are over the limit of %s values: send less at once", words.Number(maxValues))
		}
	}
}
