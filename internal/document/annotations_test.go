package document

import (
	"reflect"
	"strings"
	"testing"
)

func TestAnnotations(t *testing.T) {
	t.Parallel()
	long := strings.TrimSpace(strings.Repeat("word ", 2000))
	for _, c := range []struct {
		name, text string
		want       *Annotations
	}{
		{"none.bib", `@misc{a, title={A}, note={In press}}`, nil},
		{
			"zotero.bib", "@misc{a, title={A}, keywords={x, y\\_z}, annote={50\\% {\\textgreater} half\n\n  more}, annote={second}}",
			&Annotations{Notes: []string{"50% > half\n\nmore", "second"}, Tags: []string{"x, y_z"}},
		},
		{
			"jabref.bib", `@misc{a, title={A}, keywords={x;y}, comment={one}, comment-ann={two}}`,
			&Annotations{Notes: []string{"one", "two"}, Tags: []string{"x", "y"}},
		},
		{
			"zotero.ris",
			"TY  - JOUR\r\nTI  - A\r\nKW  - x\r\ny\r\nN1  - <div data-schema-version=\"8\"><p>a &amp; <em>b</em></p>\r\n" +
				"<ul>\r\n<li><p><a href=\"https://example.org\">c</a></p></li></ul></div>\r\nN1  - " + long + "\r\nER  - \r\n",
			&Annotations{Notes: []string{"a & b\n\n- c (https://example.org)", long}, Tags: []string{"x,y"}},
		},
		{
			"plain.ris", "TY  - JOUR\nTI  - A\nN1  - if a <b and c> d\nER  - \n",
			&Annotations{Notes: []string{"if a <b and c> d"}},
		},
		{
			"csl.json", `[{"id": "a", "type": "article", "title": "A", "note": "one\ntwo", "keyword": "x, y", "comment": "9 pages"}]`,
			&Annotations{Notes: []string{"one\ntwo"}, Tags: []string{"x, y"}},
		},
		{
			"items.json", `[{"title": "A", "url": "https://example.org", "tags": [{"tag": "x"}, "y"], "notes": [{"note": "<p>one</p>"}]}]`,
			&Annotations{Notes: []string{"one"}, Tags: []string{"x", "y"}},
		},
	} {
		d, err := ReadText(t.Context(), c.name, c.text)
		if err != nil || len(d.Blocks) == 0 || d.Blocks[0].Record == nil {
			t.Fatalf("%s: %+v, %v", c.name, d.Blocks, err)
		}
		if got := d.Blocks[0].Record.Annotations; !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
