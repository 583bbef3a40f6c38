package search

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// formRow is a text field, or a choice when it has options.
type formRow struct {
	label   string
	field   textinput.Model
	options []string
	chosen  int
	store   func(args *library.SearchArgs, value string)
}

func (r *formRow) value() string {
	if r.options != nil {
		return r.options[r.chosen]
	}
	return strings.TrimSpace(r.field.Value())
}

// authorBreak is "and", or a comma between two full names: "Smith, John" is one person.
var authorBreak = lazyregexp.New(` and |(\pL \pL{2,}),( \pL[\pL.]* \pL{2})`)

// filterForm edits every part of a search.
type filterForm struct {
	*kit.Env
	rows   []*formRow
	focus  int
	submit func(library.SearchArgs)
}

func newFilterForm(env *kit.Env, args library.SearchArgs, submit func(library.SearchArgs)) *filterForm {
	type search = *library.SearchArgs
	text := func(label, example, value string, store func(search, string)) *formRow {
		row := &formRow{label: label, field: kit.NewInput(example), store: store}
		row.field.SetValue(value)
		return row
	}
	choice := func(label, options, value string, store func(search, string)) *formRow {
		all := strings.Fields(options)
		return &formRow{label: label, options: all, chosen: max(slices.Index(all, value), 0), store: store}
	}
	list := func(text, separators string) (items []string) {
		for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			item = strings.TrimSpace(item)
			if item != "" {
				items = append(items, item)
			}
		}
		return items
	}
	mlOnly := "no"
	if args.MLOnly {
		mlOnly = "yes"
	}
	f := &filterForm{
		Env:    env,
		submit: submit,
		rows: []*formRow{
			text("Query", "words, a question, or arXiv's syntax", args.Query, func(a search, v string) { a.Query = v }),
			text("Any of", "synonyms, separated by commas", strings.Join(args.AnyOf, ", "), func(a search, v string) {
				a.AnyOf = list(v, ",;")
			}),
			text("Authors", "names, separated by semicolons", strings.Join(args.Authors, "; "), func(a search, v string) {
				a.Authors = list(authorBreak.ReplaceAllString(v, "$1;$2"), ";")
			}),
			text("Categories", "such as cs.CL stat.ML, or cs", strings.Join(args.Categories, " "), func(a search, v string) {
				a.Categories = list(v, ",; ")
			}),
			choice("ML only", "no yes", mlOnly, func(a search, v string) { a.MLOnly = v == "yes" }),
			text("From", "such as 2024, 2024-03-05 or 7d", args.From, func(a search, v string) { a.From = v }),
			text("To", "likewise", args.To, func(a search, v string) { a.To = v }),
			choice("Look in", "all title abstract", args.Field, func(a search, v string) { a.Field = v }),
			choice("Match", "auto phrase terms keywords ranked", args.Match, func(a search, v string) { a.Match = v }),
			choice("Sort by", "relevance submitted updated", args.Sort, func(a search, v string) { a.Sort = v }),
			choice("Order", "descending ascending", args.Order, func(a search, v string) { a.Order = v }),
		},
	}
	f.move(0)
	return f
}

func (f *filterForm) move(by int) {
	f.rows[f.focus].field.Blur()
	f.focus = (f.focus + by + len(f.rows)) % len(f.rows)
	if row := f.rows[f.focus]; row.options == nil {
		row.field.Focus()
	}
}

func (f *filterForm) Update(msg tea.Msg) bool {
	row := f.rows[f.focus]
	switch key := kit.KeyOf(msg); {
	case key == "esc":
		return true
	case key == "enter":
		return f.finish()
	case key == "tab" || key == "down":
		f.move(1)
	case key == "shift+tab" || key == "up":
		f.move(-1)
	case key == "ctrl+x":
		*f = *newFilterForm(f.Env, library.SearchArgs{Query: f.rows[0].value()}, f.submit)
	case row.options == nil:
		f.TypeInto(&row.field, msg)
	case key == "right" || key == "space" || key == "l":
		row.chosen = (row.chosen + 1) % len(row.options)
	case key == "left" || key == "h":
		row.chosen = (row.chosen + len(row.options) - 1) % len(row.options)
	}
	return false
}

// finish keeps the form open over a search that cannot run.
func (f *filterForm) finish() bool {
	var args library.SearchArgs
	for _, row := range f.rows {
		row.store(&args, row.value())
	}
	if _, err := f.Service.Library.Plan(args); err != nil && !triage.IsBlankSearch(args) {
		f.Fail(err)
		return false
	}
	f.submit(args)
	return true
}

func (f *filterForm) View(width, height int) []string {
	const labels = 13
	var lines []string
	for i, row := range f.rows {
		label := "  " + f.Theme.Dim.Render(kit.Pad(row.label, labels))
		if i == f.focus {
			label = f.Theme.Title.Render("▌ " + kit.Pad(row.label, labels))
		}
		value := ""
		for n, option := range row.options {
			if n == row.chosen {
				value += f.Theme.Strong.Render("● "+option) + "  "
			} else {
				value += f.Theme.Dim.Render("○ "+option) + "  "
			}
		}
		if row.options == nil {
			value = f.Theme.Input(row.field, width-labels-3)
		}
		lines = append(lines, label+value)
	}
	return kit.PadRows(lines[max(f.focus-height+1, 0):], min(height, len(lines)))
}

func (f *filterForm) Hints() []kit.Hint {
	hints := []kit.Hint{{Key: "enter", Text: "search"}, {Key: "↑↓", Text: "field"}}
	if f.rows[f.focus].options != nil {
		hints = append(hints, kit.Hint{Key: "←→", Text: "choose"})
	}
	return append(hints, kit.Hint{Key: "^x", Text: "clear filters"}, kit.Hint{Key: "esc", Text: "cancel"})
}
