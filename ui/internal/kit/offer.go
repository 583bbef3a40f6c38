package kit

import (
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/ui/internal/action"
)

// Want is a local model that would improve what a screen shows. The zero Want is none.
type Want struct {
	Model    *model.Model
	With     *model.Model // helps it, and comes with it unless it is there or was declined
	Gain     string       // completes "The encoder …"
	Occasion string       // such as the query; a model is offered on the first occasion only
}

// ModelArrived goes to every screen when a model has been fetched.
type ModelArrived struct{ Model *model.Model }

// Offers offers each model once, and fetches it. An offer takes no keys but its own two,
// so the screen under it works as usual.
type Offers struct {
	*Env
	all   []*offer
	shown *offer
}

type offer struct {
	Want
	open       bool
	withHelper bool // With is to be fetched too
	fetching   *Task
	err        error // of the last download
}

// Consider is called after every update, with what the current screen wants.
func (o *Offers) Consider(want Want) {
	o.shown = nil
	known := want.Model == nil
	for _, f := range o.all {
		known = known || f.Model == want.Model
		if f.open && (f.Want == want || f.err != nil) {
			o.shown = f
		}
	}
	if !known {
		f := &offer{Want: want}
		o.all = append(o.all, f)
		o.ifMayOffer(want.With, &f.withHelper)
		o.ifMayOffer(want.Model, &f.open)
	}
}

func (o *Offers) ifMayOffer(m *model.Model, may *bool) {
	Load(o.Env, func(ctx context.Context) (bool, error) { return o.Service.Models.MayOffer(ctx, m) }, func(answer bool) {
		*may = answer && !slices.ContainsFunc(o.all, func(f *offer) bool { return f.fetching != nil && slices.Contains(f.models(), m) })
	})
}

// models returns what a yes fetches, in order.
func (f *offer) models() []*model.Model {
	if f.withHelper {
		return []*model.Model{f.With, f.Model}
	}
	return []*model.Model{f.Model}
}

// withdraw takes a model that has been answered for out of the other offers.
func (o *Offers) withdraw(m *model.Model, answered *offer) {
	for _, f := range o.all {
		if f != answered && f.fetching == nil {
			f.open = f.open && f.Model != m
			f.withHelper = f.withHelper && f.With != m
		}
	}
}

// Act answers the offer on show, and reports whether a was an answer.
func (o *Offers) Act(a action.Action) bool {
	f := o.shown
	if f == nil || a != action.GetModel && a != action.DeclineModel {
		return false
	}
	f.open = false
	later := fmt.Sprintf("papersift models get %s fetches it", f.Model.Name)
	switch {
	case a == action.GetModel:
		o.fetch(f)
	case f.err != nil: // giving up is not a no
		o.Say("%s", later)
	default:
		o.withdraw(f.Model, f)
		o.Enqueue(func(ctx context.Context) Outcome {
			return Outcome{Status: JoinDots("It will not be offered again", later), Err: o.Service.Models.Decline(ctx, f.Model)}
		})
	}
	return true
}

// Actions returns those that answer the offer on show.
func (o *Offers) Actions() []action.Action {
	if o.shown == nil {
		return nil
	}
	return []action.Action{action.GetModel, action.DeclineModel}
}

func (o *Offers) fetch(f *offer) {
	models := f.models()
	for _, m := range models {
		o.withdraw(m, f)
	}
	m := models[0]
	Start(o.Env, &f.fetching, "fetching the "+m.Name, func(ctx context.Context) (any, error) {
		return nil, o.Service.Models.Get(ctx, m)
	}, func(_ any, err error) {
		f.err, f.open = err, err != nil
		if err != nil {
			return
		}
		o.Say("The %s is ready", m.Name)
		o.Send(ModelArrived{m})
		if f.withHelper {
			f.withHelper = false
			o.fetch(f)
		}
	})
}

// Activity describes a download, or returns "".
func (o *Offers) Activity() string {
	for _, f := range o.all {
		if f.fetching != nil {
			return f.fetching.Activity()
		}
	}
	return ""
}

// View draws the offer, or returns nil.
func (o *Offers) View(width int) []string {
	f := o.shown
	if f == nil {
		return nil
	}
	key := func(a action.Action, text string) string {
		return " " + o.Theme.Title.Render(o.Keys.Label(a)) + " " + text + " "
	}
	if f.err != nil {
		return append(Banner("! "+ErrorText(f.err), width, o.Theme.Bad), key(action.GetModel, "try again")+key(action.DeclineModel, "not now"))
	}
	size, get := fmt.Sprintf("It is a %d MB download", f.Model.Megabytes()), "get it"
	if f.withHelper {
		size = fmt.Sprintf("With the %s, it is a %d MB download", f.With.Name, f.Model.Megabytes()+f.With.Megabytes())
		get = "get both"
	}
	text := fmt.Sprintf("The %s %s. %s from %s, and runs on this computer.", f.Model.Name, f.Gain, size, o.Service.Models.Source())
	return append(Banner(text, width, o.Theme.Plain), key(action.GetModel, get)+key(action.DeclineModel, "no, and do not ask again"))
}
