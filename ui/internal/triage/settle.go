package triage

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// settleRound is how long the encoder runs between two changes of a list's order.
const settleRound = 700 * time.Millisecond

// settling is the state of ranking a list by meaning.
type settling struct {
	waiting []*pool // the first is being encoded
	task    *kit.Task
	by      rank.By
	owners  map[string]*pool // by id: the first pool that held the paper, which alone may move it
	visited map[string]bool  // by id: the cursor has been on it
}

type pool struct {
	*library.Pool
	step progress.Step
	left int // after the last round
}

// meaningStopped asks Background to say why, unless it has already.
type meaningStopped string

var errNotStored = errors.New("the library cannot store the encoder's vectors; see whether its disk is full or read-only")

// Settle reorders the papers of a pool as the encoder reaches them, after any earlier pools. A nil pool is ignored.
// By is what their order goes by so far.
func (l *List) Settle(papers *library.Pool, by rank.By) {
	if papers == nil {
		return
	}
	if l.settling.by != rank.ByMeaning {
		l.settling.by = by
	}
	l.settling.waiting = append(l.settling.waiting, &pool{Pool: papers, left: math.MaxInt})
	l.resumeSettling()
}

// StopSettling cancels the work, and forgets how far the user has come.
func (l *List) StopSettling() {
	kit.Stop(&l.settling.task)
	l.settling = settling{owners: map[string]*pool{}, visited: map[string]bool{}}
}

// RankedBy returns what the order goes by, or "" if the list was given no pool.
func (l *List) RankedBy() rank.By { return l.settling.by }

// Activity says how far the encoder has come, or returns "".
func (l *List) Activity() string {
	if l.settling.task == nil {
		return ""
	}
	step := l.settling.waiting[0].step
	step.Stage = "ranking by meaning"
	return step.String() + "…"
}

// resumeSettling waits while the list is in the order of citations, where it would shuffle equal counts.
func (l *List) resumeSettling() {
	switch {
	case len(l.settling.waiting) == 0 || l.settling.task != nil || l.ByCitations:
	case l.SettlesWhileShown != nil:
		l.Send(kit.IfShown{Screen: l.SettlesWhileShown, Do: l.startRound})
	default:
		l.startRound()
	}
}

func (l *List) startRound() {
	if len(l.settling.waiting) == 0 || l.settling.task != nil {
		return
	}
	p := l.settling.waiting[0]
	kit.Start(l.Env, &l.settling.task, "", func(ctx context.Context) (library.Settled, error) {
		return p.Settle(ctx, settleRound), nil
	}, func(s library.Settled, _ error) {
		if !l.ByCitations {
			l.endRound(p, s)
		}
		l.resumeSettling()
	})
}

func (l *List) endRound(p *pool, s library.Settled) {
	stuck := s.Pending && s.Left >= p.left
	if stuck {
		s.Notes = append(s.Notes, rank.StoppedNote(errNotStored))
	} else if s.By() == rank.ByMeaning {
		l.settling.by = rank.ByMeaning
		if heldBack := l.reorder(p, s); heldBack && !s.Pending {
			l.Say("Rows that you had reached stayed in place; %s ranks them by meaning too", l.Keys.Label(action.Refresh))
		}
	}
	p.left = s.Left
	p.step = progress.Step{Done: s.Reached, Total: len(s.Papers)}
	if stuck || !s.Pending {
		l.settling.waiting = l.settling.waiting[1:]
	}
	for _, note := range s.Notes {
		l.Send(meaningStopped(note))
	}
}

// visit records the paper at the cursor. It is called before anything that may move the cursor.
func (l *List) visit() {
	if p := l.Selected(); p != nil && !l.ByCitations {
		l.settling.visited[p.ID.Base] = true
	}
}

// reorder lets a pool's papers trade places within their groups. It leaves the marked ones, and
// every row, shown or not, down to the last that was visited or picked. It reports whether those are out of order.
func (l *List) reorder(owner *pool, s library.Settled) (heldBack bool) {
	l.visit()
	place := make(map[string]int, len(s.Papers))
	for i, p := range s.Papers {
		place[p.ID.Base] = i
		if l.settling.owners[p.ID.Base] == nil {
			l.settling.owners[p.ID.Base] = owner
		}
	}
	rows, movable := map[int][]int{}, map[int][]*paper.Paper{}
	for row, p := range slices.Backward(l.All) {
		if l.settling.visited[p.ID.Base] || l.picked[p.ID.Base] {
			break
		}
		if l.settling.owners[p.ID.Base] == owner && p.Mark == paper.Unmarked {
			group := l.Group(p)
			rows[group] = append(rows[group], row)
			movable[group] = append(movable[group], p)
		}
	}
	for group, papers := range movable {
		slices.SortFunc(papers, func(a, b *paper.Paper) int { return place[b.ID.Base] - place[a.ID.Base] })
		for i, row := range rows[group] {
			l.All[row] = papers[i]
		}
	}
	l.Refilter()
	undecided := slices.DeleteFunc(slices.Clone(l.All), func(p *paper.Paper) bool {
		return l.settling.owners[p.ID.Base] != owner || p.Mark != paper.Unmarked
	})
	return !slices.IsSortedFunc(undecided, func(a, b *paper.Paper) int { return place[a.ID.Base] - place[b.ID.Base] })
}
