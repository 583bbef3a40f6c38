// Package kernel is the float32 arithmetic of a transformer. The matrix product is vector assembly on
// amd64 with AVX2 and FMA, and on arm64. Everything has a plain Go form, which the purego build tag selects.
package kernel

import (
	"math"
	"runtime"
)

// A product is computed in tiles of this many rows and columns, which fill the vector registers.
const (
	TileRows = 6
	TileCols = 16
)

// depthBlock keeps a panel's part in the first-level cache while every row passes over it.
const depthBlock = 384

// RoundUp returns the least multiple of unit that is at least n.
func RoundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Matrix is a view of rows that start Stride values apart.
// Data must have room for whole tiles, since a product reads and writes all of one.
type Matrix struct {
	Data       []float32
	Rows, Cols int
	Stride     int
}

// Resize reuses the matrix's memory where it can. The values are then unspecified, but finite.
func (m *Matrix) Resize(rows, cols int) {
	m.Rows, m.Cols, m.Stride = rows, cols, RoundUp(cols, TileCols)
	size := RoundUp(rows, TileRows) * m.Stride
	m.Data = resized(m.Data, size)
	clear(m.Data[rows*m.Stride:])
}

func resized(values []float32, size int) []float32 {
	if cap(values) < size {
		return make([]float32, size)
	}
	return values[:size]
}

// Row shares the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Columns is a view of some columns. Their count must be a multiple of TileCols.
func (m Matrix) Columns(first, count int) Matrix {
	return Matrix{Data: m.Data[first:], Rows: m.Rows, Cols: count, Stride: m.Stride}
}

// Packed is the right side of a product, stored as panels of TileCols columns.
type Packed struct {
	Rows, Cols int
	panels     []float32
}

// Resize makes a matrix of zeros.
func (p *Packed) Resize(rows, cols int) {
	p.Rows, p.Cols = rows, cols
	p.panels = resized(p.panels, rows*RoundUp(cols, TileCols))
	clear(p.panels)
}

// SetColumn copies the values.
func (p *Packed) SetColumn(j int, values []float32) {
	panel := p.panels[j/TileCols*TileCols*p.Rows+j%TileCols:]
	for i, value := range values {
		panel[i*TileCols] = value
	}
}

// SetRow copies the values.
func (p *Packed) SetRow(i int, values []float32) {
	for j := 0; j < len(values); j += TileCols {
		copy(p.panels[j*p.Rows+i*TileCols:][:TileCols], values[j:])
	}
}

// MulAdd adds the product of a and b to c.
func MulAdd(c, a Matrix, b *Packed) {
	for k := 0; k < b.Rows; k += depthBlock {
		depth := min(depthBlock, b.Rows-k)
		for j := 0; j < b.Cols; j += TileCols {
			panel := b.panels[j*b.Rows+k*TileCols:][:depth*TileCols]
			for i := 0; i < a.Rows; i += TileRows {
				// The assembly checks no bounds, so these slices do.
				from := a.Data[i*a.Stride+k:][:(TileRows-1)*a.Stride+depth]
				to := c.Data[i*c.Stride+j:][:(TileRows-1)*c.Stride+TileCols]
				tile(to, c.Stride, from, a.Stride, panel)
			}
		}
		runtime.Gosched() // a key press need not wait for the scheduler to take a core back
	}
}

func tileGo(c []float32, cStride int, a []float32, aStride int, panel []float32) {
	depth := len(panel) / TileCols
	for i := range TileRows {
		row := a[i*aStride:][:depth]
		for j := 0; j < TileCols; j += 8 {
			sums := (*[8]float32)(c[i*cStride+j:])
			s0, s1, s2, s3, s4, s5, s6, s7 := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
			for k, x := range row {
				b := (*[8]float32)(panel[k*TileCols+j:])
				s0, s1, s2, s3 = s0+x*b[0], s1+x*b[1], s2+x*b[2], s3+x*b[3]
				s4, s5, s6, s7 = s4+x*b[4], s5+x*b[5], s6+x*b[6], s7+x*b[7]
			}
			*sums = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

// Normalize is layer normalization, in place.
func Normalize(x, scale, shift []float32, epsilon float32) {
	var sum, squares float64
	for _, value := range x {
		sum += float64(value)
		squares += float64(value) * float64(value)
	}
	mean := sum / float64(len(x))
	factor := float32(1 / math.Sqrt(max(squares/float64(len(x))-mean*mean, 0)+float64(epsilon)))
	center := float32(mean)
	scale, shift = scale[:len(x)], shift[:len(x)]
	for i, value := range x {
		x[i] = (value-center)*factor*scale[i] + shift[i]
	}
}
