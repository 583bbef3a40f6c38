package pdf

import (
	"math"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// combining has the accents that TeX sets as characters of their own.
var combining = map[uint16]string{
	'´': "\u0301", '`': "\u0300", '¨': "\u0308", 'ˆ': "\u0302", '˜': "\u0303", '¯': "\u0304", '˙': "\u0307",
	'ˇ': "\u030c", '˘': "\u0306", '˚': "\u030a", '˝': "\u030b", '¸': "\u0327", '˛': "\u0328",
}

// placeAccents puts each loose accent on the letter that it is printed over or under.
func (r *pageReader) placeAccents() {
	for at, unit := range r.units {
		mark, isAccent := combining[unit]
		if !isAccent {
			continue
		}
		size, _ := r.typeOf(r.charAt(at))
		letter := r.letterAt(at, size)
		if letter < 0 {
			continue
		}
		if r.units[letter] == 'ı' {
			r.units[letter] = 'i'
		}
		r.edits[letter] = norm.NFC.String(r.textOf(letter, letter+1) + mark)
		r.closeUp(at, size, leastSpace)
	}
}

// letterAt finds an accent's letter, or -1. PDFium may give the accent as far off as the end of the line.
func (r *pageReader) letterAt(accent int, size float64) int {
	const farthest = 200 // characters
	const rise = 0.45    // of an accent on a capital, at most
	own := r.boxOf(accent)
	middle := (own.left + own.right) / 2
	for distance := 1; distance <= farthest; distance++ {
		for _, at := range []int{accent + distance, accent - distance} {
			if at < 0 || at >= len(r.units) || !unicode.Is(unicode.Latin, rune(r.units[at])) {
				continue
			}
			if b := r.boxOf(at); b.left < middle && middle < b.right && math.Abs(b.base-own.base) < rise*size {
				return at
			}
		}
	}
	return -1
}

const leastSpace = 0.12 // of the type's size

// closeUp takes out a unit, with the spaces and line ends that PDFium made up around it.
// What stands on its two sides may differ in height by rise times the size.
func (r *pageReader) closeUp(unit int, size, rise float64) {
	r.units[unit], r.edits[unit] = ' ', ""
	isBlank := func(at int) bool { return unicode.IsSpace(rune(r.units[at])) }
	before, after := unit, unit
	for before > 0 && isBlank(before) {
		before--
	}
	for after < len(r.units)-1 && isBlank(after) {
		after++
	}
	left, right := r.boxOf(before), r.boxOf(after)
	gap := right.left - left.right
	if math.Abs(left.base-right.base) > rise*size || math.Abs(gap) > size {
		return
	}
	for at := before + 1; at < after; at++ {
		r.units[at], r.edits[at] = ' ', ""
	}
	if gap > leastSpace*size {
		r.edits[unit] = " "
	}
}
