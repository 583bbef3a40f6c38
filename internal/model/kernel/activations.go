package kernel

import (
	"math"
	"slices"
)

// expTerms is the least power of two that is kept, so that no product is denormal and slow;
// then log2(e); then the Taylor series of 2^x, from the highest power down.
var expTerms = [8]float32{-60, math.Log2E, 1.3333558e-3, 9.6181291e-3, 5.5504109e-2, 0.24022651, math.Ln2, 1}

// geluTerms is the bound beyond which GELU is x or 0; then the polynomial p, from the highest power down,
// for which erfc(x/√2) is p(x)^-16 within 3e-7 (Abramowitz and Stegun, 7.1.28).
var geluTerms = [8]float32{8, 5.3829750e-6, 4.8890636e-5, 3.8003575e-5, 3.2776263e-3, 2.1141006e-2, 4.9867347e-2, 1}

// Exp is softmax without the division: it replaces each value of row i by exp(value - the greatest), and returns their sum.
func (m Matrix) Exp(i int) (sum float32) {
	padded := m.Data[i*m.Stride:][:RoundUp(m.Cols, TileCols)]
	for j := m.Cols; j < len(padded); j++ {
		padded[j] = -math.MaxFloat32
	}
	return exp(padded)
}

// GELU applies that activation to every value.
func (m Matrix) GELU() {
	for i := range m.Rows {
		gelu(m.Data[i*m.Stride:][:RoundUp(m.Cols, TileCols)])
	}
}

func expGo(x []float32) (sum float32) {
	t, greatest := &expTerms, slices.Max(x)
	for i, value := range x {
		power := max((value-greatest)*t[1], t[0])
		whole := int32(power - 0.5) // the nearest, since power is never positive
		f := power - float32(whole)
		x[i] = (((((t[2]*f+t[3])*f+t[4])*f+t[5])*f+t[6])*f + t[7]) * math.Float32frombits(uint32(whole+127)<<23)
		sum += x[i]
	}
	return sum
}

func geluGo(x []float32) {
	t := &geluTerms
	for i, value := range x {
		a := min(max(value, -value), t[0])
		p := (((((t[1]*a+t[2])*a+t[3])*a+t[4])*a+t[5])*a+t[6])*a + t[7]
		p *= p
		p *= p
		p *= p
		p *= p
		x[i] = max(value, 0) - a/(p+p)
	}
}
