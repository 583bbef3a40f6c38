package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) libraryCommand() *cobra.Command {
	var sets []string
	var from string
	sync := &cobra.Command{
		Use:     "sync [CATEGORY...]",
		Short:   "Harvest categories or archives from arXiv; with none, those synced before",
		Example: "  papersift library sync cs.CL stat.ML --from 2025\n  papersift library sync",
		RunE: a.intake(func(ctx context.Context, service *core.Service, args []string, report func(library.Intake)) (library.Intake, error) {
			return service.Library.Sync(ctx, append(args, sets...), from, report)
		}),
	}
	sync.Flags().StringArrayVar(&sets, "set", nil, "a category, archive or OAI-PMH set (repeatable)")
	sync.Flags().StringVar(&from, "from", "", "only records changed since this date (default: since the last sync, or all)")

	cmd := &cobra.Command{
		Use:   "library",
		Short: "Fill, inspect or empty the local library",
		RunE:  a.withResult(a.libraryStats),
	}
	cmd.AddCommand(sync, &cobra.Command{
		Use:   "import FILE",
		Short: "Import arXiv's metadata snapshot: JSON lines, gzipped or not",
		RunE: a.intake(func(ctx context.Context, service *core.Service, args []string, report func(library.Intake)) (library.Intake, error) {
			return service.Library.Import(ctx, args[0], report)
		}),
	}, &cobra.Command{
		Use:   "stats",
		Short: "Count what the library holds",
		RunE:  a.withResult(a.libraryStats),
	}, a.libraryClearCommand())
	return cmd
}

func (a *app) libraryStats(ctx context.Context, service *core.Service, _ []string) (result, error) {
	st, err := service.Library.Stats(ctx)
	return result{st, func() {
		a.out.field("Papers", words.Number(st.Papers))
		a.out.field("Marks", fmt.Sprintf("%s kept, %s dismissed", words.Number(st.Kept), words.Number(st.Dismissed)))
		a.out.field("Follows", strconv.Itoa(st.Follows))
		a.out.field("Checks", strconv.Itoa(st.Checks))
		a.out.field("File", fmt.Sprintf("%s (%.1f MiB)", cmp.Or(st.Path, "none: in memory"), float64(st.Bytes)/(1<<20)))
	}}, err
}

// intake runs an import or a sync, with its rate and the time left.
func (a *app) intake(run func(context.Context, *core.Service, []string, func(library.Intake)) (library.Intake, error)) runner {
	return a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
		if service.Config.Stateless {
			return result{}, fault.Inputf("a stateless run keeps no library: leave out --stateless")
		}
		start, logged := time.Now(), time.Now()
		in, err := run(ctx, service, args, func(in library.Intake) {
			elapsed := time.Since(start)
			line := fmt.Sprintf("%s, %s a second", words.Count(in.Read, "record"), words.Number(int(float64(in.Read)/elapsed.Seconds())))
			if in.Fraction > 0 {
				line += fmt.Sprintf(
					", %.0f%%, about %s left",
					100*in.Fraction,
					time.Duration(float64(elapsed)*(1/in.Fraction-1)).Round(time.Second),
				)
			}
			if isTerminal(a.out.stderr) {
				a.out.status(line)
			} else if time.Since(logged) > 5*time.Second {
				logged = time.Now()
				a.out.notef("%s", line)
			}
		})
		if !a.flags.json {
			for _, problem := range in.Problems {
				a.out.notef("skipped %s", problem)
			}
		}
		if errors.Is(err, context.Canceled) {
			a.out.notef("Stopped after %s, which are stored. The same command goes on from there.", words.Count(in.Read, "record"))
		}
		return result{in, func() {
			verb := "Read"
			if in.Resumed {
				verb = "Resumed, and read"
			}
			a.out.printf("%s %s in %s: %s new to the library, %s skipped.", verb,
				words.Count(in.Read, "record"), time.Since(start).Round(time.Second/10), words.Number(in.Added), words.Number(in.Skipped))
		}}, err
	})
}

func (a *app) libraryClearCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "clear",
		Short: "Empty the library; marked papers, notes, the shortlist's texts, the inbox, checks and reviews stay",
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			if !yes && isTerminal(a.stdin) && isTerminal(a.out.stderr) {
				if agreed, err := a.askToClear(ctx, service); err != nil {
					return err
				} else if !agreed {
					a.out.notef("Nothing was removed.")
					return nil
				}
			}
			if err := service.Library.Clear(ctx); err != nil {
				return err
			}
			stats, err := a.libraryStats(ctx, service, args)
			if err == nil {
				a.show(stats)
			}
			return err
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return cmd
}

func (a *app) askToClear(ctx context.Context, service *core.Service) (bool, error) {
	going, err := service.Library.Clearable(ctx)
	if err != nil {
		return false, err
	}
	a.out.notef("This removes %s, %s and all cached answers.", words.Count(going.Papers, "paper"), words.Count(going.Texts, "full text"))
	if going.Bookmarks > 0 {
		a.out.notef("Every sync, and any unfinished import, will start again from the beginning.")
	}
	a.out.notef("Marked papers, notes, the shortlist's texts, the inbox, checks and reviews stay.")
	fmt.Fprint(a.out.stderr, "Clear the library? [y/N] ")
	answer, err := progress.Await(progress.OnWait(ctx, func(progress.Wait) {}), "an answer", func() (string, error) {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n') // the end of input is a no
		return strings.ToLower(strings.TrimSpace(line)), nil
	})
	return answer == "y" || answer == "yes", err
}
