package document

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

// Use is what of the user's own an entry's field holds.
type Use uint8

// The uses.
const (
	Public Use = iota
	ForNote
	ForTags
	ForFiles
)

var onTheWeb = lazyregexp.New(`(?i)^\s*(?:\\url\{)?(?:https?|ftp)://`)

// PrivateUse classifies a field by the names of its format. BibTeX's note is public, since styles print it.
func PrivateUse(format paper.Origin, f paper.Field) Use {
	name, value := f.Name, strings.Trim(f.Value, `" `)
	if format == paper.FromCSL {
		var a Annotations
		switch a.add(name, "some"); {
		case len(a.Notes) > 0:
			return ForNote
		case len(a.Tags) > 0:
			return ForTags
		}
	}
	switch name {
	case "annote", "annotation", "comment", "review", "N1", "RN":
		return ForNote
	case "keywords", "keyword", "tags", "mendeley-tags", "KW":
		return ForTags
	case "file", "local-url", "pdf", "L1", "L2", "L4":
		if value != "" && !onTheWeb.MatchString(value) {
			return ForFiles
		}
	}
	switch {
	case strings.HasPrefix(name, "comment-"): // JabRef's, with the user's name
		return ForNote
	case strings.HasPrefix(name, "bdsk-file-"), strings.HasPrefix(strings.ToLower(value), "file:/"):
		return ForFiles
	}
	return Public
}

// Own is what an entry's private fields hold.
type Own struct {
	Annotations
	Files []string
}

// Private reads the private fields of an entry, in the format that it came in.
func Private(e paper.Entry) (own Own) {
	fields := e.Fields
	if e.Original != nil {
		fields = e.Original
	}
	for _, f := range fields {
		switch use := PrivateUse(e.Origin, f); {
		case !f.Private, strings.HasPrefix(f.Name, "bdsk-file-"): // BibDesk's is a binary bookmark
		case e.Origin == paper.FromCSL:
			var text string
			_ = json.Unmarshal([]byte(f.Value), &text) // a list gives none
			own.add(f.Name, text)
		case use == ForFiles:
			own.Files = append(own.Files, splitPaths(f.Value)...)
		case e.Origin == paper.FromRIS && use == ForNote:
			own.add("notes", f.Value)
		case e.Origin == paper.FromRIS:
			own.add("tag", strings.ReplaceAll(f.Value, "\n", ","))
		case use == ForNote:
			own.add("note", tex.PlainLines(f.Value))
		case strings.Contains(f.Value, "{;}"): // the semicolon is part of a tag
			own.add("tags", tex.Plain(f.Value))
		default:
			own.add(f.Name, tex.Plain(f.Value))
		}
	}
	return own
}

var (
	onePath = lazyregexp.New(`(?:\\.|[^;\\])+`)
	// describedPath is "description:path:type", as JabRef, Mendeley and Zotero write it.
	describedPath = lazyregexp.New(`^(?:\\.|[^:\\])*:((?:[A-Za-z]:[\\/])?(?:\\.|[^:\\])+):[\w/+. -]*(?::.*)?$`)
	pathEscapes   = strings.NewReplacer(`$\backslash$:`, ":", `$\backslash$`, `\`, `{\_}`, "_", `\\`, `\`, `\:`, ":", `\;`, ";", `\{`, "{", `\}`, "}")
	driveInURL    = lazyregexp.New(`^/([A-Za-z]:)`)
)

// splitPaths reads a list of attached files.
func splitPaths(list string) (paths []string) {
	for _, path := range onePath.FindAllString(strings.ReplaceAll(list, `$\backslash$:`, `\:`), -1) {
		path = strings.Join(strings.FieldsFunc(strings.TrimSpace(path), func(r rune) bool { return r == '\n' }), " ")
		if address, err := url.Parse(path); err == nil && address.Scheme == "file" && address.Path != "" {
			path = driveInURL.ReplaceAllString(address.Path, "$1")
		} else if described := describedPath.FindStringSubmatch(path); described != nil {
			path = described[1]
		}
		if path != "" && !onTheWeb.MatchString(path) {
			paths = append(paths, pathEscapes.Replace(path))
		}
	}
	return paths
}
