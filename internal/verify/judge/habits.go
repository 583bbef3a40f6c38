package judge

import (
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// Habits learns where one document puts its titles, from the citations that were
// confirmed, so that an unsure reading in such a place is held to be a title too.
type Habits map[tagger.Setting]habit

type habit struct{ read, confirmed int }

// Learn counts the verdict on a citation whose paper exists.
func (h Habits) Learn(ref *cite.Reference, v Verdict) {
	title := ref.Title()
	counts := h[title.Setting]
	counts.read++
	if v.Status == Verified {
		counts.confirmed++
	}
	h[title.Setting] = counts
}

// Settles reports whether a reading that is not sure stands where the document has its titles.
func (h Habits) Settles(title cite.Title) bool {
	counts := h[title.Setting]
	isHabit := counts.confirmed >= leastConfirmed && readPerConfirmed*counts.confirmed >= counts.read
	return isHabit && title.Chance < cite.Sure && lengthOf(title.Text) >= leastHabitWords
}
