// Svgshot turns a captured terminal screen (tmux capture-pane -e -p) on stdin
// into an SVG picture on stdout.
package main

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"io"
	"log"
	"os"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

const cellWidth, cellHeight, margin = 9, 19, 12

func main() {
	width := flag.Int("width", 80, "columns")
	light := flag.Bool("light", false, "use a light background")
	flag.Parse()
	capture, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	rows := strings.Split(strings.TrimSuffix(string(capture), "\n"), "\n")
	screen := vt.NewEmulator(*width, len(rows))
	if _, err := screen.WriteString(strings.Join(rows, "\r\n")); err != nil {
		log.Fatal(err)
	}
	ink, ground := "#d8dee4", "#15181d"
	if *light {
		ink, ground = "#1f2328", "#ffffff"
	}
	fmt.Printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">`+"\n",
		*width*cellWidth+2*margin, len(rows)*cellHeight+2*margin)
	fmt.Printf(`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", ground)
	for y := range rows {
		for x := 0; x < *width; {
			x += drawRun(screen, x, y, ink, ground)
		}
	}
	fmt.Println("</svg>")
}

// drawRun draws one word, rule or gap of a single style, and returns its width in cells.
func drawRun(screen *vt.Emulator, x, y int, ink, ground string) int {
	first := screen.CellAt(x, y)
	text, cells := first.Content, max(first.Width, 1)
	for ; x+cells < screen.Width(); cells++ {
		next := screen.CellAt(x+cells, y)
		sameKind := next.Content == first.Content || len(next.Content) == 1 && len(first.Content) == 1 && next.Content != " " && first.Content != " "
		if next.Width != 1 || !sameKind || !next.Style.Equal(&first.Style) {
			break
		}
		text += next.Content
	}
	left := margin + x*cellWidth
	top := margin + y*cellHeight
	attributes := ""
	fill := hex(first.Style.Fg, ink)
	back := hex(first.Style.Bg, ground)
	if first.Style.Attrs&uv.AttrReverse != 0 {
		fill, back = back, fill
	}
	rect := func(dx, dy, w, h int, colour string) {
		fmt.Printf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", left+dx, top+dy, w, h, colour)
	}
	if back != ground {
		rect(0, 0, cells*cellWidth, cellHeight, back)
	}
	if first.Style.Underline != 0 {
		rect(0, cellHeight-2, cells*cellWidth, 1, fill)
	}
	if first.Style.Attrs&uv.AttrBold != 0 {
		attributes += ` font-weight="bold"`
	}
	if first.Style.Attrs&uv.AttrFaint != 0 {
		attributes += ` opacity=".65"`
	}
	switch first.Content {
	case " ", "":
	case "─":
		rect(0, cellHeight/2, cells*cellWidth, 1, fill)
	case "│":
		rect(cellWidth/2, 0, 1, cellHeight, fill)
	default:
		fmt.Printf(
			`<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n",
			left,
			top+14,
			cells*cellWidth,
			fill,
			attributes,
			html.EscapeString(text),
		)
	}
	return cells
}

func hex(c color.Color, unset string) string {
	if c == nil {
		return unset
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
