//go:build purego || !(amd64 || arm64)

package kernel

func tile(c []float32, cStride int, a []float32, aStride int, panel []float32) {
	tileGo(c, cStride, a, aStride, panel)
}

func exp(x []float32) float32 { return expGo(x) }
func gelu(x []float32)        { geluGo(x) }
