package document

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Use is what of the user's own an entry's field holds.
type Use uint8

// The uses.
const (
	Public Use = iota
	ForNote
	ForTags
	ForFiles
	// ForOwner is anything else of the user's. It is kept as written, and is read into no note, tag or file.
	ForOwner
)

var onTheWeb = lazyregexp.New(`(?i)^\s*(?:\\url\{)?(?:https?|ftp)://`)

var (
	// ownersFields are those in which reference managers keep how the user files and rates a work.
	ownersFields = words.Set("groups owner priority ranking rating read readstatus relevance printed qualityassured LB custom attachments")
	// userDefined matches the tags that RIS leaves to the user.
	userDefined = lazyregexp.New(`^U\d$`)
	// proseFields hold the work's own words, which may well speak of a path.
	proseFields = words.Set("title subtitle shorttitle booktitle abstract title-short container-title TI T1 T2 ST CT BT AB N2")
	localPath   = lazyregexp.New(strings.Join([]string{
		`(?:^|[\[:,]")/[^/\s"]+/`, // the whole of a value, or of a string in JSON
		`(?:^|[\s"{(;:])(?:~|/home|/Users|/root|/mnt|/media|/Volumes|/tmp)/[\w.]`,
		`(?:^|[\s"{(;:])[A-Za-z]:(?:\\+|/)\w[\w -]*(?:[\\/]|\.\w)`,
		`(?i:\bfile:/)`,
	}, "|"))
)

// PrivateUse classifies a field by the names of its format, and by whether it holds a local path.
// BibTeX's note is public, since styles print it.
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
	case "annote", "annotation", "notes", "comment", "review", "N1", "RN":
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
	case ownersFields[name], userDefined.MatchString(name):
		return ForOwner
	case !proseFields[name] && strings.ContainsAny(value, `/\`) && localPath.MatchString(value):
		return ForOwner
	}
	return Public
}

// classified returns the field with Private set.
func classified(format paper.Origin, f paper.Field) paper.Field {
	f.Private = PrivateUse(format, f) != Public
	return f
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
		if !f.Private {
			continue
		}
		switch use := PrivateUse(e.Origin, f); {
		case use == ForOwner:
		case strings.HasPrefix(f.Name, "bdsk-file-"): // BibDesk's is a binary bookmark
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
