package standin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
)

const (
	atomType  = "application/atom+xml; charset=utf-8"
	plainType = "text/plain; charset=utf-8"
	htmlType  = "text/html; charset=utf-8"
)

type response struct {
	status      int
	contentType string
	header      http.Header
	body        []byte
}

func (r response) send(w http.ResponseWriter) {
	w.Header().Set("Content-Length", strconv.Itoa(len(r.body)))
	r.sendHeader(w)
	_, _ = w.Write(r.body) // fails only when the client has left
}

func (r response) sendHeader(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.header)
	if r.contentType != "" {
		w.Header().Set("Content-Type", r.contentType)
	}
	w.WriteHeader(r.status)
}

func jsonResponse(status int, value any) response {
	body, _ := json.Marshal(value) // of plain maps, lists and text
	return response{status: status, contentType: "application/json", body: body}
}

type object = map[string]any

func htmlPage(status int, title, text string) response {
	page := fmt.Sprintf("<!DOCTYPE html>\n<html>\n<head><title>%s</title></head>\n<body><h1>%[1]s</h1><p>%s</p></body>\n</html>\n", title, text)
	return response{status: status, contentType: htmlType, body: []byte(page)}
}

// document writes indented XML. It is used instead of encoding/xml, which
// cannot keep the namespace prefixes of arXiv's feeds.
type document struct {
	text bytes.Buffer
	path []string
}

// newDocument opens the root element. Here and below, attrs alternates names
// and values.
func newDocument(root string, attrs ...string) *document {
	d := &document{}
	d.text.WriteString("<?xml version='1.0' encoding='UTF-8'?>\n")
	d.open(root, attrs...)
	return d
}

func (d *document) open(name string, attrs ...string) {
	d.startTag(name, attrs)
	d.text.WriteString(">\n")
	d.path = append(d.path, name)
}

func (d *document) close() {
	name := d.path[len(d.path)-1]
	d.path = d.path[:len(d.path)-1]
	d.text.WriteString(strings.Repeat("  ", len(d.path)) + "</" + name + ">\n")
}

// leaf writes an element that holds text, or nothing when text is empty.
func (d *document) leaf(name, text string, attrs ...string) {
	if text == "" {
		return
	}
	d.startTag(name, attrs)
	d.text.WriteByte('>')
	d.escape(text, false)
	d.text.WriteString("</" + name + ">\n")
}

func (d *document) empty(name string, attrs ...string) {
	d.startTag(name, attrs)
	d.text.WriteString("/>\n")
}

// finish closes whatever is still open.
func (d *document) finish(status int, contentType string) response {
	for len(d.path) > 0 {
		d.close()
	}
	return response{status: status, contentType: contentType, body: d.text.Bytes()}
}

func (d *document) startTag(name string, attrs []string) {
	d.text.WriteString(strings.Repeat("  ", len(d.path)) + "<" + name)
	for i := 0; i < len(attrs); i += 2 {
		d.text.WriteString(" " + attrs[i] + `="`)
		d.escape(attrs[i+1], true)
		d.text.WriteByte('"')
	}
}

func (d *document) escape(text string, inAttribute bool) {
	for _, r := range text {
		switch {
		case r == '&':
			d.text.WriteString("&amp;")
		case r == '<':
			d.text.WriteString("&lt;")
		case r == '>':
			d.text.WriteString("&gt;")
		case r == '"' && inAttribute:
			d.text.WriteString("&quot;")
		case r < ' ' && r != '\n' && r != '\t' && r != '\r', r == 0xfffe, r == 0xffff:
			d.text.WriteRune('\ufffd') // XML cannot carry these at all
		default:
			d.text.WriteRune(r)
		}
	}
}
