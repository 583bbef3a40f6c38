// Package markdown shows Markdown on a terminal.
package markdown

import (
	"strings"

	"charm.land/glamour/v2"
	"charm.land/glamour/v2/ansi"
	"charm.land/glamour/v2/styles"

	"github.com/papersift/papersift/internal/text/words"
)

// Render lays source out in width columns, in the terminal's own text colour.
// Markdown drops and reshapes characters, so a paper's text must be escaped first.
func Render(source string, width int, dark bool) string {
	style, accent := styles.LightStyleConfig, "24"
	if dark {
		style, accent = styles.DarkStyleConfig, "80"
	}
	return render(source, width, style, accent)
}

// RenderUnthemed is Render for a terminal whose background is unknown. It uses only the terminal's own palette.
func RenderUnthemed(source string, width int) string {
	const cyan = "6"
	style := styles.DarkStyleConfig
	style.H6 = ansi.StyleBlock{}
	style.CodeBlock.Color = nil
	style.HorizontalRule.Color = nil
	style.Link.Color = nil
	style.LinkText.Color = nil
	style.H4 = ansi.StyleBlock{}
	style.H5 = ansi.StyleBlock{}
	return render(source, width, style, cyan)
}

func render(source string, width int, style ansi.StyleConfig, accent string) string {
	style.Document = ansi.StyleBlock{}
	style.Heading.Color = &accent
	style.H1 = ansi.StyleBlock{}
	style.H2 = ansi.StyleBlock{}
	style.H3 = ansi.StyleBlock{}
	style.Code = ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Color: &accent}}
	style.CodeBlock.Chroma = nil

	source = words.Printable(source)
	renderer, err := glamour.NewTermRenderer(
		glamour.WithStyles(style),
		glamour.WithWordWrap(max(width, 10)),
		glamour.WithPreservedNewLines(),
	)
	if err != nil {
		return source
	}
	// An entity such as &#27; would come out as the control character itself.
	rendered, err := renderer.Render(strings.ReplaceAll(source, "&#", "&amp;#"))
	if err != nil {
		return source
	}
	return strings.Trim(rendered, "\n")
}
