package standin

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/papersift/papersift/arxiv"
)

// SetBody serves data at /html/ID or /pdf/ID. An id with no version stands for all that have none of their own.
func (s *Server) SetBody(form, id string, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bodies["/"+form+"/"+id] = data
}

// LoadBodies serves a folder's files, named as ID.pdf or ID.html.gz with _ for a slash, and adds its papers.jsonl.
func (s *Server) LoadBodies(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		name := strings.TrimSuffix(entry.Name(), ".gz")
		form := strings.TrimPrefix(filepath.Ext(name), ".")
		id, notID := arxiv.ParseID(strings.NewReplacer("_", "/", ".ar5iv", "", ".latexml", "", "."+form, "").Replace(name))
		if name == "papers.jsonl" {
			papers, err := Load(path)
			if err != nil {
				return err
			}
			s.Add(papers...)
		} else if notID == nil {
			data, err := readUnpacked(path)
			if err != nil {
				return err
			}
			s.SetBody(form, id.Base, data) // the records may not know the version
			s.SetBody(form, id.String(), data)
		}
	}
	return nil
}

func readUnpacked(path string) ([]byte, error) {
	if !strings.HasSuffix(path, ".gz") {
		return os.ReadFile(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return io.ReadAll(unpacked)
}

func (s *Server) serveBody(form, path string) response {
	id, _ := arxiv.ParseID(strings.TrimPrefix(path, "/"+form+"/"))
	data, found := s.bodies[path]
	if !found {
		data, found = s.bodies["/"+form+"/"+id.Base]
	}
	if !found {
		return htmlPage(http.StatusNotFound, fmt.Sprintf("No %s for '%s'", strings.ToUpper(form), id), "")
	}
	return response{status: http.StatusOK, contentType: http.DetectContentType(data), body: data}
}
