package demo

import (
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/standin"
)

// plot is a line chart of percentages from 50 to 100.
type plot struct {
	axis   string
	ticks  [6]int
	curves [2]curve
}

type curve struct {
	name   string
	values [6]int
}

// plots are named as the bodies name their images.
var plots = map[string]plot{
	"reliability.png": {"confidence, %", [6]int{50, 60, 70, 80, 90, 100}, [2]curve{
		{"one model", [6]int{50, 56, 62, 68, 75, 81}},
		{"ensemble of five", [6]int{50, 58, 65, 72, 80, 87}},
	}},
	"training.png": {"steps", [6]int{0, 400, 800, 1200, 1600, 2000}, [2]curve{
		{"confidence", [6]int{51, 66, 75, 84, 90, 94}},
		{"accuracy", [6]int{50, 66, 72, 74, 74, 73}},
	}},
}

// drawing sets no background, as most plots do not.
func (p plot) drawing() string {
	const left, bottom, stepX, stepY = 40, 30, 64, 32
	var ops strings.Builder
	label := func(x, y int, text any) { fmt.Fprintf(&ops, "BT /R 8 Tf %d %d Td (%v) Tj ET\n", x, y, text) }
	for i, tick := range p.ticks {
		fmt.Fprintf(&ops, "0.85 G 0.5 w %d %d m %d %[2]d l S\n", left, bottom+i*stepY, left+5*stepX)
		label(left-26, bottom+i*stepY-2, fmt.Sprintf("%3d%%", 50+10*i))
		label(left+i*stepX-6, bottom-12, tick)
	}
	label(left+5*stepX/2-2*len(p.axis), 4, p.axis)
	fmt.Fprintf(&ops, "0 G %d %d %d %d re S 1.5 w\n", left, bottom, 5*stepX, 5*stepY)
	for i, colour := range []string{"0.84 0.37 0", "0 0.45 0.7"} {
		fmt.Fprintf(&ops, "%s RG %[1]s rg\n", colour)
		label(left+10, bottom+5*stepY-14-12*i, p.curves[i].name)
		operator := "m"
		for x, value := range p.curves[i].values {
			fmt.Fprintf(&ops, "%d %d %s ", left+x*stepX, bottom+(value-50)*stepY/10, operator)
			operator = "l"
		}
		ops.WriteString("S\n")
	}
	return standin.Drawing + ops.String()
}
