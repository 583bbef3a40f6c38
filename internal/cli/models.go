package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/model/install"
	"github.com/papersift/papersift/internal/text/words"
)

const modelsHelp = `List, fetch or remove the two models that run on this machine.

The encoder ranks by meaning, and the judge compares a claim with a paper's sentence.
Both are optional, and neither is fetched unasked. They come from model_url, and are
kept in model_dir.`

// modelView is a model in JSON.
type modelView struct {
	Name       string        `json:"name"`
	State      install.State `json:"state"`
	Bytes      int64         `json:"bytes"`
	Folder     string        `json:"folder"`
	Source     string        `json:"source"`
	Repository string        `json:"repository"`
	Revision   string        `json:"revision"`
}

func (a *app) modelsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "models",
		Short:   "List, fetch or remove the local models, which rank by meaning",
		Example: examples("models", "models get"),
		Long:    modelsHelp,
		RunE:    a.withResult(a.listModels),
	}
	cmd.AddCommand(&cobra.Command{
		Use:       "get [encoder|judge]...",
		Short:     "Fetch a model or both, or replace their damaged files",
		Example:   examples("models get", "models get encoder"),
		ValidArgs: []string{model.Encoder.Name, model.Judge.Name},
		RunE:      a.changeModels((*install.Installer).Get, install.Ready),
	}, &cobra.Command{
		Use:       "remove [encoder|judge]...",
		Short:     "Delete a model or both, and do not offer them again",
		Example:   examples("models remove judge"),
		ValidArgs: []string{model.Encoder.Name, model.Judge.Name},
		RunE:      a.changeModels((*install.Installer).Remove, install.Absent),
	})
	return cmd
}

func (a *app) listModels(_ context.Context, service *core.Service, _ []string) (result, error) {
	states, notes := map[*model.Model]install.State{}, []string{}
	for _, m := range service.Models.All {
		var err error
		if states[m], err = install.StateOf(m); err != nil {
			notes = append(notes, err.Error())
		} else if states[m] != install.Ready {
			notes = append(notes, "To fetch the "+m.Name+", run `papersift models get "+m.Name+"`.")
		}
	}
	return a.modelsResult(service, states, notes), nil
}

// changeModels applies change to the models that the arguments name, or to all.
func (a *app) changeModels(change func(*install.Installer, context.Context, *model.Model) error, after install.State) runner {
	return a.withResult(func(ctx context.Context, service *core.Service, names []string) (result, error) {
		for _, name := range names {
			if name != model.Encoder.Name && name != model.Judge.Name {
				return result{}, fault.Inputf("no model is called %q: name encoder or judge, or neither for both", name)
			}
		}
		states := map[*model.Model]install.State{}
		for _, m := range service.Models.All {
			if len(names) > 0 && !slices.Contains(names, m.Name) {
				continue
			}
			if err := change(service.Models, ctx, m); err != nil {
				if errors.Is(err, context.Canceled) {
					a.out.notef("Stopped. The same command goes on from there.")
				}
				return result{}, err
			}
			states[m] = after
		}
		return a.modelsResult(service, states, []string{}), nil
	})
}

const meaningIsOff = "meaning = false turns the models off"

// modelsResult shows the models that have a state.
func (a *app) modelsResult(service *core.Service, states map[*model.Model]install.State, notes []string) result {
	if !service.Config.Meaning {
		notes = append(notes, "The setting "+meaningIsOff+"; remove it to use them.")
	}
	models := slices.DeleteFunc(slices.Clone(service.Models.All), func(m *model.Model) bool { return states[m] == "" })
	source := service.Models.Source()
	var views []modelView
	for _, m := range models {
		views = append(views, modelView{m.Name, states[m], m.Size(), m.Dir, source, m.Repository, m.Revision})
	}
	return result{map[string]any{"models": views, "meaning": service.Config.Meaning, "notes": notes}, func() {
		for _, m := range models {
			size, folder := strconv.Itoa(m.Megabytes())+" MB", words.Visible(m.Dir)
			if a.out.width == 0 {
				a.out.row(m.Name, string(states[m]), size, folder, source, m.Repository)
				continue
			}
			a.out.printf("%s%s, %s", strong.Render(fmt.Sprintf("%-12s", m.Name)), describeState(states[m]), size)
			a.out.printf("%s%s", faint.Render("  Folder    "), folder) // unwrapped, so that it can be copied
			a.out.field("  Source", m.Repository+" at "+source)
		}
		a.out.notes(notes)
	}}
}

func describeState(state install.State) string {
	if state == install.Partial {
		return "partly fetched"
	}
	return string(state)
}

// diagnoseModel finds fault only with a damaged model that would be used.
func diagnoseModel(service *core.Service, m *model.Model) (detail string, err error) {
	if !service.Config.Meaning {
		return "not used: " + meaningIsOff, nil
	}
	state, err := install.StateOf(m)
	if state == install.Ready {
		return "ready, in " + m.Dir, nil
	}
	return fmt.Sprintf("%s; `papersift models get %s` fetches it (%d MB)", describeState(state), m.Name, m.Megabytes()), err
}

// mentionEncoder tells a person who has asked a question what would answer it better.
func (a *app) mentionEncoder(ctx context.Context, service *core.Service, r library.SearchResult) {
	if !isTerminal(a.out.stdout) || !isTerminal(a.out.stderr) || r.ByExample || !words.IsQuestion(r.Query) {
		return
	}
	if may, _ := service.Models.MayOffer(ctx, service.Encoder); may { // a hint is not worth an error
		a.out.notef("To rank questions by meaning, run `papersift models get encoder` (%d MB).", service.Encoder.Megabytes())
	}
}
