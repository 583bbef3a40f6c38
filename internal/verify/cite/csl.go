package cite

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

var (
	jsonOpening = lazyregexp.New(`^\s*(?:(?:\x60{3}|//).*\s*)*(?:\[\s*)?\{`)
	// notJSON is what models and people add: a code fence, a comment line, a trailing comma.
	notJSON = lazyregexp.New(`(?m)^[ \t]*(?:\x60{3}\w*$|//.*)|,(\s*[\]}])`)
)

// readCSL reads CSL-JSON: a list of items, one item, or a list under "items" or
// "references". It reports false for anything else, which is then read as text.
func (r *reader) readCSL(expected bool) bool {
	source := r.Text
	if jsonOpening.MatchString(source[:min(len(source), 1000)]) && !json.Valid([]byte(source)) {
		source = notJSON.ReplaceAllString(source, "$1")
	}
	text := strings.TrimSpace(source)
	if text == "" || text[0] != '[' && text[0] != '{' {
		return false
	}
	if !json.Valid([]byte(text)) {
		if expected {
			r.Problems = append(r.Problems, r.Name+" is not valid JSON, so it was read as plain text and titles may have been missed")
		}
		return false
	}
	offset := strings.Index(source, text[:1])
	if text[0] == '{' {
		var wrapper struct{ Items, References, Papers json.RawMessage }
		_ = json.Unmarshal([]byte(text), &wrapper) // it is a valid object, and the fields take any value
		if list := cmp.Or(string(wrapper.Items), string(wrapper.References), string(wrapper.Papers)); strings.HasPrefix(list, "[") {
			offset, text = offset+strings.Index(text, list), list
		} else {
			offset, text = offset-1, "["+text+"]"
		}
	}
	lines, decoder, found := indexLines(source), json.NewDecoder(strings.NewReader(text)), false
	decoder.UseNumber()
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		start := int(decoder.InputOffset())
		var value any
		err = decoder.Decode(&value)
		if item, _ := value.(map[string]any); item["title"] != nil || item["URL"] != nil || item["DOI"] != nil {
			found = true
			r.addEntry(fromCSL(item, lines.at(offset+start+strings.IndexByte(text[start:], '{'))))
		}
	}
	return found
}

var cslMarkup = lazyregexp.New(`</?(?:i|b|sub|sup|span|em)\b[^>]*>`)

func fromCSL(item map[string]any, line int) entry {
	get := func(key string) string { return jsonText(item[key]) }
	e := entry{
		line: line, key: get("id"), title: tex.ToUnicode(cslMarkup.ReplaceAllString(get("title"), "")),
		date: get("issued") + " " + get("year"), venue: cmp.Or(get("container-title"), get("event-title"), get("event")),
		eprint: get("arxiv") + " " + get("arxiv_id") + " " + get("eprint"), remarks: []string{get("note"), get("id")},
	}
	for key := range strings.FieldsSeq("URL url abs_url DOI doi number volume page archive archive_location publisher source") {
		e.locators = append(e.locators, get(key))
	}
	authors, _ := item["author"].([]any)
	others, _ := item["authors"].([]any)
	for _, author := range append(authors, others...) {
		name := jsonText(author)
		if parts, ok := author.(map[string]any); ok {
			family := jsonText(parts["non-dropping-particle"]) + " " + jsonText(parts["family"])
			name = cmp.Or(jsonText(parts["literal"]), jsonText(parts["name"]), family+", "+jsonText(parts["given"]))
		}
		e.authors.Add(tex.ToUnicode(name))
	}
	return e
}

// jsonText flattens any value, since programs differ in what they make a list or a number.
func jsonText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case []any:
		parts := make([]string, len(v))
		for i, item := range v {
			parts[i] = jsonText(item)
		}
		return strings.Join(parts, " ")
	case map[string]any:
		return cmp.Or(jsonText(v["date-parts"]), jsonText(v["raw"]), jsonText(v["literal"]))
	}
	return fmt.Sprint(value)
}
