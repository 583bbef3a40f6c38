//go:build !purego

package kernel

func tile(c []float32, cStride int, a []float32, aStride int, panel []float32) {
	tileNEON(&c[0], cStride, &a[0], aStride, &panel[0], len(panel)/TileCols)
}

func exp(x []float32) float32 { return expGo(x) }
func gelu(x []float32)        { geluGo(x) }

//go:noescape
func tileNEON(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)
