package verify

import (
	"sync"
	"time"

	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/verify/judge"
)

// stillOpen is about one in how many references the first search of dblp leaves open.
const stillOpen = 4

// arxivTime estimates the rest of a step, which counts either requests or ids.
func (r *run) arxivTime(step progress.Step) time.Duration {
	const idsInRequest = 100
	if r.config.Offline {
		return 0
	}
	requests := step.Total - step.Done
	if step.Stage != searchingTitles {
		requests = (requests + idsInRequest - 1) / idsInRequest
	}
	return time.Duration(requests) * max(time.Duration(r.config.IntervalMS)*time.Millisecond, time.Second)
}

// catalogTime estimates the other catalogs' part before it has begun.
func (r *run) catalogTime() time.Duration {
	if !r.All {
		return 0
	}
	titles := len(r.withoutID)
	for _, it := range r.items {
		if len(it.ref.Titles) > 0 {
			titles++
		}
	}
	open := len(r.withoutID) / stillOpen
	return r.catalogs.ByOpening(judge.Likeness).Time(titles) +
		r.catalogs.ByWords(judge.Likeness).Time(open) +
		r.catalogs.Search().Time(open)
}

// roundClock reports, of the tasks that run side by side, the one that will take longest.
type roundClock struct {
	mu    sync.Mutex
	steps []progress.Step // by task
	later time.Duration   // for the rounds to come
}

func (c *roundClock) slowest(task int, step progress.Step) progress.Step {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.steps[task] = step
	for _, other := range c.steps {
		if other.Left > step.Left {
			step = other
		}
	}
	step.Left += c.later
	return step
}
