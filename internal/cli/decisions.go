package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) decisionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "decisions",
		Short: "List what you decided and noted about citations",
		Args:  takes(0, 0),
		RunE: a.withService(func(ctx context.Context, service *core.Service, _ []string) error {
			decisions, err := service.Verifier.Decisions(ctx)
			switch {
			case err != nil:
			case a.flags.json:
				a.out.json(map[string]any{"decisions": view.OfDecisions(decisions)})
			case len(decisions) == 0:
				a.out.notef("There is no decision yet. Make one with: papersift verify -i FILE")
			default:
				for _, d := range view.OfDecisions(decisions) {
					a.out.decision(d)
				}
			}
			return err
		}),
	}
}

func (p *printer) decision(d view.Decision) {
	heading := strings.Join([]string{d.Date, d.ID, d.File}, "  ")
	if d.Passage == "" {
		heading = "from an earlier release; verify its document to see the citation"
	}
	p.printf("%s  %s", strong.Render(cmp.Or(d.Decision.Decision, "noted")), words.Clean(heading))
	p.field("  cited", words.Shorten(words.Clean(d.Passage), 400))
	p.field("  note", words.Clean(d.Note))
}
