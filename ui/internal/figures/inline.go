package figures

import (
	"context"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/figures"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/ui/internal/kit"
)

// Inline loads the figures that stand in a text, by the places of their captions. It
// fetches nothing unless the terminal draws pixels. A nil Inline has no figures.
type Inline struct {
	env     *kit.Env
	text    *fulltext.Text
	task    *kit.Task
	started bool

	set      *figures.Set
	regions  map[int]figures.Region
	pictures map[int]image.Image // only those near the view
	failed   map[int]bool
}

// NewInline returns nil if a text has no figure's caption.
func NewInline(env *kit.Env, text *fulltext.Text) *Inline {
	if !slices.ContainsFunc(text.Passages, func(p fulltext.Passage) bool { return figures.NumberIn(p) != "" }) {
		return nil
	}
	env.Send(kit.WantGraphics{})
	return &Inline{env: env, text: text, pictures: map[int]image.Image{}, failed: map[int]bool{}}
}

// Load starts on the first of places that has no picture, and forgets the pictures of other places.
func (in *Inline) Load(places []int) {
	if in == nil || in.task != nil || !in.env.Graphics.Sharp() {
		return
	}
	if !in.started {
		in.open()
		return
	}
	maps.DeleteFunc(in.pictures, func(place int, _ image.Image) bool { return !slices.Contains(places, place) })
	for _, place := range places {
		if region, ok := in.regions[place]; ok && in.pictures[place] == nil && !in.failed[place] {
			in.draw(place, region)
			return
		}
	}
}

// open lets any other request for a paper go first.
func (in *Inline) open() {
	in.started = true
	gallery, id := in.env.Service.Figures, in.text.Paper.ID
	kit.Start(in.env, &in.task, "reading the PDF", func(ctx context.Context) (*figures.Set, error) {
		return gallery.Open(pace.InBackground(ctx), id)
	}, func(set *figures.Set, err error) {
		if err != nil {
			in.env.Say("Figures are not shown: %v", err)
			return
		}
		in.set, in.regions = set, map[int]figures.Region{}
		for place, p := range in.text.Passages {
			if i := set.Captioned(p); i >= 0 && !set.IsWholePage(set.Figures[i]) {
				in.regions[place] = set.Figures[i].Region
			}
		}
	})
}

func (in *Inline) draw(place int, region figures.Region) {
	gallery, set := in.env.Service.Figures, in.set
	kit.Start(in.env, &in.task, "drawing", func(ctx context.Context) (image.Image, error) {
		return gallery.Picture(pace.InBackground(ctx), set, region)
	}, func(picture image.Image, err error) {
		in.pictures[place], in.failed[place] = picture, err != nil
	})
}

// Sizes returns the cells that each figure takes, within room.
func (in *Inline) Sizes(room image.Point) map[int]image.Point {
	const columnsPerPoint = 0.22 // at which the labels in a figure are about as large as the text
	if in == nil || !in.env.Graphics.Sharp() || room.X < 1 || room.Y < 1 {
		return nil
	}
	sizes := map[int]image.Point{}
	for place, region := range in.regions {
		if !in.failed[place] {
			natural := int(math.Ceil(float64(region.Box.Dx()) * columnsPerPoint))
			sizes[place] = new(lens).layOut(in.env.Graphics, region.Box.Size(), image.Pt(min(natural, room.X), room.Y))
		}
	}
	return sizes
}

// Picture is nil until it has been loaded.
func (in *Inline) Picture(place int) image.Image { return in.pictures[place] }

// Activity says what is being waited for.
func (in *Inline) Activity() string {
	if in == nil || in.task == nil || in.set != nil {
		return ""
	}
	return "figures: " + in.task.Activity()
}
