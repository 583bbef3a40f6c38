package cite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

var risLine = lazyregexp.New(`^([A-Z][A-Z0-9]) {1,2}-(?: (.*))?$`)

func (r *reader) readRIS() {
	var fields map[string][]string
	start, tag, number := 0, "", 0
	finish := func() {
		if fields != nil {
			r.addEntry(fromRIS(fields, start))
		}
		fields = nil
	}
	for line := range strings.SplitSeq(r.Text, "\n") {
		number++
		line = strings.TrimSpace(line)
		m := risLine.FindStringSubmatch(line[:min(len(line), 4096)])
		switch {
		case m == nil && fields != nil && len(fields[tag]) > 0:
			if last := &fields[tag][len(fields[tag])-1]; len(*last) < 4096 {
				*last += " " + line
			}
		case m == nil:
		case m[1] == "ER":
			finish()
		case m[1] == "TY":
			finish()
			fields, start = map[string][]string{}, number
		case fields != nil:
			tag = m[1]
			fields[tag] = append(fields[tag], m[2])
		}
	}
	finish()
}

func fromRIS(fields map[string][]string, line int) entry {
	all := func(tags string) (values []string) {
		for tag := range strings.FieldsSeq(tags) {
			values = append(values, fields[tag]...)
		}
		return values
	}
	first := func(tags string) string { return strings.TrimSpace(cmp.Or(all(tags)...)) }
	e := entry{
		line: line, key: first("ID"), title: tex.ToUnicode(first("TI T1")), date: first("PY Y1 DA"), venue: first("T2 JF JO JA BT"),
		locators: all("UR DO L1 L2 LK AN M1 M3 VL IS SP PB DP DB SN"), remarks: all("N1"),
	}
	for _, name := range slices.Concat(fields["AU"], fields["A1"]) {
		addAuthor(&e.authors, tex.ToUnicode(name))
	}
	return e
}
