package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(r *rand.Rand, rows, cols int, spread float32) (m Matrix) {
	m.Resize(rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = spread * (2*r.Float32() - 1)
		}
	}
	return m
}

func near(t *testing.T, what string, got float32, want, within float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= within) {
		t.Fatalf("%s is %g, want %g", what, got, want)
	}
}

func TestProductOfAnyShape(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, rows := range []int{1, 5, 6, 13} {
		for _, depth := range []int{1, 7, 384, 800} {
			for _, cols := range []int{3, 16, 37} {
				a, b, c := random(r, rows, depth, 1), random(r, depth, cols, 1), random(r, rows, cols, 1)
				var byRow, byColumn Packed
				byRow.Resize(depth, cols)
				byColumn.Resize(depth, cols)
				for k := range depth {
					byRow.SetRow(k, b.Row(k))
				}
				for j := range cols {
					var column []float32
					for k := range depth {
						column = append(column, b.Row(k)[j])
					}
					byColumn.SetColumn(j, column)
				}
				if !slices.Equal(byRow.panels, byColumn.panels) {
					t.Fatal("packing by row and by column differ")
				}
				before := c
				before.Data = slices.Clone(c.Data)
				MulAdd(c, a, &byRow)
				for i := range rows {
					for j := range cols {
						want := float64(before.Row(i)[j])
						for k := range depth {
							want += float64(a.Row(i)[k]) * float64(b.Row(k)[j])
						}
						near(t, fmt.Sprint(rows, depth, cols, " at ", i, j), c.Row(i)[j], want, 1e-4)
					}
				}
			}
		}
	}
}

func TestExp(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, spread := range []float32{0, 1, 20, 1e6} {
		for _, cols := range []int{1, 16, 203} {
			m := random(r, 1, cols, spread)
			before := slices.Clone(m.Row(0))
			sum, total := m.Exp(0), 0.0
			for j, x := range before {
				want := math.Exp(float64(x - slices.Max(before)))
				near(t, "a value", m.Row(0)[j], want, 1e-5*want+1e-17)
				total += want
			}
			near(t, "the sum", sum, total, 1e-5*total)
		}
	}
}

func TestGELU(t *testing.T) {
	for _, spread := range []float32{1, 10, 1e6} {
		m := random(rand.New(rand.NewPCG(3, 3)), 1, 1001, spread)
		before := slices.Clone(m.Row(0))
		m.GELU()
		for j, x := range before {
			near(t, fmt.Sprint("GELU of ", x), m.Row(0)[j], float64(x)*math.Erfc(-float64(x)/math.Sqrt2)/2, 3e-6)
		}
	}
}

func BenchmarkProduct(b *testing.B) {
	for _, shape := range [][3]int{{228, 384, 1536}, {228, 1536, 384}, {228, 32, 228}, {66, 3072, 768}} {
		b.Run(fmt.Sprint(shape), func(b *testing.B) {
			var a, c Matrix
			var p Packed
			a.Resize(shape[0], shape[1])
			p.Resize(shape[1], shape[2])
			c.Resize(shape[0], shape[2])
			for b.Loop() {
				MulAdd(c, a, &p)
			}
			b.ReportMetric(2*float64(shape[0]*shape[1]*shape[2]*b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		})
	}
}
