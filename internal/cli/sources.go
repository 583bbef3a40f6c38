package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/sources"
)

func (a *app) sourcesCommand() *cobra.Command {
	var q sources.Query
	cmd := &cobra.Command{
		Use:     "sources [QUERY]",
		Short:   "Look up how far a computer-science source can be relied on",
		Long:    "Look up sources by keywords, address, area or layer. Nothing is fetched.\n" + sources.Legend,
		Example: "  papersift sources python 3.13 release notes\n  papersift sources --url https://www.rfc-editor.org/rfc/rfc9110\n  papersift sources --area OS --layer teaching",
		RunE: a.withResult(func(_ context.Context, service *core.Service, args []string) (result, error) {
			q.Text = strings.Join(args, " ")
			found, err := service.Verifier.FindSources(q)
			return result{found, func() { a.out.sources(found) }}, err
		}),
	}
	cmd.Flags().StringVar(&q.URL, "url", "", "show the source that this `URL` or DOI belongs to")
	cmd.Flags().StringVar(&q.Area, "area", "", "only sources in this `AREA` of the CS2023 curriculum: "+strings.Join(sources.Areas, " "))
	cmd.Flags().StringVar(&q.Layer, "layer", "", "only sources of this `LAYER`: "+strings.Join(sources.Layers, " or "))
	cmd.Flags().IntVar(&q.Limit, "limit", sources.DefaultLimit, fmt.Sprint("show `N` sources, up to ", sources.MaxLimit))
	completeWith(cmd, "area", sources.Areas...)
	completeWith(cmd, "layer", sources.Layers...)
	return cmd
}

func (p *printer) sources(r sources.Result) {
	if r.Total == 0 {
		p.notef("No listed source fits: it is unknown, which is no judgement of it. Add your own in sources.toml, beside config.toml.")
		return
	}
	for _, s := range r.Sources {
		if p.width == 0 {
			p.row(s.Tier, s.ID, s.Name, strings.Join(s.URLs, " "), s.Facts())
			continue
		}
		p.printf("%s  %s", strong.Render(s.Tier), p.wrapped(3, strong, s.Name+" ("+s.ID+")"))
		p.printf("   %s\n   %s", strings.Join(s.URLs, "\n   "), p.wrapped(3, faint, s.Facts()))
	}
	if p.width > 0 {
		p.printf("\n%s", p.wrapped(0, faint, sources.Legend))
	}
	if r.Total > len(r.Sources) {
		p.notef("The first %d of %s; --limit shows up to %d.", len(r.Sources), words.Count(r.Total, "source"), sources.MaxLimit)
	}
}
