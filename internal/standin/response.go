package standin

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/http"
	"strconv"
)

const (
	atomType  = "application/atom+xml; charset=utf-8"
	plainType = "text/plain; charset=utf-8"
	htmlType  = "text/html; charset=utf-8"
)

type response struct {
	status      int
	contentType string
	body        []byte
}

func (r response) send(w http.ResponseWriter) {
	w.Header().Set("Content-Length", strconv.Itoa(len(r.body)))
	r.sendHeader(w)
	_, _ = w.Write(r.body) // fails only when the client has left
}

func (r response) sendHeader(w http.ResponseWriter) {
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

// document writes XML. It is used instead of xml.Encoder, which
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
	d.text.WriteString("</" + name + ">\n")
}

// leaf writes an element that holds text, or nothing when text is empty.
func (d *document) leaf(name, text string, attrs ...string) {
	if text == "" {
		return
	}
	d.startTag(name, attrs)
	d.text.WriteByte('>')
	_ = xml.EscapeText(&d.text, []byte(text)) // a buffer takes everything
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
	d.text.WriteString("<" + name)
	for i := 0; i < len(attrs); i += 2 {
		d.text.WriteString(" " + attrs[i] + `="`)
		_ = xml.EscapeText(&d.text, []byte(attrs[i+1]))
		d.text.WriteByte('"')
	}
}
