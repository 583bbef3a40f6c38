package figure

import (
	"math"
	"slices"
)

const (
	roundShare = 0.1 // by which a round number may be off
	aboutShare = 0.2 // and one that is said to be approximate
	// revisedShare is by how much a score's last digit may move between a paper's versions.
	revisedShare = 0.002
	slack        = 1e-9 // for arithmetic in binary
)

// Repeats reports whether a claimed figure is one that was given, or that one rounded. Their kinds are not compared.
func (f Figure) Repeats(given Figure) bool {
	isGiven := func(end Figure) bool { return slices.ContainsFunc(given.ends(), end.rounds) }
	return isGiven(f.ends()[0]) && isGiven(f.ends()[1])
}

// ends makes a figure of each end of a range.
func (f Figure) ends() []Figure {
	low, high := f, f
	if f.Low < f.High {
		low.High, low.Step = f.Low, f.lowStep
		high.Low = f.High
	}
	return []Figure{low, high}
}

// rounds reports whether one number, at its precision, stands for a given one.
func (f Figure) rounds(given Figure) bool {
	value, exact := f.High, given.High
	off := math.Abs(value - exact)
	isRound := f.Step >= 1 && value >= 10 && math.Mod(value, 5*f.Step) == 0
	switch {
	case off <= slack*max(exact, 1), f.Step < 1 && off <= revisedShare*exact:
		return true
	case f.Hedge == About, given.Hedge == About && f.Hedge == Exactly && f.Step < given.Step:
		return off <= aboutShare*exact
	case f.Step > given.Step*(1+slack) && off < f.Step*(1-slack): // rounded or cut off
		return true
	case f.Step < given.Step*(1-slack) && off <= given.Step/2: // the given one is the rounded one
		return true
	}
	return isRound && off <= min(roundShare*exact, max(5*f.Step, magnitude(value)/2))
}

// magnitude is the worth of the last digit that is not 0.
func magnitude(value float64) float64 {
	worth := 1.0
	for math.Mod(value, 10*worth) == 0 && worth < value {
		worth *= 10
	}
	return worth
}

// Allows reports whether a claimed figure can be true if a given one of the same thing is.
func (f Figure) Allows(given Figure) bool {
	switch {
	case f.Repeats(given):
		return true
	case f.InPoints != given.InPoints: // one may be relative, or the score itself
		return true
	case given.Low == given.High && f.Low < f.High && f.Low <= given.Low && given.High <= f.High:
		return true
	case f.Hedge == AtLeast:
		return f.Low <= given.High
	case f.Hedge == AtMost && given.Hedge != AtMost && given.Low == given.High:
		return given.High <= f.High && f.High <= 2*given.High
	case f.Hedge == AtMost:
		return false
	case given.Hedge == AtMost:
		return f.High <= given.High
	case given.Hedge == AtLeast:
		return f.Low >= given.Low && f.High <= 2*given.Low
	}
	return given.Low < given.High && f.Low == f.High && given.Low <= f.Low && f.High <= given.High
}

// MayMeasureTheSame is false for two kinds, for a score beside a change in one, and for a claimed baseline beside anything else.
func (f Figure) MayMeasureTheSame(given Figure) bool {
	return f.Kind == given.Kind && (f.Role == given.Role || f.Role == Unclear || given.Role == Unclear && f.Role != Baseline)
}

// Restates reports a figure that says a given one in another way: 4× less as 75% less, 0.85 as 85%, or 95% right as 5% wrong.
func (f Figure) Restates(given Figure) bool {
	var others []float64
	switch value := given.High; {
	case value == 0:
	case given.Kind == Ratio && f.Kind == Percent:
		others = []float64{100 - 100/value, 100 / value, 100 * (value - 1), 100 * value}
	case given.Kind == Percent && f.Kind == Ratio:
		others = []float64{100 / value, 1 + value/100, 100 / math.Max(100-value, slack)}
	case given.Kind == Percent && f.Kind == Percent && (f.Hedge != given.Hedge || f.Hedge < AtLeast):
		others = []float64{100 - value}
	case given.Kind == Plain && f.Kind == Percent && value < 1:
		others = []float64{100 * value}
	case given.Kind == Percent && f.Kind == Plain && f.High < 1:
		others = []float64{value / 100}
	}
	for _, other := range others {
		if math.Abs(f.High-other) <= f.Step/2+slack {
			return true
		}
	}
	return false
}
