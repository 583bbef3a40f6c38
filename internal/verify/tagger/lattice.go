package tagger

import "math"

// state is a label, and where the text is with respect to its one title.
type state struct {
	label         Label
	afterTitle    bool
	opens, closes bool // the title
}

const (
	titleOpens = 2*int(Title) + iota
	titleGoesOn
	titleCloses
	titleAlone
	stateCount
)

var states = func() (all [stateCount]state) {
	for label := range Title {
		all[label] = state{label: label}
		all[Title+label] = state{label: label, afterTitle: true}
	}
	all[titleOpens] = state{label: Title, opens: true}
	all[titleGoesOn] = state{label: Title}
	all[titleCloses] = state{label: Title, closes: true}
	all[titleAlone] = state{label: Title, opens: true, closes: true}
	return all
}()

func (s state) mayStart() bool { return !s.afterTitle && (s.label != Title || s.opens) }
func (s state) mayEnd() bool   { return s.label != Title || s.closes }

func (s state) leadsTo(next state) bool {
	switch {
	case s.afterTitle, s.closes:
		return next.afterTitle
	case s.label == Title:
		return next.label == Title && !next.opens
	}
	return next.mayStart()
}

// A feature has a weight for each label, and for each of a state's flags.
const (
	afterTitleLane = int(labelCount) + iota
	opensLane
	closesLane
	laneCount
)

// lanes lists the weights that count for each state.
var lanes = func() (all [stateCount][]int) {
	for i, s := range states {
		all[i] = []int{int(s.label)}
		for n, counts := range []bool{s.afterTitle, s.opens, s.closes} {
			if counts {
				all[i] = append(all[i], afterTitleLane+n)
			}
		}
	}
	return all
}()

type (
	row    = [laneCount]float32
	vector = [stateCount]float64
	matrix = [stateCount]vector
)

// encoded is a token as the model sees it.
type encoded struct {
	rows [featureCount]int32 // 0 for an unknown feature
	edge uint8
}

// lattice holds the chances of every labelling of a text, by the forward-backward algorithm.
type lattice struct {
	edges    []*matrix // to each token
	emitted  []vector
	forward  []vector // each adds up to 1
	backward []vector
	sums     []float64 // by which forward was divided
}

func (m *Model) lattice(tokens []encoded) *lattice {
	n := len(tokens)
	l := &lattice{make([]*matrix, n), make([]vector, n), make([]vector, n), make([]vector, n), make([]float64, n)}
	for i := range tokens {
		var sum row
		for _, r := range &tokens[i].rows {
			for lane, weight := range &m.rows[r] {
				sum[lane] += weight
			}
		}
		var factors [laneCount]float64
		for lane, weight := range sum {
			factors[lane] = math.Exp(float64(max(min(weight, 40), -40)))
		}
		for s, state := range states {
			if (i > 0 || state.mayStart()) && (i < n-1 || state.mayEnd()) {
				l.emitted[i][s] = 1
			}
			for _, lane := range lanes[s] {
				l.emitted[i][s] *= factors[lane]
			}
		}
		l.edges[i] = &m.transitions[tokens[i].edge]
	}
	return l
}

// solve keeps to the labellings that allowed permits, unless it is nil.
func (l *lattice) solve(allowed []Labels) {
	for i := range l.emitted {
		reached := &l.forward[i]
		*reached = vector{}
		if i > 0 {
			for from, chance := range &l.forward[i-1] {
				for to, factor := range &l.edges[i][from] {
					reached[to] += chance * factor
				}
			}
		}
		sum := 0.0
		for s := range reached {
			if allowed != nil && !allowed[i].has(states[s].label) {
				l.emitted[i][s] = 0
			}
			if i == 0 {
				reached[s] = 1
			}
			reached[s] *= l.emitted[i][s]
			sum += reached[s]
		}
		for s := range reached {
			reached[s] /= sum
		}
		l.sums[i] = sum
	}
	last := len(l.emitted) - 1
	for s := range stateCount {
		l.backward[last][s] = 1
	}
	for i := last; i > 0; i-- {
		ahead := l.ahead(i)
		for from := range stateCount {
			sum := 0.0
			for to, factor := range &l.edges[i][from] {
				sum += factor * ahead[to]
			}
			// An unreachable state could grow without bound.
			l.backward[i-1][from] = min(sum, 1e200)
		}
	}
}

// ahead is the weight of all that starts with each state at a token.
func (l *lattice) ahead(i int) (v vector) {
	for s := range v {
		v[s] = l.emitted[i][s] * l.backward[i][s] / l.sums[i]
	}
	return v
}

func (l *lattice) chance(i, s int) float64 { return l.forward[i][s] * l.backward[i][s] }

// titles gives each likely title, with the chance of exactly those words.
func (l *lattice) titles(found func(first, last int, chance float64)) {
	for first := range l.emitted {
		if chance := l.chance(first, titleAlone); chance > leastLikely {
			found(first, first, chance)
		}
		if l.chance(first, titleOpens) <= leastLikely {
			continue
		}
		path, from := l.forward[first][titleOpens], titleOpens
		for last := first + 1; last < min(first+longestTitle, len(l.emitted)); last++ {
			step := func(to int) float64 { return path * l.edges[last][from][to] * l.emitted[last][to] / l.sums[last] }
			if chance := step(titleCloses) * l.backward[last][titleCloses]; chance > leastLikely {
				found(first, last, chance)
			}
			path, from = step(titleGoesOn), titleGoesOn
		}
	}
}
