//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func tile(c []float32, cStride int, a []float32, aStride int, panel []float32) {
	if hasAVX2 {
		tileAVX2(&c[0], cStride, &a[0], aStride, &panel[0], len(panel)/TileCols)
	} else {
		tileGo(c, cStride, a, aStride, panel)
	}
}

func exp(x []float32) float32 {
	if hasAVX2 {
		return expAVX2(&x[0], len(x), &expTerms)
	}
	return expGo(x)
}

func gelu(x []float32) {
	if hasAVX2 {
		geluAVX2(&x[0], len(x), &geluTerms)
	} else {
		geluGo(x)
	}
}

//go:noescape
func tileAVX2(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)

//go:noescape
func expAVX2(x *float32, count int, terms *[8]float32) float32

//go:noescape
func geluAVX2(x *float32, count int, terms *[8]float32)
