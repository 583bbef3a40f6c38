package figures

import "image"

// ink is a page drawn with a pixel to a point. Unlike the bounds of its objects, that shows nothing that is clipped or white.
type ink struct{ *image.RGBA }

func (k ink) at(x, y int) bool {
	const white = 250
	c := k.RGBAAt(x, y)
	return min(c.R, c.G, c.B) < white
}

// bands returns the bounds of each run of rows that has ink, from the top.
func (k ink) bands(room image.Rectangle) (bands []image.Rectangle) {
	room = room.Intersect(k.Rect)
	for y := room.Min.Y; y < room.Max.Y; y++ {
		left, right := room.Min.X, room.Max.X
		for left < right && !k.at(left, y) {
			left++
		}
		for left < right && !k.at(right-1, y) {
			right--
		}
		row := image.Rect(left, y, right, y+1)
		if last := len(bands) - 1; last >= 0 && bands[last].Max.Y == y {
			bands[last] = bands[last].Union(row)
		} else if !row.Empty() {
			bands = append(bands, row)
		}
	}
	return bands
}

// trimmed returns the bounds of the ink in room.
func (k ink) trimmed(room image.Rectangle) (box image.Rectangle) {
	for _, band := range k.bands(room) {
		box = box.Union(band)
	}
	return box
}

// parting returns where two figures side by side part: the middle of the widest white strip from left to right, above bottom.
func (k ink) parting(left, right, bottom int) int {
	const height = 70
	at, widest, start := (left+right)/2, 0, left
	for x := left; x < right; x++ {
		if !k.trimmed(image.Rect(x, bottom-height, x+1, bottom)).Empty() {
			start = x + 1
		} else if x-start >= widest {
			at, widest = (start+x)/2, x-start
		}
	}
	return at
}
